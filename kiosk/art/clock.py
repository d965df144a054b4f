"""A clock as a segmented circle, for the screen and for paper."""

from PIL import Image

from kiosk.art.pen import Pen, polar

_ARC = 12  # straight pieces to a segment's rim


def rim(segments: int, size: int) -> Image.Image:
    pen = Pen(size)
    pen.ring((50, 50), 47, 3.5)
    for n in range(segments):
        pen.line([(50, 50), polar(47, n / segments)], 2)
    return pen.mask()


def filled(segments: int, marked: int, size: int) -> Image.Image:
    """Clockwise from the top, and clear of the rim, so that they can be counted in one ink."""
    pen = Pen(size)
    for n in range(marked):
        arc = (polar(41, (n + step / _ARC) / segments) for step in range(_ARC + 1))
        pen.fill([(50, 50), *arc])
    for n in range(segments):
        pen.line([(50, 50), polar(47, n / segments)], 8, cut=True)
    return pen.mask()
