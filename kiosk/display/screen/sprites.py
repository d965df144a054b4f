"""Smooth shapes and text as pygame surfaces. Each is drawn once, with Pillow, and kept."""

import random
from functools import lru_cache

import pygame
from PIL import Image, ImageChops, ImageDraw

from kiosk.art.text import Font
from kiosk.display.screen.theme import GLOW, GROUND, Colour

_OVER = 4


def surface(image: Image.Image) -> pygame.Surface:
    pixels = (image if image.mode == "RGBA" else image.convert("RGBA")).tobytes()
    return pygame.image.frombuffer(pixels, image.size, "RGBA").convert_alpha()


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def shaded(mask: Image.Image, top: Colour, bottom: Colour) -> Image.Image:
    """The mask filled with a colour that deepens downward."""
    slope = Image.linear_gradient("L").resize(mask.size, Image.Resampling.NEAREST)
    image = Image.composite(
        Image.new("RGBA", mask.size, bottom), Image.new("RGBA", mask.size, top), slope
    )
    image.putalpha(mask)
    return image


@lru_cache(maxsize=160)
def _coverage(font: Font, line: str) -> Image.Image:
    return font.mask(line)


@lru_cache(maxsize=160)
def lettering(font: Font, line: str, colour: Colour) -> pygame.Surface:
    return surface(inked(_coverage(font, line), colour))


@lru_cache(maxsize=32)
def _corners(radius: int, fill: Colour | None, edge: Colour | None, width: int) -> pygame.Surface:
    across = (2 * radius + 1) * _OVER
    image = Image.new("RGBA", (across, across), (*(edge or fill or GROUND), 0))
    ImageDraw.Draw(image).rounded_rectangle(
        (0, 0, across - 1, across - 1), radius * _OVER, fill, edge, width * _OVER
    )
    return surface(image.reduce(_OVER))


def plate(
    onto: pygame.Surface,
    rect: pygame.Rect,
    radius: int,
    fill: Colour | None,
    edge: Colour | None,
    width: int,
) -> None:
    """A rounded rectangle. Only its corners need smoothing, so only they are sprites."""
    radius = max(1, min(radius, rect.w // 2, rect.h // 2))
    tall, wide = rect.inflate(-2 * radius, 0), rect.inflate(0, -2 * radius)
    if fill:
        onto.fill(fill, tall)
        onto.fill(fill, wide)
    if edge:
        for y in (tall.top, tall.bottom - width):
            onto.fill(edge, (tall.x, y, tall.w, width))
        for x in (wide.left, wide.right - width):
            onto.fill(edge, (x, wide.y, width, wide.h))
    corners = _corners(radius, fill, edge, width)
    for x, from_x in ((rect.left, 0), (rect.right - radius, radius + 1)):
        for y, from_y in ((rect.top, 0), (rect.bottom - radius, radius + 1)):
            onto.blit(corners, (x, y), (from_x, from_y, radius, radius))


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int]) -> pygame.Surface:
    """Dark leather, with a little lamplight in the middle."""
    light = Image.radial_gradient("L").point(lambda far: max(0, 235 - round(far * 1.25)))
    light = light.resize(size, Image.Resampling.BILINEAR)
    # Grain hides the steps between so few shades.
    specks = Image.frombytes("L", (128, 128), random.Random(0).randbytes(128 * 128))
    tile, grain = specks.point(lambda speck: 112 + speck // 8), Image.new("L", size)
    for x in range(0, size[0], 128):
        for y in range(0, size[1], 128):
            grain.paste(tile, (x, y))
    light = ImageChops.add(light, grain, offset=-128)
    # Each shade is mixed once, in a palette, and not for every pixel.
    shades = Image.frombytes("L", (256, 1), bytes(range(256)))
    glow, ground = (Image.new("RGB", shades.size, each) for each in (GLOW, GROUND))
    mixed = Image.composite(glow, ground, shades).tobytes()
    image = pygame.image.frombuffer(light.tobytes(), size, "P")
    image.set_palette([tuple(mixed[at : at + 3]) for at in range(0, 768, 3)])
    return image.convert()
