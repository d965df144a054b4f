import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from kiosk.art import fonts
from kiosk.art.emblems import emblem
from kiosk.art.sigil import sigil, wax
from kiosk.art.text import Font, tidy
from kiosk.messages.reply import Seal
from kiosk.rules import SPARK_WORDS

SERIF = Font("serif", 26)
MISSING = SERIF.mask("\U0010fffd").tobytes()


@pytest.mark.parametrize("face", fonts.FILES)
def test_accents_and_curly_quotes_are_drawn_as_typed(face):
    font = Font(face, 26)
    drawn = {font.mask(each).tobytes() for each in "eéèëêoőøLŁ\"“”'’\U0010fffd"}
    assert len(drawn) == 16
    assert font.mask("e\u0301").tobytes() == font.mask("é").tobytes()


def test_other_scripts_come_from_the_systems_fonts():
    assert fonts.file_for("א", "serif") not in (None, *fonts.FILES.values())
    assert SERIF.mask("א").tobytes() not in (MISSING, SERIF.mask("ב").tobytes())


@pytest.mark.parametrize("character", ["\0", "\x1b", "\x7f", "\u202e", "\ud800", "\u0378"])
def test_what_no_font_has_is_shown_as_missing(character):
    assert any(MISSING)
    assert SERIF.mask(character).tobytes() == MISSING
    assert SERIF.width(f"a{character}b") > SERIF.width("ab") + 10


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=80), st.integers(120, 400))
def test_wrapping_fits_and_drops_nothing(text, width):
    lines = SERIF.wrap(text, width)
    assert "".join(lines).replace(" ", "") == tidy(text).replace(" ", "").replace("\n", "")
    assert all(SERIF.width(line) <= width for line in lines)


@pytest.mark.parametrize("face", fonts.FILES)
def test_a_line_holds_its_tallest_and_deepest_letters(face):
    font, roomy = Font(face, 40), Image.new("L", (400, 150))
    font.draw(roomy, (0, 50), "AÉÖÑgjpqyç", 255)
    assert np.array(font.mask("AÉÖÑgjpqyç")).sum() == np.array(roomy).sum()


@pytest.mark.parametrize("size", [24, 150, 400])
def test_every_spark_word_has_an_emblem_of_its_own(size):
    masks = [emblem(word, size) for word in (*SPARK_WORDS, "a word of my own")]
    assert len({mask.tobytes() for mask in masks}) == 19
    assert all(0.1 < np.array(mask).mean() / 255 < 0.6 for mask in masks)


def test_each_deal_has_its_own_seal_and_the_stamp_stays_on_the_wax():
    seals = [Seal(number, "Ash", "Wren") for number in range(1, 31)]
    assert len({sigil(seal, 90).tobytes() for seal in seals}) == 30
    assert not any(ImageChops.subtract(sigil(s, 90), wax(s, 90)).getbbox() for s in seals)


def test_a_seal_looks_the_same_once_broken():
    whole, broken = Seal(1, "Ash"), Seal(1, "Ash", broken=True)
    assert sigil(whole, 90).tobytes() == sigil(broken, 90).tobytes()


def test_a_long_word_breaks_at_its_hyphen():
    width = SERIF.width("Ashworth-Montmor")
    assert SERIF.wrap("Ashworth-Montmorency", width) == ["Ashworth-", "Montmorency"]
