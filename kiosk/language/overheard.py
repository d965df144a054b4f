"""Listening in: joining the parts of what a player says, and telling when they have finished."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from kiosk.common.english import template, word_list
from kiosk.common.text import spoken
from kiosk.common.wording import capital, sentences, shorten, split_sentences
from kiosk.language import mood
from kiosk.language.clues import Hearing
from kiosk.language.interpreter import Heard, Interpreter
from kiosk.language.matcher import Reading
from kiosk.language.odds import speaks_of_odds
from kiosk.language.parts import is_idle, writes
from kiosk.language.passage import STRAY
from kiosk.language.sentence import Sentence, plain_words
from kiosk.messages.hearing import FOR_ODDS, FOR_STORY, FOR_THOUGHT, FOR_WORDS, Judge, Speech
from kiosk.messages.request import ANSWER, LIKELY, POSSIBLE, Request

NOISE = -1.6  # a transcript whose tokens fit worse than this was made of noise
PARAGRAPH = 60  # words, after which narration is written at the end of a sentence
WINDOW = 400_000  # bytes: 12.5 seconds, the most that is transcribed again as one
SHORT = 9  # words, within which one sign of a question is enough


class Part(NamedTuple):
    """Words that were overheard, and may yet go on."""

    text: str = ""
    sure: bool = True  # of any request in them
    woken: bool = False
    prompt: int | None = None
    trails_off: bool = False  # one of the models heard no end to the sentence
    sound: bytes = b""  # of the last words
    earlier: str = ""  # the words before those


class Overheard:
    """For one moment of one campaign. With a judge, a call may raise NotYetError."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter, self._hearings = interpreter, interpreter.hearings
        self._narrate = (table := interpreter.parser.matcher.table)[table.narrates]

    def part(self, speech: Speech, judge: Judge | None) -> Part:
        """Its text is empty if it was only noise."""
        best, chance, _ = self._interpreter.choose(speech, judge)
        transcript = self._hearings.transcript(speech, judge)
        text = self._hearings.spelt(speech, transcript)
        trails_off = _stops_short(speech.transcript + "?" * ("?" in text))
        trails_off |= bool(judge) and not re.search(r"""(?<!\.)[.?!]["”']?$""", text)
        # In doubt, narration stays as it was transcribed.
        told = not (speech.wake or self._asks(self._read(text)))
        if self._asks(best) and chance >= (LIKELY if told else POSSIBLE):
            text, trails_off = best.text, trails_off and not best.by_template
        elif transcript.fit < NOISE:
            text = ""
        sound = speech.sound[0] if len(speech.sound) == 1 and not speech.wake else b""
        sure = self._interpreter.is_sure(best, chance)
        return Part(text, sure, bool(speech.wake), speech.prompt, trails_off, sound)

    def joined(self, held: Part, new: Part, judge: Judge | None) -> Part | None:
        """None if `held` is complete, and must be acted on first."""
        if not (held.text and new.text):
            return new if new.text else held
        before, after, unfinished = (
            self._read(held.text),
            self._read(new.text),
            _stops_short(held.text),
        )
        asked = _awaits_odds(before)
        if asked and not unfinished and _is_odds(new.text):
            return held._replace(
                text=f"{held.text.rstrip('.,?')}? {capital(new.text)}", trails_off=False
            )
        plain = after.by_template and self._asks(after) and not _awaits_odds(after)
        afresh = asked and spoken(new.text).partition(" ")[0] in word_list("thinking", "afresh")
        long = len(held.text.split()) > PARAGRAPH and not self._asks(before)
        if new.woken or (not unfinished and (plain or afresh or long)):
            return None
        whole = held._replace(sure=True, trails_off=new.trails_off, sound=held.sound + new.sound)
        # Moonshine can tell a pause for thought from a full stop, once it has both sides.
        if judge and held.sound and new.sound and len(whole.sound) <= WINDOW:
            both = Speech((whole.sound,))
            again = self._hearings.spelt(both, self._hearings.transcript(both, judge))
            text = f"{held.earlier} {again}".strip()
            if len(text.split()) >= len(f"{held.text} {new.text}".split()) - 2:
                return whole._replace(text=text)
        goes_on = unfinished or held.trails_off
        earlier = held.text.rstrip(".?!") if goes_on else sentences(held.text)
        named = (
            re.match(r"I\b", new.text)
            or new.text.split()[0].strip(",.?") in self._interpreter.names
        )
        own = new.text[0].lower() + new.text[1:] if goes_on and not named else capital(new.text)
        return whole._replace(
            text=f"{earlier} {own}", sound=b"" if goes_on else new.sound, earlier=earlier
        )

    def wait_after(self, held: Part) -> float:
        """The seconds of quiet that show it to be complete."""
        hearing = self._read(held.text)
        last = hearing.parsed.requests[-1:]
        if not (hearing.requests or _stops_short(held.text)):
            return FOR_ODDS  # "Yes" or "Okay", with nothing after it
        if any(e.exact for e in last) or any(e.command == ANSWER for e in hearing.requests):
            return FOR_ODDS * _awaits_odds(hearing)
        if _stops_short(held.text) or (held.trails_off and not self._asks(hearing)):
            return FOR_THOUGHT
        if not self._asks(hearing):
            return FOR_STORY
        if held.trails_off or any(map(writes, last)):
            return FOR_WORDS
        return FOR_ODDS * (_awaits_odds(hearing) or not last)

    def meant(self, held: Part) -> Heard:
        """With no wake word, only an exact phrase changes the campaign unasked."""
        hearing = self._read(held.text, held.woken)
        changes = (e for e in self._requests(hearing) if e.command.risk in ("changes", "ends"))
        requests = hearing.requests
        if self._asks(hearing) and not (
            held.sure and (held.woken or all(e.exact for e in changes))
        ):
            told = [each for each in requests if each.command == self._narrate.name]
            asked = self._interpreter.doubted(tuple(e for e in requests if e not in told))
            # "I pay him two shillings" is a part of the story, whatever the player then answers.
            stated = mood.mood(Sentence(held.text)) == "statement" and asked[0].command != ANSWER
            told = told or [*self.narration(held.text).requests] * (stated and not held.woken)
            requests = (*told, *(_spelt_out(each, held.text) for each in asked))
        answers = (replace(e, prompt=held.prompt) if e.command == ANSWER else e for e in requests)
        return Heard(held.text * bool(requests), tuple(answers))

    def narration(self, words: str) -> Heard:
        return Heard(
            words, (Request(self._narrate.name, {self._narrate.tail: words}, words=words),)
        )

    def is_narration(self, text: str) -> bool:
        return not (_stops_short(text) or self._asks(self._read(text)))

    def _read(self, text: str, woken: bool = False) -> Hearing:
        """As a typed line is read, but that more is taken for narration."""
        hearing = self._hearings.read(text, told=True)
        if woken or any(each.command == ANSWER for each in hearing.requests):
            return hearing
        if self._is_story(text, [*self._requests(hearing), *filter(None, [hearing.parsed.guess])]):
            return Hearing(text, self.narration(text).requests, tells=True)
        return hearing

    def _is_story(self, text: str, read: list[Reading]) -> bool:
        if not read:
            return not is_idle(text)  # whatever asks for nothing is kept
        if any(each.exact for each in read):
            return False
        # "Silence." is no call to stop, and what a character asks is not for the Oracle.
        if len(Sentence(text)) <= STRAY and all(each.command.role for each in read):
            return True
        asked = [each.answers.get("question") for each in read]
        if None in asked:
            return False
        meant = "oracle" in text.lower() or speaks_of_odds(Sentence(text))
        said = re.search(template("thinking", "dialogue"), text)
        return not meant and bool(said or not any(_is_asked(each or "", text) for each in asked))

    def _requests(self, hearing: Hearing) -> list[Reading]:
        return [e for e in hearing.parsed.requests if not self._interpreter.parser.tells(e)]

    def _asks(self, hearing: Hearing) -> bool:
        """Whether it is more than narration."""
        return any(each.command != self._narrate.name for each in hearing.requests)


def _spelt_out(request: Request, text: str) -> Request:
    """So that "Did you mean give things?" says which."""
    said, phrase = set(plain_words(text)), set(plain_words(request.phrase))
    own = (e for e in request.answers.values() if set(plain_words(e)) & (said - phrase))
    named = ", ".join(shorten(each, 40) for each in own if not each.startswith("#"))
    return replace(request, phrase=request.phrase + f": {named}" * bool(named))


def _is_asked(question: str, text: str) -> bool:
    """By how it opens and its question mark. Moonshine adds some that were not meant."""
    own = Sentence(question)
    if not own:
        return True
    signs = mood.opens_as_question(own), "?" in text
    return all(signs) or (any(signs) and len(own) <= SHORT)


def _is_odds(text: str) -> bool:
    own = Sentence(text)
    return 0 < len(own) <= 6 and speaks_of_odds(own) and not mood.opens_as_question(own)


def _awaits_odds(hearing: Hearing) -> bool:
    """Whether it ends in a question that may yet go on."""
    asked = any(each.answers.get("question") for each in hearing.parsed.requests[-1:])
    return asked and not speaks_of_odds(Sentence(" ".join(split_sentences(hearing.text)[-2:])))


def _stops_short(text: str) -> bool:
    last = spoken(text).rpartition(" ")[2]
    stated = not text.endswith("?") and last in word_list("thinking", "unfinished_statement")
    return stated or last in word_list("thinking", "unfinished")
