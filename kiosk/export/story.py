"""The journal as a story: prose first, with each scene's dice folded away beneath it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kiosk.common.wording import capital, does, listing, sentences, shorten
from kiosk.export.markup import Markdown, escape
from kiosk.game.events import (
    DealStruck,
    FightBegan,
    Happened,
    Met,
    OracleAnswered,
    Rolled,
    SceneClosed,
    SceneOpened,
    Teller,
    TermsWritten,
)
from kiosk.game.journal import Entry
from kiosk.store.journal import JournalRow

_OUTCOMES = {
    "critical": "It goes better than hoped.",
    "success": "It works.",
    "partial": "It works, at a cost.",
    "failure": "It goes wrong.",
}
_MEANS = {"grant": ", by the Grant", "grey": ", by a loophole", "binding": ", against a Binding"}
_IDEAS = ("spark", "table")
_HOUSEKEEPING = ("place", "faction", "clock")
# These appear among the dice.
_MECHANICS = (
    "track", "pack", "spark", "exchange", "blows", "stance", "declaration", "disposition", "dice",
    "table", "correction", "rule", "remedy", "session",
)  # fmt: skip


@dataclass
class Chapter:
    """One scene, or what was played between two."""

    session: int
    rows: list[JournalRow] = field(default_factory=list)

    @property
    def title(self) -> str:
        """Empty between scenes."""
        if not isinstance(first := self.rows[0].entry.event, SceneOpened):
            return ""
        name = first.title or first.where or first.stake
        return f"Scene {first.number}" + f": {shorten(name, 70)}" * bool(name)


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


def paragraphs(chapter: Chapter, say: Markdown) -> list[tuple[Entry, str]]:
    """Each entry that is more than mechanics, with its paragraph."""
    entries = (row.entry for row in chapter.rows if not row.struck)
    return [(each, text) for each in entries if (text := _told(each, say.telling(each)))]


def blocks(chapter: Chapter, level: str, told: list[tuple[Entry, str]], say: Markdown) -> list[str]:
    """Its heading, its `paragraphs` and its dice. `level` is the marks of the heading."""
    folded = [f"> {_item(row, say)}" for row in chapter.rows if _is_folded(row)]
    return [
        f"{level} {escape(chapter.title)}" * bool(chapter.title),
        *(text for _, text in told),
        "\n".join(["> [!note]- The dice", *folded]) * bool(folded),
    ]


def _told(entry: Entry, say: Markdown) -> str:
    match event := entry.event:
        case SceneOpened() | SceneClosed():
            details = entry.told(say).details
            # The heading has said it, unless it was too long for one or has a name to link.
            if isinstance(event, SceneOpened) and not event.title and len(event.where) < 70:
                details = {
                    k: v for k, v in details.items() if (k, v) != ("Where", escape(event.where))
                }
            return "\n\n".join(f"**{a}:** {b}" for a, b in details.items() if a != "Title")
        case OracleAnswered():
            asked = f"*{sentences(say(event.words))}* " if event.words else "The Oracle says: "
            return f"{asked}{capital(event.verdict)}."
        case Rolled():
            return _attempt(entry, event, say)
        case DealStruck():
            struck = f"{_doer(entry, 'strikes', say)} a Desperate Deal with {say(event.contract)}"
            return sentences(struck, event.sealing, event.want and f"It wants: {say(event.want)}")
        case FightBegan():
            return event.opening(say)
        case Met():
            return f"{_doer(entry, 'meets', say)} {event.whom(say)}"
        case TermsWritten():
            return ""  # they are with the people
        case Happened(of_kind="character") if event.parts.keys() & {"was", "now"}:
            return ""  # a name or some skills were put right
    if entry.kind in _IDEAS:
        return _idea(entry, say)
    if entry.kind in ("character", "deal", "outcome", "blows") or (entry.result or {}).get("full"):
        return event.text(say)
    return "" if entry.kind in (*_MECHANICS, *_HOUSEKEEPING) else entry.told(say).in_full


def _idea(entry: Entry, say: Markdown) -> str:
    """A Spark or a table's result, after any question that it answered."""
    result, (text, details) = entry.result or {}, entry.told(say)
    words = result.get("words") or [result.get("word")]
    if not (isinstance(words, list) and all(words)):
        return text
    question = say(str(result.get("question", ""))) or details.get("Question")
    drawn = listing(f"*{say(str(each))}*" for each in words)
    found = (
        "Sparks fly" if words[1:] else "A Spark flies" if entry.kind == "spark" else "Chance has it"
    )
    return (f"*{sentences(question)}* " if question else "") + f"{found}: {drawn}."


def _doer(entry: Entry, verb: str, say: Markdown) -> str:
    return does(say.label(entry.character(Teller(say.names))) or "You", verb)


def _attempt(entry: Entry, roll: Rolled, say: Markdown) -> str:
    names = say.label(entry.character(Teller(say.names)))
    who = f"{names} try together" if not roll.action else f"{names} tries" if names else "You try"
    means = _MEANS.get(roll.action, "")
    purpose, outcome = say(roll.words), _OUTCOMES[roll.outcome]
    if not purpose:
        risked = who if not roll.action else _doer(entry, "takes", say) + " a chance"
        return f"{risked}{means}. {outcome}"
    # A purpose that was narrated is a sentence of the story already.
    if re.match(r"(I|We|He|She|They)\b", roll.words) or roll.words[-1] in ".!":
        return f"{sentences(purpose)} {outcome.removesuffix('.')}{means}."
    return f"{who}{means}: {sentences(purpose)} {outcome}"


def _is_folded(row: JournalRow) -> bool:
    entry = row.entry
    mechanics = entry.kind in (*_MECHANICS, "deal", "check", "outcome") and entry.kind != "session"
    return bool(row.struck or entry.dice or mechanics)


def _item(row: JournalRow, say: Markdown) -> str:
    entry, (text, details) = row.entry, row.entry.told(say)
    who = f"**{entry.character(say)}** · " if entry.by and entry.kind == "roll" else ""
    notes = [f"dice {', '.join(map(str, entry.dice))}"] if entry.dice else []
    notes += ["scripted"] * entry.scripted + ["physical"] * entry.physical
    return (
        f"- {who}{f'~~{text}~~ (struck)' if row.struck else text}"
        + f" *({'; '.join(notes)})*" * bool(notes)
        + "".join(f" · *{a}:* {b}" for a, b in details.items() if entry.kind != "close")
    )
