"""Telling the listener what would mean something now."""

from functools import cache, lru_cache, partial
from itertools import islice

from msgspec import structs

from kiosk.common.text import NAME_LIMIT, spoken
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.conversation import Conversation
from kiosk.language import answers, vocabulary
from kiosk.language.matcher import Matcher, is_reserved
from kiosk.language.name_slots import Topics
from kiosk.language.slots import Choices
from kiosk.language.templates import Slot
from kiosk.messages.hearing import Expectation

Slots = tuple[tuple[str, Slot], ...]

MOST_NAMES = 40  # of each kind, in the grammar of sentences. Phrases have them all.
_MANY = ("person", "thread")  # no phrase has two of one
_BLANK = "blankname"
_YES_AND_NO = {"yeah": "yes", "yes please": "yes", "nope": "no", "no thanks": "no"}


@cache
def at_home(table: CommandTable, fighting: bool = False) -> Expectation:
    """With no question open, and no names from a campaign.

    A command that is not available is still heard, so that the kiosk can say why not.
    """
    commands = [each for each in table if fighting or each.needs not in table.fight_needs]
    meanings = _meanings(Matcher(table, None), commands)
    return Expectation(
        commands=tuple(meanings),
        interruptions=table.with_role("stop", "pause"),
        open_ended=tuple(_meanings(Matcher(table, None), [*filter(_takes_words, commands)])),
        meanings=meanings,
    )


def with_names(table: CommandTable, view: CampaignView) -> Expectation:
    """With no question open."""
    campaign, matcher = view.campaign, Matcher(table, view)
    usable = tuple(each.name for each in _with_names(table) if not each.lacks(campaign))
    named = tuple(
        (name, matcher[name]) for name, slot in vocabulary.SLOTS.items() if callable(slot)
    )
    return _listening_for(table, usable, named, campaign.fight is not None, campaign.table)


# Every turn asks, and the answer can have thousands of phrases. A slot stays the same object for
# as long as its names do, so these are worked out only when a name changes.
@lru_cache(maxsize=4)
def _listening_for(
    table: CommandTable, usable: tuple[str, ...], named: Slots, fighting: bool, at_table: bool
) -> Expectation:
    home = at_home(table, fighting)
    meanings: dict[str, str] = {}
    for command in usable:
        phrases = " ".join(table[command].phrases)
        meanings |= _said_with(table, command, tuple(s for s in named if f"{{{s[0]}" in phrases))
    meanings |= home.meanings
    names = {name: _wordings(slot) for name, slot in named}
    return structs.replace(
        home, commands=tuple(meanings), meanings=meanings, names=names, table=at_table
    )


@lru_cache(maxsize=64)
def _said_with(table: CommandTable, command: str, named: Slots) -> dict[str, str]:
    if len(named) > 1 or not any(name in _MANY for name, _ in named):
        return _meanings(Matcher(table, None, dict(named)), [table[command]])
    # The templates are expanded once, round a blank, and not once for each of hundreds of names.
    [(name, slot)] = named
    blanked = _meanings(Matcher(table, None, {name: Choices((_BLANK,))}), [table[command]])
    meanings: dict[str, str] = {}
    for phrase, meaning in blanked.items():
        (head, blank, tail), (left, _, right) = phrase.partition(_BLANK), meaning.partition(_BLANK)
        if blank:
            meanings |= {f"{head}{w}{tail}": f"{left}{first}{right}" for w, first in _spoken(slot)}
    return meanings


@lru_cache(maxsize=len(_MANY))
def _spoken(slot: Slot) -> list[tuple[str, str]]:
    """Each wording that can be said, with the first that means the same."""
    first: dict[str, str] = {}
    said = ((spoken(wording), value) for wording, value in slot.phrases().items())
    return [(words, first.setdefault(value, words)) for words, value in said if words]


def expectation(talk: Conversation, view: CampaignView) -> Expectation:
    table, seat, ask = talk.table, talk.seat, talk.posed()
    home = with_names(table, view)
    if seat.state.paused:
        resume = table.with_role("resume")
        return Expectation(seat.prompt, resume, names=home.names, table=home.table)
    replies = answers.answer_phrases(ask.question, partial(is_reserved, table)) if ask else {}
    steering = table.with_role("skip", "back", "cancel") if ask else ()
    steering += table.with_role("stop") if ask and ask.continuous else ()
    if {"yes", "no"} <= replies.keys():
        replies |= {word: replies[plain] for word, plain in _YES_AND_NO.items()}
    return structs.replace(
        home,
        prompt=seat.prompt,
        answers=(*replies, *steering),
        meanings=home.meanings | replies if replies else home.meanings,
        dictation=bool(ask and ask.question.kind == "text"),
        naming=bool(ask and ask.question.limit == NAME_LIMIT),
        record=bool(ask and ask.record),
        continuous=bool(ask and ask.continuous),
        private=seat.state.private,
    )


def _takes_words(command: Command) -> bool:
    """A roll does not count, since its verdict must not wait."""
    return command.risk != "rolls" and any("{*" in text for text in command.sentences)


@lru_cache(maxsize=64)
def _wordings(slot: Slot) -> tuple[str, ...]:
    """The latest names, then the numbers that stand for them."""
    if isinstance(slot, Topics):
        topics = [each.name.lower() for each in slot.things[-MOST_NAMES:]]
        return (*topics, *islice(slot.phrases(), MOST_NAMES))
    return tuple(islice(slot.phrases(), MOST_NAMES))


def _meanings(matcher: Matcher, commands: list[Command]) -> dict[str, str]:
    """Each phrase as it is spoken, with the first phrase that does the same."""
    first: dict[object, str] = {}
    return {
        spoken(phrase): first.setdefault((command.name, *sorted(given.items())), spoken(phrase))
        for command in commands
        for phrase, given in matcher.phrases_of(command)
    }


@cache
def _with_names(table: CommandTable) -> list[Command]:
    named = [f"{{{name}" for name, slot in vocabulary.SLOTS.items() if callable(slot)]
    return [each for each in table if any(n in text for text in each.phrases for n in named)]
