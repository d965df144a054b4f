"""What goes into a turn. Buttons, offers and phones make a Request, as `language` does of words."""

from typing import Literal

from msgspec import Struct

TABLE = "table"  # the seat of the kiosk's own buttons, keys and microphone
ANSWER = "answer"  # in place of a command: `words` answer the open question
AS = "as"  # the answer that names the character to act for, if that is not the seat's own
UNCLEAR = "?"  # an answer that no question accepts, so the form asks
# In place of words: those that were just narrated, or just rolled on a table. Nobody can type it.
THAT = "\x1a"
LOCK_BUTTONS = ("oracle", "spark", "roll", "previous", "next")  # OK ends a sequence
LIKELY, POSSIBLE = 0.75, 0.25  # the least confidence to act on, and to ask about


class Request(Struct, frozen=True, omit_defaults=True):
    """A command with its answers, who asks, and how sure we are that they did."""

    command: str
    answers: dict[str, str] = {}
    seat: str = TABLE  # or a phone's role and number, as in "gm 1" and "player 2"
    confidence: float = 1.0
    hidden: dict[str, str] = {}  # more answers, which go straight to the vault
    words: str = ""  # the player's own, among the answers. For an ANSWER, the answer itself.
    phrase: str = ""  # how to say it back, if the kiosk has to ask
    alternatives: tuple["Request", ...] = ()  # what it may have been instead
    brief: bool = False  # it has said something, so only what is needed is asked
    dictated: bool = False
    trimmed: bool = False  # `words` are only a part of the answer given, so they are said back
    recording: str = ""  # a file in the recordings folder
    prompt: int | None = None  # which question it answers. It is dropped if that has gone.


class Line(Struct, frozen=True):
    """Words that have yet to be read. A `command` is never taken as a question's free words."""

    text: str
    kind: Literal["typed", "command", "dictated"] = "typed"
    seat: str = TABLE


Input = Request | tuple[Request, ...] | Line


def answer(words: str, seat: str = TABLE) -> Request:
    """A choice's value, dice, a lock's buttons, or free words taken to the letter."""
    return Request(ANSWER, seat=seat, words=words)


def decide(requests: tuple[Request, ...]) -> Literal["act", "ask", "pass"]:
    """The one decision, however the requests came."""
    confidence = min((each.confidence for each in requests), default=0)
    if confidence < POSSIBLE:
        return "pass"
    return "ask" if confidence < LIKELY or requests[0].alternatives else "act"
