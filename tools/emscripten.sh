# shellcheck shell=bash
# Puts Emscripten, and a Rust that builds for it, on PATH, after installing what is missing.
# Source it from the top of the checkout.
source tools/toolchain.sh

target=wasm32-unknown-emscripten
# Rust's standard library is compiled against one Emscripten, so the two versions go together.
emscripten_version=4.0.9
rust_version=1.93.1
emsdk=$cache/emsdk-$emscripten_version

install_with_rustup_and_emsdk() (
  command -v rustup >/dev/null && command -v git >/dev/null || exit 1
  rustup toolchain install $rust_version --no-self-update --profile minimal --target $target || exit 1
  rm -rf "$emsdk"
  git clone --quiet --depth 1 --branch $emscripten_version https://github.com/emscripten-core/emsdk "$emsdk" &&
    "$emsdk/emsdk" install $emscripten_version && "$emsdk/emsdk" activate $emscripten_version && touch "$emsdk/.ready"
)

./dev needs cc >&2
if [ ! -f "$emsdk/.ready" ] && [ ! -d "$cache/emscripten" ] && ! install_with_rustup_and_emsdk >&2; then
  echo "rustup and emsdk could not install Rust $rust_version and Emscripten $emscripten_version." >&2
fi

if [ -f "$emsdk/.ready" ]; then
  rustup toolchain list | grep -q "^$rust_version-" || install_with_rustup_and_emsdk >&2
  export PATH=$emsdk/upstream/emscripten:$PATH RUSTUP_TOOLCHAIN=$rust_version
else
  conda_install emscripten emscripten=$emscripten_version rust=$rust_version rust-std-$target=$rust_version
  # The Binaryen that conda-forge's Emscripten brings is too old for it.
  conda_install binaryen binaryen=121
  # That Rust would otherwise link build scripts with conda's own compiler.
  export PATH=$cache/emscripten/bin:$PATH EM_BINARYEN_ROOT=$cache/binaryen CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
fi
