"""Every platform flies with the same bits, and can take a flight over from any other."""

import functools
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from runners import RUNNERS

TESTS = Path(__file__).parents[1]
PORTS = [name for name in RUNNERS if name != "linux"]

# An input, and the seconds before and after its handover.
RELAYS = [
    ("mun-mission", 40, 400),  # on its boosters, in thick air
    ("rendezvous", 600, 20_000),  # through the docking
    ("boost-back", 100, 500),  # down to the ground
    ("busy", 1, 1),
    ("colony", 100_000, 1_000_000),
    ("cruise.toml", 10, 40),  # on the runway
    ("ascent.snap", 5, 60),  # of release 1.0
]
# Players' files, and the seconds that each is flown for. A craft is flown to orbit.
REAL_FLIGHTS = [
    ("game/Ships/VAB/Kerbal X.craft", 400),
    ("craft/lazarus/Zenith Heavy.craft", 400),
    ("craft/nautilus/Khtulu.craft", 100),
    ("craft/chinese/月球实验室.craft", 100),
    ("expansions/craft/ssto/Dove.craft", 100),
    ("saves/1.12.5-career.sfs", 1_000_000),
    ("saves/1.7.0-vieri-stations.sfs", 1_000_000),
]


def fly(platform, folder, legs):
    RUNNERS[platform]("periapse-relay", folder, [str(word) for leg in legs for word in leg])


def state_in(snapshot):
    """Its CBOR, which is all of a world. Two versions of zstd may pack that differently."""
    frame = snapshot.read_bytes()[24:]
    return subprocess.run(["zstd", "-dq"], input=frame, capture_output=True, check=True).stdout


@pytest.mark.parametrize("platform", RUNNERS)
def test_the_stored_hashes_hold(platform, tmp_path):
    shutil.copytree(TESTS / "hashes", tmp_path, dirs_exist_ok=True)
    found = RUNNERS[platform]("periapse-hashes", tmp_path, ["."])
    assert found == (TESTS / "hashes/hashes.txt").read_text()


@pytest.fixture(scope="module")
def track(tmp_path_factory):
    """A folder with the inputs, and each relay flown on Linux with no handover."""
    folder = tmp_path_factory.mktemp("track")
    shutil.copy(TESTS / "hashes/cruise.toml", folder)
    shutil.copy(TESTS / "released/1.0/ascent.snap", folder)
    fly("linux", folder, [(name, a + b, f"{name}.whole") for name, a, b in RELAYS])
    return folder


@functools.cache
def fly_first_legs(platform, folder):
    fly(platform, folder, [(name, seconds, f"{name}.{platform}") for name, seconds, _ in RELAYS])


@pytest.mark.parametrize("second", RUNNERS)
@pytest.mark.parametrize("first", RUNNERS)
def test_a_snapshot_goes_on_as_if_it_had_never_stopped(first, second, track):
    fly_first_legs(first, track)
    legs = [(f"{name}.{first}", seconds, f"{name}.{first}.{second}") for name, _, seconds in RELAYS]
    fly(second, track, legs)
    differing = [
        name
        for name, _, _ in RELAYS
        if state_in(track / f"{name}.{first}.{second}") != state_in(track / f"{name}.whole")
    ]
    assert differing == []


@pytest.mark.skipif(not os.environ.get("PERIAPSE_CORPUS"), reason="PERIAPSE_CORPUS is not set")
@pytest.mark.parametrize("platform", PORTS)
def test_real_craft_and_saves_fly_as_on_linux(platform, tmp_path):
    flights = [(Path(os.environ["PERIAPSE_CORPUS"], file), span) for file, span in REAL_FLIGHTS]
    for file, _ in flights:
        shutil.copy(file, tmp_path)
    for runner in ("linux", platform):
        fly(
            runner, tmp_path, [(file.name, span, f"{file.stem}.{runner}") for file, span in flights]
        )
    differing = [
        file.name
        for file, _ in flights
        if state_in(tmp_path / f"{file.stem}.{platform}")
        != state_in(tmp_path / f"{file.stem}.linux")
    ]
    assert differing == []
