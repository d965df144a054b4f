"""Small signs, drawn on a square of 100."""

from functools import lru_cache

import pygame

from kiosk.art.pen import Pen, polar
from kiosk.display.screen.sprites import inked, surface
from kiosk.display.screen.theme import Colour

_FILLS = {
    "previous": ("M74 14 L18 50 L74 86",),
    "next": ("M26 14 L82 50 L26 86",),
    "lozenge": ("M50 4 L96 50 L50 96 L4 50",),
    "spark": ("M50 0 Q56 44 100 50 Q56 56 50 100 Q44 56 0 50 Q44 44 50 0",),
    "back": ("M42 6 L6 34 L42 62",),
    "speaker": ("M6 36 L26 36 L52 12 L52 88 L26 64 L6 64",),
    "printer": (
        "M6 34 L94 34 L94 72 L78 72 L78 54 L22 54 L22 72 L6 72",
        "M28 8 L72 8 L72 27 L28 27",
    ),
    "disk": ("M18 6 L66 6 L84 24 L84 94 L18 94",),
    "capital": ("M50 8 L92 54 L67 54 L67 90 L33 90 L33 54 L8 54",),
    "paused": ("M22 12 L42 12 L42 88 L22 88", "M58 12 L78 12 L78 88 L58 88"),
    "drop": ("M50 4 C44 26 18 42 18 64 C18 104 82 104 82 64 C82 42 56 26 50 4",),
}
_LINES = {
    "oracle": (("M5 50 Q50 -2 95 50 Q50 102 5 50", 9),),
    "back": (("M36 34 L62 34 C98 36 98 84 62 86 L36 86", 13),),
    "microphone": (("M50 20 L50 46", 32), ("M19 46 C20 86 80 86 81 46", 8), ("M50 78 L50 94", 9)),
    "speaker": (("M66 34 Q76 50 66 66", 8), ("M80 20 Q102 50 80 80", 8)),
    "printer": (("M32 64 L68 64 L68 92 L32 92 L32 64", 7),),
    "opens": (("M36 16 L68 50 L36 84", 13),),
    "done": (("M10 54 L38 82 L90 20", 15),),
    "space": (("M10 52 L10 76 L90 76 L90 52", 11),),
    "versus": (
        ("M12 10 L86 88", 10),
        ("M88 10 L14 88", 10),
        ("M12 60 L42 88", 9),
        ("M88 60 L58 88", 9),
    ),
    "box": (("M12 12 L88 12 L88 88 L12 88 L12 12", 10), ("M32 52 L46 68 L70 32", 11)),
    "frame": (("M5 5 L95 5 L95 95 L5 95 L5 5", 6),),
    "cross": (("M26 24 Q48 52 76 76", 13), ("M76 24 Q48 46 24 76", 13)),
    "stakes": (("M20 8 L20 94", 11), ("M22 16 L84 34 L22 54 L34 34 L62 34", 15)),
    "roll": (("M18 10 L82 10 L90 18 L90 82 L82 90 L18 90 L10 82 L10 18 L18 10", 9),),
}
_DISCS = {
    "oracle": ((50, 50, 15),),
    "roll": ((32, 32, 9), (50, 50, 9), (68, 68, 9)),
    "ok": ((50, 50, 36),),
    "disc": ((50, 50, 49),),
    "buttons": ((27, 27, 19), (73, 27, 19), (27, 73, 19), (73, 73, 19)),
}
_ALIASES = {"talk": "microphone"}


@lru_cache(maxsize=128)
def icon(name: str, size: int, colour: Colour, struck: bool = False) -> pygame.Surface:
    name, pen = _ALIASES.get(name, name), Pen(size)
    for outline in _FILLS.get(name, ()):
        pen.fill(outline)
    for course, width in _LINES.get(name, ()):
        pen.line(course, width)
    for x, y, radius in _DISCS.get(name, ()):
        pen.disc((x, y), radius)
    if name == "binding":
        pen.ring((31, 50), 24, 11)
        pen.ring((69, 50), 24, 11)
    elif name == "seal":
        pen.fill([polar(43 + 6 * (n % 2), n / 20) for n in range(20)])
        pen.ring((50, 50), 24, 8, cut=True)
    if struck:
        pen.line("M10 92 L90 8", 24, cut=True)
        pen.line("M10 92 L90 8", 9)
    return surface(inked(pen.mask(), colour))
