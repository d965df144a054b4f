"""What a command's function returns."""

from dataclasses import dataclass

from kiosk.messages.reply import Card, Effect, Offer
from kiosk.words import label, sentences

AT_A_TIME = 5


@dataclass(frozen=True)
class CommandResult:
    """What a finished command has to show and say."""

    card: Card
    say: str
    brief: str = ""  # said instead in terse mode
    result: dict[str, object] | None = None  # for the JSON
    offers: tuple[Offer, ...] = ()
    effect: Effect | None = None
    items: tuple[str, ...] = ()  # a list, said after `say`, five at a time


def plain_result(title: str, verdict: str, detail: str = "", *offers: str) -> CommandResult:
    """A result that says what it shows."""
    card = Card(title, verdict, detail)
    return CommandResult(card, sentences(verdict, detail), offers=hints(*offers))


def hints(*phrases: str) -> tuple[Offer, ...]:
    """Phrases to put one press away. Empty ones are left out."""
    return tuple(Offer(label(phrase), phrase) for phrase in phrases if phrase)
