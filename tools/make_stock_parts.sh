#!/usr/bin/env bash
# Remakes data/parts/stock.toml from a KSP 1.12 install with both expansions and no mods. The game no longer bakes cubes
# for its retired parts, so those come from the PartDatabase.cfg of an older version.
set -euo pipefail
usage="usage: $0 GAME_FOLDER OLD_PART_DATABASE [EXPANSIONS_FOLDER]"
game=$(realpath "${1:?$usage}")
old_cubes=$(realpath "${2:?$usage}")
expansions=$(realpath "${3:-$1}")
cd "$(dirname "$0")/.."

# With the old catalogue emptied, nothing of it can carry over. Life support needs the one name.
echo 'resource = [{ name = "ElectricCharge" }]' >data/parts/stock.toml
./dev build

merged=$(mktemp -d)
trap 'rm -r "$merged"' EXIT
mkdir "$merged/GameData"
ln -s "$game/GameData/Squad" "$merged/GameData/Squad"
ln -s "$expansions/GameData/SquadExpansion" "$merged/GameData/SquadExpansion"
ln -s "$game/Physics.cfg" "$merged/Physics.cfg"
for database in "$old_cubes" "$game/PartDatabase.cfg" "$expansions/PartDatabase.cfg"; do
  cat "$database" && echo
done >"$merged/PartDatabase.cfg"
build/release/periapse parts --game "$merged" --export data/parts/stock.toml --force
