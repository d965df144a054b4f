"""Free speech: Vosk's transcript of it, and where it starts."""

from kiosk.common.english import template
from kiosk.language import courtesy
from kiosk.language.sentence import Sentence
from kiosk.voice.hearing.grammar import Grammar
from kiosk.voice.hearing.lexicon import Words
from kiosk.voice.hearing.recognizer import UNKNOWN
from kiosk.voice.hearing.utterance import Utterance

# What the model makes of a cough or a chair.
_NOISES = {UNKNOWN, "a", "ah", "and", "eh", "hm", "hmm", "huh", "oh", "the", "uh", "um"}
# How a sentence opens when the rest of it is dictated: a note, or other words for the story.
NOTE = template("dictation", "note")
PROSE = template("dictation", "prose")
_OPENING = 14  # words, with any courtesies


def follows(opening: str, words: Words) -> bool:
    """Whether the words are such an opening, and then some of the player's own."""
    sentence = Sentence(" ".join(words[:_OPENING]))
    ends = {
        end
        for start in courtesy.starts(sentence)
        for end in courtesy.after(opening, sentence, start) - {start}
    }
    return bool(ends) and max(ends) not in courtesy.ends(sentence)


def is_noise(words: list[str]) -> bool:
    return _NOISES.issuperset(words)


def transcript(utterance: Utterance, grammar: Grammar, start: float) -> str:
    """The words after `start`."""
    words = utterance.best(grammar.transcriber).words
    texts = [word.text for word in words if start < (word.start + word.end) / 2]
    return "" if is_noise(texts) else " ".join(t for t in texts if t != UNKNOWN)


def end_of_wake_word(utterance: Utterance, grammar: Grammar) -> float:
    """0 unless the utterance starts with it."""
    reading = utterance.best(grammar.filler_decoder)
    ends = (reading.words[e.stop - 1].end for e in grammar.wakes_in(reading.texts) if not e.start)
    return next(ends, 0.0)
