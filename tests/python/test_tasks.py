"""Users' own learning tasks."""

import pickle

import gymnasium
import numpy as np
import pytest

import periapse
from periapse.learning import FlightEnv, FlightVectorEnv, Task

MUN_MU, MUN_RADIUS = 65_138_397_520.78, 200e3


class Drop(Task):
    scenario = "lander"
    terrain = "smooth"
    site = ("Mun", 30, 40)
    height = 100
    axes = "site"
    actions = {"throttle": (0, 1)}
    observations = {"offset": 100, "relative_velocity.z": 10}


def variant(base=Drop, **members):
    return type("Variant", (base,), members)


def readings_after(task, actions, seed=0):
    """Return what `judge` was given after the last of these actions."""
    given = []

    def judge(self, now, before):
        given.append(now)
        return 0, False, False

    worlds = FlightVectorEnv(variant(task, judge=judge), len(actions[0]))
    worlds.reset(seed=seed)
    for action in actions:
        worlds.step(action)
    return given[-1], worlds


def test_a_task_with_no_code_is_scored_by_its_weights_and_ends_at_its_limits():
    task = variant(score={"offset.z": -2}, limits={"offset.z": (50, np.inf)})
    environment = gymnasium.make("periapse/Task-v0", task=task)
    seen, _ = environment.reset(seed=0)
    np.testing.assert_allclose(seen, [0, 0, 1, 0], atol=1e-3)
    total, steps, ended = 0, 0, False
    while not ended:
        seen, reward, ended, _, _ = environment.step([-1])
        total, steps = total + reward, steps + 1
    gravity = MUN_MU / (MUN_RADIUS + 90) ** 2
    assert steps == np.ceil(10 * np.sqrt(2 * 50 / gravity))
    assert total == pytest.approx(gravity * (steps / 10) ** 2, rel=2e-3)


def test_starts_are_drawn_evenly_from_their_ranges_in_the_tasks_axes():
    task = variant(starts={"position": ([10, -5, 0], [30, 5, 0]), "velocity": (-2, -1)})
    seen = FlightVectorEnv(task, 400).reset(seed=1)[0] * [100, 100, 100, 10]
    np.testing.assert_allclose(seen.min(axis=0), [10, -5, 100, -2], atol=0.3)
    np.testing.assert_allclose(seen.max(axis=0), [30, 5, 100, -1], atol=0.3)
    assert seen[:, 0].std() == pytest.approx(20 / np.sqrt(12), rel=0.1)


def test_every_reading_agrees_with_the_world():
    names = set(periapse._engine.reading_names()) - {"target_nose", "port_offset", "port_velocity"}
    task = variant(
        scenario="two-stage",
        site=None,
        height=None,
        axes="inertial",
        interval=1,
        last_stage=0,
        actions={"throttle": (0, 1), "elevation": (0, 90), "heading": (0, 180)},
        readings=names,
    )
    now, worlds = readings_after(task, [[[1, 0.8, -0.5]]] * 12)
    rocket = worlds.copy_world(0).active
    gauges, orbit = rocket.instruments, rocket.orbit
    up = rocket.position / np.linalg.norm(rocket.position)
    east = np.cross([0, 0, 1], up) / np.hypot(*up[:2])
    expected = {
        "time": 12,
        "time_left": 48,
        "position": rocket.position,
        "velocity": rocket.velocity,
        "altitude": rocket.altitude,
        "latitude": rocket.latitude,
        "longitude": rocket.longitude,
        "spin": rocket.spin,
        "vertical_speed": rocket.velocity @ up,
        "surface_speed": np.linalg.norm(gauges.surface_velocity),
        "apoapsis": orbit.apoapsis_altitude,
        "periapsis": orbit.periapsis_altitude,
        "eccentricity": orbit.eccentricity,
        "inclination": orbit.inclination,
        "throttle": 1,
        "is_touching": False,
        "is_damaged": False,
    }
    for name in names & set(vars(gauges)) - {"available_thrust"}:
        expected[name] = getattr(gauges, name)
    assert len(expected) > 25
    for name, value in expected.items():
        np.testing.assert_allclose(getattr(now, name)[0], value, 1e-7, 1e-9, err_msg=name)
    aim = rocket.controls.direction
    assert np.degrees(np.arcsin(aim @ up)) == pytest.approx(81, abs=0.1)
    assert np.degrees(np.arctan2(aim @ east, aim @ np.cross(up, east))) == pytest.approx(
        45, abs=0.5
    )


def test_a_force_acts_in_the_tasks_axes_and_actions_are_clipped():
    task = variant(actions={"force": (-1000, 1000)}, readings=["mass"])
    now, _ = readings_after(task, [[[5, 0, 0], [0, -0.5, 0]]] * 10)
    pushes = np.array([[1000, 0], [0, -500]]) / now.mass[:, np.newaxis]
    np.testing.assert_allclose(now.relative_velocity[:, :2], pushes, atol=2e-3)
    np.testing.assert_array_equal(now.action, [[1, 0, 0], [0, -0.5, 0]])


class Counting(Drop):
    time_limit = 0.3
    memory = {"effort": 0, "trail": [0, 0]}

    def judge(self, now, before):
        now.effort = before.effort + now.action[:, 0]
        now.trail[:, 1] += 1
        return now.effort + 100 * now.trail[:, 1], False, False


def test_memory_lasts_an_episode_and_is_pickled():
    ours, theirs = (
        gymnasium.make_vec("periapse/Task-v0", 2, mode, task=Counting())
        for mode in ("vector_entry_point", "sync")
    )
    ours.reset(seed=0)
    theirs.reset(seed=0)
    rewards = []
    for _ in range(6):
        step = ours.step([[1], [0.5]])
        np.testing.assert_equal(step, theirs.step(np.array([[1], [0.5]])))
        rewards.append(step[1][0])
        ours = pickle.loads(pickle.dumps(ours))
    assert rewards == [201, 302, 403, 0, 201, 302]


def test_a_wreck_ends_any_episode():
    environment = FlightEnv(variant(starts={"velocity": ([0, 0, -300], [0, 0, -300])}))
    environment.reset(seed=0)
    assert [environment.step([-1])[2] for _ in range(4)] == [False, False, False, True]
    assert environment.copy_world().active.situation == "destroyed"


def test_a_scenarios_own_pilot_does_not_fly_the_agents_vessel():
    task = variant(scenario="ascent", site=None, height=None, interval=30, readings=["thrust"])
    now, _ = readings_after(task, [[[-1]]])
    assert now.thrust[0] == 0
    assert np.linalg.norm(now.offset) < 20


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"observations": {"ofset": 1}}, "no reading 'ofset'; there are time"),
        ({"observations": {"mass.x": 1}}, "'mass' is no vector"),
        ({"observations": {"offset": [1, 2]}}, "3 components, but was given 2"),
        ({"observations": {"mass": 0}}, "cannot be 0"),
        ({"observations": ["mass"]}, "must be a dictionary"),
        ({"observations": {}}, "no observations"),
        ({"actions": {"thrust": (0, 1)}}, "no action 'thrust'"),
        ({"actions": {"throttle": 1}}, r"needs \(low, high\)"),
        ({"actions": {"throttle": (0, np.inf)}}, "finite"),
        ({"actions": {}}, "no actions"),
        ({"target_actions": {"throttle": (0, 1)}}, "no target"),
        ({"memory": {"mass": 0}}, "is a reading"),
        ({"time_limt": 1}, "did you mean 'time_limit'"),
        ({"start": {}}, "start must be a method"),
        ({"readings": ["port_offset"]}, "no target"),
        ({"limits": {"altitude": (1, 0)}}, "low end"),
        ({"height": -5}, "above 0"),
        ({"site": (0, 0)}, "a body's name"),
        ({"observe": lambda self, now: now.offset * np.nan}, "not a number"),
        ({"interval": 0}, "interval"),
        ({"site": ("Mun", 91, 0)}, "latitude"),
        ({"axes": "up"}, "not one of"),
        ({"scenario": None}, "needs a scenario"),
    ],
)
def test_a_faulty_task_is_refused_with_its_cause(members, message):
    with pytest.raises(periapse.Error, match=message):
        FlightEnv(variant(**members))


def test_a_faulty_judge_is_told_its_fault():
    with pytest.raises(AttributeError, match="no 'mach': name it in its readings"):
        FlightEnv(variant(judge=lambda self, now, before: now.mach)).reset()
    worlds = FlightVectorEnv(variant(judge=lambda self, now, before: (now.offset, False, False)), 2)
    worlds.reset()
    with pytest.raises(periapse.Error, match=r"one value for each world, not the shape \(2, 3\)"):
        worlds.step([[0], [0]])


@pytest.mark.parametrize(
    ("verdicts", "message"),
    [((np.nan, False, False), "not a number"), ((0, False), "three things")],
)
def test_a_faulty_verdict_is_refused(verdicts, message):
    def judge(self, now, before):
        return verdicts if now.time[0] > 0 else (0, False, False)

    environment = FlightEnv(variant(judge=judge, readings=["time"]))
    environment.reset()
    with pytest.raises(periapse.Error, match=message):
        environment.step([0])


@pytest.mark.parametrize(
    ("velocity", "attack", "slip"),
    [([100, 0, -10], 1, 0), ([100, 0, 10], -1, 0), ([100, -10, 0], 0, 1)],
)
def test_an_aeroplane_starts_level_anywhere_and_reads_signed_angles(velocity, attack, slip):
    def angles_at(speed):
        task = variant(
            scenario="aeroplane",
            site=("Kerbin", 40, 17),
            height="1km",
            starts={"velocity": (speed, speed)},
            observations={"nose": 1, "roof": 1, "angle_of_attack": 10, "sideslip": 10},
        )
        return FlightEnv(task).reset()[0]

    seen, level = angles_at(velocity), angles_at([100, 0, 0])
    np.testing.assert_allclose(seen[:6], [1, 0, 0, 0, 0, 1], atol=0.1)
    expected = np.degrees(np.arctan(0.1)) * np.array([attack, slip])
    np.testing.assert_allclose(10 * (seen - level)[6:], expected, atol=0.05)


def test_a_vessel_on_the_ground_is_dispersed_along_it():
    world = periapse.load("rover")
    rover = world.active
    rover.place("Mun", periapse.Resting(12, 34, world.ground_at("Mun", 12, 34).height + 1))
    clearance = rover.instruments.height
    task = variant(
        scenario=world,
        terrain=None,
        site=None,
        height=None,
        starts={"position": ([-300, -300, 0], [300, 300, 0])},
        observations={"height": 1, "offset.z": 100},
    )
    seen = FlightVectorEnv(task, 20).reset(seed=0)[0]
    assert np.ptp(100 * seen[:, 1]) > 5
    np.testing.assert_allclose(seen[:, 0], clearance, atol=0.01)


def test_the_closest_distance_does_not_depend_on_the_interval():
    world = periapse.load("ferry")
    speed = np.sqrt(world.system.home.mu / 7e5)
    world.active.place("Kerbin", [7e5, 0, 0, 0, speed, 0])
    world.add_vessel("other", "Kerbin", [7e5 + 100, 400, 0, 0, speed - 2, 0])
    sampled, distances = world.copy(), []
    for _ in range(600):
        sampled.advance(1)
        distances.append(np.linalg.norm(np.subtract(*sampled.states()[:, :3])))
    members = {"terrain": None, "site": None, "height": None, "readings": ["closest_distance"]}
    task = variant(scenario=world, target="other", interval="10m", time_limit="1h", **members)
    now, _ = readings_after(task, [[[-1]]])
    assert now.closest_distance[0] == pytest.approx(min(distances), abs=0.05)
