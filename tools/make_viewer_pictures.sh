#!/usr/bin/env bash
# Remakes the viewer's pictures in docs/images. It needs ./dev build, and pngquant to keep them small.
set -euo pipefail
cd "$(dirname "$0")/.."

# picture NAME ARGUMENT...
picture() {
  local file=docs/images/viewer-$1.png
  build/release/periapse view "${@:2}" --size 1024x576 --force --screenshot "$file" --force
  pngquant --force --strip --speed 1 --floyd=0.2 --quality 0-88 --output "$file" "$file"
}

picture ascent mun-mission --time 16 --camera 15,9,52
picture landing docs/scenes/landing.toml --time 40 --camera 200,1,16
picture ground docs/scenes/low-orbit.toml --camera 0,32,30 --bare
picture docking docs/scenes/docking.toml --time 56 --camera 232,34,22
picture map docs/scenes/transfer.toml --view map --target Mun --camera 290,42,27Mm
picture drag mun-mission --time 22 --overlay drag --camera 0,2,42
picture arm arm --time 7 --camera 30,12,18
picture lines traffic --focus Kerbin --overlay vertices --camera 35,4,60Mm
