"""A named speaker, through SDL and ALSA, on cards made of ALSA's own plug-ins."""

import os
import subprocess
import sys

import numpy as np
import pytest

# Each card writes what it plays to a pipe. `hdmi` takes only IEC958 frames, as a Pi's does, and
# `wide` only ten channels. As on a Pi with nothing on its first socket, the default cannot open.
CARDS = """
pcm.tape { type file  slave.pcm.type null  file "/dev/fd/PIPE"  format raw }
pcm.card_hdmi { type iec958  slave { pcm tape  format S16_LE } }
pcm.card_wide { type multi  slaves.a { pcm tape  channels 10 }  BINDINGS }
pcm.converted_hdmi {
    type plug
    slave.pcm { type iec958  slave { pcm card_hdmi  format IEC958_SUBFRAME_LE } }
    slave.channels 2
}
pcm.converted_wide { type plug  slave.pcm card_wide }
pcm.hw {
    @args [ CARD DEV ]  @args.CARD.type string  @args.DEV.type integer
    type empty  slave.pcm { @func concat  strings [ "card_" $CARD ] }
}
pcm.plughw {
    @args [ CARD DEV ]  @args.CARD.type string  @args.DEV.type integer
    type plug  slave.pcm { @func concat  strings [ "card_" $CARD ] }
}
pcm.sysdefault {
    @args [ CARD ]  @args.CARD.type string
    type empty  slave.pcm { @func concat  strings [ "converted_" $CARD ] }
}
namehint.pcm {
    a "hw:CARD=absent,DEV=0|Studio, Main\nDirect hardware device"
    b "hw:CARD=hdmi,DEV=0|vc4-hdmi-1, MAI PCM i2s-hifi-0\nDirect hardware device"
    c "hw:CARD=wide,DEV=0|Studio, Main\nDirect hardware device"
    d "hw:CARD=wide,DEV=3|Studio, Rear\nDirect hardware device"
}
""".replace("BINDINGS", " ".join(f"bindings.{n} {{ slave a  channel {n} }}" for n in range(10)))
PLAY = """
import os, signal, sys, time
from kiosk.voice.speaking.mixer import Mixer
from kiosk.voice.speaking.synthesis import _wav
signal.alarm(120)
mixer = Mixer(sys.argv[1])
assert "AUDIODEV" not in os.environ, "the next speaker would get this one's card"
mixer.play(_wav((8000).to_bytes(2, "little") * 2205, 22050), 100)
while mixer.busy:
    time.sleep(0.001)
mixer.close()
"""


def play(tmp_path, name, default=""):
    """The loudest sample that reached a card, and what the program complained of."""
    ours, theirs = os.pipe()
    (tmp_path / "alsa.conf").write_text(CARDS.replace("/PIPE", f"/{theirs}") + default)
    alsa = {"SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    command = [sys.executable, "-c", PLAY, name]
    with subprocess.Popen(
        command, env=os.environ | alsa, pass_fds=[theirs], stderr=subprocess.PIPE, text=True
    ) as program:
        os.close(theirs)
        loudest = 0
        with os.fdopen(ours, "rb") as tape:
            while block := tape.read(1 << 16):
                loudest = max(loudest, np.frombuffer(block, np.int16).max())
        return loudest, program.stderr.read()


@pytest.mark.parametrize("default", ["", "pcm.default.type null"], ids=["no default", "default"])
@pytest.mark.parametrize("name", ["HDMI", "Studio, Main (2)", "rear"])
def test_a_card_that_refuses_plain_mono_is_played_to(tmp_path, name, default):
    assert play(tmp_path, name, default) == (pytest.approx(8000, abs=100), "")


@pytest.mark.parametrize(
    ("name", "trouble"),
    [("Yeti", "No speaker is called 'Yeti'."), ("main", "'Studio, Main' cannot be opened.")],
)
def test_no_other_card_stands_in_for_the_named_one(tmp_path, name, trouble):
    loudest, complaint = play(tmp_path, name, "pcm.default converted_wide")
    assert (loudest, trouble in complaint) == (0, True)
