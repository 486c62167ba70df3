"""Charges each call to the virtual clock, and carries the common ones with no protobuf message."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, Callable

from krpc.client import Client
from krpc.schema import KRPC_pb2 as messages
from krpc.types import ClassBase, DefaultArgument, Types

from .connection import DirectConnection
from .scheduler import CALL_WEIGHT, Scheduler
from .values import IS_KNOWN_RELEASE, Decode, decoder_for, encoder_for
from .world import NO_MAIL

MOST_REQUESTS = 4096  # that one connection remembers

Request = tuple[str, bytes, int, Decode]  # a service, a call of it, that call's size, and a decoder


def key_of(argument: Any) -> object:  # noqa: ANN401
    """What tells one argument of a call from another. The `repr` of an object holds its address."""
    if hasattr(argument, "_object_id"):
        return argument._object_id  # no other key is a number
    if argument is None or isinstance(argument, (float, int)):
        return repr(argument)
    if isinstance(argument, (str, bytes)):
        return argument
    if isinstance(argument, (tuple, list)):
        return tuple(map(key_of, argument))
    if isinstance(argument, Mapping):
        return key_of(argument.items())
    if isinstance(argument, Set):
        return frozenset(map(key_of, argument))
    if isinstance(argument, Iterator):
        return type(argument)  # to look into it would use it up
    if isinstance(argument, Iterable):
        return tuple(map(key_of, argument))
    return repr(argument)  # an enumerator or a message


def question_of(procedure: str, arguments: list[Any], is_write: bool) -> tuple[object, ...]:
    # A control loop writes new values in each pass, and is no less a loop for that.
    question: tuple[object, ...] = (procedure,)
    for given in arguments:
        if hasattr(given, "_object_id"):
            question += (given._object_id,)
        elif not is_write:
            question += (key_of(given),)
    return question


class Member:
    """Encodes one procedure's calls. A message is its fields end to end, so each is made alone."""

    def __init__(
        self, client: Client, service: str, procedure: str, types: tuple[Any, ...]
    ) -> None:
        def encode(position: int, value: object) -> bytes:
            arguments = [*[DefaultArgument("")] * position, value]
            return bytes(client._build_call("", "", arguments, *types).SerializeToString())

        *_, kinds, result = types
        self.head = messages.ProcedureCall(service=service, procedure=procedure).SerializeToString()
        self.parameters = [
            encoder_for(kind, functools.partial(encode, position))
            for position, kind in enumerate(kinds)
        ]
        self.decode = (lambda data: None) if result is None else decoder_for(client, result)
        if procedure == "RemoveStream":  # of which the client takes note
            self.decode = None

    def encode(self, arguments: list[object]) -> bytes | None:
        """None if the call is left to the client, which then says what is wrong with it."""
        call: bytes = self.head
        if len(arguments) != len(self.parameters):
            return None
        try:
            for position, value in enumerate(arguments):
                field = self.parameters[position](value)
                if field is None:
                    return None
                call += field
        except Exception:
            return None
        return call


def make_request(
    client: Client,
    service: str,
    question: tuple[Any, ...],
    arguments: list[object],
    types: tuple[Any, ...],
) -> Request | None:
    """None if the call is left to the client."""
    connection, name = client._rpc_connection, (service, question[0])
    member = connection.members.get(name)
    if member is None:
        member = connection.members[name] = Member(client, *name, types)
    if not (member.decode and (call := member.encode(arguments))):
        return None
    request = service, call, len(call), member.decode
    # If its arguments are all objects, the question says all that the call does.
    if len(question) > len(arguments) and all(isinstance(given, ClassBase) for given in arguments):
        if len(connection.requests) >= MOST_REQUESTS:
            connection.requests.clear()
        connection.requests[question] = request
    return request


def take_response(client: Client, mail: bytes, decode: Decode) -> object:
    """Of a call that has failed, has given a null, or has to wait."""
    client._rpc_connection.unanswered += 1
    with client._rpc_connection_lock:
        (result,) = client._rpc_connection.receive_message(messages.Response, mail).results
    if result.HasField("error"):
        raise client._build_error(result.error)
    return None if getattr(result, "is_null", False) else decode(result.value)


def charged_invoke(scheduler: Scheduler) -> Callable[..., object]:
    """A client's `_invoke`. What `types` holds depends on the release; the result's comes last."""
    real, spend = Client._invoke, scheduler.spend
    call, receive = DirectConnection.world.call, DirectConnection.world.receive

    def invoke(
        client: Client, service: str, procedure: str, arguments: list[Any], *types: object
    ) -> object:
        question: tuple[object, ...]
        if len(arguments) == 1 and (number := getattr(arguments[0], "_object_id", 0)):
            question = procedure, number  # an object's getter
        else:
            question = question_of(procedure, arguments, types[-1] is None)
        spend(question, CALL_WEIGHT)
        connection, request = client._rpc_connection, None
        is_direct = IS_KNOWN_RELEASE and type(connection) is DirectConnection
        if is_direct and not (connection.unanswered or client._rpc_connection_lock._is_held):
            request = connection.requests.get(question)
            if request is None or request[0] != service:
                request = make_request(client, service, question, arguments, types)
        if request is None:
            return real(client, service, procedure, arguments, *types)
        _, encoded, size, decode = request
        data = call(connection.number, encoded, size)
        if data or (mail := receive(connection.number)) == NO_MAIL:
            return decode(data)
        return take_response(client, mail, decode)

    return invoke


def remember_types() -> None:
    """A stub asks for its types in every call, and older clients build a message to find each."""
    for name, member in list(vars(Types).items()):
        if name.endswith("_type") and isinstance(member, property) and member.fget:
            remembered = functools.cached_property(member.fget)
            remembered.__set_name__(Types, name)
            setattr(Types, name, remembered)
    for kind in ("class", "enumeration", "tuple", "list", "set", "dictionary"):
        setattr(Types, f"{kind}_type", functools.cache(getattr(Types, f"{kind}_type")))
