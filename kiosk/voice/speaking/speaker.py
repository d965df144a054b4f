"""Speech that starts at once and can be stopped at once."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from kiosk.common.child import Child, Started, Stopped
from kiosk.common.config.settings import SpeechSettings
from kiosk.common.errors import KioskError
from kiosk.voice.messages import Cue, Speaking, Synthesise, Synthesised
from kiosk.voice.speaking.mixer import Mixer
from kiosk.voice.speaking.pronounce import sentences

log = logging.getLogger(__name__)

RETRY = 2.0
POLL = 0.01
CACHE_BYTES = 8_000_000
# Preparing lines waits this long after any speech, so as not to hold up the next answer.
LULL = 1.0


class Speaker:
    """Plays a queue of sentences and recordings from its own thread.

    `changed` is called, on any thread, when `speaking` or `trouble` changes. `common` gives the
    lines to synthesise ahead of need.
    """

    def __init__(
        self,
        settings: SpeechSettings,
        changed: Callable[[], None],
        common: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        self.speaking = Speaking(None)
        self._settings = settings
        self._changed = changed
        self._common = common
        self._queue: deque[str | Path] = deque()
        self._ahead: deque[str] | None = None
        self._cache: dict[Synthesise, bytes] = {}
        self._asked: Synthesise | None = None
        self._mixer: Mixer | None = None
        self._mixer_trouble = self._voice_trouble = ""
        self._reopen_at: float | None = 0.0
        self._prepare_at = 0.0
        self._ready = self._closed = False
        self._state = threading.Condition()
        self._child = Child("kiosk.voice.speaking.worker", self._receive)
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    def start(self) -> None:
        self._child.start()
        self._thread.start()

    @property
    def line(self) -> str | None:
        """The sentence being said, or None in silence."""
        return self.speaking.line

    @property
    def trouble(self) -> str:
        return self._mixer_trouble or self._voice_trouble

    def say(self, text: str) -> None:
        self._add(sentences(text))

    def play(self, recording: Path) -> None:
        self._add([recording])

    def stop(self) -> None:
        with self._state:
            self._queue.clear()
            if self._mixer:
                self._mixer.stop()
            self._set_line(None)

    def cue(self, cue: Cue) -> None:
        with self._state:
            if self._mixer:
                self._mixer.cue(cue, self._settings.volume)

    def configure(self, settings: SpeechSettings) -> None:
        with self._state:
            old, self._settings = self._settings, settings
            if (old.rate, old.piper_voice) != (settings.rate, settings.piper_voice):
                self._ahead = None
                self._state.notify()
            if old.speaker != settings.speaker:
                self.reopen()

    def reopen(self) -> None:
        with self._state:
            self._reopen_at = 0.0
            self._state.notify()

    def close(self) -> None:
        with self._state:
            self._closed = True
            self._state.notify()
        self._child.close()
        self._thread.join(RETRY)

    def _add(self, items: Iterable[str | Path]) -> None:
        with self._state:
            self._queue.extend(items)
            if self._queue:
                self._set_line(self.line or "")
                self._advance()
                self._state.notify()

    def _set_line(self, line: str | None, sound: bytes = b"") -> None:
        if sound or line != self.line:
            self.speaking = Speaking(line, sound)
            self._prepare_at = time.monotonic() + LULL
            self._changed()

    def _receive(self, message: object) -> None:
        with self._state:
            trouble = self._voice_trouble
            match message:
                case Started():
                    self._ready = True
                case Stopped():
                    self._ready = False
                    trouble = "Speech has stopped."
                    if self._asked:
                        # It may be what killed the child, so it is not asked for again.
                        self._remember(self._asked, b"")
                case Synthesised(sentence, wav, trouble):
                    self._remember(sentence, wav)
            self._asked = None
            if trouble != self._voice_trouble:
                self._voice_trouble = trouble
                self._changed()
            self._state.notify()

    def _remember(self, sentence: Synthesise, wav: bytes) -> None:
        self._cache[sentence] = wav
        while len(self._cache) > 1 and sum(map(len, self._cache.values())) > CACHE_BYTES:
            del self._cache[next(iter(self._cache))]

    def _run(self) -> None:
        while not self._closed:
            if self._reopen_at is not None and time.monotonic() >= self._reopen_at:
                self._open()
            if self._ahead is None:
                self._ahead = deque(s for line in self._common() for s in sentences(line))
            with self._state:
                self._advance()
                if not self._closed:
                    self._state.wait(self._next_look())
        with self._state:
            mixer, self._mixer = self._mixer, None
        if mixer:
            mixer.close()

    def _next_look(self) -> float | None:
        if self.line is not None or self._ahead is None or self._reopen_at == 0:
            return POLL
        return LULL if self._ahead or self._reopen_at is not None else None

    def _open(self) -> None:
        """Open the mixer. This is done outside the lock, since a sound server can be slow."""
        with self._state:
            self._mixer, self._reopen_at = None, None
        try:
            self._mixer, trouble = Mixer(self._settings.speaker), ""
        except KioskError as error:
            self._reopen_at, trouble = time.monotonic() + RETRY, self._mixer_trouble or str(error)
        if trouble != self._mixer_trouble:
            self._mixer_trouble = trouble
            log.warning(trouble or "The speaker is back.")
            self._changed()

    def _advance(self) -> None:
        if self._mixer_trouble:
            self._queue.clear()
        while self._queue and self._mixer and not self._mixer.busy:
            if not self._start(self._mixer, self._queue[0]):
                break
        if not self._queue and not (self._mixer and self._mixer.busy):
            self._set_line(None)
        if self._ready and not self._asked and (text := self._wanted()):
            self._asked = self._sentence(text)
            self._child.send(self._asked)

    def _start(self, mixer: Mixer, item: str | Path) -> bool:
        """Start playing the queue's first item. False if it has yet to be synthesised."""
        if isinstance(item, str) and self._sentence(item) not in self._cache:
            return False
        self._queue.popleft()
        try:
            if isinstance(item, Path):
                line, sound = "", item.read_bytes()
            else:
                line, sound = item, self._cache.pop(self._sentence(item))
                self._cache[self._sentence(item)] = sound  # now the most recently used
            if sound or not line:
                mixer.play(sound, self._settings.volume)
                self._set_line(line, sound)
        except (OSError, KioskError):
            self._queue.appendleft("That recording is no longer kept.")
        return True

    def _wanted(self) -> str | None:
        for item in list(self._queue)[:2]:
            if isinstance(item, str) and self._sentence(item) not in self._cache:
                return item
        if self.line is None and time.monotonic() >= self._prepare_at:
            while self._ahead:
                if self._sentence(text := self._ahead.popleft()) not in self._cache:
                    return text
        return None

    def _sentence(self, text: str) -> Synthesise:
        return Synthesise(text, self._settings.rate, self._settings.piper_voice)
