"""What goes into a turn, and what the kiosk would accept by voice."""

from typing import Literal

from msgspec import Struct

TABLE = "table"  # the seat of the kiosk's own buttons, keys and microphone


class Said(Struct, frozen=True):
    """One input.

    A `line` was typed, and may be a command or an answer. A `phrase` comes from a button, a
    menu or the voice grammar, and is never taken as free text. A `choice` is the value of one of
    the open question's choices. A `text` answers it word for word. A `dictation` is free speech,
    and is taken as a typed line would be.
    """

    words: str
    kind: Literal["line", "phrase", "choice", "text", "dictation"] = "line"
    prompt: int | None = None  # the Expectation that it answers; a stale one is dropped
    caption: str = ""  # the question put to the Oracle in the same breath
    rivals: tuple[str, ...] = ()  # other phrases it may have been, so the kiosk asks
    unsure: bool = False  # no rival, but too doubtful to act on unasked
    recording: str = ""  # a dictation's file name in the recordings folder
    seat: str = TABLE


class Expectation(Struct, frozen=True):
    """The phrases that mean something now: lower-case words, numbers spelt out, no wake word.

    Phrases made from players' names may hold words that the voice model lacks.
    """

    prompt: int = 0  # changes whenever the open question does
    commands: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()  # to the open question
    interruptions: tuple[str, ...] = ()  # all that counts while the kiosk speaks
    likelihoods: tuple[str, ...] = ()  # end a spoken question; send as "oracle <likelihood>"
    meanings: dict[str, str] = {}  # equal for phrases that do the same
    dictation: bool = False  # the open question takes free speech
    record: bool = False  # and its recording is kept
    continuous: bool = False  # and more will follow each answer, however long the pause
    private: bool = False  # what is heard must not be shown or logged
    table: bool = False  # the campaign is in table mode

    def meaning(self, phrase: str) -> str:
        """The same for all phrases that do the same."""
        return self.meanings.get(phrase, phrase)
