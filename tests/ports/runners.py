"""Runs the programs of tests/hashes on each platform, in a folder of files, for their output."""

import base64
import subprocess
from collections.abc import Callable
from pathlib import Path

import browser
import wine

BUILD = Path(__file__).parents[2] / "build"

# A browser's program sees only the files that it is given, and gives back those that it makes.
RUN_MODULE = """async ([address, files, words]) => {
  const lines = [];
  const print = (line) => lines.push(line + "\\n");
  const program = await (await import(address)).default({ print, printErr: print });
  const { FS } = program;
  FS.mkdir("/folder");
  FS.chdir("/folder");
  for (const [name, bytes] of Object.entries(files))
    FS.writeFile(name, Uint8Array.fromBase64(bytes));
  const status = program.callMain(words);
  const made = FS.readdir(".").filter((name) => !(name in files) && FS.isFile(FS.stat(name).mode));
  return [status, lines.join(""), made.map((name) => [name, FS.readFile(name).toBase64()])];
}"""


def _output(folder: Path, *words: object) -> str:
    done = subprocess.run(list(map(str, words)), cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def on_linux(program: str, folder: Path, words: list[str]) -> str:
    return _output(folder, BUILD / "release" / program, *words)


def on_arm(program: str, folder: Path, words: list[str]) -> str:
    # The oldest core of its kind, with none of the later extensions.
    return _output(folder, "qemu-aarch64", "-cpu", "cortex-a53", BUILD / "arm" / program, *words)


def on_windows(program: str, folder: Path, words: list[str]) -> str:
    done = wine.run(BUILD / "windows" / f"{program}.exe", *words, cwd=folder)
    return done.stdout.replace("\r\n", "\n")


def on_web(program: str, folder: Path, words: list[str]) -> str:
    named = [file for file in folder.iterdir() if file.name in words or "." in words]
    files = {file.name: base64.b64encode(file.read_bytes()).decode() for file in named}
    with browser.serve(BUILD / "web") as address, browser.chromium() as chromium:
        page = chromium.new_page()
        page.goto(address + "tests/hashes/")  # the server's listing, which has no security policy
        status, output, made = page.evaluate(RUN_MODULE, [f"{address}{program}.js", files, words])
    assert status == 0, output
    for name, content in made:
        (folder / name).write_bytes(base64.b64decode(content))
    return str(output)


RUNNERS: dict[str, Callable[[str, Path, list[str]], str]] = {
    "linux": on_linux,
    "windows": on_windows,
    "arm": on_arm,
    "web": on_web,
}
