"""Choosing what a spoken sentence was, from the listener's hypotheses and a transcript of it."""

import math
from collections import defaultdict
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from kiosk.common.wording import capital
from kiosk.language import table_talk, transcripts
from kiosk.language.parts import Parsed
from kiosk.language.reader import UNSAID, Reader
from kiosk.language.secrecy import may_be_secret
from kiosk.language.sentence import plain_words
from kiosk.language.templates import FREE_WORD, Answers
from kiosk.messages.hearing import Phrase, Speech
from kiosk.messages.request import POSSIBLE, UNCLEAR, Line, Request

TEMPERATURE = 1.5  # flattens the hypotheses' scores, which are surer than they should be
RULED = 4.0  # how much more a hypothesis counts if a template or a rule reads it
PER_LETTER = 0.8  # added to a hypothesis's log weight, for each that the transcript bears out
SURE = 0.85  # the share of the hypotheses that must agree, to act with no second opinion
LIKELY = 0.6  # and to act when the second opinion is no help
ALIKE = 0.7  # the likeness of two texts that say the same, give or take a word
SHORT = 4  # words, in fewer of which one misheard word decides what the classifier says
OVERHEARD = -0.15  # the least score of the classifier's to act on, when only the wake word was said
RECORDED = "note"  # the key of the only free words whose sound is kept

Meaning = tuple[tuple[str, frozenset[tuple[str, str]]], ...]


class Heard(NamedTuple):
    """What some speech comes to. With no `words`, it was not for the kiosk."""

    words: str = ""
    requests: tuple[Request, ...] = ()
    rough: str = ""  # a roll's free words, if the transcript should replace them later
    record: bool = False  # its sound should be kept


class _Hearing(NamedTuple):
    """A text, and what the parser makes of it."""

    text: str
    parsed: Parsed
    meaning: Meaning  # its commands and their slots, without the free words
    free: Answers

    @property
    def by_template(self) -> bool:
        """Whether templates or rules read it, and not the classifier."""
        requests = self.parsed.requests
        return bool(requests) and all(each.exact or each.cost != FREE_WORD for each in requests)


class Interpreter:
    """For one moment of one campaign."""

    def __init__(self, reader: Reader, names: tuple[str, ...]) -> None:
        self.reader, self.parser, self.names = reader, reader.parser, names
        self._parse = lru_cache(maxsize=64)(self._parse_afresh)

    def interpret_early(self, speech: Speech) -> Heard | None:
        """The decision, if it need not wait for a transcript."""
        if not speech.hypotheses:
            return None
        best, shares = self._poll(speech)
        requests = best.parsed.requests
        if not requests or shares[best.meaning] < SURE or not speech.addressed:
            return None
        if not best.by_template and (best.free or len(best.text.split()) < SHORT):
            return None
        if self._is_talk(speech, best) or self._is_doubtful(speech, best):
            return None
        if not best.free:
            return self._heard(best)
        command = requests[0].command
        if UNCLEAR in requests[0].answers.values() or self.parser.view.campaign.physical:
            return None  # it will ask before it rolls, so there is no verdict to hurry
        if len(requests) == 1 and command.repeats and best.free.keys() == {command.tail}:
            return self._heard(best)._replace(rough=capital(best.free[command.tail]))
        return None

    def phrase(self, phrase: Phrase) -> Heard:
        first, *rivals = (
            self.reader.read(Line(e, "command")) for e in (phrase.words, *phrase.rivals)
        )
        others = tuple(self.reader.described(each[0]) for each in rivals if each)
        first = self._doubted(first) if phrase.unsure or others else first
        requests = tuple(replace(each, alternatives=others) for each in first)
        return Heard(phrase.words, _answering(phrase.prompt, requests))

    def interpret(self, speech: Speech, transcript: str) -> Heard:
        """`transcript` is empty if there is none."""
        if speech.alternative and not speech.hypotheses:
            return self.phrase(self._settle(speech.alternative, transcript))
        if not speech.hypotheses:
            return self._dictated(speech, transcript or speech.transcript)
        best, shares = self._poll(speech, transcript)
        second = self._read(transcripts.spell_names(transcript, self.names, best.text))
        for each in (best, second):
            if picked := self.reader.answer(each.text):
                return Heard(each.text, (picked,))
        chosen, sure = self._choose(speech, best, second, shares)
        if (phrase := speech.alternative) and not (chosen and chosen.meaning and sure):
            likeness = partial(transcripts.likeness, second.text)
            if not (chosen and chosen.meaning) and likeness(phrase.words) >= likeness(best.text):
                return self.phrase(phrase)
            if second.text and likeness(best.text) < ALIKE:
                # Neither hearing of the sentence bears the other out, so ask about the phrase.
                return self.phrase(replace(phrase, unsure=True))
        # The grammar hears a request in anything, so a transcript that is narration outranks it.
        heard_whole = chosen and chosen.by_template and sure
        if speech.invited and not heard_whole and (told := self._narration(second.text)):
            return told
        if chosen is None or self._is_talk(speech, chosen, second.text):
            # Only a player who has called for the kiosk's attention is told that it is puzzled.
            return Heard((second.text or best.text) * speech.invited)
        if chosen is best and best.free:
            chosen = self._with_words(best, second)
        sure &= not self._is_doubtful(speech, chosen)
        return self._heard(chosen, sure)

    def caption(self, speech: Speech, transcript: str) -> str:
        """The better words for a hasty decision's `rough` ones."""
        best = self._poll(speech)[0]
        second = self._read(transcripts.spell_names(transcript, self.names, best.text))
        return capital(next(iter(self._with_words(best, second).free.values()), ""))

    def _heard(self, hearing: _Hearing, sure: bool = True) -> Heard:
        requests = self.reader.requests(hearing.parsed)
        record = RECORDED in hearing.free and not any(each.hidden for each in requests)
        return Heard(hearing.text, requests if sure else self._doubted(requests), record=record)

    def _narration(self, words: str) -> Heard | None:
        parsed = self.parser.parse(words)
        tells = any(map(self.parser.tells, parsed.requests))
        return Heard(words, self.reader.requests(parsed)) if tells else None

    def _doubted(self, requests: tuple[Request, ...]) -> tuple[Request, ...]:
        return tuple(replace(self.reader.described(r), confidence=POSSIBLE) for r in requests)

    def _is_talk(self, speech: Speech, chosen: _Hearing, transcript: str = "") -> bool:
        """The classifier finds a request in many a remark, so its reading must open like one."""
        if speech.invited or chosen.by_template:
            return False
        stated = speech.runs_on and transcript.endswith(".")
        if stated and table_talk.may_be_a_statement(transcript):
            return True
        return table_talk.opens_like_a_remark(chosen.text, self.names)

    def _is_doubtful(self, speech: Speech, chosen: _Hearing) -> bool:
        """Whether to ask first, since this may have been said to the table."""
        if speech.invited or chosen.by_template:
            return False
        weak = any(each.score < OVERHEARD for each in chosen.parsed.requests)
        return weak or (speech.runs_on and table_talk.may_be_a_statement(chosen.text))

    def _dictated(self, speech: Speech, transcript: str) -> Heard:
        """A wake word that was not needed marks a command. A needed one may start a late answer."""
        words = transcripts.spell_names(transcript, self.names)
        reading = self._read(words) if speech.addressed else None
        if reading and reading.by_template and (speech.invited or not reading.free):
            return self._heard(reading)
        requests = self.reader.read(Line(words, "dictated"))
        return Heard(words, _answering(speech.prompt, requests), record=speech.record)

    def _settle(self, said: Phrase, transcript: str) -> Phrase:
        """The one of the rival phrases that the transcript says, or else all of them, to ask."""
        words = plain_words(transcripts.spell_names(transcript, self.names))
        alike = [each for each in (said.words, *said.rivals) if plain_words(each) == words]
        return Phrase(alike[0], said.prompt) if len(alike) == 1 else said

    def _choose(
        self, speech: Speech, best: _Hearing, second: _Hearing, shares: dict[Meaning, float]
    ) -> tuple[_Hearing | None, bool]:
        """The reading to pass on, and whether to act on it without asking."""
        if not speech.addressed:
            # "Arbiter status is green" is table talk, and the classifier would make much of it.
            return next(
                (each for each in (best, second) if each.by_template), None
            ), best.by_template
        if second.meaning and second.meaning in shares:
            return (best if best.meaning == second.meaning and not second.free else second), True
        if best.meaning and not second.meaning:
            # The transcript means nothing, so the classifier needs its words borne out.
            borne_out = not second.text or transcripts.likeness(best.text, second.text) >= ALIKE
            return best, shares[best.meaning] >= LIKELY and (best.by_template or borne_out)
        if second.meaning:
            if best.meaning and best.by_template != second.by_template:
                return (best if best.by_template else second), True
            return second, not best.meaning
        return next((each for each in (second, best) if each.parsed.guess), None), True

    def _poll(self, speech: Speech, transcript: str = "") -> tuple[_Hearing, dict[Meaning, float]]:
        """The best reading of the likeliest meaning, and each meaning's share of the hypotheses."""
        readings = [self._read(each.text) for each in speech.hypotheses]
        scores = [
            each.score / TEMPERATURE + PER_LETTER * transcripts.shared(each.text, transcript)
            for each in speech.hypotheses
        ]
        weights = [
            math.exp(score - max(scores)) * (RULED if reading.by_template else 1)
            for score, reading in zip(scores, readings, strict=True)
        ]
        shares: dict[Meaning, float] = defaultdict(float)
        for reading, weight in zip(readings, weights, strict=True):
            shares[reading.meaning] += weight / sum(weights)
        ranked = max(
            zip(readings, weights, strict=True), key=lambda e: (shares[e[0].meaning], e[1])
        )
        return ranked[0], shares

    def _read(self, text: str) -> _Hearing:
        """A pause may be a comma or only a breath, so it is tried as each."""
        text = transcripts.mend_unlikely(text)
        readings = [self._parse(each) for each in dict.fromkeys((text, text.replace(",", "")))]
        return max(readings, key=_firmness)

    def _parse_afresh(self, text: str) -> _Hearing:
        parsed, meaning = self.parser.untold(self.parser.parse(text)), []
        free: Answers = {}
        for request in parsed.requests:
            closed = {
                k for keys in self.parser.matcher.slot_keys(request.command).values() for k in keys
            }
            own = {
                key: value
                for key, value in request.answers.items()
                if key not in closed and not value.isdecimal() and _is_in(value, text)
            }
            free |= own
            slots = request.answers.items() - own.items() - UNSAID.items()
            meaning.append((request.command.name, frozenset(slots)))
        return _Hearing(text, parsed, tuple(meaning), free)

    def _with_words(self, heard: _Hearing, second: _Hearing) -> _Hearing:
        """The grammar's sentence, with its free words from the transcript."""
        if second.meaning == heard.meaning and second.free:
            return second
        first, *_, last = (*heard.free.values(),) * 2
        first, last = first.rstrip("?"), last.rstrip("?")
        start, end = heard.text.find(first), heard.text.rfind(last) + len(last)
        words = transcripts.counterpart(heard.text[start:end], heard.text, second.text)
        if start < 0 or not words:
            return heard
        mended = self._read(heard.text[:start] + words.rstrip("?") + heard.text[end:])
        if may_be_secret(mended.text):
            return mended  # "note for the GM" must not be written or recorded as a public note
        if mended.meaning != heard.meaning:
            # A template reads only so many words, and some notes read as other commands too.
            mended = self._read(f"{RECORDED}: {words}")
        return mended if mended.meaning == heard.meaning and mended.free else heard


def _answering(prompt: int | None, requests: tuple[Request, ...]) -> tuple[Request, ...]:
    """Even words that mean nothing carry their question, so that late ones pass in silence."""
    return tuple(replace(each, prompt=prompt) for each in requests or [Request("", confidence=0)])


def _is_in(value: str, text: str) -> bool:
    return value != UNCLEAR and value.rstrip("?").casefold() in text.casefold()


def _firmness(reading: _Hearing) -> tuple[bool, ...]:
    requests = reading.parsed.requests
    clear = all(UNCLEAR not in each.answers.values() for each in requests)
    return bool(requests), reading.by_template, clear, bool(reading.parsed.guess)
