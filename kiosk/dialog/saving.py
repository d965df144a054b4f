"""Writing all that a command did to the store. Every change becomes a step for `undo` here."""

from dataclasses import replace

import msgspec
from msgspec import structs

from kiosk.common.wording import label
from kiosk.dialog import preferences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.turn import Turn
from kiosk.game import mentions
from kiosk.game.campaign import Campaign
from kiosk.game.events import Narrated, Teller
from kiosk.store.database import Store
from kiosk.store.journal import JournalRow
from kiosk.store.undo import Extras, StepKind, UndoStep

_CAPTION_REACH = 20  # entries; a transcript comes within a few turns


def save(turn: Turn, wrote: bool = False) -> list[int]:
    """Returns the ids of the new journal entries. `wrote` is True if it used the store itself."""
    store, campaign = turn.store, turn.info.id
    if changed := turn.campaign != turn.stored:
        store.campaigns.save(campaign, msgspec.json.encode(turn.campaign))
    entries, rewritten = _journal(turn, changed)
    for slip in turn.slips:
        store.jobs.add(slip.kind, msgspec.json.encode(slip))
    if turn.skip_undo or (now := store.campaigns.current).id != campaign:
        return entries
    was, chosen = turn.preferences, preferences.chosen(store)
    extras = Extras(
        turn.info.name * (now.name != turn.info.name),
        {key: was.get(key) for key in was | chosen if was.get(key) != chosen.get(key)},
        turn.form.set_aside() if turn.drops_words else None,
    )
    name = turn.entries[0].event.text(Teller()) if turn.entries else label(turn.form.command)
    if changed or entries or rewritten or extras != Extras():
        kind: StepKind = "final" if turn.final else "roll" if turn.rolled else "free"
        before = turn.snapshot if changed else None
        store.undo.record(campaign, UndoStep(name, kind, before, entries, rewritten, extras))
    elif wrote and not turn.slips:
        store.undo.record(campaign, UndoStep(name, "lasting"))
    return entries


def _journal(turn: Turn, changed: bool) -> tuple[list[int], list[JournalRow]]:
    """Gives the ids of the new entries, and the rows that were changed as they were before."""
    if not (changed or turn.entries or turn.rewrites):
        return [], []
    journal, campaign, was = turn.store.journal, turn.info.id, turn.derived(Campaign.subjects)
    say, names, renamed = Teller(was), turn.derived(Campaign.known_as), []
    if changed:
        say, names = Teller(turn.campaign.subjects()), turn.campaign.known_as()
        renamed = [number for number, name in say.names.items() if name != was.get(number)]
    # Someone may be written of before they are met, or before their name is known.
    for number in [] if turn.skip_undo else renamed:
        for row in journal.rows(
            journal.index.naming(campaign, mentions.ways_to_write(number, names))
        ):
            turn.rewrites.setdefault(row.id, (row, row.entry))
    rewritten = []
    for row, entry in turn.rewrites.values():
        if entry is None:
            journal.erase([row.id])
        elif (entry := entry.linked(names, say)) != row.entry:
            journal.put(campaign, replace(row, entry=entry), say)
        rewritten += [row] * (entry != row.entry)
    if renamed:
        journal.reindex(campaign, renamed, say)
    return [journal.add(campaign, each.linked(names, say), say) for each in turn.entries], rewritten


def reword(store: Store, view: CampaignView, rough: str, better: str) -> None:
    """Put a transcript's words into narration that was written with these rough ones."""
    for row in reversed(view.latest(_CAPTION_REACH)):
        if isinstance(event := row.entry.event, Narrated) and event.words == rough:
            entry = structs.replace(row.entry, event=structs.replace(event, words=better))
            mended = replace(row, entry=entry.linked(view.derived(Campaign.known_as), view.say))
            store.journal.put(view.info.id, mended, view.say)
            return
