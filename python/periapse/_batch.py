"""The worlds of an environment, and the calls between the engine and their task."""

import difflib
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from periapse import _engine
from periapse._arguments import Path, metres, seconds, thread_count
from periapse._records import Array, Error
from periapse._task import Flags, Places, Readings, Sheet, Task, Verdicts, merge_sheets
from periapse._world import World

Floats: TypeAlias = NDArray[np.float32]
Endings: TypeAlias = tuple[Flags, Flags, Flags]
Term: TypeAlias = tuple[str, list[float], list[float]]

LIMIT = _engine.observation_limit
VECTOR, FLAG = 1, 2  # the engine's kinds of reading


def _numbers(name: str, given: object) -> list[float]:
    try:
        numbers = np.asarray(given, np.float64)
    except (TypeError, ValueError):
        numbers = np.array(np.nan)
    if numbers.ndim > 1 or numbers.size == 0 or np.isnan(numbers).any():
        raise Error(f"{name!r} needs a number, or one for each component, and not {given!r}")
    return [*numbers.flat]


def _weighted(task: Task, member: str) -> list[Term]:
    terms = getattr(task, member)
    if not isinstance(terms, Mapping):
        raise Error(f"a task's {member} must be a dictionary, from names to numbers")
    return [(name, _numbers(name, number), []) for name, number in terms.items()]


def _ranged(task: Task, member: str) -> list[Term]:
    ranges = getattr(task, member)
    if not isinstance(ranges, Mapping):
        raise Error(f"a task's {member} must be a dictionary, from names to (low, high)")
    terms = []
    for name, given in ranges.items():
        ends = (given, given) if isinstance(given, bool) else given
        if not isinstance(ends, Sequence | np.ndarray) or len(ends) != 2:
            raise Error(f"{name!r} in {member} needs (low, high), and not {given!r}")
        terms.append((name, _numbers(name, ends[0]), _numbers(name, ends[1])))
    return terms


def _terms_of(task: Task) -> list[list[Term]]:
    if not task.actions:
        raise Error(f"{type(task).__name__} has no actions")
    names = [task.readings] if isinstance(task.readings, str) else task.readings
    others: list[Term] = [(name, [], []) for name in names]
    ranged = ("limits", "actions", "target_actions", "starts", "target_starts")
    return [
        _weighted(task, "observations"),
        others,
        _weighted(task, "score"),
        *(_ranged(task, member) for member in ranged),
    ]


def _check_members(task: Task) -> None:
    """A task may have members of its own, but one that is nearly ours is a slip."""
    ours = [name for name in dir(Task) if not name.startswith("_")]
    for name in dir(task):
        if name in ours:
            if callable(getattr(Task, name)) and not callable(getattr(task, name)):
                raise Error(f"a task's {name} must be a method")
        elif not name.startswith("_") and (meant := difflib.get_close_matches(name, ours, 1, 0.88)):
            raise Error(f"a task has no member {name!r}; did you mean {meant[0]!r}?")
    for name in ("interval", "time_limit"):
        if getattr(task, name) is None:
            raise Error(f"a task's {name} must be a duration")
    site = task.site
    if site is not None and not (len(site) == 3 and isinstance(site[0], str)):
        raise Error("a task's site is a body's name, a latitude and a longitude")
    if taken := [name for name in task.memory if hasattr(Readings, name)]:
        raise Error(f"{taken[0]!r} is a reading, so a memory cannot have that name")


class Batch:
    """It can be pickled and deep-copied in mid-episode."""

    def __init__(self, task: Task, count: int, threads: int, terrain: Path | None) -> None:
        self.task, self.count, self._threads = task, count, thread_count(threads)
        _check_members(task)
        start = task.load(task.terrain if terrain is None else terrain)
        if not isinstance(start, World):
            raise Error(f"{type(task).__name__}.load must return a World")
        agent = start.active if task.vessel is None else start.vessel(_key_of(task.vessel))
        self.agent = agent.id
        self.target = None if task.target is None else start.vessel(_key_of(task.target)).id
        self.site = task.site or (agent.body, agent.latitude, agent.longitude)
        self.interval = seconds(task.interval, start.system._handle)
        self._open(start, metres(task.height))
        self._start = self.copy_world(0)
        self._now = self._first_readings(self._arena.read())
        self.observation_size = self.observe().shape[1]
        if self.observation_size == 0:
            raise Error(f"{type(task).__name__} has no observations")

    def _open(self, start: World, height: float | None) -> None:
        task = self.task
        where = self.agent, self.target, self.site, height, task.axes
        rules = (
            self.interval,
            seconds(task.time_limit, start.system._handle),
            task.last_stage,
            _terms_of(task),
        )
        self._arena = _engine.Arena(start._handle, *where, *rules, self.count, self._threads)
        self._draw_count, self.action_size, rows = self._arena.sizes()
        self._places: Places = {
            name: (int(kind == FLAG), slice(row, row + 3) if kind == VECTOR else row)
            for name, row, kind in self._arena.layout()
        }
        self._places |= {"score": (0, rows), "is_past_limits": (1, rows)}
        self._places["action"] = (0, slice(rows + 1, None))
        self._has_start = _is_own(task, "start")
        self._has_observe = _is_own(task, "observe")
        self._steers = bool(task.target_actions)
        self._may_skip_judge = task.judges_endings_only or not _is_own(task, "judge")
        self._score_row = rows

    def __getstate__(self) -> dict[str, Any]:
        episodes = [(self.copy_world(i), self._arena.progress(i)) for i in range(self.count)]
        now = self._now._sheet, {name: getattr(self._now, name) for name in self.task.memory}
        return {**vars(self), "_arena": episodes, "_now": now}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open(self._start, None)
        for index, (world, progress) in enumerate(state["_arena"]):
            self._arena.restore(index, world._handle, progress)
        sheet, memory = state["_now"]
        self._now = Readings(self._arena, self._places, sheet)
        vars(self._now).update(memory)

    def copy_world(self, index: int) -> World:
        return World(self._arena.copy_world(index), 1)

    def check(self, actions: ArrayLike) -> None:
        """Refuse what `step` would, before any episode is begun for it."""
        self._arena.check(actions)

    def begin(self, index: int, random: np.random.Generator) -> None:
        """Start an episode. Call `reset` next, or `step`, which this world then sits out."""
        handle = None
        if self._has_start:
            world = self._start.copy()
            self.task.start(world, random)
            handle = world._handle
        self._arena.begin(index, random.uniform(-1, 1, (1, self._draw_count)), handle)

    def reset(self, begun: Flags) -> None:
        """Read the worlds that have begun, and leave the rest as they were."""
        old = self._now
        sheet = self._arena.read()
        now = self._first_readings(sheet)
        self._judge(now, self._first_readings(sheet))
        self._now = self._merged(begun, now, old)
        self._now._sheet = *self._now._sheet[:2], sheet[2]  # the last were given away

    def step(self, actions: ArrayLike, begun: Flags | None) -> tuple[Array, Endings | None]:
        """Return the rewards, and which worlds have terminated, are out of time, and have won.

        In place of those three there may be None, if all would be false.
        """
        task, before = self.task, self._now
        others = task.steer_target(before) if self._steers else None
        sheet, may_have_ended = self._arena.step(actions, others)
        if self._may_skip_judge and not may_have_ended and not (task.memory and begun is not None):
            gains = sheet[0][self._score_row] - before._sheet[0][self._score_row]
            before._sheet = sheet
            return gains, None
        now = Readings(self._arena, self._places, sheet)
        if begun is not None:
            before = self._merged(begun, self._first_readings(now._sheet), before)
        for name in task.memory:
            setattr(now, name, getattr(before, name).copy())
        self._now = now
        is_late = now._sheet[1][-1]
        rewards, ended, won = self._judge(now, before)
        ended = self._column(ended, np.bool_) | now._sheet[1][0]  # whether it is destroyed
        gains = self._column(rewards, np.float64)
        if math.isnan(gains.dot(gains)):
            raise Error("judge has given a reward that is not a number")
        return gains, (ended, is_late, self._column(won, np.bool_))

    def observe(self) -> Floats:
        if not self._has_observe:
            return self._now._sheet[2]
        rows = np.asarray(self.task.observe(self._now))
        if rows.ndim != 2 or len(rows) != self.count:
            raise Error(f"observe must return a row for each world, not the shape {rows.shape}")
        clipped: Floats = np.minimum(np.maximum(rows, -LIMIT), LIMIT).astype(np.float32)
        if math.isnan(clipped.sum()):
            raise Error("observe has given a value that is not a number")
        return clipped

    def draw(self, index: int) -> NDArray[np.uint8]:
        world = self.copy_world(index)
        is_aimed = (
            self.task.site is not None and world.active.body == world.system[self.site[0]].name
        )
        return world.scene(target=self.target, site=self.site[1:] if is_aimed else None).pixels()

    def _judge(self, now: Readings, before: Readings) -> Verdicts:
        verdicts = self.task.judge(now, before)
        if not isinstance(verdicts, tuple | list) or len(verdicts) != 3:
            raise Error("judge must return three things: the rewards, what has ended, and what won")
        for name in self.task.memory:
            kept, like = getattr(now, name), getattr(before, name)
            if getattr(kept, "shape", None) != like.shape:
                setattr(now, name, np.full_like(like, kept))
        return verdicts

    def _first_readings(self, sheet: Sheet) -> Readings:
        readings = Readings(self._arena, self._places, sheet)
        for name, value in self.task.memory.items():
            first = np.asarray(value)
            kind = np.float64 if first.dtype.kind in "iu" else first.dtype
            setattr(readings, name, np.full((self.count, *first.shape), first, kind))
        return readings

    def _merged(self, chosen: Flags, new: Readings, old: Readings) -> Readings:
        merged = Readings(self._arena, self._places, merge_sheets(chosen, new._sheet, old._sheet))
        for name in self.task.memory:
            setattr(merged, name, np.where(chosen, getattr(new, name).T, getattr(old, name).T).T)
        return merged

    def _column(self, given: ArrayLike, kind: type) -> NDArray[Any]:
        column: NDArray[Any] = np.array(given, kind)
        if column.shape == (self.count,):
            return column
        if column.ndim > 0:
            raise Error(f"judge must give one value for each world, not the shape {column.shape}")
        return column.repeat(self.count)


def _key_of(key: object) -> Any:  # noqa: ANN401
    """A task's vessel may be one of the world that its own was copied from."""
    return getattr(key, "id", key)


def _is_own(task: Task, method: str) -> bool:
    return getattr(getattr(task, method), "__func__", None) is not getattr(Task, method)
