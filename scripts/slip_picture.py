"""Lays the sample slips on a table, for the README.

python -m scripts.slip_picture docs/pictures/slips.png
"""

import sys

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from kiosk.config.printer import PrinterSettings
from kiosk.paper.render import cover, picture
from tests.support.slips import OPEN_SLIPS, SEALED, secret, spark

TABLE, PAPER, INK = (24, 20, 18), (246, 241, 229), (30, 27, 29)
MARGIN, TOOTH, GAP = 40, 8, 44  # dots; 58 mm paper has 5 mm on each side of the print


def on_paper(print_: Image.Image, torn: bool = True) -> Image.Image:
    ends = MARGIN if torn else 28
    grey = ImageOps.expand(print_.convert("L"), (MARGIN, ends), 255)
    paper = ImageOps.colorize(grey.filter(ImageFilter.GaussianBlur(0.5)), INK, PAPER)
    outline = Image.new("L", paper.size, 255)
    for x in range(0, paper.width, 2 * TOOTH) if torn else ():
        for edge, inward in ((0, TOOTH), (paper.height, -TOOTH)):
            tooth = [(x, edge), (x + TOOTH, edge + inward), (x + 2 * TOOTH, edge)]
            ImageDraw.Draw(outline).polygon(tooth, 0)
    paper.putalpha(outline)
    return paper


def main(output: str) -> None:
    settings = PrinterSettings()
    open_slips = {slip.kind: on_paper(picture(slip, settings)) for slip in OPEN_SLIPS}
    sparks = [
        on_paper(picture(spark(*each), settings))
        for each in (("Threshold", (3, 5)), ("Betrayal", (1, 2)), ("Return", (6, 6)))
    ]
    columns = [
        [on_paper(picture(SEALED, settings, secret(3)))],
        [on_paper(cover(SEALED, settings), torn=False), open_slips["character"]],
        [*sparks[:2], open_slips["fight"]],
        [open_slips["oracle"], sparks[2], open_slips["reckoning"]],
    ]
    lengths = [sum(each.height for each in column) + GAP * (len(column) - 1) for column in columns]
    step = sparks[0].width + GAP
    table = Image.new("RGB", (step * len(columns) + GAP, max(lengths) + 2 * GAP), TABLE)
    for n, (column, length) in enumerate(zip(columns, lengths, strict=True)):
        y = (table.height - length) // 2
        for paper in column:
            table.paste(paper, (GAP + n * step, y), paper)
            y += paper.height + GAP
    size = table.width * 3 // 4, table.height * 3 // 4
    table.resize(size, Image.Resampling.LANCZOS).quantize(32).save(output, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
