"""What stays in view from turn to turn."""

from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.state import DialogState
from kiosk.game.tracks import badges
from kiosk.messages.reply import StatusBar


def status_bar(view: CampaignView, state: DialogState) -> StatusBar:
    campaign = view.campaign
    if state.paused:
        return StatusBar(paused=True, private=state.private)
    owed = [] if campaign.has_party else badges(campaign, campaign.hero)
    if put_off := {each.id for each in campaign.matters} - {form.matter for form in state.forms}:
        owed.append(f"{len(put_off)} to settle")
    return StatusBar(
        view.info.name,
        campaign.hero.name if campaign.hero.id and not campaign.has_party else "",
        f"Scene {campaign.scene.number}" if campaign.scene else "",
        tuple(owed),
        unsaved=view.unsaved,
        private=state.private,
        party=campaign.has_party,
        proof=bool(state.forms) and state.forms[-1].is_fresh,
    )
