"""Finding the command in a line of text."""

import difflib
import re
from collections.abc import Iterator
from functools import cache

from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Answers, Command
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.state import Form
from kiosk.words import NOTE_LIMIT, clean, key, spoken

_DASH = re.compile(r"^[-–—] (?=[^\W\d])")  # as in "note - the bridge is out"
_QUESTION_WORDS = "is are am was were do does did has have had can could will would should"


@cache
def _index(table: CommandTable) -> dict[str, tuple[Command, Answers]]:
    return {key(p): (row, given) for row in table for p, given in row.phrases.items()}


def is_reserved(table: CommandTable, phrase: str) -> bool:
    found = _index(table).get(key(phrase))
    return bool(found and (found[0].role or found[0].reserved))


def named_phrases(
    table: CommandTable, view: CampaignView
) -> Iterator[tuple[str, Command, Answers]]:
    """The phrases made from this campaign's own names and numbers."""
    for row in table:
        if row.named and not row.lacks(view.campaign):
            yield from ((phrase, row, given) for phrase, given in row.named(view).items())


def find(
    table: CommandTable, view: CampaignView, words: str, *, exact: bool = False
) -> Form | None:
    """The command in these words. Unless `exact`, a phrase may have free text after it."""
    for wake_word in ("arbiter", view.settings.voice.wake_word):
        words = re.sub(rf"^\W*{re.escape(wake_word)}\b\W*(?=\w)", "", words, flags=re.IGNORECASE)
    if not exact and (form := _with_text(table, clean(words), after_colon=True)):
        return form
    wanted = key(words)
    found = _index(table).get(wanted)
    if not found and wanted:
        named = named_phrases(table, view)
        found = next(((row, given) for phrase, row, given in named if key(phrase) == wanted), None)
    if found:
        return Form(found[0].name, dict(found[1]))
    return None if exact else _with_text(table, clean(words))


def _with_text(table: CommandTable, words: str, after_colon: bool = False) -> Form | None:
    """Such as "note: the bridge is out", or "Is the door locked? Unlikely.\""""
    head, _, tail = (part.strip() for part in words.partition(":"))
    splits = [(head, tail)]
    parts = words.split()
    if not after_colon:
        # The phrase ends on a word, so that a sign or an emoji after it stays with the text.
        sizes = [n for n in range(min(4, len(parts) - 1), 0, -1) if key(parts[n - 1])]
        splits = [(" ".join(parts[:n]), _DASH.sub("", " ".join(parts[n:]))) for n in sizes]
    for head, tail in splits:
        row, given = _index(table).get(key(head), (None, {}))
        marked = after_colon or tail.endswith("?") or (row and row.tail == "note")
        whole = key(tail) and key(words) in _index(table)  # as in "oracle: likely"
        if row and row.tail and tail and marked and len(tail) <= NOTE_LIMIT and not whole:
            return Form(row.name, {**given, row.tail: tail})
    if after_colon:
        return None
    if len(parts) > 2 and key(parts[0]) in _QUESTION_WORDS.split() and len(words) <= NOTE_LIMIT:
        for size in (2, 1):
            if likelihood := table.likelihoods.get(key(" ".join(parts[-size:]))):
                question = " ".join(parts[:-size]).rstrip(",;:?") + "?"
                return Form(
                    _index(table)[key("fifty fifty")][0].name,
                    {"likelihood": likelihood, "question": question},
                )
    return None


def canonical(table: CommandTable, phrase: str) -> str:
    """The first phrase in the table that means the same."""
    if key(phrase) not in _index(table):
        return phrase
    row, given = _index(table)[key(phrase)]
    return next(each for each, its in row.phrases.items() if its == given)


def nearest(table: CommandTable, words: str) -> list[str]:
    wanted, index = key(words[:80]), _index(table)
    close = difflib.get_close_matches(wanted, index, 8, 0.6)
    sharing = [each for each in index if set(wanted.split()) & {each.split()[0], each}]
    return list(dict.fromkeys(canonical(table, each) for each in close or sharing))[:3]


@cache
def fixed_phrases(table: CommandTable, fighting: bool) -> dict[str, str]:
    """Each with the first phrase that means the same.

    A command that is not available is still heard, so that the kiosk can say why not.
    """
    rows = (row for row in table if fighting or row.needs not in table.fight_needs)
    return {spoken(phrase): canonical(table, phrase) for row in rows for phrase in row.phrases}
