#!/usr/bin/env python3
"""Run clang-tidy on every source file of a build, skipping those that passed unchanged before."""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TIDY = "clang-tidy-22"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "periapse-tidy"


def fingerprint(entry: dict[str, str], settings: bytes) -> str:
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
        digest.update(Path(entry["directory"], name).read_bytes())
    for own_settings in Path(entry["file"]).parent.glob(".clang-tidy"):
        digest.update(own_settings.read_bytes())
    return digest.hexdigest()


def check(entry: dict[str, str], build: Path, settings: bytes) -> bool:
    """Return whether one file is clean, printing the findings if it is not."""
    stamp = CACHE / fingerprint(entry, settings)
    if stamp.exists():
        return True
    # The compiler's own warnings are the build's business.
    command = [TIDY, "--quiet", "-p", str(build), "--extra-arg=-w", entry["file"]]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder with compile_commands.json")
    build = parser.parse_args().build.resolve()
    entries = json.loads((build / "compile_commands.json").read_text())
    entries = [entry for entry in entries if not Path(entry["file"]).is_relative_to(build)]
    settings = subprocess.check_output([TIDY, "--version"]) + (ROOT / ".clang-tidy").read_bytes()
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda entry: check(entry, build, settings), entries))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} files are clean")
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
