"""Free speech: Vosk's transcript of it, and where it starts."""

from kiosk.listening.grammar import Grammar
from kiosk.listening.recognizer import UNKNOWN
from kiosk.listening.utterance import Utterance

# What the model makes of a cough or a chair.
_NOISES = {UNKNOWN, "a", "ah", "and", "eh", "hm", "hmm", "huh", "oh", "the", "uh", "um"}


def transcript(utterance: Utterance, grammar: Grammar, start: float) -> str:
    """The words after `start`."""
    words = utterance.best(grammar.transcriber).words
    texts = [word.text for word in words if start < (word.start + word.end) / 2]
    return "" if _NOISES.issuperset(texts) else " ".join(t for t in texts if t != UNKNOWN)


def end_of_wake_word(utterance: Utterance, grammar: Grammar) -> float:
    """0 unless the utterance starts with it."""
    reading, size = utterance.best(grammar.filler_decoder), len(grammar.wake)
    return reading.words[size - 1].end if reading.texts[:size] == grammar.wake else 0.0
