"""Taking things back, honestly."""

import msgspec
from msgspec import structs

from kiosk.common.wording import listing
from kiosk.dialog import preferences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.state import Form
from kiosk.dialog.turn import THROWN, Refusal, Turn
from kiosk.game.names import free_name
from kiosk.messages.reply import Card
from kiosk.messages.request import AS
from kiosk.store.campaigns import decode
from kiosk.store.undo import Extras, UndoStep


@command("undo", "take that back", "scratch that", role="undo", reach="revision", risk="ends")
def undo(t: Turn) -> CommandResult:
    """Reverse the last change. A roll is only struck out, and a seal stands."""
    step = t.store.undo.last(t.info.id)
    if step is None:
        raise Refusal("There is nothing to undo.")
    if step.kind == "final":
        raise Refusal("A sealing, a check or a reveal cannot be undone.")
    if step.kind == "lasting":
        t.store.undo.remove(step)
        t.skip_undo = True
        further = "Say undo again for the step before it."
        return plain_result("Undo", f"{step.label} cannot be undone", further)
    if step.kind == "roll":
        t.card = Card("Undo", "Strike this roll?", step.label)
        if not t.confirm("Strike it? It stays in the journal, struck out.", preface=step.label):
            return plain_result("Undo", "The roll stands")
        _strike(t, step)
        return plain_result("Undo", "Struck", step.label)
    inverse = _reverse(t, step)
    if step.extras.form:
        t.follow_ups.append(msgspec.convert(step.extras.form, Form))
        return plain_result("Undo", "Your words are back")
    t.store.undo.push(t.info.id, inverse, undone=True)
    return plain_result("Undo", "Undone", step.label, "redo")


@command("redo", role="redo", reach="revision", risk="ends")
def redo(t: Turn) -> CommandResult:
    """Bring back what `undo` has just removed. A struck roll stays struck."""
    if (step := t.store.undo.last(t.info.id, undone=True)) is None:
        raise Refusal("There is nothing to redo.")
    t.store.undo.push(t.info.id, _reverse(t, step))
    return plain_result("Redo", "Redone", step.label)


def _strike(t: Turn, step: UndoStep) -> None:
    # Whatever was undone before this rested on the roll.
    t.store.undo.forget_undone(t.info.id)
    t.store.journal.strike(step.entries)
    _reverse(t, structs.replace(step, entries=[]))


def _reverse(t: Turn, step: UndoStep) -> UndoStep:
    """Put back all that a step changed. Gives the step that would reverse this in its turn."""
    store, extras, returning = t.store, step.extras, [row.id for row in step.rewritten]
    present, chosen = store.journal.rows([*step.entries, *returning]), preferences.chosen(store)
    inverse = UndoStep(
        step.label,
        step.kind,
        step.snapshot and t.snapshot,
        sorted(set(returning) - {row.id for row in present}),
        present,
        Extras(extras.name and t.info.name, {key: chosen.get(key) for key in extras.preferences}),
    )
    store.journal.erase(step.entries)
    for row in step.rewritten:
        store.journal.put(t.info.id, row, t.say)
    if extras.name:
        others = (each.name for each in store.campaigns.all() if each.id != t.info.id)
        store.campaigns.rename(t.info.id, free_name(extras.name, others))
    if extras.preferences:
        preferences.put(store, extras.preferences)
    store.undo.remove(step)
    t.skip_undo = True
    if step.snapshot:
        now, t.campaign = t.campaign, decode(step.snapshot)
        t.campaign.keep_numbers(now)
    return inverse


@command("i meant", listed=False, reach="second try")
def i_meant(t: Turn) -> CommandResult:
    """Strike the last roll, and make it again as you meant it: “Oops, I meant unlikely.”"""
    step, last = t.store.undo.last_in_story(t.info.id), t.state.again
    meant = {key: value for key, value in t.answers.items() if key not in ("confirm", "wrong")}
    if not (step and step.kind == "roll" and last and t.state.again_entries == step.entries):
        raise Refusal(
            "Only the last Oracle or roll can be put right, before anything else is done."
        )
    if not meant or meant.keys() - {AS, *last.answers}:
        raise Refusal("Say the odds that you meant for the Oracle, or the pool for a roll.")
    kept = {
        key: value
        for key, value in last.answers.items()
        if key != "contract" or not meant.keys() & {"action", AS}
    }
    t.card = Card("Undo", "Strike this roll?", step.label)
    words = (t.campaign.hero.name if key == AS else each for key, each in meant.items())
    prompt = f"Strike it, and roll again as {' '.join(words)}?"
    if not t.confirm(prompt, preface=step.label):
        return plain_result("Undo", "The roll stands")
    _strike(t, step)
    t.follow_ups.append(Form(last.command, kept | meant))
    return CommandResult(Card(), "Struck.")


@command("correct dice", "correct die")
def correct_dice(t: Turn) -> CommandResult:
    """Give your own last dice again, if you gave them wrongly. The journal says so."""
    step, form = t.store.undo.last_in_story(t.info.id), t.state.thrown
    if not (step and step.kind == "roll" and form and t.state.thrown_entries == step.entries):
        raise Refusal("Only your own dice can be corrected, and only before anything else is done.")
    given = [die for row in t.store.journal.standing(step.entries) for die in row.entry.dice]
    t.card = Card("Correct the dice", "Strike this roll?", step.label)
    if not t.confirm("Strike it, and give the dice again?", preface=step.label):
        return plain_result("Correct the dice", "The roll stands")
    _strike(t, step)
    t.journal(
        "correction", f"Dice were given wrongly as {listing(map(str, given))}, and are corrected."
    )
    form.answers[THROWN] = t.answers.get("faces", "")
    t.follow_ups.append(form)
    return CommandResult(Card(), "Struck.")
