"""Slips that hold no secret, as the printer gets them."""

import re
import subprocess
import sys
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from kiosk.common.config.printer_settings import CodePage, PrinterSettings
from kiosk.messages.reply import Board, Card, Combatant, Die, Row, Slip, SlipKind
from kiosk.printing.escpos import encode
from kiosk.printing.layout import render
from kiosk.printing.layout.render import picture, plain_text
from kiosk.rules import SPARK_WORDS
from tests.support.escpos import decode
from tests.support.slips import LONGEST_SEAL, OPEN_SLIPS, SEALED, secret, spark

ROLLS = {(58, 203): 384, (58, 180): 360, (80, 203): 576, (80, 180): 512}
CONTROLS = "A\x1dV\x00B\x1b@C\x10\x14\x01D\x7f\x9bE"


def printed(slip, secret=None, **settings):
    strips, ending = encode(slip, PrinterSettings(**settings), secret)
    return decode(b"".join(strip.data for strip in strips) + ending)


def everywhere(text, name=None):
    name = name or text
    fighters = [Combatant(1, name, side, text, "Press", 4, 2, "", note=name) for side in (0, 1)]
    card = Card(
        f"{name} · {name}",
        name,
        text,
        dice=(Die(6),) * 9,
        rows=(Row(name), Row(name, text), Row("", text, struck=True)),
        emblems=("Oath",) * 4,
        seal=LONGEST_SEAL,
        board=Board(1, tuple(fighters)),
    )
    return Slip("card", card)


def test_the_samples_cover_every_kind():
    kinds = {kind for kind in get_args(SlipKind) if not kind.startswith("sealed")}
    assert {slip.kind for slip in OPEN_SLIPS} == kinds


@pytest.mark.parametrize("slip", OPEN_SLIPS, ids=lambda slip: slip.kind)
@pytest.mark.parametrize(("paper", "dpi"), ROLLS)
def test_the_bytes_decode_to_the_picture(slip, paper, dpi):
    got = printed(slip, paper=paper, dpi=dpi).picture
    assert got.width == ROLLS[paper, dpi]
    assert got.tobytes() == picture(slip, PrinterSettings(paper=paper, dpi=dpi)).tobytes()
    assert 0.03 < 1 - np.array(got).mean() < 0.35


@pytest.mark.parametrize(("paper", "dpi"), ROLLS)
def test_a_spark_takes_at_most_60_mm_with_the_tear_gap(paper, dpi):
    for word in SPARK_WORDS:
        printout = printed(spark(word), paper=paper, dpi=dpi, cutter=False)
        assert (printout.picture.height + printout.fed) * 25.4 / dpi <= 60


def test_a_spark_shows_its_dice():
    assert len({printed(spark("Oath", (3, n))).picture.tobytes() for n in range(1, 7)}) == 6


@pytest.mark.parametrize(("paper", "dpi"), ROLLS)
@pytest.mark.parametrize("text", ["W" * 500, "Wide words wrap well. " * 23])
def test_the_longest_text_stays_on_the_paper(paper, dpi, text):
    slip, setup = everywhere(text, text[:60]), PrinterSettings(paper=paper, dpi=dpi)
    white = np.array(picture(slip, setup))
    assert white[:, :3].all()
    assert white[:, -3:].all()
    lines = plain_text(slip, setup)
    assert max(len(line.text) * (1 + line.large) for line in lines) <= ROLLS[paper, dpi] // 12
    assert "".join(line.text for line in lines).count("W") >= text.count("W") * 5


@pytest.mark.parametrize(("paper", "dpi"), ROLLS)
def test_the_ruler_is_true(paper, dpi):
    ink = ~np.array(picture(Slip("test", Card()), PrinterSettings(paper=paper, dpi=dpi)))
    frame = np.flatnonzero(ink.all(axis=1))
    ticks = np.flatnonzero(np.diff(ink[frame[0] + 5].astype(int)) == 1) + 1
    assert (frame[-1] - frame[0]) * 25.4 / dpi == pytest.approx(30, abs=0.2)
    assert list(ticks[:45] * 25.4 / dpi) == pytest.approx(range(1, 46), abs=0.1)


@pytest.mark.parametrize(
    ("settings", "cuts", "fed"),
    [
        ({}, 0, 128),
        ({"paper": 80}, 1, 0),
        ({"cutter": True}, 1, 0),
        ({"paper": 80, "dpi": 180, "cutter": False, "tear_gap": 38}, 0, 283),
    ],
)
def test_a_slip_is_cut_or_fed_past_the_tear_bar(settings, cuts, fed):
    printout = printed(spark(), **settings)
    assert (printout.cuts, printout.fed) == (cuts, fed)


@pytest.mark.parametrize("mode", ["picture", "text"])
@pytest.mark.parametrize("code_page", get_args(CodePage))
def test_control_bytes_are_never_commands(mode, code_page):
    for slip, hidden in ((everywhere(CONTROLS), None), (SEALED, secret(1, (CONTROLS,) * 3))):
        printout = printed(slip, hidden, mode=mode, code_page=code_page)
        assert printout.cuts == 0
        assert mode == "picture" or "A?V?B?@C???D??E" in "".join(printout.lines + printout.inverted)


def test_no_row_of_dots_spells_a_real_time_command():
    spelt = Image.frombytes("1", (64, 1), b"\x10\x04\x01\x10\x14\x01\x10\x05").convert("L")
    dots = render._in_dots(spelt).tobytes("raw", "1;I")
    assert dots == b"\x18\x04\x01\x18\x14\x01\x18\x05"
    assert not re.search(b"\x10[\x04\x05\x14]", dots)


@pytest.mark.parametrize(
    ("code_page", "expected"),
    [
        ("cp1252", "“Zoë’s” ?? -1 €"),
        ("cp858", '"Zoë\'s" ?? -1 €'),
        ("cp437", '"Zoë\'s" ?? -1 ?'),
        ("ascii", '"Zo?\'s" ?? -1 ?'),
    ],
)
def test_text_mode_prints_what_it_can_and_marks_the_rest(code_page, expected):
    slip = Slip("card", Card(detail="“Zoe\u0308’s” 龍Ж −1 €"))
    assert expected in map(str.strip, printed(slip, mode="text", code_page=code_page).lines)


@pytest.mark.parametrize("slip", OPEN_SLIPS, ids=lambda slip: slip.kind)
def test_text_mode_has_all_of_a_card_in_under_a_second_at_9600_baud(slip):
    printout, card = printed(slip, mode="text"), slip.card
    words = " ".join(" ".join(printout.lines).lower().split())
    for text in (card.verdict, card.detail, *(row.text for row in card.rows)):
        assert all(part in words for part in text.lower().replace("−", "-").split(" · "))
    assert (printout.picture, printout.size < 960) == (None, True)


def test_python_escpos_leaves_no_trace(tmp_path):
    script = (
        "from kiosk.printing.escpos import *; from kiosk.messages.reply import *"
        "\nencode(Slip('test', Card()), PrinterSettings()); assert not logging.getLogger().handlers"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], env={"TMPDIR": str(tmp_path)}, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert list(tmp_path.iterdir()) == []
