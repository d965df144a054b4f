"""The story as a solo player tells it."""

from kiosk.common.text import NOTE_LIMIT
from kiosk.common.wording import shorten
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, offer
from kiosk.dialog.turn import Turn
from kiosk.game.events import Narrated
from kiosk.messages.reply import Card, Offer, Row
from kiosk.messages.request import THAT

_SHOWN = 3  # stretches of narration


@command("narrate", tail="words", whole=True, silent=True, aside=True)
def narrate(t: Turn) -> CommandResult:
    """Tell the story. Alone, whatever asks for nothing is written down just as you said it."""
    t.card = Card("The story", "What happens?")
    words = t.text("words", "What happens?", (), None, limit=NOTE_LIMIT, record=True)
    thing = t.answers.get("thing")  # narration adds nothing, but the screen may offer to
    t.record(Narrated(words), {"thing": thing} if thing else None, recordings=t.recordings)
    earlier = [row for row in t.latest(_SHOWN - 1) if isinstance(row.entry.event, Narrated)]
    rows = [Row("", shorten(t.told(row).text, 160)) for row in earlier]
    scene = t.campaign.scene
    title = f"Scene {scene.number} · {shorten(scene.where)}".strip(" ·") if scene else "The story"
    offers = hints(offer("roll for that", "roll", purpose=THAT), "oracle", "spark", "undo")
    if thing:
        offers = (
            Offer(
                f"Add {shorten(thing, 24)}",
                "add things",
                answers={"things": thing},
                said="add things",
            ),
            *offers,
        )
    return CommandResult(
        Card(title, rows=(*rows, Row("", words))),
        "",
        result={"words": words},
        offers=() if t.campaign.fight else offers,
    )
