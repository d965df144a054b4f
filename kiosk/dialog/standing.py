"""What stays in view, and what is most likely wanted next."""

from collections import Counter

from kiosk.dialog.command import hints
from kiosk.dialog.desk import Desk
from kiosk.dialog.reply import Offer, Standing
from kiosk.dialog.words import shorten
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character
from kiosk.rules import Stage


def stage_name(wounds: int) -> str:
    return Stage(wounds).name.title()


def badges(character: Character) -> list[str]:
    debts = Counter(debt.kind.title() for each in character.live for debt in each.debts)
    owed = [kind if times == 1 else f"{kind} ×{times}" for kind, times in debts.items()]
    if character.track.wounds:
        owed.append(stage_name(character.track.wounds))
    return owed + [f"Seal {c.deal.seal}" for c in character.live if c.deal and c.sealed]


def standing(campaign: Campaign, name: str, desk: Desk, unsaved: bool) -> Standing:
    if desk.paused:
        return Standing(paused=True, private=desk.private)
    owed = badges(campaign.hero)
    if put_off := {each.id for each in campaign.matters} - {form.matter for form in desk.forms}:
        owed.append(f"{len(put_off)} to settle")
    return Standing(
        name,
        campaign.hero.name if campaign.active else "",
        f"Scene {campaign.scene.number}" if campaign.scene else "",
        tuple(owed),
        unsaved=unsaved,
        private=desk.private,
    )


def next_steps(campaign: Campaign) -> tuple[Offer, ...]:
    settle: tuple[Offer, ...] = ()
    if campaign.matters:
        settle = (Offer("Settle", "settle", shorten(campaign.matters[0].label)),)
    if campaign.fight:
        return (*hints("exchange"), *settle, *hints("declare", "yield", "stakes met"))
    story = (
        "close scene" if campaign.scene else "new scene" if campaign.active else "pick character"
    )
    return (*hints("oracle", "spark", "roll", story), *settle)
