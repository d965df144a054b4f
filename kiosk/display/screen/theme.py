"""The screen's colours. Every text colour has a contrast of 7:1 on its backgrounds."""

from kiosk.messages.reply import Tone

Colour = tuple[int, int, int]

GROUND: Colour = (15, 12, 11)
GLOW: Colour = (33, 26, 21)
PLATE: Colour = (38, 31, 26)
RULE: Colour = (78, 64, 46)
PARCHMENT: Colour = (240, 229, 203)
FADED: Colour = (190, 177, 152)
GOLD: Colour = (226, 183, 92)
BRASS: Colour = (150, 117, 56)
WAX: Colour = (134, 22, 26)  # tags, badges and keys; the seal itself is shaded in wax.py
EMBER: Colour = (255, 150, 132)  # wax red, light enough to read
INK: Colour = (24, 18, 14)

TONES: dict[Tone, Colour] = {"plain": PARCHMENT, "good": GOLD, "bad": EMBER}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
