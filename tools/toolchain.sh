# shellcheck shell=bash
# What the scripts that build for another system share. Source it from the top of the checkout.

# Toolchains and build folders go here, where they outlive a checkout.
cache=${LEDGE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ledge}
mkdir -p "$cache"

# conda_install NAME PACKAGE...: installs the packages from conda-forge into $cache/NAME, once.
conda_install() {
  local prefix=$cache/$1
  shift
  [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, which fetches $*, then run this again." >&2
    exit 2
  fi
  echo "Installing with micromamba, in $prefix: $*" >&2
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
  echo "$*" >"$prefix/.packages"
}

# build_in NAME: has Cargo build in $cache/NAME.
build_in() {
  export CARGO_TARGET_DIR=$cache/$1
  mkdir -p "$CARGO_TARGET_DIR"
  # Cargo goes by files' times, so it would take another checkout's newer build of Ledge for this one's.
  if [ "$(cat "$CARGO_TARGET_DIR/checkout" 2>/dev/null)" != "$PWD" ]; then
    find "$CARGO_TARGET_DIR" -path '*/.fingerprint/ledge-*' -prune -exec rm -rf {} +
    echo "$PWD" >"$CARGO_TARGET_DIR/checkout"
  fi
}
