"""What outlasts a turn: the things that all seats share, and what each seat keeps to itself."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

import msgspec

from kiosk.common.config import Settings
from kiosk.common.config.box import Box
from kiosk.common.config.folders import Folders
from kiosk.dialog import preferences
from kiosk.dialog.listening_in import ListeningIn
from kiosk.dialog.pairing import Pairing
from kiosk.dialog.result import CommandResult
from kiosk.dialog.state import DialogState
from kiosk.messages.phones import WiFi
from kiosk.messages.reply import Choice, Question, Slip
from kiosk.messages.request import TABLE
from kiosk.rules import Dice
from kiosk.store.database import Store

Device = Literal["microphone", "speaker", "printer", "stick"]


class OwnNetwork(Protocol):
    """What commands may ask about the kiosk's own Wi-Fi: see system/hotspot.py."""

    def obstacle(self) -> str: ...

    def current(self) -> WiFi | None: ...

    def countries(self) -> dict[str, str]: ...

    def likely_country(self) -> str: ...


@dataclass(frozen=True)
class Host:
    """What commands may know of the computer. Only the main loop provides it."""

    find: Callable[[Device], Sequence[Choice]]
    open_stick: Callable[[str], AbstractContextManager[Path]]  # gives the folder it is mounted on
    appliance: bool  # True for the installed service, which may switch the computer off
    box: Box
    hotspot: OwnNetwork


class RepeatableDice:
    """The game's dice, able to give a turn the same faces when it has to be run again."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._drawn: list[tuple[int, bool]] = []
        self._next = 0

    def draw(self, sides: int = 6) -> tuple[int, bool]:
        """A face, and whether it was scripted."""
        if self._next == len(self._drawn):
            scripted = self._dice.scripted
            face = self._dice.roll() if sides == 6 else self._dice.roll_other(sides)
            self._drawn.append((face, scripted))
        self._next += 1
        return self._drawn[self._next - 1]

    def new_turn(self) -> None:
        self._drawn, self._next = [], 0

    def rewind(self) -> None:
        self._next = 0


@dataclass
class Context:
    """What every seat shares."""

    store: Store
    folders: Folders
    file_settings: Settings
    dice: RepeatableDice
    help: dict[str, dict[str, str]]  # for each menu, each command's name and what it does
    is_phrase: Callable[[str], bool]
    pinned: frozenset[str] = frozenset()  # settings given on the command line
    host: Host | None = None
    pairing: Pairing = field(default_factory=Pairing)
    listening_in: ListeningIn = field(default_factory=ListeningIn)

    @property
    def settings(self) -> Settings:
        filed = self.host.box.applied(self.file_settings) if self.host else self.file_settings
        return preferences.applied(self.store, filed, self.pinned)


@dataclass
class Seat:
    """One source of input, such as the table, with its own open forms and last answer."""

    name: str
    state: DialogState = field(default_factory=DialogState)  # the only part that is stored
    question: Question | None = None  # the one last put to it
    prompt: int = 0  # counts its questions, so that a late answer can be told from a new one
    last: CommandResult | None = None  # for `repeat`
    last_command: str = ""  # the one that gave `last`
    last_words: str = ""  # the player's own, for `read that back`
    unread: tuple[str, ...] = ()  # the rest of a list, for `more`
    searched: dict[str, str] = field(default_factory=dict)  # the next page, for `more matches`
    last_slip: Slip | None = None  # for `print that`

    @property
    def role(self) -> str:
        """It is "table", or a phone's: "gm" or "player"."""
        return self.name.split()[0]


def state_key(store: Store, seat: str) -> str:
    """Where a seat's state is stored. Only the table's follows a change of campaign."""
    return "dialog" if seat == TABLE else f"dialog {store.campaigns.current.id} {seat}"


def stored_state(store: Store, seat: str) -> DialogState:
    return msgspec.json.decode(store.recall(state_key(store, seat)) or b"{}", type=DialogState)
