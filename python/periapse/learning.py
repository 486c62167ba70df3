"""Gymnasium environments, flown by the engine. Importing this module registers them."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from periapse import _engine
from periapse._arguments import Path, thread_count
from periapse._records import Error
from periapse._system import load_system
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

__all__ = ["FlightEnv", "FlightVectorEnv"]

_TASKS = ("ascent", "landing", "docking", "pursuit", "evasion")

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]


def _spaces_of(arena: _engine.Arena) -> tuple[Space[Any], Space[Any]]:
    _, actions, observations = arena.sizes()
    limit = _engine.observation_limit
    return Box(-1, 1, (actions,), np.float32), Box(-limit, limit, (observations,), np.float32)


def _refuse_rendering(render_mode: str | None) -> None:
    if render_mode is not None:
        raise Error("there are no render modes; copy_world().map() draws a picture")


class FlightEnv(gymnasium.Env[Floats, ArrayLike]):
    """One world of a task. `info["is_success"]` tells whether the episode has been won."""

    def __init__(self, task: str, render_mode: None = None, terrain: Path = "smooth") -> None:
        _refuse_rendering(render_mode)
        self._arena = _engine.Arena(task, 1, 1, load_system(terrain=terrain)._handle)
        draws, actions, _ = self._arena.sizes()
        self._draws, self._idle = np.zeros((1, draws)), np.zeros((1, actions))
        self.action_space, self.observation_space = _spaces_of(self._arena)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._draws = self.np_random.uniform(-1, 1, self._draws.shape)
        return self._arena.step(self._idle, [True], self._draws)[0][0], {}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        actions = np.asarray(action)[np.newaxis]
        observations, rewards, terminated, truncated, won = self._arena.step(
            actions, [False], self._draws
        )
        info = {"is_success": won.item()}
        return observations[0], rewards.item(), terminated.item(), truncated.item(), info

    def copy_world(self) -> World:
        """Return the world as it is now, to inspect, draw or save."""
        return World(self._arena.copy_world(0), 1)


class FlightVectorEnv(VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """Many worlds of a task, stepped in C++ on at most `threads` threads, or with 0, one a core.

    It gives just what Gymnasium's `SyncVectorEnv` of as many `FlightEnv` would. So a world whose
    episode has ended starts another on the next step, and ignores that step's action.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        task: str,
        num_envs: int = 1,
        threads: int = 0,
        render_mode: None = None,
        terrain: Path = "smooth",
    ) -> None:
        _refuse_rendering(render_mode)
        system = load_system(terrain=terrain)._handle
        self._arena = _engine.Arena(task, num_envs, thread_count(threads), system)
        draws, actions, _ = self._arena.sizes()
        self._draws, self._idle = np.zeros((num_envs, draws)), np.zeros((num_envs, actions))
        self._ended = np.zeros(num_envs, np.bool_)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]
        self.num_envs = num_envs
        self.single_action_space, self.single_observation_space = _spaces_of(self._arena)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Restart every world. One seed stands for `seed`, `seed + 1` and so on."""
        if options:
            raise Error(f"reset has no options, but was given {', '.join(options)}")
        if seed is not None:
            self._seed(range(seed, seed + self.num_envs) if isinstance(seed, int) else seed)
        self._ended.fill(True)
        return self.step(self._idle)[0], {}

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        restarts = self._ended
        for index in np.flatnonzero(restarts).tolist():
            self._draws[index] = self._generators[index].uniform(-1, 1, self._draws.shape[1])
        observations, rewards, terminated, truncated, won = self._arena.step(
            actions, restarts, self._draws
        )
        self._ended = terminated | truncated
        info = {"is_success": won, "_is_success": ~restarts}
        return observations, rewards, terminated, truncated, info

    def copy_world(self, index: int) -> World:
        """Return one world as it is now, to inspect, draw or save."""
        return World(self._arena.copy_world(range(self.num_envs)[index]), 1)

    def _seed(self, seeds: Sequence[int | None]) -> None:
        if len(seeds) != self.num_envs:
            raise Error(f"expected {self.num_envs} seeds, not {len(seeds)}")
        for index, seed in enumerate(seeds):
            if seed is not None:
                self._generators[index] = seeding.np_random(seed)[0]


for _task in _TASKS:
    gymnasium.register(
        f"periapse/{_task.title()}-v0",
        entry_point=f"{__name__}:FlightEnv",
        vector_entry_point=f"{__name__}:FlightVectorEnv",
        kwargs={"task": _task},
    )
