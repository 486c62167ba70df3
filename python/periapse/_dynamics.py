"""The values of a vessel's dynamics. The extension builds them by these names."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

from numpy.typing import ArrayLike

from periapse._records import Array


class Cheats(NamedTuple):
    """The game's cheats, which hold for every vessel of a world."""

    infinite_propellant: bool = False  # engines and RCS that have any draw none
    infinite_electricity: bool = False  # batteries fill, and stay full
    no_crash_damage: bool = False
    no_heat_damage: bool = False


@dataclass(frozen=True, eq=False)
class MassProperties:
    """In the craft's frame."""

    mass: float
    centre: Array
    inertia: Array  # 3 by 3, in kg m2 about the centre


class Air(NamedTuple):
    """Numbers, or arrays of the places' shape. All are zero in a vacuum."""

    pressure: Any  # Pa
    temperature: Any  # K
    density: Any  # kg/m3
    speed_of_sound: Any  # m/s


class OperatingPoint(TypedDict, total=False):
    """A state and inputs at which to examine a vessel. What is not given is as it is now."""

    position: ArrayLike  # these four are as the vessel's properties of the same names
    velocity: ArrayLike
    attitude: ArrayLike
    spin: ArrayLike
    throttle: float  # these four are as for `set_controls`
    rotation: ArrayLike  # with it, the hold is taken as off
    translation: ArrayLike
    rcs: bool
    force: ArrayLike  # these two are as for `set_load`, along the craft's axes
    torque: ArrayLike
    settled: bool  # engines and control surfaces have already reached the controls


@dataclass(frozen=True, eq=False)
class Wrench:
    force: Array  # N
    torque: Array  # N m, about the centre of mass


@dataclass(frozen=True, eq=False)
class Forces:
    """In the body's axes. Contact with the ground, the sea or another vessel is left out."""

    gravity: Wrench
    engines: Wrench
    rcs: Wrench
    reaction_wheels: Wrench
    aerodynamic: Wrench
    outside: Wrench
    total: Wrench
    acceleration: Array
    angular_acceleration: Array  # rad/s2, by Euler's equations for a rigid body
    air: Air


@dataclass(frozen=True, eq=False)
class StepJacobian:
    """Changes `dx` of the state and `du` of the inputs change the next state by `a @ dx + b @ du`.

    The state is the position, the velocity, a small turn that follows the attitude, and the spin.
    All are in the body's axes, and the last two in rad and rad/s. The inputs are the throttle, the
    controls `rotation` and `translation`, and the force and the torque of `set_load`.
    """

    a: Array  # 12 by 12
    b: Array  # 12 by 13
    next_state: Array  # these three are where the step leads from the point itself
    next_attitude: Array
    next_spin: Array


def checked_point(point: OperatingPoint) -> OperatingPoint:
    """Refuse a keyword that is not known, as a call of any other function does."""
    for name in point:
        if name not in OperatingPoint.__optional_keys__:
            known = ", ".join(OperatingPoint.__annotations__)
            raise TypeError(f"unexpected keyword argument {name!r}; expected any of {known}")
    return point
