import re
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from kiosk.commands.registry import COMMANDS
from kiosk.commands.story import threads
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.dialog.command_table import Menu
from kiosk.messages.request import Line
from kiosk.play import Play
from kiosk.rules import Dice
from tests.support.player import console

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("hardware/*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("name", ["README.md", "docs/playing.md"])
def test_the_first_minute_is_what_the_kiosk_says(tmp_path, name):
    page = (ROOT / name).read_text()
    lines, answers = zip(*re.findall(r"(?m)^> (.*)\n(.*)", page), strict=True)
    replies = console(tmp_path, lines, "--dice", re.search(r"--dice ([\d,]+)", page)[1])
    for answer, reply in zip(answers, replies, strict=True):
        assert all(part in reply["say"] for part in answer.split(" … "))


def test_the_example_command_plays(tmp_path):
    page = (ROOT / "docs" / "architecture.md").read_text()
    module = SimpleNamespace(**vars(threads))
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], vars(module))
    table = replace(COMMANDS, menus=(*COMMANDS.menus, Menu("More", module)))
    with Play(Folders(tmp_path), Settings(), Dice([2]), table) as play:
        play.turn(Line("new thread: Who paid?"))
        assert play.turn(Line("tug a thread")).say == "It catches up. Who paid?"
