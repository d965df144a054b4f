"""Telling the story so far."""

from kiosk.dialog.command import Told
from kiosk.dialog.contracts import read_rows
from kiosk.dialog.reply import Card, Row
from kiosk.dialog.standing import badges
from kiosk.dialog.turn import Turn
from kiosk.dialog.words import listing, sentences
from kiosk.game.story import Scene

_THREADS_RECALLED = 3


def scene_rows(scene: Scene) -> tuple[Row, ...]:
    parts = {"Where": scene.where, "Who": scene.who, "At stake": scene.stake}
    return tuple(Row(label, words) for label, words in parts.items() if words)


def previously(t: Turn) -> Told | None:
    """None until there is a story to recall."""
    campaign, journal = t.campaign, t.store.journal
    closes = (dict(line.entry.details) for line in journal.latest_of(t.volume.id, "close", 2))
    story = [close["What changed"] for close in closes if "What changed" in close]
    if not story:
        story = [line.entry.text for line in journal.latest(t.volume.id, 2) if not line.struck]
    if not story:
        return None
    rows = list(scene_rows(campaign.scene)) if campaign.scene else []
    rows += [Row("What follows", campaign.seed)] if campaign.seed and not campaign.scene else []
    if owed := badges(campaign.hero):
        rows.append(Row("You carry", listing(owed).replace(" ×", " times ")))
    rows += [Row("Still open", each.words) for each in campaign.open_threads[-_THREADS_RECALLED:]]
    card = Card(t.volume.name, "Previously…", sentences(*story), rows=tuple(rows))
    brief = sentences("Previously", *story)
    return Told(card, sentences(brief, read_rows(rows)), brief)
