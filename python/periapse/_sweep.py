import itertools
import numbers
import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from periapse import _engine
from periapse._arguments import Path, encoded, thread_count
from periapse._dispatch import fly_all, on_cluster, on_threads
from periapse._picture import Picture
from periapse._records import Error, SweepSummary
from periapse._system import System, load_system
from periapse._world import World

if TYPE_CHECKING:
    from distributed import Client

Quantity: TypeAlias = float | str  # as a scenario's file takes it: 0.9, "80km" or "15m"
Value: TypeAlias = Quantity | bool | Path


@dataclass(frozen=True)
class Between:
    """`count` even steps of a grid, with both ends."""

    first: Quantity
    last: Quantity
    count: int


@dataclass(frozen=True)
class Uniform:
    low: Quantity
    high: Quantity


@dataclass(frozen=True)
class Normal:
    mean: Quantity
    deviation: Quantity


Spread: TypeAlias = Between | Uniform | Normal | Iterable[Value] | Value


def _word(value: object) -> bytes:
    if isinstance(value, bool | np.bool_):
        return b"true" if value else b"false"
    if isinstance(value, numbers.Real):
        return str(value if isinstance(value, numbers.Integral) else float(value)).encode()
    if isinstance(value, str | os.PathLike):
        return encoded(value)
    raise TypeError(f"a parameter's value is a number, a text or a flag, not {value!r}")


def _whole(name: str, number: int) -> int:
    if not 0 <= operator.index(number) < 2**32:
        raise Error(f"{name} must be from 0 to {2**32 - 1:,}")
    return number


def _fields(path: str, spread: Spread) -> tuple[str, str, list[bytes], int]:
    match spread:
        case Between(first, last, count):
            return path, "range", [_word(first), _word(last)], _whole("a count", count)
        case Uniform(low, high):
            return path, "uniform", [_word(low), _word(high)], 0
        case Normal(mean, deviation):
            return path, "normal", [_word(mean), _word(deviation)], 0
    if isinstance(spread, str) or not isinstance(spread, Iterable):
        return path, "list", [_word(spread)], 0
    if isinstance(spread, set | frozenset):
        raise TypeError(f"the values of {path} need an order, which a set does not have")
    values = itertools.islice(spread, _engine.sweep_case_limit() + 1)  # enough to be refused
    return path, "list", [_word(value) for value in values], 0


class SweepTable(Mapping[str, NDArray[Any]]):
    """The columns of `periapse sweep`'s table, by name. A figure that does not apply is NaN.

    `pandas.DataFrame(dict(table))` makes a frame of it, and a notebook shows its picture.
    """

    units: dict[str, str]  # by column; empty for none

    def __init__(self, handle: _engine.SweepTable) -> None:
        self._handle = handle
        columns = handle.columns()
        self.units = {name: unit for name, unit, _ in columns}
        self._columns = {name: np.asarray(cells) for name, _, cells in columns}
        self._columns["case"] = self._columns["case"].astype(np.int64)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __eq__(self, other: object) -> bool:
        return self.csv() == other.csv() if isinstance(other, SweepTable) else NotImplemented

    def __repr__(self) -> str:
        summary = self.summary()
        return f"<SweepTable: {summary.succeeded} of {summary.cases} succeeded>"

    def summary(self) -> SweepSummary:
        return self._handle.summary()

    def csv(self) -> str:
        return self._handle.csv()

    def save(self, path: Path, *, force: bool = False) -> None:
        """Write it as CSV. `force` replaces a file that is no sweep's table, or is read-only."""
        self._handle.save(encoded(path), force)

    def draw(self, *results: str) -> Picture:
        """Plot the named columns, or by default three telling ones, against each parameter."""
        return Picture(self._handle.draw(results))

    def _repr_svg_(self) -> str:
        return self.draw().svg()

    def _repr_png_(self) -> bytes:
        return self.draw().png()


class Sweep:
    """A scenario or a craft, over a grid or random dispersions of its values.

    `vary` maps paths in the scenario's file, such as "vessel.0.payload", to their values. It goes
    over the file's own [sweep] table, as do `samples`, the draws at each point of the grid, and
    `seed`. `to`, `land` and `returns` give a craft its trip, and `terrain` is as for `load`. It
    reads all of its files at once.
    """

    def __init__(
        self,
        source: Path,
        vary: Mapping[str, Spread] | None = None,
        *,
        samples: int | None = None,
        seed: int | None = None,
        system: System | Path | None = None,
        game: Path | None = None,
        to: str | None = None,
        land: bool = False,
        returns: bool = False,
        terrain: Path | None = None,
    ) -> None:
        bodies = system if system is None or isinstance(system, System) else load_system(system)
        self._handle = _engine.Sweep(
            encoded(source),
            [_fields(path, spread) for path, spread in (vary or {}).items()],
            None if samples is None else _whole("samples", samples),
            None if seed is None else _whole("a seed", seed),
            None if bodies is None else bodies._handle,
            encoded("" if game is None else game),
            (to or "", land, returns),
            encoded("" if terrain is None else terrain),
        )

    def __len__(self) -> int:
        return self._handle.size()

    def __repr__(self) -> str:
        return f"<Sweep of {len(self)} case{'' if len(self) == 1 else 's'}>"

    def __getstate__(self) -> bytes:
        return self._handle.store()

    def __setstate__(self, state: bytes) -> None:
        self._handle = _engine.restore_sweep(state)

    def world(self, case: int) -> World:
        """Make one case as it starts, to look into it or to fly it again."""
        return World(self._handle.world(_whole("a case", case)), threads=1)

    def run(
        self,
        *,
        threads: int = 0,
        cluster: "str | Client | None" = None,
        journal: Path | None = None,
        progress: Callable[[int, int], object] | None = None,
        force: bool = False,
    ) -> SweepTable:
        """Fly every case, on `threads` or on the Dask `cluster`: a scheduler's address or a client.

        The table is the same either way. Each result goes at once into the file `journal`, from
        which a later call goes on. `progress` is told how many cases are done, and of how many.
        `force` lets the journal replace a file that is no journal.
        """
        if threads != 0 and cluster is not None:
            raise Error("give threads or a cluster, and not both")
        journal_name = encoded("" if journal is None else journal)
        sweep = self._handle.for_old_journal(journal_name) or self._handle
        workers = (
            on_threads(sweep, thread_count(threads))
            if cluster is None
            else on_cluster(sweep, cluster)
        )
        with closing(_engine.SweepRun(sweep, journal_name, force)) as run:
            remaining = run.remaining()
            done = itertools.count(len(self) - len(remaining) + 1)

            def take(result: bytes) -> None:
                run.add(result)
                if progress is not None:
                    progress(next(done), len(self))

            with workers as ready:
                fly_all(ready, remaining, take)
            return SweepTable(run.table())
