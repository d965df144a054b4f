"""Taking things back, honestly."""

from kiosk.dialog.command import Told, command, told
from kiosk.dialog.reply import Card
from kiosk.dialog.turn import Refusal, Turn
from kiosk.store.campaigns import decode


@command("undo", "take that back")
def undo(t: Turn) -> Told:
    """Reverse the last change. A roll is only struck out, and a seal stands."""
    step = t.store.steps.last(t.volume.id)
    if step is None:
        raise Refusal("There is nothing to undo.")
    if step.kind == "final":
        raise Refusal("A sealing, a check or a reveal cannot be undone.")
    if step.kind == "roll":
        t.card = Card("Undo", "Strike this roll?", step.label)
        if not t.confirm("Strike it? It stays in the journal, struck out.", preface=step.label):
            return told("Undo", "The roll stands")
        t.store.journal.strike(step.entries)
    else:
        t.store.journal.erase(step.entries)
    t.store.steps.pop(t.volume.id)
    t.stepless = True
    if step.snapshot:
        now, t.campaign = t.campaign, decode(step.snapshot)
        # A number that has been said aloud is never given to anything else.
        t.campaign.last_thread, t.campaign.last_person = now.last_thread, now.last_person
    return told("Undo", "Struck" if step.kind == "roll" else "Undone", step.label)
