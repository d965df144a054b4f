"""Hearing a whole sentence. What it means is for the parser to say."""

from itertools import pairwise
from typing import NamedTuple

from kiosk.messages.hearing import Proposal
from kiosk.voice.hearing.grammar import Grammar
from kiosk.voice.hearing.lexicon import Words
from kiosk.voice.hearing.recognizer import UNKNOWN, TimedWord
from kiosk.voice.hearing.scoring import APART, stands_apart
from kiosk.voice.hearing.utterance import Utterance

MOST = 6
BEAM = 7.0  # in log likelihood: how far behind the best a proposal may be
COMMA = 0.14  # seconds between two words
LEADING_STRAYS = 2  # words that noise can put before the wake word
LOUD = 0.5  # noisiness

Timed = tuple[TimedWord, ...]


class Spoken(NamedTuple):
    """A sentence that followed the wake word, or needed none."""

    proposals: tuple[Proposal, ...]  # best first
    words: Words  # of the best, without the wake word
    wake: Timed


def read(utterance: Utterance, grammar: Grammar) -> Spoken | None:
    found: dict[Words, Proposal] = {}
    best: tuple[Timed, Timed] | None = None
    readings = utterance.read(grammar.sentences.decoder)
    for reading in readings:
        if len(found) == MOST or reading.score < readings[0].score - BEAM:
            break
        if after := _after_wake(utterance, grammar, reading.words):
            best = best or after
            proposal = Proposal(_punctuated(after[1], grammar), reading.score - readings[0].score)
            found.setdefault(tuple(word.text for word in after[1]), proposal)
    if best is None:
        return None
    return Spoken(tuple(found.values()), next(iter(found)), best[0])


def _after_wake(utterance: Utterance, grammar: Grammar, words: Timed) -> tuple[Timed, Timed] | None:
    """The wake word, and the words after it."""
    wake = next(iter(grammar.wakes_in(tuple(word.text for word in words))), None)
    # In a loud room, what sounds just before a wake word that no word precedes is clatter.
    if not wake or not (
        wake.start <= LEADING_STRAYS
        and (
            (wake.start == 0 and utterance.noisiness > LOUD)
            or stands_apart(utterance, grammar, words, slice(wake.start, len(words)))
        )
    ):
        if not grammar.open_commands:
            return None
        wake = slice(0, 0)
    said = [word for word in words[wake.stop :] if word.text != UNKNOWN]
    if said:
        faint = utterance.power(said[0].start, said[-1].end) / utterance.in_this_room(APART)
        # The noise of the room is heard as a word or two after a gap.
        while (
            len(said) > 1
            and said[-1].start - said[-2].end > COMMA
            and utterance.power(said[-1].start, said[-1].end) < faint
        ):
            said.pop()
    return (words[wake], tuple(said)) if said else None


def _punctuated(words: tuple[TimedWord, ...], grammar: Grammar) -> str:
    """A pause after a word such as "my" is a hesitation, and gets no comma."""
    text = words[0].text
    for last, word in pairwise(words):
        paused = word.start - last.end >= COMMA
        text += (
            "," * (paused and not grammar.sentences.is_unfinished((last.text,))) + f" {word.text}"
        )
    return text
