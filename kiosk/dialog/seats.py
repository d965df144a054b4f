"""What each kind of seat may do, and to whom."""

from typing import Literal, NamedTuple

from kiosk.game.campaign import Campaign
from kiosk.messages.request import TABLE

# What a command reaches. Its menu says which, unless it says otherwise itself.
Reach = Literal["play", "second try", "story", "revision", "gm", "owner", "table", "machine"]


class Powers(NamedTuple):
    reaches: tuple[Reach, ...]
    others: bool  # it may act for, and change, a character that is not its own


_PLAYER: tuple[Reach, ...] = ("play", "second try")
_SOLO: tuple[Reach, ...] = (*_PLAYER, "story", "revision")
_GM: tuple[Reach, ...] = (*_SOLO, "gm", "owner")
POWERS = {
    TABLE: Powers((*_GM, "table", "machine"), others=True),
    "gm": Powers(_GM, others=True),
    "solo player": Powers(_SOLO, others=True),
    "player": Powers(_PLAYER, others=False),
}
# In guest mode no seat has more than these. Guests may play, but not delete or change a setting.
GUESTS: tuple[Reach, ...] = ("play", "story", "gm", "table")


def powers(role: str, campaign: Campaign) -> Powers:
    return POWERS["solo player" if role == "player" and not campaign.table else role]


def refusal(reach: Reach, role: str, campaign: Campaign, guest: bool = False) -> str | None:
    """Why this seat may not do that, if it may not."""
    if reach not in powers(role, campaign).reaches:
        return "That is for the GM." if reach in _GM else "That is done at the kiosk itself."
    return "That is switched off at this table." if guest and reach not in GUESTS else None
