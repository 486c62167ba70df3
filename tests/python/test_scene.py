"""Pictures of one vessel, read back from their pixels and their text."""

import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest

import periapse

AMBER = (255, 179, 71)  # of a target's ring and a site's marker
BLUE = (77, 208, 255)  # of the vessel's own


def texts(picture):
    return [node.text for node in ET.fromstring(picture.svg()).iter() if node.tag.endswith("text")]


def middle_of(picture, colour):
    """The column and row of what has that colour, below the readings and left of any inset."""
    rows, columns = np.nonzero((picture.pixels()[42:, :470] == colour).all(axis=-1))
    return np.array([columns.mean(), rows.mean() + 42]) + 0.5


def pixels_per_metre(picture):
    """By its scale bar, which is the last path and the last text."""
    number, unit = texts(picture)[-1].split()
    row = picture.pixels()[385, :, 0] > 150
    return (np.ptp(np.flatnonzero(row)) - 1) / (float(number) * {"m": 1, "km": 1e3}[unit])


def over_the_mun(height, craft="lander", name="Eagle"):
    """At rest in space over the equator, with its nose up."""
    world = periapse.load("traffic", terrain="smooth")
    state = [world.system["Mun"].radius + height, 0, 0, 0, 0.01, 0]
    upright = np.array([0, 1, 0, 1]) / np.sqrt(2)
    world.active = world.add_vessel(name, "Mun", state, craft=craft, attitude=upright)
    return world


def test_a_site_lies_at_its_distance_by_the_scale_bar():
    world = over_the_mun(300)
    east = np.degrees(100 / world.system["Mun"].radius)
    picture = world.scene(site=(0, world.active.longitude + east))
    across, down = middle_of(picture, AMBER) - middle_of(picture, BLUE)
    assert across / pixels_per_metre(picture) == pytest.approx(100, abs=4)
    assert down / pixels_per_metre(picture) == pytest.approx(300, abs=12)
    assert {"Eagle", "300 m", "316 m"} <= set(texts(picture))


def test_a_target_in_any_direction_is_in_view_at_its_range():
    world = over_the_mun(50e3)
    other = world.add_vessel("Quarry", "Mun", world.active.state + 9, craft="ferry")
    for offset in np.random.default_rng(1).normal(size=(8, 3)):
        offset *= 500 / np.linalg.norm(offset)
        other.place("Mun", world.active.state + np.r_[offset, 0, 0, 0])
        picture = world.scene(target=other)
        rings = [
            [float(circle.get(name)) for name in ("cx", "cy")]
            for circle in ET.fromstring(picture.svg()).iter()
            if circle.tag.endswith("circle") and float(circle.get("r")) == 10
        ]
        assert all(0 < x < 600 and 42 < y < 400 for x, y in rings)
        seen = np.linalg.norm(np.subtract(*rings)) / pixels_per_metre(picture)
        assert seen == pytest.approx(500, rel=0.03)
        assert {"Quarry", "500 m"} <= set(texts(picture))


def test_the_plume_grows_with_the_throttle_and_points_away_from_the_nose():
    def flame_rows(throttle):
        world = over_the_mun(15)
        world.active.fire_stage()
        world.active.set_controls(throttle=throttle)
        world.advance(0.04)
        pixels = world.scene().pixels().astype(int)
        hull = np.nonzero((pixels[42:360] > 200).all(axis=-1))[0]
        return np.nonzero(pixels[42:360, :, 0] - pixels[42:360, :, 2] > 110)[0] - hull.min()

    idle, half, full = map(flame_rows, (0, 0.5, 1))
    assert len(idle) < len(half) / 10
    assert 0 < half.mean() < full.mean()


def test_it_draws_a_bare_object_and_a_wreck_and_changes_nothing():
    assert "Eagle" in texts(over_the_mun(5e5, craft=None).scene())
    world = over_the_mun(20e3, name="<Eagle & co>")
    world.advance("1h")
    before = world.__getstate__()
    picture = world.scene()
    assert {"<Eagle & co>", "Mun, destroyed"} <= set(texts(picture))
    assert world.__getstate__() == before


@pytest.mark.parametrize("name", periapse.built_in_scenarios())
def test_every_built_in_draws_at_any_size(name):
    world = periapse.load(name)
    for width, height in (16, 16), (84, 84), (900, 240):
        picture = world.scene(1, target=len(world.vessels), size=(width, height))
        pixels = picture.pixels()
        assert pixels.shape == (height, width, 3)
        assert pixels.dtype == np.uint8
        assert pixels.std(axis=(0, 1)).min() > 0
        assert not re.search(r'[ ",-](nan|inf)\b', picture.svg())


def test_bad_options_are_refused(traffic):
    with pytest.raises(periapse.Error, match="from 16 to 4096 pixels"):
        traffic.scene(1, size=(600, 5000))
    with pytest.raises(periapse.Error, match="latitude"):
        traffic.scene(1, site=(91, 0))
    with pytest.raises(periapse.Error, match="no vessel 999"):
        traffic.scene(1, target=999)
