# Builds and tests every change. A tag such as v0.2.0 also makes a release, with the programs and both runtimes.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # CMake 4 refuses SDL2's older build files without this.
  CMAKE_POLICY_VERSION_MINIMUM: "3.5"

jobs:
  program:
    name: Ledge on ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux program needs a glibc at least as new as its builder's, so this is the oldest runner.
          - { system: linux-x86_64, runner: ubuntu-22.04, program: ledge }
          - { system: windows-x86_64, runner: windows-latest, program: ledge.exe }
          - { system: macos-arm64, runner: macos-latest, program: ledge }
    env:
      # So that ledge.exe needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - name: Test with the system's SDL2, in a window too
        if: runner.os == 'Linux'
        run: ./dev test
      - name: Test with SDL2 linked in
        if: runner.os != 'Linux'
        run: cargo test --locked --features bundled
      - run: cargo build --locked --release --features bundled
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.system }}
          path: target/release/${{ matrix.program }}
          if-no-files-found: error

  runtime:
    name: The ${{ matrix.target }} runtime
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: [windows, web]
    env:
      TARGET: ${{ matrix.target }}
      LEDGE_RUNTIMES: ${{ github.workspace }}/dist/runtimes
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: mamba-org/setup-micromamba@v2
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ledge
          key: runtime-${{ matrix.target }}-${{ hashFiles('Cargo.lock', 'tools/*') }}
          restore-keys: runtime-${{ matrix.target }}-
      - name: Test it, under Wine or in Chromium
        run: '".ci/$TARGET"'
      - run: ./dev runtime "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: runtime-${{ matrix.target }}
          path: dist/runtimes
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [program, runtime]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: program-*
          path: dist
      - uses: actions/download-artifact@v4
        with:
          pattern: runtime-*
          path: dist/runtimes
          merge-multiple: true
      - run: tools/release-archives "${GITHUB_REF_NAME#v}" dist
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*.zip
        env:
          GH_TOKEN: ${{ github.token }}
