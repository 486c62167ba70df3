"""The wheel needs nothing of the machine that built it."""

import importlib.metadata
import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import periapse

FOLDER = Path(periapse.__file__).parent
COMMAND = Path(sysconfig.get_path("scripts"), "periapse")
SCRIPT = Path(__file__).parents[2] / "examples/krpc/to_orbit.py"
ON_EVERY_LINUX = {"libc", "libm", "libgcc_s", "libstdc++", "libz"}


def test_it_is_tagged_manylinux():
    assert "-manylinux_" in importlib.metadata.distribution("periapse").read_text("WHEEL")


@pytest.mark.parametrize("binary", [Path(periapse._engine.__file__), FOLDER / "bin/periapse"])
def test_it_brings_its_own_libraries(binary):
    lines = subprocess.check_output(["ldd", binary], text=True).splitlines()
    loaded = [Path(line.split()[2]).resolve() for line in lines if "=>" in line]
    foreign = {path.name.split(".")[0] for path in loaded if not path.is_relative_to(sys.prefix)}
    assert "libc" in foreign
    assert foreign <= ON_EVERY_LINUX


def test_the_licence_of_its_font_comes_with_it():
    assert "Bitstream" in (FOLDER / "third-party/fonts-dejavu-core.txt").read_text()


def test_a_script_runs_in_the_python_that_has_the_client_though_it_is_not_active():
    line = [COMMAND, "script", "--json", "--world", "mun-rocket", SCRIPT]
    report = json.loads(subprocess.check_output(line, env={"PATH": "/usr/bin:/bin"}, timeout=300))
    assert report["success"]


def test_a_script_may_import_another_copy_of_the_engine():
    Path("both.py").write_text(
        "import krpc, periapse\n"
        "vessel = krpc.connect().space_center.active_vessel\n"
        "own = periapse.load('ferry')\n"
        "own.advance(100)\n"
        "print(own.time, vessel.met < 1)"
    )
    line = [COMMAND, "script", "--python", sys.executable, "--world", "ferry", "both.py"]
    assert subprocess.check_output(line, text=True, timeout=300) == "100.0 True\n"


def test_numpys_unseeded_generators_repeat_in_a_script():
    Path("draw.py").write_text(
        "from numpy.random import default_rng, rand\n"
        "print(rand(), default_rng().random(), default_rng().random())"
    )
    line = [COMMAND, "script", "--python", sys.executable, "--world", "ferry", "draw.py"]
    first, second = (subprocess.check_output(line, text=True, timeout=300) for _ in range(2))
    assert len(set(first.split())) == 3
    assert first == second
