"""The first ten minutes: each device is tried, and mended or skipped, and then play begins.

Each step opens the next. The main loop runs the tests that need a device, and reports to a step.
"""

from kiosk.commands.system.machine_menu import SPEAKER_LINE, machine
from kiosk.common.config.box import Tested
from kiosk.common.wording import sentences
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Turn
from kiosk.messages.reply import Card, Choice, Effect, Offer, Tone

SET_UP = "set up the machine"
_STEPS = ("The buttons", "The speaker", "The microphone", "The printer", "A first roll")
_BUTTONS, _SPEAKER, _LISTEN, _MICROPHONE, _PRINTER, _PAGE, _ORACLE, _SPARK, _READY = (
    f"set-up: {step}"
    for step in (
        *("buttons", "speaker", "listen", "microphone"),
        *("printer", "page", "oracle", "spark", "ready"),
    )
)
_YES, _AGAIN, _SKIP = (
    Choice("yes", "Yes"),
    Choice("again", "Try again"),
    Choice("skip", "Skip this"),
)
_PASS = CommandResult(Card(), "")


def _card(step: int, verdict: str, detail: str = "", tone: Tone = "plain") -> Card:
    return Card(f"Setting up · {step} of {len(_STEPS)} · {_STEPS[step - 1]}", verdict, detail, tone)


def _then(t: Turn, *commands: str) -> CommandResult:
    for each in commands:
        t.then(each)
    return _PASS


def _note(t: Turn, device: str, works: bool) -> None:
    machine(t).box.note(Tested(device, "ok" if works else "skipped"))


@command(SET_UP, "set up the kiosk", "first ten minutes")
def set_up(t: Turn) -> CommandResult:
    """Try the buttons, speaker, microphone and printer in turn, as on the first start."""
    machine(t).box.change(setting_up=True)
    say = "Let us try each part. First, press each button as it is named on the screen."
    return CommandResult(
        _card(1, "Press each button"),
        say,
        offers=(Offer("Skip this", _SPEAKER),),
        effect=Effect("test buttons", then=_BUTTONS),
    )


@follow_up(_BUTTONS, "Setting up")
def buttons(t: Turn) -> CommandResult:
    if t.answers["state"] == "ok":
        t.then(_SPEAKER, news=t.answers["detail"])
        return _PASS
    t.card = _card(1, "Not all answered", t.answers["detail"], "bad")
    choices = [_AGAIN, _SKIP, Choice("off", "Switch off, to mend a wire")]
    choices.append(Choice("leave", "Leave setting up"))
    match t.choose("buttons", "What now?", choices if machine(t).appliance else choices[:2]):
        case "again":
            return _then(t, SET_UP)
        case "off":
            return _then(t, "shut down")
        case "leave":
            machine(t).box.change(setting_up=False)
            return _then(t, "tour")
    return _then(t, _SPEAKER)


@follow_up(_SPEAKER, "Setting up")
def speaker(t: Turn) -> CommandResult:
    advice = "If you hear nothing, check the speaker's power and its own volume."
    t.card = _card(2, f"“{SPEAKER_LINE}”", sentences(t.answers.get("news", ""), advice))
    choices = [_YES, _AGAIN, Choice("louder", "Louder"), Choice("choose", "Another speaker"), _SKIP]
    chosen = t.choose(
        "speaker", "Did you hear all of that?", choices, aloud="none", preface=SPEAKER_LINE
    )
    if chosen in ("yes", "skip"):
        _note(t, "speaker", chosen == "yes")
        return _then(t, _LISTEN)
    mend = {"again": (), "louder": ("louder",), "choose": ("choose speaker",)}[chosen]
    return _then(t, *mend, _SPEAKER)


@follow_up(_LISTEN, "Setting up")
def listen(t: Turn) -> CommandResult:
    if t.settings.voice.mode == "off":
        return _then(t, _PRINTER)
    return CommandResult(
        _card(3, "Say the words on the screen"),
        "Sit where you will play, and say the words on the screen.",
        offers=(Offer("Skip this", _PRINTER),),
        effect=Effect("test microphone", then=_MICROPHONE),
    )


@follow_up(_MICROPHONE, "Setting up")
def microphone(t: Turn) -> CommandResult:
    state, other = t.answers["state"], Choice("choose", "Another microphone")
    verdicts: dict[str, tuple[str, Tone]] = {
        "ok": ("This will do", "good"),
        "warning": ("Only just", "plain"),
        "failed": ("Not heard", "bad"),
    }
    verdict, tone = verdicts[state]
    t.card = _card(3, verdict, t.answers["detail"], tone)
    onward = Choice("skip", "Go on")
    choices = [_AGAIN, other, _SKIP] if state == "failed" else [onward, _AGAIN, other]
    match t.choose("microphone", "What now?", choices, preface=sentences(verdict, t.card.detail)):
        case "again":
            return _then(t, _LISTEN)
        case "choose":
            return _then(t, "choose microphone", _LISTEN)
    return _then(t, _PRINTER)


@follow_up(_PRINTER, "Setting up")
def printer(t: Turn) -> CommandResult:
    if t.settings.printer.target != "virtual":
        t.print("test", Card("Test page"))
        return _then(t, _PAGE)
    detail = "Plug it in and switch it on. With none, slips are shown on the screen."
    t.card = _card(4, "Paper slips", detail)
    choices = [Choice("yes", "Yes, find it"), Choice("skip", "No, go on", words=("no",))]
    if t.choose("printer", "Is there a printer?", choices, aloud="none") == "yes":
        return _then(t, "choose printer", _PRINTER)
    _note(t, "printer", False)
    return _then(t, _ORACLE)


@follow_up(_PAGE, "Setting up")
def page(t: Turn) -> CommandResult:
    advice = "Blank paper is in upside down. Stray letters mean a wrong rate, or text only."
    t.card = _card(4, "A test page", advice)
    mode = "picture" if t.settings.printer.mode == "text" else "text"
    other = Choice("mode", "Print as pictures" if mode == "picture" else "Print as plain text")
    choices = [_YES, _AGAIN, Choice("choose", "Another printer or rate"), other, _SKIP]
    chosen = t.choose("page", "Did a ruler come out, clear and whole?", choices, aloud="none")
    if chosen in ("yes", "skip"):
        _note(t, "printer", chosen == "yes")
        return _then(t, _ORACLE)
    if chosen == "mode":
        t.prefer("printer.mode", mode)
    return _then(t, *["choose printer"] * (chosen == "choose"), _PRINTER)


def _press(t: Turn, step: str, button: str, prompt: str, label: str, preface: str = "") -> bool:
    """Waits for one of the three game buttons, or for OK. False if the step is skipped."""
    pressed, other = Offer(button, step, answers={"press": "yes"}), Offer("", step)
    shortcuts = tuple(pressed if each == button else other for each in ("Oracle", "Spark", "Roll"))
    choices = [Choice("yes", label, words=(button.lower(),), shortcuts=shortcuts), _SKIP]
    return t.choose("press", prompt, choices, aloud="none", preface=preface) == "yes"


@follow_up(_ORACLE, "Setting up")
def oracle(t: Turn) -> CommandResult:
    question = "Think of a yes-or-no question, such as: is the gate open?"
    t.card = _card(5, "Ask the Oracle", question)
    if _press(t, _ORACLE, "Oracle", "Press Oracle.", "Ask at even odds", question):
        t.then("oracle", likelihood="even odds")
    return _then(t, _SPARK)


@follow_up(_SPARK, "Setting up")
def spark(t: Turn) -> CommandResult:
    t.card = _card(5, "Strike a Spark", "It gives a word to weave into the story, and prints it.")
    struck = _press(t, _SPARK, "Spark", "Now press Spark.", "Strike a Spark")
    machine(t).box.change(setting_up=False)
    unprinted = struck and "spark" not in t.settings.printer.automatic
    return _then(t, *["spark"] * struck, *["print that"] * unprinted, _READY)


@follow_up(_READY, "Setting up")
def ready(t: Turn) -> CommandResult:
    t.card = Card(
        "Setting up", "Ready", "To go through it again: Menu, Machine, Set up the machine."
    )
    choices = [Choice("tour", "Show me around"), Choice("play", "Play")]
    return _then(
        t, "tour" if t.choose("ready", "The kiosk is ready.", choices) == "tour" else "home"
    )
