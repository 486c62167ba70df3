"""From what people write to what the engine takes."""

import os
from typing import TypeAlias, overload

from periapse import _engine
from periapse._records import Error

Path: TypeAlias = str | os.PathLike[str]
Duration: TypeAlias = float | str  # seconds, or text such as "15m" or "1y 20d"
Length: TypeAlias = float | str  # metres, or text such as "80km"


def encoded(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise Error("a file's name cannot hold a null character")
    return name


@overload
def metres(length: Length) -> float: ...
@overload
def metres(length: None) -> None: ...
def metres(length: Length | None) -> float | None:
    return _engine.parse_length(length) if isinstance(length, str) else length


@overload
def seconds(duration: Duration, system: _engine.System) -> float: ...
@overload
def seconds(duration: None, system: _engine.System) -> None: ...
def seconds(duration: Duration | None, system: _engine.System) -> float | None:
    """Days and years are those of the system's home world."""
    return system.parse_duration(duration) if isinstance(duration, str) else duration


def thread_count(threads: int) -> int:
    if threads < 0:
        raise Error("threads must be at least 1, or 0 for one a core")
    return threads
