#!/usr/bin/env python3
"""Time 64 landers on one thread: the built-in task, a user's own, and EnvPool's if it is installed.

They do not model the same things, and docs/performance.md says what each one does.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or its idle threads spin, and count as CPU time

import statistics
import time
from collections.abc import Callable
from importlib import util
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import periapse
from periapse.learning import FlightVectorEnv, Readings, Task

WORLDS, STEPS, ROUNDS = 64, 500, 9

Floats = NDArray[Any]


class OwnLanding(Task):
    """The built-in flight as a user would write it, with all of its judging in NumPy."""

    terrain = "smooth"
    site = ("Mun", 0, 0)
    height = 250
    axes = "site"
    starts = {"position": (-50, 50), "velocity": ([-5, -5, -20], [5, 5, -10]), "turn": (-0.2, 0.2)}
    actions = {"throttle": (0, 0.25), "lean": (-0.5, 0.5)}
    observations = {"offset": 100, "relative_velocity": 10, "nose": 1, "swing": 1}
    readings = ["is_touching"]

    def load(self, terrain: str | os.PathLike[str] | None) -> periapse.World:
        world = periapse.load("lander", terrain=terrain)
        world.active.fire_stage()
        return world

    def judge(self, now: Readings, before: Readings) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
        distance = np.linalg.norm(now.offset, axis=1)
        speed = np.linalg.norm(now.relative_velocity, axis=1)
        won = now.is_touching & (speed < 3) & (distance < 20)
        return 100 * won - 0.01 * distance - 0.1 * speed, now.is_touching | (distance > 500), won


def guide(seen: Floats) -> Floats:
    throttle = -4 * (seen[:, 2:3] + seen[:, 5:6]) - 0.6
    return np.hstack([throttle, -3 * seen[:, :2] - 4 * seen[:, 3:5]])


def time_actions(worlds: Any, policy: Callable[[Floats], Floats] | None = None) -> float:  # noqa: ANN401
    """Return the CPU seconds of an action, with restarts. By default the actions are random."""
    seen, _ = worlds.reset()
    width = worlds.action_space.shape[-1]
    actions = np.random.default_rng(0).uniform(-1, 1, (STEPS, WORLDS, width)).astype(np.float32)
    start = time.process_time()
    for action in actions:
        seen = worlds.step(action if policy is None else policy(seen))[0]
    return (time.process_time() - start) / (STEPS * WORLDS)


def ours(task: type[Task] | str) -> FlightVectorEnv:
    worlds = FlightVectorEnv(task, WORLDS, threads=1)
    worlds.reset(seed=0)
    return worlds


def in_envpool() -> float:
    import envpool

    name = "LunarLanderContinuous-v3"
    return time_actions(envpool.make_gymnasium(name, num_envs=WORLDS, num_threads=1, seed=0))


def main() -> None:
    cases: dict[str, Callable[[], float]] = {
        "Landing-v0": lambda: time_actions(ours("landing")),
        "Landing-v0, flown to the pad": lambda: time_actions(ours("landing"), guide),
        "a user's own task": lambda: time_actions(ours(OwnLanding)),
    }
    if util.find_spec("envpool"):
        cases["EnvPool's LunarLander"] = in_envpool
    rounds = [[case() for case in cases.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, median in zip(cases, medians, strict=True):
        print(
            f"{name}: {1 / median:,.0f} actions a second; {median / medians[0]:.2f} times as long"
        )


if __name__ == "__main__":
    main()
