"""Running the open forms, top first, until one has a question."""

from dataclasses import dataclass, field, replace

from kiosk.dialog import runner, table
from kiosk.dialog.command import Told, label, told
from kiosk.dialog.desk import Form
from kiosk.dialog.reply import Slip
from kiosk.dialog.turn import Ask, Context, Later, Retry
from kiosk.dialog.words import sentences
from kiosk.errors import KioskError
from kiosk.rules import RuleError


@dataclass
class Outcome:
    """All that came of one input."""

    command: str | None
    told: Told | None
    ask: Ask | None = None
    slips: list[Slip] = field(default_factory=list)
    milestone: bool = False  # worth a backup at once

    def add(self, command: str, new: Told) -> None:
        self.command = self.command or command
        old, self.told = self.told, new
        if old:
            self.told = replace(
                new,
                say=sentences(old.say, new.say),
                brief=sentences(old.brief or old.say, new.brief or new.say),
                result=((old.result or {}) | (new.result or {})) or None,
                effect=new.effect or old.effect,
            )


def proceed(context: Context, first: Told | None, command: str | None) -> Outcome:
    outcome, desk = Outcome(command, first), context.desk
    complaint = ""
    while desk.forms and not (desk.paused and desk.forms[-1].command != "resume"):
        form = desk.forms[-1]
        if _lapsed(context, form):
            desk.forms.pop()
            continue
        try:
            _finish(context, form, outcome)
        except Ask as ask:
            ask.complaint = complaint
            outcome.command, outcome.ask = outcome.command or form.command, ask
            break
        except Retry as retry:
            _forget(form, retry.key)
            complaint = retry.reason
        except Later as later:
            _forget(form, later.key)
            runner.put_off(context, desk.forms.pop())
            outcome.add(form.command, later.told)
        except (KioskError, RuleError) as refusal:
            runner.put_off(context, desk.forms.pop())
            outcome.add(form.command, told(label(form.command), "Not so", str(refusal)))
    return outcome


def _finish(context: Context, form: Form, outcome: Outcome) -> None:
    command = table.COMMANDS[form.command]
    done = runner.run(context, command, form)
    desk = context.desk
    desk.forms.pop()
    desk.forms += reversed(done.turn.follow_ups)
    if command.repeats:
        dice = set(done.turn.entered)
        desk.again = Form(form.command, {k: v for k, v in form.answers.items() if k not in dice})
    # A Reckoning's or a fight's slip is still the one to print after the questions that follow.
    if done.turn.printable or (command.phrases and command.name not in ("repeat", "print that")):
        context.last_slip = done.turn.printable
    outcome.milestone |= done.turn.final or command.name == "end session"
    outcome.slips += done.turn.slips
    outcome.add(form.command, done.told)


def _forget(form: Form, key: str) -> None:
    del form.answers[key]
    form.given = [each for each in form.given if each != key]


def _lapsed(context: Context, form: Form) -> bool:
    if form.matter is None:
        return False
    matters = runner.begin(context, form)[0].campaign.matters
    return all(matter.id != form.matter for matter in matters)
