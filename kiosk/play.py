"""Internal: one input, one transaction, one Reply.

`language` is imported where it is used, since the first frame does not need it.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Self

import msgspec
from msgspec import structs

from kiosk.commands.gm.sheets import proof_label
from kiosk.commands.registry import COMMANDS
from kiosk.commands.system.startup import start_up
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.common.wording import sentences
from kiosk.dialog.audience import Audience
from kiosk.dialog.build_reply import build_reply
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.context import Context, Host, RepeatableDice, Seat, state_key, stored_state
from kiosk.dialog.conversation import Conversation
from kiosk.dialog.forms import TurnResult
from kiosk.dialog.result import plain_result
from kiosk.dialog.saving import reword
from kiosk.dialog.state import DialogState
from kiosk.dialog.turn import Refusal
from kiosk.messages.hearing import Expectation, SentenceSample
from kiosk.messages.reply import Card, Offer, Reply, Row
from kiosk.messages.request import TABLE, Input, Line, Request
from kiosk.rules import Dice
from kiosk.store.data_folder import DataFolder
from kiosk.store.faults import is_damage, unwritable

if TYPE_CHECKING:
    from kiosk.language.interpreter import Interpreter

log = logging.getLogger(__name__)

_MISHAP = "Nothing was changed. The cause is in kiosk.log."

Act = Callable[[], TurnResult]


def home_expectation(fighting: bool = False) -> Expectation:
    """What a new kiosk listens for."""
    from kiosk.language.expectation import at_home

    return at_home(COMMANDS, fighting)


def sentence_sample() -> SentenceSample:
    """What the listener's language model is made from. The first call is slow."""
    from kiosk.language.sampler import sample

    return sample(COMMANDS)


class Play:
    """The game in one data folder. Everything that plays it goes through `turn`."""

    def __init__(
        self, folders: Folders, settings: Settings, dice: Dice, commands: CommandTable = COMMANDS
    ) -> None:
        self.folders = folders
        self.notices: tuple[str, ...] = ()
        """News of the disk, which is also spoken. Whoever shows it clears it."""
        self._data = DataFolder(folders)
        self.store = self._data.store
        self._commands = commands
        self._context = Context(
            self.store, folders, settings, RepeatableDice(dice), commands.help, self.is_phrase
        )
        self.audience = Audience(commands, self._context)
        self._talk, self.pairing = self.audience.talk, self._context.pairing
        self._forgiving = False
        self._trouble = ""  # with the disk; each is told once
        try:
            self._transact(TABLE, self._start_up)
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

    def attach(self, host: Host) -> None:
        """Until this is called, the Machine menu's commands refuse."""
        self._context.host = host

    def has_a_microphone(self) -> None:
        """Until this is called, `listen in` refuses."""
        self._context.listening_in.possible = True

    def is_phrase(self, words: str) -> bool:
        from kiosk.language.matcher import is_phrase

        return is_phrase(self._commands, words)

    def load_classifier(self) -> None:
        """For any thread. Otherwise the first sentence that needs it waits while it loads."""
        from kiosk.language import classifier

        classifier.load(self.folders.extra_models)

    def welcome(self) -> Reply:
        """What to show the table on starting: a greeting, and any question that was left open."""
        return self.audience.replies[TABLE]

    def turn(self, given: Input) -> Reply:
        """The turn is committed before this returns."""
        requests = (given,) if isinstance(given, Request) else given
        first = requests if isinstance(requests, Line) else next(iter(requests), Request(""))
        seat, talk = first.seat, self._talk(first.seat)
        late = isinstance(first, Request) and first.prompt not in (None, talk.seat.prompt)
        if late and (last := self.audience.replies.get(seat)):
            stale = Reply(None, "", last.card, last.asks, offers=last.offers, late=True)
            return structs.replace(stale, status_bar=last.status_bar, audience=seat)

        def take() -> TurnResult:
            if seat != TABLE:
                talk.resume()  # other seats may have changed the game under its open question
            if not isinstance(requests, Line):
                return talk.take(requests)
            from kiosk.language.reader import Reader

            reader = Reader(self._commands, CampaignView(self._context, talk.seat), talk)
            try:
                return talk.take(reader.read(requests))
            except Refusal as refusal:
                return talk.unheard(str(refusal))

        try:
            reply = self._transact(seat, take)
        except Exception as error:
            if not self._forgiving:
                raise
            log.exception("a turn failed")
            self._load_state(talk.seat)
            cause = str(error) if isinstance(error, KioskError) else _MISHAP
            mishap = TurnResult(
                None, plain_result("The kiosk", "That went wrong", cause), refused=True
            )
            reply = self.audience.tell(talk, mishap)
        # Only the command's name: an input may be a secret.
        log.info("turn: %s", reply.command)
        return reply

    def poll(self) -> Reply | None:
        """Between turns: the offer of a rescue, if a check in the background has found damage."""
        return self._transact(TABLE, self._start_up) if self._data.damaged else None

    def state_of(self, seat: str) -> DialogState:
        return stored_state(self.store, seat)

    def reply_to(self, seat: str) -> Reply:
        """The last thing that a phone was told, with its open question."""
        if seat not in self.audience.replies:
            self.refresh(seat)
        return self.audience.replies[seat]

    def refresh(self, seat: str) -> None:
        """Ask a phone's open question afresh, since others may have changed the game under it."""
        was = self.audience.replies.get(seat)
        if was is None or was.asks:
            talk, outcome = self._commit_or_recover(self._talk(seat), self._talk(seat).resume)
            now = build_reply(talk, outcome)
            self.audience.replies[seat] = was if was and was.asks == now.asks else now

    def lapsed_at_table(self) -> Reply | None:
        """What the table should now show, if a phone has settled what it was asking."""
        talk, was = self._talk(TABLE), self.audience.replies[TABLE]
        if not (talk.open and talk.forms.has_lapsed(talk.open.form)):
            return None
        now = build_reply(*self._commit_or_recover(talk, talk.resume))
        self.audience.replies[TABLE] = structs.replace(
            now, say="", card=now.card if now.asks else was.card
        )
        return self.audience.replies[TABLE]

    def proof(self, seat: str = TABLE) -> Card:
        """The secret words in a seat's open form. No Reply ever holds them."""
        forms = self._talk(seat).seat.state.forms
        rows = forms[-1].proof if forms and (forms[-1].is_fresh or seat != TABLE) else {}
        words = (Row(proof_label(key), self.store.vault.find_words(n)) for key, n in rows.items())
        return Card("For the GM alone", rows=tuple(words))

    def menu(self) -> tuple[Offer, ...]:
        return self._commands.offers(self.view)

    def expectation(self, at_home: bool = False) -> Expectation:
        """With `at_home`, as if no question were open."""
        from kiosk.language.expectation import expectation, with_names

        if at_home:
            return with_names(self._commands, self.view)
        now = expectation(self._talk(TABLE), self.view)
        return structs.replace(now, listening_in=True) if self._context.listening_in.on else now

    def interpreter(self, at_home: bool = False) -> "Interpreter":
        """The same one until the next turn, so that speech which waits is not read twice."""
        from kiosk.language.expectation import with_names
        from kiosk.language.interpreter import Interpreter
        from kiosk.language.reader import Reader

        if at_home not in self._interpreters:
            names = with_names(self._commands, self.view).proper_names
            reader = Reader(self._commands, self.view, None if at_home else self._talk(TABLE))
            self._interpreters[at_home] = Interpreter(reader, names)
        return self._interpreters[at_home]

    def recaption(self, rough: str, better: str) -> None:
        with suppress(sqlite3.Error), self.store.transaction():  # the rough words will do
            reword(self.store, self.view, rough, better)

    def _start_up(self) -> TurnResult:
        self.store.touch()
        return start_up(self._talk(TABLE), self._data.rescue)

    def _transact(self, seat: str, act: Act) -> Reply:
        data = self._data
        back, opened = data.regain_disk(), self.audience.replies and self.view.info.id
        talk, outcome = self._commit_or_recover(self._talk(seat), act)
        data.rescue = None
        news = "The disk is back, and everything is saved." if back else ""
        if outcome.restore:
            data.restore(outcome.restore)
            news, outcome = "Your story is restored.", self._commit(talk, self._start_up)
        if outcome.restore or self.view.info.id != opened:
            self.audience.forget_phones()
        news = self._new_trouble() or news
        self.notices += tuple(filter(None, (outcome.news, news)))
        data.after_turn(outcome.milestone)
        if self._context.listening_in.lapses(
            self.view.info.id, self.view.campaign, self.settings, self._talk(TABLE).seat.state
        ):
            news = sentences(news, "I have stopped listening in")
        return self.audience.tell(talk, outcome, news)

    def _commit_or_recover(self, talk: Conversation, act: Act) -> tuple[Conversation, TurnResult]:
        """On a failing disk the turn is run again in memory. On damage, the table is told."""
        data, asking = self._data, talk.open
        self._context.dice.new_turn()
        try:
            if not data.damaged:
                return talk, self._commit(talk, act)
        except Exception as error:
            talk.open = asking
            if why := unwritable(error):
                data.leave_disk(why)
                self._context.dice.rewind()
                return talk, self._commit(talk, act)
            if not is_damage(error) and data.check():
                raise
        data.start_afresh()
        return self._talk(TABLE), self._commit(self._talk(TABLE), self._start_up)

    def _commit(self, talk: Conversation, act: Act) -> TurnResult:
        with self.store.transaction():
            self._load_state(talk.seat)
            outcome = act()
            key = state_key(self.store, talk.seat.name)
            self.store.remember(key, msgspec.json.encode(talk.seat.state))
            view = CampaignView(self._context)
        self.view = view
        """The campaign as the last turn left it."""
        self._interpreters: dict[bool, Interpreter] = {}
        return outcome

    def _new_trouble(self) -> str:
        was, self._trouble = self._trouble, ""
        if self.store.unsaved:
            self._trouble = f"{self.store.unsaved}. Play goes on, but nothing is being saved."
        elif why := self._data.backup_failure:
            self._trouble = f"Your turns are saved, but no automatic backup can be made: {why}."
        return "" if self._trouble == was else self._trouble

    def _load_state(self, seat: Seat) -> None:
        try:
            seat.state = stored_state(self.store, seat.name)
        except msgspec.ValidationError:
            seat.state = DialogState()
            self.notices += ("The open question could not be read, and was dropped.",)
