"""The messages between the kiosk and its listening and speech processes."""

from typing import Literal

from msgspec import Struct

from kiosk.common.config.settings import VoiceSettings
from kiosk.messages.hearing import Expectation, Sound, Transcript

Cue = Literal["listening", "understood", "not-understood"]
Listening = Literal["off", "starting", "push-to-talk", "wake-word", "open", "dictation", "in"]


class Listen(Struct, frozen=True):
    """To the listener: its settings, and what to listen for."""

    settings: VoiceSettings
    expectation: Expectation
    transcribed: bool = False  # the dictation model is to hand, so Vosk need not stand in


class Talk(Struct, frozen=True):
    """To the listener: the Talk button went down or came up."""

    down: bool


class Speaking(Struct, frozen=True):
    """To the listener: the sentence that the kiosk has begun to say, or None once it is done."""

    line: str | None
    sound: bytes = b""  # the file that it has begun to play


class Chime(Struct, frozen=True):
    """From the listener: play this cue."""

    cue: Cue


class Notice(Struct, frozen=True):
    """From the listener: tell the player this, after answering what came before it."""

    sentence: str


class Draft(Struct, frozen=True):
    """From the listener: the speech so far, to transcribe early."""

    sound: Sound
    wake: str = ""


class Transcribe(Struct, frozen=True):
    """A job for the judge. `names` are those to lean towards."""

    sound: bytes
    wake: str
    names: tuple[str, ...]


class Score(Struct, frozen=True):
    """A job for the judge."""

    sound: bytes
    wake: str
    texts: tuple[str, ...]


class Work(Struct, frozen=True):
    """To the judge's process. A `draft` is given up as soon as there is anything newer."""

    number: int
    job: Transcribe | Score
    draft: bool


class Done(Struct, frozen=True):
    """From the judge's process. `result` is None for a draft that it gave up."""

    number: int
    result: Transcript | tuple[float, ...] | None


class Hearing(Struct, frozen=True):
    """From the listener: its mode, the sound level, what it last heard, and any fault."""

    listening: Listening
    level: float = 0.0
    heard: str = ""
    trouble: str = ""
    mid_sentence: bool = False  # while listening in, the player is speaking
    loud_room: bool = False


class Synthesise(Struct, frozen=True):
    """Words to synthesise. `voice` is a Piper voice's file, or empty for espeak-ng."""

    text: str
    rate: int
    voice: str = ""


class Synthesised(Struct, frozen=True):
    """A sentence as a WAV file's bytes, which are empty if it could not be said."""

    sentence: Synthesise
    wav: bytes
    trouble: str = ""


class VoiceStatus(Struct, frozen=True):
    """The state of sound, for the screen. `microphone` and `speaker` hold any fault's message."""

    listening: Listening = "off"
    level: float = 0.0
    loud_room: bool = False
    heard: str = ""
    writing: str = ""  # while listening in, the words that are not yet in the journal
    speaking: bool = False
    microphone: str = ""
    speaker: str = ""
