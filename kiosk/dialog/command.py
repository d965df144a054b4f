"""Declaring a command."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypedDict, Unpack

from kiosk.common.english import asset
from kiosk.common.wording import label
from kiosk.dialog.result import CommandResult
from kiosk.dialog.seats import Reach
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign

Need = Callable[[Campaign], str | None]
Function = Callable[[Turn], CommandResult]
# The engine acts on these itself: the first six steer an open form, and the rest the speech.
Role = Literal["skip", "pick", "back", "cancel", "undo", "redo", "pause", "resume", "stop"]
# What a mistake would cost, and so how much evidence it takes. language/guesser.py weighs that.
Risk = Literal["reads", "rolls", "changes", "ends"]


@dataclass(frozen=True)
class Command:
    """Something that a player can ask for, and the function that does it.

    Its `sentences` and `examples` are in assets/commands.toml, under its name.
    """

    name: str
    help: str
    run: Function
    phrases: tuple[str, ...] = ()
    """Templates of its exact phrases. They count even while a question waits for free words."""
    questions: bool = False
    """Any yes-or-no question is for it. language/odds.py reads those."""
    learned: str = ""
    """A key whose value the classifier decides, along with the command."""
    risk: Risk = "changes"
    """One that is `read_only` reads, and one that `repeats` rolls, unless it says otherwise."""
    needs: Need | None = None
    """Gives the reason why the command is not available, or None."""
    aside: bool = False
    """It may be used while another form's question waits."""
    read_only: bool = False
    """An aside that changes nothing in the game, so even a waiting `confirm` outlasts it."""
    tail: str = ""
    """The key that takes whatever is typed after a phrase and a colon."""
    whole: bool = False
    """A sentence that the classifier reads as this command is its tail, as a question is."""
    silent: bool = False
    """It has nothing to say, and leaves any question open."""
    runs_on: bool = False
    """Narration that follows it in one line is searched for its answers too."""
    repeats: bool = False
    """`again` does it again, and so does "twice"."""
    listed: bool = True
    """False keeps it out of the menus."""
    reach: Reach | None = None
    """Which seats may use it: see seats.py. None leaves that to its menu."""
    touches_others: bool = False
    """By the rules it may change other characters, whoever asks, as an Exchange does."""
    reserved: bool = False
    """Its phrases win over a person, thread or table of the same name in a list of choices."""
    echoes: bool = False
    """It gives the last answer again, and so does not become the last answer."""
    role: Role | None = None
    personal: bool = False
    """It is one character's deed, and can be done for another by naming them."""
    private: bool = False
    """Its tail is GM-only, and goes straight to the vault."""
    secretly: str = ""
    """The command that takes its place, if the request speaks of secrecy."""
    chains: bool = False
    """Several may follow each other with no "and", as declarations in a fight do."""

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        """Templates of looser ways to say it."""
        named = (f"{self.name} for {{character:as}}",) if self.personal else ()
        return *asset("commands.toml").get(self.name, {}).get("sentences", ()), *named

    @property
    def finds(self) -> tuple[str, ...]:
        """Templates of its free words, to look for in a sentence that no whole template fits."""
        return tuple(asset("commands.toml").get(self.name, {}).get("finds", ()))

    @property
    def title(self) -> str:
        """What it is called aloud. A follow-up's name is for the code alone."""
        return label(self.name) if self.phrases else self.help or "A question"

    @property
    def examples(self) -> tuple[str, ...]:
        return tuple(asset("commands.toml").get(self.name, {}).get("examples", ()))

    def lacks(self, campaign: Campaign) -> str | None:
        """Why this cannot be done now, if it cannot."""
        return self.needs(campaign) if self.needs else None


class _Options(TypedDict, total=False):
    """The fields of Command that `command` passes on."""

    questions: bool
    learned: str
    risk: Risk
    needs: Need
    aside: bool
    read_only: bool
    tail: str
    whole: bool
    silent: bool
    runs_on: bool
    repeats: bool
    listed: bool
    reach: Reach
    touches_others: bool
    reserved: bool
    echoes: bool
    role: Role
    personal: bool
    private: bool
    secretly: str
    chains: bool


def command(name: str, *phrases: str, **options: Unpack[_Options]) -> Callable[[Function], Command]:
    """Make a Command from a function, whose docstring is its help. Its name is its first phrase."""
    if options.get("read_only"):
        options["aside"] = True
        options.setdefault("risk", "reads")
    if options.get("repeats"):
        options.setdefault("risk", "rolls")

    def declare(run: Function) -> Command:
        summary = " ".join((inspect.getdoc(run) or "").split())
        return Command(name, summary, run, (name, *phrases), **options)

    return declare


def follow_up(
    name: str, title: str = "", **options: Unpack[_Options]
) -> Callable[[Function], Command]:
    """A form that only play can open, with `Turn.owe` or `Turn.then`. It has no phrase."""
    options["listed"] = False
    return lambda run: Command(name, title, run, **options)
