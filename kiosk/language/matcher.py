"""The templates of a table of commands, indexed, with their slots filled from one campaign."""

import math
import weakref
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from kiosk.common.english import word_list
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable
from kiosk.language import courtesy, vocabulary
from kiosk.language.name_slots import Capitalised, Exactly, Names, NewName
from kiosk.language.pronouns import Referents, WithPronouns
from kiosk.language.sentence import Sentence
from kiosk.language.slots import BY_SOUND, Choices, Faces, FewWords, Number, Starting
from kiosk.language.templates import ANY, Answers, Slot, Template, read_once
from kiosk.messages.request import AS, UNCLEAR

# These would find something in almost any sentence.
_NEED_A_TEMPLATE = (Starting, FewWords, NewName, Capitalised, Faces, Number)
_AFTER_A_THING = word_list("small", "after_a_thing")


class Reading(NamedTuple):
    """One way to read a sentence: a command, its answers, and how well it fits."""

    command: Command
    answers: Answers
    cost: float = 0.0  # how much of the sentence was taken loosely, or as free words
    exact: bool = False  # it was one of the command's phrases
    score: float = math.inf  # the classifier's, if it decided


class Matcher:
    """Matches and lists what can be said. With no view, it knows no campaign's names."""

    def __init__(
        self, table: CommandTable, view: CampaignView | None, filled: dict[str, Slot] | None = None
    ) -> None:
        self.table, self._view = table, view
        self._slots = filled or {}
        self._exactly = _ExactSlots(self)
        self.referents: Referents | None = None
        """Set it before any slot is read, for pronouns to mean someone."""

    def __getitem__(self, name: str) -> Slot:
        if name not in self._slots:
            slot = vocabulary.SLOTS[name]
            if callable(slot):
                slot = slot(self._view) if self._view else Choices(())
            if self.referents and name == vocabulary.JUST_NAMED:
                slot = self.referents
            if self.referents and name in vocabulary.PRONOUN_SLOTS and isinstance(slot, Names):
                slot = WithPronouns(slot, getattr(self.referents, vocabulary.PRONOUN_SLOTS[name]))
            self._slots[name] = slot
        return self._slots[name]

    def phrase(self, sentence: Sentence) -> Reading | None:
        """The command, if the sentence is exactly one of its phrases."""
        found = [
            Reading(command, match.answers, exact=True)
            for command, template in self._starting_with(sentence, 0, loose=False)
            for match in template.matches(sentence, 0, self._exactly)
            if match.end == len(sentence) and not match.cost
        ]
        # A person called Fighter does not take over "edit fighter".
        return min(found, key=lambda each: len(each.answers), default=None)

    def sentences(self, sentence: Sentence) -> list[Reading]:
        """Every template that fits the whole sentence, but for its courtesies. Best first."""
        found, ends = [], courtesy.ends(sentence)
        for start in courtesy.starts(sentence):
            for command, template in self._starting_with(sentence, start, loose=True):
                for match in template.matches(sentence, start, self):
                    # "Now" may be the last word of a note. After a comma, it is not.
                    kept = match.cost < 1 or match.end in (len(sentence), *sentence.pauses)
                    if match.end in ends and (kept or sentence.words[match.end] == "please"):
                        found.append(Reading(command, match.answers, match.cost))
        return sorted(found, key=self._rank)

    def _rank(self, reading: Reading) -> tuple[float, bool, bool]:
        """Of two that fit alike, the one that is more particular to this moment comes first."""
        command = reading.command
        cost = reading.cost + 2.5 * self.is_unavailable(command)
        blow = command.needs in self.table.fight_needs and command.risk == "rolls"
        return round(cost, 3), not blow, not command.needs

    def is_unavailable(self, command: Command) -> bool:
        return bool(self._view and command.lacks(self._view.campaign))

    def slot_keys(self, command: Command) -> dict[str, list[str]]:
        """For each slot in the command's templates, the keys that it fills."""
        keys: dict[str, list[str]] = defaultdict(list)
        for text in (*command.phrases, *command.sentences):
            for name, key in with_rules(text).slot_keys():
                if key not in keys[name] and not isinstance(self[name], _NEED_A_TEMPLATE):
                    keys[name].append(key)
        return keys

    def spot(self, command: Command, sentence: Sentence) -> Answers:
        """The command's slots, wherever they stand. Two values for one key make it unclear."""
        answers: Answers = {}
        for name, keys in self.slot_keys(command).items():
            values = self.values(name, sentence)
            if not values and isinstance(slot := self[name], WithPronouns) and name == "person":
                values = [*filter(None, map(slot.meant, sentence.words))][:1]
            if AS in keys and values:
                keys = self._in_order_said(self[name], keys, sentence)
            # Otherwise a name that nobody has would pick the only person that there is.
            unnamed = not values and isinstance(self[name], Names) and name in vocabulary.ASKED_FOR
            if len(values) > len(keys) or unnamed:
                values = [UNCLEAR]
            answers = dict(zip(keys, values, strict=False)) | answers
        return answers

    def find(self, command: Command, sentence: Sentence) -> Answers:
        """The free words that the command's `finds` point to. Each runs to its clause's end."""
        answers: Answers = {}
        ends = {
            at
            for at, word in enumerate(sentence.words)
            if command.whole
            and word in _AFTER_A_THING
            and sentence.words[at : at + 2] not in (("and", "a"), ("and", "an"))
        }
        ends |= sentence.pauses | {min(courtesy.ends(sentence), default=0), len(sentence)}
        # What is written down may have any number of clauses.
        for text in command.finds:
            template, longest = with_rules(text), -1 if command.secretly or text[0] == "," else 0
            for at in range(
                max(courtesy.starts(sentence), default=0) * (not command.whole), len(sentence)
            ):
                fits = [m for m in template.matches(sentence, at, self) if m.end in ends]
                if fits := sorted(fits, key=lambda m: (m.end, m.cost * (longest or 1))):
                    answers = fits[longest].answers | answers
                    break
        return answers

    def values(self, slot: str, sentence: Sentence) -> list[str]:
        """Each that is said anywhere in the sentence, and is not denied."""
        return [*dict.fromkeys(self._values(self[slot], sentence))]

    def phrases_of(self, command: Command) -> Iterator[tuple[str, Answers]]:
        for text in command.phrases:
            yield from with_rules(text).expand(self)

    def describe(self, command: Command, answers: Answers) -> str:
        """The phrase that says the most of these answers."""
        fitting = (p for p in self.phrases_of(command) if p[1].items() <= answers.items())
        return max(fitting, key=lambda each: len(each[1]))[0]

    @staticmethod
    def _in_order_said(slot: Slot, keys: list[str], sentence: Sentence) -> list[str]:
        """Whoever opens the sentence acts. A later name is the one that it is done to."""
        others = [key for key in keys if key != AS]
        if any(read_once(slot, sentence, at) for at in courtesy.starts(sentence)):
            return [AS, *others]
        return [*others, AS]

    @staticmethod
    def _values(slot: Slot, sentence: Sentence) -> Iterator[str]:
        at = 0
        while at < len(sentence):
            sure = (each for each in read_once(slot, sentence, at) if each.cost < BY_SOUND)
            if found := max(sure, default=None):
                clause = max((pause for pause in sentence.pauses if pause <= at), default=0)
                if not courtesy.NEGATIONS & set(sentence.words[max(clause, at - 3) : at]):
                    yield found.value
            at = found.end if found else at + 1

    def _starting_with(
        self, sentence: Sentence, at: int, loose: bool
    ) -> list[tuple[Command, Template]]:
        index = _index(self.table, loose)
        return [*index.get(sentence.words[at], ()), *index.get(ANY, ())] if sentence else []


class _ExactSlots(dict[str, Slot]):
    """A matcher's slots, as phrases use them."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = weakref.proxy(matcher)

    def __missing__(self, name: str) -> Slot:
        self[name] = Exactly(self._matcher[name])
        return self[name]


@cache
def with_rules(text: str) -> Template:
    return Template(text, vocabulary.RULES)


@cache
def _index(table: CommandTable, loose: bool) -> dict[str, list[tuple[Command, Template]]]:
    """Templates by their first word. The loose ones are not read until a sentence needs them."""
    index = defaultdict(list)
    for command in table:
        for text in (*command.phrases, *(command.sentences if loose else ())):
            for word in (template := with_rules(text)).first_words():
                index[word].append((command, template))
    return index


def is_phrase(table: CommandTable, words: str) -> bool:
    """Whether these words mean something in every campaign."""
    sentence = Sentence(words)
    return bool(Matcher(table, None).phrase(sentence)) or courtesy.yes_or_no(sentence) is not None


@lru_cache(maxsize=1024)
def is_reserved(table: CommandTable, words: str) -> bool:
    """Whether they are a phrase that wins over a choice of the same name."""
    found = Matcher(table, None).phrase(Sentence(words))
    return bool(found and (found.command.role or found.command.reserved))
