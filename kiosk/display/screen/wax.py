"""A Deal's wax seal, whole or broken, and a Spark's medallion."""

from functools import lru_cache

import pygame
from PIL import Image, ImageChops, ImageFilter

from kiosk.art.emblems import emblem
from kiosk.art.pen import Pen, mirrored, path, polar
from kiosk.art.sigil import crack, sigil, wax
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import Canvas
from kiosk.display.screen.sprites import inked, shaded, surface
from kiosk.messages.reply import Seal

_GILT = (250, 218, 140), (190, 140, 58)


def _relief(heights: Image.Image, reach: int, strength: float) -> tuple[Image.Image, Image.Image]:
    """The highlight and shadow masks of a height map that is lit from the upper left."""
    soft = heights.filter(ImageFilter.BoxBlur(reach)).filter(ImageFilter.BoxBlur(reach / 2))
    behind = ImageChops.offset(soft, reach, reach)
    lit, dark = ImageChops.subtract(soft, behind), ImageChops.subtract(behind, soft)
    return lit.point(lambda v: round(v * strength)), dark.point(lambda v: round(v * strength * 1.5))


@lru_cache(maxsize=3)
def _pressed(seal: Seal, size: int) -> Image.Image:
    pool, device = wax(seal, size), sigil(seal, size)
    hollow = Pen(size)
    hollow.disc((50, 50), 40)
    image = shaded(pool, (186, 40, 38), (122, 18, 24))
    image.alpha_composite(shaded(hollow.mask(), (118, 16, 22), (146, 26, 28)))
    lit, dark = _relief(ImageChops.subtract(pool, hollow.mask()), max(1, size // 60), 1.1)
    image.alpha_composite(inked(dark, (46, 4, 8)))
    image.alpha_composite(inked(lit, (255, 168, 146)))
    drop = max(1, size // 110)
    image.alpha_composite(inked(ImageChops.offset(device, drop, drop), (58, 6, 10)))
    image.alpha_composite(shaded(device, *_GILT))
    image.putalpha(pool)
    return image


@lru_cache(maxsize=3)
def _whole(seal: Seal, size: int) -> pygame.Surface:
    return surface(_pressed(seal, size))


@lru_cache(maxsize=2)
def _halves(seal: Seal, size: int) -> tuple[pygame.Surface, pygame.Surface]:
    course = [(x * 100, y * 100) for x, y in crack(seal)]
    edge = Pen(size)
    edge.line(course, 2.6)
    whole = _pressed(seal, size)
    raw = Image.alpha_composite(whole, inked(edge.mask(), (206, 72, 60)))
    halves = []
    for side in (0, 100):
        half = Pen(size)
        half.fill([(side, 0), *course, (side, 100)])
        raw.putalpha(ImageChops.multiply(whole.getchannel("A"), half.mask()))
        halves.append(surface(raw))
    return halves[0], halves[1]


@lru_cache(maxsize=3)
def _ribbon(size: int) -> pygame.Surface:
    tails, seams = Pen(size), Pen(size)
    for side in (list, mirrored):
        tails.fill(side(path("M27 55 L46 63 L34 99 L27 88 L14 91")))
        seams.line(side(path("M30 58 L19 87")), 0.7)
        seams.line(side(path("M42.5 64 L33.5 92")), 0.7)
    image = shaded(tails.mask(), (20, 12, 4), (214, 160, 72))
    image.alpha_composite(inked(seams.mask(), (112, 82, 34)))
    return surface(image)


def draw_seal(canvas: Canvas, seal: Seal, centre: tuple[int, int], size: int) -> None:
    """Draw the seal. A whole one animates being stamped; a broken one shakes, then splits."""
    across = round(size * 0.84)
    x, y = centre[0], centre[1] - (size - across) // 2
    canvas.stamp(_ribbon(size), centre)
    if not seal.broken:
        lifted = max(0.0, 1 - canvas.motion * 2) ** 2
        whole = _whole(seal, across)
        canvas.stamp(
            pygame.transform.rotozoom(whole, 0, 1 + lifted / 4) if lifted else whole, (x, y)
        )
    elif canvas.motion < 0.3:
        shiver = (-1) ** int(canvas.motion * 24) * max(1, size // 90)
        canvas.stamp(_whole(seal, across), (x + shiver, y))
    else:
        apart = 1 - ((1 - canvas.motion) / 0.7) ** 3
        for way, half in zip((-1, 1), _halves(seal, across), strict=True):
            tilted = pygame.transform.rotozoom(half, -way * 7 * apart, 1)
            canvas.stamp(tilted, (x + round(way * apart * size * 0.06), y))


@lru_cache(maxsize=6)
def _ring(size: int) -> Image.Image:
    ring = Pen(size)
    ring.ring((50, 50), 48.5, max(0.9, 110 / size))
    for bead in range(48):
        ring.disc(polar(45, bead / 48), 1.15 if bead % 6 == 0 else 0.55)
    return ring.mask()


@lru_cache(maxsize=8)
def medallion(word: str, size: int) -> pygame.Surface:
    """The word's emblem in gold, in a beaded ring."""
    image = inked(_ring(size), theme.BRASS)
    inner = round(size * 0.64)
    image.alpha_composite(shaded(emblem(word, inner), *_GILT), ((size - inner) // 2,) * 2)
    return surface(image)
