"""Heights, biomes and rays, over a Mun whose ground is a known ramp."""

import math

import pytest
from worlds import FERRY

MUN_RADIUS = 200_000
HOVERING = """\
terrain = "maps"
[[vessel]]
craft = "ferry"
body = "Mun"
surface = { latitude = 10, longitude = 20, height = 500 }
"""


def ramp(latitude):
    return 9000 + 100 * latitude


@pytest.fixture
def center(paused, tmp_path):
    (tmp_path / "maps").mkdir()
    cells = [(y, x, 10 * y - 90, 10 * x - 180) for y in range(18) for x in range(36)]
    for body, sunk in (("Mun", 0), ("Kerbin", 10_000)):
        rows = [f"{y},{x},{north},{east},{ramp(north) - sunk}" for y, x, north, east in cells]
        text = "\n".join(["Row,Column,Lat,Long,Height", *rows])
        (tmp_path / f"maps/{body}_elevation_36x18_data.csv").write_text(text)
    return paused(HOVERING).space_center


def test_the_surface_is_the_bedrock_or_the_sea_over_it(center):
    mun, kerbin = center.bodies["Mun"], center.bodies["Kerbin"]
    assert mun.surface_height(25, 60) == mun.bedrock_height(25, 60) == pytest.approx(ramp(25))
    assert kerbin.bedrock_height(-20, 60) == pytest.approx(ramp(-20) - 10_000)
    assert kerbin.surface_height(-20, 60) == 0
    for position, radius in (
        (mun.surface_position(25, 60, mun.reference_frame), MUN_RADIUS + ramp(25)),
        (kerbin.surface_position(-20, 60, kerbin.reference_frame), 600_000),
        (kerbin.bedrock_position(-20, 60, kerbin.reference_frame), 597_000),
    ):
        assert math.hypot(*position) == pytest.approx(radius, abs=1e-3)


def test_a_flight_is_measured_from_the_ground(center):
    flight = center.active_vessel.flight()
    assert flight.elevation == pytest.approx(ramp(10), abs=0.01)
    assert flight.surface_altitude == pytest.approx(flight.mean_altitude - ramp(10), abs=0.01)
    assert flight.bedrock_altitude == flight.surface_altitude == pytest.approx(500, abs=5)
    assert flight.pitch == pytest.approx(90, abs=0.01)


def test_rays_meet_the_slope(center):
    mun = center.bodies["Mun"]
    frame = mun.reference_frame
    start = mun.position_at_altitude(10, 21, ramp(10) + 300, frame)
    for place in ((10, 21), (12, 21), (9, 22)):
        end = mun.surface_position(*place, frame)
        direction = tuple(b - a for a, b in zip(start, end, strict=True))
        distance = center.raycast_distance(start, direction, frame)
        assert distance == pytest.approx(math.dist(start, end), abs=0.5)
    assert center.raycast_distance(start, start, frame) == math.inf


def test_biomes_are_asked_for_in_degrees(paused):
    center = paused(HOVERING.replace("maps", "default")).space_center
    mun, kerbin = center.bodies["Mun"], center.bodies["Kerbin"]
    assert {"Water", "Grasslands", "Mountains"} <= kerbin.biomes
    assert [mun.biome_at(latitude, 0) for latitude in (-89, -88, -87)] == ["Poles"] * 3
    assert center.active_vessel.biome == mun.biome_at(10, 20) != "Poles"


def test_smooth_ground_has_no_biomes(paused):
    center = paused(FERRY, "--terrain", "smooth").space_center
    assert center.bodies["Kerbin"].biomes == set()
    assert center.active_vessel.biome == ""
