"""Answers are understood, and not merely stored."""

import pytest

from kiosk.messages.request import Line
from tests.support.player import CANDIDATES


def test_a_character_in_a_player_s_own_words(player):
    reply = player.say(
        "new character", "She's called the Archivist, she's a goddess of lost things"
    )
    assert reply.say.startswith("The Archivist. The Grant")
    player.say("skip", "skip", "skip", "She's good at forgery and rowing", "Her name is Maren Holt")
    contract = player.hero.contracts[0]
    assert (contract.patron, contract.domain) == ("the Archivist", "lost things")
    assert (player.hero.name, player.hero.skills) == ("Maren Holt", "forgery and rowing")
    assert player.say("No no, her name is just Maren").say == "You are Maren."


def test_in_quotes_an_answer_is_kept_whole(player):
    player.say("new campaign", '"Let\'s call it even"')
    assert player.play.view.info.name == "Let's call it even"


@pytest.mark.parametrize("words", ["Say sorry", "Tell me a secret", "Carry a letter, unread"])
def test_an_answer_that_sounds_like_an_order_is_an_answer(wren, words):
    wren.say("reckoning", words, dice=[3])
    assert wren.hero.contracts[0].debts[0].terms == words


@pytest.mark.parametrize(
    "line", ["Any ideas?", "give me an example", "Hmm, I'm not sure. Can you give me an example?"]
)
def test_asking_for_ideas_is_never_the_answer(wren, line):
    asked = wren.say("reckoning", dice=[3]).asks
    reply = wren.say(line)
    assert (reply.command, reply.asks) == ("read choices", asked)
    assert asked.choices[0].label in reply.say


def test_a_suggestion_is_taken_by_its_words_its_place_or_at_will(wren):
    for line, at in (
        ("Ooh, the {} one", 2),
        ("the second one", 1),
        ("I don't know, you pick", None),
    ):
        offered = [each.label for each in wren.say("reckoning", dice=[3]).asks.choices]
        wren.say(line.format(max(offered[2].rstrip(".").split(), key=len)))
        taken = wren.hero.contracts[0].debts[-1].terms
        assert taken in (offered if at is None else [offered[at]])
        assert taken in wren.reply.say


def test_a_name_is_made_up_on_request(wren):
    wren.say("new person", "Give me a random name", "roll it", dice=[5])
    name = wren.campaign.people[0].name
    assert name.istitle()
    assert "name" not in name.lower()


def test_an_answer_may_fill_the_next_questions(wren):
    wren.say("new scene", "the docks, with Mara, I need the ledger")
    scene = wren.campaign.scene
    assert (scene.where, scene.who, scene.stake) == ("the docks", "Mara", "I need the ledger")


def test_no_i_meant_corrects_the_answer_before(wren):
    wren.say("new scene", "the dogs", "no, I meant the docks", "skip", "skip")
    assert wren.campaign.scene.where == "the docks"


@pytest.mark.parametrize(
    ("line", "sealed"),
    [
        ("Yes, seal it", True),
        ("seal it", True),
        ("Yes, but not yet", False),
        ("Okay, I hide", False),
    ],
)
def test_a_yes_with_more_words(wren, line, sealed):
    wren.dice.strict = False
    wren.say("desperate deal", "Let's go with the Lodger", "Warmth", *CANDIDATES)
    wren.send(Line(line))
    assert [each.patron for each in wren.hero.deals] == ["the Lodger"] * sealed


def test_a_choice_with_other_words_round_it(wren):
    wren.say("Two thugs jump me", "get away", "rob me", dice=[3, 3])
    wren.say("I hold", "the wound I guess", dice=[1, 6, 6, 6, 6])
    assert "Wren is Fallen" in wren.say("same").say


def test_an_order_about_the_game_is_no_answer(wren):
    wren.say("new scene at the docks", "reckoning", dice=[3])
    assert wren.say("Close the scene, I got away").command == "close scene"
    assert wren.hero.contracts[0].debts[0].terms == ""


def test_a_no_with_a_request_drops_the_guess_and_is_heard(player):
    assert player.send(Line("sprak")).guess
    assert player.say("No. I want to play as Wren").command == "pick character"


def test_three_candidates_in_one_breath(wren):
    wren.say("desperate deal", "The Lodger", "Warmth", dice=[1, 1, 3, 5])
    reply = wren.say("Harsh: never sleep. Ironic: never lie. And the conflicting one: never run.")
    assert reply.say.startswith("One: never sleep. Two: never lie. Three: never run.")
    assert reply.asks.key == "confirm"
