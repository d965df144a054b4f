"""Listening and speech through a real audio loop, and each way that they fail."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
import soundfile
from msgspec.structs import replace

from kiosk.app.main_loop import Kiosk
from kiosk.app.voice_io import VoiceIO
from kiosk.common.child import Child, Started, Stopped
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import SpeechSettings, VoiceSettings
from kiosk.language.interpreter import Heard
from kiosk.messages.hearing import Phrase, Proposal, Speech
from kiosk.messages.request import Line
from kiosk.play import Play, home_expectation
from kiosk.voice.frames import read_frames, to_pcm
from kiosk.voice.hearing.microphone import STALL
from kiosk.voice.hearing.recordings import Recordings
from kiosk.voice.messages import Hearing
from kiosk.voice.speaking.mixer import speakers
from scripts.tools.processes import children
from tests.support.pulse import Pulse
from tests.support.speech import model_path, recording
from tests.support.waiting import wait_until

LONG = "The die shows a six, and so a Reckoning follows. " * 30
DEAF = VoiceSettings(mode="off")


@pytest.fixture
def start(tmp_path, monkeypatch):
    hearing = VoiceSettings(model=str(model_path()))
    with ExitStack() as stack:

        def start(voice=hearing, speech=SpeechSettings(), **sound_card):  # noqa: B008
            pulse = stack.enter_context(Pulse(**sound_card))
            for name, value in pulse.env.items():
                monkeypatch.setenv(name, value)
            settings = Settings(voice=voice, speech=speech)
            audio = stack.enter_context(VoiceIO(settings, Folders(tmp_path), lambda: None))
            audio.expect(home_expectation())
            return pulse, audio

        start.hearing = hearing
        yield start


def child(module):
    return wait_until(lambda: children(os.getpid()).get(module), f"the {module} child")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def hears(pulse, audio):
    wait_until(lambda: audio.status.listening == "wake-word", "listening")
    pulse.say("arbiter, spark")
    return wait_until(audio.poll, "a command") == [Heard("spark")]


@pytest.mark.parametrize(("rate", "channels"), [(16_000, 1), (44_100, 2), (48_000, 1)])
def test_sound_cards_of_other_formats(start, rate, channels):
    pulse, audio = start(rate=rate, channels=channels)
    assert hears(pulse, audio)


@pytest.mark.parametrize(
    ("phrase", "reads", "cues"),
    [
        (Phrase("spark"), True, ["understood"]),
        (Phrase("open window please"), True, ["not-understood"]),
        (Speech((), (Proposal("spark", 3, True), Proposal("status", 3, True))), True, []),
        (Phrase("oracle likely"), False, ["understood"]),  # as in the doctor's test
    ],
)
def test_a_chime_tells_whether_it_understood(player, monkeypatch, phrase, reads, cues):
    monkeypatch.setattr(VoiceIO, "cue", lambda _, cue: sounded.append(cue))
    sounded, interpreter = [], player.play.interpreter if reads else None
    with Pulse() as pulse:
        for name, value in pulse.env.items():
            monkeypatch.setenv(name, value)
        with VoiceIO(Settings(voice=DEAF), player.folders, lambda: None, interpreter) as audio:
            audio._receive(phrase)
            assert len(audio.poll()) == 1
    assert sounded == cues


def test_a_killed_recognizer_and_an_unplugged_microphone_come_back(start):
    pulse, audio = start()
    wait_until(lambda: audio.status.listening == "wake-word", "listening")
    os.kill(child("hearing"), signal.SIGKILL)
    assert "Listening has stopped" in wait_until(lambda: audio.status.microphone, "the trouble")
    assert hears(pulse, audio)

    pulse.stop()
    wait_until(lambda: audio.status.microphone == "The microphone has stopped.", "the trouble")
    assert audio.status.listening == "off"
    pulse.start()
    assert hears(pulse, audio)
    assert audio.status.microphone == ""

    audio.reopen_speaker()
    wait_until(lambda: pulse.playing_to("spk") and not audio.status.speaker, "the speaker")
    audio.say(LONG)
    pulse.wait_for_sound(since=pulse.sounded())


def test_vosk_stands_in_when_the_judge_is_killed(tmp_path, monkeypatch, extra_models):
    folders = Folders(tmp_path, extra_models)
    settings = Settings(voice=VoiceSettings(model=str(model_path())))
    with Pulse() as pulse, Play.open(folders, settings) as play:
        for name, value in pulse.env.items():
            monkeypatch.setenv(name, value)
        with VoiceIO(settings, folders, lambda: None, play.interpreter) as audio:
            play.turn(Line("take this down"))
            audio.expect(play.expectation())
            wait_until(lambda: audio.status.listening == "dictation", "listening")
            pulse.say("the captain lied to us", "rms")
            assert wait_until(audio.poll, "the words")[0].words == "The captain lied to us."
            os.kill(child("judge"), signal.SIGKILL)
            pulse.say("and we know why", "rms")
            assert wait_until(audio.poll, "the words")[0].words == "and we know why"
            assert "judge" not in children(os.getpid())


def test_a_note_with_a_pause_is_whole_and_a_full_quota_is_told(tmp_path, monkeypatch):
    (tmp_path / "recordings").mkdir()
    (tmp_path / "recordings/000001-abcdef.wav").write_bytes(bytes(1_000_000))
    parts = ("arbiter, note, the captain lied to us", "and we know why")
    first, rest = (soundfile.read(recording(each, "rms"))[0] for each in parts)
    soundfile.write(note := tmp_path / "note.wav", np.r_[first, np.zeros(20_000), rest], 16_000)
    settings = Settings(voice=VoiceSettings(model=str(model_path()), recordings_mb=1))
    with Pulse() as pulse, Play.open(Folders(tmp_path, tmp_path), settings) as play:
        for name, value in (pulse.env | {"SDL_VIDEODRIVER": "dummy"}).items():
            monkeypatch.setenv(name, value)
        with Kiosk(play, (800, 480)) as kiosk:
            audio = kiosk.audio

            def until(condition, what):
                return wait_until(condition, what, step=kiosk.step)

            until(lambda: audio.status.listening == "wake-word", "listening")
            audio.stop()
            pulse.wait_for_quiet(0.5)
            pulse.play(note)
            until(
                lambda: "cannot keep" in " ".join(e.text for e in kiosk.window.canvas.written),
                "the notice",
            )
            until(lambda: "cannot keep" in (audio._speaker.line or ""), "it to be spoken")
            assert "lied to us and we know why" in str(play.view.latest(1))


def test_a_listener_kept_from_running_does_not_blame_the_microphone(start, monkeypatch):
    reports, receive = [], VoiceIO._receive
    monkeypatch.setattr(VoiceIO, "_receive", lambda a, m: (reports.append(m), receive(a, m)))
    pulse, audio = start()
    wait_until(lambda: audio.status.listening == "wake-word", "listening")
    # As on a machine that stands still: the listener runs again before the sound server does.
    pids = child("hearing"), pulse.server.pid
    for pid in reversed(pids):
        os.kill(pid, signal.SIGSTOP)
        time.sleep(0.2)
    time.sleep(STALL)
    for pid in pids:
        os.kill(pid, signal.SIGCONT)
        time.sleep(0.1)
    assert hears(pulse, audio)
    assert not [each for each in reports if isinstance(each, Hearing) and each.trouble]


def test_it_ignores_its_own_voice_but_can_be_told_to_stop(start):
    pulse, audio = start(speech=SpeechSettings(volume=50))
    pulse.echo()
    wait_until(lambda: audio.status.listening == "wake-word", "listening")
    audio.say("Say arbiter, spark. Say arbiter, stop.")
    pulse.wait_for_sound()
    wait_until(lambda: not audio.status.speaking, "the end of the line")
    audio.say(LONG)
    pulse.wait_for_sound(since=pulse.sounded() + 1.5)
    assert audio.poll() == []
    pulse.say("arbiter, stop", "rms")
    assert wait_until(audio.poll, "the interruption") == [Heard("stop")]
    assert audio.status.speaking
    audio.stop()
    assert not audio.status.speaking
    pulse.wait_for_quiet()
    assert pulse.sounded() < 40


def test_volume_recordings_and_a_killed_voice(start, tmp_path):
    pulse, audio = start(DEAF)

    def loudest(act):
        before, at = pulse.sounded(), len(pulse.sound)
        act()
        pulse.wait_for_sound(since=before)
        wait_until(lambda: not audio.status.speaking, "the end of the line")
        pulse.wait_for_quiet(0.3)
        return np.frombuffer(bytes(pulse.sound[at:]), np.int16).max()

    loud = loudest(lambda: audio.say("An opportunity."))
    os.kill(killed := child("speaking"), signal.SIGKILL)
    wait_until(lambda: child("speaking") != killed, "a new child")
    audio.configure(Settings(voice=DEAF, speech=SpeechSettings(volume=40)))
    assert loudest(lambda: audio.say("An opportunity!")) < loud / 2
    assert audio.status.speaker == ""

    (tmp_path / "recordings").mkdir()
    (tmp_path / "recordings/note.wav").write_bytes(recording("the bridge is out").read_bytes())
    assert loudest(lambda: audio.play("note.wav"))
    sound = to_pcm(np.concatenate([*read_frames(recording("the bridge is out"))]))
    kept = Recordings(tmp_path / "recordings").keep((sound,), 1)
    for name in ("note.wav", kept):
        audio.play(name)
        wait_until(lambda: audio._speaker.line == "", "the recording, and no word of a fault")
        audio.stop()
    assert loudest(lambda: audio.play("gone.wav"))


def test_devices_are_chosen_by_name(start):
    pulse, audio = start(replace(start.hearing, microphone="PULS"), SpeechSettings(speaker="MIC"))
    assert hears(pulse, audio)
    assert sorted(speakers()) == ["mic", "spk"]
    assert audio.status.speaker == ""
    audio.say(LONG)
    wait_until(lambda: pulse.playing_to("mic"), "the named speaker")

    voice, speech = replace(start.hearing, microphone="Yeti"), SpeechSettings(speaker="HDMI")
    audio.configure(Settings(voice=voice, speech=speech))
    wait_until(lambda: audio.status.microphone == "No microphone is called 'Yeti'.", "trouble")
    wait_until(lambda: audio.status.speaker == "No speaker is called 'HDMI'.", "trouble")
    audio.say(LONG)
    assert not audio.status.speaking


def test_a_model_installed_later_is_found(start, tmp_path):
    pulse, audio = start(VoiceSettings(model=str(tmp_path / "model")))
    assert "run 'bound-kiosk model'" in wait_until(lambda: audio.status.microphone, "the trouble")
    (tmp_path / "model").symlink_to(model_path())
    assert hears(pulse, audio)
    audio.configure(Settings(voice=DEAF))
    assert audio.status.listening == "off"
    assert "hearing" not in children(os.getpid())


def test_missing_libraries_get_a_sentence_each(start, tmp_path, monkeypatch):
    """The children run with the system's two libraries hidden from them."""
    (tmp_path / "sitecustomize.py").write_text(
        "import ctypes, ctypes.util\n"
        "find, load = ctypes.util.find_library, ctypes.cdll.LoadLibrary\n"
        "ctypes.util.find_library = lambda name: None if 'portaudio' in name else find(name)\n"
        "ctypes.cdll.LoadLibrary = lambda name: load(name.replace('espeak', 'absent'))\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    _, audio = start()
    audio.say("Is anyone there?")
    assert "libportaudio2" in wait_until(lambda: audio.status.microphone, "the trouble")
    assert "espeak-ng" in wait_until(lambda: audio.status.speaker, "the trouble")
    wait_until(lambda: not audio.status.speaking, "the line to be given up")


def test_a_child_that_hangs_is_replaced():
    messages = []
    supervisor = Child("kiosk.voice.speaking.worker", messages.append, patience=0.5)
    supervisor.start()
    try:
        os.kill(pid := child("speaking"), signal.SIGSTOP)
        wait_until(lambda: len(messages) >= 3 and not is_running(pid), "a new child")
    finally:
        supervisor.close()
    assert [type(message) for message in messages[:3]] == [Started, Stopped, Started]


def test_children_die_with_a_killed_kiosk(tmp_path):
    code = (
        "import pathlib, sys\n"
        "from kiosk.common.config import folders\n"
        "from kiosk.common.config.settings import Settings, VoiceSettings\n"
        "from kiosk.app.voice_io import VoiceIO\n"
        "settings = Settings(voice=VoiceSettings(model=sys.argv[1]))\n"
        "VoiceIO(settings, folders.Folders(pathlib.Path()), lambda: None)\n"
        "input()"
    )
    command = [sys.executable, "-c", code, model_path()]
    with (
        Pulse() as pulse,
        subprocess.Popen(command, env=os.environ | pulse.env, stdin=subprocess.PIPE) as kiosk,
    ):
        pulse.wait_for_listener()
        pids = children(kiosk.pid).values()
        assert len(pids) == 2
        kiosk.kill()
        wait_until(lambda: not any(map(is_running, pids)), "the children to die")
