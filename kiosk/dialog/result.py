"""What a command's function returns."""

from dataclasses import dataclass

from kiosk.common.wording import label, sentences
from kiosk.messages.reply import Card, Effect, Offer

AT_A_TIME = 5
MOST_WORDS = 40  # in a reply, unless reading was asked for. `more` has the rest.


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
    in_full: bool = False  # it is as long as it should be, so none is kept back
    later: tuple[str, ...] = ()  # kept back for `more`


def plain_result(title: str, verdict: str, detail: str = "", *offers: str | Offer) -> CommandResult:
    """A result that says what it shows."""
    card = Card(title, verdict, detail)
    return CommandResult(card, sentences(verdict, detail), offers=hints(*offers))


def hints(*commands: str | Offer) -> tuple[Offer, ...]:
    """Commands to put one press away, by name. Empty ones are left out."""
    return tuple(Offer(label(c), c) if isinstance(c, str) else c for c in commands if c)


def offer(phrase: str, command: str, **answers: str) -> Offer:
    """A command with some of its answers, shown as the phrase that does the same."""
    return Offer(label(phrase), command, answers=answers, said=phrase)
