"""Making the Reply from all that came of an input."""

from dataclasses import replace

from msgspec import structs

from kiosk.dialog import answers, runner
from kiosk.dialog.command import Told, label
from kiosk.dialog.commands.basics import home
from kiosk.dialog.conversation import Conversation
from kiosk.dialog.desk import Form
from kiosk.dialog.proceed import Outcome
from kiosk.dialog.reply import Card, Reply
from kiosk.dialog.standing import next_steps, standing
from kiosk.dialog.words import sentences

# `repeat` looks past these, to the last thing that was really said.
_FORGETTABLE = (None, "which", "pause", "resume", "stop")


def compose(talk: Conversation, outcome: Outcome) -> Reply:
    context, ask = talk.context, talk.posed()
    view = runner.begin(context, Form(""))[0]
    told = outcome.told or Told(Card(), "")
    if told.card == Card():
        card = home(view).card
        if ask:
            card = ask.card or Card(label(talk.form.command))
            card = structs.replace(card, detail=ask.complaint or card.detail)
        told = replace(told, card=card)
    if outcome.command not in _FORGETTABLE:
        context.last = told
    terse = context.settings.speech.terse
    say = told.brief if terse and told.brief else told.say
    if ask and outcome.command != "stop":
        say = sentences(say, answers.read_out(ask, terse))
    return Reply(
        outcome.command,
        say,
        told.card,
        ask.question if ask else None,
        told.result,
        tuple(outcome.slips),
        ask.offers if ask else told.offers or next_steps(view.campaign),
        standing(view.campaign, view.volume.name, context.desk, bool(view.store.unsaved)),
        told.effect,
    )
