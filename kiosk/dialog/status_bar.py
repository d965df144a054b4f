"""What stays in view from turn to turn."""

from collections import Counter

from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.state import DialogState
from kiosk.game.characters import Character
from kiosk.messages.reply import StatusBar
from kiosk.rules import Stage


def stage_name(wounds: int) -> str:
    return Stage(wounds).name.title()


def badges(character: Character) -> list[str]:
    debts = Counter(debt.kind.title() for each in character.live for debt in each.debts)
    owed = [kind if times == 1 else f"{kind} ×{times}" for kind, times in debts.items()]
    if character.track.wounds:
        owed.append(stage_name(character.track.wounds))
    return owed + [f"Seal {c.deal.seal}" for c in character.live if c.deal and c.sealed]


def status_bar(view: CampaignView, state: DialogState) -> StatusBar:
    campaign = view.campaign
    if state.paused:
        return StatusBar(paused=True, private=state.private)
    owed = badges(campaign.hero)
    if put_off := {each.id for each in campaign.matters} - {form.matter for form in state.forms}:
        owed.append(f"{len(put_off)} to settle")
    return StatusBar(
        view.info.name,
        campaign.hero.name if campaign.active else "",
        f"Scene {campaign.scene.number}" if campaign.scene else "",
        tuple(owed),
        unsaved=view.unsaved,
        private=state.private,
    )
