"""Listening in, with the real models, on synthetic speech."""

import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from kiosk.app.recorded_play import RecordedPlay
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import KioskSettings, VoiceSettings
from kiosk.language.overheard import Overheard, Part
from kiosk.messages.request import Line, Request
from kiosk.play import Play
from kiosk.voice.frames import RATE
from kiosk.voice.hearing import listener
from tests.support.speech import model_path, recording


def joined(path, *parts):
    """Words, seconds of silence, or samples."""

    def sound(part):
        if isinstance(part, str):
            return soundfile.read(recording(part, "rms"))[0]
        return part if isinstance(part, np.ndarray) else np.zeros(round(part * RATE))

    samples = np.concatenate([sound(each) for each in (0.6, *parts)])
    hiss = 3e-4 * np.random.default_rng(1).standard_normal(len(samples))
    soundfile.write(path, samples + hiss, RATE)
    return path


@pytest.fixture(scope="module")
def loaded(tmp_path_factory, extra_models):
    settings = Settings(voice=VoiceSettings(model=str(model_path())))
    with Play.open(Folders(tmp_path_factory.mktemp("in"), extra_models), settings) as play:
        yield play, RecordedPlay(play)


@pytest.fixture
def hear(loaded, tmp_path):
    play, recorded = loaded
    for command in ("resume", "cancel", "listen in"):
        play.turn(Request(command))
    return lambda *parts: [r for _, _, r in recorded.play(joined(tmp_path / "said.wav", *parts))]


def commands(replies):
    return [each.command for reply in replies for each in (*reply.before, reply)]


def test_narration_questions_and_phrases_need_no_wake_word(hear):
    replies = hear(
        "I walk down to the harbour.", 0.7, "Is the ship still there? Unlikely.", 1, "spark"
    )
    assert commands(replies) == ["narrate", "oracle", "spark"]
    assert "down to the harb" in replies[0].result["words"]
    assert replies[1].result["likelihood"] == "unlikely"


@pytest.mark.parametrize(
    ("first", "pause", "rest"),
    [("I open the door and", 4, "step inside"), ("The captain looks at me", 2, "for a long time")],
)
def test_a_pause_for_thought_does_not_cut_a_sentence(hear, first, pause, rest):
    (reply,) = hear(first, pause, rest)
    assert reply.result["words"] == f"{first} {rest}."


def test_nor_a_question_from_its_end_or_its_odds(hear):
    (reply,) = hear("Is there a guard at the", 2, "gate?", 1, "Likely.")
    assert reply.result["likelihood"] == "likely"
    assert "Is there a guard at the gate?" in reply.card.detail


def test_a_word_that_ends_a_sentence_is_not_a_command(hear):
    assert commands(hear("I cry out for some food and", 1, "help")) == ["narrate"]


def test_a_change_in_free_words_is_asked_about(hear, loaded):
    line = "Add a knife to my gear."
    (asked,) = hear(line)
    assert (bool(asked.guess), loaded[0].view.campaign.things) == (True, [])
    hear("yes")
    hear(f"Arbiter, {line}")
    assert sum(each.count for each in loaded[0].view.campaign.things) == 2


def test_silence_clatter_and_music_write_nothing(hear):
    chance, time = np.random.default_rng(3), np.arange(RATE // 2) / RATE
    clatter = [0.3 * chance.standard_normal(len(time)) * np.exp(-time * 20) for _ in range(6)]
    notes = [
        sum(0.1 / n * np.sin(2 * np.pi * pitch * n * time) for n in range(1, 7)) * np.exp(-3 * time)
        for pitch in (220, 247, 262, 294, 330, 294, 262, 220)
    ]
    assert hear(2, *clatter, 1, *notes) == []


def test_no_sound_is_stored(hear, loaded):
    assert commands(hear("Arbiter, note, the key is made of bone")) == ["note"]
    assert not loaded[0].folders.recordings.exists()


def test_long_quiet_ends_it(hear, loaded, monkeypatch):
    for module in (listener, sys.modules["kiosk.app.speech_queue"]):
        monkeypatch.setattr(module, "FOR_GOOD", 8.0)
    told, ended = hear("The tide goes out.", 9)
    assert (told.command, ended.say[:27]) == ("narrate", "I have stopped listening in")
    assert hear("The tide comes in.") == []


@pytest.fixture
def solo(tmp_path, extra_models):
    with Play.open(Folders(tmp_path, extra_models), Settings()) as play:
        play.has_a_microphone()
        play.turn(Line("I wake."))
        play.turn(Line("listen in"))
        assert play.expectation().listening_in
        yield play


@pytest.mark.parametrize("line", ["stop listening", "pause", "end session", "table mode"])
def test_it_says_when_it_ends(solo, line):
    assert "I have stopped listening in" in solo.turn(Line(line)).say
    solo.turn(Line("resume"))
    assert not solo.expectation().listening_in


def test_it_does_not_outlast_a_restart(solo):
    solo.close()
    with Play.open(solo.folders, Settings()) as again:
        assert not again.expectation().listening_in


@pytest.mark.parametrize(
    ("lines", "guest", "models", "cause"),
    [
        (["table mode"], False, True, "solo play"),
        ([], True, True, "guest mode"),
        ([], False, False, "Moonshine"),
    ],
)
def test_it_is_refused_with_the_cause(tmp_path, extra_models, lines, guest, models, cause):
    folders = Folders(tmp_path, extra_models if models else tmp_path)
    with Play.open(folders, Settings(kiosk=KioskSettings(guest))) as play:
        play.has_a_microphone()
        assert cause in [play.turn(Line(each)) for each in (*lines, "listen in")][-1].say
        assert not play.expectation().listening_in


def test_hear_plays_recordings_as_though_it_had_been_started(tmp_path, extra_models):
    options = "--data", tmp_path, "--extra-models", extra_models, "--model", model_path()
    file = joined(tmp_path / "said.wav", "The bell rings twice.")
    command = (
        sys.executable,
        "-m",
        "kiosk",
        "hear",
        "--play",
        "--listen-in",
        "--json",
        *options,
        file,
    )
    told = json.loads(subprocess.check_output(command))
    assert (told["command"], told["result"]["words"]) == ("narrate", "The bell rings twice.")


@pytest.mark.parametrize(
    "said",
    [
        "The captain says, where did you put the money?",
        "Who are you? she asks.",
        "She says, what is your name?",
        "Were too late the coach is on its side with one wheel still turning.",
        "Silence.",
    ],
)
def test_what_only_looks_like_a_request_is_written_whole(wren, said):
    [request] = Overheard(wren.play.interpreter()).meant(Part(said)).requests
    assert (request.command, request.words) == ("narrate", said)


def test_it_says_what_a_yes_would_do(wren):
    heard = Overheard(wren.play.interpreter()).meant(Part("Add a rope to my gear."))
    assert "rope" in wren.send(heard.requests).asks.prompt
