"""The bindings of a vessel's dynamics. tests/world/dynamics_test.cpp has the closed forms."""

import pickle

import numpy as np
import pytest

import periapse

NOSE_ALONG_X = np.array([0, 1, 0, 1]) / np.sqrt(2)


def test_orient_keeps_what_is_not_given(in_orbit):
    ferry = in_orbit("ferry")
    ferry.orient(NOSE_ALONG_X, spin=(0, 0, 0.1))
    assert ferry.instruments.nose == pytest.approx([1, 0, 0])
    ferry.orient(spin=(0.2, 0, 0))
    assert ferry.attitude == pytest.approx(NOSE_ALONG_X)
    ferry.orient((0, 0, 0, 1))
    assert ferry.spin == pytest.approx([0.2, 0, 0])


def test_cheats_spare_the_fuel_and_are_pickled(in_orbit):
    lander = in_orbit("lander")
    world, mass = lander.world, lander.mass_properties.mass
    assert world.cheats == periapse.Cheats()
    world.cheats = periapse.Cheats(infinite_propellant=True)
    lander.fire_stage()
    lander.set_controls(throttle=1)
    world.advance(2)
    assert lander.instruments.thrust > 0
    assert lander.mass_properties.mass == mass
    assert pickle.loads(pickle.dumps(world)).cheats == (True, False, False, False)


def test_the_forces_sum_to_newton_and_euler(in_orbit):
    ferry = in_orbit("ferry")
    ferry.fire_stage()
    spin = np.array([0.1, -0.2, 0.3])
    levers = {"throttle": 0.5, "rotation": (0.2, 0, 0), "translation": (1, 0, 0), "rcs": True}
    forces = ferry.forces(position=(63e4, 0, 0), spin=spin, force=(5, 0, 0), **levers)
    causes = [forces.gravity, forces.engines, forces.rcs, forces.aerodynamic, forces.outside]
    assert all(cause.force.any() for cause in causes)
    body = ferry.mass_properties
    assert sum(cause.force for cause in causes) == pytest.approx(body.mass * forces.acceleration)
    torque = sum(cause.torque for cause in [*causes, forces.reaction_wheels])
    turning = body.inertia @ forces.angular_acceleration + np.cross(spin, body.inertia @ spin)
    assert torque == pytest.approx(turning)
    ferry.place("Kerbin", [63e4, 0, 0, 0, 2000, 0])
    air = ferry.world.air_at("Kerbin", 0, ferry.longitude, 30e3)
    assert tuple(forces.air) == pytest.approx(tuple(air))


def test_the_jacobian_is_held_by_rows(in_orbit):
    lander = in_orbit("lander")
    lander.fire_stage()
    step = lander.step_jacobian(attitude=NOSE_ALONG_X)
    assert (step.a.shape, step.b.shape) == ((12, 12), (12, 13))
    assert step.a[:3, 3:6] == pytest.approx(0.02 * np.eye(3), abs=1e-7)
    gain = np.linalg.norm(lander.instruments.available_thrust) / lander.instruments.mass * 0.02
    assert step.b[3:6, 0] == pytest.approx([gain, 0, 0], abs=1e-6)
    lander.world.advance(0.02)
    assert step.next_state == pytest.approx(lander.state, abs=1e-4)


def test_the_air_broadcasts(traffic):
    air = traffic.air_at("Kerbin", [[0], [45]], 0, [0, 10e3, 80e3])
    assert air.pressure.shape == (2, 3)
    assert air.pressure[:, 0] == pytest.approx(101325)
    assert not air.density[:, 2].any()
    assert traffic.air_at("Kerbin", 45, 0, 10e3).temperature == air.temperature[1, 1]
    assert traffic.air_at("Mun", 0, 0, -100) == (0, 0, 0, 0)


def test_bad_points_are_refused(in_orbit):
    ferry = in_orbit("ferry")
    with pytest.raises(TypeError, match="'throtle'"):
        ferry.forces(throtle=1)
    with pytest.raises(periapse.Error, match="a vector of 3 numbers"):
        ferry.forces(position=(1, 2))
    with pytest.raises(periapse.Error, match="finite"):
        ferry.step_jacobian(throttle=np.nan)
    with pytest.raises(periapse.Error, match="no place"):
        ferry.world.air_at("Kerbin", 91, 0, 0)


@pytest.mark.parametrize("method", ["advance", "advance_to", "run"])
def test_each_single_step_takes_the_command_that_came_before_it(method):
    world = periapse.load("lander")
    lander = world.active
    lander.place("Mun", [300e3, 0, 0, 0, 400, 0])
    spins = []
    for step in range(1, 201):
        lander.set_controls(keep_flying=True, rotation=[(-1) ** step, 0, 0])
        getattr(world, method)(step * world.step if method == "advance_to" else world.step)
        spins.append(np.linalg.norm(lander.spin))
    np.testing.assert_allclose(spins, [spins[0], 0] * 100, atol=spins[0] / 100)


def test_a_vessel_on_the_ground_feels_its_own_acceleration():
    world = periapse.load("rover")
    rover = world.active
    rover.set_controls(wheel_throttle=1, brakes=False)
    world.advance(0.5)
    before = rover.instruments.surface_velocity
    world.advance(world.step)
    gauges = rover.instruments
    ahead = np.cross(np.cross(rover.position, gauges.nose), rover.position)
    ahead /= np.linalg.norm(ahead)
    gained = (gauges.surface_velocity - before) @ ahead / world.step
    assert gained > 1
    assert gauges.felt_acceleration @ ahead == pytest.approx(gained, rel=0.02)
