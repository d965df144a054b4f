from collections import Counter
from pathlib import Path

import pytest

from kiosk.commands.registry import COMMANDS
from kiosk.common.english import asset
from kiosk.common.text import key
from kiosk.language.matcher import Matcher
from kiosk.messages.request import Line
from scripts.tools import command_list

DOCS = Path(__file__).parents[2] / "docs"


def test_no_phrase_belongs_to_two_commands():
    rows = [row for menu in COMMANDS.menus for row in menu.commands]
    assert len(rows) == len(COMMANDS.by_name)
    phrases_of = Matcher(COMMANDS, None).phrases_of
    uses = Counter(key(phrase) for row in rows for phrase, _ in phrases_of(row))
    assert [phrase for phrase, times in uses.items() if times > 1] == []


def test_the_command_list_is_the_table_s():
    assert (DOCS / "commands.md").read_text() == command_list.page(), (
        "python -m scripts.tools.command_list"
    )


@pytest.mark.parametrize("page", ["the-solo.md", "the-edge.md"])
def test_the_guides_name_only_real_phrases(wren, page):
    """In a guide's tables, whatever is set as code is a phrase to say."""
    wren.say("new fight", "grant", "skip", "Bandit", "skip", "skip", "ally", "Tam")
    wren.dice.strict = False
    wren.skip_all()
    known = {key(phrase) for phrase in wren.play.expectation().commands}
    rows = [line for line in (DOCS / page).read_text().splitlines() if line.startswith("|")]
    named = [phrase for row in rows for phrase in row.split("`")[1::2]]
    assert len(named) > 20
    assert [phrase for phrase in named if key(phrase) not in known] == []


@pytest.mark.parametrize(
    "line",
    [
        "ORACLE Likely!",
        "  Arbiter, oracle: likely. ",
        "ask the oracle likely",
        "ｏｒａｃｌｅ likely",
    ],
)
def test_case_punctuation_and_the_wake_word_do_not_matter(player, line):
    assert player.say(line, dice=[3]).result["likelihood"] == "likely"


@pytest.mark.parametrize(
    "line", ["Is the door locked, unlikely", "oracle unlikely: is the door locked?"]
)
def test_a_typed_question_is_journalled(player, line):
    player.say(line, dice=[5])
    assert player.journal == ["Is the door locked? Unlikely: yes."]


@pytest.mark.parametrize(
    ("line", "suggestion"),
    [("orcale likly", "oracle likely"), ("rol grnat", "roll grant"), ("sparkk", "spark")],
)
def test_a_near_miss_gets_suggestions_and_changes_nothing(player, line, suggestion):
    reply = player.send(Line(line))
    assert (reply.command, reply.result, reply.guess) == (None, None, suggestion)
    assert suggestion in reply.say
    assert player.journal == []


def test_the_menu_offers_only_what_can_be_done(player):
    def offered():
        return {offer.phrase for group in player.play.menu() for offer in group.offers}

    assert {"oracle", "quick fight", "new scene"} <= offered()
    assert not {"close scene", "exchange", "pay tithe"} & offered()
    player.say("quick fight")
    assert player.play.menu()[0].label == "Fight"
    assert "exchange" in offered()


def test_every_way_to_say_a_command_is_under_a_real_name():
    assert asset("commands.toml").keys() <= COMMANDS.by_name.keys()
