# Sourced by the other scripts: installs what is missing and builds. It writes only to stderr.
# shellcheck shell=bash

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# Each need is a Debian package, and the command, header or path that shows it is there.
build_needs=(g++:"${CXX:-c++}" cmake:cmake ninja-build:ninja ccache:ccache libfmt-dev:fmt/format.h
  libcli11-dev:CLI/CLI.hpp nlohmann-json3-dev:nlohmann/json.hpp libxxhash-dev:xxhash.h
  libboost-dev:boost/version.hpp libhwy-dev:hwy/highway.h libcadical-dev:cadical.hpp
  libnlopt-dev:nlopt.h libedit-dev:histedit.h libzstd-dev:zstd.h libsqlite3-dev:sqlite3.h)
mpi_header=$(uname -m)-linux-gnu/mpi/mpi.h
# shellcheck disable=SC2034
test_needs=("${build_needs[@]}" libgtest-dev:gtest/gtest.h libgmock-dev:gmock/gmock.h
  libopenmpi-dev:"$mpi_header" openmpi-bin:mpirun)

# Clang builds with sanitizers sooner than GCC.
# shellcheck disable=SC2034
sanitizer_needs=(clang-14:clang++-14 llvm-14:llvm-symbolizer-14
  libclang-rt-14-dev:/usr/share/doc/libclang-rt-14-dev)

# The system's Python, as that is the one that sees these packages.
# shellcheck disable=SC2034
python_needs=(python3-dev:/usr/bin/python3-config pybind11-dev:pybind11/pybind11.h)
for package in pip setuptools wheel pytest matplotlib; do
  python_needs+=("python3-$package:/usr/lib/python3/dist-packages/$package")
done

web_needs=(nodejs:node npm:npm)

say() { printf 'pencil: %s\n' "$*" >&2; }

is_present() {
  case $1 in
    *.h | *.hpp)
      local prefix prefixes
      IFS=: read -ra prefixes <<<"/usr:/usr/local:${CONDA_PREFIX:-}:${CMAKE_PREFIX_PATH:-}"
      for prefix in "${prefixes[@]}"; do
        [[ -e $prefix/include/$1 ]] && return 0
      done
      return 1
      ;;
    /*) [[ -e $1 ]] ;;
    *) command -v "${1%% *}" >/dev/null ;;
  esac
}

install_missing() {
  local need answer missing=() as_root=()
  for need in "$@"; do
    is_present "${need#*:}" || missing+=("${need%%:*}")
  done
  ((${#missing[@]} > 0)) || return 0

  say "these packages are missing: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-apt-get}" >/dev/null; then
    say "install them, or your system's equivalents, and run this again"
    exit 4
  fi
  # Standard input may hold a batch, so the question goes to the terminal itself.
  if [[ -t 2 && -z ${CI:-} ]] && { : </dev/tty; } 2>/dev/null; then
    read -rp "Install them with apt-get? [Y/n] " answer </dev/tty || answer=n
    if [[ ${answer:-y} != [Yy]* ]]; then
      say "nothing was installed"
      exit 4
    fi
  fi
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update </dev/null >&2 || say "could not refresh the package lists; trying the old ones"
  if ! "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2; then
    say "could not install ${missing[*]}"
    exit 4
  fi
}

has_gained_mpi() {
  is_present "$mpi_header" &&
    grep -qs '^MPI_CXX_HEADER_DIR.*NOTFOUND' "$1/CMakeCache.txt"
}

# Turns Ninja's lines into one line of progress, and passes the compiler's messages through.
show_progress() {
  local line step clear='' end=$'\n'
  [[ ! -t 2 ]] || { clear=$'\r\e[K' end=''; }
  while IFS= read -r line; do
    case $line in
      'ninja: Entering dir'* | 'ninja: no work to do'* | @@*'Re-checking globbed'*) ;;
      @@*)
        step=${line#*@@ }
        [[ $step != *.dir/* ]] || { step=${step%%.dir/*} && step="compiled ${step##*/}"; }
        line=${line#@@}
        printf '%spencil: building, %s (%d s): %.40s%s' "$clear" "${line%%@@*}" $((SECONDS - $1)) "$step" "$end"
        ;;
      *) printf '%s%s\n' "$clear" "$line" ;;
    esac
  done
  printf '%s' "$clear"
}

# build PRESET TARGET [CMAKE_OPTION...]: silent when there is nothing to do. It configures if it is
# given options, or if the preset has not been configured yet.
build() {
  local preset=$1 target=$2 folder=$root/build
  shift 2
  [[ $preset == release ]] || folder+=/$preset
  mkdir -p "$folder"
  (
    cd "$root" || exit
    # Two runs at once take turns to build.
    if command -v flock >/dev/null; then
      exec 9>"$folder/.lock"
      flock 9
    fi
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt" ||
      [[ ! -e $folder/build.ninja ]]; then
      [[ $preset != release ]] || say "this is the first build, which takes two or three minutes; later ones redo only what changed"
      cmake --preset "$preset" --fresh -DPENCIL_BUILD_TESTS=OFF "$@" >/dev/null || exit
    elif (($# > 0)) || has_gained_mpi "$folder"; then
      cmake --preset "$preset" "$@" >/dev/null || exit
    fi
    NINJA_STATUS='@@step %f of %t@@ ' ninja -C "$folder" -j "$(nproc)" "$target" | show_progress $SECONDS
    exit "${PIPESTATUS[0]}"
  ) </dev/null >&2 || {
    say "the build failed"
    exit 4
  }
}

# build_web MODE [FILE...]: installs the web app's packages, and builds it into build/MODE if any of
# its own files or of those given has changed. The mode is `web`, for the server, or `site`.
build_web() {
  local mode=$1
  install_missing "${web_needs[@]}"
  (
    cd "$root/web" || exit
    if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
      say "installing the web app's packages with npm"
      npm ci --ignore-scripts --no-audit --no-fund || exit
    fi
    local built=../build/$mode/index.html
    if [[ ! -e $built || -n $(find src public ./*.{html,json,ts} "${@:2}" -newer "$built" -print -quit) ]]; then
      npm run --silent build -- --mode "$mode"
    fi
  ) </dev/null >&2 || {
    say "the web app could not be built; it needs Node.js 18 or later"
    exit 4
  }
}

# Installs Lean, which Debian does not have, and builds the verified checker into build/lean.
build_lean() {
  local toolchain=$root/build/lean-toolchain
  install_missing zstd:zstd
  if [[ ! -x $toolchain/bin/lake ]]; then
    command -v micromamba >/dev/null || { say "install micromamba, which fetches Lean"; exit 4; }
    say "installing Lean into $toolchain"
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge lean4=4.33.0 >&2
  fi
  (cd "$root/lean" && PATH=$toolchain/bin:$PATH lake build --quiet) >&2 || {
    say "the verified checker could not be built"
    exit 4
  }
}
