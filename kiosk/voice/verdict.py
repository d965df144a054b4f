"""Decides what an utterance was: a phrase, a question, the wake word alone, or table talk."""

from typing import NamedTuple

from kiosk.voice.grammar import Grammar, Words
from kiosk.voice.recognizer import Reading, Word
from kiosk.voice.utterance import Utterance

# A command has this many times the power of what lies beside it, in a quiet room and a loud one.
APART = 20.0, 3.0
BEFORE = 0.25  # seconds
EDGE = 0.04  # by which a word's times may be out

# The rest are differences of log likelihood.
# How much better everyday words may fit than a phrase does, in a quiet room and a loud one.
TOLERANCE = 4.0, 13.0
PER_WORD = 4.5  # more, for each word after the first
INVITED = 2.0  # and more, when the kiosk has been told to listen
DICTATING = 2.5  # in all, when any words would do as well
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


def weigh(utterance: Utterance, grammar: Grammar) -> tuple[Verdict | None, Words]:
    """The likeliest meaning, if there is one, and the likeliest words."""
    readings = utterance.read(grammar.decoder)
    guess = readings[0].texts if readings else ()
    found = [match for reading in readings if (match := _match(utterance, grammar, reading))]
    if not found:
        return None, guess
    # A grammar finds a command in anything, so the sound is heard again as everyday words.
    talk = utterance.best(grammar.doubter)
    found = [match for match in found if not match.question or _asked(grammar, match, talk)]
    if not found:
        return None, guess
    best = max(found, key=lambda match: match.score - (0 if match.words else HANDICAP))
    rivals = {grammar.meaning(best.phrase): ""}
    for match in found:
        if match.words and best.score - match.score < RIVAL:
            rivals.setdefault(grammar.meaning(match.phrase), match.phrase)
    doubt = 0.0 if best.question else _doubt(utterance, grammar, best, talk)
    return Verdict(best, doubt, tuple(rivals.values())[1:3]), guess


def _doubt(utterance: Utterance, grammar: Grammar, match: Match, talk: Reading) -> float:
    tolerated = _in_this_room(utterance, TOLERANCE) + PER_WORD * max(len(match.words) - 1, 0)
    if grammar.expectation.dictation and not match.woken:
        tolerated = DICTATING
    elif grammar.open_commands:
        tolerated += INVITED
    return talk.score - match.score + grammar.head_start(match.words, match.woken) - tolerated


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
            match = _meaning(grammar, reading.words[first:last], reading.score, first > begin)
            if match and _stands_apart(utterance, grammar, reading.words, slice(begin, last)):
                return match
    return None


def _meaning(grammar: Grammar, words: tuple[Word, ...], score: float, woken: bool) -> Match | None:
    texts = tuple(word.text for word in words)
    if not texts or texts in (grammar.phrases if woken else grammar.bare):
        return Match(texts, score, woken)
    if (woken or grammar.open_commands) and grammar.opens_question(texts):
        for size in range(len(texts) - 2, 0, -1):
            if texts[-size:] in grammar.likelihoods:
                return Match(texts[-size:], score, woken, (words[0].start, words[-size].start))
    return None


def _stands_apart(
    utterance: Utterance, grammar: Grammar, words: tuple[Word, ...], phrase: slice
) -> bool:
    start, end = words[phrase][0].start, words[phrase][-1].end
    power = utterance.power(start, end)
    left_over = words[phrase.stop :]
    # After the Talk button or the wake word alone, the chime or an "um" may come first.
    if grammar.expectation.dictation or not grammar.open_commands:
        if utterance.power(start - BEFORE, start - EDGE) > power / APART[1]:
            return False
        if words[phrase.start].text != grammar.wake[0]:
            left_over += words[: phrase.start]
    limit = power / _in_this_room(utterance, APART)
    return all(utterance.power(word.start + EDGE, word.end) < limit for word in left_over)


def _in_this_room(utterance: Utterance, ends: tuple[float, float]) -> float:
    return ends[0] + (ends[1] - ends[0]) * utterance.noisiness
