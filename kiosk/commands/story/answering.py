"""Finding the one sentence of the journal that answers a question. Nothing is ever made up."""

import math
import re
from collections import defaultdict
from itertools import combinations, islice
from typing import NamedTuple

from kiosk.commands.story import memory
from kiosk.common.english import section, template, word_list
from kiosk.common.text import key
from kiosk.common.wording import split_sentences
from kiosk.dialog.turn import Turn
from kiosk.game.events import OracleAnswered, SceneOpened
from kiosk.store.journal import JournalRow
from kiosk.store.search import terms

NEWEST = 300  # entries that are looked at for each word, so a common one stays quick
RANKED = 8  # entries
# A word that is in an entry so many before still counts for this much, since "she" and "the ship"
# stand for names that were given there.
NEARBY = {1: 0.6, 2: 0.5, 3: 0.4, 4: 0.4, 5: 0.4}
MEANING = 0.6  # how much MiniLM's likeness counts, beside the share of the question's words
SUITED = 0.3  # for having a name or a number, if one was asked for; and against, for lacking it
ENOUGH = 0.8  # the least share of the question's words, to be given as the answer
CLOSE = 0.05  # of two that score within this, the later wins
_IDEAS = ("spark", "table", "dice")  # their questions were open ones
_NAME = re.compile(r"(?<=[^.!?:\"“] )[A-Z]\w+")


class Answer(NamedTuple):
    """A sentence, and the entry that it is in."""

    row: JournalRow
    sentence: str
    score: float
    sure: bool


def answers(t: Turn, question: str) -> list[Answer]:
    """The entries that come closest, the best first. Only a `sure` one may be called the answer."""
    from kiosk.common import embedder  # here, so that starting loads no numpy

    shares = _shares(t, words := _words(question))
    leading = sorted(shares, key=lambda row: (-shares[row], -row))[: 3 * RANKED]
    rows = (row for row in t.store.journal.standing(leading) if memory.is_story(row))
    rows = (row for row in rows if row.entry.kind not in _IDEAS)
    model = embedder.load(t.folders.extra_models) if shares else None
    meaning, found = model.embed(question) if model else None, []
    for row in islice(rows, RANKED):
        sentence = _best_part(t, row, words)
        suited = _suits(question, sentence) - isinstance(row.entry.event, SceneOpened)
        likeness = float(meaning @ model.embed(sentence)) if model and meaning is not None else 0
        score = shares[row.id] + SUITED * suited + MEANING * likeness
        found.append(Answer(row, sentence, score, shares[row.id] >= ENOUGH and suited >= 0))
    best = max((each.score for each in found), default=0)
    return sorted(found, key=lambda e: (min(e.score + CLOSE, best), e.row.id), reverse=True)


def _shares(t: Turn, words: list[str]) -> dict[int, float]:
    """For each entry, how much of the question it holds. A rarer word counts for more."""
    index = t.store.journal.index
    holders = {word: {*index.holding(t.info.id, [_forms(word)], NEWEST)} for word in words}
    common = [word for word in words if len(holders[word]) == NEWEST]
    for pair in islice(combinations(common, 2), 6):
        both = index.holding(t.info.id, [*map(_forms, pair)], NEWEST)
        holders |= {word: holders[word] | {*both} for word in pair}
    weights = {
        word: math.log(4 * NEWEST / min(max(len(e), 3), NEWEST)) for word, e in holders.items()
    }
    shares: dict[int, float] = defaultdict(float)
    for word, rows in holders.items():
        near = {row + gap: share for gap, share in reversed(NEARBY.items()) for row in rows}
        for row, share in (near | dict.fromkeys(rows, 1.0)).items():
            shares[row] += share * weights[word] / sum(weights.values())
    return shares


def _suits(question: str, sentence: str) -> int:
    """1 if it has the name or the number that is asked for, and -1 if it lacks it."""
    asked = key(question)
    if re.search(template("recall", "wants_a_number"), asked):
        return 1 if re.search(template("recall", "a_number"), key(sentence)) else -1
    named = any(key(each) not in asked for each in _NAME.findall(sentence))
    if re.search(template("recall", "wants_a_name"), asked):
        return 1 if named or sentence.islower() else -1
    return int(named and asked.startswith(("who", "which")))


def _words(question: str) -> list[str]:
    return [word for word in terms(question) if word not in word_list("small", "in_questions")]


def _forms(word: str) -> list[str]:
    """The index knows that "guard" is "guarded", but not that "hide" is "hid"."""
    kin = (each.split() for each in section("word_forms")["kin"])
    return [form for forms in kin if word in forms for form in forms] or [word]


def _best_part(t: Turn, row: JournalRow, words: list[str]) -> str:
    """A short entry is given whole, as its second sentence often holds the answer."""
    text = memory.told(t, row)
    if isinstance(row.entry.event, OracleAnswered) or len(text.split()) <= 32:
        return text
    stems = [{form[:4] for form in _forms(word)} for word in words]

    def holds(sentence: str) -> int:
        own = {word[:4] for word in key(sentence).split()}
        return sum(not own.isdisjoint(each) for each in stems)

    return max(reversed(split_sentences(text)), key=holds)
