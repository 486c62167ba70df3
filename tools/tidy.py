#!/usr/bin/env python3
"""Run clang-tidy on every unit of a build, skipping those that passed unchanged before.

The static analyser looks only at the file that is compiled, and not at the sources that a unit
includes, unless that file's path holds "UnifiedSource". So the native build's folder is named so.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TIDY = "clang-tidy-22"
SETTINGS = ROOT / ".clang-tidy"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "periapse-tidy"

Entry = dict[str, str]


def sources_of(entry: Entry, build: Path) -> list[Path]:
    """Return our own source files that an entry compiles: none if the build generated it."""
    file = Path(entry["file"])
    if not file.is_relative_to(build):
        return [file]
    if file.parent.name != "Unity":
        return []
    return [
        Path(name) for name in re.findall(r'^#include "(.*\.c(?:pp)?)"', file.read_text(), re.M)
    ]


def fingerprint(entry: Entry, settings: bytes) -> str:
    """Hash the command and every file that it reads, wherever the checkout lies."""
    command = shlex.split(entry["command"])
    output = command.index("-o")
    del command[output : output + 2]
    rule = subprocess.run(
        [*command, "-M"], cwd=entry["directory"], capture_output=True, text=True, check=False
    ).stdout
    digest = hashlib.sha256(settings)
    digest.update(entry["command"].replace(str(ROOT), "").replace(" -Werror", "").encode())
    for name in [entry["file"], *shlex.split(rule.replace("\\\n", " "))[1:]]:
        digest.update(Path(entry["directory"], name).read_bytes().replace(bytes(ROOT), b""))
    return digest.hexdigest()


def check(entry: Entry, build: Path, settings: bytes, flags: list[str]) -> bool:
    """Return whether one unit is clean, printing the findings if it is not."""
    stamp = CACHE / fingerprint(entry, settings)
    if stamp.exists():
        return True
    # The compiler's own warnings are the build's business.
    command = [TIDY, "--quiet", "-p", str(build), f"--config-file={SETTINGS}"]
    command += [f"--extra-arg={flag}" for flag in ["-w", *flags]]
    result = subprocess.run([*command, entry["file"]], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("--only", default="", help="only units with a source that matches this")
    parser.add_argument("--flags", default="", help="what Clang needs to act as a cross compiler")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    entries = json.loads((build / "compile_commands.json").read_text())
    units = [(entry, sources_of(entry, build)) for entry in entries]
    units = [unit for unit in units if any(re.search(arguments.only, str(it)) for it in unit[1])]
    units.sort(key=lambda unit: len(unit[1]), reverse=True)  # so that no core waits on the last
    settings = subprocess.check_output([TIDY, "--version"]) + SETTINGS.read_bytes()
    flags = shlex.split(arguments.flags)
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda unit: check(unit[0], build, settings, flags), units))
    files = sum(len(sources) for _, sources in units)
    print(f"clang-tidy: {sum(clean)} of {len(clean)} units, which hold {files} files, are clean")
    return 0 if clean and all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
