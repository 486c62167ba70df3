"""Runs the Python and shell samples of the README and docs/, page by page, in one folder a page.

- A page's Python samples share their variables.
- A shell line with [optional flags] runs without them, and again with those that have no NAME.
- A line that builds, installs, times, or needs a window is left out: see NOT_RUN.
- A file of the reader's own is stood in for. A line that needs the corpus is skipped without it.
"""

import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

import periapse

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
OPTION = re.compile(r" \[(-[^]]*)\]")
NOT_RUN = re.compile(
    r"(\./dev|pip|python3 -m venv|sudo|git|cmake|cpack|ctest|cc|c\+\+|periapse view) "
)
RUN_HERE = {"python", "sh"}
NOT_RUN_HERE = {"", "bat", "c", "cpp", "cmake", "csv", "json", "text", "toml"}

MOD = "meshes/GameData/NearFutureSpacecraft"
BAY = f"{MOD}/Parts/FuelTank/serviceTank/servicetank-25.cfg"
FROM_CORPUS = {
    "persistent.sfs": "saves/1.2.0-scenario-jool-mk2bay.sfs",
    "Kerbal X.craft": "game/Ships/VAB/Kerbal X.craft",
    "My propeller plane.craft": "expansions/craft/robotics/Propellar plane.craft",
    "KSP": "game",
    "KSP/GameData/NearFutureSpacecraft": MOD,
    "bay.cfg": BAY,
    "GameData/MyMod/Parts/bay.cfg": BAY,
    "GameData/NearFutureSpacecraft": MOD,
}
FIRST_VESSEL = re.compile(rb"(?s)(\sVESSEL\s.*?name = )[^\r\n]*")  # a sample asks for it by name
FACET = "facet normal 0 0 0\nouter loop\nvertex {}\nvertex {}\nvertex {}\nendloop\nendfacet\n"
WRITTEN = {
    "states.csv": "mu,x,y,z,vx,vy,vz,dt\n3.5316e12,700000,0,0,0,2300,0,600\n",
    "nose.stl": f"solid nose\n{FACET.format('1 0 0', '0 1 0', '0 0 1')}endsolid nose\n",
}


def samples_of(page):
    """Each is its language and its text, which blank lines move down to its place on the page."""
    text = page.read_text()
    return [
        (fence[1], "\n" * text.count("\n", 0, fence.start(2)) + fence[2])
        for fence in FENCE.finditer(text)
    ]


def commands_of(sample):
    for line in sample.replace("\\\n", " ").splitlines():
        if line.strip() and not NOT_RUN.match(line.strip()):
            fullest = OPTION.sub(lambda flag: "" if "NAME" in flag[1] else f" {flag[1]}", line)
            yield from dict.fromkeys([OPTION.sub("", line), fullest])


def furnish(folder, corpus):
    (folder / "examples").symlink_to(ROOT / "examples")
    for name, text in WRITTEN.items():
        (folder / name).write_text(text)
    periapse.load("mun-mission").save_snapshot(folder / "ascent.snap")
    for name, source in FROM_CORPUS.items() if corpus else ():
        original = Path(corpus, source)
        for file in filter(Path.is_file, [original, *original.rglob("*")]):
            copy = folder / name / file.relative_to(original)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(FIRST_VESSEL.sub(rb"\1Lander", file.read_bytes(), count=1))


def run_shell(command):
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        capture_output=True,
        text=True,
        timeout=900,
        check=False,
    )
    assert result.returncode == 0, f"{command}\n{result.stderr}"


PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_no_sample_is_in_a_language_that_nothing_runs():
    languages = {language for page in PAGES for language, _ in samples_of(page)}
    assert RUN_HERE <= languages <= RUN_HERE | NOT_RUN_HERE


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if RUN_HERE & dict(samples_of(page)).keys()],
    ids=lambda page: page.name,
)
def test_the_samples_run(page, tmp_path, monkeypatch):
    corpus = os.environ.get("PERIAPSE_CORPUS")
    furnish(tmp_path, corpus)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    variables, left_out = {"__name__": "__main__"}, 0
    for language, sample in samples_of(page):
        if language == "python":
            exec(compile(sample, page, "exec"), variables)
        for command in commands_of(sample) if language == "sh" else ():
            if corpus or not any(name in command for name in FROM_CORPUS):
                run_shell(command)
            else:
                left_out += 1
    if left_out:
        pytest.skip(f"all ran but {left_out} that need PERIAPSE_CORPUS")
