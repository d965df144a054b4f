"""Decides what an utterance was: a phrase, a question, the wake word alone, or table talk."""

from typing import NamedTuple

from kiosk.voice.grammar import Grammar, Words
from kiosk.voice.recognizer import Reading, Word
from kiosk.voice.utterance import Utterance

# A command has this many times the power of what lies beside it, in a quiet room and a loud one.
APART = 20.0, 3.0
BEFORE = 0.25  # seconds

# The rest are differences of log likelihood.
# How much better everyday words may fit than a phrase does, in a quiet room and a loud one.
TOLERANCE = 4.0, 13.0
PER_WORD = 4.5  # more, for each word after the first
INVITED = 2.0  # and more, when the kiosk has been told to listen
RIVAL = 1.5  # another meaning that scores within this of the best is asked about
HANDICAP = 4.0  # of the wake word alone, which any mumble fits


class Match(NamedTuple):
    """A reading that means something. With no words, it is the wake word alone."""

    words: Words
    score: float
    woken: bool  # it began with the wake word
    question: tuple[float, float] | None = None  # when it was put; `words` is its likelihood

    @property
    def phrase(self) -> str:
        return " ".join(("oracle", *self.words) if self.question else self.words)


class Verdict(NamedTuple):
    match: Match
    doubt: float  # how much better everyday words fit, less what is tolerated
    rivals: tuple[str, ...]


def matches(utterance: Utterance, grammar: Grammar, readings: list[Reading]) -> list[Match]:
    """Best first."""
    found = filter(None, (_match(utterance, grammar, reading) for reading in readings))
    return sorted(found, key=lambda match: (0 if match.words else HANDICAP) - match.score)


def weigh(utterance: Utterance, grammar: Grammar, found: list[Match]) -> Verdict | None:
    """Hears the sound again as everyday words, since a grammar finds a command in anything."""
    talk = next(iter(utterance.read(grammar.doubter)), Reading((), 0.0))
    found = [match for match in found if not match.question or _asked(grammar, match, talk)]
    if not found:
        return None
    best = found[0]
    rivals = {grammar.meaning(best.phrase): ""}
    for match in found:
        if match.words and best.score - match.score < RIVAL:
            rivals.setdefault(grammar.meaning(match.phrase), match.phrase)
    doubt = talk.score - best.score + grammar.head_start(best.words, best.woken)
    doubt -= _in_this_room(utterance, TOLERANCE) + PER_WORD * max(len(best.words) - 1, 0)
    doubt -= INVITED * grammar.open_commands
    return Verdict(best, -INVITED if best.question else doubt, tuple(rivals.values())[1:3])


def _asked(grammar: Grammar, match: Match, talk: Reading) -> bool:
    """A question's words are unknown, so both ends of it must be heard twice."""
    after = grammar.after_wake(talk.texts) if match.woken else talk.texts
    endings = (words[-1] for words in grammar.likelihoods)
    return bool(after and grammar.opens_question(after) and set(after[-2:]).intersection(endings))


def _match(utterance: Utterance, grammar: Grammar, reading: Reading) -> Match | None:
    """The longest phrase that leaves nothing over but the noise of the room."""
    texts = reading.texts
    size = len(grammar.wake)
    starts = [(i, i + size) for i in range(len(texts)) if texts[i : i + size] == grammar.wake]
    if not starts and grammar.bare:
        starts = [(i, i) for i in range(min(len(texts), 3))]
    for begin, first in starts:
        for last in range(len(texts), max(begin, first - 1), -1):
            match: Match | None = Match(texts[first:last], reading.score, first > begin)
            if last > first and match.words not in (
                grammar.phrases if match.woken else grammar.bare
            ):
                match = _question(grammar, match, reading.words[first:last])
            if match and _stands_apart(utterance, reading.words, begin, last, match.woken):
                return match
    return None


def _question(grammar: Grammar, match: Match, words: tuple[Word, ...]) -> Match | None:
    if (match.woken or grammar.open_commands) and grammar.opens_question(match.words):
        for size in range(len(words) - 2, 0, -1):
            if match.words[-size:] in grammar.likelihoods:
                span = words[0].start, words[-size].start
                return match._replace(words=match.words[-size:], question=span)
    return None


def _stands_apart(
    utterance: Utterance, words: tuple[Word, ...], begin: int, last: int, woken: bool
) -> bool:
    start, end = words[begin].start, words[last - 1].end
    power = utterance.power(start, end)
    left_over = words[last:] if woken else words[:begin] + words[last:]
    limit = power / _in_this_room(utterance, APART)
    return utterance.power(start - BEFORE, start - 0.04) < power / APART[1] and all(
        utterance.power(word.start + 0.04, word.end) < limit for word in left_over
    )


def _in_this_room(utterance: Utterance, ends: tuple[float, float]) -> float:
    return ends[0] + (ends[1] - ends[0]) * utterance.noisiness
