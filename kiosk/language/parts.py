"""Putting a line's sentences together again, since each may lean on its neighbours."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from kiosk.common.text import TEXT_LIMIT
from kiosk.game.campaign import Campaign
from kiosk.language import courtesy, mood
from kiosk.language.matcher import Matcher, Reading
from kiosk.language.sentence import Sentence
from kiosk.language.templates import FREE_WORD
from kiosk.messages.request import AS, THAT, UNCLEAR
from kiosk.rules import Difficulty

Part = Reading | str  # a request, or a sentence of narration


@dataclass(frozen=True)
class Parsed:
    """The commands in a line, and perhaps a guess to offer after them."""

    requests: tuple[Reading, ...] = ()
    guess: Reading | None = None
    unkept: bool = False  # it was narration, at a table, where none is kept


def gather(
    parts: list[Part], guess: Reading | None, matcher: Matcher, campaign: Campaign
) -> Parsed:
    """Narration that runs on is one entry. At a table none is kept, as it may be a secret."""
    requests: list[Reading] = []
    # A request bears out a guess at the same thing: "I'm going against my Binding. Roll."
    for at, each in enumerate(parts):
        if guess and isinstance(each, Reading) and each.command is guess.command:
            parts[at], guess = each._replace(answers=guess.answers | each.answers), None
    told: list[str] = []
    for part in (*_run_on(_said_once(parts), matcher), None):
        if isinstance(part, str):
            told.append(part)
            continue
        told = told if _is_story(told, part) else []
        if told and part:
            part, told = _taking(_as_told(part, told, matcher, campaign), told)
        elif told and guess and campaign.table:
            guess, told = _taking(guess, told)
        requests += [_narration(told, matcher)] if told and not campaign.table else []
        requests, told = [*requests, *filter(None, [part])], []
    unkept = campaign.table and not (requests or all(is_idle(str(each)) for each in parts))
    return Parsed(tuple(requests), guess, unkept)


def is_idle(text: str) -> bool:
    """As "Ouch" and "No" are, which tell nothing by themselves."""
    sentence = Sentence(text)
    return not sentence or mood.is_aside(sentence) or courtesy.yes_or_no(sentence) is not None


def writes(reading: Reading) -> bool:
    """Whether it keeps free words, which may be any words at all."""
    return reading.command.tail in reading.answers and reading.command.risk == "changes"


def _is_story(told: list[str], before: Reading | None) -> bool:
    """Not so "That's not what I meant" before an undo, which is about the turn before."""
    steers = before and before.command.role
    if steers and any(mood.is_about_play(Sentence(each)) for each in told):
        return False
    return not all(map(is_idle, told))


def _as_told(reading: Reading, told: list[str], matcher: Matcher, campaign: Campaign) -> Reading:
    """ "Wren calls up a fog. Roll her Grant" is for Wren. "It is hard. Roll" may be Hard."""
    answers = dict(reading.answers)
    if reading.command.personal and campaign.has_party:
        for who in matcher.values("character", Sentence(told[0][:TEXT_LIMIT]))[:1]:
            answers.setdefault(AS, who)
    unsaid = answers.get("difficulty") in (None, Difficulty.NORMAL) and _rolls(reading)
    if unsaid and "difficulty" in matcher.find(reading.command, Sentence(told[-1][:TEXT_LIMIT])):
        answers["difficulty"] = UNCLEAR
    return reading._replace(answers=answers)


def _narration(told: list[str], matcher: Matcher) -> Reading:
    command, last = matcher.table[matcher.table.narrates], Sentence(told[-1][:TEXT_LIMIT])
    noticed = matcher.find(command, last) if last and mood.is_so(last) else {}
    return Reading(command, noticed | {command.tail: " ".join(told)}, FREE_WORD)


def _said_once(parts: list[Part]) -> list[Part]:
    kept: list[Part] = []
    for part in parts:
        last = kept[-1] if kept else ""
        if isinstance(part, Reading) and isinstance(last, Reading) and _repeats(part, last):
            pool = "pool" if last.command.learned else "action"
            more = {pool if k == "action" else k: v for k, v in part.answers.items() if v != THAT}
            kept[-1] = last._replace(answers=last.answers | more)
        else:
            kept.append(part)
    return kept


def _repeats(part: Reading, last: Reading) -> bool:
    """After "I use my Grant to…", "Roll it" and "That's hard" speak of the same roll."""
    if last.command.risk != "rolls":
        alike = part.answers == last.answers or not (part.answers and last.answers)
        return part.command is last.command and alike
    guessed = part.score < math.inf and _rolls(last) and AS not in part.answers
    bare = part.command is last.command and not part.answers
    stanceless = (
        last.command.learned and part.command.learned and not part.answers.get(part.command.learned)
    )
    return _rolls(part) and bool(THAT in part.answers.values() or bare or stanceless or guessed)


def _rolls(reading: Reading) -> bool:
    return reading.command.personal and reading.command.risk == "rolls"


def _run_on(parts: list[Part], matcher: Matcher) -> Iterator[Part]:
    """What is told straight after "Open a scene" or "Close it" answers its questions."""
    while parts:
        part, *parts = parts
        told = [*takewhile(lambda each: isinstance(each, str), parts)]
        if isinstance(part, Reading) and part.command.runs_on and told:
            text = " ".join(map(str, told))
            found = matcher.find(part.command, Sentence(f"it, {text}"[:TEXT_LIMIT]))
            whole = len(found) == 1 and part.command.finds[0].startswith(",")
            used = whole and len(text) < TEXT_LIMIT - 4 and found.keys().isdisjoint(part.answers)
            part, parts = part._replace(answers=found | part.answers), parts[len(told) * used :]
        yield part


def _taking(reading: Reading, told: list[str]) -> tuple[Reading, list[str]]:
    """With the words that any "that" stands for, and what is left. A note takes them all."""
    size = len(told) if writes(reading) and reading.command.secretly else 1
    words = " ".join(told[-size:])
    if THAT not in reading.answers.values() or (size == 1 and len(words) > TEXT_LIMIT):
        return reading, told
    answers = {key: words if each == THAT else each for key, each in reading.answers.items()}
    return reading._replace(answers=answers), told[:-size]
