"""The Gymnasium environments."""

import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import periapse
import periapse.learning

TASKS = ["Ascent", "Landing", "Docking", "Pursuit", "Evasion"]


def make(task):
    return gymnasium.make(f"periapse/{task}-v0")


def play(task, policy, seed):
    """Return the episode's reward, whether it was won, and its world at the end."""
    environment = make(task)
    observation, _ = environment.reset(seed=seed)
    total, is_over = 0, False
    while not is_over:
        observation, reward, terminated, truncated, info = environment.step(policy(observation))
        assert observation in environment.observation_space
        total, is_over = total + reward, terminated or truncated
    return total, info["is_success"], environment.unwrapped.copy_world()


def ascend(seen):
    altitude, _, climb, apoapsis = seen[:4]
    if apoapsis < 1.15 and altitude < 1:
        return [1, min(0.95, 1.15 * np.sqrt(altitude))]
    return [1 if altitude > 0.95 and climb < 0.12 else -1, np.clip(1 + 2 * climb, 0.7, 1)]


def land(seen):
    lean = -3 * seen[:2] - 4 * seen[3:5]
    return [4 * (-0.1 - seen[2] - seen[5]) - 0.2, *lean]


def dock(seen):
    gap, drift, way_in, spin = 10 * seen[:3], seen[3:6], seen[6:9], seen[9:]
    across = gap - way_in * (gap @ way_in)
    wanted = 0.2 * across + way_in * min(1, 0.15 + 0.05 * (gap @ way_in))
    return [*(3 * (wanted + drift)), *(np.cross([0, 0, 1], way_in) - 2 * spin)]


def pursue(seen):
    gap, drift = 500 * seen[:3], 20 * seen[3:6]
    sight = gap / np.linalg.norm(gap)
    return drift + 12 * sight


def evade(seen):
    gap, drift = seen[:3], seen[3:6]
    sight = gap / np.linalg.norm(gap)
    across = drift - sight * (drift @ sight)
    return -10 * (sight + across / np.linalg.norm(across))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("task", TASKS)
def test_gymnasiums_checker_passes(task):
    check_env(make(task).unwrapped)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("task", "policy"), list(zip(TASKS, [ascend, land, dock, pursue, evade], strict=True))
)
def test_a_guidance_law_wins_and_idling_loses(task, policy, seed):
    idle = np.zeros(make(task).action_space.shape)
    idle_reward, idling_wins, _ = play(task, lambda _: idle, seed)
    reward, wins, _ = play(task, policy, seed)
    assert (wins, idling_wins) == (True, False)
    assert reward > idle_reward + 100


def test_a_win_is_what_the_engine_says_it_is():
    assert play("Ascent", ascend, 0)[2].active.orbit.periapsis_altitude > 70e3
    lander = play("Landing", land, 0)[2].active
    assert (lander.body, lander.situation) == ("Mun", "landed")
    assert np.radians(np.hypot(lander.latitude, lander.longitude)) * 200e3 < 20
    assert {v.situation for v in play("Docking", dock, 0)[2].vessels} == {"orbiting", "docked"}


def test_an_unpowered_lander_falls_at_the_muns_gravity():
    environment = make("Landing")
    start, _ = environment.reset(seed=1)
    for _ in range(20):
        seen, *_ = environment.step([-1, 0, 0])
    mun = periapse.load_system()["Mun"]
    gravity = mun.mu / (mun.radius + 100 * start[2]) ** 2
    assert 10 * (start[5] - seen[5]) == pytest.approx(2 * gravity, rel=1e-3)


@pytest.mark.parametrize("task", TASKS)
def test_the_vector_environment_is_so_many_single_ones(task):
    name = f"periapse/{task}-v0"
    ours = gymnasium.make_vec(name, 3, threads=2)
    theirs = gymnasium.make_vec(name, 3, vectorization_mode="sync")
    assert isinstance(ours, periapse.learning.FlightVectorEnv)
    first = ours.reset(seed=7)[0]
    np.testing.assert_array_equal(first, theirs.reset(seed=7)[0])
    ours.action_space.seed(0)
    episodes = 0
    while episodes < 5:
        actions = ours.action_space.sample()
        step, expected = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(step, expected)
        episodes += np.count_nonzero(step[2] | step[3])
    np.testing.assert_array_equal(first, ours.reset(seed=7)[0])


def test_a_deep_copy_goes_on_by_itself():
    environment = make("Pursuit")
    environment.reset(seed=0)
    environment.step([1, 0, 0])
    twin = copy.deepcopy(environment)
    steps = [environment.step([0, 1, 0]) for _ in range(5)]
    np.testing.assert_equal([twin.step([0, 1, 0]) for _ in range(5)], steps)


def test_misuse_is_refused():
    worlds = gymnasium.make_vec("periapse/Landing-v0", 2)
    with pytest.raises(periapse.Error, match="reset"):
        worlds.step(np.zeros((2, 3)))
    worlds.reset()
    with pytest.raises(periapse.Error, match="shape"):
        worlds.step(np.zeros((3, 2)))
    with pytest.raises(periapse.Error, match="finite"):
        worlds.step(np.full((2, 3), np.nan))
    with pytest.raises(IndexError):
        worlds.copy_world(2)
    with pytest.raises(periapse.Error, match="from 1"):
        gymnasium.make_vec("periapse/Landing-v0", 0)


def test_the_example_learns_to_land():
    example = Path(__file__).parents[2] / "examples/learn_landing.py"
    output = subprocess.check_output([sys.executable, example], text=True, timeout=900)
    before, *_, after = map(int, re.findall(r"landed (\d+)%", output))
    assert before < 10
    assert after > 80


def test_the_vector_environment_follows_gymnasiums_options():
    def both(**options):
        name = "periapse/Landing-v0"
        return [
            gymnasium.make_vec(name, 3, mode, **options) for mode in ("vector_entry_point", "sync")
        ]

    ours, theirs = both(max_episode_steps=4)
    results = []
    for worlds in (ours, theirs):
        seen = [worlds.reset(seed=7, options={"unknown": 1}), worlds.np_random_seed]
        for step in range(14):
            seen.append(worlds.step(np.full((3, 3), step / 14)))
            if step == 6:
                mask = np.array([True, False, True])
                seen.append(worlds.reset(seed=[1, 2, None], options={"reset_mask": mask}))
        results.append([*seen, worlds.np_random_seed])
    np.testing.assert_equal(*results)
    assert results[0][1] == (7, 8, 9)
    assert results[0][5][3].all()  # truncated at the fourth step
    assert results[0][6][4] == {}


@pytest.mark.parametrize("task", TASKS)
def test_a_pickled_environment_goes_on_with_the_same_bits(task):
    for environment in (make(task), gymnasium.make_vec(f"periapse/{task}-v0", 2)):
        environment.reset(seed=3)
        environment.action_space.seed(0)
        actions = [environment.action_space.sample() for _ in range(6)]
        environment.step(actions[0])
        twin = pickle.loads(pickle.dumps(environment))
        np.testing.assert_equal([*map(twin.step, actions)], [*map(environment.step, actions)])
        np.testing.assert_equal(twin.reset(), environment.reset())


@pytest.mark.parametrize("task", TASKS)
def test_frames_show_the_flight(task):
    environment = gymnasium.make(f"periapse/{task}-v0", render_mode="rgb_array")
    environment.reset(seed=0)
    first = environment.render()
    for _ in range(10):
        environment.step(np.full(environment.action_space.shape, 0.3))
    assert (first.shape, first.dtype) == ((400, 600, 3), np.uint8)
    assert np.any(first != environment.render())
