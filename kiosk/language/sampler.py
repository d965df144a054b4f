"""Sampling the sentences that the listener's language model is made from."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import resources
from itertools import pairwise

from kiosk.common.english import section, template
from kiosk.common.text import spoken
from kiosk.dialog.command_table import CommandTable
from kiosk.language import vocabulary
from kiosk.language.matcher import Matcher
from kiosk.language.sentence import Sentence
from kiosk.language.slots import Choices, Faces, Number
from kiosk.language.templates import ANY, Found, Template
from kiosk.messages.hearing import FREE_WORDS, SentenceSample

SAMPLES = 2400  # from all the templates together
QUESTIONS = 700
_QUESTION_WITH_ODDS = template("sampled", "question")
_LEAD = template("sampled", "lead")
_CONTRACTIONS = section("contractions")


@cache
def sample(table: CommandTable) -> SentenceSample:
    """The same for every campaign: the listener fills in the names."""
    chance = random.Random(0)
    slots = {name: _Wordings(name, slot, chance) for name, slot in vocabulary.SLOTS.items()}
    lines = [*from_templates(table, SAMPLES, vocabulary.SLOTS)]
    question, lead = Template(_QUESTION_WITH_ODDS), Template(_LEAD)
    lines += [question.sample(slots, chance, {ANY: FREE_WORDS}) for _ in range(QUESTIONS)]
    for at in chance.sample(range(SAMPLES), SAMPLES // 12):
        lines[at] = f"{lead.sample(slots, chance, {})} {lines[at]}"
    for at in chance.sample(range(SAMPLES), SAMPLES // 30):
        lines[at] += chance.choice((" please", " for me", " now", f" and {lines[at - 50]}"))
    lines += [*_examples(table)]
    lines += _missing_phrases(table, lines)
    odds = {*slots["odds"].phrases()}
    return SentenceSample(
        tuple(_as_spoken(line, chance) for line in lines),
        tuple(sorted({*odds, *(_as_spoken(each, chance, 1) for each in odds)})),
    )


def from_templates(table: CommandTable, count: int, known: Mapping[str, object]) -> Iterator[str]:
    """A command gets more of them the more its templates allow."""
    chance = random.Random(1)
    slots = {name: _Wordings(name, slot, chance) for name, slot in known.items()}
    texts = [text for command in table for text in (*command.phrases, *command.sentences)]
    templates = [Template(text, vocabulary.RULES) for text in texts]
    sizes = [1 + len(re.findall(r"[|\[]", t)) + 4 * len(re.findall("[{<]", t)) for t in texts]
    drawn = [*templates, *chance.choices(templates, sizes, k=max(count - len(templates), 0))]
    return (each.sample(slots, chance, {ANY: FREE_WORDS}) for each in drawn)


def _missing_phrases(table: CommandTable, lines: list[str]) -> list[str]:
    """Those with a pair of words that chance left out, and that no sentence could then hold."""
    pairs = {pair for line in lines for pair in pairwise(line.split())}
    matcher, missing = Matcher(table, None), []
    for phrase in (each for command in table for each, _ in matcher.phrases_of(command)):
        if new := {*pairwise(phrase.split())} - pairs:
            pairs |= new
            missing.append(phrase)
    return missing


class _Wordings:
    """Stands for a slot in sampling. It has the slot's loose wordings too, or else a marker."""

    def __init__(self, name: str, slot: object, chance: random.Random) -> None:
        said = [f"{{{name}}}" if callable(slot) else FREE_WORDS]
        if isinstance(slot, Choices | Number | Faces):
            said = list(slot.phrases())
        if isinstance(slot, Choices):
            said += [each.sample({}, chance, {}) for each in slot.synonyms() for _ in range(60)]
            # Half of the draws are the exact wordings. Spaces make each a key of its own.
            extra = len(set(said)) // max(len(slot.phrases()), 1)
            said += [each + " " * n for each in slot.phrases() for n in range(extra)]
        if isinstance(slot, Faces):
            said += [f"a {first} and a {second}" for first in said for second in said[:6]]
        self._said = dict.fromkeys(said, "")

    def phrases(self) -> Mapping[str, str]:
        return self._said

    def read(self, sentence: Sentence, at: int) -> Iterable[Found]:
        return ()


def _examples(table: CommandTable) -> Iterator[str]:
    """With a marker for each name, which alone has a capital."""
    rows = resources.files("kiosk.assets").joinpath("sentences.tsv").read_text("utf-8")
    texts = [row.partition("\t")[0] for row in rows.splitlines() if not row.startswith("#")]
    for text in (*texts, *(each for command in table for each in command.examples)):
        yield re.sub(r"\b[A-Z][^\W\d]+(?: [A-Z][^\W\d]+)*\b(?!')", "{person}", text)


def _as_spoken(line: str, chance: random.Random, contracted: float = 0.6) -> str:
    parts = re.split(r"(\{[^}]*\})", line)
    text = " ".join(filter(None, (p if p.startswith("{") else spoken(p) for p in parts)))
    for long, short in _CONTRACTIONS.items():
        if long in text and chance.random() < contracted:
            text = re.sub(rf"\b{long}\b(?! *$)", short, text)
    return text
