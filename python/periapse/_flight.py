from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from numpy.typing import NDArray

from periapse import _engine
from periapse._arguments import Duration, Length
from periapse._picture import Picture
from periapse._records import Error, Event, Remark
from periapse._vessel import VesselKey

# A latitude and a longitude in degrees, a vessel, "pad" or "runway".
Place = tuple[float, float] | VesselKey


@dataclass(frozen=True)
class MissionStep:
    """One step of a mission, with the keys that it has in a scenario's file."""

    do: str
    _: KW_ONLY
    body: str | None = None
    altitude: Length | None = None
    inclination: float | None = None
    heading: float = 90
    speed: float | None = None
    duration: Duration = 0
    group: str = ""
    target: VesselKey | None = None
    at: Place | None = None
    via: Sequence[str] = ()
    assists: bool = False
    optimise: bool = False
    turn_speed: float | None = None
    turn_end: Length | None = None
    turn_shape: float | None = None
    max_pressure: float | None = None
    max_acceleration: float | None = None
    max_attack: float | None = None
    time_to_apoapsis: float | None = None


class Flight:
    """What happened in one call of `World.run` or `World.fly`. A notebook shows its report."""

    flown: int  # the id of the vessel that was watched
    success: bool | None  # None if that had no mission, or `run` ended before its mission did
    reason: str  # why it failed
    events: list[Event]  # of every vessel
    remarks: list[Remark]
    telemetry: dict[str, NDArray[Any]]  # the columns of the command's --telemetry file
    losses: dict[str, float]  # m/s of its ascent: spent, speed, gravity, air and steering

    def __init__(self, log: _engine.Log) -> None:
        self._log: _engine.Log | None = log
        self.flown = log.vessel()
        self.success, self.reason = log.verdict()
        self.events = log.events()
        self.remarks = log.remarks()
        self.telemetry = log.telemetry()
        self.losses = log.losses()

    def __repr__(self) -> str:
        outcome = {True: ": succeeded", False: f": {self.reason}", None: ""}[self.success]
        return f"<Flight of vessel {self.flown}, with {len(self.events)} events{outcome}>"

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_log": None}

    def draw(self) -> Picture:
        """Draw the report: key figures, plots and a map of the path."""
        return Picture(self._live_log().draw())

    def draw_losses(self) -> Picture:
        """Plot what its ascent lost to gravity, the air and steering."""
        return Picture(self._live_log().draw_losses())

    def _live_log(self) -> _engine.Log:
        if self._log is None:
            raise Error("a flight that was pickled or copied has its figures, but no report")
        return self._log

    def _repr_svg_(self) -> str | None:
        return None if self._log is None else self.draw().svg()

    def _repr_png_(self) -> bytes | None:
        return None if self._log is None else self.draw().png()
