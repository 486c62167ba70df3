#!/usr/bin/env python3
"""Time the work of kepler/batch in heyoka's SIMD batch mode, and in Periapse, on one thread.

Needs `pip install --only-binary :all: heyoka numpy` and `./dev build`. heyoka's Kepler solver is
elliptic only, so its 100,000 orbits lack the 5% of dearer hyperbolas that ours have.
"""

import json
import math
import subprocess
import timeit
from pathlib import Path

import heyoka
import numpy

COUNT = 100_000
BENCH = Path(__file__).resolve().parents[1] / "build" / "release" / "periapse-bench"


def heyoka_seconds() -> float:
    """Return the median time for one position and velocity from a stored orbit."""
    inputs = heyoka.make_vars("e", "motion", "elapsed", "ax", "ay", "az", "bx", "by", "bz")
    e, motion, elapsed = inputs[:3]
    axes = list(zip(inputs[3:6], inputs[6:], strict=True))
    anomaly = heyoka.kepE(e, motion * elapsed)
    sin, cos = heyoka.sin(anomaly), heyoka.cos(anomaly)
    rate = motion / (1.0 - e * cos)
    position = [a * (cos - e) + b * sin for a, b in axes]
    velocity = [(b * cos - a * sin) * rate for a, b in axes]
    heyoka.set_nthreads(1)
    solve = heyoka.cfunc(position + velocity, inputs, batch_size=heyoka.recommended_simd_size())

    random = numpy.random.default_rng(1)
    orbits = random.uniform(-1e7, 1e7, (len(inputs), COUNT))
    orbits[0] = random.uniform(0, 0.95, COUNT)
    orbits[1] = random.uniform(1e-5, 3e-3, COUNT)
    orbits[2] = random.uniform(-10, 10, COUNT) * math.tau / orbits[1]
    states = numpy.empty((6, COUNT))
    times = timeit.repeat(lambda: solve(orbits, outputs=states), number=1, repeat=101)
    return sorted(times)[len(times) // 2] / COUNT


def periapse_seconds() -> float:
    command = [str(BENCH), "--benchmark_filter=kepler/batch", "--benchmark_format=json"]
    report = json.loads(subprocess.check_output(command))
    return 1 / float(report["benchmarks"][0]["items_per_second"])


def main() -> None:
    theirs, ours = heyoka_seconds(), periapse_seconds()
    print(f"heyoka {heyoka.__version__}: {theirs * 1e9:.1f} ns a state")
    print(f"Periapse: {ours * 1e9:.1f} ns a state, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
