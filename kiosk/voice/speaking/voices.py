"""The processes that turn sentences into sound: espeak-ng's, and Piper's if there is a voice."""

import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from kiosk.common.child import Child, Started, Stopped
from kiosk.common.config.settings import SpeechSettings
from kiosk.common.extra_models import VOICE
from kiosk.voice.messages import Synthesise, Synthesised

CACHE_BYTES = 16_000_000
SLOW = 1.5  # seconds of silence spent waiting for Piper, before espeak-ng stands in
LOADING = 5.0  # the same, for its first sentence


def piper_voice(settings: SpeechSettings, extra_models: Path) -> str:
    """The file of the voice to use. Empty for espeak-ng."""
    if settings.natural is False:
        return ""
    fetched = VOICE.is_in(extra_models) and find_spec("piper")
    return settings.piper_voice or (str(VOICE.paths(extra_models)[0]) if fetched else "")


class Voice:
    """One process, and what it has said. `receive` must call `take`, under the caller's lock."""

    def __init__(self, file: str, receive: Callable[["Voice", object], None]) -> None:
        self.file, self.trouble = file, ""
        self.began = time.monotonic()
        self._cache: dict[Synthesise, bytes] = {}
        self._asked: Synthesise | None = None
        self._ready = False
        self._child = Child("kiosk.voice.speaking.worker", lambda message: receive(self, message))
        self._child.start()

    def close(self) -> None:
        self._child.close()

    def sound(self, text: str, rate: int) -> bytes | None:
        """A WAV file, which is empty if it could not be said. None until it has been made."""
        if (
            wav := self._cache.pop(sentence := Synthesise(text, rate, self.file), None)
        ) is not None:
            self._cache[sentence] = wav  # now the most recently used
        return wav

    @property
    def idle(self) -> bool:
        return self._ready and not self._asked

    def make(self, text: str, rate: int) -> None:
        """Begins it, if the process is free and it is not yet made."""
        if self.idle and self.sound(text, rate) is None:
            self._asked = Synthesise(text, rate, self.file)
            self._child.send(self._asked)

    def take(self, message: object) -> None:
        match message:
            case Started():
                self._ready = True
            case Stopped():
                self._ready, self.trouble = False, "Speech has stopped."
                if self._asked:
                    self._cache[self._asked] = b""  # it may be what killed the process
            case Synthesised(sentence, wav, trouble):
                self._cache[sentence], self.trouble = wav, trouble
        self._asked = None
        if isinstance(message, Started) and self.trouble:
            # Only a sentence ends the trouble, and a voice that stands by may never be given one.
            self._asked = Synthesise("Ready.", SpeechSettings().rate, self.file)
            self._child.send(self._asked)
        while len(self._cache) > 1 and sum(map(len, self._cache.values())) > CACHE_BYTES:
            del self._cache[next(iter(self._cache))]
