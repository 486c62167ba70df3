"""Gymnasium environments, flown by the engine. Importing this module registers them."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from periapse import tasks
from periapse._arguments import Path
from periapse._batch import LIMIT, Batch, Floats
from periapse._records import Error
from periapse._task import Flags, Readings, Task
from periapse._world import World

try:
    import gymnasium
except ModuleNotFoundError as missing:
    missing.add_note("periapse.learning needs it: pip install gymnasium")
    raise

from gymnasium.spaces import Box, Space
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

__all__ = ["FlightEnv", "FlightVectorEnv", "Readings", "Task"]

Info: TypeAlias = dict[str, Any]
TaskKey: TypeAlias = Task | type[Task] | str  # itself, its class, or a built-in one's name

_BUILT_IN: dict[str, type[Task]] = {name.lower(): getattr(tasks, name) for name in tasks.__all__}
_RENDERING = {"render_modes": ["rgb_array"], "render_fps": 10}
_NO_EPISODE = "no episode is under way: call reset first"


def _task_of(key: TaskKey) -> Task:
    kind = _BUILT_IN.get(key) if isinstance(key, str) else key
    task = kind() if isinstance(kind, type) else kind
    if not isinstance(task, Task):
        raise Error(f"{key!r} is neither a Task nor one of {', '.join(_BUILT_IN)}")
    return task


def _spaces_of(batch: Batch) -> tuple[Space[Any], Space[Any]]:
    actions = Box(-1, 1, (batch.action_size,), np.float32)
    return actions, Box(-LIMIT, LIMIT, (batch.observation_size,), np.float32)


def _metadata_for(metadata: Info, batch: Batch, render_mode: str | None) -> Info:
    if render_mode not in (None, *metadata["render_modes"]):
        raise Error(f"there is no render mode {render_mode!r}; there is 'rgb_array'")
    return {**metadata, "render_fps": max(1, round(1 / batch.interval))}


class FlightEnv(gymnasium.Env[Floats, ArrayLike]):
    """One world of a task. `info["is_success"]` tells whether the episode has been won."""

    metadata = _RENDERING

    def __init__(
        self, task: TaskKey, render_mode: str | None = None, terrain: Path | None = None
    ) -> None:
        self._batch = Batch(_task_of(task), 1, 1, terrain)
        self._is_under_way = False
        self.metadata = _metadata_for(self.metadata, self._batch, render_mode)
        self.render_mode = render_mode
        self.action_space, self.observation_space = _spaces_of(self._batch)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._batch.begin(0, self.np_random)
        self._batch.reset(np.ones(1, np.bool_))
        self._is_under_way = True
        return self._batch.observe()[0], {}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        if not self._is_under_way:
            raise Error(_NO_EPISODE)
        rewards, endings = self._batch.step(np.asarray(action)[np.newaxis], None)
        if endings is None:
            return self._batch.observe()[0], rewards.item(), False, False, {"is_success": False}
        ended, late, won = endings
        terminated = ended.item()
        truncated = late.item() and not terminated
        self._is_under_way = not (terminated or truncated)
        info = {"is_success": won.item()}
        return self._batch.observe()[0], rewards.item(), terminated, truncated, info

    def render(self) -> Any:  # noqa: ANN401
        """Return a picture of 400 rows of 600 RGB pixels, or None without a render mode."""
        return self._batch.draw(0) if self.render_mode else None

    def copy_world(self) -> World:
        """Return the world as it is now, to inspect, draw or save."""
        return self._batch.copy_world(0)


class FlightVectorEnv(VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """Many worlds of a task, stepped in C++ on at most `threads` threads, or with 0, one a core.

    It gives just what Gymnasium's `SyncVectorEnv` of as many `FlightEnv` would. So a world whose
    episode has ended starts another on the next step, and ignores that step's action.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, **_RENDERING}

    def __init__(
        self,
        task: TaskKey,
        num_envs: int = 1,
        threads: int = 0,
        render_mode: str | None = None,
        terrain: Path | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if max_episode_steps is not None and max_episode_steps < 1:
            raise Error("max_episode_steps must be at least 1")
        self._batch = Batch(_task_of(task), num_envs, threads, terrain)
        self._most_steps = max_episode_steps
        self._steps = np.zeros(num_envs, np.int64)
        self._plain_flags = np.array([[False], [False], [False], [True]]).repeat(num_envs, axis=1)
        self._has_begun = False
        self._ended: Flags | None = None  # None rather than all false, which is the usual case
        self._random = [seeding.np_random() for _ in range(num_envs)]  # each with its seed
        self.metadata = _metadata_for(self.metadata, self._batch, render_mode)
        self.render_mode = render_mode
        self.num_envs = num_envs
        self.single_action_space, self.single_observation_space = _spaces_of(self._batch)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    @property  # type: ignore[misc]
    def np_random(self) -> Any:  # noqa: ANN401
        """Each world's generator."""
        return tuple(generator for generator, _ in self._random)

    @property
    def np_random_seed(self) -> Any:  # noqa: ANN401
        """Each world's seed."""
        return tuple(seed for _, seed in self._random)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Restart every world, or those of `options["reset_mask"]`.

        One seed stands for `seed`, `seed + 1` and so on.
        """
        chosen = self._chosen_by(options or {})
        seeds = self._seeds_of(seed)
        for index in np.flatnonzero(chosen).tolist():
            if seeds[index] is not None:
                self._random[index] = seeding.np_random(seeds[index])
        self._begin(chosen)
        self._batch.reset(chosen)
        self._has_begun = True
        if self._ended is not None:
            self._ended = self._ended & ~chosen
        return self._batch.observe(), {}

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        if not self._has_begun:
            raise Error(_NO_EPISODE)
        begun = self._ended
        if begun is not None:
            self._batch.check(actions)
            self._begin(begun)
        rewards, endings = self._batch.step(actions, begun)
        flags = self._plain_flags.copy()
        terminated, truncated, won, going = flags[0], flags[1], flags[2], flags[3]
        if endings is not None:
            terminated, late, won = endings
            truncated = late > terminated
        if begun is not None:
            going = ~begun
            rewards[begun], terminated[begun], won[begun] = 0, False, False
        if self._most_steps is not None:
            self._steps += going
            truncated |= self._steps >= self._most_steps
        self._ended = None
        if endings is not None or self._most_steps is not None:
            ended = terminated | truncated
            self._ended = ended if np.count_nonzero(ended) else None
        info = {"is_success": won, "_is_success": going} if begun is None or going.any() else {}
        return self._batch.observe(), rewards, terminated, truncated, info

    def render(self) -> Any:  # noqa: ANN401
        """Return each world's picture, or None without a render mode."""
        return tuple(map(self._batch.draw, range(self.num_envs))) if self.render_mode else None

    def copy_world(self, index: int) -> World:
        """Return one world as it is now, to inspect, draw or save."""
        return self._batch.copy_world(range(self.num_envs)[index])

    def _begin(self, chosen: Flags) -> None:
        for index in chosen.nonzero()[0].tolist():
            self._batch.begin(index, self._random[index][0])
            self._steps[index] = 0

    def _chosen_by(self, options: Info) -> Flags:
        chosen: Flags = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise Error(f"a reset_mask is {self.num_envs} booleans, one for each world")
        if not (self._has_begun or chosen.all()):
            raise Error("the first reset must be of every world")
        return chosen

    def _seeds_of(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise Error(f"expected {self.num_envs} seeds, not {len(seed)}")
        return [None if each is None else int(each) for each in seed]


for _name, _given in [("Task", {}), *((name.title(), {"task": name}) for name in _BUILT_IN)]:
    gymnasium.register(
        f"periapse/{_name}-v0",
        entry_point=f"{__name__}:FlightEnv",
        vector_entry_point=f"{__name__}:FlightVectorEnv",
        kwargs=_given,
    )
