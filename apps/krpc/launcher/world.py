"""The line to the server, which moves the world only when asked. lockstep.hpp has the format."""

from __future__ import annotations

import os
import select
import struct
from typing import NamedTuple

QUESTION = struct.Struct("<BH?")  # the first byte is the frame's length
ANSWER = struct.Struct("<IHB")
NEWS = struct.Struct("<16s?I")
MOST_TICKS = 10_000  # for one answer, so that the server sees an interrupt soon
GOING, AT_LIMIT, IDLE = range(3)


class News(NamedTuple):
    client: bytes
    is_answered: bool  # a call of its that had to wait
    update: bytes


class World:
    def __init__(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)
        self._descriptor = descriptor
        self._arrival = select.poll()
        self._arrival.register(descriptor, select.POLLIN)

    def _read(self) -> bytes:
        # A blocked read would also be woken, for nothing, when the server takes the question.
        self._arrival.poll()
        data = os.read(self._descriptor, 1 << 16)
        if not data:
            os._exit(1)  # the server has gone, and nothing here can move again
        return data

    def advance(self, ticks: int, is_attentive: bool) -> tuple[int, int, list[News]]:
        """Run at most so many ticks. Return how many ran, how the world stands, and the news."""
        question = QUESTION.pack(QUESTION.size - 1, min(ticks, MOST_TICKS), is_attentive)
        os.write(self._descriptor, question)
        data = self._read()
        while len(data) < ANSWER.size:
            data += self._read()
        size, ticks, standing = ANSWER.unpack_from(data)
        while len(data) < ANSWER.size + size:
            data += self._read()
        news = []
        place = ANSWER.size
        while place < len(data):
            client, is_answered, size = NEWS.unpack_from(data, place)
            place += NEWS.size + size
            news.append(News(client, is_answered, data[place - size : place]))
        return ticks, standing, news
