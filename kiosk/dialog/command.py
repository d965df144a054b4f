"""Declaring a command."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypedDict, Unpack

from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign

Answers = Mapping[str, str]
Phrases = Mapping[str, Answers]
Need = Callable[[Campaign], str | None]
Function = Callable[[Turn], CommandResult]
# The engine acts on these itself: the first four steer an open form, and the rest the speech.
Role = Literal["skip", "back", "cancel", "undo", "pause", "resume", "stop"]


@dataclass(frozen=True)
class Command:
    """Something that a player can ask for, and the function that does it."""

    name: str
    help: str
    run: Function
    phrases: Phrases = field(default_factory=dict)
    named: Callable[[CampaignView], Phrases] | None = None
    """More phrases, made from the names and numbers in the campaign."""
    needs: Need | None = None
    """Gives the reason why the command is not available, or None."""
    aside: bool = False
    """It may be used while another form's question waits."""
    glance: bool = False
    """An aside that changes nothing in the game, so even a waiting `confirm` outlasts it."""
    tail: str = ""
    """The key that takes whatever is typed after the phrase."""
    repeats: bool = False
    """`again` does it again."""
    listed: bool = True
    """False keeps it out of the menus."""
    guests: bool | None = None
    """Whether guests may use it. None leaves that to its menu."""
    reserved: bool = False
    """Its phrases win over a person, thread or table of the same name in a list of choices."""
    echoes: bool = False
    """It gives the last answer again, and so does not become the last answer."""
    role: Role | None = None

    def lacks(self, campaign: Campaign) -> str | None:
        """Why this cannot be done now, if it cannot."""
        return self.needs(campaign) if self.needs else None


class _Options(TypedDict, total=False):
    """The fields of Command that `command` passes on."""

    named: Callable[[CampaignView], Phrases]
    needs: Need
    aside: bool
    glance: bool
    tail: str
    repeats: bool
    listed: bool
    guests: bool
    reserved: bool
    echoes: bool
    role: Role


def command(
    name: str,
    *synonyms: str,
    phrases: Phrases | Iterable[tuple[str, Answers]] = (),
    **options: Unpack[_Options],
) -> Callable[[Function], Command]:
    """Make a Command from a function, whose docstring is its help."""
    if options.get("glance"):
        options["aside"] = True

    def declare(run: Function) -> Command:
        every: dict[str, Answers] = {phrase: {} for phrase in (name, *synonyms)} | dict(phrases)
        return Command(name, " ".join((inspect.getdoc(run) or "").split()), run, every, **options)

    return declare


def follow_up(name: str) -> Callable[[Function], Command]:
    """A form that only play can open, with `Turn.owe` or `Turn.then`. It has no phrase."""
    return lambda run: Command(name, "", run, listed=False)
