import pytest
from PIL import ImageStat

from kiosk.art.fonts import FILES
from kiosk.art.text import Font
from kiosk.display.screen.lettering import QuickFont


@pytest.mark.parametrize("face", FILES)
@pytest.mark.parametrize("size", [11, 21, 124])
def test_quick_type_has_the_width_and_ink_of_ordinary_type(face, size):
    line = "just Yes, and… “WAVE” Zoë’s 42% · À −1"
    quick, slow = QuickFont(face, size), Font(face, size)
    assert quick.width(line) == pytest.approx(slow.width(line), rel=0.03)
    ink = [ImageStat.Stat(font.mask(line)).sum[0] for font in (quick, slow)]
    assert ink[0] == pytest.approx(ink[1], rel=0.03)


def test_other_scripts_are_shaped_whole():
    line = "Mara שלום Жанна"
    assert QuickFont("serif", 20).mask(line).tobytes() == Font("serif", 20).mask(line).tobytes()
