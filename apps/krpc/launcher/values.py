"""Encodes arguments and decodes results as the client does, but sooner.

Numbers and vectors go by `struct`. For the rest the client's own code is asked, and what it says is
remembered where the same values come again and again.
"""

from __future__ import annotations

import enum
import functools
import struct
from typing import Any, Callable, Optional

import krpc
from krpc import types
from krpc.decoder import Decoder
from krpc.platform import NAN
from krpc.schema import KRPC_pb2 as messages

# The short ways rest on the client's private members, so any other release goes the long way.
RELEASE: str = krpc.__version__
IS_KNOWN_RELEASE = RELEASE in ("0.5.4", "0.6.0", "0.7.0")

MEMORY = 1024  # values that are remembered for one parameter, or for one type of result
LONGEST_TEXT = 200  # that is remembered
NUMBER_FORMATS = {messages.Type.DOUBLE: "d", messages.Type.FLOAT: "f"}
DOUBLE_ITEM = b"\x0a\x08"  # the tag and the length of each number in a tuple

Decode = Callable[[bytes], object]
Encode = Callable[[object], Optional[bytes]]


def vector_size(kind: Any) -> int:  # noqa: ANN401
    """How many doubles a tuple holds; or 0, for any other type."""
    items = kind.value_types if isinstance(kind, types.TupleType) else []
    is_plain = all(
        item.protobuf_type.code == messages.Type.DOUBLE and not getattr(item, "nullable", False)
        for item in items
    )
    return len(items) if is_plain else 0


def _number_decoder(letter: str) -> Decode:
    unpack = struct.Struct("<" + letter).unpack

    def decode(data: bytes) -> object:
        (number,) = unpack(data)
        return number if number == number else NAN

    return decode


def _vector_decoder(size: int, real: Decode) -> Decode:
    layout = struct.Struct("<" + "2xd" * size)
    unpack, length = layout.unpack, layout.size

    def decode(data: bytes) -> object:
        if len(data) != length:
            return real(data)
        vector = unpack(data)
        total = sum(vector)
        return vector if total == total else real(data)

    return decode


def _object_decoder(client: object, make: type, real: Decode) -> Decode:
    """Each result is a new object, as it is from the client."""

    @functools.lru_cache(MEMORY)
    def id_in(data: bytes) -> int:
        return getattr(real(data), "_object_id", 0)

    return lambda data: make(client, number) if (number := id_in(data)) else real(data)


def _list_decoder(decode_item: Decode, real: Decode) -> Decode:
    def decode(data: bytes) -> object:
        if data == b"\0":  # a null, in protocol 0
            return real(data)
        return list(map(decode_item, messages.List.FromString(data).items[:]))

    return decode


def _make_decoder(client: object, kind: Any) -> Decode:  # noqa: ANN401
    def real(data: bytes) -> object:
        return Decoder.decode(client, data, kind)

    if letter := NUMBER_FORMATS.get(kind.protobuf_type.code):
        return _number_decoder(letter)
    if size := vector_size(kind):
        return _vector_decoder(size, real)
    if isinstance(kind, types.ClassType):
        return _object_decoder(client, kind.python_type, real)
    if isinstance(kind, types.ListType) and not getattr(kind.value_type, "nullable", False):
        return _list_decoder(_make_decoder(client, kind.value_type), real)
    if isinstance(kind, types.EnumerationType) or kind.python_type in (bool, int):
        return functools.lru_cache(MEMORY)(real)
    return real


@functools.cache
def decoder_for(client: object, kind: object) -> Decode | None:
    """None for a message, such as an event, with which the client has more to do."""
    return None if isinstance(kind, types.MessageType) else _make_decoder(client, kind)


def _remembering_encoder(real: Callable[[object], bytes]) -> Encode:
    known: dict[object, bytes] = {}

    def encode(value: Any) -> bytes | None:  # noqa: ANN401
        key: object
        if isinstance(value, types.ClassBase):
            key = type(value), value._object_id
        elif value is None or isinstance(value, (int, enum.Enum, types.DefaultArgument)):
            key = type(value), value
        elif type(value) is str and len(value) <= LONGEST_TEXT:
            key = value
        else:
            return None
        field = known.get(key)
        if field is None:
            if len(known) >= MEMORY:
                known.clear()
            field = known[key] = real(value)
        return field

    return encode


def encoder_for(kind: Any, real: Callable[[object], bytes]) -> Encode:  # noqa: ANN401
    """It gives the whole field that an argument takes in a call, as `real` does.

    It gives None for a value that is left to the client, and may raise where the client would. The
    value comes last in its field, so what comes before it is the same for any number or vector.
    """
    other = _remembering_encoder(real)
    if letter := NUMBER_FORMATS.get(kind.protobuf_type.code):
        number = struct.Struct("<" + letter)
        head = real(0.0)[: -number.size]
        return lambda value: head + number.pack(value) if isinstance(value, float) else other(value)
    if not (size := vector_size(kind)):
        return other
    layout = struct.Struct("<" + "2sd" * size)
    head = real((0.0,) * size)[: -layout.size]

    def encode(value: object) -> bytes | None:
        if type(value) is not tuple or len(value) != size:
            return other(value)
        items: list[object] = [DOUBLE_ITEM] * (2 * size)
        items[1::2] = value
        return head + layout.pack(*items)

    return encode
