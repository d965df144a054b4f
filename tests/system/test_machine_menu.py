"""Choosing devices, testing them and shutting down, with Previous, Next, OK and Back alone."""

import pytest

from kiosk.app.maintenance import FAREWELL, LULL
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.common.config.settings import ButtonSettings, KioskSettings, VoiceSettings
from kiosk.display.panel import Button
from kiosk.system.doctor.trials import EACH_BUTTON
from tests.support.printer import LoopbackPrinter, SerialPrinter
from tests.support.pulse import Pulse
from tests.support.speech import model_path


def card(hands):
    return hands.panel.view.card


def shown(hands, verdict):
    hands.until(lambda: verdict in card(hands).verdict)
    return card(hands)


def test_a_serial_printer_is_chosen_prints_and_is_remembered(box, tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.printing.printer.DEVICES", tmp_path)
    with SerialPrinter() as printer:
        (tmp_path / "ttyUSB0").symlink_to(printer.path)
        hands = box()
        hands.command("choose printer")
        for choice in (f"serial:{tmp_path}/ttyUSB0", "115200", "Wide"):
            hands.choose(choice)
        hands.command("print test page")
        hands.until(lambda: printer.arrivals)
        assert printer.printout.picture.width == 576
        hands = box()
        assert hands.kiosk.play.settings.printer.target.endswith("ttyUSB0?baud=115200")
        hands.command("choose printer")
        hands.choose("No printer")
        assert hands.kiosk.play.settings.printer.target == "virtual"


def test_a_network_printer_from_the_file_can_be_chosen_again(box):
    with LoopbackPrinter() as printer:
        hands = box(printer=PrinterSettings(target=printer.target))
        hands.command("choose printer")
        hands.choose("No printer")
        hands.command("choose printer")
        hands.choose("As in the settings file")
        hands.choose("Narrow")
        hands.command("print test page")
        hands.until(lambda: printer.printouts)


def test_a_microphone_and_a_speaker_are_chosen_and_tested(box, monkeypatch):
    model = str(model_path())  # while HOME is still the real one
    with Pulse() as pulse:
        for name, value in pulse.env.items():
            monkeypatch.setenv(name, value)
        hands = box(voice=VoiceSettings(model=model, microphone="unplugged"))
        sound = lambda: hands.kiosk.audio.status  # noqa: E731
        hands.until(lambda: "unplugged" in sound().microphone)
        hands.command("test the microphone")
        assert "No microphone is called" in shown(hands, "Not working").detail

        hands.command("choose microphone")
        hands.choose("pulse")
        hands.until(lambda: sound().listening not in ("off", "starting"))
        pulse.wait_for_listener()
        hands.command("test the microphone")
        hands.until(lambda: not sound().speaking)
        pulse.wait_for_quiet()
        pulse.say("arbiter, oracle likely")
        assert "It heard “oracle likely”" in shown(hands, "Working").detail
        assert not journal(hands), "the test phrase must not be played"

        assert not pulse.playing_to("mic")
        hands.command("choose speaker")
        hands.choose("mic")
        hands.until(lambda: pulse.playing_to("mic"))
        hands.command("choose speaker")
        hands.choose("spk")
        hands.until(lambda: pulse.playing_to("spk") and not sound().speaking)
        before = pulse.sounded()
        hands.command("test the speaker")
        pulse.wait_for_sound(since=before)
        hands.choose("no")
        assert "choose another speaker" in shown(hands, "Not working").detail
        hands.kiosk.audio.close()


def test_each_button_is_asked_for_with_its_pin_and_plays_nothing(box, pins):
    hands = box()
    hands.command("test the buttons")
    for button in Button:
        assert card(hands).verdict.casefold() == f"press {button}"
        assert ("GPIO 6, pin 31" in hands.text) == (button is Button.SPARK)
        pins(hands, getattr(ButtonSettings(), button))
    assert card(hands).verdict == "Working"
    assert not journal(hands)


@pytest.mark.parametrize("leave", ["by pressing", "by waiting"])
def test_a_dead_button_is_named_and_traps_nobody(box, leave):
    hands = box()
    hands.command("test the buttons")
    for button in list(Button)[:-1]:
        hands.press(button)
    if leave == "by pressing":
        hands.press(Button.OK)
        hands.press(Button.OK)
    else:
        hands.wait(EACH_BUTTON)
    assert "Nothing came from: Back (GPIO 27, pin 13)" in card(hands).detail
    hands.press(Button.SPARK)
    assert journal(hands)


def test_opening_something_else_ends_the_button_test(box):
    hands = box()
    hands.command("test the buttons")
    hands.type("spark")
    assert journal(hands)


def test_the_check_puts_failures_first_with_their_remedies(box):
    with LoopbackPrinter() as printer:
        printer.paper_out = True
        hands = box(printer=PrinterSettings(target=printer.target))
        hands.command("check the machine")
        first, *others = shown(hands, "to mend").rows
        assert (first.label, first.tone) == ("Printer", "bad")
        assert "out of paper" in hands.text
        assert {"Display", "Storage", "Clock", "Serial console"} < {row.label for row in others}
        printer.paper_out = False
        hands.command("check the machine")
        shown(hands, "Nothing has failed")


def test_a_late_report_does_not_cover_a_question_or_a_fresh_answer(box):
    hands = box()
    hands.kiosk.panel.type("check the machine")
    hands.press(Button.OK)
    hands.press(Button.ORACLE)
    hands.kiosk.maintenance.close()  # waits for the report
    hands.wait(LULL)
    assert hands.panel.view.prompt
    hands.press(Button.OK)
    assert card(hands).dice
    hands.wait(LULL)
    assert card(hands).verdict == "Nothing has failed"


def test_shutting_down_asks_first_and_leaves_time_to_read(box, program, tmp_path):
    asked = tmp_path / "asked"
    program("systemctl", f'echo "$@" >> {asked}')
    hands = box()
    hands.command("shut down")
    hands.choose("no")
    hands.wait(FAREWELL)
    hands.command("shut down")
    hands.choose("yes")
    hands.kiosk.maintenance.close()
    assert "Farewell" in hands.text
    assert not asked.exists()
    hands.wait(FAREWELL)
    hands.kiosk.maintenance.close()
    assert asked.read_text() == "--no-ask-password poweroff\n"


def test_a_refused_shut_down_says_why(box, program):
    program("systemctl", "echo 'Call to PowerOff failed: Access denied' >&2; exit 1")
    hands = box()
    hands.command("shut down")
    hands.choose("yes")
    hands.wait(FAREWELL)
    assert "Access denied" in shown(hands, "Not done").detail


@pytest.mark.parametrize("who", [{"appliance": False}, {"kiosk": KioskSettings(guest=True)}])
def test_neither_a_desktop_nor_a_guest_is_asked_about_shutting_down(box, who):
    hands = box(**who)
    hands.type("shut down")
    assert not hands.panel.view.prompt


@pytest.mark.parametrize(
    ("phrase", "instead"),
    [
        ("doctor", "bound-kiosk doctor"),
        ("choose printer", "settings"),
        ("backup to stick", "backup"),
    ],
)
def test_the_console_names_its_own_way(player, phrase, instead):
    assert instead in player.say(phrase).say.partition("In a terminal")[2]


def journal(hands):
    return hands.kiosk.play.store.db.execute(
        "SELECT kind FROM journal WHERE kind IN ('spark', 'oracle')"
    ).fetchall()
