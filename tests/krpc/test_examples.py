"""Our own scripts launch to orbit, transfer to the Mun, land and dock."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples/krpc"


@pytest.fixture
def fly(script, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def run(world, name):
        script.run(script.command(world, EXAMPLES / name, "--limit", "3d"))
        report = script.report()
        return [event["kind"] for event in report["events"] if event["vessel"] == report["flown"]]

    return run


def test_to_orbit(fly, script):
    fly("mun-rocket", "to_orbit.py")
    assert (script.flown()["body"], script.flown()["situation"]) == ("Kerbin", "orbiting")


def test_to_the_mun(fly, script):
    events = fly("mun-rocket", "to_the_mun.py")
    assert (script.flown()["body"], script.flown()["situation"]) == ("Mun", "landed")
    assert "part_broken" not in events


def test_dock(fly):
    assert fly(EXAMPLES / "near_station.toml", "dock.py") == ["docked"]
