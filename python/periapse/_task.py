"""A learning task: what a researcher writes, and the readings that it is judged by."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from periapse import _engine
from periapse._arguments import Duration, Length, Path
from periapse._records import Array, Error
from periapse._vessel import VesselKey
from periapse._world import World, load

Flags: TypeAlias = NDArray[np.bool_]
Range: TypeAlias = tuple[ArrayLike, ArrayLike]  # the low end and the high, whole or by component
Sheet: TypeAlias = tuple[Array, Flags, NDArray[np.float32]]  # as the engine reads a batch
Places: TypeAlias = dict[str, tuple[int, int | slice]]  # by name: an array of a sheet, and its rows
Verdicts: TypeAlias = tuple[ArrayLike, ArrayLike, ArrayLike]


class Readings:
    """A batch of worlds at one instant. Each attribute is an array with a row for each world.

    It has the readings that the task names, its `memory`, and these: `score`, `is_past_limits`,
    `is_destroyed`, and `action`, which is the last one, clipped.
    """

    def __init__(self, arena: _engine.Arena, places: Places, sheet: Sheet) -> None:
        self._arena = arena
        self._places = places
        self._sheet = sheet

    def __len__(self) -> int:
        return len(self._sheet[2])

    def __getattr__(self, name: str) -> NDArray[Any]:
        raise AttributeError(f"the task has no {name!r}: name it in its readings or its memory")

    def settle(self, chosen: ArrayLike, duration: float) -> None:
        """Let go of the controls in the chosen worlds, and wait for their vessels to come to rest.

        They fly on for at most `duration`, and are then read again. Call it where an episode ends.
        """
        worlds = np.asarray(chosen, np.bool_)
        if not np.count_nonzero(worlds):
            return
        settled = self._arena.settle(worlds, duration)
        actions = self._places["action"][1]
        settled[0][actions] = self._sheet[0][actions]
        self._sheet = merge_sheets(worlds, settled, self._sheet)


class _Reading:
    """One attribute of `Readings`. Python reaches `__getattr__` several times more slowly."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, batch: Readings | None, kind: type) -> object:
        if batch is None:
            return self
        try:
            array, rows = batch._places[self.name]
        except KeyError:
            raise AttributeError(self.name) from None
        values = batch._sheet[array][rows]
        return values if values.ndim == 1 else values.T


for _name in [*_engine.reading_names(), "score", "is_past_limits", "action"]:
    setattr(Readings, _name, _Reading(_name))


def merge_sheets(chosen: Flags, new: Sheet, old: Sheet) -> Sheet:
    """Take the chosen worlds from one, and the rest from the other."""
    return (
        np.where(chosen, new[0], old[0]),
        np.where(chosen, new[1], old[1]),
        np.where(chosen[:, np.newaxis], new[2], old[2]),
    )


class Task:
    """Derive a class from this, set what differs, and give it to an environment as `task`.

    docs/learning.md lists the names of the readings, the actions and the starts.
    """

    scenario: Path | World | None = None  # any input, unless `load` makes the world
    terrain: Path | None = None  # by default, the scenario's own
    game: Path | None = None  # a KSP folder to take its parts from
    vessel: VesselKey | None = None  # that the agent flies; by default, the active one
    target: VesselKey | None = None
    site: tuple[str, float, float] | None = None  # a body, and degrees; by default, under the start
    height: Length | None = None  # if set, the vessel starts upright and at rest, so far over that
    axes: str = "horizon"  # of its vectors: or "site", "vessel", "orbit" or "inertial"
    interval: Duration = 0.1  # s for which an action holds
    time_limit: Duration = 60  # s, after which an episode is truncated
    last_stage: int | None = None  # if set, stages fire when they are spent, down to this one

    starts: Mapping[str, Range] = {}  # added to the vessel's state, each drawn evenly
    actions: Mapping[str, Range] = {}  # what -1 and 1 stand for
    observations: Mapping[str, ArrayLike] = {}  # readings, and what each is divided by
    score: Mapping[str, ArrayLike] = {}  # readings, and their weights in `Readings.score`
    limits: Mapping[str, Range | bool] = {}  # readings, and the range or the value that each keeps
    readings: Sequence[str] = ()  # any others that its methods use
    memory: Mapping[str, ArrayLike] = {}  # what `judge` keeps in `now`, and its value at a start
    target_starts: Mapping[str, Range] = {}
    target_actions: Mapping[str, Range] = {}  # which `steer_target` gives
    judges_endings_only: bool = False  # so a step in which no world passes a limit needs no `judge`

    def load(self, terrain: Path | None) -> World:
        """Make the world that every episode starts from."""
        if self.scenario is None:
            raise Error(f"{type(self).__name__} needs a scenario, or a load method")
        if not isinstance(self.scenario, World):
            return load(self.scenario, game=self.game, terrain=terrain, threads=1)
        if terrain is not None:
            raise Error("a scenario that is a World has its terrain already")
        return self.scenario.copy()

    def start(self, world: World, random: np.random.Generator) -> None:
        """Change a copy of that world for one episode, before `starts` are added."""

    def observe(self, now: Readings) -> ArrayLike:
        """Return a row for each world. By default, it holds the `observations`."""
        return now._sheet[2]

    def steer_target(self, now: Readings) -> ArrayLike:
        """Return a row of `target_actions` for each world, from -1 to 1."""
        raise Error(f"{type(self).__name__} has target_actions, so it needs a steer_target method")

    def judge(self, now: Readings, before: Readings) -> Verdicts:
        """Return each world's reward for the last action, whether it has ended, and whether it won.

        It is also called as an episode starts, with `before` the same as `now`, and what it returns
        then is dropped. An episode whose vessel is destroyed ends whatever this says.
        """
        return now.score - before.score, now.is_past_limits, False
