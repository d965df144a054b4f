"""Hearing a whole sentence. What it means is for the parser to say."""

from itertools import pairwise
from typing import NamedTuple

from kiosk.messages.hearing import Hypothesis
from kiosk.voice.hearing.grammar import Grammar
from kiosk.voice.hearing.language_model import TALK_AFTER_WAKE
from kiosk.voice.hearing.lexicon import Words
from kiosk.voice.hearing.recognizer import UNKNOWN, TimedWord
from kiosk.voice.hearing.scoring import APART, Verdict, stands_apart
from kiosk.voice.hearing.utterance import Utterance

HYPOTHESES = 6
BEAM = 5.0  # in log likelihood: how far behind the best a hypothesis may be
NEAR = 3.0  # and a phrase, to be taken as the phrase
PER_EXTRA_WORD = 4.0
COMMA = 0.14  # seconds between two words
LEADING_STRAYS = 2  # words that noise can put before the wake word
LOUD = 0.5  # noisiness


class Spoken(NamedTuple):
    """A sentence that followed the wake word, or needed none."""

    hypotheses: tuple[Hypothesis, ...]  # best first
    words: Words  # of the best, without the wake word
    start: float  # seconds into the utterance, just after any wake word
    addressed: bool  # see Speech
    runs_on: bool


def read(utterance: Utterance, grammar: Grammar) -> Spoken | None:
    found: dict[Words, Hypothesis] = {}
    best: tuple[tuple[TimedWord, ...], float] | None = None
    readings = utterance.read(grammar.sentences.decoder)
    for reading in readings:
        if len(found) == HYPOTHESES or reading.score < readings[0].score - BEAM:
            break
        if after := _after_wake(utterance, grammar, reading.words):
            best = best or after
            words = after[0]
            hypothesis = Hypothesis(_punctuated(words, grammar), reading.score - readings[0].score)
            found.setdefault(tuple(word.text for word in words), hypothesis)
    if best is None:
        return None
    words, start = best
    set_off = not start or words[0].start - start >= COMMA
    if words[0].text in TALK_AFTER_WAKE and not set_off:
        return None
    addressed = set_off or not grammar.sentences.is_predicate(next(iter(found)))
    return Spoken(tuple(found.values()), next(iter(found)), start, addressed, not set_off)


def is_only(phrase: Verdict, spoken: Spoken) -> bool:
    """Whether the sentence is that phrase, or a mishearing of it."""
    near = (each.text.replace(",", "") for each in spoken.hypotheses if each.score > -NEAR)
    if phrase.match.phrase in near:
        return True
    # The more words a sentence has that the phrase lacks, the better the phrase has to fit.
    extra = max(len(spoken.words) - len(phrase.match.words), 0)
    return phrase.doubt <= -PER_EXTRA_WORD * (1 + extra)


def _after_wake(
    utterance: Utterance, grammar: Grammar, words: tuple[TimedWord, ...]
) -> tuple[tuple[TimedWord, ...], float] | None:
    """The words after the wake word, and when that ended."""
    size, texts = len(grammar.wake), tuple(word.text for word in words)
    begins = [wake.start for wake in grammar.wakes_in(texts) if wake.start <= LEADING_STRAYS]
    # In a loud room, what sounds just before a wake word that no word precedes is clatter.
    leads = begins[:1] == [0] and utterance.noisiness > LOUD
    if leads or (begins and stands_apart(utterance, grammar, words, slice(begins[0], len(words)))):
        first = begins[0] + size
    elif grammar.open_commands:
        first = 0
    else:
        return None
    said = [word for word in words[first:] if word.text != UNKNOWN]
    if said:
        faint = utterance.power(said[0].start, said[-1].end) / utterance.in_this_room(APART)
        # The noise of the room is heard as a word or two after a gap.
        while (
            len(said) > 1
            and said[-1].start - said[-2].end > COMMA
            and utterance.power(said[-1].start, said[-1].end) < faint
        ):
            said.pop()
    return (tuple(said), words[first - 1].end if first else 0.0) if said else None


def _punctuated(words: tuple[TimedWord, ...], grammar: Grammar) -> str:
    """A pause after a word such as "my" is a hesitation, and gets no comma."""
    text = words[0].text
    for last, word in pairwise(words):
        paused = word.start - last.end >= COMMA
        text += (
            "," * (paused and not grammar.sentences.is_unfinished((last.text,))) + f" {word.text}"
        )
    return text
