"""Why a command is not available. Each gives a reason, or None when it is."""

from kiosk.game.campaign import Campaign


def a_character(campaign: Campaign) -> str | None:
    return None if campaign.hero.id else "There is no character yet. Say pick character."


def a_party(campaign: Campaign) -> str | None:
    return None if campaign.has_party else "That takes table mode, and two characters or more."


def a_contract(campaign: Campaign) -> str | None:
    if any(not contract.ended for contract in campaign.hero.contracts):
        return None
    return a_character(campaign) or f"{campaign.hero.name} has no Contract. Say new contract."


def a_scene(campaign: Campaign) -> str | None:
    return None if campaign.scene else "No scene is open. Say new scene."


def a_fight(campaign: Campaign) -> str | None:
    return None if campaign.fight else "There is no fight. Say quick fight, or new fight."


def no_fight(campaign: Campaign) -> str | None:
    return "A fight is on. Finish it first, or say end fight." if campaign.fight else None


def no_dice_down(campaign: Campaign) -> str | None:
    if campaign.fight and campaign.fight.cast:
        return "The last Exchange awaits a decision. Say exchange."
    return None


def between_exchanges(campaign: Campaign) -> str | None:
    return a_fight(campaign) or no_dice_down(campaign)


def a_narrow_win(campaign: Campaign) -> str | None:
    if campaign.fight and not campaign.fight.may_pay:
        return "Only a Pyrrhic or Costly win has a cost to take."
    return between_exchanges(campaign)


def a_group(campaign: Campaign) -> str | None:
    if campaign.fight and not campaign.fight.groups:
        return "Nobody is fighting as one."
    return between_exchanges(campaign)


IN_FIGHTS = (a_fight, between_exchanges, a_narrow_win, a_group)
