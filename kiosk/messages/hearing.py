"""What the kiosk would accept by voice, and what the listener has heard."""

from typing import Protocol

from msgspec import Struct

FREE_WORDS = "{*}"  # in a sampled sentence, stands for any words
# The seconds of quiet that end what may yet go on: a question that has no odds, dictated words,
# narration, and a sentence that is plainly unfinished. After the last, listening in ends.
FOR_ODDS, FOR_WORDS, FOR_STORY, FOR_THOUGHT, FOR_GOOD = 1.5, 2.5, 3.5, 7.0, 600.0

Sound = tuple[bytes, ...]  # 16-bit samples, cut at pauses into pieces short enough to transcribe


class Phrase(Struct, frozen=True):
    """One of the expected phrases, which the listener is sure of."""

    words: str
    prompt: int | None = None  # the Expectation that it answers; a stale one is dropped


class Proposal(Struct, frozen=True):
    """One way that Vosk hears some speech, with a comma at each pause."""

    text: str
    # In log likelihood: an exact phrase's lead over everyday words, or a sentence's over the best.
    margin: float = 0.0
    exact: bool = False


class Speech(Struct, frozen=True):
    """Anything else that may be for the kiosk. `language` makes Requests of it."""

    sound: Sound
    proposals: tuple[Proposal, ...] = ()
    transcript: str = ""  # by Vosk's whole vocabulary, which stands in for Moonshine
    prompt: int | None = None  # the Expectation under which it was said
    wake: str = ""  # the wake word, if it began with that
    invited: bool = False  # the kiosk had been told to listen, so this is not table talk
    overheard: bool = False  # while listening in. It may be only a part of a sentence.
    dictated: bool = False  # in answer to a question. Its sound lacks any wake word.
    record: bool = False  # that question keeps recordings
    clues: dict[str, float] = {}  # what else the listener noticed, such as how loud the room is


class Quiet(Struct, frozen=True):
    """While listening in: nothing has been said for so long."""

    seconds: float


class Transcript(Struct, frozen=True):
    """Moonshine's own words for some speech, without the wake word. The rest are log chances."""

    text: str
    fit: float = 0.0  # of its average token
    called: float = 0.0  # that it began with the wake word
    comma: float = 0.0  # that punctuation followed that


class NotYetError(Exception):
    """The judge is still at work. Ask again when it has news."""


class Judge(Protocol):
    """Moonshine, in this process or another. Each call may raise NotYetError."""

    def transcribe(self, sound: bytes, wake: str, names: tuple[str, ...]) -> Transcript: ...

    def score(self, sound: bytes, wake: str, texts: tuple[str, ...]) -> tuple[float, ...]:
        """The log chance of each text, given the sound."""


class SentenceSample(Struct, frozen=True):
    """What players may say, as spoken words. `{slot}` stands for one of the campaign's names."""

    lines: tuple[str, ...] = ()
    odds: tuple[str, ...] = ()  # the wordings that finish a yes-or-no question


class Expectation(Struct, frozen=True):
    """The phrases that mean something now: lower-case words, numbers spelt out, no wake word.

    Phrases made from players' names may hold words that the voice model lacks.
    """

    prompt: int = 0  # changes whenever the open question does
    commands: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()  # to the open question
    interruptions: tuple[str, ...] = ()  # all that counts while the kiosk speaks
    open_ended: tuple[str, ...] = ()  # commands that free words may follow, after a pause
    names: dict[str, tuple[str, ...]] = {}  # the campaign's, as written, for each slot
    meanings: dict[str, str] = {}  # equal for phrases that do the same
    dictation: bool = False  # the open question takes free speech
    naming: bool = False  # and that is only a name
    record: bool = False  # and its recording is kept
    continuous: bool = False  # and more will follow each answer, however long the pause
    private: bool = False  # what is heard must not be shown or logged
    listening_in: bool = False  # nothing needs the wake word
    table: bool = False  # the campaign is in table mode

    def meaning(self, phrase: str) -> str:
        """The same for all phrases that do the same."""
        return self.meanings.get(phrase, phrase)

    @property
    def proper_names(self) -> tuple[str, ...]:
        """Each word of a name that is written with a capital."""
        words = (word for each in self.names.values() for name in each for word in name.split())
        return tuple(dict.fromkeys(w for w in words if w[0].isupper() and w[2:] and w != "The"))
