#!/usr/bin/env bash
# Builds, serves, tests and measures backprop-lab. It fetches what the machine lacks.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<END
usage: ./build.sh [command]
  build    write dist/ (the default)
  debug    write dist/ quickly: names are kept, and panics are printed in the console
  serve    build, then serve the page on this computer (PORT, default 8000)
  test     build, then run every check
  lab      compile for debugging, then run tests/lab in Node (all, or those named)
  bench    build, then measure speed beside other libraries
  hosts    build, then try the recipes of docs/embedding.md in their real hosts
  imports  refuse any import that runs the wrong way or in a circle
  format   format the code
END
}

RUST=1.96.0
TARGET=wasm32-unknown-unknown
CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/backprop-lab"
TOOLCHAIN="$CACHE/rust-$RUST"

have() { command -v "$1" >/dev/null; }
has_target() { have rustc && [ -d "$(rustc --print target-libdir --target $TARGET 2>/dev/null)" ]; }

need_rust() {
  has_target && return
  if [ ! -d "$TOOLCHAIN/lib/rustlib/$TARGET" ]; then
    have rustup && rustup target add $TARGET 2>/dev/null && has_target && return
    local conda
    conda=$(command -v micromamba || command -v mamba || command -v conda) || {
      echo "Rust with the $TARGET target is needed. Install rustup (https://rustup.rs) or micromamba, then run this again." >&2
      exit 1
    }
    echo "Installing Rust $RUST from conda-forge in $TOOLCHAIN"
    "$conda" create -y -q -p "$TOOLCHAIN" -c conda-forge rust=$RUST rust-std-$TARGET=$RUST >/dev/null
  fi
  export PATH="$TOOLCHAIN/bin:$PATH"
}

# Installs the npm packages of a folder, unless they are newer than its lock file.
need_packages() {
  have npm || { echo "Node.js 20 or later, with npm, is needed: https://nodejs.org" >&2; exit 1; }
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] ||
    (cd "$1" && npm ci --ignore-scripts --include=dev --global=false --dry-run=false >&2)
}

# Runs a TypeScript file of tools/, with any arguments.
run_tool() {
  npx esbuild "tools/$1.ts" --bundle --packages=external --platform=node --format=esm --log-level=warning --outfile="www/generated/$1.mjs" </dev/null
  node "www/generated/$1.mjs" "${@:2}"
}

# Writes the module and its bindings to www/generated. Takes "release" or "debug".
compile() {
  need_rust
  need_packages .
  local profile=wasm
  local features=
  if [ "$1" = debug ]; then
    profile=wasm-debug
    features=debug
  fi
  # The remapping keeps the builder's own paths out of the module.
  local crates="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates"
  local library="--remap-path-prefix=$(rustc --print sysroot)=rust"
  cargo rustc --locked --lib --crate-type cdylib --profile $profile --features "$features" --target $TARGET \
    --config "target.$TARGET.rustflags=['$crates', '$library']"

  # The stamp says what www/generated was made from. It is written last, so a build that is cut short leaves none.
  local wasm="${CARGO_TARGET_DIR:-target}/$TARGET/$profile/backprop_lab.wasm"
  local stamp=www/generated/stamp
  local inputs
  inputs="$1 $(cat "$wasm" build.sh Cargo.lock package-lock.json tools/bindgen/src/main.rs | cksum)"
  [ "$inputs" = "$(cat $stamp 2>/dev/null)" ] && return
  rm -f $stamp
  cargo run --locked --quiet --package bindgen -- "$wasm" www/generated
  if [ "$1" = debug ]; then
    cp www/generated/core_bg.wasm www/generated/core.wasm
  else
    # -O3 takes longer, and trains no faster.
    # Only an all but overflowed stack reaches the lowest kilobyte, so constant offsets can move into the loads.
    npx wasm-opt -O2 --low-memory-unused --strip-debug --strip-producers www/generated/core_bg.wasm -o www/generated/core.wasm
  fi
  echo "$inputs" >$stamp
}

build() {
  local mode="${1:-release}"
  compile "$mode"
  run_tool bundle "$mode"
}

# A test runs the exported NumPy script.
need_numpy() {
  python3 -c "import numpy" 2>/dev/null && return
  "$CACHE/python/bin/python3" -c "import numpy" 2>/dev/null ||
    { python3 -m venv "$CACHE/python" && "$CACHE/python/bin/pip" install --quiet numpy; } ||
    { echo "The tests need Python 3 with NumPy." >&2; exit 1; }
  export PATH="$CACHE/python/bin:$PATH"
}

check() {
  need_numpy
  cargo fmt --all --check
  cargo clippy --locked --workspace --all-targets -- -D warnings
  cargo clippy --locked --lib --all-features --target $TARGET -- -D warnings
  npx biome ci --error-on-warnings
  npx tsc
  run_tool check-imports
  cargo test --locked
  run_tool test-lab
  node --test tests/tools/*.test.js
  npx playwright test
}

case "${1:-build}" in
  build) build ;;
  debug) build debug ;;
  serve) build; run_tool serve ;;
  test) build; check ;;
  lab) compile debug; run_tool test-lab "${@:2}" ;;
  bench) build; need_packages benches; node benches/run.js "${@:2}" ;;
  hosts) build; node tests/hosts/run.js "${@:2}" ;;
  imports) need_packages .; run_tool check-imports "${@:2}" ;;
  format) need_rust; need_packages .; cargo fmt --all; npx biome check --write ;;
  *) usage; exit 2 ;;
esac
