from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from periapse._records import Array


@dataclass(frozen=True, eq=False)
class Passes:
    """Columns with a row for each unbroken stretch within a distance, in order of their starts."""

    vessel: NDArray[np.int64]  # the lower id
    other: NDArray[np.int64]
    start: Array
    end: Array
    time: Array  # of the closest point
    distance: Array  # there, between centres
    speed: Array  # there, relative

    def __len__(self) -> int:
        return len(self.start)
