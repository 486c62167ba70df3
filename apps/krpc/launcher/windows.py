"""What Python does in other ways on Windows: some waits, and the text that it pipes."""

from __future__ import annotations

import _thread
import functools
import importlib
import io
import os
import subprocess
import sys
import threading
import types
from _thread import start_new_thread  # the real one, before `threads` replaces it
from typing import Callable

from .clocks import select_on_clock
from .scheduler import Scheduler


class PipeReader:
    """A thread in wall time, with which `subprocess` drains a pipe.

    One that took turns would keep its turn while it waited for the other program, which may itself
    be waiting for its input, or for its other pipe to be drained.
    """

    def __init__(self, target: Callable[..., object], args: tuple[object, ...]) -> None:
        self._work = functools.partial(target, *args)
        self._running = _thread.allocate_lock()

    def start(self) -> None:
        self._running.acquire()
        start_new_thread(self._run, ())

    def _run(self) -> None:
        try:
            self._work()
        finally:
            self._running.release()

    def join(self, timeout: float | None = None) -> None:
        if self._running.acquire(timeout=-1 if timeout is None else max(0, timeout)):
            self._running.release()

    def is_alive(self) -> bool:
        return self._running.locked()


def _print_utf8() -> None:
    """As the command does, to the same streams. A code page could not spell every vessel's name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and "PYTHONIOENCODING" not in os.environ:
            stream.reconfigure(encoding="utf-8", errors=stream.errors, newline="\n")


def install(scheduler: Scheduler) -> None:
    """After `threads`, whose locks asyncio must take."""
    _print_utf8()
    vars(subprocess)["threading"] = types.SimpleNamespace(Thread=PipeReader, Lock=threading.Lock)
    proactor = importlib.import_module("asyncio.windows_events").IocpProactor
    proactor.select = select_on_clock(scheduler, proactor.select)
