"""Talking to the kiosk as to a GM. No extra model is installed here."""

import random

import pytest

from kiosk.commands.registry import COMMANDS
from kiosk.common.config.settings import KioskSettings, Settings
from kiosk.language.parser import Parser
from kiosk.messages.request import Line
from scripts.benchmarks.sentence_benchmark.moments import moments
from tests.support.player import Player, console

ODDS = {
    "almost certain": ["almost certainly", "very likely", "surely", "I'd say it's nearly certain"],
    "likely": ["probably", "I think so", "most likely", "good odds"],
    "even odds": ["fifty fifty", "50/50", "no idea"],
    "unlikely": ["probably not", "not likely", "not very likely", "less than likely", "I doubt it"],
    "remote": ["very unlikely", "a long shot", "almost certainly not", "surely not"],
}


@pytest.mark.parametrize("likelihood", ODDS)
@pytest.mark.parametrize(
    "shape", ["Is the gate guarded, {}", "is the gate guarded {}", "{}, is the gate guarded?"]
)
def test_odds_in_other_words(player, likelihood, shape):
    for words in ODDS[likelihood]:
        assert player.say(shape.format(words), dice=[4]).result["likelihood"] == likelihood, words
        assert player.journal[-1].startswith("Is the gate guarded? ")
        assert player.say("oracle", words, dice=[4]).result["likelihood"] == likelihood, words


@pytest.mark.parametrize(
    "line",
    [
        "Is the door locked",
        "Does the guard see me?",
        "is the floor even",
        "is the fog lifting",
        "will the guards come back tomorrow",
        "Can I climb the wall",
        "Am I being followed",
    ],
)
def test_a_question_with_no_odds_is_even(player, line):
    assert player.say(line, dice=[4]).result["likelihood"] == "even odds"


@pytest.mark.parametrize(
    "odds",
    [
        "not unlikely",
        "far from certain",
        "likely, no, unlikely",
        "I wouldn't say likely",
        "not remote",
    ],
)
def test_odds_that_are_not_certain_are_asked_for(player, odds):
    assert player.say(f"Is the gate guarded, {odds}").asks.key == "likelihood"
    player.say("remote", dice=[2])
    assert player.journal == ["Is the gate guarded? Remote: no."]


@pytest.fixture
def views(tmp_path):
    with moments(tmp_path, tmp_path) as by_moment:
        yield list(by_moment.values())


def test_every_example_means_its_command(views):
    wrong = []
    for command in COMMANDS:
        assert command.examples or not (command.phrases and command.listed), command.name
        view = next((each for each in views if not command.lacks(each.campaign)), views[0])
        for example in command.examples:
            parser = Parser(COMMANDS, view)
            parsed = parser.parse(example)
            meant = parsed if command.silent else parser.untold(parsed)
            wrong += [example] * ({each.command for each in meant.requests} != {command})
    assert wrong == []


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("what's my binding", "read my binding"),
        ("undo that", "undo"),
        ("could you help me", "help"),
    ],
)
def test_plain_requests(wren, line, command):
    assert wren.say(line).command == command


@pytest.mark.parametrize(
    "line",
    [
        "don't roll yet",
        "do not give me a spark",
        "no need to close the scene",
        "roll grey later",
        "I don't use my grant to melt the lock",
        "let's not start a fight",
        "no spark",
        "pass the crisps",
    ],
)
def test_remarks_and_negated_commands_do_nothing(wren, line):
    before = wren.exported
    reply = wren.send(Line(line))
    if reply.command == "narrate":
        wren.say("scratch that")
    assert reply.command in (None, "narrate")
    assert (reply.asks, reply.guess, wren.exported) == (None, None, before)


def test_a_guess_changes_nothing_until_a_yes(tmp_path):
    lines = ["rol grnat", "yeah", "rol grnat", "status", "yes", "sparkk", "no thanks"]
    replies = console(tmp_path, lines, "--dice", "6,5,4")
    assert [each.get("guess") for each in replies[::2]] == ["roll grant"] * 2 + [None] * 2
    assert [replies[0][key] for key in ("command", "asks", "result")] == [None] * 3
    assert [each["command"] for each in replies[1::3]] == ["roll", None]
    assert replies[1]["result"]["dice"] == [6, 5, 4]
    assert replies[-1]["result"] is None


def test_a_guess_never_checks_a_seal_or_deletes(wren):
    wren.deal(hidden=1)
    assert wren.send(Line("chek bindng one")).guess == "check binding one"
    assert wren.say("yes").asks.key == "confirm"
    wren.say("no thanks", "note: precious")
    assert wren.send(Line("ah, bother, get rid of what you just did")).guess == "undo"
    assert (wren.journal[-1], wren.hero.deals[0].deal.revealed) == ("precious", False)


def test_what_is_an_answer_while_words_are_awaited(player):
    player.say("new scene")
    reply = player.say("is Mara there, unlikely", dice=[5])
    assert (reply.result["likelihood"], reply.asks.key) == ("unlikely", "where")
    assert player.say("arbiter, give me a spark please", dice=[1, 1]).asks.key == "where"
    assert player.say("oracle, is it raining", dice=[1]).asks.key == "where"
    player.say("Is it a cellar", "Oracle of Ash", "give me a spark please")
    scene = player.campaign.scene
    assert (scene.where, scene.who, scene.stake) == (
        "Is it a cellar",
        "Oracle of Ash",
        "give me a spark please",
    )


def test_a_number_picks_a_suggestion_and_the_candidates_are_read_back(player):
    offered = player.say("desperate deal", "Moth", "Light", dice=[1, 1, 1, 1]).asks.choices
    assert "run from 1 to" in player.send(Line("nineteen")).say
    reply = player.say("two", '"two"', "Never run")
    assert f"One: {offered[1].value} Two: two. Three: Never run." in reply.say
    assert player.say("go ahead", dice=[1]).result["seal"] == 1


def test_several_commands_in_one_line(tmp_path):
    lines = [
        "Is the window open, likely, and is anyone inside, unlikely",
        "is the window open likely and is anyone inside unlikely",
        "Oracle likely, and give me a spark",
        "roll, and then give me a spark",
        "hard mundane",
    ]
    *questions, both, asked, last = console(tmp_path, lines, "--dice", "4,4,4,4,2,3,5,6,6,1,1")
    for each in questions:
        assert [e["result"]["yes"] for e in (*each["before"], each)] == [True, False]
    assert (both["before"][0]["command"], both["result"]["word"]) == ("oracle", "Threshold")
    assert "The Oracle · Likely: No" in both["screen"]
    assert asked["asks"]["key"] == "action"
    assert (last["result"]["outcome"], last["result"]["word"]) == ("success", "Debt")


def test_a_second_command_is_no_way_round_the_guests_limits(tmp_path):
    guest = Player(tmp_path, Settings(kiosk=KioskSettings(guest=True)))
    guest.say("roll, and then table mode", "mundane", "normal", dice=[1, 1])
    assert not guest.campaign.table
    guest.play.close()


def test_a_scene_opens_and_closes_in_one_breath_each(wren):
    assert wren.say("New scene at the docks with Mara, I need the ledger").asks is None
    scene = wren.campaign.scene
    assert (scene.where, scene.who, scene.stake) == ("The docks", "Mara", "I need the ledger")
    assert wren.say("Close the scene, I got the ledger but Mara saw me").asks is None
    assert wren.exported["journal"][-1]["details"] == [
        ["What changed", "I got the ledger but Mara saw me"]
    ]
    assert wren.say("let's start a new scene").asks.key == "where"


def test_a_person_is_met_in_one_breath_and_given_terms_later(wren):
    assert wren.say("I meet a ferryman called Osk", dice=[5]).asks is None
    assert wren.say("Osk wants his boat back").say == "Osk. Want: His boat back."
    wren.say("osk can't leave the river", "I meet a man called Osk")
    (osk,) = wren.campaign.people
    assert (osk.role, osk.disposition, osk.cant) == ("A ferryman", "helpful", "Leave the river")
    assert "His boat back" in wren.say("tell me about osc").say


def test_an_unknown_name_is_not_taken_for_the_only_person(wren):
    wren.say("I meet a ferryman called Osk", dice=[5])
    reply = wren.send(Line("who is Brannock"))
    assert reply.say == "The journal has nothing on Brannock."
    assert wren.say("I'd like to amend the entry for that npc Brannock").asks.key == "person"


def test_a_fight_starts_in_three_turns(wren):
    reply = wren.say(
        "Two thugs and their captain jump me", "Get away", "Take the purse", dice=[4] * 3
    )
    assert reply.asks is None
    fighters = [(each.name, each.stakes) for each in wren.campaign.fight.fighters]
    assert fighters == [("Wren", "Get away")] + [
        (n, "Take the purse") for n in ("Thug", "Thug 2", "Captain")
    ]


@pytest.mark.parametrize(("which", "wounds"), [("first", [1, 0]), ("second", [0, 1])])
def test_an_attack_on_one_foe_presses_and_wounds_that_foe(wren, which, wounds):
    wren.say("I attack two thugs", "skip", "skip", dice=[4, 4])
    reply = wren.say(f"I attack the {which} thug with my Grant", dice=[5, 5, 4, 4, 4, 4, 4, 4])
    you, *foes = wren.campaign.fight.fighters
    assert (reply.command, reply.asks, you.stance, you.action) == (
        "exchange",
        None,
        "press",
        "grant",
    )
    assert [each.track.wounds for each in foes] == wounds


def test_the_gms_sheet_is_asked_for_in_plain_words(player):
    player.say("table mode", "secret note: the abbot is the mole")
    assert player.say("print the GM's sheet").command == "print gm sheet"


def test_a_roll_keeps_its_purpose(wren):
    reply = wren.say("I use my Grant to melt the lock, it's hard", dice=[6, 1, 1])
    assert (reply.result["difficulty"], reply.result["outcome"]) == ("hard", "success")
    assert wren.exported["journal"][-1]["details"] == [["Purpose", "Melt the lock"]]
    assert (
        wren.say("I use my Grant to hit him hard", dice=[6, 1, 1]).result["difficulty"] == "normal"
    )
    assert wren.say("roll grey hard", dice=[6, 1, 1]).result["action"] == "grey"
    assert len(wren.say("roll mundane +1", dice=[6, 1, 1]).result["dice"]) == 3


def test_a_roll_for_someone_else_leaves_the_active_character(wren):
    wren.say("play as tobias")
    assert wren.say("wren rolls hard grant", dice=[6, 1, 1]).result["character"] == "Wren"
    assert (wren.hero.name, wren.exported["journal"][-1]["character"]) == ("Tobias", "Wren")


def test_oops_strikes_the_roll_after_a_yes_and_asks_again(player):
    player.say("is it locked, likely", dice=[3])
    assert player.say("Oops, I meant unlikely", "no").card.verdict == "The roll stands"
    reply = player.say("Oops, I meant unlikely", "yeah", dice=[5])
    assert (reply.result["likelihood"], reply.result["die"]) == ("unlikely", 5)
    assert [(e["text"], e["struck"]) for e in player.exported["journal"]] == [
        ("Is it locked? Likely: yes.", True),
        ("Is it locked? Unlikely: yes.", False),
    ]
    assert player.say("note: later", "I meant remote").asks is None


def test_the_same_script_gives_the_same_d20s_and_keeps_its_dice(tmp_path):
    first, second = (
        console(tmp_path / each, ["roll 9d20", "oracle likely"], "--dice", "6") for each in "ab"
    )
    assert first == second
    assert len(set(first[0]["result"]["dice"])) > 1
    assert first[1]["result"]["die"] == 6


def test_plain_dice(player):
    reply = player.say("roll 2d6", dice=[3, 5])
    assert (reply.command, reply.result["dice"], reply.result["total"]) == (
        "roll plain dice",
        [3, 5],
        8,
    )
    assert player.say("roll 1d6-2", dice=[3]).result["total"] == 1
    assert {player.say("roll a d4").result["total"] for _ in range(80)} == {1, 2, 3, 4}
    assert 1 <= player.say("roll d100").result["total"] <= 100
    assert "1 to 100 dice" in player.say("roll 5000d6").say


def test_a_players_own_dice_in_their_own_words(player):
    player.say("physical dice")
    assert player.say("roll mundane", "I rolled a four and a two").result["dice"] == [4, 2]
    assert player.say("spark", "double six").result["dice"] == [6, 6]
    assert player.say("roll mundane, I got two threes").result["dice"] == [3, 3]
    assert player.say("roll mundane, I rolled 1, 2 and 3").result is None


def test_a_table_twice(player):
    player.folders.tables.mkdir()
    (player.folders.tables / "weather.txt").write_text("Rain\nSun\n")
    reply = player.say("roll on weather twice", dice=[1, 6])
    assert reply.speech == "Weather: Rain. Weather: Sun."


def test_a_thread_is_closed_by_its_words(player):
    player.say("new thread: Who rang the bell", "new thread, the stolen ledger")
    assert player.say("the ledger thread is resolved").asks is None
    assert [each.closed for each in player.campaign.threads] == [False, True]


def test_help_is_short_and_its_examples_work(wren):
    wren.dice.strict = False
    for opening in ("status", "new scene at the mill", "quick fight"):
        card = wren.say(opening, "help").card
        assert len(card.rows) <= 5
        for row in card.rows:
            assert Parser(COMMANDS, wren.play.view).parse(row.text.strip("“”")).requests, row.text
    assert len(wren.say("all commands").card.rows) > 100


def test_a_line_past_the_limit_is_refused_with_the_limit(player):
    reply = player.send(Line("note: " + "rain " * 1000))
    assert reply.command is None
    assert "4100 characters" in reply.say


def test_dice_of_other_sizes_follow_the_seed_and_spare_the_script(tmp_path):
    rolls = []
    for name in "ab":
        player = Player(tmp_path / name, seed=5)
        player.dice.faces = [3]
        with player.play:
            rolls.append(player.send(Line("roll 9d20")).result)
            assert player.say("roll a d6").result["dice"] == [3]
    assert rolls[0] == rolls[1]
    assert len(rolls[0]["dice"]) == 9
    assert 6 < max(rolls[0]["dice"]) <= 20
    assert rolls[0]["total"] == sum(rolls[0]["dice"])


def test_sentences_that_break_off_or_run_together_always_get_a_reply(tmp_path):
    chance, player = random.Random(1), Player(tmp_path, seed=1)
    examples = [each.split() for command in COMMANDS for each in command.examples]
    with player.play:
        player.say("play as wren", "I meet a clerk called Mara", "new thread: the bell")
        for joint in ["", "and", ",", "and then", "?", ":", "twice", "please", '"'] * 25:
            first, second = chance.choice(examples), chance.choice(examples)
            words = [*first[: chance.randint(1, 9)], joint, *second[: chance.randint(0, 4)]]
            reply = player.send(Line(" ".join(words)))
            assert reply.say or reply.card.title or reply.status_bar.paused, words
            player.send(Line("resume" if reply.status_bar.paused else "cancel"))
