// As much as the page uses of what Emscripten writes in ledge.js.

interface EmscriptenFiles {
  ErrnoError: new (number: number) => Error;
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array;
  writeFile(path: string, contents: Uint8Array | string): void;
  write(stream: { path: string }, ...rest: unknown[]): number;
  rename(from: string, to: string): void;
  unlink(path: string): void;
}

interface EmscriptenModule {
  ENV: Record<string, string>;
  FS: EmscriptenFiles;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  HEAPU8: Uint8Array<ArrayBuffer>;
  ccall(name: string, result: "string", kinds: ("string" | "number")[], values: (string | number)[]): string;
  _ledge_draw(): number;
  _ledge_mix(length: number): number;
}

interface UnpackerModule {
  HEAPU8: Uint8Array<ArrayBuffer>;
  _calloc(count: number, size: number): number;
  _ledge_unpack(packed: number, length: number, target: number, room: number): number;
}

interface Window {
  createUnpacker(): Promise<UnpackerModule>;
  createLedge(options: {
    wasmBinary: Uint8Array;
    preRun: ((module: EmscriptenModule) => void)[];
    printErr(line: string): void;
  }): Promise<EmscriptenModule>;
  /** What each script in parts/ calls. */
  ledgePart(number: number, base64: string): void;
}
