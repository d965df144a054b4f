"""Notes, browsing the journal, and the two ends of a game session."""

from collections import Counter

from kiosk.commands.packs.boxes import gauges
from kiosk.commands.packs.rituals import go_round
from kiosk.commands.party.members import state_in_full
from kiosk.commands.preconditions import no_fight
from kiosk.commands.story import suggestions
from kiosk.commands.story.recap import highlight, previously
from kiosk.common.text import NOTE_LIMIT
from kiosk.common.wording import capital, count, listing, sentences, shorten
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, offer, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.events import Note, SceneClosed
from kiosk.game.journal import Entry
from kiosk.game.tracks import badges
from kiosk.messages.reply import Card, Effect, Row
from kiosk.store.journal import JournalRow

PAGE = 6
_NOTES_OFFERED = 12
_TALLIED = {
    "close": "scene",
    "oracle": "Oracle answer",
    "roll": "roll",
    "group roll": "group roll",
    "reckoning": "Reckoning",
    "exchange": "Exchange",
}


@command("note", "take a note", "new note", tail="note", secretly="secret note", aside=True)
def note(t: Turn) -> CommandResult:
    """Write in the journal. A dictated note keeps its recording."""
    t.card = Card("Journal", "A note")
    offered = suggestions.some("notes", count=3)
    words = t.text("note", "What shall I write?", offered, None, limit=NOTE_LIMIT, record=True)
    t.record(Note(words), recordings=t.recordings)
    return CommandResult(Card("Journal", "Noted", rows=(Row("Note", words),)), "Noted.")


@command("take this down", secretly="secret note", aside=True)
def take_this_down(t: Turn) -> CommandResult:
    """Narrate at length. All that you say goes in the journal, until you say stop."""
    parts: list[str] = []
    while True:
        t.card = Card("Journal", "Writing…", rows=tuple(Row("", each) for each in parts[-3:]))
        part = t.text(
            f"part {len(parts) + 1}",
            "Go on, or say stop.",
            limit=NOTE_LIMIT,
            preface="" if parts else "I am writing. Say stop when you are done.",
            record=True,
            continuous=True,
        )
        if not part:
            break
        parts.append(part)
    if not parts:
        return plain_result("Journal", "Nothing written")
    words = t.seat.last_words = sentences(*parts)
    t.record(Note(words), recordings=t.recordings)
    return CommandResult(Card("Journal", "Noted", rows=(Row("Note", words),)), "Noted.")


@command("read that back", read_only=True, listed=False)
def read_that_back(t: Turn) -> CommandResult:
    """Hear your own last words, as they were written down."""
    if not (words := t.seat.last_words):
        raise Refusal("You have given me no words yet.")
    return plain_result("Your words", "", words, offer("scratch that", "undo"))


@command("play note", "play my note", read_only=True)
def play_note(t: Turn) -> CommandResult:
    """Hear the recording of a dictated note."""
    notes = t.latest_of("note", 200)
    kept = [line for line in reversed(notes) if _recordings(t, line.entry)][:_NOTES_OFFERED]
    if not kept:
        raise Refusal("No note has a recording. Dictate one, and it will.")
    row = t.pick("note", "Which note?", kept, lambda row: (shorten(t.told(row).text), ""))
    card = Card("Journal", "Your voice", rows=(Row("Note", t.told(row).text),))
    return CommandResult(card, "", effect=Effect("play", _recordings(t, row.entry)))


def _recordings(t: Turn, entry: Entry) -> tuple[str, ...]:
    return tuple(name for name in entry.recordings if (t.folders.recordings / name).is_file())


def _row(t: Turn, row: JournalRow) -> Row:
    return Row(capital(row.entry.kind), sentences(t.told(row).in_full), struck=row.struck)


def _page(t: Turn, page: int) -> CommandResult:
    lines = t.latest(PAGE + 1, page * PAGE)
    if not lines:
        return plain_result("Journal", "No older entries" if page else "The page is blank")
    t.state.page = page
    rows = tuple(_row(t, each) for each in lines[-PAGE:])
    title = f"Journal · {count(page, 'page')} back" if page else "Journal · latest"
    say = sentences(*(f"Struck: {row.text}" if row.struck else row.text for row in rows))
    offers = hints(
        "older entries" * (len(lines) > PAGE), "newer entries" * bool(page), "read journal"
    )
    brief = f"{capital(count(len(rows), 'entry', 'entries'))}. Say read journal to hear them."
    return CommandResult(Card(title, rows=rows), say if t.state.reading else brief, offers=offers)


@command("journal", "open journal", read_only=True)
def journal(t: Turn) -> CommandResult:
    """Browse the journal, from the latest page."""
    t.state.reading = False
    return _page(t, 0)


@command("read journal", "read my journal", read_only=True)
def read_journal(t: Turn) -> CommandResult:
    """Hear the page that is open, and each one that you turn to."""
    browsing = t.seat.last_command in ("journal", "read journal", "older entries", "newer entries")
    t.state.reading = True
    return _page(t, t.state.page if browsing else 0)


@command("older entries", read_only=True, listed=False)
def older_entries(t: Turn) -> CommandResult:
    """Turn back a page of the journal."""
    return _page(t, t.state.page + 1)


@command("newer entries", read_only=True, listed=False)
def newer_entries(t: Turn) -> CommandResult:
    """Turn on a page of the journal."""
    return _page(t, max(0, t.state.page - 1))


@command("previously", "begin session", read_only=True)
def recap(t: Turn) -> CommandResult:
    """Hear the story so far."""
    return previously(t) or plain_result("Previously…", "Nothing yet", "The story starts with you.")


@command("end session", "end the session", needs=no_fight)
def end_session(t: Turn) -> CommandResult:
    """Close the game session with a summary. The next begins when you play on."""
    campaign = t.campaign
    lines = [*t.store.journal.session(t.info.id, campaign.session)]
    entries = [line.entry for line in lines if not line.struck]
    if not entries:
        raise Refusal("Nothing has happened since the last session ended.")
    last_words = go_round(t, campaign.pack.closing, campaign.pack.name)
    kinds = Counter(entry.kind for entry in entries)
    tally = capital(listing(count(kinds[k], name) for k, name in _TALLIED.items() if kinds[k]))
    rows = []
    for entry in entries:
        if isinstance(entry.event, SceneClosed) and entry.event.changed:
            rows.append(Row(f"Scene {entry.scene}", entry.event.changed))
        elif entry.kind in ("reckoning", "deal", "reveal", "outcome"):
            rows.append(Row("", entry.event.text(t.say)))
    ahead = [Row("You carry", listing(badges(campaign, campaign.hero)))]
    if campaign.table and campaign.cast:
        ahead = [Row(each.name, state_in_full(campaign, each)) for each in campaign.cast]
    ahead += (Row(each.name, each.amount) for each in gauges(campaign, None))
    ahead.append(Row("What follows", campaign.seed))
    ahead += [Row("Still open", thread.words) for thread in campaign.open_threads]
    ahead = [row for row in ahead if row.text]
    verdict = f"Session {campaign.session} ends"
    t.journal("session", sentences(verdict, tally))
    campaign.next_session()
    t.milestone = True
    counts = (Row(f"{capital(name)}s", str(kinds[k])) for k, name in _TALLIED.items() if kinds[k])
    card = Card(
        t.info.name,
        verdict,
        last_words,
        rows=(*ahead, *rows, *counts) if campaign.table else (*counts, *rows, *ahead),
    )
    t.slip("session", card)
    say = sentences(last_words, verdict, tally, highlight(t, lines), *(row.text for row in rows))
    items = tuple(f"{row.label}: {row.text}" for row in ahead)
    return CommandResult(
        card,
        say,
        sentences(last_words, verdict, tally),
        offers=hints("print that", "new thread"),
        items=items * (not t.settings.speech.terse),
    )
