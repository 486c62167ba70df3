#!/usr/bin/env python3
"""Time the lander's vector environment, and the same stepping from C++, in one run."""

import argparse
import math
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from periapse.learning import FlightVectorEnv

DRAWS, ACTIONS = 8, 3
STEPS_PER_ACTION = 5


class Timing(NamedTuple):
    wall: float
    cpu: float
    reward: float  # the sum of them all, which shows that both sides flew the same flights


def from_python(actions: NDArray[np.float64], threads: int) -> Timing:
    worlds = FlightVectorEnv("landing", actions.shape[1], threads)
    wall, cpu, total = time.perf_counter(), time.process_time(), 0.0
    worlds.reset(seed=0)
    for action in actions[1:]:
        total += worlds.step(action)[1].sum()
    return Timing(time.perf_counter() - wall, time.process_time() - cpu, total)


def write_script(actions: NDArray[np.float64], path: Path) -> int:
    """Write each step's draws and actions for the C++ side, and count the steps of physics.

    The count leaves out those in which a lander settles after touching down.
    """
    count = actions.shape[1]
    worlds = FlightVectorEnv("landing", count)
    generators = [np.random.default_rng(seed) for seed in range(count)]
    restarts, draws, flown = np.ones(count, np.bool_), np.zeros((count, DRAWS)), 0
    worlds.reset(seed=0)
    with path.open("wb") as file:
        for step, action in enumerate(actions):
            for index in np.flatnonzero(restarts):
                draws[index] = generators[index].uniform(-1, 1, DRAWS)
            file.write(draws.tobytes() + action.tobytes())
            flown += int(np.count_nonzero(~restarts))
            restarts = np.logical_or(*worlds.step(action)[2:4]) if step else ~restarts
    return flown * STEPS_PER_ACTION


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="periapse-bench-landing")
    parser.add_argument("--worlds", type=int, default=64)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--repetitions", type=int, default=3)
    options = parser.parse_args()
    actions = np.random.default_rng(0).uniform(-1, 1, (options.steps, options.worlds, ACTIONS))

    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "script")
        steps = write_script(actions, script)

        def from_cpp(threads: int) -> Timing:
            line = [options.program, options.worlds, threads, options.steps, script]
            return Timing(*map(float, subprocess.check_output([*map(str, line)]).split()))

        print(f"Physics steps a second per core, of {steps:,} in {options.worlds} worlds")
        print("Threads  Clock     Python        C++  Ratio")
        for threads in options.threads:
            runs = [
                (from_python(actions, threads), from_cpp(threads))
                for _ in range(options.repetitions)
            ]
            if not all(math.isclose(python.reward, cpp.reward) for python, cpp in runs):
                raise SystemExit("the two sides flew different flights")
            for clock, cores in (("wall", threads), ("cpu", 1)):
                ours, theirs = (
                    steps / cores / statistics.median(getattr(run, clock) for run in side)
                    for side in zip(*runs, strict=True)
                )
                print(f"{threads:7}  {clock:5} {ours:10,.0f} {theirs:10,.0f} {ours / theirs:6.0%}")


if __name__ == "__main__":
    main()
