"""What the client takes for its sockets."""

from __future__ import annotations

from typing import Any, ClassVar

from krpc.connection import Connection

from .streams import Mailbox
from .world import CLOSED, FRAME, NO_MAIL, News, World

CALL_PORT, STREAM_PORT = 1, 2  # they only tell the two kinds apart


class DirectConnection(Connection):  # type: ignore[misc]
    """It hands each message straight to the server."""

    world: ClassVar[World]
    mailboxes: ClassVar[dict[int, Mailbox]] = {}  # of the open connections

    def __init__(self, address: str, port: int, *timeout: object) -> None:
        super().__init__(address, port, *timeout)
        self.number = self.world.connect(port == STREAM_PORT)
        self.mailbox = self.mailboxes[self.number] = Mailbox()
        self.unanswered = 0
        self.members: dict[tuple[str, str], Any] = {}  # these two are kept by `calls`
        self.requests: dict[object, Any] = {}

    @classmethod
    def deliver(cls, news: News) -> None:
        number, is_answered, update = news
        if mailbox := cls.mailboxes.get(number):
            mailbox.take(is_answered, update)

    def connect(self) -> None:
        """It has been open from the start."""

    def close(self) -> None:
        if self.mailboxes.pop(self.number, None):
            self.mailbox.close()
            self.world.close(self.number)

    def send_message(self, message: Any) -> None:  # noqa: ANN401
        frame = message.SerializeToString()
        self.unanswered += 1
        self.world.send(self.number, frame, len(frame))

    def receive_message(self, kind: Any, mail: bytes | None = None) -> Any:  # noqa: ANN401
        """`mail` is given if the server has been asked for it already."""
        mail = mail or self.world.receive(self.number)
        while mail in (NO_MAIL, FRAME):  # an empty frame says that the call has to wait
            self.mailbox.caller.wait(None, listens=False)
            mail = self.world.receive(self.number)
        if mail == CLOSED:
            raise OSError("Connection closed")
        self.unanswered -= 1
        return kind.FromString(mail[1:])
