"""Two-body motion, with no world. A state is six numbers: a position and then a velocity."""

import math

import numpy as np
from numpy.typing import ArrayLike

from periapse import _engine
from periapse._arguments import Length, metres, thread_count
from periapse._records import Array, Error, LambertSolution


class ConicBatch:
    """Many Kepler orbits of any shape, laid out for SIMD.

    Each passes through its row of `states` at `epoch`. `mu` and `epoch` broadcast against the rows.
    """

    def __init__(
        self, mu: ArrayLike, states: ArrayLike, epoch: ArrayLike = 0, *, threads: int = 0
    ) -> None:
        rows = np.asarray(states, dtype=np.float64)
        if rows.shape[-1:] != (6,):
            raise Error(f"a state is 6 numbers, but the shape is {rows.shape}")
        self._shape = (*np.broadcast_shapes(np.shape(mu), rows.shape[:-1], np.shape(epoch)), 6)
        table = np.empty((*self._shape[:-1], 8))
        table[..., 0], table[..., 1:7], table[..., 7] = mu, rows, epoch
        self._handle = _engine.ConicBatch(table.reshape(-1, 8), thread_count(threads))

    def __len__(self) -> int:
        return self._handle.size()

    def states_at(self, time: float) -> Array:
        return self._handle.states_at(time).reshape(self._shape)


def propagate(mu: ArrayLike, states: ArrayLike, dt: ArrayLike) -> Array:
    """Return the states `dt` seconds later. `mu` and `dt` broadcast against the rows."""
    return ConicBatch(mu, states, -np.asarray(dt, dtype=np.float64)).states_at(0)


def state_from_elements(
    mu: float,
    semi_major_axis: Length,
    eccentricity: float = 0,
    *,
    inclination: float = 0,
    longitude_of_ascending_node: float = 0,
    argument_of_periapsis: float = 0,
    mean_anomaly: float = 0,
) -> Array:
    """Return the state on an ellipse, or with a negative `semi_major_axis`, on a hyperbola."""
    angles = (inclination, longitude_of_ascending_node, argument_of_periapsis, mean_anomaly)
    elements = [metres(semi_major_axis), eccentricity, *map(math.radians, angles)]
    return _engine.state_from_elements(mu, elements)


def solve_lambert(
    mu: float,
    start: ArrayLike,
    end: ArrayLike,
    duration: float,
    *,
    retrograde: bool = False,
    most_revolutions: int = 0,
) -> list[LambertSolution]:
    """Find the conics from one position to another: the direct one, then two a revolution."""
    return _engine.solve_lambert(mu, start, end, duration, retrograde, most_revolutions)
