"""A GM types blind, in the window and in a terminal."""

import os
import pty
import select
import subprocess
import sys

import pygame
import pytest

from kiosk.app.spooling import spooler_for
from kiosk.common.config.settings import KioskSettings, Settings
from kiosk.display.panel import Button
from tests.support.player import DEAL, Player, console

TO_THE_BINDING = ("table mode", "desperate deal", "Moth", "Light")


@pytest.fixture
def gm(start):
    kiosk = start()
    for line in TO_THE_BINDING:
        kiosk.type(line)
    return kiosk


def secrets(kiosk):
    vault = kiosk.kiosk.play.store.vault
    numbers = kiosk.kiosk.play.store.db.execute("SELECT number FROM vault").fetchall()
    return [vault.open(number).text for (number,) in numbers]


def test_a_half_typed_secret_outlasts_the_oracle_and_skip_skips(gm):
    gm.post(pygame.TEXTINPUT, text="You shall never")
    gm.press(Button.ORACLE)
    gm.press(Button.ORACLE)
    assert "Go on writing" in gm.text
    gm.post(pygame.TEXTINPUT, text=" ")
    for line in ("sleep indoors", "skip", "yes"):
        gm.type(line)
    assert secrets(gm) == ["You shall never sleep indoors"]


@pytest.mark.parametrize("opening", [(), ("new scene",)])
def test_any_half_typed_line_outlasts_a_spark(start, opening):
    kiosk = start()
    for line in opening:
        kiosk.type(line)
    kiosk.post(pygame.TEXTINPUT, text="note: the bri")
    kiosk.press(Button.SPARK)
    kiosk.post(pygame.TEXTINPUT, text="dge")
    assert kiosk.scene.view.field.text == "note: the bridge"


def test_a_secret_that_is_too_long_is_refused_and_not_cut_short(gm):
    gm.type("Never " * 50)
    assert "too long" in gm.text


@pytest.mark.parametrize("astray", ["Whistle thrice", "note: Whistle", "Is Whistle true, likely"])
@pytest.mark.parametrize("at", ["the confirmation", "the Oracle's question"])
def test_nothing_typed_during_a_secret_form_is_shown(gm, at, astray):
    gm.type("You shall")
    if at == "the confirmation":
        gm.type("never sleep")
    else:
        gm.press(Button.ORACLE)
    gm.post(pygame.TEXTINPUT, text=astray)
    assert "Whistle" not in gm.text
    gm.press(Button.OK)
    assert "Whistle" not in gm.text
    assert "Whistle" not in gm.kiosk.play.store.image().decode(errors="ignore")


def test_a_terminal_echoes_nothing_until_the_form_is_done(tmp_path):
    console(tmp_path, TO_THE_BINDING)
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "kiosk", "console", "--data", tmp_path]
    seen = ""

    def send(line, until):
        nonlocal seen
        start = len(seen)
        os.write(ours, line.encode())
        while until not in seen[start:]:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 9999).decode(errors="ignore")

    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs):
        try:
            send("", "(unseen) > ")
            send("Whistle one\nWhistle two\n", "Seal it and print?")
            send("Whistle three\n", "not one of the choices")
            send("yes\n", "Sealed")
            send("where am i\n", "Before the first scene")
        finally:
            os.write(ours, b"cancel\nquit\n")
    os.close(ours)
    os.close(theirs)
    assert "Whistle" not in seen
    assert "where am i" in seen


@pytest.mark.parametrize("state", ["held", "doubtful"])
def test_a_guest_cannot_print_the_owners_seal(tmp_path, state):
    owner = Player(tmp_path)
    owner.deal(hidden=1)
    owner.play.close()
    guest = Player(tmp_path, Settings(kiosk=KioskSettings(guest=True)))
    phrase = "print sealed slip" if state == "held" else "print again"
    guest.play.store.db.execute("UPDATE jobs SET state = ?", (state,))
    assert guest.say(phrase).asks is None
    assert spooler_for(guest.play).poll() == []
    guest.say(*DEAL, dice=[1, 1, 1, 1, 1])
    guest.play.store.db.execute("UPDATE jobs SET state = ?", (state,))
    assert [event.offer for event in spooler_for(guest.play).poll()] == [phrase]
    guest.say(phrase, "yes")
    assert [job.state for job in guest.play.store.jobs.all()] == [state, "waiting"]
    guest.play.close()


def test_the_window_warns_once_before_it_drops_unsaved_turns(start, monkeypatch):
    kiosk = start()
    data = kiosk.kiosk.play._data
    data.leave_disk("The disk is read-only")
    with monkeypatch.context() as stuck:
        stuck.setattr(data.store, "return_to_disk", lambda: False)
        kiosk.type("note: only in memory")
        kiosk.post(pygame.QUIT)
        assert kiosk.kiosk.running
        assert "not saved" in kiosk.text
        kiosk.post(pygame.QUIT)
        assert not kiosk.kiosk.running
