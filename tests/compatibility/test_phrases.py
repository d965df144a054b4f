"""The phrases that the manual shows still mean what they meant when they were released."""

import json
from pathlib import Path

import pytest

from kiosk.commands.registry import COMMANDS
from kiosk.language.parser import Parser
from tests.support.player import Player

RELEASED = json.loads(Path(__file__).with_name("phrases.json").read_text())


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    player = Player(tmp_path_factory.mktemp("data"))
    player.folders.tables.mkdir()
    for name, text in RELEASED["campaign"]["files"].items():
        (player.folders.data / name).write_text(text)
    player.say(*RELEASED["campaign"]["lines"])
    yield Parser(COMMANDS, player.play.view)
    player.play.close()


def meaning(parsed):
    return [(each.command.name, each.answers) for each in parsed.requests]


@pytest.mark.parametrize("kind", ["fixed", "named", "questions"])
def test_phrases_count_at_home_and_while_words_are_awaited(parser, kind):
    for each in RELEASED[kind]:
        wanted = [(each["command"], each["answers"])]
        assert meaning(parser.parse(each["phrase"])) == wanted, each["phrase"]
        assert meaning(parser.interruption(each["phrase"].upper()))[0][0] == each["command"]


@pytest.mark.parametrize("rest", [": what waits below", " what waits below?"])
def test_words_after_a_phrase_are_kept(parser, rest):
    for each in RELEASED["prefixes"]:
        ((command, answers),) = meaning(parser.parse(each["phrase"] + rest))
        answers = {key: value for key, value in answers.items() if value != "?"}
        wanted = each["answers"] | {each["fills"]: rest.lstrip(": ")}
        assert (command, answers) == (each["command"], wanted), each["phrase"]
