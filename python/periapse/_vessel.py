from __future__ import annotations

import math
import operator
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike

from periapse import _engine
from periapse._arguments import Duration, Length, metres, seconds
from periapse._dynamics import Forces, MassProperties, OperatingPoint, StepJacobian, checked_point
from periapse._picture import Picture
from periapse._records import (
    Apsis,
    Array,
    Authority,
    ClosestApproach,
    Controls,
    CrewMember,
    Error,
    Hold,
    Instruments,
    Node,
    Orbit,
    Part,
    Resting,
    StageReport,
    Status,
    Tank,
    Trajectory,
)

if TYPE_CHECKING:
    from periapse._world import World

PartKey: TypeAlias = Part | int  # itself or its id


def _instance(instance: int | None) -> int | None:
    if instance is not None and instance < 0:
        raise Error("an instance is counted from 0; leave it out for all")
    return instance


def _id_of(part: PartKey) -> int:
    number = part.id if isinstance(part, Part) else part
    return operator.index(number) if hasattr(number, "__index__") else number


@dataclass(frozen=True, repr=False)
class Vessel:
    """A live view of one vessel of a world. One that is wrecked or docked keeps its last state.

    Its properties are copies of the present. A command that is refused raises `Error`, and changes
    nothing; on a flying vessel, one takes effect at the next step.
    """

    world: World
    id: int

    def __repr__(self) -> str:
        status = self._status
        return f"<Vessel {self.id} {status.name!r}: {status.situation} at {status.body}>"

    @property
    def _handle(self) -> _engine.World:
        return self.world._handle

    @property
    def _status(self) -> Status:
        return self._handle.status(self.id)

    @property
    def name(self) -> str:
        return self._status.name

    @property
    def body(self) -> str:
        """The name of the body whose sphere of influence it is in."""
        return self._status.body

    @property
    def situation(self) -> str:
        """orbiting, escaping, sub_orbital, flying, landed, splashed, destroyed or docked."""
        return self._status.situation

    @property
    def state(self) -> Array:
        """Its position and then its velocity."""
        return self._status.state

    @property
    def position(self) -> Array:
        return self.state[:3]

    @property
    def velocity(self) -> Array:
        return self.state[3:]

    @property
    def altitude(self) -> float:
        return self._status.altitude

    @property
    def latitude(self) -> float:
        return self._status.latitude

    @property
    def longitude(self) -> float:
        return self._status.longitude

    @property
    def attitude(self) -> Array:
        """The unit quaternion (x, y, z, w) from the craft's frame to the body's axes."""
        return self._status.attitude

    @property
    def spin(self) -> Array:
        """Its angular velocity in the body's axes, in rad/s."""
        return self._status.spin

    @property
    def orbit(self) -> Orbit | None:
        """None on the ground."""
        return self._handle.orbit(self.id)

    @property
    def instruments(self) -> Instruments:
        """All zero for a bare object."""
        return self._handle.instruments(self.id)

    @property
    def controls(self) -> Controls:
        return self._handle.controls(self.id)

    @property
    def sas(self) -> str | None:
        """The mode of its SAS, such as "prograde" or "target"; None while that is off."""
        return self._handle.sas(self.id)

    @property
    def parts(self) -> list[Part]:
        return self._handle.parts(self.id)

    @property
    def resources(self) -> dict[str, Tank]:
        """All of its tanks of each resource together; locked only if each of them is."""
        totals: dict[str, Tank] = {}
        for part in self.parts:
            for name, tank in part.resources.items():
                before = totals.get(name, Tank(0, 0, True))
                totals[name] = Tank(
                    before.amount + tank.amount,
                    before.capacity + tank.capacity,
                    before.locked and tank.locked,
                )
        return totals

    @property
    def crew(self) -> list[CrewMember]:
        return [member for part in self.parts for member in part.crew]

    @property
    def controlling_part(self) -> int | None:
        """The id of the part whose axes are the vessel's; None for a bare object."""
        return self._handle.controlling_part(self.id)

    @property
    def stages(self) -> list[StageReport]:
        """What is left of each stage, in the order that they fire."""
        return self._handle.stages(self.id)

    @property
    def nodes(self) -> tuple[Node, ...]:
        """Its plan, in order of time, less the nodes whose time has passed."""
        return tuple(self._handle.nodes(self.id))

    @property
    def planner(self) -> Planner:
        return Planner(self)

    @property
    def mass_properties(self) -> MassProperties:
        return self._handle.mass_properties(self.id)

    def forces(self, **point: Unpack[OperatingPoint]) -> Forces:
        """Return the forces on it by cause, now or at an `OperatingPoint`. Nothing changes."""
        return self._handle.forces(self.id, checked_point(point))

    def step_jacobian(self, **point: Unpack[OperatingPoint]) -> StepJacobian:
        """Linearise one step with the hold off, now or at an `OperatingPoint`. Nothing changes."""
        return self._handle.step_jacobian(self.id, checked_point(point))

    def draw(self) -> Picture:
        """Draw its side and top views, coloured by the stage that drops each part."""
        return Picture(self._handle.draw_craft(self.id))

    def predict(self, duration: Duration) -> Trajectory:
        """Follow it as it coasts through its nodes."""
        return self._handle.predict(self.id, seconds(duration, self._handle.system()))

    def closest_approach(self, target: VesselKey, duration: Duration) -> ClosestApproach | None:
        """Find its nearest pass of a body or a vessel; None if either is on the ground."""
        horizon = seconds(duration, self._handle.system())
        return self._handle.closest_approach(self.id, self.world._target(target), horizon)

    def set_nodes(self, nodes: Iterable[Node]) -> None:
        """Replace its plan. Nodes are only predicted, until `MissionStep("nodes")` flies them."""
        rows = [(node.time, node.prograde, node.normal, node.radial) for node in nodes]
        self._handle.set_nodes(self.id, rows)

    def set_controls(
        self,
        *,
        throttle: float | None = None,
        rotation: ArrayLike | None = None,
        translation: ArrayLike | None = None,
        wheel_throttle: float | None = None,
        wheel_steering: float | None = None,
        rcs: bool | None = None,
        brakes: bool | None = None,
        hold: Hold | None = None,
        direction: ArrayLike | None = None,
        roof: ArrayLike | None = None,
        keep_flying: bool | None = None,
        trim: ArrayLike | None = None,
    ) -> None:
        """Move some of its `Controls`. The others stay as they are."""
        levers = throttle, rotation, translation, wheel_throttle, wheel_steering
        aim = hold, direction, roof
        self._handle.set_controls(self.id, *levers, rcs, brakes, *aim, keep_flying, trim)

    def fire_stage(self) -> None:
        """Fire the next stage. What it cuts loose becomes new vessels."""
        self._handle.fire_stage(self.id)

    def decouple(self, part: PartKey, *, impulse: float | None = None) -> None:
        """Fire one decoupler or clamp, or undock one port. `impulse` replaces the part's push."""
        self._handle.decouple(self.id, _id_of(part), impulse)

    def dock(self, port: PartKey, other: VesselKey, other_port: PartKey) -> None:
        """Join two vessels as they lie, by matching ports within a metre of each other."""
        self._handle.dock(self.id, _id_of(port), self.world.vessel(other).id, _id_of(other_port))

    def set_engine(
        self,
        part: PartKey,
        *,
        ignited: bool | None = None,
        thrust_limit: float | None = None,
        mode: int | None = None,
    ) -> None:
        """What is not given stays as it is."""
        self._handle.set_engine(self.id, _id_of(part), ignited, thrust_limit, mode)

    def set_part(
        self,
        part: PartKey,
        *,
        tag: str | None = None,
        steering: Authority | None = None,
        thrusters: Authority | None = None,
    ) -> None:
        """What is not given stays as it is."""
        fields = (None if each is None else astuple(each) for each in (steering, thrusters))
        self._handle.set_part(self.id, _id_of(part), tag, *fields)

    def control_from(self, part: PartKey) -> None:
        """Make a part's axes the vessel's. In a split, its side stays the same vessel."""
        self._handle.control_from(self.id, _id_of(part))

    def transfer_crew(self, name: str, destination: PartKey) -> None:
        """Move one of the crew to a free seat in another part."""
        self._handle.transfer_crew(self.id, name, _id_of(destination))

    def set_load(self, force: ArrayLike = (0, 0, 0), torque: ArrayLike = (0, 0, 0)) -> None:
        """Push it from outside until the next call, in N and N m along its craft's axes."""
        self._handle.set_load(self.id, force, torque)

    def lock_tank(self, part: PartKey, resource: str, locked: bool = True) -> None:
        """Nothing draws on a locked tank."""
        self._handle.lock_tank(self.id, _id_of(part), resource, locked)

    def deploy(self, part: PartKey, deployed: bool = True) -> None:
        """Move a door, leg, panel or airbrake; arm or cut a parachute; or shed a fairing."""
        self._handle.deploy(self.id, _id_of(part), deployed)

    def set_sas(self, mode: str | None) -> None:
        """Switch SAS on, in one of the game's modes; or with None, off."""
        self._handle.set_sas(self.id, mode)

    def set_field(
        self, part: PartKey, module: str, field: str, value: float, *, instance: int | None = None
    ) -> None:
        """Set a field in a part's modules of one kind, or in one `instance` of them, from 0."""
        self._handle.set_field(self.id, _id_of(part), module, field, value, _instance(instance))

    def perform(
        self, part: PartKey, module: str, action: str, *, instance: int | None = None
    ) -> None:
        """Perform an action of a part's modules of one kind, or of one `instance` of them."""
        self._handle.perform(self.id, _id_of(part), module, action, _instance(instance))

    def trigger_group(self, group: str, active: bool | None = None) -> None:
        """Perform an action group. Only gear, solar, bays, brakes and light heed `active`."""
        self._handle.trigger_group(self.id, group, active)

    def transfer_resource(
        self, source: PartKey, destination: PartKey, resource: str, amount: float = math.inf
    ) -> None:
        """Move at once as much as the one part has and the other has room for."""
        parts = _id_of(source), _id_of(destination)
        self._handle.transfer_resource(self.id, *parts, resource, amount)

    def add_resource(self, resource: str, amount: float) -> None:
        """Add to its tanks, or with a negative amount take from them, as far as they allow."""
        self._handle.add_resource(self.id, resource, amount)

    def tow(
        self, part: PartKey, other: VesselKey, other_part: PartKey, length: Length | None = None
    ) -> None:
        """Tie it to another vessel by a line, which by default is just taut."""
        far_end = self.world.vessel(other).id, _id_of(other_part)
        self._handle.tow(self.id, _id_of(part), *far_end, metres(length))

    def cast_off(self, part: PartKey | None = None) -> None:
        """Untie the lines at one part, or all of them."""
        self._handle.cast_off(self.id, None if part is None else _id_of(part))

    def place(self, body: str, placement: ArrayLike | Resting) -> None:
        """Move it at once to a state, or to rest."""
        self._handle.place(self.id, body, placement)

    def orient(self, attitude: ArrayLike | None = None, spin: ArrayLike | None = None) -> None:
        """Turn it at once about its centre of mass. What is not given stays as it is."""
        if attitude is not None and not np.any(attitude):
            raise Error("an attitude is a unit quaternion, and cannot be zero")
        self._handle.orient(self.id, attitude, spin)

    def rename(self, name: str) -> None:
        self._handle.rename(self.id, name)

    def remove(self) -> None:
        """Take it out of the world. It stays among the vessels, as destroyed."""
        self._handle.remove(self.id)


VesselKey: TypeAlias = Vessel | int | str  # itself, its id or its name


@dataclass(frozen=True)
class Planner:
    """Each goal starts where the vessel's plan leaves off, adds nodes to it, and returns those.

    A goal that cannot be met raises an `Error` that says why.
    """

    vessel: Vessel

    def circularise(self, where: Apsis = "periapsis") -> list[Node]:
        """At the next such apsis, which may lie in a later sphere of influence."""
        return self.vessel._handle.circularise(self.vessel.id, where)

    def change_apsis(self, which: Apsis, altitude: Length) -> list[Node]:
        return self.vessel._handle.change_apsis(self.vessel.id, which, metres(altitude))

    def match_planes(self, target: VesselKey) -> list[Node]:
        """Turn into the plane of a vessel or a body. The body being orbited means its equator."""
        return self.vessel._handle.match_planes(self.vessel.id, self.vessel.world._target(target))

    def intercept(self, target: VesselKey) -> list[Node]:
        """One node to meet a vessel at the same body, and one to match its velocity."""
        return self.vessel._handle.intercept(self.vessel.id, self.vessel.world.vessel(target).id)

    def transfer(self, body: str, periapsis_altitude: Length | None = None) -> list[Node]:
        """One burn, to a moon, a sibling or the parent; to a low orbit by default."""
        return self.vessel._handle.transfer(self.vessel.id, body, metres(periapsis_altitude))

    def route(
        self,
        body: str,
        periapsis_altitude: Length | None = None,
        *,
        via: str | Iterable[str] = (),
        assists: bool = False,
        flyby: bool = False,
        inclination: float | None = None,
    ) -> list[Node]:
        """To any body, with burns on the way where they save fuel.

        `via` names gravity assists in order, and `assists` searches for them. With `flyby`, the
        cost of a capture does not count. `inclination` is that of the arrival, in degrees.
        """
        names = [via] if isinstance(via, str) else list(via)
        altitude = metres(periapsis_altitude)
        handle = self.vessel._handle
        return handle.route(self.vessel.id, body, altitude, names, assists, flyby, inclination)
