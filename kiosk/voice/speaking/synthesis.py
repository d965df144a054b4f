"""Text to sound, with pyttsx3 on espeak-ng or with Piper."""

import array
import functools
import io
import json
import os
import tempfile
import threading
import wave
from pathlib import Path
from typing import Protocol

from kiosk.common.errors import KioskError
from kiosk.common.extra_models import open_onnx
from kiosk.voice.messages import Synthesise, Synthesised

PIPER_RATE = 170  # words a minute, roughly, at a Piper voice's own pace
SILENT = 100  # of 32,767
TRIES = 5
THREADS = 2 if (os.cpu_count() or 1) > 2 else 1  # for Piper, leaving a core for the buttons
PAUSE = 0.2  # seconds after each sentence


class _Engine(Protocol):
    """A text-to-speech engine. `render` returns a WAV file's bytes."""

    def render(self, text: str, rate: int) -> bytes: ...


class Synthesiser:
    """Turns sentences into sound."""

    def __init__(self) -> None:
        self._engines: dict[str, _Engine] = {}

    def say(self, sentence: Synthesise) -> Synthesised:
        voice = sentence.voice
        try:
            if voice not in self._engines:
                self._engines[voice] = _Piper(voice) if voice else _Espeak()
        except KioskError as error:
            return Synthesised(sentence, b"", str(error))
        return Synthesised(
            sentence, _trim(self._engines[voice].render(sentence.text, sentence.rate))
        )


class _Espeak:
    """The espeak-ng engine, through pyttsx3."""

    def __init__(self) -> None:
        try:
            import pyttsx3

            _mend_overread()
            self._engine = pyttsx3.init("espeak")
            self._engine.setProperty("voice", "gmw/en")
        except (OSError, RuntimeError, ValueError) as error:
            raise KioskError("The kiosk cannot speak until espeak-ng is installed.") from error
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())

    def render(self, text: str, rate: int) -> bytes:
        # On a busy machine pyttsx3 can save an empty file, or fall back to its last rate.
        wav = b""
        for _ in range(TRIES):
            # A file with no name cannot be left behind with a revealed secret in it.
            with tempfile.TemporaryFile() as file:
                self._finished.clear()
                self._set_rate(rate)
                self._engine.save_to_file(text, f"/dev/fd/{file.fileno()}")
                self._engine.runAndWait()
                self._finished.wait(5)
                wav = _trim(file.read())
            if wav and self._engine.getProperty("rate") == rate:
                break
        return wav

    def _set_rate(self, rate: int) -> None:
        """Set the rate directly. Through pyttsx3's queue, it is lost if espeak-ng is slow."""
        from pyttsx3.drivers import _espeak

        if self._engine.getProperty("rate") != rate:
            _espeak.SetParameter(_espeak.RATE, rate, 0)
            _espeak.Synchronize()


@functools.cache
def _mend_overread() -> None:
    """pyttsx3 tells espeak-ng that a text is ten times its size, which can crash it."""
    from pyttsx3.drivers import _espeak

    synthesise = _espeak.cSynth
    _espeak.cSynth = lambda text, _, *rest: synthesise(text, len(text) + 1, *rest)


class _Piper:
    """The Piper engine, with one voice loaded."""

    def __init__(self, voice: str) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # importing Piper loads ONNX Runtime
        try:
            import piper
        except ImportError as error:
            raise KioskError("A Piper voice needs the kiosk's 'piper' extra installed.") from error
        try:
            file = Path(voice).expanduser()
            config = piper.PiperConfig.from_dict(json.loads(Path(f"{file}.json").read_bytes()))
            self._voice = piper.PiperVoice(
                config=config, session=open_onnx(file, threads=THREADS, pooled=False)
            )
        except (OSError, ValueError, KeyError, KioskError) as error:
            raise KioskError(
                f"The Piper voice {voice} cannot be loaded: it needs .onnx and .onnx.json files."
            ) from error
        self._config = piper.SynthesisConfig

    def render(self, text: str, rate: int) -> bytes:
        chunks = self._voice.synthesize(text, self._config(length_scale=PIPER_RATE / rate))
        return _wav(b"".join(c.audio_int16_bytes for c in chunks), self._voice.config.sample_rate)


def _trim(wav: bytes) -> bytes:
    """Trim the silence from both ends, and add a fixed pause after the last word."""
    if not wav:
        return b""
    with wave.open(io.BytesIO(wav)) as file:
        rate = file.getframerate()
        samples = array.array("h", file.readframes(file.getnframes()))
    start = next((i for i, value in enumerate(samples) if abs(value) > SILENT), None)
    if start is None:
        return b""
    end = next(i for i in range(len(samples), 0, -1) if abs(samples[i - 1]) > SILENT)
    return _wav(samples[start:end].tobytes() + bytes(2 * round(rate * PAUSE)), rate)


def _wav(samples: bytes, rate: int) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples)
    return buffer.getvalue()
