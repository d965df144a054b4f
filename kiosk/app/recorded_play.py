"""Recordings in place of the microphone, with the wake word on."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from kiosk.app.replay import Decided, Dictation, replay, with_silence
from kiosk.app.spooling import spooler_for
from kiosk.listening.listener import Listener
from kiosk.listening.model import model_folder
from kiosk.listening.recognizer import Recognizer
from kiosk.listening.recordings import Recordings
from kiosk.messages.reply import Reply
from kiosk.play import Play, sentence_sample
from kiosk.sound.frames import read_frames
from kiosk.sound.messages import Listen, wants_a_name


class RecordedPlay:
    """Each file starts as though the kiosk had just finished speaking."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self.notices: list[str] = []  # of words or sound that were not kept
        self._recordings = Recordings(play.folders.recordings)
        self._dictation = Dictation(play.folders.extra_models)
        recognizer = Recognizer(model_folder(play.settings.voice))
        self._listener = Listener(recognizer, self._orders(), sentence_sample())
        play.load_classifier()

    def hear(self, path: Path) -> Iterator[Decided]:
        """What would be acted on with no question open. Nothing is."""
        return self._decisions(path, at_home=True)

    def play(self, path: Path) -> Iterator[tuple[Decided, str, Reply]]:
        """Each turn, with the words as they may be shown."""
        play = self._play
        for decided in self._decisions(path):
            said, heard = decided.said, "" if play.expectation().private else decided.heard
            if decided.recording:
                quota = play.settings.voice.recordings_mb
                said = replace(said, recording=self._recordings.keep(decided.recording, quota))
                self.notices += self._recordings.news()
            reply = play.turn(said)
            if decided.caption:
                reply = play.recaption(*decided.caption, reply)
            self._listener.expect(self._orders())
            yield decided, heard, reply

    def print_slips(self) -> list[str]:
        """Finishes the print jobs. Gives any news of the printer."""
        play = self._play
        spooler = spooler_for(play)
        with closing(spooler):
            return [line for e in spooler.finish() for line in (e.say, *e.steps) if line]

    def _decisions(self, path: Path, at_home: bool = False) -> Iterator[Decided]:
        self._listener.expect(self._orders(at_home))
        self._listener.reset()
        sound = with_silence(read_frames(path))
        interpreter = partial(self._play.interpreter, at_home)
        return replay(self._listener, sound, interpreter, self._dictation, self.notices.append)

    def _orders(self, at_home: bool = False) -> Listen:
        settings = replace(self._play.settings.voice, mode="wake-word")
        naming = wants_a_name(self._play.welcome().asks)
        return Listen(settings, self._play.expectation(at_home), self._dictation.available, naming)
