#!/usr/bin/env bash
# windows.sh [PYTHON VERSION...]
# Packs build/windows into a zip, builds a wheel for each Python, and fetches what their tests
# install. `./dev ports` calls it, once it has built that folder and installed build/wheel-tools.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."

pythons=(3.11.16 3.12.14 3.13.15 3.14.6)
(($# == 0)) || pythons=("$@")
client=krpc==0.7.0
test_tools=("$client" protobuf==7.37.1 pytest==9.0.2 colorama==0.4.6 numpy==2.4.6)
pip=(build/wheel-tools/bin/pip --disable-pip-version-check --quiet)

pack_zip() {
  cpack --config build/windows/CPackConfig.cmake -B build/windows/packed >/dev/null
  cp build/windows/packed/*.zip build/dist/
}

# fetch_python VERSION FOLDER: Windows' own CPython, and wheels for it in FOLDER/wheels.
fetch_python() {
  [[ $(cat "$2/installed" 2>/dev/null) != "$1 ${test_tools[*]}" ]] || return 0
  rm -rf "$2"
  micromamba create -q -y -p "$2" --platform win-64 -c conda-forge "python=$1"
  # micromamba lays pip out as for Linux, and Wine could take that lib for Lib.
  rm -rf "${2:?}/lib"
  # The client is pure Python, but is published only as source.
  "${pip[@]}" wheel --no-deps --wheel-dir "$2/wheels" "$client"
  "${pip[@]}" download --dest "$2/wheels" --find-links "$2/wheels" --platform win_amd64 \
    --python-version "$1" --only-binary :all: "${test_tools[@]}"
  echo "$1 ${test_tools[*]}" >"$2/installed"
}

# build_wheel DIGITS FOLDER, as in 312. With the flags and the depth of build/windows, ccache has
# all but the extension already.
build_wheel() {
  local ccache settings
  ccache=$(command -v ccache || true)
  settings=(build-dir=build/windows-wheel "cmake.toolchain-file=$PWD/ports/windows.cmake"
    cmake.python-hints=false "wheel.tags=cp$1-cp$1-win_amd64"
    "cmake.define.PERIAPSE_SOURCES=$PWD/build/sources" "cmake.define.PERIAPSE_WERROR=${CI:-OFF}"
    "cmake.define.Python_INCLUDE_DIR=$2/include" "cmake.define.Python_LIBRARY=$2/libs/python$1.lib")
  CCACHE_BASEDIR=$PWD CMAKE_C_COMPILER_LAUNCHER=$ccache CMAKE_CXX_COMPILER_LAUNCHER=$ccache \
    CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)} "${pip[@]}" wheel . \
    --no-build-isolation --no-deps --wheel-dir build/dist "${settings[@]/#/--config-settings=}"
}

mkdir -p build/dist
rm -f build/dist/*-win_amd64.whl build/dist/*-windows-x64.zip
pack_zip
for version in "${pythons[@]}"; do
  minor=${version%.*}
  echo "Building the Windows wheel for Python $minor"
  fetch_python "$version" "$PWD/build/windows-python/$minor"
  build_wheel "${minor/./}" "$PWD/build/windows-python/$minor"
done
