"""What speaks for one hearing of some speech. The weights are in assets/weights.toml."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, cast

from kiosk.common.choice import Clues
from kiosk.language import transcripts
from kiosk.language.parts import Parsed
from kiosk.language.sentence import plain_words
from kiosk.language.templates import FREE_WORD, Answers
from kiosk.messages.hearing import Proposal, Speech, Transcript
from kiosk.messages.request import Request

WORST = -30.0  # a log chance, below which nothing more is learnt
_FIVE_SECONDS = 160_000  # bytes


class Hearing(NamedTuple):
    """A text, and what it asks for."""

    text: str
    requests: tuple[Request, ...] = ()
    meaning: object = ()  # equal for those that differ only in their free words
    free: Answers = {}  # noqa: RUF012
    parsed: Parsed = Parsed()
    exact: bool = False  # it was proposed as a phrase or an answer
    tells: bool = False  # it holds narration

    @property
    def gist(self) -> object:
        """Equal for those that would do the same, whether or not they have free words."""
        if not (self.parsed.requests or self.parsed.guess):
            return self.meaning
        asked = cast(tuple[tuple[str, frozenset[object], bool], ...], self.meaning)
        return tuple(each[:2] for each in asked)

    @property
    def by_template(self) -> bool:
        """Whether templates or rules read it, and not the classifier."""
        read = self.parsed.requests
        return self.exact or (bool(read) and all(e.exact or e.cost != FREE_WORD for e in read))


@dataclass
class Group:
    """The hearings that have one meaning, and where they came from."""

    found: list[Hearing] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)  # the best first
    transcribed: bool = False


def clues_for(
    speech: Speech, transcript: Transcript, group: Group, hearing: Hearing, fit: float, models: Path
) -> Clues:
    """`fit` is how much better the judge scores it than its own transcript."""
    size, read, fit = len(plain_words(hearing.text)), hearing.parsed.requests, max(fit, WORST) / 10
    woken = bool(speech.wake) and not speech.invited
    overheard = speech.overheard and not woken
    clues: Clues = {
        "always": 1,
        "invited": speech.invited,
        "overheard": overheard,
        "noise": speech.clues.get("noise", 0),
        "sound": -math.log1p(max(-10 * fit, 0)),
        "sound a word": fit / max(size, 1),
        "sound overheard": fit * overheard,
        "transcribed": group.transcribed,
        "agreed": group.transcribed and bool(group.proposals),
        "letters": transcripts.likeness(hearing.text, transcript.text) - 1
        if transcript.text
        else 0,
        "narration": hearing.tells or not (hearing.requests or hearing.exact),
        "template": hearing.by_template,
        "classified": min((min(e.score, 1) for e in read if e.score < math.inf), default=0),
        "one word": size == 1,
    }
    clues |= _by_vosk(speech, group)
    if woken:
        clues |= _for_the_kiosk(speech, transcript, hearing, models)
    # These say more in a quiet room.
    told = (each for each in ("margin", "woken", "wake word", "comma", "remark") if each in clues)
    return clues | {f"{each} in quiet": clues[each] * (1 - clues["noise"]) for each in told}


def _by_vosk(speech: Speech, group: Group) -> Clues:
    def weight(proposals: Iterable[Proposal]) -> float:
        return sum(math.exp(each.margin / 2) for each in proposals if not each.exact)

    clues = {"share": weight(group.proposals) / (weight(speech.proposals) or 1)}
    for phrase in [each for each in group.proposals if each.exact][:1]:
        others = (e.margin for e in speech.proposals if e.exact and e not in group.proposals)
        lead = phrase.margin - max(others, default=WORST)
        clues |= {"phrase": 1, "margin": min(phrase.margin, 15) / 10}
        clues |= {"ahead": min(max(lead, 0), 6) / 10, "behind": max(min(lead, 0), -10) / 10}
    return clues


def _for_the_kiosk(speech: Speech, transcript: Transcript, hearing: Hearing, models: Path) -> Clues:
    """Whether the wake word was a call, and not the subject of a remark or some word like it."""
    from kiosk.language import classifier  # here, so that phrases load no model

    def remark(text: str) -> float:
        plain = not text or speech.clues.get("hailed")
        return -1.0 if plain else classifier.load(models).remark(plain_words(text))

    # Only words that are dictated go on for long.
    dictates = hearing.by_template and any(
        e.command.risk == "changes" for e in hearing.parsed.requests if hearing.free
    )
    return {
        "woken": 1,
        "called": speech.clues.get("called", 0),
        "wake word": max(transcript.called, WORST) / 10,
        "comma": transcript.comma / 10,
        "remark": remark(transcript.text or hearing.text),
        "own remark": 0 if hearing.exact else max(remark(hearing.text) + 0.5, 0),
        "long": 0 if dictates else math.log(max(sum(map(len, speech.sound)) / _FIVE_SECONDS, 1)),
    }
