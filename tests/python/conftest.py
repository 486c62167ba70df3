"""These tests run against the installed wheel: see `./dev python`."""

import json
import subprocess
import sysconfig
from pathlib import Path

import pytest

import periapse


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def command():
    """Runs the command that came with the wheel, and gives its JSON."""
    program = Path(sysconfig.get_path("scripts"), "periapse")

    def run(*arguments):
        line = [program, *map(str, arguments), "--json"]
        return json.loads(subprocess.run(line, capture_output=True, timeout=300, check=True).stdout)

    return run


@pytest.fixture
def traffic():
    return periapse.load("traffic")


@pytest.fixture
def in_orbit(traffic):
    """Puts a built-in craft in a circular orbit 100 km above Kerbin."""

    def add(craft):
        kerbin = traffic.system["Kerbin"]
        state = periapse.state_from_elements(kerbin.mu, kerbin.radius + 100e3, mean_anomaly=90)
        return traffic.add_vessel(craft, "Kerbin", state, craft=craft)

    return add
