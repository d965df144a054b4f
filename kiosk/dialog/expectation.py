"""Telling the listener what would mean something now."""

from functools import cache

from msgspec import structs

from kiosk.dialog import answers
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.conversation import Conversation
from kiosk.dialog.matcher import Matcher
from kiosk.messages.inputs import Expectation
from kiosk.words import spoken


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
        likelihoods=tuple(table.likelihoods),
        meanings=meanings,
    )


def expectation(talk: Conversation, view: CampaignView) -> Expectation:
    table, seat, ask = talk.table, talk.seat, talk.posed()
    if seat.state.paused:
        return Expectation(seat.prompt, table.with_role("resume"), table=view.campaign.table)
    home, matcher = at_home(table, view.campaign.fight is not None), Matcher(table, view)
    naming = [each for each in _with_names(table) if not each.lacks(view.campaign)]
    meanings = _meanings(matcher, naming) | home.meanings
    replies = answers.answer_phrases(ask.question, talk.is_reserved) if ask else {}
    steering = table.with_role("skip", "back", "cancel") if ask else ()
    return structs.replace(
        home,
        prompt=seat.prompt,
        commands=tuple(meanings),
        answers=("yes", "no") if seat.state.guess else (*replies, *steering),
        meanings=meanings | replies,
        dictation=bool(ask and ask.question.kind == "text"),
        record=bool(ask and ask.record),
        continuous=bool(ask and ask.continuous),
        private=seat.state.private,
        table=view.campaign.table,
    )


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
    named = [f"{{{name}" for name, slot in table.slots.items() if callable(slot)]
    return [each for each in table if any(n in text for text in each.phrases for n in named)]
