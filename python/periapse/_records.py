"""The plain values that the engine gives and takes. The extension builds them by these names."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Apsis: TypeAlias = Literal["periapsis", "apoapsis"]
Hold: TypeAlias = Literal[
    "off",
    "attitude",
    "direction",
    "node",
    "prograde",
    "retrograde",
    "normal",
    "anti_normal",
    "radial_out",
    "radial_in",
    "surface_prograde",
    "surface_retrograde",
]


class _Located(Exception):
    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message, file, line)
        self.message = message
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.message}" if place else self.message


class Error(_Located, ValueError):
    """A refusal, which changed nothing. `file` and `line` are None if none is at fault."""

    __module__ = "periapse"  # for tracebacks


class InputWarning(_Located, UserWarning):
    """Something in an input was skipped or assumed."""

    __module__ = "periapse"


@dataclass(frozen=True)
class Event:
    time: float
    kind: str  # such as "soi_entry", "staged" or "landed"; later releases may add kinds
    vessel: int
    body: str
    other: int | None  # the second vessel of a collision, a docking or a region
    part: int | None
    resource: str | None = None  # that ran out, or for want of which the crew died


@dataclass(frozen=True)
class Remark:
    """Something that the pilot did, in words."""

    time: float
    text: str


@dataclass(frozen=True)
class Body:
    name: str
    parent: str | None
    mu: float  # m3/s2
    radius: float
    soi_radius: float
    rotation_period: float  # sidereal
    atmosphere_depth: float
    has_ocean: bool


@dataclass(frozen=True)
class Ground:
    """The ground under any sea. Each field is one value, or an array with one for each place."""

    height: Any  # above the body's radius
    slope: Any
    biome: Any  # its name; empty if the body has none


@dataclass(frozen=True)
class Resting:
    """A place at which a vessel's centre of mass turns with the ground."""

    latitude: float
    longitude: float
    altitude: float = 0
    splashed: bool = False


class Status(NamedTuple):
    """What `Vessel`'s simplest properties read."""

    name: str
    body: str
    situation: str
    state: Array
    altitude: float
    latitude: float
    longitude: float
    attitude: Array
    spin: Array


@dataclass(frozen=True, eq=False)
class Orbit:
    body: str
    epoch: float  # when `state` and `mean_anomaly` hold
    state: Array
    semi_major_axis: float  # negative if open
    eccentricity: float
    inclination: float
    longitude_of_ascending_node: float
    argument_of_periapsis: float
    mean_anomaly: float
    periapsis_altitude: float
    apoapsis_altitude: float  # infinite if open
    period: float  # likewise


@dataclass(frozen=True)
class Node:
    """A planned, instant change of velocity, along the axes of the orbit just before it."""

    time: float
    prograde: float = 0
    normal: float = 0
    radial: float = 0

    @property
    def delta_v(self) -> float:
        return float(np.linalg.norm([self.prograde, self.normal, self.radial]))


@dataclass(frozen=True, eq=False)
class Patch:
    """One conic of a trajectory."""

    orbit: Orbit
    start: float
    end: float
    ending: str  # "horizon", "soi_entry", "soi_exit", "impact" or "node"
    planned: bool  # it comes after a node, so coasting alone will not lead here


@dataclass(frozen=True, eq=False)
class Trajectory:
    patches: list[Patch]  # end to end; none for a vessel on the ground
    events: list[Event]


@dataclass(frozen=True)
class ClosestApproach:
    time: float
    distance: float  # between centres
    speed: float  # relative


@dataclass(frozen=True, eq=False)
class Controls:
    """A vessel's axes are x to its right, y toward its belly and z along its nose."""

    throttle: float  # from 0 to 1; the other levers run from -1 to 1
    rotation: Array  # pitch up, yaw right and roll right; each outranks the hold unless it is zero
    translation: Array  # by RCS, in the vessel's axes
    wheel_throttle: float
    wheel_steering: float  # to the right
    rcs: bool
    brakes: bool
    hold: Hold  # where the attitude control keeps the nose
    direction: Array  # for the hold "direction"
    roof: Array  # what a hold rolls the vessel's back toward; zero for no wish
    keep_flying: bool  # step it even when it could go on rails or rest
    trim: Array  # added to `rotation` while the hold is off


@dataclass(frozen=True, eq=False)
class Instruments:
    mass: float
    pressure: float  # of the air, as are the next three
    temperature: float
    density: float
    speed_of_sound: float
    mach: float
    dynamic_pressure: float
    surface_velocity: Array
    felt_acceleration: Array  # all but gravity's
    height: float  # of the centre of mass above the ground or the sea
    nose: Array
    roof: Array
    thrust: float
    available_thrust: Array  # at full throttle, from the lit engines that have fuel
    available_flow: float  # kg/s, likewise
    agility: Array  # rad/s2 that the controls can give in pitch, yaw and roll
    delta_v_spent: float
    heat: float  # the greatest of any part's temperature over its limit
    charge: float  # units of ElectricCharge
    is_stepping: bool  # rather than on rails or at rest


@dataclass(frozen=True)
class Tank:
    """One resource in one part, in the game's units."""

    amount: float
    capacity: float
    locked: bool


@dataclass(frozen=True)
class Authority:
    """How far an actuator answers the controls."""

    is_on: bool = True
    limit: float = 1  # of its range, torque or thrust: from 0 to 1
    pitches: bool = True
    yaws: bool = True
    rolls: bool = True


@dataclass(frozen=True)
class Module:
    """One thing that a part can do."""

    kind: str
    fields: dict[str, float | bool]
    actions: tuple[str, ...]


@dataclass(frozen=True)
class CrewMember:
    name: str
    role: str  # "pilot", "engineer", "scientist" or "tourist"
    stars: int
    mass: float
    is_alive: bool


@dataclass(frozen=True, eq=False)
class Part:
    id: int  # for life, whatever vessel it is part of
    name: str  # of its type
    title: str
    tag: str  # the user's own name for it
    known: bool  # false for the placeholder of a type that no catalogue has
    parent: int | None  # an id
    position: Array  # in the craft's frame
    dry_mass: float
    mass: float
    shielded: bool
    stage: int  # that fires it, or -1
    temperature: float
    deployment: float  # of its doors, leg, panel or canopy, from 0 to 1
    ignited: bool
    engine_mode: int
    thrust_limit: float
    spool: float  # the throttle setting that its engine has reached
    steering: Authority  # of its gimbal, control surface or reaction wheel
    thrusters: Authority
    resources: dict[str, Tank]
    modules: tuple[Module, ...]
    internal_temperature: float  # `temperature` is that of its skin
    seats: int
    crew: tuple[CrewMember, ...]


@dataclass(frozen=True)
class StageReport:
    stage: int
    start_mass: float
    end_mass: float
    delta_v_vacuum: float
    thrust_vacuum: float
    burn_time_vacuum: float
    delta_v_sea_level: float  # of its rockets, or in a craft with none, its jets
    thrust_sea_level: float
    burn_time_sea_level: float
    delta_v_jets: float  # at sea level, and with all the fuel to themselves
    thrust_jets: float
    burn_time_jets: float


@dataclass(frozen=True, eq=False)
class LambertSolution:
    departure_velocity: Array
    arrival_velocity: Array
    revolutions: int


@dataclass(frozen=True)
class Statistics:
    """Of one result of a sweep, over the cases that succeeded and have it."""

    count: int
    mean: float
    deviation: float  # of a sample
    least: float
    percentile_5: float
    median: float
    percentile_95: float
    most: float


@dataclass(frozen=True)
class Failure:
    """The cases of a sweep whose reasons differ only in their numbers."""

    count: int
    first_case: int
    reason: str  # of that case


@dataclass(frozen=True)
class SweepSummary:
    cases: int
    succeeded: int
    failed: int
    refused: int
    success_interval: tuple[float, float]  # Wilson's, at 95%
    statistics: dict[str, Statistics]  # by column
    failures: list[Failure]  # the commonest first
