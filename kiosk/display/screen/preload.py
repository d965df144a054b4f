"""Draws the commonest letters and dice ahead of need, so that a first answer is as quick as any."""

from collections.abc import Iterator
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from kiosk.art.fonts import Face
from kiosk.display.screen import die_faces
from kiosk.display.screen.canvas import Metrics
from kiosk.messages.reply import Die

_SIZES: dict[Face, tuple[int, ...]] = {
    "serif": (21, 18, 19, 20, 22),
    "serif-bold": (124, 100, 80, 60, 44, 36, 34, 27, 23, 22, 21, 20, 19, 18, 17),
    "serif-italic": (28, 26, 25, 23, 21, 19),
    "sans": (15, 16, 17, 14, 20, 24),
    "sans-bold": (16, 15, 24),
}
_LETTERS = f"{ascii_letters}{digits}.,?:'%"
# Each pair of letters is measured once, for its kerning. These hold the common ones.
_PAIRS = (
    *(first.join(half) for first in ascii_lowercase for half in ("abcdefghijklm", "nopqrstuvwxyz")),
    *(f"{first} {first}. {first}, {first}? {first}: " for first in ascii_lowercase + digits),
    *(first + f" {first}".join(("", *"aehilnorux")) for first in ascii_uppercase),
    *(first.join("ACEILNORST") for first in ascii_uppercase),
)
_LARGEST = 150  # pixels; larger letters cost more to keep than they save


def warm(m: Metrics) -> Iterator[object]:
    """Fill the caches in steps of a millisecond or two, so that a press never waits long."""
    for face in range(1, 7):
        for size in (108, 96):
            yield die_faces.sprite(Die(face), m.px(size))
            yield die_faces.sprite(Die(face, "plain"), m.px(size))
    for typeface, sizes in _SIZES.items():
        for pairs in _PAIRS:
            yield m.body(typeface, 20).width(pairs)
        for font in (m.body(typeface, size) for size in sizes):
            for start in range(0, len(_LETTERS) if font.size <= _LARGEST else 0, 6):
                yield font.mask(_LETTERS[start : start + 6])
