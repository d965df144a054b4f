"""Why a command is not available. Each gives a reason, or None when it is."""

from kiosk.game.campaign import Campaign


def a_character(campaign: Campaign) -> str | None:
    return None if campaign.active else "There is no character yet. Say pick character."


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
