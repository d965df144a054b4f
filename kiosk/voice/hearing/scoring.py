"""Finds the exact phrases that an utterance may be, and how well each fits."""

from typing import NamedTuple

from kiosk.voice.hearing.grammar import Grammar
from kiosk.voice.hearing.language_model import HAILS
from kiosk.voice.hearing.lexicon import Words
from kiosk.voice.hearing.recognizer import Reading, TimedWord
from kiosk.voice.hearing.utterance import Utterance

# A pair of figures is for a quiet room and a loud one.
APART = 20.0, 3.0  # a command has this many times the power of what lies beside it
FAINTER = 6.0  # than the wake word, at most, when the words after it are near the noise
BEFORE = 0.25  # seconds
EDGE = 0.04  # by which a word's times may be out

# The rest are differences of log likelihood.
TOLERANCE = 4.5, 10.0  # how much better everyday words may fit than a phrase does
PER_WORD = 5.5  # more, for each word after the first
INVITED = 2.0  # more, when the kiosk has been told to listen
EXPECTED = 3.0  # more, for an answer to the open question, which also leads a command by this
UNCALLED = 3.5  # less, when the everyday words do not include the wake word
DICTATING = 2.5  # in all, when any words would do as well
RUN_ON = 1.2  # the end of "arbiter" lends an r to the next word, and makes "hold" into "roll"
MOST = 5  # meanings
HANDICAP = 2.0  # of the wake word alone, which any mumble fits


class PhraseMatch(NamedTuple):
    """A reading that means something. With no words, it is the wake word alone."""

    words: Words
    score: float
    wake: tuple[TimedWord, ...]  # with any "hey". Empty if it did not begin with the wake word.
    margin: float = 0.0  # how much better it fits than everyday words, with what is tolerated

    @property
    def phrase(self) -> str:
        return " ".join(self.words)


def phrases(utterance: Utterance, grammar: Grammar) -> list[PhraseMatch]:
    """One for each meaning, the best first."""
    readings = utterance.read(grammar.decoder)
    found = [match for reading in readings if (match := _match(utterance, grammar, reading))]
    if not found:
        return []
    found.sort(key=lambda match: -_standing(grammar, match))
    # A grammar finds a command in anything, so the sound is heard again as everyday words.
    talk = utterance.best(grammar.filler_decoder)
    base = -_doubt(utterance, grammar, found[0], talk) - _standing(grammar, found[0])
    meanings: dict[str, PhraseMatch] = {}
    for match in found:
        weighed = match._replace(margin=base + _standing(grammar, match))
        meanings.setdefault(grammar.meaning(match.phrase), weighed)
    return [*meanings.values()][:MOST]


def stands_apart(
    utterance: Utterance, grammar: Grammar, words: tuple[TimedWord, ...], phrase: slice
) -> bool:
    """Whether the phrase was all that its speaker said."""
    start, end = words[phrase][0].start, words[phrase][-1].end
    power = utterance.power(start, end)
    left_over = words[phrase.stop :]
    # After the Talk button or the wake word alone, the chime or an "um" may come first.
    if grammar.expectation.dictation or not grammar.open_commands:
        if utterance.power(start - BEFORE, start - EDGE) > power / APART[1]:
            return False
        if words[phrase.start].text not in (grammar.wake[0], *HAILS):
            left_over += words[: phrase.start]
    limit = power / utterance.in_this_room(APART)
    return all(utterance.power(word.start + EDGE, word.end) < limit for word in left_over)


def _standing(grammar: Grammar, match: PhraseMatch) -> float:
    if not match.words:
        return match.score - HANDICAP
    runs_on = bool(match.wake) and match.words[0][0] == grammar.wake[-1][-1]
    return match.score + EXPECTED * (match.words in grammar.answers) - RUN_ON * runs_on


def _doubt(utterance: Utterance, grammar: Grammar, match: PhraseMatch, talk: Reading) -> float:
    tolerated = utterance.in_this_room(TOLERANCE) + PER_WORD * max(len(match.words) - 1, 0)
    if grammar.expectation.dictation and not match.wake:
        tolerated = DICTATING
    elif match.words in grammar.answers:
        tolerated += EXPECTED
    elif grammar.open_commands:
        tolerated += INVITED
    if match.wake and not grammar.has_wake(talk.texts):
        tolerated -= UNCALLED
    said = (*(word.text for word in match.wake), *match.words)
    return talk.score - (match.score - grammar.filler_odds.cost(said)) - tolerated


def _match(utterance: Utterance, grammar: Grammar, reading: Reading) -> PhraseMatch | None:
    """The longest phrase that leaves nothing over but the noise of the room."""
    texts, words = reading.texts, reading.words
    starts = [(wake.start, wake.stop) for wake in grammar.wakes_in(texts)]
    if not starts and grammar.bare:
        starts = [(i, i) for i in range(min(len(texts), 3))]
    for begin, first in starts:
        woken = first > begin
        for last in range(len(texts), max(begin, first - 1), -1):
            phrase = texts[first:last]
            if (
                (not phrase or phrase in (grammar.phrases if woken else grammar.bare))
                and _one_voice(utterance, words[begin:first], words[first:last])
                and stands_apart(utterance, grammar, words, slice(begin, last))
            ):
                by_sound = reading.score + grammar.decoders_odds.cost(texts[begin:last])
                return PhraseMatch(phrase, by_sound, words[begin:first])
    return None


def _one_voice(
    utterance: Utterance, wake: tuple[TimedWord, ...], rest: tuple[TimedWord, ...]
) -> bool:
    """The murmur of a room after the wake word would pass for some short command."""
    if not (wake and rest):
        return True
    called = utterance.power(wake[0].start, wake[-1].end)
    least = min(called / FAINTER, utterance.threshold)
    return utterance.power(rest[0].start, rest[-1].end) > least
