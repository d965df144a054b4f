"""The ways to hear some speech: Vosk's proposals and a transcript, each with its clues."""

from collections import defaultdict
from functools import lru_cache

from msgspec.structs import replace

from kiosk.common.choice import Clues
from kiosk.common.wording import number
from kiosk.language import transcripts
from kiosk.language.clues import Group, Hearing, clues_for
from kiosk.language.reader import UNSAID, Reader
from kiosk.language.secrecy import may_be_secret
from kiosk.language.templates import Answers
from kiosk.messages.hearing import Judge, Speech, Transcript
from kiosk.messages.request import ANSWER, THAT, UNCLEAR, Line, Request

RECORDED = "note"  # the key of the only free words whose sound is kept
_DIGITS = {number(n): str(n) for n in range(21)}


class Hearings:
    """For one moment of one campaign."""

    def __init__(self, reader: Reader, names: tuple[str, ...]) -> None:
        self._reader, self._parser, self._names = reader, reader.parser, names
        self._parse = lru_cache(maxsize=64)(self._parse_afresh)

    def transcript(self, speech: Speech, judge: Judge | None) -> Transcript:
        """Moonshine's, or with no judge, Vosk's."""
        if not (judge and speech.sound):
            return Transcript(speech.transcript)
        wake = "" if speech.dictated else speech.wake
        first = judge.transcribe(speech.sound[0], wake, self._names)
        rest = (judge.transcribe(piece, "", self._names).text for piece in speech.sound[1:])
        text = " ".join(filter(None, (first.text, *rest)))
        return Transcript(text, first.fit, first.called, first.comma)

    def spelt(self, speech: Speech, transcript: Transcript) -> str:
        heard = next((each.text for each in speech.proposals if not each.exact), "")
        return transcripts.spell_names(transcript.text, self._names, heard)

    def candidates(self, speech: Speech, judge: Judge | None) -> list[tuple[Hearing, Clues]]:
        """One for each meaning."""
        transcript = self.transcript(speech, judge)
        text = self.spelt(speech, transcript)
        groups = self._grouped(speech, text).values()
        texts = {each for group in groups for h in group.found for each in _spellings(h.text)}
        sound = dict.fromkeys((*sorted(texts), text), 0.0)
        if judge and text and len(speech.sound) == 1 and any(not e.transcribed for e in groups):
            scores = judge.score(speech.sound[0], speech.wake, (*sound,))
            sound = dict(zip(sound, scores, strict=True))

        def fit(hearing: Hearing) -> float:
            return max(sound[each] for each in _spellings(hearing.text)) - sound[text]

        models, spelt = self._parser.view.folders.extra_models, replace(transcript, text=text)
        found = []
        for group in groups:
            # Of those that mean the same, a request outranks a guess at it.
            best = max(group.found, key=lambda e: (e.exact, bool(e.parsed.requests), fit(e)))
            score = max(map(fit, group.found))
            found.append((best, clues_for(speech, spelt, group, best, score, models)))
        return found

    def read(self, text: str, told: bool = False) -> Hearing:
        """A pause may be a comma or only a breath, so it is tried as each.

        With `told`, it may be narration.
        """
        text = transcripts.mend_unlikely(text)
        if told and (whole := self._parse(text, True)).tells:
            return whole
        both = dict.fromkeys((text, text.replace(",", "")))
        return max((self._parse(each, False) for each in both), key=_firmness)

    def phrase(self, words: str) -> Hearing:
        requests = self._reader.read(Line(words, "command"))
        if (same := self._parse(words, False)).requests and same.requests == requests:
            return same._replace(exact=True)
        return Hearing(words, requests, _answered(requests) or words, exact=True)

    def _grouped(self, speech: Speech, text: str) -> dict[object, Group]:
        """By meaning. The transcript's own hearing comes first, and so wins any tie."""
        groups: dict[object, Group] = defaultdict(Group)
        own = Hearing(text)
        if text and (speech.wake or speech.invited or speech.overheard):
            own = self.read(text, speech.invited or speech.overheard)
        if own.requests or (text and speech.overheard):
            groups[own.meaning] = Group([own], transcribed=True)
        for proposal in sorted(speech.proposals, key=lambda each: -each.margin):
            heard = self.phrase(proposal.text) if proposal.exact else self.read(proposal.text)
            if heard.requests or heard.exact:
                group = groups[heard.meaning]
                if all(each.exact != proposal.exact for each in group.proposals):
                    group.found.append(self._with_words(heard, own) if heard.free else heard)
                group.proposals.append(proposal)
        return groups

    def _parse_afresh(self, text: str, told: bool) -> Hearing:
        if picked := self._reader.answer(text):
            return Hearing(text, (picked,), _answered((picked,)))
        parsed = self._parser.parse(text)
        parsed, meaning = parsed if told else self._parser.untold(parsed), []
        free: Answers = {}
        for request in parsed.requests or filter(None, [parsed.guess]):
            slots = self._parser.matcher.slot_keys(request.command).values()
            closed = {key for keys in slots for key in keys}
            own = {
                key: value
                for key, value in request.answers.items()
                if key not in closed and not value.isdecimal() and _is_in(value, text)
            }
            free |= own
            given = {
                e
                for e in request.answers.items() - own.items() - UNSAID.items()
                if e[1] not in (UNCLEAR, THAT)
            }
            meaning.append((request.command.name, frozenset(given), bool(own)))
        tells = any(map(self._parser.tells, parsed.requests))
        requests = self._reader.requests(parsed)
        return Hearing(text, requests, tuple(meaning), free, parsed, tells=tells)

    def _with_words(self, heard: Hearing, own: Hearing) -> Hearing:
        """The grammar's sentence, with its free words from the transcript."""
        if own.meaning == heard.meaning:
            return own
        first, *_, last = (*heard.free.values(),) * 2
        first, last = first.rstrip("?"), last.rstrip("?")
        start, end = heard.text.find(first), heard.text.rfind(last) + len(last)
        words = transcripts.counterpart(heard.text[start:end], heard.text, own.text)
        if start < 0 or not words:
            return heard
        mended = self.read(heard.text[:start] + words.rstrip("?") + heard.text[end:])
        if may_be_secret(mended.text):
            return mended  # "note for the GM" must not be written or recorded as a public note
        if mended.meaning != heard.meaning:
            # A template reads only so many words, and some notes read as other commands too.
            mended = self.read(f"{RECORDED}: {words}")
        return mended if mended.meaning == heard.meaning else heard


def _spellings(text: str) -> tuple[str, ...]:
    """Moonshine writes a number that is said alone as a digit."""
    return (text, _DIGITS[text]) if text in _DIGITS else (text,)


def _answered(requests: tuple[Request, ...]) -> object:
    return next(((ANSWER, each.words) for each in requests if each.command == ANSWER), None)


def _is_in(value: str, text: str) -> bool:
    return value != UNCLEAR and value.rstrip("?").casefold() in text.casefold()


def _firmness(hearing: Hearing) -> tuple[bool, ...]:
    read = hearing.parsed.requests
    clear = all(UNCLEAR not in each.answers.values() for each in read)
    return bool(read), hearing.by_template, clear, bool(hearing.requests)
