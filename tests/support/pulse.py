"""A real audio loop with no sound card: a private PulseAudio with two null sinks."""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from tests.support.speech import recording
from tests.support.waiting import DEADLINE, wait_until

RATE = 16_000
BLOCK = 160


class Pulse:
    """What is played to `mic` goes into the microphone; what comes out of `spk` is recorded."""

    def __init__(self, rate=48_000, channels=2):
        self._format = f"rate={rate} channels={channels} norewinds=1"
        # Short, because a socket's path has a low limit.
        self._home = Path(tempfile.mkdtemp(prefix="pulse-"))
        (self._home / ".asoundrc").write_text("pcm.!default pulse\nctl.!default pulse\n")
        (self._home / "client.conf").write_text("autospawn = no\n")
        self.env = {
            "HOME": str(self._home),
            "XDG_RUNTIME_DIR": str(self._home),
            "PULSE_CLIENTCONFIG": str(self._home / "client.conf"),
            "PULSE_SERVER": f"unix:{self._home}/socket",
            "PULSE_SINK": "spk",
            "PULSE_SOURCE": "mic.monitor",
            "SDL_AUDIODRIVER": "pulseaudio",
        }
        self._processes = []
        self._loud = self._quiet = 0
        self.sound = bytearray()  # all that the speaker has played, 16-bit at 16 kHz
        self.onsets = []  # time.monotonic() at each start of sound

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._home, ignore_errors=True)

    def start(self):
        modules = [
            f"module-null-sink sink_name={name} sink_properties=device.description={name} "
            + self._format
            for name in ("spk", "mic")
        ] + [f"module-native-protocol-unix socket={self._home}/socket auth-anonymous=1"]
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        self.server = self._spawn("pulseaudio", *options, *(f"--load={each}" for each in modules))
        wait_until(lambda: "mic" in self._list("sinks"), "PulseAudio to start")
        options = ["--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=10"]
        recorder = self._spawn("parec", "-d", "spk.monitor", *options, stdout=subprocess.PIPE)
        threading.Thread(target=self._record, args=(recorder.stdout,), daemon=True).start()
        wait_until(lambda: self._list("source-outputs"), "the speaker to be recorded")

    def stop(self):
        while self._processes:
            process = self._processes.pop()
            process.kill()
            process.wait()

    def echo(self):
        """From now on the microphone hears the speaker, as it does in a room."""
        module = ["module-loopback", "source=spk.monitor", "sink=mic", "latency_msec=30"]
        self._run("pactl", "load-module", *module).check_returncode()

    def wait_for_listener(self):
        def listening():
            rows = [line.split("\t") for line in self._list("sources").splitlines()]
            index = next(row[0] for row in rows if row[1] == "mic.monitor")
            outputs = [line.split("\t") for line in self._list("source-outputs").splitlines()]
            return [row[0] for row in outputs if row[1] == index]

        def steadily():
            # PortAudio opens each device for a moment as it starts.
            first = listening()
            time.sleep(0.3)
            return first and first == listening()

        wait_until(steadily, "the microphone to be opened")

    def playing_to(self, sink):
        rows = [line.split("\t") for line in self._list("sinks").splitlines()]
        index = next(row[0] for row in rows if row[1] == sink)
        return any(line.split("\t")[1] == index for line in self._list("sink-inputs").splitlines())

    def say(self, text, voice="slt"):
        self.play(recording(text, voice))

    def play(self, path):
        self._run("paplay", "-d", "mic", "--latency-msec=200", path).check_returncode()

    def sounded(self):
        """Seconds of sound out of the speaker so far."""
        return self._loud * BLOCK / RATE

    def wait_for_sound(self, since=0.0):
        """Waits for more sound than any cue makes."""
        wait_until(lambda: self.sounded() > since + 0.3, "sound from the speaker")

    def wait_for_quiet(self, seconds=0.8):
        wait_until(lambda: self._quiet * BLOCK / RATE >= seconds, "the speaker to fall silent")

    def _record(self, stream):
        with stream:
            while len(block := stream.read(2 * BLOCK)) == 2 * BLOCK:
                self.sound += block
                if np.abs(np.frombuffer(block, np.int16).astype(int)).max() > 30:
                    if self._quiet:
                        self.onsets.append(time.monotonic())
                    self._loud, self._quiet = self._loud + 1, 0
                else:
                    self._quiet += 1

    def _spawn(self, *command, stdout=subprocess.DEVNULL):
        environment = os.environ | self.env
        process = subprocess.Popen(
            command, env=environment, stdout=stdout, stderr=subprocess.DEVNULL
        )
        self._processes.append(process)
        return process

    def _run(self, *command):
        return subprocess.run(
            command, env=os.environ | self.env, capture_output=True, text=True, timeout=DEADLINE
        )

    def _list(self, kind):
        return self._run("pactl", "list", "short", kind).stdout
