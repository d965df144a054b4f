"""What goes into a turn, and what the kiosk would accept by voice."""

from typing import Literal

from msgspec import Struct

TABLE = "table"  # the seat of the kiosk's own buttons, keys and microphone
FREE_WORDS = "{*}"  # in a sampled sentence, stands for any words
LOCK_BUTTONS = ("oracle", "spark", "roll", "previous", "next")  # OK ends a sequence


class Said(Struct, frozen=True):
    """One input.

    A `line` was typed, and may be a command or an answer. A `phrase` comes from a button, a
    menu or the voice grammar, and is never taken as free text. A `choice` is the value of one of
    the open question's choices. A `text` answers it word for word. A `dictation` is free speech,
    and is taken as a typed line would be. A `form` names a command, and brings its `answers`.
    """

    words: str
    kind: Literal["line", "phrase", "choice", "text", "dictation", "form"] = "line"
    prompt: int | None = None  # the Expectation that it answers; a stale one is dropped
    rivals: tuple[str, ...] = ()  # other phrases it may have been, so the kiosk asks
    unsure: bool = False  # no rival, but too doubtful to act on unasked
    recording: str = ""  # a dictation's file name in the recordings folder
    seat: str = TABLE  # or a phone's role and number, as in "gm 1" and "player 2"
    answers: dict[str, str] = {}
    hidden: dict[str, str] = {}  # more of them, for the vault


class Hypothesis(Struct, frozen=True):
    """One way to hear a sentence, with a comma at each pause."""

    text: str
    score: float = 0.0  # its log likelihood, less that of the best


class Speech(Struct, frozen=True):
    """A sentence or a dictation, as the listener heard it. The interpreter makes it a `Said`."""

    sound: tuple[bytes, ...]  # 16-bit samples, cut at pauses into pieces short enough to transcribe
    hypotheses: tuple[Hypothesis, ...] = ()  # best first; a dictation has none
    transcript: str = ""  # by Vosk's whole vocabulary, which stands in for the dictation model
    prompt: int | None = None
    invited: bool = False  # the kiosk had been told to listen, so this is not table talk
    addressed: bool = True  # by the wake word, which is not its subject as it is in table talk
    record: bool = False  # the open question keeps recordings
    unsettled: Said | None = None  # a phrase that it may be instead, or rivals to choose among
    runs_on: bool = False  # there was no pause after the wake word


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
    record: bool = False  # and its recording is kept
    continuous: bool = False  # and more will follow each answer, however long the pause
    private: bool = False  # what is heard must not be shown or logged
    table: bool = False  # the campaign is in table mode

    def meaning(self, phrase: str) -> str:
        """The same for all phrases that do the same."""
        return self.meanings.get(phrase, phrase)

    @property
    def proper_names(self) -> tuple[str, ...]:
        """Each word of a name that is written with a capital."""
        words = (word for each in self.names.values() for name in each for word in name.split())
        return tuple(dict.fromkeys(w for w in words if w[0].isupper() and w[2:] and w != "The"))
