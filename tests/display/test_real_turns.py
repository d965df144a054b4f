"""The screens of the game itself, and the gallery that shows them."""

import pytest

from scripts.pictures import gallery
from tests.support.explorer import explore
from tests.support.screens import faults, panel_for, render


def letters(text):
    return "".join(text.split()).casefold()


@pytest.mark.parametrize(
    ("longest", "size"), [(False, (800, 480)), (True, (480, 320)), (True, (320, 480))]
)
def test_every_command_and_question_is_legible(tmp_path, longest, size):
    seen = 0
    for name, _, reply in explore(tmp_path, longest):
        canvas = render(panel_for(reply), size)
        assert not faults(canvas), name
        if reply.asks:
            shown = letters("".join(each.text for each in canvas.written))
            assert letters(reply.asks.prompt) in shown, name
        seen += 1
    assert seen > 150


def test_the_gallery_tells_its_story_with_no_fault(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pictures = dict(gallery.story_pictures((480, 320)))
    assert set(gallery.README) < set(pictures)
    assert len({each.tobytes() for each in pictures.values()}) == len(pictures)
    assert capsys.readouterr().out == ""
