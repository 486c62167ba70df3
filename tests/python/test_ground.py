"""The choice of ground, and what it is at a place."""

import math
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import periapse
import periapse.learning


@pytest.fixture
def maps():
    """A scan of a Mun whose ground rises by 10 m with each degree north, from 2,000 m at 0°."""
    cells = [(y, x, 10 * y - 90, 10 * x - 180) for y in range(18) for x in range(36)]
    rows = [f"{y},{x},{north},{east},{2000 + 10 * north}" for y, x, north, east in cells]
    Path("maps").mkdir()
    text = "\n".join(["Row,Column,Lat,Long,Height", *rows])
    Path("maps/Mun_elevation_36x18_data.csv").write_text(text)
    return Path("maps")


def test_the_ground_is_given_for_a_place_or_for_arrays(maps):
    world = periapse.load("traffic", terrain=maps)
    here = world.ground_at("Mun", 12.5, 40)
    assert here.height == pytest.approx(2125)
    assert math.tan(math.radians(here.slope)) == pytest.approx(math.degrees(10) / 202_125)
    assert isinstance(here.biome, str)
    grid = world.ground_at("mun", [[0], [12.5]], [0, 20, 40])
    assert grid.height == pytest.approx(np.array([[2000] * 3, [2125] * 3]))
    assert (grid.slope[1, 2], grid.biome[1, 2]) == (here.slope, here.biome)
    assert pickle.loads(pickle.dumps(world)).ground_at("Mun", 12.5, 40) == here


def test_the_ground_is_the_commands(traffic, command):
    (point,) = command("ground", "Kerbin", "--at=20,30")["points"]
    here = traffic.ground_at("Kerbin", 20, 30)
    assert here == periapse.Ground(point["height"], point["slope"], point["biome"])


def test_a_system_carries_its_ground(maps):
    system = periapse.load_system(terrain=maps)
    world = periapse.load("traffic", system=system)
    assert world.ground_at("Mun", 0, 0).height == pytest.approx(2000)
    smooth = periapse.load("traffic", system=system, terrain="smooth")
    assert smooth.ground_at("Mun", 0, 0) == periapse.Ground(0, 0, "")


def test_bad_places_and_folders_are_errors(traffic):
    with pytest.raises(periapse.Error, match="latitude must be"):
        traffic.ground_at("Mun", [0, 91], 0)
    with pytest.raises(periapse.Error, match="Jool has no ground"):
        traffic.draw_ground("Jool")
    with pytest.raises(periapse.Error, match="nowhere: there is no such folder"):
        periapse.load("traffic", terrain="nowhere")


def test_the_picture_marks_the_places(maps):
    world = periapse.load("traffic", terrain=maps)
    assert world.draw_ground("Mun", [(0, 0), (10, 50)]).svg().count("<circle") == 2


def test_a_sweep_travels_with_its_maps(maps):
    sweep = periapse.Sweep("two-stage", {"vessel.0.payload": [0, 1]}, terrain=maps)
    world = pickle.loads(pickle.dumps(sweep)).world(1)
    assert world.ground_at("Mun", 10, 0).height == pytest.approx(2100)


def test_a_task_is_on_smooth_ground_unless_it_is_asked(maps):
    plain = gymnasium.make("periapse/Landing-v0").unwrapped
    raised = gymnasium.make("periapse/Landing-v0", terrain=maps).unwrapped
    assert raised.reset(seed=1)[0] == pytest.approx(plain.reset(seed=1)[0], abs=1e-4)
    assert plain.copy_world().ground_at("Mun", 5, 5).height == 0
    pad = raised.copy_world().ground_at("Mun", 0.005, 0)
    assert (pad.height, pad.slope) == pytest.approx((2000, 0))
