"""Puts the `krpc` package on the virtual clock, and points it at this run's server."""

from __future__ import annotations

import collections
import contextlib
import inspect
import socket
import threading
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, Callable

import krpc
import krpc.streammanager
from krpc.client import Client
from krpc.connection import Connection
from krpc.event import Event
from krpc.schema import KRPC_pb2 as messages
from krpc.stream import Stream

from .scheduler import CALL_WEIGHT, READ_WEIGHT, Scheduler
from .threads import RLock, Waiters
from .world import News


class Mailbox:
    """Where one client's news is left."""

    def __init__(self) -> None:
        self.caller = Waiters()  # the thread whose call has to wait
        self.manager: Any = None
        self.updates: collections.deque[Any] = collections.deque()
        self.reader = Waiters()
        self.is_open = True

    def read(self, manager: Any) -> None:  # noqa: ANN401
        """Stand in for the thread that reads the stream socket, and that runs the callbacks."""
        self.manager = manager
        while self.is_open:
            if self.updates:
                manager.update(self.updates.popleft().results)
            else:
                self.reader.wait(None, listens=False)

    def take(self, news: News, has_callbacks: bool) -> None:
        if news.is_answered:
            self.caller.wake_all()
        if not news.update:
            return
        update = messages.StreamUpdate.FromString(news.update)
        # With no callback to run and no lock to wait for, a change of thread would only cost time.
        if self.reader.tasks and not has_callbacks and RLock.held == 0:
            self.manager.update(update.results)
            return
        # A callback that is slower than the ticks gets the latest values, as with the game.
        if self.updates:
            results = {
                result.id: result for result in [*self.updates.pop().results, *update.results]
            }
            update = messages.StreamUpdate(results=results.values())
        self.updates.append(update)
        self.reader.wake_all()


def wrap(owner: object, name: str, new: Callable[..., Any]) -> None:
    """Replace a function, if this version has it, by one that is given the old one first."""
    if old := getattr(owner, name, None):
        setattr(owner, name, lambda *given, **named: new(old, *given, **named))


def key_of(argument: object) -> object:
    """What tells one argument of a call from another. The `repr` of an object holds its address."""
    if hasattr(argument, "_object_id"):
        return "object", argument._object_id
    if isinstance(argument, (str, bytes)):
        return argument
    if isinstance(argument, Mapping):
        return key_of(argument.items())
    if isinstance(argument, Set):
        return frozenset(map(key_of, argument))
    if isinstance(argument, Iterator):
        return type(argument)  # to look into it would use it up
    if isinstance(argument, Iterable):
        return tuple(map(key_of, argument))
    return repr(argument)  # a number, an enumerator or a message


class Patches:
    def __init__(self, scheduler: Scheduler, ports: tuple[int, int]) -> None:
        self.scheduler = scheduler
        self.ports = ports
        self.real_connect = krpc.connect
        self.mailboxes: dict[bytes, Mailbox] = {}
        self.clients: list[object] = []  # or the garbage collector would choose when one leaves
        self.has_callbacks = False

    def deliver(self, news: News) -> None:
        if mailbox := self.mailboxes.get(news.client):
            mailbox.take(news, self.has_callbacks)

    def connect(self, real: Callable[..., Any], *given: object, **named: object) -> object:
        # Each keeps the name of the client, and whether it has streams and stubs.
        asked = inspect.signature(real).bind(*given, **named).arguments
        kept = {key: asked[key] for key in ("name", "use_pregenerated_stubs") if key in asked}
        has_streams = asked.get("stream_port", asked.get("stream_path", "")) is not None
        self.scheduler.start_world()
        calls, streams = self.ports
        client = self.real_connect(
            address="127.0.0.1",
            rpc_port=calls,
            stream_port=streams if has_streams else None,
            **kept,
        )
        self.clients.append(client)
        if krpc.__version__.startswith("0.6."):  # on the wire it looks like 0.5
            client.periapse.act_as(krpc.__version__)
        return client

    def receive(self, real: Callable[..., Any], connection: Connection, kind: type) -> object:
        message = real(connection, kind)
        if kind is messages.Response:
            if message.results or message.HasField("error"):
                return message
            connection.mailbox.caller.wait(None, listens=False)
            return real(connection, kind)
        if kind is messages.ConnectionResponse:
            connection.mailbox = self.mailboxes.setdefault(message.client_identifier, Mailbox())
        return message

    def close(self, real: Callable[..., Any], connection: Connection) -> None:
        mailbox = vars(connection).get("mailbox")
        if mailbox is not None and mailbox.is_open:
            mailbox.is_open = False
            mailbox.reader.wake_all()
            mailbox.caller.wake_all()
            # The server must have seen it go before the world moves again.
            with contextlib.suppress(OSError):
                connection._socket.shutdown(socket.SHUT_WR)
                while connection._socket.recv(4096):
                    pass
        real(connection)

    def invoke(
        self,
        real: Callable[..., Any],
        client: Client,
        service: str,
        procedure: str,
        arguments: list[object],
        *types: object,
    ) -> object:
        # A control loop writes new values in each pass, and is no less a loop for that.
        is_write = types[-1] is None
        keys = [
            key_of(given) for given in arguments if not is_write or hasattr(given, "_object_id")
        ]
        self.scheduler.spend((procedure, *keys), CALL_WEIGHT)
        return real(client, service, procedure, arguments, *types)

    def listen(self, real: Callable[..., Any], *given: object, **named: object) -> object:
        self.scheduler.listeners += not self.has_callbacks
        self.has_callbacks = True
        return real(*given, **named)


def _read_updates(manager: Any, connection: Connection, _stop: threading.Event) -> None:  # noqa: ANN401
    vars(getattr(krpc.streammanager, "_thread_state", threading.local()))["update_thread"] = True
    connection.mailbox.read(manager)
    connection.close()


def install(scheduler: Scheduler, ports: tuple[int, int]) -> None:
    patches = Patches(scheduler, ports)
    scheduler.deliver = patches.deliver
    for name in ("connect", "connect_local"):
        wrap(krpc, name, patches.connect)
    wrap(Connection, "receive_message", patches.receive)
    wrap(Connection, "close", patches.close)
    wrap(Client, "_invoke", patches.invoke)
    wrap(Client, "add_stream_update_callback", patches.listen)
    for kind in (Stream, Event):
        wrap(kind, "add_callback", patches.listen)
        wrap(kind, "add_end_callback", patches.listen)
    krpc.streammanager.update_thread = _read_updates

    # The hottest path of a script, so it is spared the general wrapper.
    read, spend = Stream.__call__, scheduler.spend

    def read_stream(stream: Stream) -> object:
        spend(stream, READ_WEIGHT)
        return read(stream)

    Stream.__call__ = read_stream
