"""Whom "he", "she" and "they" mean: the last person named who fits."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice

from kiosk.common.english import section, word_list
from kiosk.common.wording import split_sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.game import mentions
from kiosk.game.campaign import Campaign
from kiosk.game.events import Note
from kiosk.game.story import Person
from kiosk.language.name_slots import Names, names
from kiosk.language.sentence import Sentence, plain_words
from kiosk.language.slots import BY_SOUND
from kiosk.language.templates import Found
from kiosk.store.journal import JournalRow

REACH = 6  # journal entries
PRONOUNS = {word: kind for kind in ("he", "she", "they") for word in word_list("pronouns", kind)}
_CALLED = re.compile(r"\b(?:called|named|name is) ([A-Z][\w'’-]*(?: [A-Z][\w'’-]*){0,2})")


class Referents:
    """For one line. `told` is what has been narrated in it so far, and is not yet written."""

    def __init__(self, view: CampaignView) -> None:
        self._view = view
        self.told: list[str] = []

    @cached_property
    def _latest(self) -> list[JournalRow]:
        return self._view.latest(REACH)

    def person(self, kind: str) -> str | None:
        people = self._view.derived(_people_by_id)
        for words, named, free in self._recent():
            there = [people[each] for each in named if each in people]
            if fitting := [p for p in there if _fits(p, kind, words * (len(there) == 1))]:
                return f"#{fitting[0].id}"
            # Words that name nobody may have brought in a stranger, whom "he" now means.
            if free and not there and not PRONOUNS.keys() & set(plain_words(words)):
                break
        return None

    def fighter(self, kind: str) -> str | None:
        """The only foe, or else the one who was named last."""
        fight = self._view.campaign.fight
        foes = [f for f in fight.fighters if f.side and fight.facing(f.id)] if fight else []
        if len(foes) > 1 and kind != "they":
            said = " ".join(self.told[-1:]).casefold()
            targets = [f.target for f in fight.fighters if f.player] if fight else []
            foes = [f for f in foes if f.name.casefold() in said] or [
                f for f in foes if f.id in targets
            ]
        return f"#{foes[0].id}" if len(foes) == 1 else None

    def character(self, _: str) -> str | None:
        """One who has just been made."""
        latest = (row.entry for row in self._latest[-1:] if not self.told)
        return next((f"#{e.by[0].id}" for e in latest if e.kind == "character" and e.by), None)

    def phrases(self) -> Mapping[str, str]:
        return {}

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        """As a slot: someone whom the narration has just given a name, and who is no person yet."""
        recent = [*islice(self._recent(), REACH)] if self.told or self._latest else []
        known = self._view.derived(Campaign.known_as)
        for words, _, free in recent:
            for name in _CALLED.findall(words) if free else ():
                if not any(mentions.find(name, known)):
                    yield from names("", ((name, name, 0),)).read(sentence, at)
                    if sentence.words[at] in PRONOUNS and words == recent[0][0]:
                        yield Found(at + 1, name, BY_SOUND / 2)

    def _recent(self) -> Iterator[tuple[str, list[int], bool]]:
        """Newest first: some words, whom they name, and whether they are the player's own."""
        return chain(self._in(self.told[-REACH:]), self._written)

    @cached_property
    def _written(self) -> list[tuple[str, list[int], bool]]:
        return [*islice(self._in_journal(), 2 * REACH)]

    def _in_journal(self) -> Iterator[tuple[str, list[int], bool]]:
        view = self._view
        for row in reversed(self._latest):
            entry = row.entry
            named = [*entry.subjects, *(each.id for each in entry.mentions)]
            if isinstance(entry.event, Note):
                yield from self._in(split_sentences(entry.event.words))
            else:
                yield view.told(row).in_full, named, False

    def _in(self, sentences: list[str]) -> Iterator[tuple[str, list[int], bool]]:
        known = self._view.derived(Campaign.known_as)
        return ((s, [ref.id for ref in mentions.find(s, known)], True) for s in reversed(sentences))


def _people_by_id(campaign: Campaign) -> dict[int, Person]:
    return {number: each for each in campaign.people for number in each.ids}


def _fits(person: Person, kind: str, words: str) -> bool:
    """Unless all that is written of them speaks of the other sex."""
    about = (person.name, person.role, person.want, person.cant, person.loophole, words)
    said = set(plain_words(" ".join(about)))
    signs = {k: said & {*v.split(), *word_list("pronouns", k)} for k, v in section("sexes").items()}
    return kind == "they" or bool(signs[kind]) or not any(signs.values())


class WithPronouns(Names):
    """A slot of names that takes a pronoun too, though only as loosely as a name by its sound."""

    def __init__(self, slot: Names, whom: Callable[[str], str | None]) -> None:
        self._names, self._whom, self.things = slot, whom, slot.things

    def phrases(self) -> Mapping[str, str]:
        return self._names.phrases()

    def read_exactly(self, sentence: Sentence, at: int) -> Iterator[Found]:
        return self._names.read_exactly(sentence, at)

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        yield from self._names.read(sentence, at)
        if value := self.meant(sentence.words[at]):
            yield Found(at + 1, value, BY_SOUND)

    def meant(self, word: str) -> str | None:
        value = self._whom(PRONOUNS[word]) if word in PRONOUNS and self.things else None
        return value if value and any(each.value == value for each in self.things) else None
