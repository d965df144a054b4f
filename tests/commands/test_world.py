"""People, places, factions, things and clocks, and the story that is told back."""

import pytest

from kiosk.export.linked_pages import as_pages
from kiosk.messages.request import Line, Request


def held(reply):
    return [(e["name"], e["count"], e["holder"]) for e in reply.result["things"]]


def vault(player):
    return as_pages(player.play.store, player.play.view.info)


@pytest.fixture
def rich(wren):
    wren.say("Add a knife, a coil of rope and twelve shillings to my gear")
    return wren


def test_things_are_taken_counted_spent_and_given(rich):
    assert (
        rich.say("what am I carrying?").say == "You have a knife, a coil of rope and 12 shillings."
    )
    assert rich.say("I spend two shillings").say == "10 shillings left."
    rich.say("add a shilling to my gear", "I lose the rope")
    reply = rich.say("I give Petra the knife")
    assert held(reply) == [("shillings", 11, "Wren"), ("knife", 1, "Petra")]
    assert rich.say("who has the knife?").say == "Petra has the knife."
    assert rich.say("how many shillings do I have?").say == "You have 11 shillings."
    assert rich.exported["things"] == reply.result["things"]
    assert "11 shillings" in rich.say("read my character").say
    assert held(rich.say("I take the knife back from Petra"))[-1] == ("knife", 1, "Wren")
    assert held(rich.say("undo", "things")) == held(reply)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (("add a dozen arrows to my gear", "I lose an arrow"), ("arrows", 11)),
        (("add a hundred and fifty marks to my gear",), ("marks", 150)),
        (("add 1,000 pennies to my gear", "I spend a penny"), ("pennies", 999)),
        (("add twenty five crowns to my gear",), ("crowns", 25)),
        (("add a knife to my gear", "add three knives to my gear"), ("knives", 4)),
        (("add two loaves of bread to my gear", "I drop a loaf of bread"), ("loaf of bread", 1)),
    ],
)
def test_things_are_counted_as_people_say_them(wren, lines, left):
    assert held(wren.say(*lines)) == [(*left, "Wren")]


def test_another_s_things_are_told_by_their_total(rich):
    rich.say("I give Petra three shillings")
    assert rich.say("I give Petra a shilling").say == "Petra has 4 shillings. 8 shillings left."
    assert rich.say("What does Petra have?").say == "Petra has 4 shillings."
    rich.say("delete person", "yes")
    assert held(rich.say("things"))[-1] == ("shillings", 4, None)


def test_a_faction_that_was_taken_for_a_person_is_one_no_more(wren):
    wren.say("new scene at sea with the Salt Wardens", "add the Salt Wardens as a faction")
    assert (wren.campaign.people, "Scene 1" in vault(wren)["Factions/The Salt Wardens.md"]) == (
        [],
        True,
    )


def test_nobody_parts_with_what_they_do_not_have(rich):
    before = rich.campaign.things
    assert "cannot part with 20" in rich.say("I spend twenty shillings").say
    rich.say("play as tobias")
    assert "Tobias has nothing" in rich.say("I lose the knife").say
    assert rich.campaign.things == before


def test_narration_adds_nothing_but_the_screen_offers_to(wren):
    reply = wren.say("I pocket the brass seal and run")
    assert (wren.campaign.things, reply.offers[0].label) == ([], "Add the brass seal")
    assert held(wren.say("add it to my gear")) == [("brass seal", 1, "Wren")]


def test_a_player_s_phone_cannot_take_another_s_things(rich):
    rich.say("table mode", "play as tobias")
    rich.send(Line("switch to Tobias", seat="player 1"))
    before, wren = rich.campaign.things, rich.campaign.characters[0]
    taking = {"thing": "knife", "to": f"#{wren.id}", "back": "yes"}
    assert rich.send(Request("give things", taking, "player 1")).refused
    assert rich.campaign.things == before


def test_a_scene_makes_its_place_and_its_people(wren):
    wren.say("new scene", "On the Eel Stairs at dusk, in the rain")
    wren.say("Captain Voss, two guards, Petra the barkeep and Wren", "skip")
    people = [(each.name, each.role) for each in wren.campaign.people]
    assert people == [("Captain Voss", ""), ("Petra", "The barkeep")]
    wren.say("close the scene, I got away", "new scene at the Eel Stairs with Petra")
    assert wren.say("Where have I been?").result == {"places": ["The Eel Stairs"]}
    wren.say("I meet a barkeep called Petra", dice=[5])
    assert [each.disposition for each in wren.campaign.people] == ["", "helpful"]


@pytest.mark.parametrize("who", ["Just me", "Nobody", "A wary clerk", "The guards", "no one"])
def test_a_who_that_names_nobody_makes_nobody(wren, who):
    wren.say("new scene", "skip", who, "skip")
    assert wren.campaign.people == []


def test_someone_just_named_in_the_narration_is_met_when_asked_about(wren):
    wren.say("It's an old lamplighter called Odo Finch. How does he feel about me?", dice=[1])
    assert [(p.name, p.disposition) for p in wren.campaign.people] == [("Odo Finch", "hostile")]


def test_places_and_factions_gather_what_is_said_of_them(wren):
    wren.say("Blackreef is an island two days north. Add it as a location")
    wren.say("The Salt Wardens hold the Reef by force.", "Add the Salt Wardens as a faction")
    wren.say("add the Reef as a place", "merge the Reef and Blackreef", "yes")
    wren.say("rename Blackreef to Whitereef")
    said = wren.say("tell me about Whitereef").say
    assert ("two days north" in said, "by force" in said) == (True, True)
    pages = vault(wren)
    assert "two days north" in pages["Places/Whitereef.md"]
    assert "[[Whitereef|the Reef]] by force" in pages["Factions/The Salt Wardens.md"]
    wren.say("delete the Salt Wardens", "yes")
    assert ([e["name"] for e in wren.exported["places"]], wren.exported["factions"]) == (
        ["Whitereef"],
        [],
    )
    assert "by force" in wren.markdown


def test_a_clock(wren):
    wren.say("Start a four segment clock for the fire", "tick the fire")
    assert wren.say("mark fire").result == {
        "track": "Fire",
        "boxes": 2,
        "full": False,
        "character": None,
    }
    assert wren.say("how is the fire clock?").card.boxes.round
    wren.say("rename the fire clock to the blaze")
    assert wren.say("tick the blaze twice").say == "Blaze: 4 of 4. Blaze is full."
    wren.say("remove the blaze clock", "undo")
    assert wren.say("status").result["boxes"] == {"Blaze": 4}
    assert wren.say("new clock").asks.key == "name"
    assert "already" in wren.say("Blaze").say
    assert wren.say("The tide").asks.key == "boxes"


def test_a_thread_s_progress(wren):
    wren.say("new thread find Tam", "Mark progress on finding Tam", "six")
    assert wren.say("mark progress").say == "Find Tam: 2 of 6."


@pytest.mark.parametrize(
    "lines",
    [
        ("start a secret four segment clock for the ritual",),
        ("secret clock: the ritual", "4"),
        ("start a hidden clock for the ritual", "4"),
    ],
)
def test_a_secret_clock_is_never_shown_until_it_is_revealed(wren, lines):
    wren.say("table mode", *lines, "tick the secret clock", "how is the ritual clock?", "status")
    shown = str([(each.say, each.card, each.result) for each in wren.replies]) + wren.markdown
    assert ("ritual" in shown.lower(), "of 4" in shown) == (False, False)
    wren.say("reveal secret", "yes")
    assert wren.say("tick the ritual").say == "Ritual: 2 of 4."


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What was the ship called?", "The ship was the Patient Heron."),
        ("Who was that old watchman?", "The old watchman is Dunstan."),
        ("Where did I hide the deed?", "I hid the deed in the well."),
        ("What did Petra want?", "Petra says that she wants her debt burnt."),
    ],
)
def test_it_answers_from_your_own_words(wren, question, answer):
    wren.say("new scene at the docks with Petra", "I hid the deed under the floor.")
    for line in (
        "The ship was the Patient Heron.",
        "The ship is rotting.",
        "The old watchman is Dunstan.",
        "Petra says that she wants her debt burnt.",
        "I hid the deed in the well.",
    ):
        wren.say(f"narrate: {line}")
    reply = wren.say(question)
    assert (reply.command, reply.say) == ("recall", f"Scene 1: {answer}")


def test_with_nothing_on_record_it_says_so_and_gives_two_sparks(wren):
    wren.say("The ship is rotting at her moorings.")
    reply = wren.say("What was the ship called?", dice=[1, 1, 3, 5])
    assert reply.command == "inspire"
    assert reply.say.startswith("No sure answer. The closest: The ship is rotting at her moorings.")
    reply = wren.say("Who burned down the mill?", dice=[1, 1, 3, 5])
    assert reply.say.startswith("I find no answer on record. Two Sparks: ")


def test_a_caret_is_only_a_caret(wren):
    wren.say("The tide turns.", "note: ^")
    assert wren.journal[-1] == "^"


def test_the_prose_has_all_that_was_played_and_no_housekeeping(wren):
    wren.say("I wade ashore by Gull Rock.", "roll mundane", "spark", dice=[5, 1, 3, 5])
    wren.say("change my name to Maren", "add Gull Rock as a place")
    wren.say("a thug attacks me", "skip", "skip", "press", dice=[3, 4, 1, 3, 1, 3])
    prose = [
        e for e in wren.markdown.partition("\n\n## Characters")[0].split("\n\n") if e[0] != ">"
    ]
    assert prose[prose.index("I wade ashore by Gull Rock.") :][1:3] == [
        "Maren takes a chance. It works.",
        "A Spark flies: *Threshold*.",
    ]
    assert prose[-1] == "Pyrrhic win for Wren. Thug is Bloodied.".replace("Wren", "Maren")
    assert not [each for each in prose if "now called" in each or "is named" in each]


def test_a_recap_is_short_and_draws_on_the_narration(wren):
    wren.say("new scene at the docks with Petra, I need the ledger", "It rains on and on.")
    wren.say("I see Petra burn the last page.", "I sigh and go home.")
    for line in ("previously", "end session"):
        said = wren.say(line).say
        assert ("I see Petra burn the last page." in said, len(said.split()) < 60) == (True, True)


def test_lists_by_their_everyday_names(wren):
    wren.say("She hands me a lantern and a rope. Put both of those on my list of things.")
    wren.say("Keep the Chapel as one of my places", "Add Osric to my list of people", dice=[3])
    assert [
        each["name"] for key in ("things", "places", "people") for each in wren.exported[key]
    ] == [
        "lantern",
        "rope",
        "The Chapel",
        "Osric",
    ]


def test_a_clock_can_be_set_back(wren):
    wren.say("start a six segment clock for the fever", "tick the fever three times")
    assert wren.say("take one segment off the fever").result["boxes"] == 2
    assert wren.say("set the fever clock back to one").result["boxes"] == 1
