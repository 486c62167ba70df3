"""Puts `time`, `datetime` and asyncio's waits on the virtual clock."""

from __future__ import annotations

import datetime
import gc
import selectors
import subprocess
import sys
import time
import types
from typing import Any, Callable

from .scheduler import READ_WEIGHT, Scheduler, microseconds

EPOCH = 1_700_000_000  # s; the date is the same in every run
UPTIME = 1000  # s on the monotonic clocks at the start
RESOLUTION = 1e-9  # s, as Linux gives it; asyncio fires its timers this much early

Select = Callable[..., object]


class _Unbound:
    """Like the built-in that it replaces, it takes no `self` in a class, as in `logging`."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function

    def __call__(self, *given: object) -> object:
        return self.function(*given)


def _replace(name: str, function: Callable[..., object]) -> None:
    setattr(time, name, _Unbound(function))


def install(scheduler: Scheduler) -> None:
    def read() -> int:
        scheduler.spend(read, READ_WEIGHT)
        return scheduler.now

    def sleep(seconds: float) -> None:
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        if microseconds(seconds) > scheduler.call_time:
            scheduler.sleep(microseconds(seconds))
        else:
            read()  # so short that it is only a way to spin
            scheduler.sleep(microseconds(seconds))

    def clock(name: str, start: int) -> None:
        _replace(name, lambda: start + read() / 1e6)
        _replace(name + "_ns", lambda: start * 10**9 + read() * 1000)

    def start_of(clock_id: int) -> int:
        return EPOCH if clock_id == time.CLOCK_REALTIME else UPTIME

    _spare_subprocess()
    clock("time", EPOCH)
    for name in ("monotonic", "perf_counter", "process_time", "thread_time"):
        clock(name, UPTIME)
    if hasattr(time, "clock_gettime"):
        _replace("clock_gettime", lambda clock_id: start_of(clock_id) + read() / 1e6)
        _replace("clock_gettime_ns", lambda clock_id: start_of(clock_id) * 10**9 + read() * 1000)
    _replace("sleep", sleep)
    _install_resolution()
    _install_calendar()
    _install_selector(scheduler)


def _install_resolution() -> None:
    real = time.get_clock_info

    def describe(name: Any) -> object:  # noqa: ANN401
        return types.SimpleNamespace(**vars(real(name)) | {"resolution": RESOLUTION})

    _replace("get_clock_info", describe)


def _install_calendar() -> None:
    def now_by_default(convert: Callable[[float], object]) -> Callable[..., object]:
        return lambda seconds=None: convert(time.time() if seconds is None else seconds)

    for name in ("localtime", "gmtime", "ctime"):
        _replace(name, now_by_default(getattr(time, name)))
    strftime = time.strftime
    _replace("strftime", lambda form, *when: strftime(form, *(when or [time.localtime()])))

    def now(cls: type[datetime.datetime], tz: datetime.tzinfo | None = None) -> datetime.datetime:
        return cls.fromtimestamp(time.time(), tz)

    def utcnow(cls: type[datetime.datetime]) -> datetime.datetime:
        return now(cls, datetime.timezone.utc).replace(tzinfo=None)

    _patch_builtin(datetime.datetime, now=now, utcnow=utcnow)
    _patch_builtin(datetime.date, today=lambda cls: cls.fromtimestamp(time.time()))


def _patch_builtin(kind: type, **class_methods: Callable[..., object]) -> None:
    """Replace class methods of a built-in type in place, which `setattr` refuses to do.

    A subclass cannot stand in for the type. Extensions such as pandas look it up by name and derive
    C types from it, which crash the garbage collector if their base is a Python class.
    """
    (members,) = gc.get_referents(vars(kind))  # the dictionary behind the read-only view
    members.update({name: classmethod(method) for name, method in class_methods.items()})
    # Python caches look-ups, and does not know of the change. The first name is 3.13's.
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


def _spare_subprocess() -> None:
    """Another program runs in wall time, so a wait for it takes no virtual time, like computing.

    Otherwise a wait with a timeout would poll by virtual sleeps, more of them on a slower machine.
    """
    vars(subprocess).update(time=types.SimpleNamespace(**vars(time)), _time=time.monotonic)


def select_on_clock(scheduler: Scheduler, real: Select) -> Select:
    """An event loop's wait for its files, made into looks at them and a virtual sleep."""

    def select(self: object, timeout: float | None = None) -> object:
        if ready := real(self, 0):
            return ready
        # Another thread may wake the loop, so it looks again in every tick.
        longest = scheduler.tick / 1e6
        time.sleep(longest if timeout is None else max(0, min(timeout, longest)))
        return real(self, 0)

    return select


def _install_selector(scheduler: Scheduler) -> None:
    usual = selectors.DefaultSelector
    members = {"select": select_on_clock(scheduler, usual.select)}
    setattr(selectors, "DefaultSelector", type("Selector", (usual,), members))  # noqa: B010
