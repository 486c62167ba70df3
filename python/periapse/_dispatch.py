"""Where the cases of a sweep are flown: on threads, or on a Dask cluster."""

import functools
import itertools
import os
import queue
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from periapse import _engine
from periapse._records import Error

if TYPE_CHECKING:
    from distributed import Client


class Future(Protocol):
    """What those of `concurrent.futures` and of Dask have in common."""

    def add_done_callback(self, callback: Callable[[Any], object], /) -> object: ...
    def result(self) -> bytes: ...
    def cancel(self) -> object: ...


class Workers(NamedTuple):
    submit: Callable[[int], Future]  # a case, by its index
    backlog: int  # how many cases to keep submitted


def fly_all(workers: Workers, indices: Iterable[int], take: Callable[[bytes], None]) -> None:
    """Hand `take` each result as it comes, on the calling thread."""
    waiting = iter(indices)
    pending: set[Future] = set()
    finished: queue.SimpleQueue[Future] = queue.SimpleQueue()
    try:
        while True:
            for index in itertools.islice(waiting, workers.backlog - len(pending)):
                future = workers.submit(index)
                pending.add(future)
                future.add_done_callback(finished.put)
            if not pending:
                return
            future = finished.get()
            pending.remove(future)
            take(future.result())
    finally:
        for future in pending:
            future.cancel()


def _core_count() -> int:
    """Of those that this process may use, where the system tells."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def on_threads(sweep: _engine.Sweep, threads: int) -> Iterator[Workers]:
    count = threads or _core_count()
    with ThreadPoolExecutor(count, "periapse-sweep") as pool:
        yield Workers(lambda index: pool.submit(sweep.fly, index), backlog=2 * count)


def _fly_case(stored: bytes, version: str, index: int) -> bytes:
    if version != _engine.version:
        raise Error(f"a worker has Periapse {_engine.version}, but the sweep is from {version}")
    return _restored(stored).fly(index)


@functools.lru_cache(maxsize=1)
def _restored(stored: bytes) -> _engine.Sweep:
    return _engine.restore_sweep(stored)


def _connect(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError as error:
        raise ImportError("a sweep on a cluster needs Dask: install periapse[dask]") from error
    return Client(address, set_as_default=False)


@contextmanager
def on_cluster(sweep: _engine.Sweep, cluster: "str | Client") -> Iterator[Workers]:
    with ExitStack() as stack:
        client = stack.enter_context(_connect(cluster)) if isinstance(cluster, str) else cluster
        # As a task's result and not scattered, so that Dask can make it again if its holder dies.
        stored = client.submit(bytes, sweep.store(), key=f"periapse-sweep-{uuid.uuid4().hex}")
        yield Workers(
            lambda index: client.submit(_fly_case, stored, _engine.version, index, pure=False),
            backlog=max(256, 4 * sum(client.nthreads().values())),
        )
