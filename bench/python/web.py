#!/usr/bin/env python3
"""Time the web page's WebAssembly against native code, as each flies the same missions.

Both run `periapse fly` on one thread with no drawing, in turns, and each reports the time of the
flight alone. Run it with build/port-tools/bin/python, once the release and the page are built.
"""

import math
import re
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
MISSIONS = ["ascent", "mun-mission", "rendezvous", "boost-back", "aeroplane"]
ROUNDS = 9

START = """async () => {
  const [{ compile }, { Commands }] = [await import("./engine.js"), await import("./commands.js")];
  const commands = new Commands(await compile());
  return async (name) => (await commands.run("fly", { name })).output;
}"""


def milliseconds(account: str) -> float:
    found = re.search(r"Mission accomplished\..* in ([\d.]+) ms", account, re.DOTALL)
    if found is None:
        raise RuntimeError(f"the mission was not flown:\n{account}")
    return float(found[1])


def fly_natively(mission: str) -> str:
    words = [str(ROOT / "build/release/periapse"), "fly", mission, "--threads", "1"]
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def main() -> None:
    sys.path.append(str(ROOT / "tests/ports"))
    import browser

    with browser.serve(ROOT / "build/web") as address, browser.chromium() as chromium:
        page = chromium.new_page()
        page.goto(address + "notices.txt")  # the site's origin, with nothing drawing
        fly = page.evaluate_handle(START)
        print(f"Chromium {chromium.version}; the least of {ROUNDS} rounds")
        # The missions take turns, since the browser optimises its code during the first rounds.
        native: dict[str, float] = {}
        web: dict[str, float] = {}
        for mission in MISSIONS * ROUNDS:
            for times, account in (
                (native, fly_natively(mission)),
                (web, fly.evaluate("(fly, name) => fly(name)", mission)),
            ):
                times[mission] = min(times.get(mission, math.inf), milliseconds(account))
    speeds = {mission: native[mission] / web[mission] for mission in MISSIONS}
    print(f"{'':14}{'native, ms':>12}{'page, ms':>12}{'speed':>8}")
    for mission, speed in speeds.items():
        print(f"{mission:14}{native[mission]:12.1f}{web[mission]:12.1f}{speed:8.2f}")
    mean = statistics.geometric_mean(speeds.values())
    print(f"The page flies {mean:.2f} times as fast as native code.")


if __name__ == "__main__":
    main()
