"""What the journal holds about someone or something. Links are found by name, when asked for."""

import re
from collections.abc import Iterable

from kiosk.dialog.campaign_view import CampaignView
from kiosk.game.characters import stage_name
from kiosk.game.names import known_as, mentions
from kiosk.game.story import MET, Person, fight_opening
from kiosk.messages.reply import Row
from kiosk.store.journal import JournalRow
from kiosk.words import sentences, shorten

MOST = 60
# These repeat a person's terms or the mechanics of a fight, and tell nothing of the story.
_BOOKKEEPING = ("declaration", "stance", "exchange", "blows", "disposition", "correction")


def names_of(view: CampaignView, person: Person) -> list[str]:
    return known_as(person.name, person.aliases, view.campaign.names)


def history(view: CampaignView, names: Iterable[str]) -> list[JournalRow]:
    """The entries that name them, and how each scene that they were in ended. Newest first."""
    names = list(names)
    # The index ignores endings, so it takes Ash for ashes. The name itself must be there.
    # Nor may it be there only as a part of someone else's, as Oda is of Oda 2.
    everyone = view.campaign.names if names[0] in view.campaign.names else []
    longer = [re.escape(n) for n in everyone if n not in names and mentions(n, names)]
    others = re.compile("|".join(longer) or "(?!)", re.IGNORECASE)
    rows = [row for row in view.naming(names) if mentions(others.sub("", row.entry.words), names)]
    rows = list(filter(is_story, rows))[:MOST]
    closes = (view.close_after(row) for row in rows if row.entry.kind == "frame")
    found = {row.id: row for row in (*rows, *filter(None, closes))}
    return [found[number] for number in sorted(found, reverse=True)]


def foes_fought(view: CampaignView) -> list[str]:
    """Those who were named in the latest fights, but are neither a character nor a person."""
    known = view.campaign.names
    fighters = (name for row in view.latest_of("outcome", 30) for name, _ in row.entry.details)
    plain = dict.fromkeys(re.sub(r" \d+$", "", name) for name in fighters)
    return [name for name in plain if name not in {*known, "You", "Foe", "Ally"}]


def told(row: JournalRow) -> str:
    """An entry as a line of the story."""
    entry, details = row.entry, dict(row.entry.details)
    if entry.kind == "close" and "What changed" in details:
        return sentences(details["What changed"])
    if entry.kind == "frame" and details:
        company = details.get("Who") and f"with {details['Who']}"
        return sentences(
            ", ".join(filter(None, (details.get("Where"), company))), details.get("At stake", "")
        )
    if entry.is_meeting:
        return f"You met {entry.text.removeprefix(MET)}"
    if entry.opens_fight and details:
        return fight_opening(details)
    if entry.kind == "outcome":
        details = {name: state for name, state in details.items() if state != stage_name(0)}
    return sentences(entry.text, *(f"{label}: {words}" for label, words in details.items()))


def when(row: JournalRow) -> str:
    return f"Scene {row.entry.scene}" if row.entry.scene else "Between scenes"


def aloud(row: JournalRow) -> str:
    return (f"{when(row)}: " if row.entry.scene else "") + shorten(told(row), 160)


def reminder(name: str, row: JournalRow) -> Row:
    scene = f", in scene {row.entry.scene}" if row.entry.scene else ""
    return Row(f"Last with {name}{scene}", shorten(told(row), 160))


def as_object(row: JournalRow) -> dict[str, object]:
    entry = row.entry
    text = sentences(entry.text, *(f"{label}: {words}" for label, words in entry.details))
    text = text if entry.details else entry.text
    return {"text": text, "kind": entry.kind, "session": entry.session, "scene": entry.scene}


def last_meetings(view: CampaignView, words: str) -> list[tuple[str, JournalRow]]:
    """For up to three who are named in these words: the last thing that happened with them."""
    said = words.casefold()
    near = [
        p
        for p in view.campaign.people
        if any(w in said for n in (p.name, *p.aliases) for w in n.casefold().split())
    ]
    known = [(each.name, names_of(view, each)) for each in near]
    known += [(name, [name]) for name in foes_fought(view)] if words else []
    named = [(name, names) for name, names in known if mentions(words, names)][:3]
    return [(name, rows[0]) for name, names in named if (rows := history(view, names))]


def is_story(row: JournalRow) -> bool:
    return not row.entry.is_terms and row.entry.kind not in _BOOKKEEPING
