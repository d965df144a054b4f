"""The first ten minutes: each device is tried, and mended or skipped, and then play begins.

Each step opens the next. The main loop runs the tests that need a device, and reports to a step.
"""

from msgspec.structs import replace

from kiosk.commands.system.machine_menu import SPEAKER_LINE, machine
from kiosk.common.config.box import Tested
from kiosk.common.wording import sentences
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Turn
from kiosk.messages.reply import Card, Choice, Effect, Offer, Tone

SET_UP, INTERRUPTED = "set up the machine", "set-up: interrupted"
_BUTTONS, _SPEAKER = "set-up: buttons", "set-up: speaker"
_LISTEN, _MICROPHONE = "set-up: listen", "set-up: microphone"
_PRINTER, _PAGE = "set-up: printer", "set-up: page"
_ORACLE, _SPARK, _READY = "set-up: oracle", "set-up: spark", "set-up: ready"
# Where each step begins.
_STEPS = {
    SET_UP: "The buttons",
    _SPEAKER: "The speaker",
    _LISTEN: "The microphone",
    _PRINTER: "The printer",
    _ORACLE: "A first roll",
}
_TITLE = "Setting up"
_YES, _AGAIN = Choice("yes", "Yes"), Choice("again", "Try again")
_SKIP = Choice("skip", "Skip this")


def _at(t: Turn, step: str, verdict: str, detail: str = "", tone: Tone = "plain") -> Card:
    """Notes the step, so that it can be taken up again, and shows its card."""
    machine(t).box.change(step=step)
    place = f"{[*_STEPS].index(step) + 1} of {len(_STEPS)}"
    t.card = Card(f"{_TITLE} · {place} · {_STEPS[step]}", verdict, detail, tone)
    return t.card


def _then(t: Turn, *commands: str) -> CommandResult:
    for each in commands:
        t.then(each)
    return CommandResult(Card(), "")


def _note(t: Turn, device: str, works: bool) -> None:
    machine(t).box.note(Tested(device, "ok" if works else "skipped"))


def _with_buttons(t: Turn, choices: list[Choice], *three: tuple[str, str]) -> list[Choice]:
    """Oracle, Spark and Roll each give an answer too. `three` are their labels and answers."""
    form = t.form.command
    offers = tuple(Offer(name, form, answers=t.answers | {"next": value}) for name, value in three)
    return [replace(each, shortcuts=offers) for each in choices]


@command(SET_UP, "set up the kiosk", "first ten minutes")
def set_up(t: Turn) -> CommandResult:
    """Try the buttons, speaker, microphone and printer in turn, as on the first start."""
    say = "Let us try each part. Press any button to begin."
    card = _at(t, SET_UP, "Press any button")
    return CommandResult(card, say, effect=Effect("test buttons", then=_BUTTONS))


@follow_up(INTERRUPTED, _TITLE)
def interrupted(t: Turn) -> CommandResult:
    box, steps = machine(t).box, [*_STEPS]
    at = steps.index(box.facts.step) if box.facts.step in steps else 0
    _at(t, steps[at], "Not finished", "Menu, Machine, Set up the machine begins it again.")
    choices = [Choice(steps[at], "Go on setting up")]
    choices += [Choice(steps[at - 1], f"Back to {_STEPS[steps[at - 1]].lower()}")] * (at > 0)
    chosen = t.choose("next", "What now?", [*choices, Choice("skip", "Leave it")])
    if chosen == "skip":
        box.change(step="")
    return _then(t, "home" if chosen == "skip" else chosen)


@follow_up(_BUTTONS, _TITLE)
def buttons(t: Turn) -> CommandResult:
    if t.answers["state"] != "failed":
        t.then(_SPEAKER, news=t.answers["detail"])
        return _then(t)
    verdict = "A button needs mending"
    _at(t, SET_UP, verdict, t.answers["detail"], "bad")
    # OK may be the one that is dead.
    off = [Choice("off", "Switch off to mend it")] * machine(t).appliance
    three = ("Again", "again"), ("Skip", "skip"), ("Off", "off") if off else ("", "")
    choices = _with_buttons(t, [_AGAIN, _SKIP, *off], *three)
    chosen = t.choose("next", "What now?", choices, preface=verdict)
    if chosen == "off":
        t.then("shut down", **{} if t.store.has_unsaved_turns else {"confirm": "yes"})
        return _then(t)
    return _then(t, SET_UP if chosen == "again" else _SPEAKER)


@follow_up(_SPEAKER, _TITLE)
def speaker(t: Turn) -> CommandResult:
    advice = "If you hear nothing, check the speaker's power and its own volume."
    _at(t, _SPEAKER, f"“{SPEAKER_LINE}”", sentences(t.answers.get("news", ""), advice))
    louder = [Choice("louder", "Louder")] * (t.settings.speech.volume < 100)
    choices = [_YES, _AGAIN, *louder, Choice("choose", "Another speaker"), _SKIP]
    prompt = "Did you hear all of that?"
    chosen = t.choose("next", prompt, choices, aloud="none", preface=SPEAKER_LINE)
    if chosen in ("yes", "skip"):
        _note(t, "speaker", chosen == "yes")
        return _then(t, _LISTEN)
    if chosen == "louder":
        t.prefer("speech.volume", min(t.settings.speech.volume + 20, 100))
    return _then(t, *["choose speaker"] * (chosen == "choose"), _SPEAKER)


@follow_up(_LISTEN, _TITLE)
def listen(t: Turn) -> CommandResult:
    if t.settings.voice.mode == "off":
        return _then(t, _PRINTER)
    return CommandResult(
        _at(t, _LISTEN, "Say the words on the screen"),
        "Sit where you will play, and say the words on the screen.",
        offers=(Offer(_SKIP.label, _PRINTER),),
        effect=Effect("test microphone", then=_MICROPHONE),
    )


@follow_up(_MICROPHONE, _TITLE)
def microphone(t: Turn) -> CommandResult:
    state, other = t.answers["state"], Choice("choose", "Another microphone")
    verdicts: dict[str, tuple[str, Tone]] = {
        "ok": ("This will do", "good"),
        "warning": ("Only just", "plain"),
        "failed": ("Not heard", "bad"),
    }
    (verdict, tone), detail = verdicts[state], t.answers["detail"]
    _at(t, _LISTEN, verdict, detail, tone)
    onward = Choice("skip", "Go on")
    choices = [_AGAIN, other, _SKIP] if state == "failed" else [onward, _AGAIN, other]
    chosen = t.choose("next", "What now?", choices, preface=sentences(verdict, detail))
    if chosen == "skip":
        return _then(t, _PRINTER)
    return _then(t, *["choose microphone"] * (chosen == "choose"), _LISTEN)


@follow_up(_PRINTER, _TITLE)
def printer(t: Turn) -> CommandResult:
    if t.settings.printer.target != "virtual":
        # Or they would all come out together, once the printer is mended.
        if any(job.kind == "test" for job in t.store.jobs.in_state("waiting", "sending")):
            t.then(_PAGE, waiting="yes")
        else:
            t.print("test", Card("Test page"))
            t.then(_PAGE)
        return _then(t)
    detail = "Plug it in and switch it on. With none, slips are shown on the screen."
    _at(t, _PRINTER, "Paper slips", detail)
    choices = [Choice("yes", "Yes, find it"), Choice("skip", "No, go on", words=("no",))]
    if t.choose("next", "Is there a printer?", choices, aloud="none") == "yes":
        return _then(t, "choose printer", _PRINTER)
    _note(t, "printer", False)
    return _then(t, _ORACLE)


@follow_up(_PAGE, _TITLE)
def page(t: Turn) -> CommandResult:
    advice = "If it is blank, turn the roll over. For stray letters, try another rate, or text."
    if "waiting" in t.answers:
        advice = "It is still waiting. Check the printer's paper, cover, power and cable."
    _at(t, _PRINTER, "A test page", advice)
    mode = "picture" if t.settings.printer.mode == "text" else "text"
    other = Choice("mode", "Print as pictures" if mode == "picture" else "Print as plain text")
    choices = [_YES, _AGAIN, Choice("choose", "Another printer or rate"), other, _SKIP]
    chosen = t.choose("next", "Did a ruler come out, clear and whole?", choices, aloud="none")
    if chosen in ("yes", "skip"):
        _note(t, "printer", chosen == "yes")
        return _then(t, _ORACLE)
    if chosen == "mode":
        t.prefer("printer.mode", mode)
    return _then(t, *["choose printer"] * (chosen == "choose"), _PRINTER)


def _press(t: Turn, button: str, prompt: str, label: str, preface: str = "") -> bool:
    """Waits for that game button, or for OK. False if the step is skipped."""
    three = ((each, "yes") if each == button else ("", "") for each in ("Oracle", "Spark", "Roll"))
    choices = _with_buttons(t, [Choice("yes", label, words=(button.lower(),)), _SKIP], *three)
    return t.choose("next", prompt, choices, aloud="none", preface=preface) == "yes"


@follow_up(_ORACLE, _TITLE)
def oracle(t: Turn) -> CommandResult:
    question = "Think of a yes-or-no question, such as: is the gate open?"
    if played := bool(t.latest(1)):
        question = "You have a story under way, and this roll would go in its journal."
    _at(t, _ORACLE, "Ask the Oracle", question)
    if _press(
        t, "Oracle", "Press Oracle, or skip." if played else "Press Oracle.", "Ask", question
    ):
        t.then("oracle", likelihood="even odds")
        return _then(t, _SPARK)
    return _then(t, _READY if played else _SPARK)


@follow_up(_SPARK, _TITLE)
def spark(t: Turn) -> CommandResult:
    _at(t, _ORACLE, "Strike a Spark", "It gives a word to weave into the story, and prints it.")
    struck = _press(t, "Spark", "Now press Spark.", "Strike a Spark")
    unprinted = struck and "spark" not in t.settings.printer.automatic
    return _then(t, *["spark"] * struck, *["print that"] * unprinted, _READY)


@follow_up(_READY, _TITLE)
def ready(t: Turn) -> CommandResult:
    machine(t).box.change(step="")
    t.card = Card(_TITLE, "Ready")
    choices = [Choice("tour", "Show me around"), Choice("home", "Play")]
    hint = "To set up again: Menu, Machine."
    return _then(t, t.choose("next", "The kiosk is ready.", choices, hint=hint))
