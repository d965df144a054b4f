"""Deciding what some speech was. Vosk proposes, Moonshine judges, and one chance comes of it."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from kiosk.common.choice import Clues, chances
from kiosk.language.clues import Hearing
from kiosk.language.hearings import RECORDED, Hearings
from kiosk.language.reader import Reader
from kiosk.messages.hearing import Judge, Phrase, Speech
from kiosk.messages.request import ANSWER, LIKELY, POSSIBLE, Line, Request, decide

ACT = 0.6  # the least chance at which to act. What changes the campaign in free words needs LIKELY.
SAME = 0.01  # the difference of margins, for words that are said alike
RIVAL = 0.15  # the least chance of a second meaning that is offered too


class Heard(NamedTuple):
    """What some speech comes to. With no `words`, it was not for the kiosk."""

    words: str = ""
    requests: tuple[Request, ...] = ()
    record: bool = False  # its sound should be kept


class Interpreter:
    """For one moment of one campaign. With a judge, a call may raise NotYetError."""

    def __init__(self, reader: Reader, names: tuple[str, ...]) -> None:
        self.reader, self.parser, self.names = reader, reader.parser, names
        self.hearings = Hearings(reader, names)

    def phrase(self, phrase: Phrase) -> Heard:
        requests = self.reader.read(Line(phrase.words, "command"))
        return Heard(phrase.words, _answering(phrase.prompt, requests))

    def interpret(self, speech: Speech, judge: Judge | None) -> Heard:
        if speech.dictated:
            return self._dictated(speech, judge)
        best, chance, rivals = self.choose(speech, judge)
        if chance < POSSIBLE or not (best.requests or best.exact):
            # Only a player who has called for the kiosk's attention is told that it is puzzled.
            text = self.hearings.transcript(speech, judge).text or best.text or "…"
            return Heard(text * speech.invited)
        requests = best.requests
        if requests and not self.is_sure(best, chance):
            others = tuple(self.reader.described(each.requests[0]) for each in rivals)
            requests = tuple(replace(e, alternatives=others) for e in self.doubted(requests))
        if not requests or requests[0].command == ANSWER:
            requests = _answering(speech.prompt, requests)
        record = RECORDED in best.free and not any(each.hidden for each in requests)
        return Heard(best.text, requests, record)

    def choose(self, speech: Speech, judge: Judge | None) -> tuple[Hearing, float, list[Hearing]]:
        """The likeliest hearing, its chance of being what was meant, and any close rivals."""
        found = self.hearings.candidates(speech, judge)
        kind = "hearing" if judge and speech.sound else "hearing by Vosk alone"
        odds = chances((clues for _, clues in found), kind)
        shares: dict[object, float] = defaultdict(float)
        likeliest: dict[object, Hearing] = {}
        for chance, (hearing, _) in sorted(zip(odds, found, strict=True), key=_firmest_first):
            shares[hearing.gist] += chance
            likeliest.setdefault(hearing.gist, hearing)
        if not shares:
            return Hearing(""), 0.0, []
        best, *others = sorted(shares, key=lambda gist: -shares[gist])[:3]
        # Two phrases that sound the same, as two names may, cannot be told apart by ear.
        margins = {each.text: each.margin for each in speech.proposals if each.exact}
        own = margins.get(likeliest[best].text, -1)
        for twin in (
            e for e in others if 0 < own - SAME < margins.get(likeliest[e].text, 0) < own + SAME
        ):
            shares[best] = shares[twin] = (shares[best] + shares[twin]) / 2
        rivals = (likeliest[each] for each in others if shares[each] >= RIVAL)
        return likeliest[best], shares[best], [each for each in rivals if len(each.requests) == 1]

    def is_sure(self, hearing: Hearing, chance: float) -> bool:
        costly = (e for e in hearing.parsed.requests if e.command.risk in ("changes", "ends"))
        return chance >= (LIKELY if any(costly) and not hearing.exact else ACT)

    def doubted(self, requests: tuple[Request, ...]) -> tuple[Request, ...]:
        """So that they are asked about. Narration is written all the same."""
        return tuple(
            each
            if each.command == self.parser.matcher.table.narrates
            else replace(self.reader.described(each), confidence=POSSIBLE)
            for each in requests
        )

    def _dictated(self, speech: Speech, judge: Judge | None) -> Heard:
        """A wake word that was not needed marks a command. A needed one may start a late answer."""
        words = self.hearings.spelt(speech, self.hearings.transcript(speech, judge))
        words = words or speech.transcript
        reading = self.hearings.read(words) if speech.wake else None
        if reading and reading.by_template and (speech.invited or not reading.free):
            record = RECORDED in reading.free and not any(e.hidden for e in reading.requests)
            return Heard(reading.text, reading.requests, record)
        requests = self.reader.read(Line(words, "dictated"))
        return Heard(words, _answering(speech.prompt, requests), speech.record)


def _firmest_first(candidate: tuple[float, tuple[Hearing, Clues]]) -> tuple[bool, float]:
    chance, (hearing, _) = candidate
    return decide(hearing.requests) != "act", -chance


def _answering(prompt: int | None, requests: tuple[Request, ...]) -> tuple[Request, ...]:
    """Even words that mean nothing carry their question, so that late ones pass in silence."""
    return tuple(replace(each, prompt=prompt) for each in requests or [Request("", confidence=0)])
