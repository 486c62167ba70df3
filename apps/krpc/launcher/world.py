"""The line to the server, which moves the world only when asked. lockstep.hpp has the format."""

from __future__ import annotations

import os
import select
from typing import NamedTuple

IDENTIFIER_SIZE = 16
GOING, AT_LIMIT, IDLE = range(3)


class News(NamedTuple):
    client: bytes
    is_answered: bool  # a call of its that had to wait
    update: bytes


def write_varint(value: int) -> bytes:
    digits = bytearray()
    while value >= 0x80:
        digits.append(value & 0x7F | 0x80)
        value >>= 7
    digits.append(value)
    return bytes(digits)


def read_varint(data: bytes, place: int) -> tuple[int, int]:
    """Return it, and the place after it."""
    value = shift = 0
    while data[place] >= 0x80:
        value |= (data[place] & 0x7F) << shift
        shift += 7
        place += 1
    return value | data[place] << shift, place + 1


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
        question = write_varint(ticks) + (b"\1" if is_attentive else b"\0")
        os.write(self._descriptor, bytes([len(question)]) + question)
        data = self._read()
        size, place = read_varint(data, 0)
        while len(data) < place + size:
            data += self._read()
        ticks, place = read_varint(data, place)
        standing = data[place]
        place += 1
        news = []
        while place < len(data):
            flag = place + IDENTIFIER_SIZE
            size, start = read_varint(data, flag + 1)
            news.append(News(data[place:flag], data[flag] == 1, data[start : start + size]))
            place = start + size
        return ticks, standing, news
