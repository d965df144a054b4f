"""ALSA's outputs, under the names that SDL gives them."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, takewhile


def converting_outputs() -> dict[str, str]:
    """For each of SDL's names for a raw `hw:` output, the ALSA device that converts for it.

    Raw, a Pi's HDMI takes only IEC958 frames, and some cards refuse mono.
    """
    outputs = {}
    seen: Counter[str] = Counter()
    for name, description, direction in _hints():
        raw = re.fullmatch(r"hw:CARD=(.+),DEV=(\d+)", name)
        if not raw or direction == "Input":
            continue
        title = description.partition("\n")[0]
        seen[title] += 1
        if seen[title] > 1:
            title += f" ({seen[title]})"
        # Only sysdefault knows a card's own needs, such as IEC958, but it is for the first device.
        outputs[title] = f"sysdefault:CARD={raw[1]}" if raw[2] == "0" else f"plug{name}"
    return outputs


def _hints() -> Iterator[tuple[str, str, str]]:
    """The name, description and direction of each device, as `aplay -L` lists them."""
    try:
        alsa = ctypes.CDLL("libasound.so.2")
    except OSError:
        return
    alsa.snd_device_name_get_hint.restype = ctypes.POINTER(ctypes.c_char)

    def field(hint: int, key: bytes) -> str:
        text = alsa.snd_device_name_get_hint(ctypes.c_void_p(hint), key)
        value = ctypes.string_at(text) if text else b""
        alsa.free(text)
        return value.decode(errors="replace")

    hints = ctypes.POINTER(ctypes.c_void_p)()
    if alsa.snd_device_name_hint(-1, b"pcm", ctypes.byref(hints)) < 0:
        return
    try:
        for hint in takewhile(bool, (hints[index] for index in count())):
            yield field(hint, b"NAME"), field(hint, b"DESC"), field(hint, b"IOID")
    finally:
        alsa.snd_device_name_free_hint(hints)
