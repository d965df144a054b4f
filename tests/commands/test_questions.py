"""What is known is answered, and what is open gets ideas."""

import pytest

from kiosk.commands.registry import COMMANDS
from kiosk.common.english import asset
from kiosk.messages.request import Line
from tests.support.player import DEAL


@pytest.fixture
def osk(wren):
    wren.say("I meet a ferryman called Osk", dice=[5])
    return wren


def test_the_oracle_is_not_asked_what_is_known(osk):
    assert osk.say("Is Osk still alive?", dice=[4]).command == "oracle"
    osk.say("Osk is dead", "I am bloodied")
    assert (osk.say("Is Osk still alive?").say, osk.reply.command) == ("Osk is dead.", "recall")
    assert osk.say("Have I met Osk before?").say == "Yes, you have met Osk, a ferryman."
    assert osk.say("Am I hurt?").say.startswith("You are Bloodied.")
    assert "refuse passage" in osk.say("Wait, would that break my Binding?").say
    assert osk.say("Is Osk still alive? Remote", dice=[6]).command == "oracle"


def test_with_a_sealed_deal_the_check_is_offered(wren):
    wren.deal(hidden=1)
    assert wren.say("Would that break my Binding?").asks.key == "candidate"


def test_an_open_question_gets_two_sparks(wren):
    reply = wren.say("Who took it?", dice=[3, 5, 1, 1])
    assert (reply.command, reply.result["dice"]) == ("inspire", [3, 5, 1, 1])
    assert wren.journal[-1] == f"Who took it? Sparks: {' and '.join(reply.result['words'])}."


def test_or_a_table_that_fits(wren):
    wren.folders.tables.mkdir()
    (wren.folders.tables / "weather.txt").write_text("Rain\nFog\n")
    assert wren.say("What's the weather like?", dice=[1]).result["word"] == "Rain"


@pytest.mark.parametrize(
    ("line", "table"),
    [
        ("give me a name", "Names"),
        ("a complication", "Complications"),
        ("what does it cost me?", "Costs"),
        ("roll on names again", "Names"),
    ],
)
def test_ideas_come_from_their_tables(wren, line, table):
    assert wren.say(line, dice=[2, 3]).result["table"] == table


def test_two_tables_at_once(wren):
    reply = wren.say("roll on names and places", dice=[1, 1, 1, 1])
    assert [each.split(":")[0] for each in wren.journal[-2:]] == ["Names", "Places"]
    assert "Names" in reply.say


def test_a_result_is_kept_as_a_want(osk):
    want = osk.say("roll on wants", dice=[1, 2]).result["word"]
    osk.say("Great, that's his Want")
    assert osk.campaign.people[0].want == want
    assert osk.say("What does he want?").say == f"Osk's Want: {want}."


def test_a_name_for_a_stranger_renames_nobody(osk):
    osk.say("Give me a name for him", dice=[1, 1])
    assert osk.campaign.people[0].name == "Osk"


def test_every_term_is_explained_briefly(wren):
    for term in asset("terms.toml"):
        reply = wren.say(f"explain {term}")
        assert (reply.result, len(reply.say.split()) <= 40) == ({"term": term}, True)
    assert wren.say("What does a critical get me?").result == {"term": "critical"}


@pytest.mark.parametrize(
    ("line", "total"),
    [("roll 3d6kh2", 9), ("roll 3d6 keep lowest", 2), ("roll 3d6dl1+1", 10), ("roll 3d6dh1", 6)],
)
def test_dice_are_kept_or_dropped(wren, line, total):
    result = wren.say(line, dice=[2, 5, 4]).result
    assert (result["dice"], result["total"]) == ([2, 5, 4], total)
    assert "cannot keep 4" in wren.say("roll 3d6kh4").say


@pytest.mark.parametrize(("line", "volume"), [("loudness fifty percent", 50), ("volume 7", 70)])
def test_a_volume_by_number(wren, line, volume):
    wren.say(line)
    assert wren.play.settings.speech.volume == volume
    assert "from 10 to 100" in wren.say("volume 300").say


def test_a_fight_by_ear(osk):
    osk.say("reckoning", "A coin", "Osk attacks me", "get away", "rob me", dice=[3, 3])
    reply = osk.say("I use my Grant to drown him", dice=[4, 1, 3, 1, 3])
    assert reply.command == "exchange"
    assert reply.say.startswith("Wren presses: Grant. Pyrrhic win for Wren. Osk is Bloodied.")
    assert "your Tithe is unpaid" in reply.say
    assert "I use my Grant to drown him" in osk.markdown
    assert "4, 1" in osk.say("What did I roll?").say
    assert "maneuver" in osk.say("what are my options?").say
    assert osk.say("who is fighting whom?").say == "Wren faces Osk. Osk is Bloodied."
    assert "facing Osk" in osk.say("status").say
    assert osk.say("He runs away").result["over"]


def test_foes_change_sides(wren):
    wren.dice.strict = False
    wren.say("Two dockhands and a mate jump me", "skip", "skip", "The dockhands switch sides")
    assert [each.side for each in wren.campaign.fight.fighters] == [0, 0, 0, 1]
    assert wren.say("The mate changes sides").result["over"]


def test_three_declarations_in_one_breath_are_three(player):
    player.say("table mode", "play as wren", "play as tobias", "play as marigold")
    player.say("melee against two monks and the abbot", "skip", "skip")
    player.say(
        "Wren goes for the abbot, Tobias shields Marigold, and Marigold slips round the side"
    )
    fight = player.campaign.fight
    assert [each.stance for each in fight.fighters[:3]] == ["press", "shield", "maneuver"]
    assert fight[fight[1].target].name == "Abbot"


def test_a_deal_s_candidates_are_read_once_an_evening(wren):
    wren.dice.strict = False
    wren.say(*DEAL)
    first = wren.say("new scene at the docks").say + wren.say("more").say
    second = wren.say("close the scene, I won", "new scene at the mill")
    assert ("Never sleep" in first, "Never sleep" in second.say) == (True, False)
    assert "Never sleep" in wren.screen
    assert (
        "Never sleep" in wren.say("that's enough for tonight", "cut scene", "new scene at sea").say
    )


def test_a_long_reply_leaves_the_rest_for_more(wren):
    place = "The long quay. " * 20
    reply = wren.say("new scene", f'"{place}"', "skip", "skip")
    assert len(reply.say.split()) <= 40
    wren.send(Line(f"close the scene, {place}"))
    assert len(wren.reply.say.split()) <= 40


def test_no_form_is_called_by_its_name_in_the_code():
    asking = [each for each in COMMANDS if not each.phrases]
    assert [each.name for each in asking if each.title.lower() == each.name] == [
        "what broke",
        "what fallen means",
    ]


def test_a_wound_is_one_stage_more(wren):
    assert wren.say("I take a wound", "I take another wound").say.startswith("Wren is Staggered")
