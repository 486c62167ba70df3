import operator
from collections.abc import Iterable, Sequence
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike

from periapse import _engine
from periapse._arguments import Duration, Length, Path, encoded, metres, seconds, thread_count
from periapse._dynamics import Air, Cheats
from periapse._flight import Flight, MissionStep, Place
from periapse._passes import Passes
from periapse._picture import Picture
from periapse._records import Array, Error, Event, Ground, Resting
from periapse._system import System
from periapse._vessel import Vessel, VesselKey


class World:
    """All the state of one simulation. `load` makes one.

    Results depend on the commands and their times alone: not on the threads, nor on how time is cut
    into advances, nor on copying or pickling. Threads that share a world take turns at it.
    """

    def __init__(self, handle: _engine.World, threads: int) -> None:
        self._handle = handle
        self._threads = threads

    def __repr__(self) -> str:
        count = len(self.vessels)
        date = self.system.format_date(self.time)
        return f"<World of {count} vessel{'' if count == 1 else 's'} at {date}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[bytes, int]:
        return self._handle.snapshot_bytes(), self._threads

    def __setstate__(self, state: tuple[bytes, int]) -> None:
        self._handle = _engine.restore(*state)
        self._threads = state[1]

    def copy(self) -> Self:
        """Make an independent world in the same state."""
        return type(self)(self._handle.copy(), self._threads)

    def save_snapshot(self, path: Path, *, force: bool = False) -> None:
        """Write a snapshot, which `load` and the command open with no other file.

        `force` replaces a file that is no snapshot, or is read-only.
        """
        self._handle.save_snapshot(encoded(path), force)

    def export_save(self, path: Path, *, force: bool = False) -> None:
        """Write a world that was loaded from a KSP save as a save for the game.

        It is the input's own text, with what has changed since. Only `force` replaces a save.
        """
        self._handle.export_save(encoded(path), force)

    def record_commands(self) -> None:
        """Start a log of every command that is carried out, the pilot's too."""
        self._handle.record_commands()

    def save_recording(self, path: Path, *, force: bool = False) -> None:
        """Write the world as it was at `record_commands`, with the log. Running that replays it.

        `force` replaces a file that is no recording, is the input, or is read-only.
        """
        self._handle.save_recording(encoded(path), force)

    @property
    def time(self) -> float:
        return self._handle.time()

    @property
    def step(self) -> float:
        """The length of one step of flight."""
        return self._handle.step()

    @property
    def system(self) -> System:
        return System(self._handle.system())

    @property
    def vessels(self) -> Sequence[Vessel]:
        """A live view, in the order of creation. Wrecks stay in it."""
        return _Vessels(self)

    @property
    def active(self) -> Vessel:
        """The input's vessel, or the last that was given a mission, or what that docked to."""
        active = self._handle.active()
        if active is None:
            raise Error("the world has no active vessel")
        return Vessel(self, active)

    @active.setter
    def active(self, key: VesselKey) -> None:
        self._handle.activate(self.vessel(key).id)

    @property
    def target(self) -> str | Vessel | None:
        """A body, by its name, or a vessel."""
        target = self._handle.target()
        return Vessel(self, target) if isinstance(target, int) else target

    @target.setter
    def target(self, key: VesselKey | None) -> None:
        self._handle.set_target(None if key is None else self._target(key))

    @property
    def cheats(self) -> Cheats:
        return self._handle.cheats()

    @cheats.setter
    def cheats(self, cheats: Cheats) -> None:
        self._handle.set_cheats(cheats)

    def vessel(self, key: VesselKey) -> Vessel:
        """Find a vessel by its name, or by its id, which is one more than its index."""
        if isinstance(key, str):
            return Vessel(self, self._handle.find(key))
        if isinstance(key, Vessel) and key.world is not self:
            raise Error("that vessel is in another world; give its id or its name")
        number = key.id if isinstance(key, Vessel) else operator.index(key)
        if not 1 <= number <= self._handle.vessel_count():
            raise Error(f"there is no vessel {number}")
        return Vessel(self, number)

    def states(self) -> Array:
        """Return a row for each vessel: its position and velocity, relative to its own body."""
        return self._handle.states()

    def add_vessel(
        self,
        name: str,
        body: str,
        placement: ArrayLike | Resting,
        *,
        craft: Vessel | Path | None = None,
        attitude: ArrayLike = (0, 0, 0, 1),
        spin: ArrayLike = (0, 0, 0),
    ) -> Vessel:
        """Add a bare object, or a copy of `craft`: a vessel of any world, or an input."""
        model = craft if craft is None or isinstance(craft, Vessel) else load(craft).active
        if model is not None and model.situation == "docked":
            raise Error(f"{model.name} is docked, and its parts are another vessel's")
        source, number = (None, None) if model is None else (model.world._handle, model.id)
        added = self._handle.add_vessel(name, body, placement, source, number, attitude, spin)
        return Vessel(self, added)

    def advance(self, duration: Duration) -> list[Event]:
        """Move time on, and return what has happened since the last advance, in order.

        After Ctrl-C the world is part of the way there, and the next advance has the events.
        """
        return self._handle.advance(self._seconds(duration))

    def advance_to(self, time: Duration) -> list[Event]:
        """Likewise, to an instant."""
        return self._handle.advance_to(self._seconds(time))

    def run(self, duration: Duration | None = None, *, vessel: VesselKey | None = None) -> Flight:
        """Advance, and keep one vessel's telemetry.

        By default it lasts as long as the input asks, or else until its mission ends.
        """
        length = seconds(duration, self._handle.system())
        return Flight(self._handle.run(self._id_or_none(vessel), length))

    def fly(
        self,
        steps: Iterable[MissionStep] | None = None,
        *,
        orbit: Length | None = None,
        inclination: float | None = None,
        to: str | None = None,
        land: bool = False,
        returns: bool = False,
        dock: VesselKey | None = None,
        at: Place | None = None,
        drive: Place | None = None,
        via: Sequence[str] = (),
        assists: bool = False,
        flyby: bool = False,
        aerobrake: bool = False,
        optimise: bool = False,
        vessel: VesselKey | None = None,
        limit: Duration | None = None,
    ) -> Flight:
        """Have the pilot fly `steps`, or the trip that the flags of `periapse fly` describe.

        With neither, it flies the input's own mission, or else to a low orbit. A mission that fails
        raises nothing: see `Flight.success`.
        """
        flown, time_limit = self._id_or_none(vessel), seconds(limit, self._handle.system())
        aim = metres(orbit), inclination, to, land, returns, self._id_or_none(dock)
        route = _body_names(via), assists, flyby, aerobrake, optimise
        trip = *aim, self._place(at), self._place(drive), *route
        is_asked = orbit is not None or inclination is not None or any(trip)
        if steps is None:
            return Flight(self._handle.fly_trip(flown, time_limit, trip if is_asked else None))
        if is_asked:
            raise Error("give either steps or a trip")
        fields = [self._fields_of(step) for step in steps]
        return Flight(self._handle.fly_steps(flown, time_limit, fields))

    def passes(
        self, within: Length, duration: Duration, *, vessel: VesselKey | None = None
    ) -> Passes:
        """List every time that two vessels would coast within a distance, or only one vessel's.

        They follow their conics, with no air, nodes or collisions. The world does not change.
        """
        search = metres(within), self._seconds(duration), self._id_or_none(vessel)
        return Passes(*self._handle.passes(*search))

    def map(
        self,
        *,
        vessel: VesselKey | None = None,
        focus: VesselKey | None = None,
        eye: ArrayLike | None = None,
        fov: float = 40,
        size: tuple[int, int] = (1600, 900),
    ) -> Picture:
        """Draw the orbits, and the whole trajectory of `vessel`, by default the active one.

        The camera looks at `focus`, a body or a vessel, from `eye` metres away.
        """
        target = None if focus is None else self._target(focus)
        return Picture(self._handle.draw_map(self._id_or_none(vessel), target, eye, fov, size))

    def scene(
        self,
        vessel: VesselKey | None = None,
        *,
        target: VesselKey | None = None,
        site: tuple[float, float] | None = None,
        size: tuple[int, int] = (600, 400),
    ) -> Picture:
        """Draw a vessel, by default the active one, from the side, as for a frame of a video.

        The view takes in `target`, another vessel, and `site`, a latitude and a longitude on the
        vessel's body. With no target it takes in the ground below.
        """
        if site is not None and len(site) != 2:
            raise Error("a site is a latitude and a longitude, on the vessel's own body")
        shown = self.active if vessel is None else self.vessel(vessel)
        return Picture(self._handle.draw_scene(shown.id, self._id_or_none(target), site, size))

    def ground_at(self, body: str, latitude: ArrayLike, longitude: ArrayLike) -> Ground:
        """Return the height, the slope and the biome at one place, or at arrays of them."""
        places = np.stack(np.broadcast_arrays(latitude, longitude), axis=-1, dtype=np.float64)
        heights, slopes, biomes, names = self._handle.survey(body, places.reshape(-1, 2))
        columns = heights, slopes, np.asarray(names)[biomes]
        if places.ndim == 1:
            return Ground(*(column.item() for column in columns))
        return Ground(*(column.reshape(places.shape[:-1]) for column in columns))

    def air_at(
        self, body: str, latitude: ArrayLike, longitude: ArrayLike, altitude: ArrayLike
    ) -> Air:
        """Return the air as it is now, at one place or at arrays of them."""
        height = metres(altitude) if isinstance(altitude, str) else altitude
        axes = np.broadcast_arrays(latitude, longitude, height)
        places = np.stack(axes, axis=-1, dtype=np.float64)
        columns = self._handle.air_at(body, places.reshape(-1, 3)).T
        if places.ndim == 1:
            return Air(*(column.item() for column in columns))
        return Air(*(column.reshape(places.shape[:-1]) for column in columns))

    def draw_ground(self, body: str, marks: ArrayLike = ()) -> Picture:
        """Draw a shaded map of a body. Each row of `marks` is a latitude and a longitude."""
        places = np.asarray(marks, dtype=np.float64)
        rows = np.atleast_2d(places) if places.size else np.empty((0, 2))
        return Picture(self._handle.draw_ground(body, rows))

    def _seconds(self, duration: Duration) -> float:
        return seconds(duration, self._handle.system()) if isinstance(duration, str) else duration

    def _id_or_none(self, key: VesselKey | None) -> int | None:
        return None if key is None else self.vessel(key).id

    def _target(self, key: VesselKey) -> str | int:
        """A body's name, which outranks a vessel's; or else a vessel's id."""
        return key if isinstance(key, str) and key in self.system else self.vessel(key).id

    def _fields_of(self, step: MissionStep) -> tuple[object, ...]:
        if not isinstance(step, MissionStep):
            raise TypeError("steps are a list of MissionStep; a trip is given as in fly(to='Mun')")
        aim = step.body, metres(step.altitude), step.inclination, step.heading, step.speed
        others = self._seconds(step.duration), step.group, self._id_or_none(step.target)
        profile = {
            "turn_speed": step.turn_speed,
            "turn_end": metres(step.turn_end),
            "turn_shape": step.turn_shape,
            "max_pressure": step.max_pressure,
            "max_acceleration": step.max_acceleration,
            "max_attack": step.max_attack,
            "time_to_apoapsis": step.time_to_apoapsis,
        }
        route = self._place(step.at), _body_names(step.via), step.assists
        return step.do, *aim, *others, *route, profile, step.optimise

    def _place(self, place: Place | None) -> str | None:
        """As `--at` takes it."""
        if place is None or isinstance(place, str):
            return place
        if isinstance(place, Iterable):
            return ",".join(repr(float(angle)) for angle in place)
        return f"#{self.vessel(place).id}"


def _body_names(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class _Vessels(Sequence[Vessel]):
    def __init__(self, world: World) -> None:
        self._world = world

    def __len__(self) -> int:
        return self._world._handle.vessel_count()

    @overload
    def __getitem__(self, index: int) -> Vessel: ...
    @overload
    def __getitem__(self, index: slice) -> list[Vessel]: ...
    def __getitem__(self, index: int | slice) -> Vessel | list[Vessel]:
        ids = range(1, len(self) + 1)
        if isinstance(index, slice):
            return [Vessel(self._world, number) for number in ids[index]]
        return Vessel(self._world, ids[index])

    def __repr__(self) -> str:
        shown = 20
        lines = [*map(repr, self[:shown]), *(["..."] if len(self) > shown else [])]
        return "[" + ",\n ".join(lines) + "]"


def load(
    source: Path,
    *,
    system: System | Path | None = None,
    game: Path | None = None,
    threads: int = 0,
    life_support: bool | None = None,
    terrain: Path | None = None,
) -> World:
    """Open a KSP save or craft, a scenario or craft of ours, a snapshot, a CSV table or a built-in.

    `system` outranks the input's own. `game` is a KSP folder to take parts and physics from.
    `threads` is the most to use, or 0 for one a core. `life_support` turns that on or off for all.
    `terrain`, a folder of exported maps, "smooth" or "default", outranks the input's own ground.
    """
    if system is None or isinstance(system, System):
        bodies = None if system is None else system._handle
    else:
        bodies = _engine.System(encoded(system))
    folder = encoded("" if game is None else game)
    ground = encoded("" if terrain is None else terrain)
    handle = _engine.load(
        encoded(source), bodies, folder, thread_count(threads), life_support, ground
    )
    return World(handle, threads)


def built_in_scenarios() -> list[str]:
    """Return the names of the scenarios and craft that `load` has without a file."""
    return _engine.built_in_scenarios()
