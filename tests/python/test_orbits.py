"""Conics and plans, against closed forms."""

import numpy as np
import pytest

import periapse

MU = 3.5316e12


def hohmann(mu, inner, outer):
    """The first burn."""
    return np.sqrt(mu / inner) * (np.sqrt(2 * outer / (inner + outer)) - 1)


def test_the_batch_turns_circles_at_their_mean_motion():
    radii = np.linspace(7e5, 7e7, 1001)
    speeds = np.sqrt(MU / radii)
    states = np.zeros((len(radii), 6))
    states[:, 0], states[:, 4] = radii, speeds
    batch = periapse.ConicBatch(MU, np.asfortranarray(states), epoch=100)
    later = batch.states_at(5100)
    assert len(batch) == len(radii)
    np.testing.assert_allclose(
        later[:, 0] + 1j * later[:, 1], radii * np.exp(5000j * speeds / radii), rtol=1e-12
    )


def test_propagate_broadcasts_one_state_over_many_times():
    start = periapse.state_from_elements(MU, "1000km", 0.3, inclination=90)
    period = 2 * np.pi * np.sqrt(1e18 / MU)
    states = periapse.propagate(MU, start, [0, period / 2, period])
    np.testing.assert_allclose(states[:, 0], [7e5, -1.3e6, 7e5])
    assert start[5] == pytest.approx(np.sqrt(MU * (2 / 7e5 - 1 / 1e6)))
    assert periapse.propagate(MU, np.empty((0, 6)), 1).shape == (0, 6)


def test_a_bad_row_is_named():
    with pytest.raises(periapse.Error, match="row 1"):
        periapse.propagate([MU, -1], [7e5, 0, 0, 0, 2300, 0], 1)
    with pytest.raises(periapse.Error, match="shape"):
        periapse.propagate(MU, np.zeros((4, 5)), 1)


def test_lambert_finds_a_quarter_circle():
    speed = np.sqrt(MU / 1e6)
    (solution,) = periapse.solve_lambert(MU, [1e6, 0, 0], [0, 1e6, 0], np.pi / 2 * 1e6 / speed)
    np.testing.assert_allclose(solution.departure_velocity, [0, speed, 0], atol=1e-6)
    np.testing.assert_allclose(solution.arrival_velocity, [-speed, 0, 0], atol=1e-6)


def test_goals_add_to_the_plan(traffic):
    station, kerbin = traffic.vessel("Station"), traffic.system["kerbin"]
    (raising,) = station.planner.change_apsis("apoapsis", "1000km")
    (rounding,) = station.planner.circularise("apoapsis")
    assert raising.delta_v == pytest.approx(hohmann(kerbin.mu, 850e3, 1600e3))
    assert station.nodes == (raising, rounding)
    (turning,) = station.planner.match_planes("Kerbin")
    assert turning.delta_v == pytest.approx(
        2 * np.sqrt(kerbin.mu / 1600e3) * np.sin(np.radians(14))
    )
    last = station.predict("1d").patches[-1]
    assert last.planned
    assert (last.orbit.eccentricity, last.orbit.inclination) == pytest.approx((0, 0), abs=1e-5)


def test_a_transfer_and_an_intercept_arrive(traffic, in_orbit):
    lander = in_orbit("lander")
    lander.planner.transfer("Mun", "30km")
    assert lander.closest_approach("Mun", "3d").distance == pytest.approx(230e3, abs=1e3)
    lander.set_nodes([])
    lander.planner.intercept("Station")
    horizon = lander.nodes[-1].time + 1
    assert lander.closest_approach(traffic.vessel("Station"), horizon).distance < 100


def test_a_route_passes_the_bodies_that_it_names(in_orbit):
    lander = in_orbit("lander")
    lander.planner.route("Minmus", "20km", via="Mun")
    bodies = [patch.orbit.body for patch in lander.predict("1y").patches]
    assert bodies.index("Mun") < bodies.index("Minmus")
    with pytest.raises(periapse.Error, match="not both"):
        lander.planner.route("Duna", via=["Eve"], assists=True)


def test_prediction_gives_the_events_of_advancing(traffic):
    vessel = traffic.vessel("Mun impactor")
    foreseen = vessel.predict("30d").events
    assert foreseen[-1].kind == "impact"
    assert foreseen == [event for event in traffic.advance("30d") if event.vessel == vessel.id]


def test_a_window_is_the_one_that_the_command_finds(command):
    system = periapse.load_system()
    window, expected = system.transfer("Kerbin", "Duna"), command("transfer", "Kerbin", "Duna")
    for key in ("departure", "arrival", "delta_v_departure", "delta_v_arrival"):
        assert getattr(window, key) == expected[key]
    assert np.linalg.norm(system.relative_state("Mun", "Kerbin", "1d")[:3]) == pytest.approx(12e6)
