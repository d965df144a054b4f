"""The three short sounds. They are soft and brief, since the microphone hears them too."""

import array
import math

from kiosk.voice.messages import Cue

# Each note's pitch in hertz and length in seconds.
_NOTES: dict[Cue, tuple[tuple[float, float], ...]] = {
    "listening": ((587, 0.05), (880, 0.08)),
    "understood": ((1175, 0.06),),
    "not-understood": ((330, 0.08), (247, 0.12)),
}
_LOUDNESS = 7000
_ATTACK = 0.004


def cue_samples(cue: Cue, rate: int) -> bytes:
    """16-bit mono."""
    samples = array.array("h")
    for pitch, length in _NOTES[cue]:
        for index in range(round(length * rate)):
            time = index / rate
            envelope = min(time / _ATTACK, 1) * (1 - time / length) ** 2
            samples.append(round(_LOUDNESS * envelope * math.sin(math.tau * pitch * time)))
    return samples.tobytes()
