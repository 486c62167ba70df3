"""Puts threads and their locks on the scheduler.

Conditions, events, queues and the rest are built from `threading`'s locks, and so follow.
"""

from __future__ import annotations

import _thread
import collections
import itertools
import sys
import threading
import time
import types
from typing import Any, Callable, ClassVar

from .scheduler import READ_WEIGHT, Scheduler, Task, microseconds


class Waiters:
    """Threads that wait for the same thing, in the order that they came."""

    scheduler: ClassVar[Scheduler]

    def __init__(self) -> None:
        self.tasks: collections.deque[Task] = collections.deque()

    def wait(self, timeout: float | None, listens: bool = True) -> bool:
        """Return whether it was woken in time. What it waits for may be a stream, if it listens."""
        scheduler = self.scheduler
        task = scheduler.current
        self.tasks.append(task)
        scheduler.listeners += listens
        try:
            scheduler.sleep(None if timeout is None else microseconds(timeout))
            return task not in self.tasks
        finally:
            scheduler.listeners -= listens
            if task in self.tasks:
                self.tasks.remove(task)

    def wake_first(self) -> None:
        self.scheduler.wake(self.tasks.popleft())

    def wake_all(self) -> None:
        while self.tasks:
            self.wake_first()


class Lock:
    """It passes straight to the first waiter, so that a thread in a loop cannot starve another."""

    def __init__(self) -> None:
        self._is_held = False
        self._waiters: Waiters | None = None

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not self._is_held:
            self._is_held = True
            return True
        if not blocking:
            return False
        self._waiters = self._waiters or Waiters()
        return self._waiters.wait(None if timeout < 0 else timeout)

    def release(self, *_: object) -> None:
        if not self._is_held:
            raise RuntimeError("release unlocked lock")
        if self._waiters and self._waiters.tasks:
            self._waiters.wake_first()
        else:
            self._is_held = False

    def locked(self) -> bool:
        return self._is_held

    def _at_fork_reinit(self) -> None:
        self._is_held, self._waiters = False, None

    __enter__ = acquire
    __exit__ = release


class RLock:
    held: ClassVar[int] = 0  # how many are

    def __init__(self) -> None:
        self._at_fork_reinit()

    def _at_fork_reinit(self) -> None:
        self._lock = Lock()
        self._owner: int | None = None
        self._depth = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        caller = _thread.get_ident()
        if self._owner != caller:
            if not self._lock.acquire(blocking, timeout):
                return False
            self._owner = caller
            RLock.held += 1
        self._depth += 1
        return True

    def release(self, *_: object) -> None:
        if self._owner != _thread.get_ident():
            raise RuntimeError("cannot release un-acquired lock")
        self._depth -= 1
        if self._depth == 0:
            self._owner = None
            RLock.held -= 1
            self._lock.release()

    __enter__ = acquire
    __exit__ = release

    # `threading.Condition` looks for the next four; for the first, from Python 3.14.
    def locked(self) -> bool:
        return self._lock.locked()

    def _is_owned(self) -> bool:
        return self._owner == _thread.get_ident()

    def _release_save(self) -> int:
        depth, self._depth = self._depth, 1
        self.release()
        return depth

    def _acquire_restore(self, depth: int) -> None:
        self.acquire()
        self._depth = depth


class Life:
    """Of one started thread."""

    living: ClassVar[list[Life]] = []

    def __init__(self, thread: threading.Thread) -> None:
        self.thread = thread
        self.task = Task()
        self.mourners = Waiters()
        Life.living.append(self)

    @classmethod
    def of(cls, thread: threading.Thread) -> Life | None:
        return next((life for life in cls.living if life.thread is thread), None)


def join(thread: threading.Thread, timeout: float | None = None) -> None:
    if thread.ident is None or thread is threading.current_thread():
        raise RuntimeError("cannot join the current thread, or one that has not started")
    if life := Life.of(thread):
        life.mourners.wait(timeout, listens=False)


def join_all() -> None:
    """Wait, as Python does at its end, for every thread that is not a daemon."""
    for finish in reversed(getattr(threading, "_threading_atexits", [])):
        finish()
    while others := [life.thread for life in Life.living if not life.thread.daemon]:
        join(others[0])


def cancel(thread: threading.Thread) -> None:
    if life := Life.of(thread):
        life.task.is_cancelled = True
        Waiters.scheduler.wake(life.task)


def _install_threads(scheduler: Scheduler) -> None:
    kind: Any = threading.Thread
    real_start, real_bootstrap = kind.start, kind._bootstrap

    def start(thread: threading.Thread) -> None:
        if thread.ident is None:
            scheduler.wake(Life(thread).task)
        real_start(thread)

    def bootstrap(thread: threading.Thread) -> None:
        life = Life.of(thread)
        assert life is not None
        scheduler.enter(life.task)
        try:
            real_bootstrap(thread)
        finally:
            Life.living.remove(life)
            life.mourners.wake_all()
            scheduler.leave()

    def is_alive(thread: threading.Thread) -> bool:
        scheduler.spend(thread, READ_WEIGHT)
        return thread is threading.main_thread() or Life.of(thread) is not None

    def start_bare(
        work: Callable[..., object],
        arguments: tuple[object, ...],
        keywords: dict[str, object] | None = None,
    ) -> int | None:
        thread = threading.Thread(target=work, args=arguments, kwargs=keywords, daemon=True)
        thread.start()
        return thread.ident

    kind.start, kind._bootstrap, kind.join, kind.is_alive = start, bootstrap, join, is_alive
    setattr(_thread, "start_new_thread", start_bare)  # noqa: B010


def _charge_polls(scheduler: Scheduler, kind: type, *names: str) -> None:
    """A loop may spin on these for another thread, which must then get its turn."""

    def charged(real: Callable[[object], object]) -> Callable[[object], object]:
        def poll(subject: object) -> object:
            if not sys._getframe(1).f_globals["__name__"].startswith("threading"):
                scheduler.spend(subject, READ_WEIGHT)
            return real(subject)

        return poll

    for name in names:
        setattr(kind, name, charged(getattr(kind, name)))


def _hash_in_order(*kinds: type) -> None:
    """The standard library keeps these in sets, whose order would follow their addresses."""
    serials = itertools.count()

    def serial_of(subject: object) -> int:
        return int(vars(subject).setdefault("_periapse_serial", next(serials)))

    for kind in kinds:
        setattr(kind, "__hash__", serial_of)  # noqa: B010


def _install_import_locks() -> None:
    """A thread may lose its turn in the middle of an import, which the next one then waits for."""
    locks = types.SimpleNamespace(allocate_lock=Lock, RLock=RLock, get_ident=_thread.get_ident)
    vars(sys.modules["_frozen_importlib"]).update(_thread=locks)


def _install_processes() -> None:
    """Another process could not share the clock, so each is a thread."""
    import concurrent.futures
    import multiprocessing
    import multiprocessing.dummy as stand_ins

    class Process(threading.Thread):
        terminate = kill = cancel

    class ProcessPoolExecutor(concurrent.futures.ThreadPoolExecutor):
        def __init__(
            self,
            max_workers: int | None = None,
            mp_context: object = None,
            initializer: Callable[..., object] | None = None,
            initargs: tuple[Any, ...] = (),
            max_tasks_per_child: int | None = None,
        ) -> None:
            super().__init__(max_workers, "", initializer, initargs)

    vars(concurrent.futures).update(ProcessPoolExecutor=ProcessPoolExecutor)
    vars(multiprocessing).update(get_context=lambda method=None: multiprocessing)
    for name in ("Queue", "JoinableQueue", "Event", "Lock", "RLock", "Pipe", "Pool", "Manager"):
        setattr(multiprocessing, name, getattr(stand_ins, name))
    setattr(multiprocessing, "Process", Process)  # noqa: B010


def install(scheduler: Scheduler) -> None:
    Waiters.scheduler = scheduler
    vars(threading).update(Lock=Lock, _allocate_lock=Lock, RLock=RLock, _time=time.monotonic)
    _install_threads(scheduler)
    _install_import_locks()
    import concurrent.futures
    import queue

    vars(queue).update(SimpleQueue=vars(queue)["_PySimpleQueue"], time=time.monotonic)
    _charge_polls(scheduler, threading.Event, "is_set")
    _charge_polls(scheduler, queue.Queue, "empty", "qsize", "get_nowait")
    _hash_in_order(threading.Thread, concurrent.futures.Future)
    _install_processes()
