"""Internal: one input, one transaction, one Reply."""

import logging
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Self

import msgspec
from msgspec import structs

from kiosk.config import Settings
from kiosk.config.folders import Folders
from kiosk.dialog import answers, runner, table
from kiosk.dialog.command import Told, label
from kiosk.dialog.commands.basics import greeting, home
from kiosk.dialog.conversation import Conversation
from kiosk.dialog.desk import Desk, Form
from kiosk.dialog.inputs import Expectation, Said
from kiosk.dialog.proceed import Outcome
from kiosk.dialog.reply import Card, Offer, Reply
from kiosk.dialog.standing import next_steps, standing
from kiosk.dialog.turn import Context, Turn
from kiosk.dialog.words import sentences, spoken
from kiosk.rules import Dice
from kiosk.store.database import Store
from kiosk.store.lock import Lock

log = logging.getLogger(__name__)

_STEERING = ("skip", "back", "cancel")


class Play:
    def __init__(self, folders: Folders, settings: Settings, dice: Dice) -> None:
        self.folders = folders
        with ExitStack() as opened:
            opened.enter_context(closing(Lock(folders.data)))
            self.store = opened.enter_context(closing(Store.open(folders.database)))
            self._context = Context(self.store, folders, settings, dice)
            self._talk = Conversation(self._context)
            self._prompt = 0
            self._reply = self._transact(self._open)
            self._opened = opened.pop_all()

    @classmethod
    def open(cls, folders: Folders, settings: Settings, dice: Iterable[int] = ()) -> Self:
        return cls(folders, settings, Dice(dice))

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def settings(self) -> Settings:
        return self._context.settings

    def welcome(self) -> Reply:
        """What to show on starting: a greeting, and any question that was left open."""
        return self._reply

    def turn(self, said: Said) -> Reply:
        """The turn is committed before this returns."""
        if said.prompt not in (None, self._prompt):
            return structs.replace(
                self._reply, command=None, say="", result=None, slips=(), effect=None
            )
        self._reply = self._transact(lambda: self._talk.hear(said))
        # Only the command's name: an input may be a secret.
        log.info("turn: %s", self._reply.command)
        return self._reply

    def menu(self) -> tuple[Offer, ...]:
        return table.menu(self._view().campaign)

    def expectation(self) -> Expectation:
        view, ask = self._view(), self._talk.posed()
        if self._context.desk.paused:
            return Expectation(self._prompt, ("resume",), table=view.campaign.table)
        named = {spoken(p): f"{row.name} {given}" for p, row, given in table.named_phrases(view)}
        replies = answers.answer_phrases(ask.question) if ask else {}
        kind = ask.question.kind if ask else None
        return structs.replace(
            table.home_expectation(),
            prompt=self._prompt,
            commands=(*table.fixed_phrases(view.campaign.fight is not None), *named),
            answers=(*replies, *_STEERING) if ask else (),
            meanings=named | replies,
            dictation=kind == "text",
            record=bool(ask and ask.record),
            private=kind == "secret",
            table=view.campaign.table,
        )

    def _view(self) -> Turn:
        return runner.begin(self._context, Form(""))[0]

    def _open(self) -> Outcome:
        resumed = self._talk.resume()
        first = greeting(self._view())
        if resumed.ask:
            first = replace(first, card=resumed.ask.card or first.card, offers=())
        return Outcome("home", first, resumed.ask)

    def _transact(self, act: Callable[[], Outcome]) -> Reply:
        context = self._context
        with self.store.transaction():
            context.desk = msgspec.json.decode(self.store.recall("desk") or b"{}", type=Desk)
            outcome = act()
            self.store.remember("desk", msgspec.json.encode(context.desk))
        return self._compose(outcome)

    def _compose(self, outcome: Outcome) -> Reply:
        context, view, ask = self._context, self._view(), self._talk.posed()
        terse = self.settings.speech.terse
        told = outcome.told
        if ask and (told is None or told.card == Card()):
            card = ask.card or Card(label(self._talk.form.command))
            card = structs.replace(card, detail=ask.complaint or card.detail)
            told = replace(told or Told(card, ""), card=card)
        elif told is None or told.card == Card():
            told = replace(told or Told(Card(), ""), card=home(view).card)
        assert told
        if outcome.command not in (None, "which", "pause", "resume", "stop"):
            context.last = told
        question = ask.question if ask else None
        self._prompt += question != context.asks
        context.asks = question
        say = told.brief if terse and told.brief else told.say
        if ask and outcome.command != "stop":
            say = sentences(say, answers.read_out(ask, terse))
        return Reply(
            outcome.command,
            say,
            told.card,
            question,
            told.result,
            tuple(outcome.slips),
            ask.offers if ask else told.offers or next_steps(view.campaign),
            standing(view.campaign, view.volume.name, context.desk.paused, unsaved=False),
            told.effect,
        )
