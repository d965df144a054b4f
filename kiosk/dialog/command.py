"""A row of the command table, and what its function returns."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kiosk.dialog.reply import Card, Effect, Offer
from kiosk.dialog.words import capital, sentences
from kiosk.game.campaign import Campaign

if TYPE_CHECKING:
    from kiosk.dialog.turn import Turn

Answers = Mapping[str, str]
Phrases = Mapping[str, Answers]
Need = Callable[[Campaign], str | None]


@dataclass(frozen=True)
class Told:
    """What a finished command has to show and say. Terse mode says `brief`, if there is one."""

    card: Card
    say: str
    brief: str = ""
    result: dict[str, object] | None = None
    offers: tuple[Offer, ...] = ()
    effect: Effect | None = None


def told(title: str, verdict: str, detail: str = "", *offers: str) -> Told:
    """The plainest answer: it says what it shows."""
    card = Card(title, verdict, detail)
    return Told(card, sentences(verdict, detail), offers=hints(*offers))


def hints(*phrases: str) -> tuple[Offer, ...]:
    return tuple(Offer(label(phrase), phrase) for phrase in phrases if phrase)


_PROPER = (
    "Binding Bargain Clause Collective Contract Deal Deals Desperate Escape Exchange Final GM "
    "Grant Grey I I'm Oracle Reckoning Spark Stakes Tithe Violence Wound Wounds"
)
_CAPITALS = {word.lower(): word for word in _PROPER.split()}


def label(phrase: str) -> str:
    """A phrase as a menu shows it, with the game's terms in capitals."""
    return capital(" ".join(_CAPITALS.get(word, word) for word in phrase.split()))


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    run: Callable[["Turn"], Told]
    phrases: Phrases = field(default_factory=dict)
    named: Callable[["Turn"], Phrases] | None = None
    needs: Need | None = None
    aside: bool = False
    glance: bool = False
    tail: str = ""
    repeats: bool = False
    listed: bool = True

    def lacks(self, campaign: Campaign) -> str | None:
        """Why this cannot be done now, if it cannot."""
        return self.needs(campaign) if self.needs else None


def command(
    name: str,
    *synonyms: str,
    phrases: Phrases | Iterable[tuple[str, Answers]] = (),
    named: Callable[["Turn"], Phrases] | None = None,
    needs: Need | None = None,
    aside: bool = False,
    glance: bool = False,
    tail: str = "",
    repeats: bool = False,
    listed: bool = True,
) -> Callable[[Callable[["Turn"], Told]], Command]:
    """Make a row from a function, whose docstring is its help.

    phrases: longer phrases, each with the answers that it fills in.
    named: more of them, made from the names and numbers in the campaign.
    needs: gives the reason why the command is not available, or None.
    aside: it may be used while another form's question waits.
    glance: an aside that changes nothing in the game, so even a `confirm` outlasts it.
    tail: the key that takes whatever is typed after the phrase.
    repeats: `again` does it again.
    listed: False keeps it out of the menus and help.
    """

    def row(run: Callable[["Turn"], Told]) -> Command:
        every: dict[str, Answers] = {phrase: {} for phrase in (name, *synonyms)} | dict(phrases)
        summary = " ".join((inspect.getdoc(run) or "").split())
        return Command(
            name, summary, run, every, named, needs, aside or glance, glance, tail, repeats, listed
        )

    return row


def follow_up(name: str) -> Callable[[Callable[["Turn"], Told]], Command]:
    """A form that only play can open, with `Turn.owe` or `Turn.then`. It has no phrase."""
    return lambda run: Command(name, "", run, listed=False)
