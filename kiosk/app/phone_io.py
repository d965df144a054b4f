"""The phones' page, from the main loop's side. A child process does all the serving."""

import logging
import queue
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import structs

from kiosk.common.child import Child, Started
from kiosk.common.config.settings import WebSettings
from kiosk.common.files import reason
from kiosk.messages.phones import Call, News, PageResult, Serve
from kiosk.messages.reply import Reply
from kiosk.play import Play

if TYPE_CHECKING:
    from kiosk.phones.reception import Reception

log = logging.getLogger(__name__)


class PhoneIO:
    """While the page is switched off, this opens no socket and loads nothing."""

    def __init__(self, play: Play, wake: Callable[[], None]) -> None:
        self._play, self._wake = play, wake
        self._settings = WebSettings()
        self._inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._socket: socket.socket | None = None
        self._child: Child | None = None
        self._reception: Reception | None = None
        self._sent: News | None = None
        self._turns = -1
        self.configure()

    def configure(self) -> None:
        """Start or stop serving, as the settings now say."""
        settings, pairing = self._play.settings.web, self._play.pairing
        if settings == self._settings:
            return
        self.close()
        self._settings, pairing.trouble = settings, ""
        if not settings.enabled:
            return
        from kiosk.phones.reception import Reception

        host, port = settings.host_and_port
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server(
                (host, port), family=family, dualstack_ipv6=host == "::"
            )
        except OSError as error:
            cause = reason(error).partition(" (")[0]
            pairing.trouble = f"The page for phones cannot use {settings.address}: {cause}."
            self._play.notices += (pairing.trouble,)
            return
        self._reception = self._reception or Reception(self._play)
        pairing.port = self._socket.getsockname()[1]
        self._child = Child(
            "kiosk.phones.server.worker", self._receive, shared=[self._socket.fileno()]
        )
        self._child.start()

    @property
    def waiting(self) -> bool:
        return not self._inbox.empty()

    def poll(self) -> list[Reply]:
        """Answer one request at most, so that a press never waits behind a queue of them."""
        child, reception = self._child, self._reception
        if not (child and reception and self._socket):
            return []
        answer = None
        with suppress(queue.Empty):
            message = self._inbox.get_nowait()
            if isinstance(message, Started):
                host = self._settings.host_and_port[0]
                child.send(Serve(self._socket.fileno(), host, str(self._play.folders.data)))
                self._sent, self._turns = None, -1
            elif isinstance(message, Call):
                answer = structs.replace(self._answer(reception, message), number=message.number)
            if self.waiting:
                self._wake()
        if self._turns != self._play.audience.turns and (news := reception.news()) != self._sent:
            child.send(news)
            self._sent, self._turns = news, self._play.audience.turns
        if answer:
            child.send(answer)
        replies, reception.for_table = reception.for_table, []
        return replies

    def close(self) -> None:
        if self._child:
            self._child.close()
        if self._socket:
            self._socket.close()
        self._child = self._socket = self._play.pairing.port = None
        self._inbox = queue.SimpleQueue()

    def _answer(self, reception: "Reception", call: Call) -> PageResult:
        try:
            return reception.answer(call.request)
        except Exception:  # as in a turn, a bug that one phone finds must not end the evening
            log.exception("a phone's request failed")
            return PageResult(500, "That went wrong. The cause is in kiosk.log.")

    def _receive(self, message: object) -> None:
        self._inbox.put(message)
        self._wake()
