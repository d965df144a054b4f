"""Taking things back, honestly."""

from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.messages.reply import Card
from kiosk.store.campaigns import decode


@command("undo", "take that back", role="undo", guests=False)
def undo(t: Turn) -> CommandResult:
    """Reverse the last change. A roll is only struck out, and a seal stands."""
    step = t.store.undo.last(t.info.id)
    if step is None:
        raise Refusal("There is nothing to undo.")
    if step.kind == "final":
        raise Refusal("A sealing, a check or a reveal cannot be undone.")
    if step.kind == "roll":
        t.card = Card("Undo", "Strike this roll?", step.label)
        if not t.confirm("Strike it? It stays in the journal, struck out.", preface=step.label):
            return plain_result("Undo", "The roll stands")
        t.store.journal.strike(step.entries)
    else:
        t.store.journal.erase(step.entries)
    t.store.undo.pop(t.info.id)
    t.skip_undo = True
    if step.snapshot:
        now, t.campaign = t.campaign, decode(step.snapshot)
        # A number that has been said aloud is never given to anything else.
        t.campaign.last_thread, t.campaign.last_person = now.last_thread, now.last_person
    return plain_result("Undo", "Struck" if step.kind == "roll" else "Undone", step.label)
