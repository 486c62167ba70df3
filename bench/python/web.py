#!/usr/bin/env python3
"""Time the web page's WebAssembly against native code, as each flies the same missions.

Both run `periapse fly` on one thread with no drawing, in turns, and each reports the time of the
flight alone. Run it with build/port-tools/bin/python, once the release and the page are built.
"""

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
        print(f"Chromium {chromium.version}; the least of {ROUNDS} rounds, and the page's first")
        print(f"{'':14}{'native, ms':>12}{'page, ms':>12}{'first, ms':>12}{'speed':>8}")
        speeds = []
        for mission in MISSIONS:
            native, web = [], []
            for _ in range(ROUNDS):
                native.append(milliseconds(fly_natively(mission)))
                web.append(milliseconds(fly.evaluate("(fly, name) => fly(name)", mission)))
            speeds.append(min(native) / min(web))
            print(f"{mission:14}{min(native):12.1f}{min(web):12.1f}{web[0]:12.1f}{speeds[-1]:8.2f}")
        print(
            f"The page flies {statistics.geometric_mean(speeds):.2f} times as fast as native code."
        )


if __name__ == "__main__":
    main()
