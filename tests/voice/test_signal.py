"""The arithmetic under the listener."""

import io

import numpy as np
import pytest
import soundfile

from kiosk.common.errors import KioskError
from kiosk.voice.frames import FRAME, RATE
from kiosk.voice.hearing import silero
from kiosk.voice.hearing.bigram_prior import BigramPrior
from kiosk.voice.hearing.echo import EchoFilter
from tests.support.speech import recording


def speech(text, voice):
    return soundfile.read(recording(text, voice), dtype="float32")[0]


@pytest.mark.parametrize("delay", [0.03, 0.31])
def test_the_kiosks_own_voice_is_turned_down_and_a_players_is_not(delay):
    own = speech("The rain has not stopped for nine days and the river is over the road.", "slt")
    player = speech("Hang on, whose turn is it now?", "rms")
    soundfile.write(file := io.BytesIO(), own, RATE, format="WAV")
    heard = np.concatenate([np.zeros(round(delay * RATE), np.float32), 0.3 * own, player])
    echo = EchoFilter()
    echo.expect(file.getvalue())
    left = np.concatenate(echo.clean(heard[: len(heard) // FRAME * FRAME].reshape(-1, FRAME)))
    settled, after = slice(2 * RATE, len(own)), slice(-len(player), None)
    assert left[settled].std() < heard[settled].std() / 5
    assert left[after].std() == pytest.approx(heard[after].std(), rel=0.1)


def test_a_grammars_odds_are_reckoned_as_vosk_reckons_them(recognizer):
    """With them taken out, one sound gets one score whatever else is in the grammar."""
    phrase, scores, bare = "arbiter roll my grant", [], []
    for others in ((), ("arbiter read my grant", "arbiter roll grey", "my my") * 90):
        decoder = recognizer.for_phrases(lines := (phrase, *others))
        heard = []
        for _ in range(8):  # Vosk dithers the sound, so each score is out by up to one
            decoder.feed(speech(phrase, "rms"))
            heard.append(decoder.finish()[0])
        assert {" ".join(each.texts) for each in heard} == {phrase}
        scores.append(np.mean([each.score for each in heard]))
        bare.append(scores[-1] + BigramPrior(lines).cost(heard[0].texts))
    assert scores[0] - scores[1] > 2.5
    assert bare[0] == pytest.approx(bare[1], abs=1)


def test_a_processor_that_cannot_run_the_voice_detector_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(silero, "_PROCESSOR", described := tmp_path / "cpuinfo")
    described.write_text("processor\t: 0\nflags\t\t: fpu sse4_2 avx\n")
    with pytest.raises(KioskError, match="lacks AVX2"):
        silero.Silero()
    described.write_text("processor\t: 0\nFeatures\t: fp asimd crc32\n")  # a Pi 4
    assert silero.Silero().feed(np.zeros(silero.CHUNK, np.float32)) < 0.1
