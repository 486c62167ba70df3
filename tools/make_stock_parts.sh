#!/usr/bin/env bash
# Remakes data/parts/stock.toml from a KSP 1.12 install with no mods. The game no longer bakes cubes
# for its retired parts, so those come from the PartDatabase.cfg of an older version.
set -euo pipefail
usage="usage: $0 GAME_FOLDER OLD_PART_DATABASE"
game=$(realpath "${1:?$usage}")
old_cubes=$(realpath "${2:?$usage}")
cd "$(dirname "$0")/.."

# With the old catalogue emptied, nothing of it can carry over.
echo "format = 1" >data/parts/stock.toml
./dev build

merged=$(mktemp -d)
trap 'rm -r "$merged"' EXIT
mkdir "$merged/GameData"
ln -s "$game/GameData/Squad" "$merged/GameData/Squad"
ln -s "$game/Physics.cfg" "$merged/Physics.cfg"
{ cat "$old_cubes" && echo && cat "$game/PartDatabase.cfg"; } >"$merged/PartDatabase.cfg"
build/release/periapse parts --game "$merged" --export data/parts/stock.toml --force
