"""The Debug service."""

import json
import math
import random

import pytest
from worlds import FERRY, MU, RADIUS, degrees_between, dropped, probe

CLAMPED = """
    format = 1
    name = 'Held'
    [[part]]
    type = 'mk1pod_v2'
    [[part]]
    id = 'tank'
    type = 'fuelTank'
    [[part]]
    type = 'launchClamp1'
    on = 'tank'
    symmetry = 2
"""


def opened(client):
    center = client.space_center
    return client.debug, center.active_vessel, center.bodies


@pytest.mark.parametrize(("axis", "eccentricity"), [(9e5, 0.1), (8e5, 3), (-8e5, 3)])
def test_an_orbit_has_the_elements_that_it_is_given(paused, axis, eccentricity):
    client = paused(FERRY)
    debug, vessel, bodies = opened(client)
    epoch = client.space_center.ut - 100
    debug.set_orbit(bodies["Kerbin"], axis, eccentricity, 0.5, 0.7, 0.9, 0.2, epoch)
    orbit = vessel.orbit
    assert orbit.periapsis == pytest.approx(abs(axis * (1 - eccentricity)))
    angles = orbit.inclination, orbit.longitude_of_ascending_node, orbit.argument_of_periapsis
    assert angles == pytest.approx((0.5, 0.7, 0.9))
    assert orbit.mean_anomaly == pytest.approx(0.2 + 100 * math.sqrt(MU / abs(axis) ** 3))


def test_clamps_stay_behind_unless_the_place_is_refused(paused):
    client = paused(CLAMPED)
    debug, vessel, bodies = opened(client)
    with pytest.raises(ValueError, match=r"Debug\.set_orbit"):
        debug.set_orbit(bodies["Mun"], 1e30, 0, 0, 0, 0, 0, 0)
    assert len(vessel.parts.launch_clamps) == 2
    debug.set_circular_orbit(bodies["Mun"], 50e3)
    client.periapse.step(10)
    assert (client.space_center.vessels, len(vessel.parts.all)) == ([vessel], 2)
    assert vessel.orbit.periapsis_altitude == pytest.approx(50e3, abs=2)


def test_a_flight_has_its_place_speed_and_attitude(paused):
    debug, vessel, bodies = opened(paused(FERRY))
    debug.set_flight(bodies["Kerbin"], 20, -30, 5000, 100, 45, 10, 25, 4)
    flight, over_ground = vessel.flight(), vessel.flight(bodies["Kerbin"].reference_frame)
    assert (flight.latitude, flight.longitude, flight.mean_altitude) == pytest.approx(
        (20, -30, 5000)
    )
    assert (flight.pitch, flight.heading, flight.roll) == pytest.approx((10, 45, 25))
    assert over_ground.speed == pytest.approx(100)
    assert over_ground.vertical_speed == pytest.approx(100 * math.sin(math.radians(6)))


@pytest.mark.parametrize(("body", "latitude", "longitude"), [("Mun", 10, -30), ("Minmus", -40, 99)])
def test_a_landed_vessel_stands_on_the_ground_as_it_was(
    paused, tmp_path, body, latitude, longitude
):
    client = paused(probe(tmp_path, 1))
    debug, vessel, bodies = opened(client)
    height = bodies[body].surface_height(latitude, longitude)
    debug.set_landed(bodies[body], latitude, longitude)
    client.periapse.step(5)
    flight = vessel.flight(bodies[body].reference_frame)
    assert vessel.situation == client.space_center.VesselSituation.landed
    assert (flight.latitude, flight.longitude) == pytest.approx((latitude, longitude))
    assert flight.mean_altitude == pytest.approx(height + 0.5, abs=0.1)
    assert bodies[body].surface_height(latitude, longitude) == pytest.approx(height, abs=0.01)
    with pytest.raises(ValueError, match="Jool has no ground"):
        debug.set_landed(bodies["Jool"], 0, 0)


def test_what_is_set_in_a_frame_reads_back_in_it(paused):
    debug, vessel, bodies = opened(paused(FERRY))
    chance = random.Random(2)

    def vector(size):
        return tuple(chance.gauss(0, size) for _ in range(3))

    for frame in (bodies["Kerbin"].reference_frame, bodies["Mun"].reference_frame) * 3:
        position = tuple(a + b for a, b in zip(vessel.position(frame), vector(1e3), strict=True))
        debug.set_position(position, frame)
        debug.set_velocity(velocity := vector(500), frame)
        debug.set_direction(direction := vector(1), 20, frame)
        debug.set_angular_velocity(spin := vector(0.3), frame)
        assert vessel.position(frame) == pytest.approx(position)
        assert vessel.velocity(frame) == pytest.approx(velocity)
        assert degrees_between(vessel.direction(frame), direction) < 1e-4
        assert vessel.flight(frame).roll == pytest.approx(20)
        assert vessel.angular_velocity(frame) == pytest.approx(spin)


def test_a_rotation_is_about_the_vessels_own_left_handed_axes(paused):
    debug, vessel, _ = opened(paused(FERRY))
    debug.set_pitch_heading_roll(0, 90, 0)
    debug.apply_rotation(30, (2, 0, 0))  # takes the nose, y, toward the belly, z
    assert (vessel.flight().pitch, vessel.flight().heading) == pytest.approx((-30, 90))


def burning(client):
    debug, vessel, _ = opened(client)
    vessel.parts.engines[0].active = True
    vessel.control.throttle = 1
    return debug, vessel


def test_tanks_are_filled_though_they_are_locked(paused):
    client = paused(FERRY)
    debug, vessel = burning(client)
    client.periapse.step(5)
    vessel.control.throttle = 0
    fuel = vessel.resources.with_resource("LiquidFuel")[0]
    fuel.enabled = False
    debug.fill_resources("LiquidFuel")
    assert (fuel.amount, fuel.enabled) == (180, False)
    assert vessel.resources.amount("Oxidizer") < 220
    debug.fill_all_resources()
    assert vessel.resources.amount("Oxidizer") == 220


def test_infinite_propellant_gives_thrust_for_no_mass(paused):
    client = paused(FERRY)
    debug, vessel = burning(client)
    debug.infinite_propellant, mass = True, vessel.mass
    client.periapse.step(5)
    assert (vessel.mass, vessel.thrust) == pytest.approx((mass, 60_000))


@pytest.mark.parametrize("stick", [0, 1], ids=["on rails", "in flight"])
def test_infinite_electricity_keeps_the_batteries_full(paused, stick):
    client = paused(dropped("Kerbin", 2e6).replace("ferry", "two-stage"))
    debug, vessel, _ = opened(client)
    vessel.control.roll = 1
    client.periapse.step(2)
    vessel.control.roll = stick
    client.periapse.step(1)
    full = vessel.resources.max("ElectricCharge")
    assert vessel.resources.amount("ElectricCharge") < full
    debug.infinite_electricity = True
    client.periapse.step(1)
    assert vessel.resources.amount("ElectricCharge") == full


@pytest.mark.parametrize("cheats", [False, True])
def test_no_crash_damage(paused, cheats):
    client = paused(dropped("Mun", 2000))
    debug, vessel, _ = opened(client)
    debug.no_crash_damage, parts = cheats, len(vessel.parts.all)
    client.periapse.step(70)
    assert [len(it.parts.all) for it in client.space_center.vessels] == [parts] * cheats


@pytest.mark.parametrize("cheats", [False, True])
def test_ignore_max_temperature(paused, tmp_path, cheats):
    client = paused(probe(tmp_path, 1))
    debug, _, bodies = opened(client)
    debug.ignore_max_temperature = cheats
    debug.set_flight(bodies["Kerbin"], 0, 0, 25e3, 9000, 90)
    client.periapse.step(10)
    assert len(client.space_center.vessels) == cheats


def test_a_recording_holds_all_of_it(script):
    body = f"""
        debug, kerbin = client.debug, vessel.orbit.body
        debug.infinite_propellant = True
        debug.set_orbit(kerbin, {2 * RADIUS}, 2, 0.1, 0.2, 0.3, 0, center.ut)
        debug.set_angular_velocity((0.1, 0.2, 0.3))
        vessel.control.throttle = 1
        vessel.control.activate_next_stage()
        time.sleep(2)
        debug.infinite_propellant = False
        debug.set_flight(kerbin, 0, 0, 9000, 200, 90, 45)
        time.sleep(2)
        debug.fill_all_resources()
        time.sleep(1)
    """
    script("two-stage", body, "--record", "run.rec")
    replay = script.run([script.command(FERRY, "")[0], "run", "run.rec", "--json"])
    assert json.loads(replay.stdout)["vessels"] == script.report()["vessels"]
    assert 9000 < script.flown()["altitude"] < 10_000
