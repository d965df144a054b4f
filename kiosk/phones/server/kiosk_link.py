"""The server's line to the main loop."""

import itertools
import logging
import queue
import traceback

from kiosk.common.child import Parent
from kiosk.messages.phones import Call, Look, News, PageResult, Pair, Phone, Submit

PATIENCE = 60.0  # seconds; importing a long campaign is the slowest request


class KioskLink:
    """`ask` is for any thread. One thread must keep calling `receive`."""

    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._numbers = itertools.count(1)
        self._waiting: dict[int, queue.SimpleQueue[PageResult]] = {}
        self.news = News((), "")

    def phone(self, digest: str) -> Phone | None:
        return next((each for each in self.news.phones if each.digest == digest), None)

    def ask(self, request: Pair | Look | Submit) -> PageResult:
        number = next(self._numbers)
        self._waiting[number] = queue.SimpleQueue()
        self._parent.send(Call(number, request))
        try:
            return self._waiting[number].get(timeout=PATIENCE)
        except queue.Empty:
            return PageResult(503, "The kiosk is busy. See whether this was done, then try again.")
        finally:
            del self._waiting[number]

    def receive(self) -> object:
        message = self._parent.receive()
        if isinstance(message, News):
            self.news = message
        elif isinstance(message, PageResult) and (waiting := self._waiting.get(message.number)):
            waiting.put(message)
        return message

    def wait_for_news(self) -> None:
        """Until then, every pass would be turned away."""
        while not self.news.version:
            self.receive()

    def log_handler(self) -> logging.Handler:
        return _ToKiosk(self._parent)


class _ToKiosk(logging.Handler):
    """Sends the kiosk's log each error's kind and place. Its message might quote a secret."""

    def __init__(self, parent: Parent) -> None:
        super().__init__(logging.ERROR)
        self._parent = parent

    def emit(self, record: logging.LogRecord) -> None:
        kind, _, trace = record.exc_info or (None, None, None)
        self._parent.send(f"{kind and kind.__name__} in\n{''.join(traceback.format_tb(trace))}")
