"""Recordings in place of the microphone, with the wake word on."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from kiosk.app.replay import InlineJudge, Replayed, replay, with_silence
from kiosk.app.speech_queue import SpeechQueue
from kiosk.app.spooling import spooler_for
from kiosk.language.secrecy import may_be_secret
from kiosk.messages.reply import Reply
from kiosk.play import Play, sentence_sample
from kiosk.voice.frames import read_frames
from kiosk.voice.hearing.listener import Listener
from kiosk.voice.hearing.model import model_folder
from kiosk.voice.hearing.recognizer import Recognizer
from kiosk.voice.hearing.recordings import Recordings
from kiosk.voice.messages import Listen


class RecordedPlay:
    """Each file starts as though the kiosk had just finished speaking."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self.notices: list[str] = []  # of words or sound that were not kept
        self._recordings = Recordings(play.folders.recordings)
        self._judge = InlineJudge(play.folders.extra_models)
        recognizer = Recognizer(model_folder(play.settings.voice))
        self._listener = Listener(recognizer, self._orders(), sentence_sample())
        play.load_classifier()
        play.has_a_microphone()

    def hear(self, path: Path) -> Iterator[Replayed]:
        """What would be acted on with no question open. Nothing is."""
        return self._decisions(path, at_home=True)

    def play(self, path: Path) -> Iterator[tuple[Replayed, str, Reply]]:
        """Each turn, with the words as they may be shown."""
        play = self._play
        for decided in self._decisions(path):
            hidden = play.expectation().private or may_be_secret(decided.heard.words)
            heard, reply = "" if hidden else decided.heard.words, play.turn(decided.heard.requests)
            self._listener.expect(self._orders())
            yield decided, heard, reply

    def print_slips(self) -> list[str]:
        """Finishes the print jobs. Gives any news of the printer."""
        play = self._play
        spooler = spooler_for(play)
        with closing(spooler):
            return [line for e in spooler.finish() for line in (e.say, *e.steps) if line]

    def _decisions(self, path: Path, at_home: bool = False) -> Iterator[Replayed]:
        self._listener.expect(self._orders(at_home))
        self._listener.reset()
        sound = with_silence(read_frames(path))
        interpreter = partial(self._play.interpreter, at_home)
        queue = SpeechQueue(self._judge, interpreter, self._keep)
        queue.notices = self.notices
        return replay(self._listener, sound, queue)

    def _keep(self, sound: tuple[bytes, ...]) -> str:
        name = self._recordings.keep(sound, self._play.settings.voice.recordings_mb)
        self.notices += self._recordings.news()
        return name

    def _orders(self, at_home: bool = False) -> Listen:
        settings = replace(self._play.settings.voice, mode="wake-word")
        return Listen(settings, self._play.expectation(at_home), self._judge.available)
