"""Finding the commands in a line: by phrase, then by template, and last by the classifier."""

import re
from dataclasses import dataclass

from kiosk.common.config.settings import VoiceSettings
from kiosk.common.english import template, word_list
from kiosk.common.text import NOTE_LIMIT, clean
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command_table import CommandTable
from kiosk.language import courtesy, secrecy
from kiosk.language.guesser import guess
from kiosk.language.matcher import Matcher, Reading
from kiosk.language.odds import read_question
from kiosk.language.sentence import Sentence, plain_words
from kiosk.language.templates import FREE_WORD
from kiosk.messages.request import UNCLEAR

MOST_WORDS = 100  # in a sentence; only the text after a phrase may run on
MOST_COMMANDS = 13  # in one line: a stance for each fighter, and the Exchange
LONGEST_LINE = NOTE_LIMIT + 100  # characters: a note, and the phrase before it
_SOMEONE = {"person": UNCLEAR}
_JOINTS = (("and", "then"), ("and", "also"), ("and",), ("then",), ("also",))
_TIMES = {("twice",): 2, ("thrice",): 3} | {
    (word, "times"): n for n, word in enumerate(("two", "three", "four", "five"), 2)
}


@dataclass(frozen=True)
class Parsed:
    """The commands in a line. If there are none, there may be a guess to offer."""

    requests: tuple[Reading, ...] = ()
    guess: Reading | None = None


class Parser:
    """Reads lines for one moment of one campaign."""

    def __init__(self, table: CommandTable, view: CampaignView) -> None:
        self.matcher = Matcher(table, view)
        self._table, self.view = table, view
        self._rests: dict[str, tuple[Reading, ...]] = {}

    def phrase(self, line: str) -> Parsed:
        """Only an exact phrase counts."""
        return _just(self.matcher.phrase(Sentence(self._addressed(line)[0][:400])))

    def interruption(self, line: str) -> Parsed | None:
        """While free words are awaited: None if the line is those words, and no command."""
        text, addressed = self._addressed(line)
        marked = re.match(template("addressing", "oracle"), text, re.IGNORECASE)
        if secret := self._secret(text, writing=True) or self._marked(text, writing=True):
            return Parsed(secret)
        if addressed or marked:
            return self.parse(line)
        if (found := self.phrase(line)).requests:
            return found
        sentence = Sentence(text[:NOTE_LIMIT])
        ruled = self._by_rule(sentence) if len(sentence) <= MOST_WORDS else None
        return _just(ruled) if ruled and ruled.exact else None

    def parse(self, line: str) -> Parsed:
        text = self._addressed(line)[0]
        if len(text) > LONGEST_LINE:
            return Parsed()
        if secret := self._secret(text) or self._marked(text):
            return Parsed(secret)
        parsed = self._public(text)
        requests = tuple(self._unseen_if_asked(each, text) for each in parsed.requests)
        guess = parsed.guess and self._unseen_if_asked(parsed.guess, text)
        return Parsed(requests, guess)

    def _public(self, text: str) -> Parsed:
        sentence = Sentence(text)
        if found := self._with_tail(text, sentence) or self.matcher.phrase(sentence):
            return _just(found)
        if len(sentence) > MOST_WORDS:
            keeper = self._table[self._table.keeps_words]
            return Parsed(guess=Reading(keeper, {keeper.tail: text}))
        if not sentence:
            return Parsed()
        if requests := self._by_templates(sentence):
            return Parsed(requests)
        # "Will they come back tomorrow" puts nothing off.
        asking = read_question(sentence)
        called_off = courtesy.is_called_off(sentence) and not asking
        if called_off or courtesy.yes_or_no(sentence) is not None:
            return Parsed()
        request, sure = guess(self.matcher, self.view, sentence)
        return _just(request) if sure else Parsed(guess=request)

    def _addressed(self, line: str) -> tuple[str, bool]:
        """The line without its wake word, and whether it had one."""
        text = clean(line)
        for wake_word in (VoiceSettings().wake_word, self.view.settings.voice.wake_word):
            wake = rf"^\W*((hey|okay|ok)\W+)?{re.escape(wake_word)}\b\W*(?=\w)"
            text = re.sub(wake, "", text, flags=re.IGNORECASE)
        return text, text != clean(line)

    def _secret(self, text: str, writing: bool = False) -> tuple[Reading, ...]:
        """GM-only words. No template or guess sees them, so none can take them for public ones."""
        if not (asked := secrecy.secret_request(text)):
            return ()
        before = self._public(asked.before).requests if asked.before and not writing else ()
        if asked.before and not before:
            return (self._kept_unseen(text),)
        found = self.matcher.phrase(Sentence(f"secret {asked.kind}"))
        assert found
        whose, colon, words = asked.rest.partition(":")
        if found.command.lacks(self.view.campaign):
            return (*before, self._kept_unseen(text) if asked.rest.strip() else found)
        if found.answers and re.match(r"\s*(for|of) ", whose):
            named = self.matcher.sentences(Sentence(f"secret {asked.kind} {whose[:200]}"))
            found = named[0] if named else found._replace(answers=found.answers | _SOMEONE)
            words = words if colon or named else asked.rest
        else:
            words = re.sub(
                r"(?i)^[\s,;.:)\]]*((that|saying|is)\b|please\W*$|[–—-] )?", "", asked.rest
            )
        answers = {k: v for each in before[-1:] for k, v in each.answers.items() if k in _SOMEONE}
        answers |= found.answers | (
            {found.command.tail: words.strip()} if words.strip(" ?") else {}
        )
        return (*before, found._replace(answers=answers))

    def _marked(self, text: str, writing: bool = False) -> tuple[Reading, ...]:
        """A line with a clause such as "GM only". All the rest of it is the secret."""
        if (rest := secrecy.unmarked(text)) in ("", text):
            return ()
        for first in () if writing else self._public(rest).requests[:1]:
            if first.command.secretly and any(each in rest for each in first.answers.values()):
                return (self._unseen_if_asked(first, rest, marked=True),)
        mark = text.replace(rest, "")
        if not (self.view.campaign.table or secrecy.asks_to_write(mark) or mark.strip()[-1] == ":"):
            return ()
        return (self._kept_unseen(rest, "secret thread" * ("thread" in plain_words(mark))),)

    def _kept_unseen(self, words: str, name: str = "") -> Reading:
        command = self._table[name or self._table[self._table.keeps_words].secretly]
        return Reading(command, {command.tail: words})

    def _unseen_if_asked(self, request: Reading, text: str, marked: bool = False) -> Reading:
        """A request to write fails closed, if it speaks of secrecy outside the words to write."""
        if not request.command.secretly:
            return request
        words = {key: each for key, each in request.answers.items() if each and each in text}
        asking = text
        for each in (*words.values(), *self.view.campaign.names):
            asking = asking.replace(each, " ")
        if not (marked or secrecy.says_secret(asking)):
            return request
        twin = self._table[request.command.secretly]
        if twin.lacks(self.view.campaign) or len(words) > 1:
            return self._kept_unseen(text)
        answers = {key: each for key, each in request.answers.items() if key not in words}
        for key, each in words.items():
            answers |= {"term": key, twin.tail: each}
        if not words and (after := text.partition(":")[2].strip()):
            answers[twin.tail] = after
        return request._replace(command=twin, answers=answers)

    def _with_tail(self, text: str, sentence: Sentence) -> Reading | None:
        """Such as "note: - 5 silver". All that follows the colon is kept, to the letter."""
        head, _, tail = (part.strip() for part in text.partition(":"))
        splits = [(head, tail)]
        if len(sentence) > MOST_WORDS or (text.endswith("?") and not self._by_rule(sentence)):
            parts = text.split(" ", 5)
            splits += [(" ".join(parts[:n]), " ".join(parts[n:])) for n in range(5, 0, -1)]
        for head, tail in splits:
            found = self.matcher.phrase(Sentence(head)) if tail else None
            if found and found.command.tail and not self._reads_on(found, sentence, tail):
                return found._replace(answers=found.answers | {found.command.tail: tail})
        return None

    def _reads_on(self, found: Reading, sentence: Sentence, tail: str) -> bool:
        """Whether the tail is more of the command, as in "oracle: likely"."""
        if found.command.repeats and not found.command.questions:
            return not found.answers
        if found.command.questions and not found.answers and self._by_rule(Sentence(tail[:500])):
            return True
        whole = self.matcher.phrase(sentence)
        return bool(whole and whole.answers != found.answers)

    def _by_templates(self, sentence: Sentence) -> tuple[Reading, ...]:
        """One command, or several joined by "and" or by punctuation."""
        whole = self._one(sentence)
        # A note may hold any words, even those of another command.
        noting = whole and whole.command.tail in whole.answers and not whole.command.repeats
        if whole and (whole.cost < FREE_WORD or noting):
            return (whole,)
        end = min(courtesy.ends(sentence), default=0)
        for times, count in _TIMES.items():
            if sentence.words[:end][-len(times) :] == times:
                once = self._one(sentence.part(0, end - len(times)))
                if once and once.command.repeats:
                    return (once,) * count
        last_words = word_list("addressing", "declared") if self.view.campaign.fight else ()
        for at in range(1, len(sentence)):
            joint = next((j for j in _JOINTS if sentence.words[at : at + len(j)] == j), ())
            # A comma alone does not cut short the free words of a template that fits.
            paused, runs_on = at in sentence.pauses, sentence.words[at - 1] in last_words
            first = (
                self._one(sentence.part(0, at))
                if joint or ((paused or runs_on) and not whole)
                else None
            )
            if first and (joint or paused or first.command.chains):
                rest = self._rest(sentence.part(at + len(joint), len(sentence)).text)
                if joined := self._joined(first, rest, bool(joint), bool(whole)):
                    return joined
        return (whole,) if whole else ()

    def _rest(self, text: str) -> tuple[Reading, ...]:
        """Remembered, since a long line reaches each of its endings by many ways."""
        if text not in self._rests:
            self._rests[text] = self._by_templates(Sentence(text))
        return self._rests[text]

    def _joined(
        self, first: Reading, rest: tuple[Reading, ...], by_word: bool, optional: bool
    ) -> tuple[Reading, ...]:
        if not rest or (optional and self.matcher.is_unavailable(rest[0].command)):
            return ()
        second = rest[0]
        if by_word or (first.command.questions and first.answers.keys() == second.answers.keys()):
            return (first, *rest)
        # "Louder, speak up" is one request, said twice.
        agree = first.answers | second.answers == second.answers | first.answers
        if first.command is second.command and (agree or not first.command.chains):
            return (first._replace(answers=first.answers | second.answers), *rest[1:]) * agree
        return (first, *rest) if first.answers and not first.command.role else ()

    def _one(self, sentence: Sentence) -> Reading | None:
        if not sentence:
            return None
        if found := self.matcher.phrase(sentence) or self._by_rule(sentence):
            return found
        best = next(iter(self.matcher.sentences(sentence)), None)
        free = best and best.cost >= FREE_WORD and (best.command.repeats or not best.command.tail)
        return None if free and courtesy.is_called_off(sentence) else best

    def _by_rule(self, sentence: Sentence) -> Reading | None:
        for command in self._table:
            if command.questions and (found := read_question(sentence)) and found.bonus is None:
                return Reading(command, found.answers, FREE_WORD, exact=True)
        return None


def _just(request: Reading | None) -> Parsed:
    return Parsed((request,) if request else ())
