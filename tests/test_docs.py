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


@pytest.mark.parametrize(
    ("name", "dice"),
    [("README.md", ""), ("docs/start.md", "5,5,2,1"), ("docs/the-edge.md", "3,2,5,1,1")],
)
def test_a_transcript_is_what_the_kiosk_says(tmp_path, name, dice):
    page = (ROOT / name).read_text()
    lines, answers = zip(*re.findall(r"(?m)^> (.*)\n(.*)", page), strict=True)
    replies = console(tmp_path, lines, "--dice", dice or re.search(r"--dice ([\d,]+)", page)[1])
    for answer, reply in zip(answers, replies, strict=True):
        assert all(part.strip() in reply["say"] for part in answer.split("…"))


def test_the_first_page_fits_on_one_screen():
    page = (ROOT / "docs" / "start.md").read_text()
    assert len(page.splitlines()) <= 35
    assert len(page.split()) <= 250


@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("playing.md", ["play as wren", "new scene at the docks with Mara and Osk, I need a boat"]),
        ("the-table.md", ["table mode", "play as wren", "play as tobias"]),
    ],
)
def test_the_sentences_in_a_guides_tables_are_acted_on(tmp_path, name, before):
    rows = re.findall(r"(?m)^\|.*", (ROOT / "docs" / name).read_text())
    sentences = re.findall(r'"(.*?)"', "\n".join(rows))
    assert len(sentences) > 5
    lines = [*before, *(line for each in sentences for line in (each, "cancel"))]
    replies = console(tmp_path, lines)[len(before) :: 2]
    for sentence, reply in zip(sentences, replies, strict=True):
        commands = {each["command"] for each in (*reply.get("before", ()), reply)}
        assert not commands & {None, "narrate"}, sentence


def test_the_example_command_plays(tmp_path):
    page = (ROOT / "docs" / "architecture.md").read_text()
    module = SimpleNamespace(**vars(threads))
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], vars(module))
    table = replace(COMMANDS, menus=(*COMMANDS.menus, Menu("More", module)))
    with Play(Folders(tmp_path), Settings(), Dice([2]), table) as play:
        play.turn(Line("new thread: Who paid?"))
        assert play.turn(Line("tug a thread")).say == "It catches up. Who paid?"
