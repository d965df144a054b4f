"""A small woodcut for each word of the Spark table."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from kiosk.art.pen import Pen, Point, mirrored, path, polar, symmetric


def _star(pen: Pen, centre: Point, reach: float, cut: bool = False) -> None:
    pen.fill([polar(reach * (0.3 if n % 2 else 1), n / 8, centre) for n in range(8)], cut)


def _debt(pen: Pen) -> None:
    """Scales that hang uneven."""
    pen.line("M50 14 L50 86", 5)
    pen.fill(symmetric("M50 76 Q48 87 32 88 L30 94"))
    pen.disc((50, 11), 5.5)
    pen.line("M20 33 L80 19", 4.5)
    for x, y in ((20, 33), (80, 19)):
        pen.line([(x - 14, y + 32), (x, y), (x + 14, y + 32)], 2.2)
        pen.fill(path(f"M{x - 18} {y + 31} Q{x} {y + 53} {x + 18} {y + 31}"))
    pen.disc((20, 57), 5.5)


def _stranger(pen: Pen) -> None:
    """Eyes under a hood."""
    pen.fill(symmetric("M50 4 C34 12 22 34 22 54 Q22 62 27 66 Q10 72 6 94"))
    pen.fill(symmetric("M50 22 C40 28 33 40 33 52 Q36 66 50 75"), cut=True)
    pen.fill(symmetric("M50 27 C43 32 37 42 37 52 Q40 63 50 70"))
    for side in (path("M40 47 Q45 45 48 50 Q43 53 40 47"), path("M27 66 Q36 78 50 83 L50 95")):
        for points in (side, mirrored(side)):
            pen.line(points, 2.4, cut=True)


def _ruin(pen: Pen) -> None:
    """A broken column."""
    pen.fill("M22 79 L22 8 L31 17 L37 13 L44 29 L50 26 L56 40 L56 79")
    for x, top in ((30.5, 26), (39, 32), (47.5, 40)):
        pen.line([(x, top), (x, 73)], 2.6, cut=True)
    pen.line("M19 83 L59 83", 5)
    pen.line("M6 91 L94 91", 5)
    pen.fill("M66 70 L82 59 L86 67 L91 68 L94 77 L77 87")
    pen.line("M73 73 L81 67", 2.2, cut=True)
    pen.line("M78 80 L87 74", 2.2, cut=True)
    pen.fill("M65 42 L72 39 L74 47 L67 49")
    pen.fill("M61 24 L66 23 L65 29")


def _betrayal(pen: Pen) -> None:
    """A dagger through a heart."""
    pen.fill(symmetric("M50 44 C44 26 14 28 14 50 C14 66 38 74 50 85"))
    blade = symmetric("M50 24 L44 24 L44 58")
    pen.line([*blade, blade[0]], 5, cut=True)
    pen.fill(blade)
    pen.line("M50 30 L50 55", 1.8, cut=True)
    pen.fill(symmetric("M50 88 L45.5 85 L50 99"))
    pen.line("M33 20 Q50 26 67 20", 5)
    pen.line("M50 8 L50 22", 6)
    pen.disc((50, 6), 5)


def _hunger(pen: Pen) -> None:
    """An empty bowl, cracked, and its spoon."""
    pen.fill(symmetric("M50 36 C26 36 6 41 6 50 C8 70 22 80 35 84 L32 92"))
    pen.fill(symmetric("M50 40 C30 40 12 44 12 50 C12 56 30 60 50 60"), cut=True)
    pen.line("M58 52 L85 12", 12, cut=True)
    pen.fill("M53 54 L82 9 Q87 4 91 9 Q92 12 90 15 L57 56")
    pen.fill("M58 50 C48 42 34 52 38 61 L56 61 Q61 55 58 50")
    pen.line("M12 52 C16 57 30 61 50 61 C70 61 84 57 88 52", 2.4, cut=True)
    pen.line("M27 58 L32 66 L27 70 L34 77", 2.2, cut=True)
    pen.line("M36 85 L64 85", 2, cut=True)


def _sanctuary(pen: Pen) -> None:
    """A lantern."""
    pen.ring((50, 11), 7, 3.5)
    pen.fill(symmetric("M50 17 L44 17 Q40 28 22 34 L22 38"))
    pen.line("M30 37 L35 82 L65 82 L70 37", 4.5)
    pen.fill(symmetric("M50 82 L32 82 L27 93"))
    pen.fill(symmetric("M50 44 C47 54 41 58 41 66 Q42 75 50 75"))
    for ray in ("M20 48 L9 44", "M20 59 L6 59", "M22 70 L11 75"):
        pen.line(ray, 3.2)
        pen.line(mirrored(path(ray)), 3.2)


def _memory(pen: Pen) -> None:
    """An hourglass."""
    glass = path("M28 12 C26 38 45 42 46 50 C45 58 26 62 28 88")
    for side in (glass, mirrored(glass)):
        pen.line(side, 3.6)
    for y in (9, 91):
        pen.line([(20, y), (80, y)], 7)
    pen.fill(symmetric("M50 29 L35 27 Q39 36 50 44"))
    pen.fill(symmetric("M50 69 Q43 77 33 80 L33 85"))
    for y in (53, 59, 65):
        pen.disc((50, y), 1.6)


def _pursuit(pen: Pen) -> None:
    """The tracks of a hound."""
    pad = symmetric("M50 47 C42 47 42 55 37 59 C31 66 38 75 44 72 Q47 70 50 70")
    for x, y in ((29, 72), (71, 33)):
        pen.fill([(x + px - 50, y + py - 50) for px, py in pad])
        for dx, dy, lean in ((-19, -3, -2), (-7.5, -14, -1), (7.5, -14, 1), (19, -3, 2)):
            pen.line([(x + dx, y + dy + 1), (x + dx + lean / 2, y + dy - 3)], 10)
            tip = (x + dx + lean * 2, y + dy - 15)
            pen.fill([(x + dx - 3, y + dy - 4), tip, (x + dx + 3, y + dy - 4)])


def _offering(pen: Pen) -> None:
    """A drop above a chalice."""
    pen.fill(symmetric("M50 2 C47 10 42 14 42 20 Q43 27 50 27"))
    pen.fill(symmetric("M50 33 L22 33 C22 56 34 64 46 67 L46 80 Q44 89 30 91 L29 96"))
    pen.line("M20 41 L80 41", 2.4, cut=True)
    pen.line("M43 75 L57 75", 5)
    _star(pen, (50, 53), 8, cut=True)


def _silence(pen: Pen) -> None:
    """A finger to the lips."""
    pen.fill(symmetric("M50 27 C36 12 22 32 2 43 C16 53 26 66 50 66"))
    pen.line(symmetric("M2 43 Q26 46 38 42 Q45 42 50 45"), 2.8, cut=True)
    for width, cut in ((7, True), (0, False)):
        pen.line("M50 12 L50 80", 13 + width, cut)
        for x, top in ((62, 72), (72.5, 75), (82, 79)):
            pen.line([(x, top), (x, 86)], 10 + width, cut)
    pen.fill("M43 72 Q34 76 35 85 Q37 93 44 98 L79 98 Q87 93 87 85")
    pen.line("M56.8 70 L56.8 80", 1.6, cut=True)
    pen.line("M67.3 70 L67.3 82", 1.6, cut=True)
    pen.line("M77.3 73 L77.3 84", 1.6, cut=True)
    pen.line("M44 76 Q46 86 58 86", 1.8, cut=True)
    pen.line("M47 12 L47 18 Q50 20 53 18 L53 12", 1.4, cut=True)


def _contract(pen: Pen) -> None:
    """A sealed scroll."""
    pen.line("M24 12 L72 12 Q80 12 80 22 L80 86 L24 86 L24 12", 4)
    pen.fill("M24 10 C10 10 10 22 10 29 L24 29")
    for y, end in ((28, 69), (39, 69), (50, 58)):
        pen.line([(35, y), (end, y)], 3.4)
    pen.line("M33 72 Q38 58 39 70 Q40 78 48 68", 2.4)
    pen.disc((72, 74), 18, cut=True)
    pen.fill("M64 80 L58 97 L66 94 L70 99 L72 84 L75 99 L79 94 L87 97 L80 80")
    pen.fill([polar(13.5 + 1.4 * (n % 2), n / 24, (72, 74)) for n in range(24)])
    pen.ring((72, 74), 7.5, 2.2, cut=True)


def _flame(pen: Pen) -> None:
    pen.fill(
        "M50 96 C24 96 12 74 20 54 Q24 45 24 37 Q33 44 34 53 C32 32 52 24 48 3"
        " C66 14 70 32 66 47 Q74 42 75 31 C90 56 90 96 50 96"
    )
    pen.fill(
        "M50 90 C36 90 32 76 39 66 Q41 72 45 73 C43 62 52 57 52 47 C60 58 66 66 65 76 Q63 90 50 90",
        cut=True,
    )


def _bone(pen: Pen) -> None:
    pen.fill("M17 68 Q46 48 68 17 L83 32 Q54 52 32 83")
    for centre in ((15, 71), (29, 85), (71, 15), (85, 29)):
        pen.disc(centre, 11)
    pen.line("M66 13 Q69 9 73 10", 2, cut=True)
    pen.line("M10 69 Q13 65 17 66", 2, cut=True)


def _threshold(pen: Pen) -> None:
    """A door ajar under an arch."""
    pen.fill(symmetric("M50 4 C30 4 17 18 17 38 L17 80"))
    pen.fill(symmetric("M50 16 C37 16 29 25 29 38 L29 81"), cut=True)
    for n in range(-3, 3):
        turn = (n + 0.5) / 12
        pen.line([polar(20, turn, (50, 38)), polar(37, turn, (50, 38))], 1.8, cut=True)
    for y in (47, 63):
        pen.line([(10, y), (90, y)], 1.8, cut=True)
    pen.fill("M32 79 L32 38 Q33 26 49 27 L49 72")
    pen.disc((44.5, 53), 2, cut=True)
    pen.line("M13 85 L87 85", 4.5)
    pen.line("M5 93 L95 93", 4.5)


def _voice(pen: Pen) -> None:
    """A face that speaks."""
    pen.fill(
        "M6 92 L10 68 C-2 44 4 10 28 9 C44 9 48 22 48 33 L47 38 L56 51 L48 54 L50 59 L38 63"
        " L49 68 L47 72 Q49 82 38 81 L32 80 L31 92"
    )
    pen.line("M32 37 Q36 41 41 38", 2.2, cut=True)
    for radius in (16, 29, 42):
        pen.line([polar(radius, 0.16 + n * 0.015, (50, 63)) for n in range(13)], 4.2)


def _shadow(pen: Pen) -> None:
    """An eclipse."""
    for n in range(16):
        reach = 49 if n % 2 == 0 else 42
        pen.fill([polar(33, (n - 0.28) / 16), polar(reach, n / 16), polar(33, (n + 0.28) / 16)])
    pen.disc((50, 50), 30)
    pen.disc((50, 50), 26.5, cut=True)
    pen.disc((54, 48), 24.5)


def _oath(pen: Pen) -> None:
    """A raised hand."""
    pen.fill("M33 50 L76 50 L76 68 Q75 80 68 85 L68 96 L39 96 L39 85 Q28 78 24 68")
    for x, top in ((37.5, 17), (49, 9), (60.5, 14), (71.5, 27)):
        pen.line([(x, top), (x, 54)], 9.2)
    pen.line("M16 50 Q22 56 26 66 L38 78", 10)
    pen.line("M36 88 L72 88", 2.2, cut=True)
    _star(pen, (54, 66), 12, cut=True)


def _return(pen: Pen) -> None:
    """A serpent that bites its tail."""
    for n in range(140):
        share = n / 139
        pen.disc(polar(35, 0.09 + share * 0.85, (50, 53)), 1.8 + 5.6 * min(1, share * 2.2))
    for n in range(11):
        pen.disc(polar(35, 0.33 + n * 0.054, (50, 53)), 1.9, cut=True)
    pen.fill("M34 14 C42 2 58 4 69 14 L53 19 L64 28 C54 34 42 32 38 27")
    pen.line([polar(35, 0.035 + n / 100, (50, 53)) for n in range(7)], 3)
    pen.disc((49, 13), 2.3, cut=True)


def _any_word(pen: Pen) -> None:
    """A spark, for the words of a player's own table."""
    _star(pen, (46, 54), 42)
    _star(pen, (79, 21), 16)
    _star(pen, (80, 82), 9)


DRAWINGS: dict[str, Callable[[Pen], None]] = {
    "debt": _debt,
    "stranger": _stranger,
    "ruin": _ruin,
    "betrayal": _betrayal,
    "hunger": _hunger,
    "sanctuary": _sanctuary,
    "memory": _memory,
    "pursuit": _pursuit,
    "offering": _offering,
    "silence": _silence,
    "contract": _contract,
    "flame": _flame,
    "bone": _bone,
    "threshold": _threshold,
    "voice": _voice,
    "shadow": _shadow,
    "oath": _oath,
    "return": _return,
}


@lru_cache(maxsize=24)
def emblem(word: str, size: int) -> Image.Image:
    """A square mask, 255 where there is ink. It is cached: copy it before changing it."""
    pen = Pen(size)
    DRAWINGS.get(word.casefold(), _any_word)(pen)
    return pen.mask()
