"""Looking after the box with its own buttons. The main loop does what takes a device."""

from kiosk.commands.packs import intake
from kiosk.common.config.box import Tested
from kiosk.common.errors import KioskError
from kiosk.common.text import clean
from kiosk.common.wording import capital, count, sentences
from kiosk.dialog.command import command
from kiosk.dialog.context import Device, Host
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Refusal, Retry, Turn
from kiosk.messages.reply import Card, Choice, Effect, Row

TITLE = "The machine"
CHECK = "check the machine"
TEST_BUTTONS, TEST_MICROPHONE = "test the buttons", "test the microphone"
TEST_SPEAKER = "test the speaker"
SPEAKER_LINE = "Every Contract has its price."
UNSAVED = "The last turns are not saved, and would be lost. Back up to a stick first."

_AUTOMATIC, _AS_FILED = "automatic", "as in the settings file"
_BAUDS = [Choice(rate, f"{rate} baud") for rate in ("9600", "19200", "38400", "115200")]
_LOOK_AGAIN = Choice("look again", "Look again")
_PAPERS = [Choice("58", "Narrow", "58 mm"), Choice("80", "Wide", "80 mm")]


def machine(t: Turn, instead: str = "run bound-kiosk doctor") -> Host:
    if t.context.host is None:
        raise Refusal(f"That needs the kiosk's own screen. In a terminal, {instead}.")
    return t.context.host


def _begun(verdict: str, detail: str, effect: Effect) -> CommandResult:
    return CommandResult(Card(TITLE, verdict, detail), sentences(verdict, detail), effect=effect)


@command(CHECK, "doctor")
def check(t: Turn) -> CommandResult:
    """Test every device, and see how to mend what is wrong."""
    machine(t)
    return _begun("Checking", "This takes a few seconds.", Effect("doctor"))


@command(TEST_BUTTONS)
def test_buttons(t: Turn) -> CommandResult:
    """Press each button in turn, to find a dead one and to put crossed wires right."""
    machine(t)
    return _begun("Press each button", "", Effect("test buttons"))


@command(TEST_MICROPHONE)
def test_microphone(t: Turn) -> CommandResult:
    """Say a phrase, and learn whether the room and the distance will do."""
    machine(t)
    if t.settings.voice.mode == "off":
        raise Refusal("Listening is switched off. Switch it on in the settings first.")
    return _begun("Say the words on the screen", "", Effect("test microphone"))


@command(TEST_SPEAKER)
def test_speaker(t: Turn) -> CommandResult:
    """Hear a line spoken."""
    machine(t)
    t.card = Card("The speaker", "Listen", SPEAKER_LINE)
    heard = t.confirm("Did you hear all of that?", preface=SPEAKER_LINE)
    machine(t).box.note(Tested("speaker", "ok" if heard else "failed"))
    if heard:
        return plain_result("The speaker", "Working", "", CHECK)
    advice = "Check its power and its own volume, or choose another speaker."
    return plain_result("The speaker", "Not working", advice, "choose speaker", "louder")


def _choose(t: Turn, device: Device, now: str, *more: Choice) -> str:
    host = machine(t, "use the settings file")
    # Looking takes a moment, so it is not done again once there is an answer.
    if t.answers.get(device) == _LOOK_AGAIN.value:
        raise Retry(device, "")
    if device in t.answers:
        return t.answers[device]
    found = host.find(device)
    detail = "" if found else "Plug one in, and look again."
    t.card = Card(TITLE, capital(device) if found else f"No {device} was found", detail)
    choices = [*(found or [_LOOK_AGAIN]), *more]
    default = now if now in [choice.value for choice in choices] else None
    return t.choose(device, f"Which {device}?", choices, default, aloud="numbers")


def _choose_sound(t: Turn, device: Device, setting: str, now: str) -> CommandResult:
    name = _choose(t, device, now or _AUTOMATIC, Choice(_AUTOMATIC, "Automatic"))
    t.prefer(setting, "" if name == _AUTOMATIC else name)
    return plain_result(TITLE, f"{capital(device)} chosen", capital(name), f"test the {device}")


@command("choose microphone", "choose a microphone")
def choose_microphone(t: Turn) -> CommandResult:
    """Pick a microphone from those that are plugged in."""
    return _choose_sound(t, "microphone", "voice.microphone", t.settings.voice.microphone)


@command("choose speaker", "choose a speaker")
def choose_speaker(t: Turn) -> CommandResult:
    """Pick a speaker from those that are plugged in."""
    return _choose_sound(t, "speaker", "speech.speaker", t.settings.speech.speaker)


@command("choose printer", "choose a printer")
def choose_printer(t: Turn) -> CommandResult:
    """Pick a printer from those that are plugged in, and its paper."""
    filed, now = t.context.file_settings.printer.target, t.settings.printer
    more = [Choice("virtual", "No printer", "slips are shown on screen")]
    if filed != "virtual":
        more.insert(0, Choice(_AS_FILED, capital(_AS_FILED), filed))
    current = _AS_FILED if now.target == filed != "virtual" else now.target.partition("?")[0]
    target = _choose(t, "printer", current, *more)
    if target == "virtual":
        t.prefer("printer.target", target)
        return plain_result(
            TITLE, "No printer", "Slips are shown on the screen, and saved as pictures."
        )
    t.card = Card(TITLE, "Printer", target)
    if target == _AS_FILED:
        target = filed
    elif target.startswith("serial:"):
        hint = "It is on the page that the printer makes if you hold Feed as you switch it on."
        target += "?baud=" + t.choose("baud", "At what rate?", _BAUDS, "9600", hint=hint)
    paper = t.choose("paper", "How wide is its paper?", _PAPERS, str(now.paper))
    t.prefer("printer.paper", int(paper))
    t.prefer("printer.target", target)
    card = Card(TITLE, "Printer chosen", f"{paper} mm paper, on {target}")
    return CommandResult(card, "Printer chosen.", offers=hints("print test page"))


def _stick(t: Turn, instead: str) -> str:
    found = machine(t, f"run bound-kiosk {instead}").find("stick")
    if not found:
        raise Refusal("No USB stick was found. Plug in one formatted as FAT32 or exFAT.")
    if len(found) == 1 and "stick" not in t.answers:
        return found[0].value
    return t.choose("stick", "Which stick?", found, aloud="numbers")


@command("export to stick", "export to a stick")
def export_to_stick(t: Turn) -> CommandResult:
    """Copy this campaign's story to a USB stick. No sealed secret is in it."""
    return _begun("Copying", "Leave the stick in.", Effect("export", stick=_stick(t, "export")))


@command("backup to stick", "backup to a stick")
def backup_to_stick(t: Turn) -> CommandResult:
    """Copy everything, seals included, to a USB stick."""
    machine(t, "run bound-kiosk backup")
    t.unlock()
    return _begun("Copying", "Leave the stick in.", Effect("backup", stick=_stick(t, "backup")))


@command("report to stick", "report to a stick")
def report_to_stick(t: Turn) -> CommandResult:
    """Write a report on this machine and its speed to a USB stick. No story or secret is in it."""
    effect = Effect("report", stick=_stick(t, "doctor --report"))
    return _begun("Measuring", "This takes a minute or two. Leave the stick in.", effect)


@command("import from stick", "import from a stick")
def import_from_stick(t: Turn) -> CommandResult:
    """Add the campaigns of a backup on a USB stick, beside those that are here."""
    from kiosk.store.transfer import import_backup  # late, for the first frame's sake

    t.answers["stick"] = device = _stick(t, "import")
    with machine(t).open_stick(device) as top:
        # At the top of the stick, or in a folder there, such as the kiosk's own.
        found = (path for pattern in ("*.zip", "*/*.zip") for path in top.glob(pattern))
        backups = {clean(str(p.relative_to(top))): p for p in found if not p.name.startswith(".")}
        if not backups:
            raise Refusal("There is no backup on this stick. A backup is a file that ends in .zip.")
        t.card = Card(TITLE, "Import")
        choices = [
            Choice(name, clean(path.stem)) for name, path in sorted(backups.items(), reverse=True)
        ]
        chosen = backups[t.choose("backup", "Which backup?", choices, aloud="numbers")]
        done = import_backup(chosen, t.store, t.folders)
    t.milestone = True
    verdict = "Imported" if any(each.added for each in done) else "Nothing new"
    return plain_result(TITLE, verdict, " ".join(each.news for each in done), "switch campaign")


@command("tables from stick", "packs from stick", "load from stick")
def tables_from_stick(t: Turn) -> CommandResult:
    """Copy in the packs and tables on a USB stick, from its `packs` and `tables` folders."""
    machine(t, "copy the files into the data folder")
    with machine(t).open_stick(_stick(t, "")) as top:
        if not (files := intake.on_stick(top)):
            raise Refusal("This stick has no folder called packs or tables, and no .toml file.")
        if len(files) > intake.MOST_FILES:
            raise Refusal(f"That is over the limit of {intake.MOST_FILES} files at a time.")
        kept, refused = [], []
        for path, within in files:
            try:
                news = intake.take(path, path.name, t.folders, t.context.is_phrase, within)
                kept.append(Row(clean(path.name), news))
            except KioskError as error:
                refused.append(Row("Not kept", str(error), "bad"))
    verdict = capital(f"{count(len(kept), 'file')} copied")
    card = Card(TITLE, verdict, rows=(*refused, *kept))
    items = tuple(row.text for row in card.rows)
    return CommandResult(
        card, sentences(verdict), offers=hints("use pack", "roll table"), items=items
    )


@command("shut down", "power off")
def shut_down(t: Turn) -> CommandResult:
    """Switch the computer off safely."""
    if not machine(t, "end the input to leave").appliance:
        raise Refusal("Only an installed kiosk switches its computer off. Ctrl+Q closes this one.")
    t.card = Card(TITLE, "Shut down?", "To start again, switch the power off and on.")
    warning = UNSAVED * t.store.has_unsaved_turns
    t.card = Card(TITLE, "Not saved", warning, "bad") if warning else t.card
    if not t.confirm("Shut down now?", preface=warning):
        return plain_result(TITLE, "Staying on")
    card = Card(TITLE, "Farewell", "Wait ten seconds after the screen goes dark, then unplug it.")
    return CommandResult(card, "Farewell.", effect=Effect("power off"))
