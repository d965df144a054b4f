"""The table of commands that the engine is handed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from types import ModuleType

from kiosk.common.wording import label
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command, Need, Role
from kiosk.dialog.result import CommandResult
from kiosk.dialog.seats import Reach, refusal
from kiosk.game.campaign import Campaign
from kiosk.messages.reply import Offer
from kiosk.messages.request import TABLE


class Menu:
    """The commands of some modules, under one heading."""

    def __init__(
        self,
        name: str,
        *modules: ModuleType,
        reach: Reach = "play",
        leads: Need | None = None,
    ) -> None:
        """With `leads`, the menu comes first whenever that need is met."""
        self.name, self.leads = name, leads
        members = (each for module in modules for each in vars(module).values())
        commands = (each for each in members if isinstance(each, Command))
        self.commands = [replace(each, reach=each.reach or reach) for each in commands]
        if reach == "machine":
            self.commands = [replace(each, risk="ends") for each in self.commands]


@dataclass(frozen=True, eq=False)
class CommandTable:
    """Every command, and the little else that the engine must know of the game."""

    menus: tuple[Menu, ...]
    home: Callable[[CampaignView], CommandResult]  # shown when a result has no card of its own
    paused: CommandResult  # the answer to everything during a pause
    next_steps: Callable[[Campaign], tuple[Offer, ...]]  # offered when a result offers nothing
    fight_needs: tuple[Need, ...]  # commands that need these are listened for only in a fight
    keeps_words: str  # the command that words go to, if nothing else can hold them
    narrates: str  # the one for a sentence that tells the story, and asks for nothing
    wonders: str  # the one for an open question that nothing else answers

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

    def obstacle(self, command: Command, view: CampaignView, role: str) -> str | None:
        """Why a seat in this role cannot start this command now, if it cannot."""
        campaign, guest = view.campaign, view.settings.kiosk.guest
        return refusal(command.reach or "play", role, campaign, guest) or command.lacks(campaign)

    def offers(self, view: CampaignView) -> tuple[Offer, ...]:
        """The menus, with what can be done now."""
        groups = []
        for menu in sorted(self.menus, key=lambda m: not m.leads or bool(m.leads(view.campaign))):
            ready = [c for c in menu.commands if c.listed and not self.obstacle(c, view, TABLE)]
            if offers := tuple(Offer(label(each.name), each.name, each.help) for each in ready):
                groups.append(Offer(menu.name, offers=offers))
        return tuple(groups)
