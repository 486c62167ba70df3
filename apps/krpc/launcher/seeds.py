"""Seeds the generators that a script leaves unseeded."""

from __future__ import annotations

import importlib
import random
import sys
import tempfile


class NumPySeeder:
    """An import hook. NumPy makes its global generator as `numpy.random.mtrand` is imported."""

    def find_spec(self, name: str, *_place: object) -> None:
        if name == "numpy.random.mtrand":
            # Only NumPy's own name for it is replaced, so `secrets` stays secret.
            source = importlib.import_module("numpy.random.bit_generator")
            vars(source)["randbits"] = random.Random(0).getrandbits


def install() -> None:
    random.seed(0)
    real_seed, seeds = random.Random.seed, random.Random(1)

    def seed(self: random.Random, a: float | str | bytes | None = None, version: int = 2) -> None:
        real_seed(self, seeds.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", seed)  # noqa: B010
    vars(random)["seed"] = vars(random)["_inst"].seed
    vars(tempfile)["_Random"] = random.SystemRandom  # two runs must not choose the same names
    sys.meta_path.insert(0, NumPySeeder())
