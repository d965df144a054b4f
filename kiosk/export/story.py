"""The journal as a story: prose first, with each scene's dice folded away beneath it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kiosk.export.markup import Prose, escape
from kiosk.game.story import MET, Entry, fight_opening
from kiosk.store.journal import JournalRow
from kiosk.words import capital, does, mid_sentence, sentences, shorten

_OUTCOMES = {
    "critical": "It goes better than hoped.",
    "success": "It works.",
    "partial": "It works, at a cost.",
    "failure": "It goes wrong.",
}
_MEANS = {"grant": ", by the Grant", "grey": ", by a loophole", "binding": ", against a Binding"}
# These are mechanics alone, and appear only among the dice.
_UNTOLD = (
    "track",
    "pack",
    "spark",
    "exchange",
    "blows",
    "stance",
    "declaration",
    "disposition",
    "dice",
    "table",
    "correction",
    "rule",
    "remedy",
    "session",
)


@dataclass
class Chapter:
    """One scene, or what was played between two."""

    session: int
    rows: list[JournalRow] = field(default_factory=list)

    @property
    def title(self) -> str:
        """Empty between scenes."""
        first = self.rows[0].entry
        if first.kind != "frame":
            return ""
        details = dict(first.details)
        name = details.get("Title") or details.get("Where") or details.get("At stake", "")
        return f"Scene {first.scene}" + f": {shorten(name, 70)}" * bool(name)


def chapters(rows: Iterator[JournalRow]) -> list[Chapter]:
    found: list[Chapter] = []
    ended = True
    for row in rows:
        entry = row.entry
        if ended or entry.kind == "frame" or entry.session != found[-1].session:
            found.append(Chapter(entry.session))
        found[-1].rows.append(row)
        ended = entry.kind in ("close", "cut") and not row.struck
    return found


def blocks(chapter: Chapter, level: str, prose: Prose = escape) -> Iterator[str]:
    """Its paragraphs. `level` is the marks of its heading."""
    if chapter.title:
        yield f"{level} {escape(chapter.title)}"
    yield from filter(None, (told(row.entry, prose) for row in chapter.rows if not row.struck))
    if folded := [row for row in chapter.rows if _is_folded(row)]:
        yield "\n".join(["> [!note]- The dice", *(f"> {_item(row)}" for row in folded)])


def told(entry: Entry, prose: Prose = escape) -> str:
    """An entry as a paragraph, or nothing if it is only mechanics."""
    details = dict(entry.details)
    match entry.kind:
        case "frame":
            where = details.get("Where", "")
            # The heading has said it, unless it was too long for one or has a name to link.
            if "Title" not in details and len(where) < 70 and prose(where) == escape(where):
                details.pop("Where", None)
            return _labelled(details, prose)
        case "close":
            return _labelled(details, prose)
        case "oracle":
            asked = re.fullmatch(
                r"(.+) (?:Almost certain|Likely|Even odds|Unlikely|Remote): (.+)", entry.text
            )
            return f"*{prose(asked[1])}* {escape(capital(asked[2]))}" if asked else ""
        case "roll" | "group roll":
            return prose(_attempt(entry, details.get("Purpose", "")))
        case "deal" if entry.text.startswith("A Desperate Deal"):
            who = f"{entry.character} strikes" if entry.character else "You strike"
            wants = f"It wants: {details['It wants']}" if "It wants" in details else ""
            return prose(
                sentences(f"{who} {mid_sentence(entry.text.replace('A D', 'a D', 1))}", wants)
            )
        case "fight" if entry.opens_fight:
            return prose(fight_opening(details))
        case "person" if entry.is_meeting:
            who = does(entry.character or "You", "meets")
            return prose(f"{who} {entry.text.removeprefix(MET)}")
        case "person" if details:
            return ""  # their terms are with the people
        case "character" | "deal" | "outcome":
            return prose(entry.text)
        case kind if kind in _UNTOLD:
            return ""
    return prose(
        sentences(entry.text, *(f"{a}: {b}" for a, b in entry.details)) if details else entry.text
    )


def _labelled(details: dict[str, str], prose: Prose) -> str:
    return "\n\n".join(f"**{a}:** {prose(b)}" for a, b in details.items() if a != "Title")


def _attempt(entry: Entry, purpose: str) -> str:
    if not (purpose and entry.result):
        return ""
    who = f"{entry.character} tries" if entry.character else "You try"
    who = f"{entry.character} try together" if entry.kind == "group roll" else who
    means = _MEANS.get(str(entry.result.get("action")), "")
    return f"{who}{means}: {sentences(purpose)} {_OUTCOMES[str(entry.result['outcome'])]}"


def _is_folded(row: JournalRow) -> bool:
    entry = row.entry
    mechanics = entry.kind in (*_UNTOLD, "deal", "check", "outcome") and entry.kind != "session"
    return bool(row.struck or entry.dice or mechanics)


def _item(row: JournalRow) -> str:
    entry = row.entry
    who = f"**{escape(entry.character)}** · " if entry.character and entry.kind == "roll" else ""
    text = f"~~{escape(entry.text)}~~ (struck)" if row.struck else escape(entry.text)
    notes = [f"dice {', '.join(map(str, entry.dice))}"] if entry.dice else []
    notes += ["scripted"] * entry.scripted + ["physical"] * entry.physical
    details = (
        [] if entry.kind == "close" else [f"*{escape(a)}:* {escape(b)}" for a, b in entry.details]
    )
    return (
        f"- {who}{text}"
        + f" *({'; '.join(notes)})*" * bool(notes)
        + "".join(f" · {each}" for each in details)
    )
