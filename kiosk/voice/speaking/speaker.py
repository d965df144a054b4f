"""Speech that starts at once and can be stopped at once."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from kiosk.common.config.settings import SpeechSettings
from kiosk.common.errors import KioskError
from kiosk.voice.messages import Cue, Speaking
from kiosk.voice.speaking.mixer import Mixer
from kiosk.voice.speaking.pronounce import sentences
from kiosk.voice.speaking.voices import LOADING, SLOW, Voice, piper_voice

log = logging.getLogger(__name__)

RETRY = 2.0
POLL = 0.01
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
        extra_models: Path,
        changed: Callable[[], None],
        common: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        self.speaking = Speaking(None)
        self._settings, self._models = settings, extra_models
        self._changed = changed
        self._common = common
        self._queue: deque[str | Path] = deque()
        self._ahead: deque[str] | None = None
        self._voices: list[Voice] = []  # the one that is preferred comes first
        self._silent_since: float | None = None  # with something to say
        self._mixer: Mixer | None = None
        self._mixer_trouble = ""
        self._reopen_at: float | None = 0.0
        self._prepare_at = 0.0
        self._closed = False
        self._state = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    def start(self) -> None:
        self._choose_voices()
        self._thread.start()

    @property
    def line(self) -> str | None:
        """The sentence being said, or None in silence."""
        return self.speaking.line

    @property
    def trouble(self) -> str:
        return self._mixer_trouble or next((e.trouble for e in self._voices if e.trouble), "")

    def say(self, text: str) -> None:
        self._add(sentences(text))

    def play(self, recording: Path) -> None:
        self._add([recording])

    def stop(self) -> None:
        with self._state:
            self._queue.clear()
            self._silent_since = None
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
            if old.rate != settings.rate:
                self._ahead = None
                self._state.notify()
            if old.speaker != settings.speaker:
                self.reopen()
        if (old.natural, old.piper_voice) != (settings.natural, settings.piper_voice):
            self._choose_voices()

    def reopen(self) -> None:
        with self._state:
            self._reopen_at = 0.0
            self._state.notify()

    def close(self) -> None:
        with self._state:
            self._closed = True
            self._state.notify()
        for voice in self._voices:
            voice.close()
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

    def _choose_voices(self) -> None:
        files = dict.fromkeys((piper_voice(self._settings, self._models), ""))
        with self._state:
            old, self._voices = self._voices, [Voice(each, self._receive) for each in files]
            self._ahead = None
        for voice in old:
            voice.close()

    def _receive(self, voice: Voice, message: object) -> None:
        with self._state:
            trouble = self.trouble
            voice.take(message)
            if trouble != self.trouble:
                self._changed()
            self._state.notify()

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
        # A speaker that has just been chosen must get the line, not the one that it replaces.
        while self._queue and self._mixer and not self._mixer.busy and self._reopen_at != 0:
            if not self._start(self._mixer, self._queue[0]):
                break
        if not self._queue and not (self._mixer and self._mixer.busy):
            self._set_line(None)
        self._prepare()

    def _start(self, mixer: Mixer, item: str | Path) -> bool:
        """Start playing the queue's first item. False if it has yet to be synthesised."""
        if (sound := self._sound_of(item) if isinstance(item, str) else b"") is None:
            return False
        self._queue.popleft()
        self._silent_since = None
        try:
            line, sound = ("", item.read_bytes()) if isinstance(item, Path) else (item, sound)
            if sound or not line:
                mixer.play(sound, self._settings.volume)
                self._set_line(line, sound)
        except (OSError, KioskError):
            self._queue.appendleft("That recording is no longer kept.")
        return True

    def _sound_of(self, text: str) -> bytes | None:
        """In the best voice, unless that has failed or is keeping the player waiting."""
        best, plain, rate = self._voices[0], self._voices[-1], self._settings.rate
        if sound := best.sound(text, rate):
            return sound
        now = time.monotonic()
        self._silent_since = self._silent_since or now
        slow = now > max(self._silent_since + SLOW, best.began + LOADING)
        if not (slow or best.trouble or sound is not None):
            return None
        plain.make(text, rate)
        return plain.sound(text, rate)

    def _prepare(self) -> None:
        """The next sentences are made while one is said, and the common ones in a lull."""
        best, rate = self._voices[0], self._settings.rate
        for item in list(self._queue)[:3]:
            if isinstance(item, str):
                best.make(item, rate)
        while (
            self._ahead and best.idle and self.line is None and time.monotonic() >= self._prepare_at
        ):
            best.make(self._ahead.popleft(), rate)
