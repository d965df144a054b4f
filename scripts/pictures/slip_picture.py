"""Plays a short game, and lays its slips on a table, for the README.

python -m scripts.pictures.slip_picture docs/pictures/slips.png
"""

import sys
import tempfile
from pathlib import Path
from typing import get_args

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from kiosk.common.config import Settings
from kiosk.common.config.printer_settings import Automatic, PrinterSettings
from kiosk.printing.layout.render import cover, picture
from tests.support.player import Player

TABLE, PAPER, INK = (24, 20, 18), (246, 241, 229), (30, 27, 29)
MARGIN, TOOTH, GAP = 40, 8, 44  # dots; 58 mm paper has 5 mm on each side of the print
COLUMNS = (
    ("sealed-binding",),
    ("cover", "character"),
    ("Threshold", "Betrayal", "fight"),
    ("oracle", "Return", "reckoning"),
    ("person", "session"),
)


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


def played(folder: Path) -> dict[str, Image.Image]:
    """The last slip of each kind, each Spark by its word, and the sealed slip's cover."""
    settings = PrinterSettings(automatic=get_args(Automatic))
    player = Player(folder, Settings(printer=settings))
    player.say("play as wren", "Is the ferry still waiting? Unlikely", dice=[6])
    player.say("spark", "spark", "spark", dice=[3, 5, 1, 2, 6, 6])
    player.say("roll grey", "A secret that you swore to keep.", dice=[4, 2, 5, 3])
    player.say("new person", "The Tollkeeper", "suspicious", "A quiet night.")
    player.say("Leave the bridge before dawn.", "The far end is still the bridge.")
    player.say("desperate deal", "The Drowned Choir", "A voice", dice=[5, 3, 3, 5])
    player.say("Never sleep twice under one roof.", "Answer every question that a child asks.")
    player.say("Take no coin from the living.", "yes", dice=[3])
    player.say(
        "new fight", "grant", "Reach the ferry", "The Tollkeeper", "mundane", "Take the toll"
    )
    player.say("begin", "press", "press", "stakes", dice=[3, 4, 2, 5, 1, 3, 6, 2, 3, 1])
    player.skip_all()
    player.say("end session")
    papers = {}
    for slip in (slip for reply in player.replies for slip in reply.slips):
        secret = None
        if slip.kind == "sealed-binding":
            secret = player.play.store.vault.open(slip.card.seal.number)
            papers["cover"] = on_paper(cover(slip, settings), torn=False)
        name = slip.card.verdict if slip.kind == "spark" else slip.kind
        papers[name] = on_paper(picture(slip, settings, secret))
    player.play.close()
    return papers


def main(output: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        papers = played(Path(folder))
    columns = [[papers[name] for name in column] for column in COLUMNS]
    lengths = [sum(each.height for each in column) + GAP * (len(column) - 1) for column in columns]
    step = papers["cover"].width + GAP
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
