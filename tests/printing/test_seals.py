"""A sealed slip hides its secret when folded, and gives nothing away at a glance."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.art.sigil import chance_for
from kiosk.art.text import Font
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.messages.reply import Card, Seal, Slip
from kiosk.printing.escpos import encode
from kiosk.printing.layout import inscription
from kiosk.printing.layout.render import cover, picture
from kiosk.store.vault import Secret
from tests.support.escpos import decode
from tests.support.folding import Paper, around, folded, leaks
from tests.support.slips import CANDIDATES, ESCAPE, LONGEST, LONGEST_SEAL, SEAL, SEALED

TEXTS = {
    "usual": (SEAL, CANDIDATES),
    "longest": (LONGEST_SEAL, LONGEST),
    "widest": (Seal(1, "X"), ("W" * 240, "No.", "WM " * 80)),
    "shortest": (Seal(1, "X"), ("a", "b", "c")),
    "uneven": (SEAL, ("No.", LONGEST[2], "NEVER LIE TO A CHILD, OR TO A DOG.")),
}
ROLLS = [(58, 203), (58, 180), (80, 203), (80, 180)]
KINDS = list(product(("packet", "tabs"), ("picture", "text")))


def printed(slip, setup, secret):
    strips, ending = encode(slip, setup, secret)
    return decode(b"".join(strip.data for strip in strips) + ending)


@cache
def three(texts, roll, style, mode):
    seal, candidates = TEXTS[texts]
    setup = PrinterSettings(paper=roll[0], dpi=roll[1], seal_style=style, mode=mode, cutter=False)
    slip = Slip("sealed-binding", Card(seal=seal))
    return [printed(slip, setup, Secret(candidates, die)) for die in (1, 3, 5)]


def telltale(papers):
    """Every dot that depends on the die."""
    inks = np.array([paper.ink for paper in papers])
    secret = inks.any(axis=0) & ~inks.all(axis=0)
    assert secret.any()
    return secret


@pytest.mark.parametrize("texts", ["usual", "longest", "widest", "shortest"])
@pytest.mark.parametrize("roll", ROLLS)
@pytest.mark.parametrize(("style", "mode"), KINDS)
def test_folded_no_part_of_the_secret_is_outside_or_unmasked(texts, roll, style, mode):
    printouts = three(texts, roll, style, mode)
    secret = telltale([Paper.torn(each, roll[1], 14) for each in printouts])
    # The kiosk is set for a gap of 14 mm. The real one differs, and so do the creases.
    for tear_gap, slip_by in ((14, 0), (14, 1.5), (14, -1.5), (0, 0), (19, 0)):
        paper = Paper.torn(printouts[0], roll[1], tear_gap)
        assert len(paper.folds) == (3 if style == "packet" else 6)
        assert leaks(paper, secret, slip_by) == set(), (tear_gap, slip_by)


@pytest.mark.parametrize("tear_gap", [0, 8, 25, 40])
@pytest.mark.parametrize("cutter", [False, True])
def test_it_holds_for_any_gap_that_is_set(tear_gap, cutter):
    setup = PrinterSettings(tear_gap=tear_gap, cutter=cutter)
    printouts = [printed(SEALED, setup, Secret(LONGEST, die)) for die in (1, 5)]
    papers = [Paper.torn(each, 203, tear_gap) for each in printouts]
    assert leaks(papers[0], telltale(papers)) == set()


@pytest.mark.parametrize("mode", ["picture", "text"])
def test_a_gms_text_is_sealed_in_a_packet_whatever_the_style(mode):
    setup = PrinterSettings(seal_style="tabs", mode=mode)
    printouts = [printed(ESCAPE, setup, Secret((text,))) for text in ("Drown.", "Sing for them.")]
    papers = [Paper.torn(each, 203, 14) for each in printouts]
    assert len(papers[0].folds) == 3
    assert leaks(papers[0], telltale(papers)) == set()


def test_the_fold_test_catches_bad_slips():
    papers = [Paper.torn(each, 203, 14) for each in three("usual", (58, 203), "packet", "picture")]
    paper, secret = papers[0], telltale(papers)
    flap, back, (last, _) = paper.folds
    blank = paper.ink.copy()
    blank[-150:] = False
    assert leaks(replace(paper, ink=blank), secret) == {"unmasked"}
    assert "on an outer face" in leaks(replace(paper, folds=[back]), secret)
    assert "bare behind" in leaks(replace(paper, folds=[(last, True)]), secret)
    assert "left in the printer" in leaks(replace(paper, folds=[flap], bottom=last - 20), secret)


@pytest.mark.parametrize("roll", ROLLS)
@pytest.mark.parametrize("texts", ["usual", "longest"])
def test_the_outside_of_a_packet_is_its_cover(roll, texts):
    paper = Paper.torn(three(texts, roll, "packet", "picture")[0], roll[1], 14)
    slip = Slip("sealed-binding", Card(seal=TEXTS[texts][0]))
    outside = ~np.array(cover(slip, PrinterSettings(paper=roll[0], dpi=roll[1])))
    top = paper.ink.tobytes().index(outside.tobytes()) // paper.ink.shape[1]
    layers = folded(paper)
    assert not any(around(layers, (top + row) * paper.dot)[0] for row in range(len(outside)))


@pytest.mark.parametrize("change", [{"number": 8}, {"patron": "Ash"}, {"owner": "Wren"}])
def test_the_cover_tells_seals_apart(change):
    other = Seal(**{"number": 7, "patron": SEAL.patron, "owner": SEAL.owner} | change)
    covers = [cover(Slip("sealed-binding", Card(seal=s)), PrinterSettings()) for s in (SEAL, other)]
    assert covers[0].tobytes() != covers[1].tobytes()


@pytest.mark.parametrize("texts", TEXTS)
@pytest.mark.parametrize("roll", ROLLS)
@pytest.mark.parametrize(("style", "mode"), KINDS)
def test_a_glance_tells_nothing(texts, roll, style, mode):
    printouts = three(texts, roll, style, mode)
    assert len({each.size for each in printouts}) == 1
    if mode == "text":
        outlines = {tuple(tuple(c == " " for c in line) for line in p.lines) for p in printouts}
        assert len(outlines) == 1
        assert len({frozenset(Counter("".join(each.lines)).items()) for each in printouts}) == 1
        return
    papers = [Paper.torn(each, roll[1], 14) for each in printouts]
    rows = telltale(papers).any(axis=1)
    whole = [paper.ink.sum() for paper in papers]
    block = [paper.ink[rows].sum() for paper in papers]
    assert max(whole) / min(whole) < 1.02
    assert max(block) / min(block) < (1.15 if texts == "widest" else 1.08)


@pytest.mark.parametrize("texts", TEXTS)
def test_every_line_of_the_block_runs_from_margin_to_margin(texts):
    font, rivals = Font("serif", 24), TEXTS[texts][1]
    lines = inscription.lines_for(rivals, font, 328)
    for secret in rivals:
        block = inscription.inscribe(secret, rivals, font, 328, lines, chance_for(SEAL, "x"))
        for line in np.array(block).reshape(lines, font.height, 328):
            inked = np.flatnonzero((line > 0).any(axis=0))
            assert inked[0] <= 1
            assert inked[-1] >= 326
            assert np.diff(inked).max() < 28


@pytest.mark.parametrize("die", range(1, 7))
def test_the_die_picks_the_words_that_are_set(die, monkeypatch):
    lines, justified = [], inscription._justified
    monkeypatch.setattr(
        inscription, "_justified", lambda line, *rest: lines.append(line) or justified(line, *rest)
    )
    picture(SEALED, PrinterSettings(), Secret(LONGEST, die))
    assert " ".join(filter(None, lines)) == f"“{LONGEST[(die - 1) // 2]}”"


@pytest.mark.parametrize("die", range(1, 7))
def test_only_the_rolled_tab_binds(die):
    setup = PrinterSettings(mode="text", seal_style="tabs")
    lines = printed(SEALED, setup, Secret(CANDIDATES, die)).inverted
    verdicts = re.findall("(It·binds.|It·does·not·bind.)//", "".join(lines))[::-1]
    assert [each == "It·binds." for each in verdicts] == [
        die in (1, 2),
        die in (3, 4),
        die in (5, 6),
    ]


@pytest.mark.parametrize("die", range(1, 7))
def test_in_text_mode_the_secret_reads_with_the_slip_turned_round(die):
    _, *block = printed(SEALED, PrinterSettings(mode="text"), Secret(LONGEST, die)).inverted
    assert "".join(block).partition("//")[0].replace("·", " ") == LONGEST[(die - 1) // 2]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.tuples(*[st.text(max_size=240)] * 3), st.sampled_from(["picture", "text"]))
def test_any_three_texts_give_the_same_number_of_bytes(candidates, mode):
    setup = PrinterSettings(mode=mode)
    assert len({printed(SEALED, setup, Secret(candidates, die)).size for die in (1, 3, 5)}) == 1
