"""Listening and speech, as the main loop sees them. No call here waits on a device."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from kiosk.app.speech_queue import Caption, SpeechQueue
from kiosk.commands.dice.oracle import common_lines
from kiosk.common.child import Child, Started, Stopped
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.language.interpreter import Heard, Interpreter
from kiosk.language.secrecy import may_be_secret
from kiosk.messages.hearing import FOR_THOUGHT, Expectation, Phrase, Quiet, SentenceSample, Speech
from kiosk.messages.request import decide
from kiosk.play import sentence_sample
from kiosk.voice.hearing.judge import JudgeProcess
from kiosk.voice.hearing.recordings import Recordings
from kiosk.voice.messages import (
    Chime,
    Cue,
    Draft,
    Hearing,
    Listen,
    Notice,
    Speaking,
    Talk,
    VoiceStatus,
)
from kiosk.voice.speaking.speaker import Speaker

RETRY = 1.0  # seconds


def cue_for(heard: Heard, expectation: Expectation) -> Cue | None:
    """None if the kiosk will ask about it, or if a chime would break into narration."""
    verdict = decide(heard.requests)
    if verdict == "ask" or expectation.continuous or expectation.listening_in:
        return None
    return "understood" if verdict == "act" else "not-understood"


class VoiceIO:
    """Owns the listener's process, the dictation's, and the speaker.

    `wake` is called, on any thread, when `poll` has input or `status` has changed.
    With no `interpreter`, as in a test of the microphone, it gives only the words of phrases.
    """

    def __init__(
        self,
        settings: Settings,
        folders: Folders,
        wake: Callable[[], None],
        interpreter: Callable[[], Interpreter] | None = None,
    ) -> None:
        self._wake, self._folders = wake, folders
        self._judge = JudgeProcess(folders.extra_models, self._changed)
        self._judge.use(settings.voice.moonshine is not False)
        self._orders = Listen(settings.voice, Expectation(), self._judge.available)
        self._hearing = Hearing("off")
        self._heard = ""  # the last sentence, which the listener does not know the end of
        self._reads = interpreter is not None
        self._sample = sentence_sample if interpreter else SentenceSample
        self._recordings = Recordings(folders.recordings)
        self._queue = SpeechQueue(self._judge, interpreter, self._keep)
        self._draft: Draft | None = None
        self._captions: list[Caption] = []
        self._unsaid: list[str] = []  # until the player has finished their sentence
        self._news, self._retry_at = threading.Event(), 0.0
        self._sending = threading.Lock()
        self._ear: Child | None = None
        self._speaker = Speaker(
            settings.speech, folders.extra_models, self._speech_changed, common_lines
        )
        self._speaker.start()
        self._start_listening()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def status(self) -> VoiceStatus:
        hearing, writing = self._hearing, ""
        if hearing.listening == "in":
            writing = self._queue.unwritten
            writing = f"{writing.rstrip(' …')} …".strip() if hearing.mid_sentence else writing
        private = self._orders.expectation.private
        return VoiceStatus(
            listening=hearing.listening,
            level=hearing.level,
            loud_room=hearing.loud_room,
            heard="" if private or hearing.listening == "in" else hearing.heard or self._heard,
            writing="" if private or (writing and may_be_secret(writing)) else writing,
            speaking=self._speaker.line is not None,
            microphone=hearing.trouble,
            speaker=self._speaker.trouble,
        )

    def poll(self) -> list[Heard]:
        """One input at most, since the next is read in the light of its turn."""
        draft, self._draft = self._draft, None
        if draft and self._reads:
            self._judge.begin(draft, self._orders.expectation.proper_names)
        if self._reads and self._hearing.listening not in ("off", "starting"):
            self._judge.tend()
        while self._unsaid and not self._hearing.mid_sentence:
            self._speaker.say(self._unsaid.pop(0))
        # Reading a sentence takes a while, so it is tried again only when there is news.
        if not self._news.is_set() and time.monotonic() < self._retry_at:
            return []
        self._news.clear()
        self._retry_at = time.monotonic() + RETRY
        self._captions += self._queue.captions()
        for heard in self._queue.ready():
            self._heard = "" if may_be_secret(heard.words) else heard.words
            if heard.words:
                cue = cue_for(heard, self._orders.expectation) if self._reads else "understood"
                if cue:
                    self.cue(cue)
                self._changed()
                return [heard]
        return []

    def captions(self) -> list[Caption]:
        captions, self._captions = self._captions, []
        return captions

    def notices(self) -> list[str]:
        """What the player has yet to be told of words or sound that were not kept."""
        notices, self._queue.notices = self._queue.notices, []
        # The kiosk is deaf while it speaks, so news that can wait does not break into narration.
        return notices if self._orders.expectation.continuous else notices + self._recordings.news()

    def expect(self, expectation: Expectation) -> None:
        if self._orders.expectation.listening_in and not expectation.listening_in:
            self._queue.add(Quiet(FOR_THOUGHT))  # so that words in hand are still written
            self._changed()
        transcribed = self._judge.available
        orders = Listen(self._orders.settings, expectation, transcribed)
        if orders != self._orders:
            self._orders = orders
            self._send(lambda: self._orders)

    def configure(self, settings: Settings) -> None:
        self._speaker.configure(settings.speech)
        old, new = self._orders.settings, settings.voice
        self._judge.use(new.moonshine is not False)  # it may have been fetched meanwhile
        if new == old:
            return
        self._orders = replace(self._orders, settings=new, transcribed=self._judge.available)
        if replace(old, mode=new.mode) == new and "off" not in (old.mode, new.mode):
            self._send(lambda: self._orders)
        else:
            self._stop_listening()
            self._start_listening()

    def talk(self, down: bool) -> None:
        """The Talk button: hold it and speak, or tap it and then speak."""
        if down:
            self.stop()
        self._send(lambda: Talk(down))

    def say(self, text: str, queue: bool = False) -> None:
        """While it listens in, it waits for a pause: it is deaf to the story while it speaks."""
        if not queue and (text or not self._orders.expectation.listening_in):
            self.stop()
        if self._hearing.mid_sentence:
            self._unsaid.append(text)
        else:
            self._speaker.say(text)

    def play(self, file_name: str) -> None:
        """Play a stored recording, after whatever is being said."""
        self._speaker.play(self._folders.recordings / Path(file_name).name)

    def cue(self, cue: Cue) -> None:
        self._speaker.cue(cue)

    def stop(self) -> None:
        self._unsaid.clear()
        self._speaker.stop()

    def reopen_speaker(self) -> None:
        """For pygame's AUDIODEVICEREMOVED, which only the main loop sees."""
        self._speaker.reopen()

    def close(self) -> None:
        self._stop_listening()
        self._speaker.close()

    def _start_listening(self) -> None:
        if self._orders.settings.mode != "off":
            self._hearing = Hearing("starting")
            self._ear = Child("kiosk.voice.hearing.worker", self._receive)
            self._ear.start()

    def _stop_listening(self) -> None:
        ear, self._ear = self._ear, None
        if ear:
            ear.close()
        self._judge.close()
        self._hearing = Hearing("off")

    def _send(self, latest: Callable[[], object]) -> None:
        """Send to the listener. `latest` runs under the lock, so stale state is never last."""
        with self._sending:
            if ear := self._ear:
                ear.send(latest())

    def _keep(self, sound: tuple[bytes, ...]) -> str:
        return self._recordings.keep(sound, self._orders.settings.recordings_mb)

    def _changed(self) -> None:
        self._news.set()
        self._wake()

    def _speech_changed(self) -> None:
        self._send(lambda: self._speaker.speaking)
        self._wake()

    def _receive(self, message: object) -> None:
        match message:
            case Started():
                self._send(lambda: self._orders)
                sample = self._sample()  # slow at first, so not under the lock
                self._send(lambda: sample)
                # Send the line without its audio, which has partly been played by now.
                self._send(lambda: Speaking(self._speaker.line))
            case Stopped():
                trouble = self._hearing.trouble or "Listening has stopped, and is starting again."
                self._hearing = Hearing("off", trouble=trouble)
            case Hearing():
                self._hearing = message
            case Chime(cue):
                self.cue(cue)
            case Draft():
                self._draft = message
            case Phrase() | Speech() | Quiet() | Notice():
                self._queue.add(message)
                self._news.set()
        self._wake()
