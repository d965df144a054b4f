"""What is said, and how."""

import io
import os
import signal
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.common.config.settings import SpeechSettings
from kiosk.common.extra_models import VOICE
from kiosk.voice.messages import Synthesise
from kiosk.voice.speaking import speaker
from kiosk.voice.speaking.pronounce import LONGEST, sentences
from kiosk.voice.speaking.speaker import Speaker
from kiosk.voice.speaking.synthesis import Synthesiser
from tests.support.waiting import wait_until


def phonemes(line):
    command = ["espeak-ng", "-q", "-x", "-v", "gmw/en", "--stdin"]
    return subprocess.check_output(command, input=" ".join(sentences(line)), text=True)


@pytest.mark.parametrize(
    ("line", "sound"),
    [
        ("Pyrrhic.", "p'IrIk"),
        ("Say close scene.", "kl'oUz"),
        ("That was close.", "kl'oUs"),
        ("A Tithe.", "t'aID"),
        ("Wren takes a Wound.", "w'u:nd"),
        ("Wound the foe.", "w'u:nd"),
        ("Dire.", "d'aI"),
        ("Severance.", "s'Ev"),
        ("A Contract.", "k'0ntrakt"),
        ("Maneuver.", "m@n'u:v"),
        ("Roll 2–4.", "t'u: t"),
    ],
)
def test_game_terms_are_pronounced_properly(line, sound):
    assert sound in phonemes(line)


def test_a_users_text_is_never_taken_as_phonemes():
    assert phonemes("[[h@l'oU]]") != phonemes("hello")


def test_lines_are_cut_into_sentences():
    line = "Likely: yes. Dr. Moth waits!\x00Why? ... "
    assert sentences(line) == ["Likely: yes.", "Dr. Moth waits!", "Why?"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("ab ,.\n", max_size=900))
def test_cutting_loses_no_letter(line):
    pieces = sentences(line)
    assert [c for c in "".join(pieces) if c.isalpha()] == [c for c in line if c.isalpha()]
    assert all(len(piece) <= LONGEST + 1 for piece in pieces)


def test_speech_starts_at_once_and_follows_the_rate():
    synthesiser = Synthesiser()
    slow, fast = (
        soundfile.read(io.BytesIO(synthesiser.say(Synthesise("Unlikely: no.", rate)).wav))[0]
        for rate in (120, 260)
    )
    assert len(slow) > 1.5 * len(fast)
    assert np.abs(slow[:400]).max() > 0.003


def test_piper_is_loaded_with_telemetry_off(tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    Synthesiser().say(Synthesise("Yes", 170, str(tmp_path / "voice.onnx")))
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


@pytest.mark.parametrize("fault", ["", "missing", "stopped"])
def test_piper_speaks_by_default_and_espeak_stands_in(extra_models, tmp_path, monkeypatch, fault):
    if not VOICE.is_in(extra_models):
        pytest.skip("huggingface.co did not give the Piper voice")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(speaker, "LOADING", 0 if fault else 60)
    chosen = SpeechSettings(piper_voice=str(tmp_path / "absent.onnx") * (fault == "missing"))
    said = []
    with closing(Speaker(chosen, extra_models, lambda: said.append(voice.speaking))) as voice:
        voice.start()
        piper, espeak = voice._voices
        if fault == "stopped":
            wait_until(lambda: piper.idle, "Piper's process")
            os.kill(piper._child._process.pid, signal.SIGSTOP)
        voice.say("Likely: yes.")
        sound = wait_until(lambda: next((each.sound for each in said if each.sound), None))
        assert sound == (espeak if fault else piper).sound("Likely: yes.", 170)
        if fault == "missing":
            wait_until(lambda: "Piper voice" in voice.trouble)


def test_a_voice_that_died_ends_its_trouble_with_nothing_to_say(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    troubles = []
    with closing(Speaker(SpeechSettings(), tmp_path, lambda: troubles.append(it.trouble))) as it:
        it.start()
        [espeak] = it._voices
        wait_until(lambda: espeak.idle, "its process")
        espeak._child._process.kill()
        wait_until(lambda: "Speech has stopped." in troubles, "the trouble")
        wait_until(lambda: not it.trouble, "the trouble to end")


def test_espeak_is_never_told_to_read_past_the_text():
    watched = (
        "from pyttsx3.drivers import _espeak as e\n"
        "real = e.cSynth\n"
        "e.cSynth = lambda t, size, *rest: print('over', size - len(t)) or real(t, size, *rest)\n"
        "from kiosk.voice.speaking.synthesis import Synthesise, Synthesiser\n"
        "assert Synthesiser().say(Synthesise('The slip comes out face up.', 170)).wav\n"
    )
    printed = subprocess.check_output([sys.executable, "-c", watched], text=True, timeout=60)
    assert {line for line in printed.splitlines() if line.startswith("over")} == {"over 1"}
