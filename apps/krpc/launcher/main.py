"""Runs the script as `python SCRIPT` would, and tells the server why it ended."""

from __future__ import annotations

import _thread
import atexit
import builtins
import contextlib
import gc
import io
import operator
import os
import sys
import time
import traceback
import types
from pathlib import Path
from typing import NoReturn

from . import clocks, seeds, spins, threads, windows
from .scheduler import Scheduler, microseconds
from .world import World

FAILED = 1
BAD_INPUT = 2
HERE = Path(__file__).parent


def finish(world: World, status: int, reason: str = "") -> NoReturn:
    """At once: the other threads wait for a turn that will never come."""
    try:
        for file in gc.get_objects():  # the script's own among them, which it may have left open
            if issubclass(type(file), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
                with contextlib.suppress(OSError, ValueError):
                    file.flush()
    finally:
        world.end(status, reason)


def catch_exit(world: World) -> None:
    """`os._exit` would take the world with it."""

    def leave(status: int) -> NoReturn:
        status = operator.index(status) & 0xFF
        world.end(FAILED if status else 0, f"it exited with status {status}", status)

    for module in (os, sys.modules[os.name]):
        vars(module).update(_exit=leave)


def own_frames(stack: traceback.StackSummary) -> list[traceback.FrameSummary]:
    return [
        frame
        for frame in stack
        if Path(frame.filename).parent != HERE and frame.filename != "<string>"
    ]


def place_of(thread: int | None, script: Path) -> str:
    """The innermost line of the script's own files that a thread is at."""
    frame = sys._current_frames().get(thread or 0)
    for line in reversed(own_frames(traceback.extract_stack(frame))) if frame else ():
        file = Path(line.filename).resolve()
        if script.parent in file.parents and "site-packages" not in file.parts:
            return f" at {file.name}:{line.lineno}"
    return ""


def print_failure(error: BaseException) -> str:
    """Return its last line."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = own_frames(report.stack)
    sys.stderr.writelines(report.format())
    return traceback.format_exception_only(type(error), error)[-1].strip()


def watch(world: World, scheduler: Scheduler, script: Path, patience: float) -> None:
    """Start a real thread, which ends a script that holds the turn without ever waiting."""
    real_sleep, real_input = time.sleep, builtins.input
    asking = []

    def ask(prompt: object = "") -> str:
        asking.append(prompt)
        try:
            return real_input(prompt)
        finally:
            asking.pop()
            scheduler.turns += 1

    def guard() -> None:
        progress = -1
        while progress != scheduler.turns + scheduler.now or asking:
            progress = scheduler.turns + scheduler.now
            real_sleep(patience)
        place = place_of(scheduler.current.thread, script)
        reason = f"it ran{place} for {patience:g} s of wall time with no call, sleep or wait"
        finish(world, FAILED, reason)

    builtins.input = ask
    _thread.start_new_thread(guard, ())


def run(script: Path, arguments: list[str]) -> tuple[int, str]:
    """Return the exit status, and the reason for it."""
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(
        {"__file__": str(Path(arguments[0]).absolute()), spins.HOOK: time.monotonic}
    )
    sys.argv = arguments
    sys.path[0] = str(script.parent)
    try:
        exec(spins.compile_script(script.read_bytes(), arguments[0]), vars(module))
    except SystemExit as request:
        if request.code in (None, 0):
            return 0, ""
        if not isinstance(request.code, int):
            print(request.code, file=sys.stderr)
            return FAILED, str(request.code)
        return FAILED, f"it exited with status {request.code}"
    except BaseException as error:
        return FAILED, print_failure(error)
    return 0, ""


def fly(world: World, call_time: float, patience: float, command: list[str]) -> tuple[int, str]:
    """Return the exit status, and the reason for it."""
    script = Path(command[0]).resolve()
    main_thread = _thread.get_ident()

    def stop(reason: str) -> NoReturn:
        finish(world, FAILED, f"{reason or 'it reached the limit'}{place_of(main_thread, script)}")

    scheduler = Scheduler(world, microseconds(world.tick), microseconds(call_time), stop)
    watch(world, scheduler, script, patience)
    catch_exit(world)
    # Before any import that could keep the real ones, as `from time import sleep` does.
    clocks.install(scheduler)
    threads.install(scheduler)
    if os.name == "nt":
        windows.install(scheduler)
    try:
        from . import client
    except ImportError as error:
        advice = "run pip install krpc, or name another Python with --python"
        return BAD_INPUT, f"{sys.executable} cannot import krpc ({error}); {advice}"
    client.install(scheduler, world)
    seeds.install()
    status, reason = run(script, command)
    if status == 0:
        threads.join_all()
    atexit._run_exitfuncs()
    return status, reason


def main() -> NoReturn:
    library, orders, notices, call_time, patience, count, *words = sys.argv[1:]
    command_line, command = words[: int(count)], words[int(count) :]
    try:
        world = World(library, command_line, int(orders), int(notices))
    except OSError as error:
        sys.exit(str(error))
    status, reason = FAILED, "it was interrupted"
    try:
        status, reason = fly(world, float(call_time), float(patience), command)
    except BaseException as error:  # such as Ctrl-C, while the last threads are awaited
        reason = print_failure(error)
    finally:
        finish(world, status, reason)
