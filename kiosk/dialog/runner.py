"""Running one form, and committing what it did."""

from dataclasses import dataclass

import msgspec

from kiosk.dialog.command import Command, Told, label
from kiosk.dialog.desk import Form
from kiosk.dialog.turn import Context, Refusal, Turn
from kiosk.game.campaign import Matter
from kiosk.store.campaigns import decode
from kiosk.store.steps import Kind, Step


@dataclass(frozen=True)
class Done:
    told: Told
    turn: Turn


def begin(context: Context, form: Form) -> tuple[Turn, bytes]:
    """A turn on a fresh copy of the campaign, and the snapshot that it came from."""
    campaigns = context.store.campaigns
    before = campaigns.snapshot(campaigns.current.id)
    return Turn(context, decode(before), form), before


def run(context: Context, command: Command, form: Form) -> Done:
    """Whatever this raises, it has changed nothing."""
    turn, before = begin(context, form)
    if reason := command.lacks(turn.campaign):
        raise Refusal(reason)
    with context.store.transaction():
        told = command.run(turn)
        if turn.final and context.store.unsaved:
            raise Refusal(f"{context.store.unsaved}, so no seal can be made, checked or broken.")
        _drop_matter(turn)
        _commit(turn, before)
    return Done(told, turn)


def put_off(context: Context, form: Form, *, discard: bool = False) -> None:
    """Keep a form's answers in its matter, making one if need be. `discard` drops what it may."""
    turn, before = begin(context, form)
    campaign = turn.campaign
    # What was confirmed then must be confirmed afresh, warning and all.
    form.answers.pop("confirm", None)
    matter = next((each for each in campaign.matters if each.id == form.matter), None)
    if discard and (matter is None or matter.optional):
        _drop_matter(turn)
    elif matter and form.written:
        matter.answers = form.answers
    elif form.written:
        name = f"Unfinished: {label(form.command)}"
        campaign.matters.append(
            Matter(campaign.new_id(), name, form.command, form.answers, optional=True)
        )
    _commit(turn, before)


def _drop_matter(turn: Turn) -> None:
    turn.campaign.matters = [m for m in turn.campaign.matters if m.id != turn.form.matter]


def _commit(turn: Turn, before: bytes) -> None:
    store, volume = turn.store, turn.volume.id
    after = msgspec.json.encode(turn.campaign)
    changed = after != before
    if changed:
        store.campaigns.save(volume, after)
    entries = [store.journal.add(volume, entry) for entry in turn.entries]
    for slip in turn.slips:
        store.jobs.add(slip.kind, msgspec.json.encode(slip))
    if (changed or entries) and not turn.stepless:
        kind: Kind = "final" if turn.final else "roll" if turn.rolled else "free"
        name = turn.entries[0].text if turn.entries else label(turn.form.command)
        store.steps.push(volume, Step(name, kind, before if changed else None, entries))
