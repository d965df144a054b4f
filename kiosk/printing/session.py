"""One connection to a real printer: asking how it is, and sending it a job."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kiosk.printing.links import Fault, Link, out_of_paper

STALL = 8.0  # seconds with no byte taken

_PAPER, _OFFLINE_CAUSE = 4, 2  # the status requests of DLE EOT
# How long to wait for an answer from a printer that gave one last time, did not, or is new.
PATIENCE = {True: 2.0, False: 0.01, None: 0.25}


@dataclass
class Quirks:
    """What is known of a printer from one connection to the next."""

    answers: bool | None = None


class PrinterSession:
    """Asks for status and sends a job, over one Link.

    `moved` is called whenever the printer takes bytes, and may raise to end the job.
    """

    def __init__(self, link: Link, quirks: Quirks, moved: Callable[[], None]) -> None:
        self._link, self._quirks, self._moved = link, quirks, moved
        self._questions: tuple[int, ...] = ()
        self.taken = 0

    def greet(self) -> bool:
        """Ask for status, and raise any fault. False if it is silent, as many printers are."""
        self._quirks.answers = self._check((_PAPER, _OFFLINE_CAUSE), self._quirks.answers)
        self.taken = 0
        return self._quirks.answers

    def send(self, strips: Iterable[tuple[bytes, float]], ending: bytes, speed: float) -> None:
        """Keep one strip ahead of the paper, and stop between strips at any fault."""
        due, ahead, answering = time.monotonic(), 0.0, bool(self._questions)
        for data, length in strips:
            time.sleep(max(0.0, due - time.monotonic()))
            self._write(data)
            due, ahead = max(due, time.monotonic() - ahead) + ahead, length / speed
            answering = answering and self._check(self._questions, True)
        if self._questions and not answering and not self._check(self._questions, True):
            raise Fault("The printer has stopped answering.")
        if not self._questions and any(map(_is_status, self._link.read(0))):
            self._quirks.answers = True  # it does answer, but late
        self._write(ending)
        self._drain()
        self._link.finish()

    def _check(self, questions: tuple[int, ...], answers: bool | None) -> bool:
        replies: dict[int, int] = {}
        for question in questions:
            # One that answers the first question need not know the second.
            wait = PATIENCE[None if replies and not self._questions else answers]
            if (reply := self._ask(question, wait)) is None:
                break
            replies[question] = reply
        self._questions = self._questions or tuple(replies)
        cause = replies.get(_OFFLINE_CAUSE, 0)
        if cause & 0x04:
            raise Fault("The printer’s cover is open.", "Close it.")
        if cause & 0x20 or replies.get(_PAPER, 0) & 0x60:
            raise out_of_paper()
        if cause & 0x40:
            raise Fault("The printer is jammed or too hot.", "Clear it, and switch it off and on.")
        return bool(replies)

    def _ask(self, question: int, wait: float) -> int | None:
        self._link.read(0)  # a late answer to an earlier question
        self._write(bytes((0x10, 0x04, question)))
        self._drain()
        deadline = time.monotonic() + wait
        while (left := deadline - time.monotonic()) > 0:
            if replies := [byte for byte in self._link.read(left) if _is_status(byte)]:
                return replies[-1]
            time.sleep(0.002)
        return None

    def _write(self, data: bytes) -> None:
        since = time.monotonic()
        while data:
            if taken := self._link.write(data, 0.25):
                self.taken += taken
                data, since = data[taken:], time.monotonic()
                self._moved()
            else:
                _give_up_after(since)

    def _drain(self) -> None:
        since, least = time.monotonic(), self._link.unsent()
        while least:
            time.sleep(0.002)
            if (unsent := self._link.unsent()) < least:
                since, least = time.monotonic(), unsent
                self._moved()
            else:
                _give_up_after(since)


def _give_up_after(since: float) -> None:
    if time.monotonic() - since > STALL:
        raise Fault("The printer has stalled.", "Check its paper, and switch it off and on.")


def _is_status(byte: int) -> bool:
    return byte & 0x93 == 0x12
