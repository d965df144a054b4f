"""Telling the listener what would mean something now."""

from msgspec import structs

from kiosk.dialog import answers, phrases
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.conversation import Conversation
from kiosk.messages.inputs import Expectation
from kiosk.words import spoken


def at_home(table: CommandTable, fighting: bool = False) -> Expectation:
    """With no question open, and no names from a campaign."""
    fixed = phrases.fixed_phrases(table, fighting)
    return Expectation(
        commands=tuple(fixed),
        interruptions=table.with_role("stop", "pause"),
        likelihoods=tuple(table.likelihoods),
        meanings=fixed,
    )


def expectation(talk: Conversation, view: CampaignView) -> Expectation:
    table, seat, ask = talk.table, talk.seat, talk.posed()
    if seat.state.paused:
        return Expectation(seat.prompt, table.with_role("resume"), table=view.campaign.table)
    home = at_home(table, fighting=view.campaign.fight is not None)
    found = phrases.named_phrases(table, view)
    named = {spoken(phrase): f"{row.name} {given}" for phrase, row, given in found}
    replies = answers.answer_phrases(ask.question, talk.is_reserved) if ask else {}
    return structs.replace(
        home,
        prompt=seat.prompt,
        commands=(*home.commands, *named),
        answers=(*replies, *table.with_role("skip", "back", "cancel")) if ask else (),
        meanings=home.meanings | named | replies,
        dictation=bool(ask and ask.question.kind == "text"),
        record=bool(ask and ask.record),
        private=seat.state.private,
        table=view.campaign.table,
    )
