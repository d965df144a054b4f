"""Telling the story so far."""

from kiosk.commands.contracts.character_sheet import read_rows
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.result import CommandResult
from kiosk.dialog.status_bar import badges
from kiosk.game.story import Scene
from kiosk.messages.reply import Card, Row
from kiosk.words import listing, sentences

_THREADS_RECALLED = 3


def scene_rows(scene: Scene) -> tuple[Row, ...]:
    parts = {"Where": scene.where, "Who": scene.who, "At stake": scene.stake}
    return tuple(Row(label, words) for label, words in parts.items() if words)


def previously(t: CampaignView) -> CommandResult | None:
    """None until there is a story to recall."""
    campaign = t.campaign
    closes = (dict(line.entry.details) for line in t.latest_of("close", 2))
    story = [close["What changed"] for close in closes if "What changed" in close]
    if not story:
        story = [line.entry.text for line in t.latest(2) if not line.struck]
    if not story:
        return None
    rows = list(scene_rows(campaign.scene)) if campaign.scene else []
    rows += [Row("What follows", campaign.seed)] if campaign.seed and not campaign.scene else []
    if owed := badges(campaign.hero):
        rows.append(Row("You carry", listing(owed).replace(" ×", " times ")))
    rows += [Row("Still open", each.words) for each in campaign.open_threads[-_THREADS_RECALLED:]]
    card = Card(t.info.name, "Previously…", sentences(*story), rows=tuple(rows))
    brief = sentences("Previously", *story)
    return CommandResult(card, sentences(brief, read_rows(rows)), brief)
