"""Running a seat's open forms, and saving what each one did."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from kiosk.common.errors import KioskError
from kiosk.common.wording import sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.context import Context, Seat
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.saving import save
from kiosk.dialog.seats import refusal
from kiosk.dialog.state import LOCK, Form
from kiosk.dialog.turn import Ask, Instead, Later, Refusal, Retry, Turn
from kiosk.game.campaign import Matter
from kiosk.game.events import Note
from kiosk.messages.reply import Slip
from kiosk.messages.request import AS, THAT
from kiosk.rules import RuleError


@dataclass
class TurnResult:
    """All that came of one command. Several forms may have finished."""

    command: str | None
    told: CommandResult | None
    ask: Ask | None = None
    slips: list[Slip] = field(default_factory=list)
    milestone: bool = False  # worth a backup at once
    news: str = ""  # about the stored data; it is shown as a notice, as well as said
    restore: Path | None = None  # a database to load once this turn is committed
    in_story: bool = False  # it wrote in the journal, so the table is told, whoever asked
    refused: bool = False
    before: list["TurnResult"] = field(default_factory=list)  # earlier commands in the same line

    def after(self, earlier: list["TurnResult"]) -> "TurnResult":
        milestone = any(each.milestone for each in (self, *earlier))
        in_story = any(each.in_story for each in (self, *earlier))
        refused = self.refused and not in_story
        return replace(
            self, before=earlier, milestone=milestone, in_story=in_story, refused=refused
        )

    def add(self, command: str, new: CommandResult) -> None:
        """The last card is shown, and everything is said."""
        self.command = self.command or command
        old, self.told = self.told, new
        if old:
            self.told = replace(
                new,
                say=sentences(old.say, new.say),
                brief=sentences(old.brief or old.say, new.brief or new.say),
                result=((old.result or {}) | (new.result or {})) or None,
                effect=new.effect or old.effect,
                items=new.items or old.items,
                later=new.later or old.later,
            )


class FormRunner:
    """Runs the forms of one seat."""

    def __init__(self, table: CommandTable, context: Context, seat: Seat) -> None:
        self._table, self._context, self._seat = table, context, seat

    def proceed(self, first: CommandResult | None, name: str | None) -> TurnResult:
        """Run the open forms, top first, until one has a question or none is left."""
        outcome, state, complaint = TurnResult(name, first), self._seat.state, ""
        while state.forms:
            form = state.forms[-1]
            command = self._table.by_name.get(form.command)
            if command is None:
                self.put_off(state.forms.pop(), discard=True)
                gone = "An open question from an earlier release was dropped."
                outcome.add(form.command, plain_result("The kiosk", "Dropped", gone))
                continue
            if state.paused and command.role != "resume":
                break
            if self._lapsed(form):
                state.forms.pop()
                continue
            try:
                self._finish(command, form, outcome)
            except Ask as ask:
                ask.complaint, form.locked = complaint, ask.question.kind == "lock"
                outcome.command, outcome.ask = outcome.command or form.command, ask
                break
            except Retry as retry:
                form.forget(retry.key)
                complaint = retry.reason
            except Instead as instead:
                state.forms[-1] = instead.form
            except Later as later:
                form.forget(later.key)
                self.put_off(state.forms.pop())
                outcome.add(form.command, later.told)
            except (KioskError, RuleError) as error:
                self.put_off(state.forms.pop())
                outcome.refused = not outcome.in_story
                outcome.add(form.command, plain_result(command.title, "Not so", str(error)))
        return outcome

    def put_off(self, form: Form, *, discard: bool = False) -> None:
        """Keep a form's answers as a pending matter. `discard` drops them, unless they are owed."""
        turn = Turn(self._context, self._seat, form)
        campaign = turn.campaign
        # What was confirmed then must be confirmed afresh, warning and all.
        form.answers.pop("confirm", None)
        form.answers.pop(LOCK, None)
        matter = next((each for each in campaign.matters if each.id == form.matter), None)
        owed = matter and not matter.optional and form.command in self._table.by_name
        if discard and not owed:
            _drop_matter(turn)
            turn.drops_words = form.has_words and form.command in self._table.by_name
        elif form.overlong and not form.given:
            _keep_overlong(turn)
        elif matter and form.written:
            matter.answers = form.answers
            _keep_overlong(turn)
        elif form.written:
            name = f"Unfinished: {self._table[form.command].title}"
            campaign.matters.append(
                Matter(campaign.new_id(), name, form.command, form.answers, optional=True)
            )
            _keep_overlong(turn)
        save(turn)

    def _finish(self, command: Command, form: Form, outcome: TurnResult) -> None:
        """Whatever this raises, it has changed nothing."""
        seat, store = self._seat, self._context.store
        turn = Turn(self._context, seat, form)
        _check_allowed(command, turn)
        with store.transaction():
            writes, edits = store.db.total_changes, store.journal.edits
            told = command.run(turn)
            if turn.own_only and not command.touches_others:
                for each in turn.stored.characters:
                    turn.act_for(each.id if each != turn.campaign.character(each.id) else None)
                _leave_foes_alone(turn)
            _keep_overlong(turn)
            if form.written and form.answers.get("confirm") == "no":
                turn.drops_words = True
            if turn.unused_faces:
                raise Refusal("That is more dice than this roll has. Nothing was rolled.")
            if turn.final and store.unsaved:
                raise Refusal(f"{store.unsaved}, so no seal can be made, checked or broken.")
            _drop_matter(turn)
            entries = save(turn, store.db.total_changes > writes)
        # What play demands of the GM stays pending, if a player's phone set it off.
        seat.state.forms[-1:] = (
            each
            for each in reversed(turn.follow_ups)
            if not (each.matter and turn.entries and self._is_beyond(each, turn))
        )
        outcome.in_story |= store.journal.edits > edits
        kept = {k: v for k, v in form.answers.items() if k not in turn.dice_keys and v != THAT}
        if turn.used_own_dice:
            seat.state.thrown = Form(form.command, kept, matter=form.matter, brief=form.brief)
            seat.state.thrown_entries = entries
        if command.repeats:
            seat.state.again, seat.state.again_entries = Form(form.command, kept), entries
        # A Reckoning's or a fight's slip is still the one to print after the questions that follow.
        if turn.printable or (command.phrases and not command.echoes):
            seat.last_slip = turn.printable
        outcome.milestone |= turn.final or turn.milestone
        outcome.restore = outcome.restore or turn.restore
        outcome.slips += turn.slips
        outcome.add(form.command, told)

    def has_lapsed(self, form: Form) -> bool:
        """Whether what it is about has gone."""
        command = self._table.by_name.get(form.command)
        return self._lapsed(form) or bool(
            command and command.lacks(CampaignView(self._context).campaign)
        )

    def _is_beyond(self, form: Form, turn: Turn) -> bool:
        command = self._table.by_name.get(form.command)
        return bool(command and refusal(command.reach or "play", self._seat.role, turn.campaign))

    def _lapsed(self, form: Form) -> bool:
        """True if the form's pending matter has gone, as a debt does when its Contract ends."""
        if form.matter is None:
            return False
        return all(each.id != form.matter for each in CampaignView(self._context).campaign.matters)


def _check_allowed(command: Command, turn: Turn) -> None:
    campaign = turn.campaign
    if reason := refusal(command.reach or "play", turn.seat.role, campaign):
        raise Refusal(reason)
    if AS in turn.answers:
        turn.pick(AS, "For whom?", campaign.characters, lambda each: (each.name, ""))
    if not command.read_only:
        turn.act_for(campaign.hero.id)
    if turn.own_only and command.personal and not campaign.hero.id:
        raise Refusal("Choose your character first.")
    if reason := command.lacks(campaign):
        raise Refusal(reason)


def _leave_foes_alone(turn: Turn) -> None:
    before, after = turn.stored.fight, turn.campaign.fight
    for was in (each for each in before.fighters if not each.character) if before else ():
        now = next((each for each in after.fighters if each.id == was.id), was) if after else was
        if (was.track, was.stance, was.action) != (now.track, now.stance, now.action):
            raise Refusal("That is for the GM.")


def _keep_overlong(turn: Turn) -> None:
    """Words that fitted no field become a note, which is a secret one if they were."""
    for key, words in turn.form.overlong.items():
        if key in turn.form.drafts:
            turn.campaign.add_secret("note", int(words))
        else:
            turn.record(Note(words))


def _drop_matter(turn: Turn) -> None:
    turn.campaign.matters = [m for m in turn.campaign.matters if m.id != turn.form.matter]
