"""Hands the streams' news to the client, and lets the script read them with no lock."""

from __future__ import annotations

import collections
from typing import Any, Callable, ClassVar

from krpc.schema import KRPC_pb2 as messages
from krpc.stream import Stream

from .scheduler import READ_WEIGHT, Scheduler
from .threads import RLock, Waiters
from .values import IS_KNOWN_RELEASE, RELEASE, decoder_for

HAS_ENDINGS = RELEASE == "0.7.0"  # before that, a stream's error was kept as its value


class Mailbox:
    """Where one client's news is left."""

    has_callbacks: ClassVar[bool] = False  # whether any client has ever had one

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

    def close(self) -> None:
        self.is_open = False
        self.reader.wake_all()
        self.caller.wake_all()

    def take(self, is_answered: bool, news: bytes) -> None:
        if is_answered:
            self.caller.wake_all()
        if not news:
            return
        update = messages.StreamUpdate.FromString(news)
        # With no callback to run and no lock to wait for, a change of thread would only cost time.
        if self.reader.tasks and not self.has_callbacks and RLock.held == 0:
            manager = self.manager
            rest = store_quietly(manager, update.results) if IS_KNOWN_RELEASE else update.results
            if rest or manager._condition._waiters:
                manager.update(rest)
            return
        # A callback that is slower than the ticks gets the latest values, as with the game.
        if self.updates:
            results = {
                result.id: result for result in [*self.updates.pop().results, *update.results]
            }
            update = messages.StreamUpdate(results=results.values())
        self.updates.append(update)
        self.reader.wake_all()


def store_quietly(manager: Any, results: Any) -> list[Any]:  # noqa: ANN401
    """Store each plain value that no thread waits for, as the manager would. Return the rest."""
    streams, rest = manager._streams, []
    for result in results[:]:  # a list, since the container's own iterator ends by an exception
        stream, data = streams.get(result.id), result.result.value
        decode = stream and decoder_for(manager._client, stream._return_type)
        if not (data and decode) or stream._condition._waiters:
            rest.append(result)
            continue
        try:
            value = stream._value = decode(data)
        except ValueError:  # such as an enumerator that the stubs lack
            rest.append(result)
            continue
        stream._updated = True
        if HAS_ENDINGS:
            stream._version += 1
            stream._fired += value is True
    return rest


def charged_read(scheduler: Scheduler) -> Callable[[Stream], object]:
    """A stream's `__call__`, on the virtual clock. It is the hottest path of a script."""
    real, spend = Stream.__call__, scheduler.spend

    def read_with_endings(stream: Stream) -> object:
        spend(stream, READ_WEIGHT)
        state = stream._stream
        return state._value if state._updated and state._ending is None else real(stream)

    def read(stream: Stream) -> object:
        spend(stream, READ_WEIGHT)
        state = stream._stream
        if IS_KNOWN_RELEASE and state._started and state._updated:
            value = state._value
            if type(value) is float or not isinstance(value, Exception):
                return value
        return real(stream)

    return read_with_endings if HAS_ENDINGS else read
