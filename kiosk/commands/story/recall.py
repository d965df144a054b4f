"""Asking the journal: about a person, about anything, or for the notes."""

from kiosk.commands.contracts.character_sheet import read_rows
from kiosk.commands.story import memory
from kiosk.commands.story.people import person_card, pick_person
from kiosk.common.wording import capital, count, mid_sentence, sentences, shorten
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Instead, Refusal, Turn
from kiosk.game.events import Met
from kiosk.game.names import same_name
from kiosk.messages.reply import Card, Row
from kiosk.store.journal import JournalRow
from kiosk.store.search import terms

MOST_MATCHES = 50


def _rows(t: Turn, found: list[JournalRow]) -> tuple[Row, ...]:
    return tuple(Row(memory.when(row), memory.told(t, row)) for row in found)


@command("read person", "who is {person}", read_only=True)
def read_person(t: Turn) -> CommandResult:
    """Hear someone's terms, and what has happened with them. It knows foes and places too."""
    if subject := t.answers.get("subject", "").strip(" ?.!"):
        named = memory.named_in(t, subject.title())[:1] if len(terms(subject)) < 3 else []
        named = [f.id for f in t.campaign.features if same_name(f.name, subject)] or named
        if "open" in t.answers and (not named or "'s " in subject):
            raise Instead("inspire", question=f"Who is {subject}?")
        found = (memory.history(t, *named) if named else []) or _about(t, subject)
        card = Card("From the journal", capital(shorten(subject, 60)))
        opening = card.verdict if found else f"The journal has nothing on {shorten(subject, 60)}"
    elif not t.campaign.people:
        raise Refusal("You have met nobody yet. Say new person.")
    else:
        person = pick_person(t)
        card, found = person_card(person), memory.history(t, person.id)
        opening = sentences(card.verdict, card.detail.replace(" ·", ","), read_rows(card.rows))
    shown = Card(
        card.title,
        card.verdict,
        card.detail if card.rows or found else opening,
        rows=card.rows + _rows(t, found),
    )
    result: dict[str, object] = {"mentions": [memory.as_object(t, row) for row in found]}
    if "last" in t.answers and found:
        return CommandResult(
            shown, sentences(card.verdict, memory.aloud(t, found[0])), result=result
        )
    # If all that has happened is that you met, their terms have said it.
    only_met = len(found) == 1 and isinstance(found[0].entry.event, Met)
    items = () if only_met else tuple(memory.aloud(t, row) for row in found)
    return CommandResult(shown, sentences(opening), "", result, items=items)


def _about(t: Turn, words: str) -> list[JournalRow]:
    """Entries with all of these words, in any order. One word alone would find too much."""
    stems = [each[:4] for each in terms(words)]
    texts = ((row, t.told(row).in_full.casefold()) for row in t.search(words))
    return memory.with_endings(t, [row for row, text in texts if all(s in text for s in stems)])


@command("search", tail="words", read_only=True)
def search(t: Turn) -> CommandResult:
    """Find what the journal says about anything."""
    t.card = Card("Search", "What for?")
    recent = [each.name for each in t.campaign.people[-3:]]
    words = t.text("words", "What shall I look for?", recent, None).strip(" ?.!")
    kinds = [t.answers["kind"]] if "kind" in t.answers else []
    skip = int(t.answers.get("skip", 0))
    found, total = t.matches(words, kinds, slice(skip, end := skip + MOST_MATCHES))
    verdict = capital(count(total, "match", "matches")) if found else "Nothing found"
    verdict += f": {skip + 1} to {skip + len(found)}" * (total > MOST_MATCHES)
    further = "more matches" * (total > end)
    t.seat.searched = t.answers | {"skip": str(end)} if further else {}
    result: dict[str, object] = {"matches": [memory.as_object(t, row) for row in found]}
    result["total"] = total
    card = Card(f"Search · {shorten(words, 40)}", verdict, rows=_rows(t, found))
    say = verdict if found else f"Nothing found for {mid_sentence(shorten(words, 60))}"
    return CommandResult(
        card,
        sentences(say),
        "",
        result,
        hints(further),
        items=tuple(memory.aloud(t, row) for row in found),
    )


@command("more matches", read_only=True, listed=False)
def more_matches(t: Turn) -> CommandResult:
    """Go on to the next fifty that a search found."""
    if not t.seat.searched:
        return plain_result("Search", "That is all")
    raise Instead("search", **t.seat.searched)


@command("read my notes", "read notes", read_only=True)
def read_notes(t: Turn) -> CommandResult:
    """Hear your notes, the newest first."""
    found = t.latest_of("note", MOST_MATCHES)[::-1]
    if not found:
        return plain_result("Notes", "None yet", "Say note to write one.")
    items = tuple(t.told(row).text for row in found)
    result: dict[str, object] = {"matches": [memory.as_object(t, row) for row in found]}
    return CommandResult(
        Card("Notes", rows=_rows(t, found)), "", "", result, hints("edit note"), items=items
    )
