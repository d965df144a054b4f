"""A question for the Oracle in one breath: "is the door locked, unlikely"."""

from kiosk.listening import dictation
from kiosk.listening.grammar import Grammar, Words
from kiosk.listening.recognizer import Reading, Word
from kiosk.listening.scoring import Match, Verdict, rivals, stands_apart
from kiosk.listening.utterance import Utterance

# In log likelihood, how much better it may fit as talk than as a question: quiet room, loud room.
TOLERANCE = 0.5, 4.0
SETTLED = 3  # words, after which the first is not likely to change
STRAYS = 2  # words of noise after the likelihood


def begun(grammar: Grammar, words: Words) -> Words:
    """The words from the first of a question, or none if they start no question."""
    after = grammar.after_wake(words)
    if after is None:
        after = words if grammar.open_commands else ()
    return after if grammar.opens_question(after) else ()


def follow(utterance: Utterance, grammar: Grammar) -> bool | None:
    """Keeps up with the speaker. Tells whether a question has begun, or None if it is too soon."""
    words = utterance.follow(grammar.question_decoder)
    if len(begun(grammar, words)) > 1:
        if utterance.noisiness < 1:
            utterance.follow(grammar.transcriber)
        return True
    return False if len(grammar.after_wake(words) or words) >= SETTLED else None


def caption(utterance: Utterance, grammar: Grammar, rough: tuple[Word, ...]) -> str:
    """In a loud room the whole vocabulary is slow, and does no better than everyday words."""
    if utterance.noisiness < 1:
        return dictation.transcript(utterance, grammar, rough[0].start, rough[-1].end)
    return " ".join(word.text for word in rough)


def weigh(utterance: Utterance, grammar: Grammar) -> tuple[Verdict | None, Words]:
    """The question, if it is a whole one, and the likeliest words."""
    readings = utterance.read(grammar.question_decoder)
    if not readings:
        return None, ()
    found = [match for reading in readings if (match := _match(utterance, grammar, reading))]
    if not found:
        return None, readings[0].texts
    doubt = readings[0].score - found[0].score - utterance.in_this_room(TOLERANCE)
    return Verdict(found[0], doubt, rivals(utterance, grammar, found[0], found)), readings[0].texts


def _match(utterance: Utterance, grammar: Grammar, reading: Reading) -> Match | None:
    texts, words = reading.texts, reading.words
    first = len(texts) - len(begun(grammar, texts))
    woken = grammar.after_wake(texts) is not None
    begin = first - len(grammar.wake) if woken else first
    for last in range(len(texts), len(texts) - STRAYS - 1, -1):
        for ending in range(first + 2, last):
            if texts[ending:last] in grammar.likelihoods and stands_apart(
                utterance, grammar, words, slice(begin, last)
            ):
                return Match(texts[ending:last], reading.score, woken, words[first:ending])
    return None
