"""The child process that listens: microphone in, what was said out."""

import time
from contextlib import suppress

import numpy as np

from kiosk.common.child import Parent, serve
from kiosk.common.errors import KioskError
from kiosk.messages.hearing import SentenceSample
from kiosk.voice.hearing.listener import Listener
from kiosk.voice.hearing.microphone import Microphone
from kiosk.voice.hearing.model import model_folder
from kiosk.voice.hearing.recognizer import Recognizer
from kiosk.voice.messages import Hearing, Listen, Speaking, Talk

RETRY = 1.0
# Once this many blocks behind, it skips to the present rather than act on stale speech.
BACKLOG = 500
NARRATION_BACKLOG = 6000  # which is wanted however late it is written


class _Ear:
    """The child's main loop. It keeps the microphone and the listener running."""

    def __init__(
        self, parent: Parent, orders: Listen, sample: SentenceSample, recognizer: Recognizer | None
    ) -> None:
        self._parent, self._sample = parent, sample
        self._orders = orders
        self._speaking = Speaking(None)
        self._recognizer = recognizer
        self._listener: Listener | None = None
        self._microphone: Microphone | None = None
        self._trouble = ""
        self._retry_at = 0.0
        self._stale = False
        self._reported: Hearing | None = None

    def run(self) -> None:
        while True:
            self._mend()
            self._report()
            self._handle(self._parent.receive(RETRY / 4))

    def _mend(self) -> None:
        if self._microphone and self._microphone.stalled:
            self._trouble = "The microphone has stopped."
            self._report()
            self._microphone.close()
            self._microphone = None
        if self._microphone or time.monotonic() < self._retry_at:
            return
        settings = self._orders.settings
        try:
            self._recognizer = self._recognizer or Recognizer(model_folder(settings))
            self._listener = Listener(self._recognizer, self._orders, self._sample)
            self._listener.speaking(self._speaking.line)
            self._microphone = Microphone(settings.microphone, self._parent.inbox.put)
            self._trouble = ""
        except KioskError as error:
            # One outage gets one sentence, however its cause is worded from try to try.
            self._trouble = self._trouble or str(error)
            self._retry_at = time.monotonic() + RETRY

    def _handle(self, message: object) -> None:
        listener = self._listener
        if isinstance(message, Listen):
            self._orders = message
        elif isinstance(message, Speaking):
            self._speaking = message
        if listener is None:
            return
        match message:
            case Listen():
                listener.expect(message)
            case Speaking(line, sound):
                listener.speaking(line, sound)
                if line is None:
                    listener.allow_for(min(self._parent.inbox.qsize(), BACKLOG))
            case Talk(down):
                listener.talk(down)
            case np.ndarray():
                waiting = self._parent.inbox.qsize()
                now = self._orders.expectation
                most = NARRATION_BACKLOG if now.continuous or now.listening_in else BACKLOG
                self._stale = waiting >= (1 if self._stale else most)
                for frame in message:
                    for event in listener.feed(frame, self._stale):
                        self._parent.send(event)

    def _report(self) -> None:
        if self._trouble or not self._listener:
            hearing = Hearing("off", trouble=self._trouble)
        else:
            hearing = self._listener.hearing
        if hearing != self._reported:
            self._reported = hearing
            self._parent.send(hearing)


def listen(parent: Parent) -> None:
    while not isinstance(orders := parent.receive(), Listen):
        pass
    recognizer = None
    # Meanwhile the kiosk samples its sentences. If this fails, the ear tries again and says why.
    with suppress(KioskError):
        recognizer = Recognizer(model_folder(orders.settings))
    while not isinstance(message := parent.receive(), SentenceSample):
        orders = message if isinstance(message, Listen) else orders
    _Ear(parent, orders, message, recognizer).run()


if __name__ == "__main__":
    serve(listen)
