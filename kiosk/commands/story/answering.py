"""Finding the one sentence of the journal that answers a question. Nothing is ever made up."""

import heapq
import math
import re
from collections import defaultdict
from itertools import combinations, islice
from typing import NamedTuple

from kiosk.commands.story import memory
from kiosk.common.choice import Clues, chances, score
from kiosk.common.english import section, word_list
from kiosk.common.text import key
from kiosk.common.wording import split_sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.game.events import OracleAnswered, SceneOpened
from kiosk.store.journal import JournalRow
from kiosk.store.search import terms

NEWEST = 200  # entries that are looked at for each word, so a common one stays quick
READ, RANKED = 40, 10  # entries that are read, and of those, given to MiniLM
# How much a word still counts so many entries after it was said, or before. "She" and "the ship"
# stand for names that were given there.
NEARBY = {gap: 0.93 ** (gap - 1) for gap in range(1, 13)} | {-2: 0.3, -1: 0.45}
_WEAKEST_FIRST = sorted(NEARBY.items(), key=lambda each: each[1])
HAS = 1.6  # and how much it counts in the entry itself
SURE, POSSIBLE = 0.7, 0.15  # the chance at which it is called the answer, and is worth reading out
CLOSE = 0.5  # of two that score within this, the later wins
_IDEAS = ("spark", "table", "dice")  # their questions were open ones
_NAME = re.compile(r"(?<=[^.!?:\"“] )[A-Z]\w+")


class Answer(NamedTuple):
    """A sentence, the entry that it is in, and how likely it is to be the answer."""

    row: JournalRow
    sentence: str
    clues: Clues
    chance: float = 0.0


def answers(t: CampaignView, question: str) -> list[Answer]:
    """The best first."""
    found, kind = by_words(t, question)[:RANKED], "answer"
    if compared := by_meaning(t, question, found):
        found, kind = compared, "answer with MiniLM"
    odds = chances((each.clues for each in found), kind)
    rated = [e._replace(chance=o) for e, o in zip(found, odds, strict=True)]
    rated.sort(key=lambda each: -each.chance)
    # Two that say nearly the same, or that disagree, are one answer.
    close = [each for each in rated if each.chance > rated[0].chance / math.exp(CLOSE)][:2]
    latest = sorted(close, key=lambda each: -each.row.id)
    chance = sum(each.chance for each in close)
    return [*(e._replace(chance=chance) for e in latest[:1]), *latest[1:], *rated[len(close) :]]


def by_words(t: CampaignView, question: str) -> list[Answer]:
    """The entries that hold the question's words, or lie near them. The best first."""
    words = [word for word in terms(question) if word not in word_list("small", "in_questions")]
    shares, unsaid = _shares(t, words, {name.casefold() for name in _NAME.findall(question)})
    rows = (row for row in t.standing(list(shares)) if memory.is_story(row))
    found = []
    for row in islice((row for row in rows if row.entry.kind not in _IDEAS), READ):
        sentence = _best_part(t, row, words)
        clues = shares[row.id] | _suiting(question, sentence)
        clues["pronoun"] *= clues.get("near name", 0)
        clues["scene"] = isinstance(row.entry.event, SceneOpened)
        clues |= {"words": min(len(words), 5), "unsaid": unsaid, "always": 1}
        found.append(Answer(row, sentence, clues))
    return sorted(found, key=lambda each: -score(each.clues, "answer"))


def by_meaning(t: CampaignView, question: str, found: list[Answer]) -> list[Answer]:
    """The same, with MiniLM's clue. Empty if that is not installed."""
    from kiosk.common import embedder  # here, so that starting loads no numpy

    if not (found and (model := embedder.load(t.folders.extra_models))):
        return []
    meaning = model.embed(question)
    return [
        each._replace(
            clues={
                "other clues": score(each.clues, "answer"),
                "likeness": float(meaning @ model.embed(each.sentence)),
                "always": 1,
            }
        )
        for each in found
    ]


def _shares(t: CampaignView, words: list[str], names: set[str]) -> tuple[dict[int, Clues], float]:
    """How much of the question is in or near the best entries, and how much is in none."""
    holders = {word: t.holding([_forms(word)], NEWEST) for word in words}
    common = [word for word in words if len(holders[word]) == NEWEST]
    for pair in islice(combinations(common, 2), 3):
        both = t.holding([*map(_forms, pair)], NEWEST // 4)
        holders |= {word: holders[word] | both for word in pair}
    rarity = {w: math.log(6 * NEWEST / min(max(len(e), 3), NEWEST)) for w, e in holders.items()}
    parts: dict[str, dict[int, float]] = {}
    totals: dict[int, float] = defaultdict(float)
    for word, rows in holders.items():
        near = {row + gap: part for gap, part in _WEAKEST_FIRST for row in rows}
        parts[word] = near | dict.fromkeys(rows, HAS)
        for row, part in parts[word].items():
            totals[row] += part * rarity[word]
    shares: dict[int, Clues] = {}
    for _, row in heapq.nlargest(2 * READ, zip(totals.values(), totals, strict=True)):
        clues = shares[row] = defaultdict(float)
        for word, rows in holders.items():
            where, part = ("has", 1.0) if row in rows else ("near", parts[word].get(row, 0))
            kind = "name" if word in names else "word"
            clues[f"{where} {kind}"] += part * rarity[word] / sum(rarity.values())
    return shares, sum(rarity[w] for w in words if not holders[w]) / (sum(rarity.values()) or 1)


def _suiting(question: str, sentence: str) -> Clues:
    """Whether it has the kind of thing that is asked for: a name, a number, a place or a cause."""
    asked = key(question)
    said = key(_NAME.sub(lambda name: name[0] if key(name[0]) in asked else "somename", sentence))
    said += " somename" * sentence.islower()  # as it was dictated, with no capitals to go by
    return {
        kind: bool(re.search(wants, asked)) * (bool(re.search(has, said)) - bool(wants))
        for kind, (wants, has) in section("suiting").items()
    }


def _forms(word: str) -> list[str]:
    """The index knows that "guard" is "guarded", but not that "hide" is "hid"."""
    kin = (each.split() for each in section("word_forms")["kin"])
    return [form for forms in kin if word in forms for form in forms] or [word]


def _best_part(t: CampaignView, row: JournalRow, words: list[str]) -> str:
    """A short entry is given whole, as its second sentence often holds the answer."""
    text = memory.told(t, row)
    if isinstance(row.entry.event, OracleAnswered) or len(text.split()) <= 32:
        return text
    stems = [{form[:4] for form in _forms(word)} for word in words]

    def holds(sentence: str) -> int:
        own = {word[:4] for word in key(sentence).split()}
        return sum(not own.isdisjoint(each) for each in stems)

    return max(reversed(split_sentences(text)), key=holds)
