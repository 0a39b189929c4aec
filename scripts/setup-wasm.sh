# Sourced after setup.sh by the scripts that need the static site: installs Emscripten and the libraries
# for WebAssembly, and builds the site. The tools take minutes to prepare, so all checkouts share them.
# shellcheck shell=bash
# shellcheck disable=SC2154  # setup.sh sets root.

wasm_tools=${XDG_CACHE_HOME:-$HOME/.cache}/pencil
emscripten_version=4.0.9
emscripten=$wasm_tools/emscripten-$emscripten_version
# Change the number whenever the list of packages changes.
export PENCIL_WASM_LIBRARIES=$wasm_tools/wasm-libraries-1
export PENCIL_WASM_TOOLCHAIN=$emscripten/lib/emscripten-$emscripten_version/cmake/Modules/Platform/Emscripten.cmake
export EMSDK_PYTHON=$emscripten/bin/python3

# conda_install PREFIX [OPTION...] PACKAGE...
conda_install() {
  [[ ! -e $1/.complete ]] || return 0
  command -v micromamba >/dev/null || { say "install micromamba, which fetches Emscripten"; return 1; }
  say "installing into $1"
  rm -rf "$1"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@" && touch "$1/.complete"
}

# fetch_sources FOLDER PACKAGE...: unpacks the system's source packages. It keeps package lists of its
# own, so it needs no root and leaves apt's settings alone.
fetch_sources() (
  [[ ! -e $1/.complete ]] || exit 0
  command -v apt-get >/dev/null || { say "the libraries' sources are fetched with apt-get, which is missing"; exit 1; }
  say "fetching the sources of ${*:2}"
  rm -rf "$1" && mkdir -p "$1"/apt/{lists/partial,cache,parts} && cd "$1" || exit
  # shellcheck disable=SC1091,SC2016
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep -E " $(. /etc/os-release && echo "$VERSION_CODENAME")(-security)? (main|universe)$" | sort -u >apt/sources.list
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$1/apt/sources.list" -o "Dir::Etc::SourceParts=$1/apt/parts"
    -o "Dir::State::Lists=$1/apt/lists" -o "Dir::Cache=$1/apt/cache")
  "${apt[@]}" update && "${apt[@]}" source "${@:2}" >/dev/null && rm -r apt && touch .complete
)

install_wasm_tools() {
  local sources=$PENCIL_WASM_LIBRARIES/sources recipe=$root/cmake/wasm-libraries/CMakeLists.txt
  conda_install "$emscripten" "emscripten=$emscripten_version" || return
  # Debian 12's Boost does not compile with Emscripten's Clang, so the headers come from conda-forge.
  conda_install "$PENCIL_WASM_LIBRARIES" --no-deps fast_float=8 libboost-headers=1.91 libhwy=1.4 \
    nlohmann_json=3.12 xxhash=0.8 || return
  fetch_sources "$sources" cadical fmtlib libzstd nlopt || return
  ! cmp -s "$recipe" "$sources/installed.txt" || return 0
  say "compiling the libraries to WebAssembly, which is done once"
  cp "$recipe" "$sources" &&
    cmake -S "$sources" -B "$sources/build" -G Ninja --toolchain "$PENCIL_WASM_TOOLCHAIN" -Wno-dev \
      --install-prefix "$PENCIL_WASM_LIBRARIES" -DCMAKE_INSTALL_LIBDIR=lib >/dev/null &&
    ninja -C "$sources/build" -j "$(nproc)" --quiet &&
    cmake --install "$sources/build" >/dev/null &&
    cp "$recipe" "$sources/installed.txt"
}

# Builds the static site into build/site.
build_site() {
  install_missing cmake:cmake ninja-build:ninja ccache:ccache dpkg-dev:dpkg-source
  mkdir -p "$wasm_tools"
  (flock 9 && install_wasm_tools) 9>"$wasm_tools/.lock" </dev/null >&2 || {
    say "the tools for WebAssembly could not be installed"
    exit 4
  }
  build wasm pencil-wasm
  build_web site "$root/build/wasm/engine.wasm"
}
