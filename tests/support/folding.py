"""Folds a printed slip along the marks that are on it, in millimetres."""

from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

DENSE = "#@%&WM8B"


@dataclass(frozen=True)
class Paper:
    """A torn-off slip. 0 mm is the first row printed; the tear gap lies before it."""

    ink: np.ndarray
    folds: list[tuple[float, bool]]  # where, and whether it is folded in
    dot: float
    top: float
    bottom: float

    @classmethod
    def torn(cls, printout, dpi, tear_gap):
        ink, marks = _typed(printout.lines) if printout.lines else _pictured(printout.picture)
        dot = 25.4 / dpi
        # What was not fed past the tear bar stays behind. A cutter feeds as far as it needs.
        bottom = (len(ink) + printout.fed) * dot - (0 if printout.cuts else tear_gap)
        return cls(ink, [(row * dot, inward) for row, inward in marks], dot, -tear_gap, bottom)


def _pictured(picture):
    """Only fold marks reach both edges. Dashes mean fold in."""
    ink, marks = ~np.array(picture), []
    for touching, group in groupby(range(len(ink)), lambda row: ink[row, 0] and ink[row, -1]):
        if touching:
            rows = list(group)
            middle = (rows[0] + rows[-1] + 1) / 2
            marks.append((middle, not ink[int(middle), :80].all()))
    return ink, marks


def _typed(lines):
    """Cells of 12 by 24 dots: solid in a line of dense characters, else a stroke of its own."""
    ink = np.zeros((len(lines) * 24, max(map(len, lines)) * 12), bool)
    for n, line in enumerate(lines):
        for column, character in enumerate(line):
            cell = ink[n * 24 : n * 24 + 24, column * 12 : column * 12 + 12]
            if set(line) <= set(DENSE):
                cell[:] = True
            elif character != " ":
                cell[:, ord(character) % 12] = True
    return ink, [(n * 24 + 12, "FOLD IN" in t) for n, t in enumerate(lines) if " FOLD " in t]


@dataclass(frozen=True)
class Layer:
    """The paper from `start` to `end`. A point `y` of it lies at `origin + way * y`."""

    start: float
    end: float
    origin: float = 0
    way: int = 1  # 1 while its print faces up

    def turned(self, crease):
        return replace(self, origin=2 * crease - self.origin, way=-self.way)

    def point_at(self, place):
        y = (place - self.origin) * self.way
        return y if self.start <= y < self.end else None


def folded(paper, slip_by=0.0):
    """The layers, top first, with every crease `slip_by` off its mark."""
    layers = [Layer(paper.top, paper.bottom)]
    for mark, inward in reversed(paper.folds):
        crease = mark + slip_by
        flat = next(layer for layer in layers if layer.start == paper.top)
        before, after = replace(flat, end=crease), replace(flat, start=crease)
        if len(paper.folds) == 3 and mark == paper.folds[0][0]:  # the flap goes round the rest
            staying, moving = [after if each is flat else each for each in layers], [before]
        else:
            staying, moving = [before], [after if each is flat else each for each in layers]
        turned = [layer.turned(crease) for layer in reversed(moving)]
        layers = turned + staying if inward else staying + turned
    return layers


def around(layers, y):
    """The layers in front of a point's print, nearest first, and those behind it."""
    index, own = next((n, each) for n, each in enumerate(layers) if each.start <= y < each.end)
    place = own.origin + own.way * y
    points = [(layer.way != own.way, layer.point_at(place)) for layer in layers]
    sides = points[:index][::-1], points[index + 1 :]
    return [[(facing, at) for facing, at in side if at is not None] for side in sides[:: own.way]]


def leaks(paper, secret, slip_by=0.0):
    """What is wrong, for each row that holds any dot of `secret`."""
    layers, found, cell = folded(paper, slip_by), set(), round(1.5 / paper.dot)
    columns = np.flatnonzero(secret.any(axis=0))
    cells = (columns[-1] - columns[0]) // cell + 1
    for row in np.flatnonzero(secret.any(axis=1))[::3]:
        if row * paper.dot >= paper.bottom:
            found.add("left in the printer")
            continue
        front, back = around(layers, row * paper.dot)
        if not back:
            found.add("bare behind")
        if not front:
            found.add("on an outer face")
            continue
        facing, at = front[0]
        top = max(0, round(at / paper.dot) - cell // 2)
        band = paper.ink[top : top + cell, columns[0] : columns[0] + cells * cell]
        palest = band.reshape(len(band), cells, cell).sum(axis=(0, 2)).min() / cell**2
        if not facing or palest < 0.3:
            found.add("unmasked")
    return found
