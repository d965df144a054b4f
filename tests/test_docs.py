import re
from pathlib import Path

import pytest

from kiosk.dialog import table
from kiosk.dialog.commands import threads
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


def test_the_first_minute_is_what_the_kiosk_says(tmp_path):
    page = (ROOT / "docs" / "playing.md").read_text()
    lines, answers = zip(*re.findall(r"(?m)^> (.*)\n(.*)", page), strict=True)
    replies = console(tmp_path, lines, "--dice", re.search(r"--dice ([\d,]+)", page)[1])
    for answer, reply in zip(answers, replies, strict=True):
        assert all(part in reply["say"] for part in answer.split(" … "))


def test_the_example_command_plays(wren, monkeypatch):
    page = (ROOT / "docs" / "architecture.md").read_text()
    module = dict(vars(threads))
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], module)
    row = module["pull_a_thread"]
    monkeypatch.setitem(table.COMMANDS, row.name, row)
    monkeypatch.setattr(table, "_index", table._index.__wrapped__)
    reply = wren.say("new thread: Who paid?", "tug a thread", dice=[2])
    assert reply.say == "It catches up. Who paid?"
