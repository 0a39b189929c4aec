#!/usr/bin/env bash
# Compares the processor time of the WebAssembly engine, under Node.js, with the native program's.
#
#   bench/wasm.sh [GAME...]
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."

scripts/run --version >/dev/null
scripts/site >/dev/null
npm --prefix web run --silent bench:wasm -- "$@"
