"""Finding the commands in a line: first any secret, then an exact phrase, then by its sentences."""

import re

from kiosk.common.config.settings import VoiceSettings
from kiosk.common.english import template
from kiosk.common.text import NOTE_LIMIT, clean
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command_table import CommandTable
from kiosk.language import secrecy
from kiosk.language.clauses import Clauses
from kiosk.language.matcher import Matcher, Reading
from kiosk.language.parts import Parsed
from kiosk.language.passage import MOST_WORDS, Passage
from kiosk.language.sentence import Sentence, plain_words
from kiosk.messages.request import UNCLEAR

MOST_COMMANDS = 13  # in one line: a stance for each fighter, and the Exchange
LONGEST_LINE = NOTE_LIMIT + 100  # characters: a note, and the phrase before it
_SOMEONE = {"person": UNCLEAR}


class Parser:
    """Reads lines for one moment of one campaign."""

    def __init__(self, table: CommandTable, view: CampaignView, last: str = "") -> None:
        """`last` is the command that was last answered, which "And Mara?" asks for again."""
        self.matcher = Matcher(table, view)
        self._table, self.view = table, view
        self._clauses = Clauses(self.matcher, view)
        self._passage = Passage(self._clauses, view, last)

    def phrase(self, line: str) -> Parsed:
        """Only an exact phrase counts."""
        return _just(self.matcher.phrase(Sentence(self._addressed(line)[0][:400])))

    def interruption(self, line: str, verbatim: bool = False) -> Parsed | None:
        """While free words are awaited: None if the line is those words, and no command.

        With `verbatim`, as for a note, the words may be an order too.
        """
        text, addressed = self._addressed(line)
        marked = re.match(template("addressing", "oracle"), text, re.IGNORECASE)
        if secret := self._secret(text, writing=True) or self._marked(text, writing=True):
            return Parsed(secret)
        if addressed or marked:
            return self.parse(line)
        if (found := self.phrase(line)).requests:
            return found
        sentence = Sentence(text[:NOTE_LIMIT])
        if len(sentence) > MOST_WORDS:
            return None
        return (
            found
            if (found := _just(self._passage.interruption(sentence, verbatim))).requests
            else None
        )

    def parse(self, line: str) -> Parsed:
        text = self._addressed(line)[0]
        if len(text) > LONGEST_LINE:
            return Parsed()
        if secret := self._secret(text) or self._marked(text):
            return Parsed(secret)
        parsed = self._public(text)
        # What is narrated beside a request is no part of it, so a secret door hides nothing.
        for each in parsed.requests:
            text = text.replace(each.answers[each.command.tail], "") if self.tells(each) else text
        requests = tuple(self._unseen_if_asked(each, text) for each in parsed.requests)
        guess = parsed.guess and self._unseen_if_asked(parsed.guess, text)
        return Parsed(requests, guess, parsed.unkept)

    def untold(self, parsed: Parsed) -> Parsed:
        """Without its narration."""
        return Parsed(tuple(r for r in parsed.requests if not self.tells(r)), parsed.guess)

    def by_template(self, text: str) -> tuple[Reading, ...]:
        return self._clauses.read(Sentence(text))

    def tells(self, reading: Reading) -> bool:
        """Whether it is narration that nobody asked to have written."""
        return reading.command.name == self._table.narrates and not reading.exact

    def _public(self, text: str) -> Parsed:
        sentence = Sentence(text)
        if found := self._with_tail(text, sentence):
            return _just(found)
        if found := self.matcher.phrase(sentence):
            # "End the session?" wonders whether to.
            doubted = text.endswith("?") and found.command.risk in ("changes", "ends")
            return Parsed(guess=found) if doubted and not found.command.role else _just(found)
        return self._passage.read(text) if sentence else Parsed()

    def _addressed(self, line: str) -> tuple[str, bool]:
        """The line without its wake word, and whether it had one."""
        text = clean(line)
        for wake_word in (VoiceSettings().wake_word, self.view.settings.voice.wake_word):
            wake = rf"^\W*((hey|okay|ok)\W+)?{re.escape(wake_word)}\b\W*(?=\w)"
            text = re.sub(wake, "", text, flags=re.IGNORECASE)
        return text, text != clean(line)

    def _is_all_known(self, name: str) -> bool:
        """Lord Hask is not Lord Vane, however alike they sound."""
        people, said = self.view.campaign.people, set(plain_words(name))
        known = (
            " ".join((e.name, *e.aliases, e.role, f"the person number {e.number}")) for e in people
        )
        return any(said <= set(plain_words(each)) for each in known)

    def _secret(self, text: str, writing: bool = False) -> tuple[Reading, ...]:
        """GM-only words. No template or guess sees them, so none can take them for public ones."""
        if not (asked := secrecy.secret_request(text)):
            return ()
        before = self._public(asked.before).requests if asked.before and not writing else ()
        if asked.before and (not before or any(map(self.tells, before))):
            return (self._kept_unseen(text),)
        found = self.matcher.phrase(Sentence(f"secret {asked.kind}"))
        assert found
        whose, colon, words = asked.rest.partition(":")
        if found.command.lacks(self.view.campaign):
            return (*before, self._kept_unseen(text) if asked.rest.strip() else found)
        if found.answers and re.match(r"\s*(for|of) ", whose):
            named = self.matcher.sentences(Sentence(f"secret {asked.kind} {whose[:200]}"))
            name = whose.split(maxsplit=1)[-1].strip()
            named = named if not colon or self._is_all_known(name) else []
            unknown = {"hidden name": name} if colon else _SOMEONE
            found = named[0] if named else found._replace(answers=found.answers | unknown)
            words = words if colon or named else asked.rest
        else:
            words = re.sub(
                r"(?i)^[\s,;.:)\]]*((that|saying|is|for|called)\b|please\W*$|[–—-] )?",
                "",
                asked.rest,
            )
        answers = {k: v for each in before[-1:] for k, v in each.answers.items() if k in _SOMEONE}
        answers = {} if "hidden name" in found.answers else answers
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
        mark = secrecy.marks(text)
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
        if len(sentence) > MOST_WORDS or (
            text.endswith("?") and not self._clauses.by_rule(sentence)
        ):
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
        if (
            found.command.questions
            and not found.answers
            and self._clauses.by_rule(Sentence(tail[:500]))
        ):
            return True
        whole = self.matcher.phrase(sentence)
        return bool(whole and whole.answers != found.answers)


def _just(request: Reading | None) -> Parsed:
    return Parsed((request,) if request else ())
