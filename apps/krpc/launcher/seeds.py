"""Seeds the generators that a script leaves unseeded."""

from __future__ import annotations

import importlib
import random
import sys


class NumPySeeder:
    """An import hook. NumPy makes its global generator as `numpy.random.mtrand` is imported."""

    def find_spec(self, name: str, *_place: object) -> None:
        if name == "numpy.random.mtrand":
            # Only NumPy's own name for it is replaced, so `secrets` stays secret.
            source = importlib.import_module("numpy.random.bit_generator")
            vars(source)["randbits"] = random.Random(0).getrandbits


def install() -> None:
    random.seed(0)
    sys.meta_path.insert(0, NumPySeeder())
