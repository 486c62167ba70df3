"""Runs Windows programs under Wine, in a prefix of our own under build/."""

import atexit
import functools
import os
import subprocess
from pathlib import Path

PREFIX = Path(__file__).parents[2] / "build/wine"
SETTINGS = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # No offer to install .NET or a browser, no menu entries, and no dialog after a crash. Python
    # asks WMI for the system's version, which crashes Wine 8, and does without if there is none.
    "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe,wbemprox=d",
    "LC_ALL": "C.UTF-8",  # for the names of files; programs still get the code page 1252
    "USER": "José 火箭",  # and so the home folder and the temporary folder have such names
}


def path(file: Path) -> str:
    """What Windows calls a file of this machine."""
    return "Z:" + str(file.absolute()).replace("/", "\\")


def _control(*words: str, check: bool = True) -> None:
    # Wine's services outlive the command, and would hold a pipe open.
    nowhere = subprocess.DEVNULL
    environment = os.environ | SETTINGS
    subprocess.run(
        words, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere, check=check
    )


@functools.cache
def start() -> None:
    """Keep Wine up until `stop`. Its windows go to the display that `DISPLAY` names now."""
    PREFIX.mkdir(parents=True, exist_ok=True)
    _control("wineserver", "--persistent", check=False)  # it fails if one is up already
    _control("wine", "winecfg", "-v", "win10")
    atexit.register(stop)


def stop() -> None:
    """End every program in our prefix."""
    _control("wineserver", "--kill", check=False)
    _control("wineserver", "--wait")
    start.cache_clear()


def run(
    program: Path | str,
    *arguments: object,
    cwd: Path | None = None,
    env: dict[str, str] | None = None,
    status: int = 0,
    timeout: float = 600,
) -> subprocess.CompletedProcess[str]:
    """Run it to its end, and check its status. Its output is read as UTF-8, line ends and all."""
    start()
    words = [path(word) if isinstance(word, Path) else str(word) for word in (program, *arguments)]
    done = subprocess.run(
        ["wine", *words],
        cwd=cwd,
        env=os.environ | SETTINGS | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=timeout,
        check=False,
    )
    output, errors = (data.decode(errors="replace") for data in (done.stdout, done.stderr))
    assert done.returncode == status, f"status {done.returncode}\n{output}\n{errors}"
    return subprocess.CompletedProcess(words, done.returncode, output, errors)
