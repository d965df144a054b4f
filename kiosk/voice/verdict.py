"""Decides what an utterance was: a phrase, a question, the wake word alone, or table talk."""

import math
from typing import NamedTuple

from kiosk.voice.grammar import Grammar, Words
from kiosk.voice.recognizer import Reading, Word
from kiosk.voice.utterance import Utterance

APART = 3.0  # a command has this many times the power of what lies on either side of it
BEFORE = 0.25  # seconds
RIVAL = 1.5  # a different phrase that scores within this of the best is asked about
SURE = 0.0


class Match(NamedTuple):
    """A reading that means something. With no words, it is the wake word alone."""

    words: Words
    score: float
    start: float
    end: float
    woken: bool  # it began with the wake word
    question: tuple[float, float] | None = None  # then `words` is its likelihood

    @property
    def phrase(self) -> str:
        return " ".join(("oracle", *self.words) if self.question else self.words)


class Evidence(NamedTuple):
    phrase: str
    lead: float
    talk: str
    others: tuple[tuple[str, float], ...]
    clarity: float
    snr: float
    length: float


def matches(utterance: Utterance, grammar: Grammar, readings: list[Reading]) -> list[Match]:
    """Each meaning once, best first."""
    found: dict[tuple[Words, bool], Match] = {}
    for reading in readings:
        if match := _match(utterance, grammar, reading):
            found.setdefault((match.words, match.question is None), match)
    return list(found.values())


def _match(utterance: Utterance, grammar: Grammar, reading: Reading) -> Match | None:
    """The longest phrase that leaves nothing over but the noise of the room."""
    texts = tuple(word.text for word in reading.words)
    after = grammar.after_wake(texts)
    if after is not None:
        firsts = [len(texts) - len(after)]
    else:
        firsts = list(range(min(len(texts), 3))) if grammar.bare else []
    for first in firsts:
        begin = first if after is None else first - len(grammar.wake)
        for last in range(len(texts), begin, -1):
            if last < first or not _stands_apart(utterance, reading.words, begin, last):
                continue
            span = reading.words[begin].start, reading.words[last - 1].end
            match = Match(texts[first:last], reading.score, *span, woken=after is not None)
            if match.words in (grammar.phrases if match.woken else grammar.bare) or not match.words:
                return match
            if question := _question(grammar, match, reading.words[first:last]):
                return question
    return None


def _question(grammar: Grammar, match: Match, words: tuple[Word, ...]) -> Match | None:
    if (match.woken or grammar.open_commands) and grammar.opens_question(match.words):
        for size in range(len(words) - 2, 0, -1):
            if match.words[-size:] in grammar.likelihoods:
                span = words[0].start, words[-size].start
                return match._replace(words=match.words[-size:], question=span)
    return None


def _stands_apart(utterance: Utterance, words: tuple[Word, ...], begin: int, last: int) -> bool:
    start, end = words[begin].start, words[last - 1].end
    limit = utterance.power(start, end) / APART
    beside = [(start - BEFORE, start - 0.03), *((word.start, word.end) for word in words[last:])]
    return all(utterance.power(*span) < limit for span in beside)


def weigh(utterance: Utterance, grammar: Grammar, found: list[Match]) -> Evidence:
    best = found[0]
    talk = utterance.read(grammar.doubter)
    others = [m for m in found[1:] if grammar.meaning(m.phrase) != grammar.meaning(best.phrase)]
    return Evidence(
        best.phrase,
        round(best.score - (talk[0].score if talk else 0.0), 1),
        talk[0].text if talk else "",
        tuple((m.phrase, round(best.score - m.score, 1)) for m in others[:3]),
        round(best.score / utterance.seconds),
        round(10 * math.log10(utterance.peak / max(utterance.noise, 1e-10))),
        round(best.end - best.start, 2),
    )
