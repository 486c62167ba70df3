#!/usr/bin/env bash
# fetch_sources.sh FOLDER [LIBRARY...]
# Unpacks the source of each library, by default of all, into FOLDER/LIBRARY, for PERIAPSE_SOURCES.
# They are Debian 13's source packages, from this machine's own Debian mirror.
set -euo pipefail

declare -A packages=([agg]=agg [asio]=asio [b64]=libb64 [bullet]=bullet [cbor]=libcbor [cli11]=cli11
  [draco]=draco [fast_float]=fast-float [fmt]=fmtlib [freetype]=freetype [glfw]=glfw3
  [gtest]=googletest [highway]=highway [imgui]=imgui [json]=nlohmann-json3 [opengl]=libepoxy
  [pcre2]=pcre2 [png]=libpng1.6 [protozero]=protozero [rapidjson]=rapidjson [stb]=libstb
  [tbb]=onetbb [tinygltf]=tinygltf [tinyobjloader]=tinyobjloader [toml]=tomlplusplus
  [utf8proc]=utf8proc [zlib]=zlib [zstd]=libzstd)

folder=$(realpath -m "${1:?name a folder for the sources}")
shift
(($#)) || set -- "${!packages[@]}"
missing=()
for library in "$@"; do
  [[ -d $folder/$library ]] || missing+=("$library")
done
((${#missing[@]})) || exit 0

# shellcheck disable=SC2016  # apt fills this in
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
if [[ -z $mirror ]]; then
  echo "apt knows no Debian mirror. Run apt-get update, or set DEBIAN_MIRROR to one's address." >&2
  exit 1
fi

# A state of apt's own, so that nothing changes on the system.
mkdir -p "$folder"
state=$(mktemp -d "$folder/.apt-XXXXXX")
trap 'rm -rf "$state"' EXIT
cd "$state"
mkdir -p lists/partial
touch status
echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
  -o "APT::Sandbox::User=$(id -un)")

echo "Fetching the sources of: ${missing[*]}"
"${apt[@]}" update
for library in "${missing[@]}"; do
  package=${packages[$library]:?is not one of our libraries}
  "${apt[@]}" source --only-source --download-only "$package" >/dev/null
  # apt has checked it against the archive's signature.
  dpkg-source --no-check -x "$package"_*.dsc "$library" &>log || { cat log >&2 && exit 1; }
  mv "$library" "$folder/"
done
