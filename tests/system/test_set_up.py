"""The first ten minutes, with no keyboard."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import soundfile
from gpiozero import Device

from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.common.config.settings import KioskSettings, VoiceSettings
from kiosk.system.doctor.trials import EACH_BUTTON, SAYING
from tests.support.printer import LoopbackPrinter, SerialPrinter
from tests.support.pulse import Pulse
from tests.support.speech import model_path, recording

ORACLE, SPARK, ROLL, TALK, PREVIOUS, NEXT, OK, BACK = WIRED = 5, 6, 12, 13, 23, 24, 25, 27


def card(hands):
    return hands.panel.view.card


def kinds(hands):
    return [row.entry.kind for row in hands.kiosk.play.view.latest(9)]


def test_a_first_start_ends_with_an_oracle_and_a_printed_spark(box, pins, tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.printing.printer.DEVICES", tmp_path)
    with SerialPrinter() as printer:
        (tmp_path / "ttyUSB0").symlink_to(printer.path)
        hands = box(new=True)
        assert card(hands).verdict == "Press any button"
        pins(hands, OK, *WIRED)
        assert "All eight buttons work" in card(hands).detail
        hands.choose("Louder")
        assert hands.kiosk.play.settings.speech.volume > 80
        for choice in ("Yes", "Yes, find it", f"serial:{tmp_path}/ttyUSB0", "115200", "Narrow"):
            hands.choose(choice)
        hands.until(lambda: printer.arrivals and not hands.kiosk.spooler.busy)
        page = len(printer.received)
        hands.choose("Yes")
        pins(hands, ROLL, SPARK)
        assert not kinds(hands), "only the button that is asked for goes on"
        pins(hands, ORACLE)
        assert card(hands).dice
        pins(hands, SPARK)
        hands.until(lambda: len(printer.received) > page + 5000)
        assert kinds(hands) == ["oracle", "spark"]
        hands.choose("Show me around")
        assert card(hands).verdict == "Ask the Oracle"
    assert "Setting up" not in card(box(new=True)).title


def test_crossed_wires_are_put_right_for_good(box, pins):
    hands = box(new=True)
    pins(hands, OK, SPARK, ORACLE, ROLL, TALK, PREVIOUS, OK, NEXT, BACK)
    assert "once more" in card(hands).detail
    pins(hands, SPARK, ORACLE, OK, NEXT)
    assert "Oracle, Spark, Next and OK were crossed" in card(hands).detail
    pins(hands, NEXT)  # which is wired to the button marked OK
    assert hands.panel.view.prompt == "Is there a printer?"
    hands.press("back")
    hands.choose("Leave it")
    for line in ("note: begun", "settings", "reset", "yes", "cancel"):
        hands.type(line)
    pins(hands := box(), ORACLE)
    assert kinds(hands) == ["note", "spark"]


def test_a_slip_of_the_finger_moves_no_pin(box, pins):
    hands = box(new=True)
    pins(hands, OK, SPARK, ORACLE, *WIRED[2:], ORACLE, SPARK)
    assert "not each when it was asked for" in card(hands).detail
    assert hands.kiosk.play.settings.buttons.oracle == ORACLE


def test_left_alone_it_waits_and_after_a_power_cut_it_goes_on(box, pins):
    hands = box(new=True)
    hands.wait(3600)
    hands = box(new=True)
    hands.wait(10 * EACH_BUTTON)
    pins(hands, OK, *WIRED)
    assert box(new=True).panel.view.prompt == "Did you hear all of that?"


def test_a_stray_press_does_not_end_it(box, pins):
    hands = box(new=True)
    pins(hands, OK, *WIRED, OK, BACK, BACK, BACK, OK)
    assert hands.panel.view.prompt == "Is there a printer?"
    pins(hands, ORACLE, ORACLE)
    assert "Go on setting up" in [each.label for each in hands.panel.view.chips]
    hands = box(new=True)
    hands.choose("Go on setting up")
    hands.choose("No, go on")
    assert "would go in its journal" in card(hands).detail
    hands.choose("Skip this")
    assert (card(hands).verdict, kinds(hands)) == ("Ready", ["oracle"])


def test_with_ok_dead_another_button_switches_off(box, pins):
    hands = box(new=True)
    pins(hands, BACK, *WIRED[:6])
    hands.wait(EACH_BUTTON)
    pins(hands, BACK)
    assert "Nothing came from: OK (GPIO 25" in card(hands).detail
    pins(hands, ROLL)
    assert card(hands).verdict == "Farewell"
    assert card(box(new=True)).verdict == "Press any button"


def test_a_button_that_stays_down_is_named(box, pins):
    hands = box(new=True)
    pins(hands, OK, ORACLE)
    Device.pin_factory.pin(SPARK).drive_low()
    pins(hands, *WIRED[2:])
    assert "These stay down: Spark" in card(hands).detail


def test_a_printer_with_no_paper_is_sent_one_test_page(box, pins):
    with LoopbackPrinter() as printer:
        printer.paper_out = True
        hands = box(new=True, printer=PrinterSettings(target=printer.target))
        pins(hands, OK, *WIRED, OK)
        for _ in range(3):
            hands.until(lambda: hands.kiosk.spooler.trouble)
            hands.choose("Try again")
        assert "still waiting" in card(hands).detail
        assert len(hands.kiosk.play.store.jobs.in_state("waiting", "sending")) == 1


def test_every_step_can_be_skipped_and_it_can_be_run_again(box, pins):
    hands = box(new=True)
    pins(hands, BACK, BACK, BACK)
    for _ in range(4):
        hands.type("skip")
    hands.choose("Play")
    assert not kinds(hands)
    hands = box(new=True)
    assert "Setting up" not in card(hands).title
    hands.command("set up the machine")
    assert card(hands).verdict == "Press any button"


@pytest.mark.parametrize("who", [{"appliance": False}, {"kiosk": KioskSettings(guest=True)}])
def test_a_desktop_and_a_guest_get_the_tour_instead(box, who):
    assert card(box(new=True, **who)).verdict == "Ask the Oracle"


@pytest.mark.parametrize(
    ("voice", "room", "verdict", "advice"),
    [
        (0.05, 0.0003, "This will do", "The room and the distance will do"),
        (0.004, 0.0003, "Only just", "you are faint"),
        (0.05, 0.015, "Only just", "The room is loud"),
    ],
)
def test_the_microphones_step_judges_the_room_and_the_distance(
    box, monkeypatch, tmp_path, voice, room, verdict, advice
):
    speech, rate = soundfile.read(recording("arbiter, oracle likely"))
    sound = np.pad(speech * voice / speech.std(), (4 * rate, 2 * rate))
    sound += np.random.default_rng(1).normal(0, room, len(sound))
    soundfile.write(file := tmp_path / "seat.wav", sound, rate)
    model = str(model_path())  # while HOME is still the real one
    with Pulse() as pulse, ThreadPoolExecutor(1) as player:
        for name, value in pulse.env.items():
            monkeypatch.setenv(name, value)
        hands = box(new=True, voice=VoiceSettings(model=model))
        hands.until(lambda: hands.kiosk.audio.status.listening == "wake-word")
        for _ in range(3):
            hands.press("back")
        hands.choose("Yes")
        hands.kiosk.audio.stop()
        pulse.wait_for_listener()
        player.submit(pulse.play, file)
        hands.until(lambda: hands.panel.view.prompt or hands.kiosk.audio.status.loud_room)
        hands.wait(SAYING + 1)  # the noise began with a jump, which is not the voice
        hands.until(lambda: hands.panel.view.prompt)
        assert (card(hands).verdict, advice in card(hands).detail) == (verdict, True), card(hands)
        assert not kinds(hands)
        hands.kiosk.audio.close()
