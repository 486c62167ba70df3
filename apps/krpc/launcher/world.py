"""The server, in the command's shared library. entry.hpp and lockstep.hpp have its interface."""

from __future__ import annotations

import ctypes
import os
import struct
from typing import Callable, NoReturn

ANSWER = struct.Struct("<IB")
NEWS = struct.Struct("<I?I")
MOST_TICKS = 10_000  # for one answer, so that the script sees an interrupt soon
GOING, AT_LIMIT, IDLE = range(3)
NO_MAIL, FRAME, CLOSED = b"\0", b"\1", b"\2"

# A client's connection for calls, whether its call has stopped waiting, and its streams' update.
News = tuple[int, bool, bytes]


class World:
    """It moves only when asked. If it cannot be opened, the process ends."""

    def __init__(self, path: str, command_line: list[str], orders: int, notices: int) -> None:
        # A `PyDLL` keeps the global lock, and no `argtypes` are given: either would cost more time
        # than most calls take. By default, an `int` goes as C's, and `bytes` as a pointer.
        library = ctypes.PyDLL(path)
        for name in ("receive", "call", "advance"):
            getattr(library, f"periapse_command_{name}").restype = ctypes.py_object
        library.periapse_command_open.restype = ctypes.c_double
        words = (ctypes.c_char_p * len(command_line))(*map(os.fsencode, command_line))
        self.tick: float = library.periapse_command_open(
            len(words), words, orders, notices, ctypes.pythonapi.PyBytes_FromStringAndSize
        )
        self.connect: Callable[[bool], int] = library.periapse_command_connect
        self.close: Callable[[int], object] = library.periapse_command_close
        self.send: Callable[[int, bytes, int], object] = library.periapse_command_send
        self.receive: Callable[[int], bytes] = library.periapse_command_receive
        self.call: Callable[[int, bytes, int], bytes] = library.periapse_command_call
        self._advance: Callable[[int, bool], bytes] = library.periapse_command_advance
        self._end: Callable[[int, bytes], NoReturn] = library.periapse_command_end
        self._process = os.getpid()
        self._exit = os._exit

    def advance(self, ticks: int, is_attentive: bool) -> tuple[int, int, list[News]]:
        """Run at most so many ticks. Return how many ran, how the world stands, and the news."""
        data = self._advance(ticks if ticks < MOST_TICKS else MOST_TICKS, is_attentive)
        ticks, standing = ANSWER.unpack_from(data)
        news = []
        place = ANSWER.size
        while place < len(data):
            connection, is_answered, size = NEWS.unpack_from(data, place)
            place += NEWS.size + size
            news.append((connection, is_answered, data[place - size : place]))
        return ticks, standing, news

    def end(self, status: int, reason: str, fork_status: int | None = None) -> NoReturn:
        """Write the files and the account. A forked copy of the script only exits."""
        if os.getpid() != self._process:
            self._exit(status if fork_status is None else fork_status)
        line = reason.lstrip().partition("\n")[0]
        self._end(status, line.encode(errors="backslashreplace"))
