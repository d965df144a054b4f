"""Internal: one input, one transaction, one Reply."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Self

import msgspec
from msgspec import structs

from kiosk.config import Settings
from kiosk.config.folders import Folders
from kiosk.dialog import answers, opening, runner, table
from kiosk.dialog.command import told
from kiosk.dialog.commands.basics import greeting
from kiosk.dialog.compose import compose
from kiosk.dialog.conversation import Conversation
from kiosk.dialog.desk import Desk, Form
from kiosk.dialog.inputs import Expectation, Said
from kiosk.dialog.machine import Machine
from kiosk.dialog.proceed import Outcome
from kiosk.dialog.reply import Offer, Reply
from kiosk.dialog.turn import Context, Turn
from kiosk.dialog.words import sentences, spoken
from kiosk.errors import KioskError
from kiosk.rules import Dice
from kiosk.store.data_folder import DataFolder
from kiosk.store.faults import is_damage, unwritable

log = logging.getLogger(__name__)

_STEERING = ("skip", "back", "cancel")
_MISHAP = "Nothing was changed. The cause is in kiosk.log."


class Play:
    def __init__(self, folders: Folders, settings: Settings, dice: Dice) -> None:
        self.folders = folders
        self.notices: tuple[str, ...] = ()
        """News of the disk, which is also spoken. Whoever shows it clears it."""
        self._data = DataFolder(folders)
        self.store = self._data.store
        self._context = Context(self.store, folders, settings, dice)
        self._talk = Conversation(self._context)
        self._prompt, self._forgiving = 0, False
        self._trouble = ""  # with the disk; each is told once
        try:
            self._reply = self._transact(self._open)
        except BaseException:
            self._data.close()
            raise

    @classmethod
    def open(
        cls,
        folders: Folders,
        settings: Settings,
        dice: Iterable[int] = (),
        pinned: frozenset[str] = frozenset(),
    ) -> Self:
        """For real play, where even a bug in one command must not end the evening."""
        play = cls(folders, settings, Dice(dice))
        play._forgiving, play._context.pinned = True, pinned
        return play

    def close(self) -> str:
        """Returns a last warning, if not everything is safe on the disk."""
        return self._data.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if (warning := self.close()) and not failure:
            raise KioskError(warning)

    @property
    def settings(self) -> Settings:
        return self._context.settings

    def attach(self, machine: Machine) -> None:
        """Until this is called, the Machine menu's commands refuse."""
        self._context.machine = machine

    def welcome(self) -> Reply:
        """What to show on starting: a greeting, and any question that was left open."""
        return self._reply

    def turn(self, said: Said) -> Reply:
        """The turn is committed before this returns."""
        if said.prompt not in (None, self._prompt):
            return structs.replace(
                self._reply, command=None, say="", result=None, slips=(), effect=None
            )
        try:
            self._reply = self._transact(lambda: self._talk.hear(said))
        except Exception as error:
            if not self._forgiving:
                raise
            log.exception("a turn failed")
            self._load_desk()
            cause = str(error) if isinstance(error, KioskError) else _MISHAP
            mishap = told("The kiosk", "That went wrong", cause)
            self._reply = compose(self._talk, Outcome(None, mishap))
        # Only the command's name: an input may be a secret.
        log.info("turn: %s", self._reply.command)
        return self._reply

    def poll(self) -> Reply | None:
        """Between turns: the offer of a rescue, if a check in the background has found damage."""
        if not self._data.damaged:
            return None
        self._reply = self._transact(self._open)
        return self._reply

    def menu(self) -> tuple[Offer, ...]:
        return table.menu(self._view())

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
            private=self._context.desk.private,
            table=view.campaign.table,
        )

    def _view(self) -> Turn:
        return runner.begin(self._context, Form(""))[0]

    def _open(self) -> Outcome:
        context, rescue, news = self._context, self._data.rescue, ""
        self.store.touch()
        if rescue:
            news = opening.offer_rescue(context, rescue)
            self.notices += (news,)
            self._talk.resume()
        if self.settings.kiosk.guest:
            opening.admit_guests(context)
        opening.begin_session(context)
        resumed = self._talk.resume()
        first = greeting(self._view())
        if resumed.ask:
            first = replace(first, card=resumed.ask.card or first.card, offers=())
        return Outcome("home", replace(first, say=sentences(news, first.say)), resumed.ask)

    def _transact(self, act: Callable[[], Outcome]) -> Reply:
        """Commit a turn. If the disk fails it is run again in memory, with the same dice."""
        context, data, ask = self._context, self._data, self._talk.ask
        news = "The disk is back, and everything is saved." if data.regain_disk() else ""
        context.drawn, context.redraw = [], []
        if data.damaged:
            data.start_afresh()
            act = self._open
        try:
            outcome = self._commit(act)
        except Exception as error:
            self._talk.ask, context.redraw, context.drawn = ask, context.drawn, []
            if why := unwritable(error):
                data.leave_disk(why)
                news, outcome = "", self._commit(act)
            elif is_damage(error) or not data.check():
                data.start_afresh()
                outcome = self._commit(self._open)
            else:
                raise
        data.rescue = None
        if rescued := context.restoring:
            context.restoring = None
            data.restore(rescued)
            news, outcome = "Your story is restored.", self._commit(self._open)
        news = self._new_trouble() or news
        self.notices += (news,) if news else ()
        data.after_turn(outcome.milestone)
        reply = compose(self._talk, outcome)
        self._prompt += reply.asks != context.asks
        context.asks = reply.asks
        return structs.replace(reply, say=sentences(reply.say, news)) if news else reply

    def _new_trouble(self) -> str:
        was, self._trouble = self._trouble, ""
        if self.store.unsaved:
            self._trouble = f"{self.store.unsaved}. Play goes on, but nothing is being saved."
        elif why := self._data.backup_failure:
            self._trouble = f"Your turns are saved, but no automatic backup can be made: {why}."
        return "" if self._trouble == was else self._trouble

    def _commit(self, act: Callable[[], Outcome]) -> Outcome:
        with self.store.transaction():
            self._load_desk()
            outcome = act()
            self.store.remember("desk", msgspec.json.encode(self._context.desk))
        return outcome

    def _load_desk(self) -> None:
        self._context.desk = msgspec.json.decode(self.store.recall("desk") or b"{}", type=Desk)
