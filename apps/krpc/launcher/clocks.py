"""Puts `time`, `datetime` and asyncio's waits on the virtual clock."""

from __future__ import annotations

import datetime
import selectors
import time
from typing import Any, Callable

from .scheduler import READ_WEIGHT, Scheduler, microseconds

EPOCH = 1_700_000_000  # s; the date is the same in every run
UPTIME = 1000  # s on the monotonic clocks at the start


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

    clock("time", EPOCH)
    for name in ("monotonic", "perf_counter"):
        clock(name, UPTIME)
    _replace("sleep", sleep)
    _install_calendar()
    _install_selector(scheduler)


def _install_calendar() -> None:
    def now_by_default(convert: Callable[[float], object]) -> Callable[..., object]:
        return lambda seconds=None: convert(time.time() if seconds is None else seconds)

    for name in ("localtime", "gmtime", "ctime"):
        _replace(name, now_by_default(getattr(time, name)))
    strftime = time.strftime
    _replace("strftime", lambda form, *when: strftime(form, *(when or [time.localtime()])))

    real = datetime.datetime

    class StandIn(type):
        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, real) if cls is virtual else super().__instancecheck__(value)

    members: dict[str, Any] = {
        "__slots__": (),
        "__module__": "datetime",
        "now": classmethod(lambda cls, tz=None: cls.fromtimestamp(time.time(), tz)),
        "utcnow": classmethod(lambda cls: cls.now(datetime.timezone.utc).replace(tzinfo=None)),
    }
    virtual = StandIn("datetime", (real,), members)
    setattr(datetime, "datetime", virtual)  # noqa: B010


def _install_selector(scheduler: Scheduler) -> None:
    class Selector(selectors.DefaultSelector):
        def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
            if ready := super().select(0):
                return ready
            # Another thread may wake the loop, so it looks again in every tick.
            longest = scheduler.tick / 1e6
            time.sleep(longest if timeout is None else max(0, min(timeout, longest)))
            return super().select(0)

    setattr(selectors, "DefaultSelector", Selector)  # noqa: B010
