"""The table of commands that the engine is handed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType

from kiosk.config import Settings
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command, Need, Phones, Role
from kiosk.dialog.result import CommandResult
from kiosk.game.campaign import Campaign
from kiosk.messages.inputs import TABLE
from kiosk.messages.reply import Offer
from kiosk.parsing.templates import Slot
from kiosk.words import label


class Menu:
    """The commands of some modules, under one heading."""

    def __init__(
        self,
        name: str,
        *modules: ModuleType,
        guests: bool = True,
        phones: Phones = "any",
        leads: Need | None = None,
    ) -> None:
        """With `leads`, the menu comes first whenever that need is met."""
        self.name, self.guests, self.phones, self.leads = name, guests, phones, leads
        members = (each for module in modules for each in vars(module).values())
        self.commands = [each for each in members if isinstance(each, Command)]


@dataclass(frozen=True, eq=False)
class CommandTable:
    """Every command, and the little else that the engine must know of the game."""

    menus: tuple[Menu, ...]
    home: Callable[[CampaignView], CommandResult]  # shown when a result has no card of its own
    paused: CommandResult  # the answer to everything during a pause
    next_steps: Callable[[Campaign], tuple[Offer, ...]]  # offered when a result offers nothing
    slots: Mapping[str, Slot | Callable[[CampaignView], Slot]]  # what templates can read
    rules: Mapping[str, str]  # parts of templates, by name
    name_slots: tuple[str, ...]  # the slots that hold people's names
    asked_for: tuple[str, ...]  # the slots that are asked for if a sentence does not fill them
    addressed: str  # a pattern for the start of a line that is never free words
    fight_needs: tuple[Need, ...]  # commands that need these are listened for only in a fight
    keeps_words: str  # the command that words go to, if nothing else can hold them
    last_words: frozenset[str] = frozenset()  # where a command that `chains` may end

    @cached_property
    def by_name(self) -> dict[str, Command]:
        return {each.name: each for menu in self.menus for each in menu.commands}

    def __iter__(self) -> Iterator[Command]:
        return iter(self.by_name.values())

    def __getitem__(self, name: str) -> Command:
        return self.by_name[name]

    @property
    def help(self) -> dict[str, dict[str, str]]:
        return {m.name: {c.name: c.help for c in m.commands if c.phrases} for m in self.menus}

    def with_role(self, *roles: Role) -> tuple[str, ...]:
        return tuple(each.name for role in roles for each in self if each.role == role)

    def bars(self, command: Command, settings: Settings) -> bool:
        return settings.kiosk.guest and command.name in self._closed_to_guests

    def out_of_reach(self, command: Command, role: str, campaign: Campaign) -> str | None:
        """Why a seat in this role may not use the command, if it may not."""
        allowed = self._for_phones[command.name]
        if role == TABLE or allowed == "any":
            return None
        if allowed == "none":
            return "That is done at the kiosk itself."
        solo = allowed == "solo" and not campaign.table
        return None if role == "gm" or solo else "That is for the GM."

    def obstacle(self, command: Command, view: CampaignView) -> str | None:
        """Why this command cannot be started now, if it cannot."""
        if self.bars(command, view.settings):
            return "That is switched off at this table."
        return command.lacks(view.campaign)

    def offers(self, view: CampaignView) -> tuple[Offer, ...]:
        """The menus, with what can be done now."""
        groups = []
        for menu in sorted(self.menus, key=lambda m: not m.leads or bool(m.leads(view.campaign))):
            ready = [c for c in menu.commands if c.listed and not self.obstacle(c, view)]
            if offers := tuple(Offer(label(each.name), each.name, each.help) for each in ready):
                groups.append(Offer(menu.name, offers=offers))
        return tuple(groups)

    @cached_property
    def _for_phones(self) -> dict[str, Phones]:
        return {c.name: c.phones or menu.phones for menu in self.menus for c in menu.commands}

    @cached_property
    def _closed_to_guests(self) -> set[str]:
        return {
            each.name
            for menu in self.menus
            for each in menu.commands
            if not (menu.guests if each.guests is None else each.guests)
        }
