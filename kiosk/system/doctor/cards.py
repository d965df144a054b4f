"""The doctor's findings and tests, as the screen shows them."""

from typing import get_args

from kiosk.commands.system import machine_menu
from kiosk.common.wording import capital, count, listing, sentences
from kiosk.dialog.result import CommandResult, hints
from kiosk.display.panel import Button
from kiosk.messages.reply import Card, Row, Tone
from kiosk.system.doctor import wiring
from kiosk.system.doctor.finding import Finding, State
from kiosk.system.doctor.trials import ButtonTrial, VoiceTrial

_TONES: dict[State, Tone] = {"failed": "bad", "warning": "plain", "skipped": "plain", "ok": "good"}
_WORDS: dict[State, str] = {"failed": "Failed", "warning": "Warning", "skipped": "", "ok": "Good"}
_CHOOSABLE = ("microphone", "speaker", "printer")
_TESTS = (
    machine_menu.TEST_BUTTONS,
    machine_menu.TEST_MICROPHONE,
    machine_menu.TEST_SPEAKER,
    "print test page",
    "report to stick",
)


def report(findings: list[Finding]) -> CommandResult:
    """All the findings on one card, with the failures first."""
    ranked = sorted(findings, key=lambda each: get_args(State).index(each.state))
    wrong = [each.name for each in ranked if each.state == "failed"]
    rows = tuple(
        Row(capital(f.name), sentences(_WORDS[f.state], f.detail, f.remedy), _TONES[f.state])
        for f in ranked
    )
    verdict = capital(f"{count(len(wrong), 'thing')} to mend") if wrong else "Nothing has failed"
    card = Card(machine_menu.TITLE, verdict, tone="bad" if wrong else "good", rows=rows)
    say = sentences(verdict, capital(listing(wrong)))
    return CommandResult(card, say, offers=hints(*_TESTS))


def result(finding: Finding) -> CommandResult:
    passed = finding.state != "failed"
    detail = sentences(finding.detail, finding.remedy)
    verdict = {"failed": "Not working", "skipped": "Skipped"}.get(finding.state, "Working")
    card = Card(f"The {finding.name}", verdict, detail, _TONES[finding.state])
    choose = f"choose {finding.name}" if not passed and finding.name in _CHOOSABLE else ""
    return CommandResult(
        card,
        sentences(verdict, detail if passed else finding.detail),
        offers=hints(choose, machine_menu.CHECK),
    )


def buttons(trial: ButtonTrial) -> Card:
    if not trial.begun:
        advice = (
            "Each part will be tried in turn. If no button does anything, check the ground wire."
        )
        return Card("The buttons", "Press any button", advice)
    wanted = trial.to_ask[0]
    detail = sentences(
        "Some wires seem to be crossed, so once more" * trial.checking,
        f"Button {[*Button].index(wanted) + 1} of 8, on {wiring.place(wanted, trial.pins)}"
        * (not trial.checking),
        "If it does nothing, wait",
        "To skip this, press any button three times running",
    )
    return Card("The buttons", f"Press {wiring.name(wanted)}", detail)


def voice(trial: VoiceTrial, talk: bool) -> Card:
    detail = sentences(
        "From your seat, hold Talk and say it"
        if talk
        else "Say it from your seat, as you would in play",
        f"The loudest so far: {trial.peak * 10:.0f} in 10",
    )
    return Card("The microphone", f"“{capital(trial.words)}”", detail)
