"""Making the Reply from all that came of an input."""

import sys
from dataclasses import replace
from itertools import accumulate

from msgspec import structs

from kiosk.common.wording import sentences, split_sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.conversation import Conversation
from kiosk.dialog.forms import TurnResult
from kiosk.dialog.questions import numbered_choices, read_out
from kiosk.dialog.result import AT_A_TIME, MOST_WORDS, CommandResult
from kiosk.dialog.status_bar import status_bar
from kiosk.messages.reply import Card, Reply, Row

_MORE = "Say more for the rest"


def build_reply(talk: Conversation, outcome: TurnResult) -> Reply:
    """Also notes, on the seat, what it was last told and asked."""
    seat, ask, view = talk.seat, talk.posed(), CampaignView(talk.context, talk.seat)
    command = talk.table.by_name.get(outcome.command or "")
    told = outcome.told or CommandResult(Card(), "")
    if told.card == Card() and ask:
        card = ask.card or Card(talk.table[seat.state.forms[-1].command].title)
        told = replace(told, card=structs.replace(card, detail=ask.complaint or card.detail))
    elif told.card == Card():
        told = replace(told, card=talk.table.home(view).card)
    terse = view.settings.speech.terse
    before = tuple(_earlier(each, terse) for each in outcome.before)
    # `repeat` looks past these, to the last thing that was really said.
    if command and command.role not in ("pause", "resume", "stop"):
        seat.last = told
        seat.last_command = seat.last_command if command.echoes else command.name
    say, asked = told.brief if terse and told.brief else told.say, ""
    items = told.items
    # A list that is being read out is not buried under the question again.
    if ask and not items and not (command and command.role == "stop"):
        asked, items = read_out(ask, terse), numbered_choices(ask)
    reading = told.in_full or bool(command and command.read_only and not command.role)
    say, unread = _briefly(say, asked, items, sys.maxsize if reading else MOST_WORDS)
    if command and command.role not in ("pause", "resume", "stop"):
        seat.unread = (*unread, *told.later)
    question = ask.question if ask else None
    seat.prompt += question != seat.question
    seat.question = question
    return Reply(
        outcome.command,
        say,
        _with_earlier(told.card, before),
        question,
        told.result,
        tuple(outcome.slips),
        ask.offers if ask else told.offers or talk.table.next_steps(view.campaign),
        status_bar(view, seat.state),
        told.effect,
        audience=seat.name,
        guess=seat.state.guesses[0][0].phrase if ask and seat.state.guesses else None,
        before=before,
        refused=outcome.refused,
    )


def _briefly(
    say: str, asked: str, items: tuple[str, ...], most: int
) -> tuple[str, tuple[str, ...]]:
    """What to say now, and what is left for `more`. The question is never left out."""
    whole = sentences(say, asked, *items)
    if len(items) <= AT_A_TIME and len(whole.split()) <= most:
        return whole, ()
    told = split_sentences(say)
    parts, room = (*told, *items), most - len(f"{asked} {_MORE}".split())
    sizes = accumulate(len(each.split()) for each in parts[: len(told) + AT_A_TIME])
    fit = max(sum(size <= room for size in sizes), 1)
    now = sentences(*told[:fit], asked, *parts[len(told) : fit], _MORE * bool(parts[fit:]))
    return now, parts[fit:]


def for_table(outcome: TurnResult, terse: bool) -> Reply:
    """What another seat's turn did in the story, without that seat's question."""
    before = tuple(_earlier(each, terse) for each in outcome.before if each.in_story)
    told = _earlier(outcome, terse) if outcome.told and outcome.told.card != Card() else None
    *rest, last = (*before, told) if told else before or [Reply(None, "", Card())]
    sealed = any(slip.kind.startswith("sealed") for slip in last.slips)
    say = sentences("Look away from the printer" * sealed, last.say)
    card = _with_earlier(last.card, tuple(rest))
    return structs.replace(last, say=say, card=card, before=tuple(rest), effect=None)


def _earlier(outcome: TurnResult, terse: bool) -> Reply:
    told = outcome.told or CommandResult(Card(), "")
    say = told.brief if terse and told.brief else told.say
    say = sentences(say, *told.items[:AT_A_TIME])
    slips = tuple(outcome.slips)
    return Reply(outcome.command, say, told.card, None, told.result, slips, effect=told.effect)


def _with_earlier(card: Card, before: tuple[Reply, ...]) -> Card:
    """One card is shown, so the verdicts that came before it are written on it."""
    rows = (Row(e.card.title, e.card.verdict or e.say, e.card.tone) for e in before if e.say)
    return structs.replace(card, rows=(*rows, *card.rows)) if before else card
