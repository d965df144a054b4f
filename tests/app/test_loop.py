import pygame
import pytest

from kiosk.app import timing
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.common.config.settings import ScreenSettings, VoiceSettings
from kiosk.display.panel import Button
from kiosk.display.screen.frame_state import Trouble
from kiosk.language.interpreter import Heard
from kiosk.messages.reply import Card, Question, Reply
from kiosk.messages.request import Request
from tests.support.printer import LoopbackPrinter


def make_a_deal(kiosk):
    for line in (
        "desperate deal",
        "Moth",
        "Light",
        "Never sleep",
        "Never wake",
        "Never dream",
        "yes",
    ):
        kiosk.type(line)


def test_a_spark_is_one_press_and_its_slip_is_shown(start):
    kiosk = start(dice=(3, 5))
    kiosk.press(Button.SPARK)
    assert "Threshold" in kiosk.text
    without = kiosk.frame
    kiosk.until(lambda: kiosk.scene.printout.picture)
    kiosk.wait(2)
    assert kiosk.frame != without
    kiosk.press(Button.ORACLE)
    assert kiosk.scene.printout is None


def test_an_even_odds_oracle_is_two_presses(start):
    kiosk = start(dice=(4,))
    kiosk.press(Button.ORACLE)
    kiosk.press(Button.ORACLE)
    assert "EVEN ODDS" in kiosk.text
    assert kiosk.scene.view.card.verdict.startswith("Yes")


def test_the_tour_comes_once_after_any_notice_and_again_on_request(start):
    kiosk = start(notices=("The setting volum is unknown.",))
    assert "volum" in kiosk.text
    seen = set()
    while kiosk.panel.covered:
        seen |= set(kiosk.scene.view.spotlight)
        kiosk.press(Button.OK)
    assert seen == set(Button)
    kiosk = start()
    assert "WELCOME" not in kiosk.text
    kiosk.type("tour")
    assert "WELCOME" in kiosk.text


def test_dice_tumble_and_any_press_skips_it(start):
    kiosk = start()
    kiosk.type("roll grant")
    tumbling = kiosk.frame
    kiosk.wait(timing.MOTION / 3)
    assert 0 < kiosk.scene.motion < 1
    assert kiosk.frame != tumbling
    kiosk.press(Button.NEXT)
    assert kiosk.scene.motion == 1


def test_reduced_motion_has_no_tumble(start):
    kiosk = start(screen=ScreenSettings(reduced_motion=True))
    kiosk.type("roll grant")
    assert kiosk.scene.view.card.dice
    assert kiosk.scene.motion == 1


def test_a_seal_is_folded_then_broken_and_every_hidden_die_looks_the_same(start):
    frames = set()
    for hidden in (6, 3, 1):
        kiosk = start(folder=str(hidden), dice=(1, 2, 3, 4, hidden))
        make_a_deal(kiosk)
        kiosk.until(lambda kiosk=kiosk: kiosk.scene.folding and not kiosk.kiosk.spooler.busy)
        kiosk.wait(2)
        assert "Fold the pattern" in kiosk.text
        frames.add((kiosk.text, kiosk.scene.printout.picture.tobytes()))
    assert len(frames) == 1
    kiosk.type("check binding one")
    kiosk.type("yes")
    assert kiosk.scene.view.card.seal.broken
    whole = kiosk.frame
    kiosk.wait(timing.SEAL_MOTION)
    assert kiosk.frame != whole


def test_no_frame_tells_one_secret_from_another(start):
    kiosk = start()

    def frames(enter):
        kiosk.panel.show(Reply("x", "", Card()))
        kiosk.panel.show(Reply("x", "", Card(), Question("key", "Which?", "secret", count=30)))
        seen = set()
        kiosk.up = lambda button: (seen.add(kiosk.frame), type(kiosk).up(kiosk, button))
        enter()
        return seen

    def spell(word):
        kiosk._pick(1)
        for letter in word:
            kiosk._strike(letter)

    def count(*presses):
        for button in (Button.OK, *presses):
            kiosk.press(button)

    assert frames(lambda: spell("ab")) == frames(lambda: spell("sky 9"))
    assert frames(lambda: count()) == frames(lambda: count(Button.PREVIOUS, Button.NEXT))


def test_any_button_stops_speech(start):
    kiosk = start()
    for button in (Button.NEXT, Button.TALK):
        kiosk.kiosk.audio.say("This goes on for a long time. " * 40)
        kiosk.until(lambda: kiosk.kiosk.audio.status.speaking)
        kiosk.press(button)
        kiosk.until(lambda: not kiosk.kiosk.audio.status.speaking)


def test_holding_previous_and_next_pauses_and_only_ok_resumes(start):
    kiosk = start(dice=(3, 5))
    kiosk.press(Button.SPARK)
    kiosk.down(Button.PREVIOUS)
    kiosk.down(Button.NEXT)
    kiosk.wait(1)
    kiosk.up(Button.PREVIOUS)
    kiosk.up(Button.NEXT)
    for button in (Button.SPARK, Button.BACK, Button.NEXT):
        kiosk.press(button)
        assert set(kiosk.text.split()) == {"Paused", "Resume"}
    kiosk.press(Button.OK)
    assert not kiosk.scene.view.status_bar.paused


def test_idle_invites_then_dims_and_a_press_brings_the_card_back(start):
    kiosk = start(dice=(5,))
    kiosk.type("oracle likely")
    kiosk.wait(299)
    card = kiosk.text
    kiosk.wait(2)
    assert "press Oracle" in kiosk.text
    bright = sum(kiosk.frame)
    kiosk.wait(600)
    assert sum(kiosk.frame) < bright / 2
    kiosk.press(Button.OK)
    assert kiosk.text == card
    kiosk.wait(301)
    kiosk.press(Button.ORACLE)
    assert kiosk.scene.view.options


def test_an_open_question_only_dims(start):
    kiosk = start()
    kiosk.press(Button.ORACLE)
    kiosk.wait(3600)
    assert kiosk.scene.dimmed
    assert "Even odds" in kiosk.text


def test_nothing_is_drawn_while_nothing_changes(start):
    kiosk = start()
    kiosk.wait(1)
    canvas = kiosk.kiosk.window.canvas
    for _ in range(10):
        kiosk.wait(1)
    assert kiosk.kiosk.window.canvas is canvas


@pytest.mark.parametrize(
    ("rotation", "oracle"), [(0, (50, 465)), (90, (55, 60)), (180, (750, 15)), (270, (745, 420))]
)
def test_a_touch_lands_on_what_is_drawn_there(start, rotation, oracle):
    kiosk = start(screen=ScreenSettings(rotation=rotation))
    kiosk.touch(oracle)
    assert "Even odds" in kiosk.text
    canvas = kiosk.kiosk.window.canvas
    turned = pygame.transform.rotate(canvas.surface, -rotation)
    assert kiosk.frame == pygame.image.tostring(turned, "RGB")


def test_touch_alone_answers_a_question_even_in_a_tiny_window(start):
    kiosk = start(size=(240, 160))
    kiosk.press(Button.ORACLE)
    (rect,) = (each.rect for each in kiosk.kiosk.window.canvas.written if each.text == "Remote")
    kiosk.touch((rect.centerx // 2, rect.centery // 2))
    assert "Remote" in kiosk.scene.view.card.title


def test_a_missing_device_has_a_sentence_then_an_icon_and_play_goes_on(start, tmp_path, patient):
    with LoopbackPrinter() as printer:
        printer.paper_out = True
        voice = VoiceSettings(model=str(tmp_path / "no model"))
        kiosk = start((3, 5), printer=PrinterSettings(target=printer.target), voice=voice)
        kiosk.until(lambda: len(kiosk.scene.status.troubles) == 2)
        kiosk.press(Button.SPARK)
        assert "Threshold" in kiosk.text
        told = set()
        while kiosk.scene.status.told:
            told.add(kiosk.scene.status.told.device)
            assert kiosk.scene.status.told.sentence[:20] in kiosk.text
            kiosk.wait(timing.SENTENCE)
        assert (
            told
            == {each.device for each in kiosk.scene.status.troubles}
            == {"microphone", "printer"}
        )


def test_a_mended_device_leaves_the_bulletin():
    bulletin, deaf = timing.Bulletin(), Trouble("microphone", "It is unplugged.")
    assert bulletin.update((deaf,), 0) == [deaf]
    assert bulletin.update((deaf,), 1) == []
    assert bulletin.showing(20, at_leisure=False) is None
    assert bulletin.showing(20, at_leisure=True) == deaf
    bulletin.update((), 21)
    assert bulletin.showing(21, at_leisure=True) is None


def test_a_command_heard_too_late_leaves_the_menu_open(start, monkeypatch):
    kiosk = start()
    kiosk.type("status")
    kiosk._pick(kiosk._place("menu"))
    monkeypatch.setattr(
        kiosk.kiosk.audio, "poll", lambda: [Heard("yes", (Request("", prompt=-1),))]
    )
    kiosk.wait(1)
    assert kiosk.panel.in_menu


def test_settings_change_the_screen_by_four_buttons_and_are_kept(start):
    kiosk = start()
    kiosk.press(Button.BACK)
    kiosk.command("settings")
    for answer in (
        "large text",
        "on",
        "rotation",
        "turned right",
        "automatic slips",
        "oracle",
        "done",
    ):
        kiosk.choose(answer)
    kiosk = start()
    assert kiosk.scene.large_text
    assert kiosk.kiosk.window.canvas.surface.get_size() == (480, 800)
    assert kiosk.kiosk.play.settings.printer.automatic == ("spark", "oracle")
    for line in ("settings", "reset", "yes", "done", "reduced motion on"):
        kiosk.type(line)
    assert kiosk.kiosk.play.settings.screen == ScreenSettings(reduced_motion=True)
