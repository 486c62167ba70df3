"""Puts the `krpc` package on the virtual clock, and points it at this run's server."""

from __future__ import annotations

import inspect
import threading
from typing import Any, Callable

import krpc
import krpc.streammanager
from krpc.client import Client
from krpc.event import Event
from krpc.stream import Stream

from .calls import charged_invoke, remember_types
from .connection import CALL_PORT, STREAM_PORT, DirectConnection
from .scheduler import Scheduler
from .streams import Mailbox, charged_read
from .values import IS_KNOWN_RELEASE, RELEASE
from .world import World


def wrap(owner: object, name: str, new: Callable[..., Any]) -> None:
    """Replace a function, if this version has it, by one that is given the old one first."""
    if old := getattr(owner, name, None):
        setattr(owner, name, lambda *given, **named: new(old, *given, **named))


class Patches:
    def __init__(self, scheduler: Scheduler) -> None:
        self.scheduler = scheduler
        self.real_connect = krpc.connect
        self.clients: list[object] = []  # or the garbage collector would choose when one leaves

    def connect(self, real: Callable[..., Any], *given: object, **named: object) -> object:
        # Each keeps the name of the client, and whether it has streams and stubs.
        asked = inspect.signature(real).bind(*given, **named).arguments
        kept = {key: asked[key] for key in ("name", "use_pregenerated_stubs") if key in asked}
        has_streams = asked.get("stream_port", asked.get("stream_path", "")) is not None
        self.scheduler.start_world()
        client = self.real_connect(
            rpc_port=CALL_PORT, stream_port=STREAM_PORT if has_streams else None, **kept
        )
        self.clients.append(client)
        if RELEASE.startswith("0.6."):  # on the wire it looks like 0.5
            client.periapse.act_as(RELEASE)
        return client

    def listen(self, real: Callable[..., Any], *given: object, **named: object) -> object:
        self.scheduler.listeners += not Mailbox.has_callbacks
        Mailbox.has_callbacks = True
        return real(*given, **named)


def _read_updates(manager: Any, connection: DirectConnection, _stop: threading.Event) -> None:  # noqa: ANN401
    vars(getattr(krpc.streammanager, "_thread_state", threading.local()))["update_thread"] = True
    manager._client._rpc_connection.mailbox.read(manager)
    connection.close()


def install(scheduler: Scheduler, world: World) -> None:
    DirectConnection.world = world
    scheduler.deliver = DirectConnection.deliver
    vars(krpc).update(Connection=DirectConnection)
    patches = Patches(scheduler)
    for name in ("connect", "connect_local"):
        wrap(krpc, name, patches.connect)
    wrap(Client, "add_stream_update_callback", patches.listen)
    for kind in (Stream, Event):
        wrap(kind, "add_callback", patches.listen)
        wrap(kind, "add_end_callback", patches.listen)
    krpc.streammanager.update_thread = _read_updates
    Client._invoke = charged_invoke(scheduler)
    Stream.__call__ = charged_read(scheduler)
    if IS_KNOWN_RELEASE:
        remember_types()
