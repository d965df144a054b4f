"""Telling the story from requests, and acting only on evidence that fits the cost."""

import pytest

from kiosk.common.wording import split_sentences
from kiosk.messages.hearing import Proposal, Speech
from kiosk.messages.request import Line


@pytest.fixture
def story(wren):
    wren.dice.strict = False
    wren.say("I meet a ferryman called Osk", "new thread the bell under the lake")
    wren.say("new scene at the docks")
    return wren


def commands(reply):
    return [each.command for each in (*reply.before, reply)]


def last(player):
    return player.exported["journal"][-1]


def purpose(player):
    return player.play.view.latest(1)[0].entry.event.words


def test_narration_is_kept_as_it_was_said_with_no_reply(story):
    words = 'Nice. I row up to the doors. He says "tell Voss it\'s done". So he was alive!'
    reply = story.say(words)
    assert (reply.command, reply.say, reply.result) == ("narrate", "", {"words": words})
    assert (last(story)["kind"], last(story)["text"]) == ("narration", words)
    assert "So he was alive" in story.markdown
    story.say("scratch that")
    assert last(story)["kind"] == "frame"


def test_narration_round_a_request_is_kept_in_order(story):
    reply = story.say("I lift the latch. Is anyone there? I doubt it. I hold my breath.", dice=[2])
    assert commands(reply) == ["narrate", "oracle", "narrate"]
    told = ["I lift the latch.", "Is anyone there? Unlikely: no.", "I hold my breath."]
    assert story.journal[-3:] == told


def test_narration_in_the_same_sentence_as_a_request(story):
    assert commands(story.say("I row off into the fog, give me a spark")) == ["narrate", "spark"]
    assert story.journal[-2] == "I row off into the fog"


def test_that_was_a_question(story):
    story.say("I creep up. the guard is asleep", "that was a question")
    story.say("likely", dice=[5])
    assert story.journal[-2:] == ["I creep up.", "The guard is asleep? Likely: yes."]


@pytest.mark.parametrize(
    "lines",
    [
        ("I scale the wall.", "roll for that", "mundane", "normal"),
        ("I scale the wall. Roll for that", "mundane", "normal"),
        ("I scale the wall.", "that's a mundane roll"),
    ],
)
def test_a_roll_takes_the_narration_as_its_purpose(story, lines):
    story.say(*lines)
    assert purpose(story) == "I scale the wall."
    assert "I scale the wall." not in story.journal


def test_a_purpose_survives_the_question_of_which_roll(story):
    story.say("I lean on Osk. Roll to intimidate", "yes, mundane")
    assert purpose(story) == "Intimidate"


def test_write_that_down_makes_a_note_of_it_even_at_a_table(story):
    story.say("table mode", "The Heron never sank. She was renamed. Write that down")
    assert (last(story)["kind"], last(story)["text"]) == (
        "note",
        "The Heron never sank. She was renamed.",
    )


def test_at_a_table_nothing_is_kept_unasked(story):
    before = story.say("table mode") and story.exported
    reply = story.send(Line("The abbot has been the mole all along."))
    assert (reply.command, story.exported) == (None, before)
    assert "mole" not in reply.say + story.screen
    story.say("The abbot is lying to them. Is the gate open? Likely.")
    assert "abbot" not in story.markdown


@pytest.mark.parametrize("line", ["sprak", "oracel likely"])
def test_a_mistyped_command_still_gets_a_guess(story, line):
    assert story.send(Line(line)).guess
    assert last(story)["kind"] == "frame"


@pytest.mark.parametrize(
    "line",
    [
        "I can't pay my tithe",
        "I should pay my tithe",
        "I avoid the reckoning",
        "I must have fallen",
        "I swear an oath to bring the mule back.",
        "the bell thread is not resolved",
        "the bell thread is resolved?",
        "once the bell thread is resolved we go",
        "Osk is called away",
        "Osk is not dead",
        "I hope Osk is dead",
        '"Osk is dead"',
        "Osk is dead tired",
        "I meet his gaze",
        "we meet again",
        "I find a sword called Dawnbreaker",
        "the guards have no idea",
        "two thugs almost jump me",
        "if two thugs jump me I run",
        "I won't use my Grant",
        "I decide against using my Grant",
        "end the session?",
        "remind me later to close the scene",
        "close the scene, oh never mind",
        "roll mundane, oh never mind",
    ],
)
def test_what_is_not_asserted_changes_nothing_and_rolls_nothing(story, line):
    story.say("reckoning", "A coin", dice=[3])
    before, entries = story.campaign, len(story.journal)
    assert story.send(Line(line)).asks is None or story.reply.guess
    kinds = {each["kind"] for each in story.exported["journal"][entries:]}
    assert story.campaign == before
    assert kinds <= ({"oracle"} if line.endswith("?") else {"narration"})


def test_a_request_can_be_put_right_in_the_same_breath(story):
    assert story.say("roll grant, no wait, roll mundane").result["action"] == "mundane"


def test_no_i_meant_takes_the_last_turn_back(story):
    story.say("note the key is bone", "no, I meant new thread the key is bone")
    assert [each["kind"] for each in story.exported["journal"][-2:]] == ["frame", "thread"]


def test_a_pronoun_is_the_last_person_who_fits(story):
    story.say("I meet a widow called Mara", "She wants her ring back", "He wants his boat back")
    assert [each.want for each in story.campaign.people] == ["His boat back", "Her ring back"]
    assert story.say("actually, call him Dunstan").say == "Osk is now Dunstan."


def test_a_stranger_in_the_narration_takes_the_pronoun(story):
    story.say("A guard steps out of the dark. He wants a bribe")
    story.send(Line("He wants a bribe"))
    assert story.campaign.people[0].want == ""


@pytest.mark.parametrize(
    ("line", "journalled"),
    [
        ("Any guards? Not very likely.", ["Any guards? Unlikely: no."]),
        ("Osk is dead? I doubt it. I run on.", ["Osk is dead? Unlikely: no.", "I run on."]),
        ("Is it shut? Remote given the hour.", ["Is it shut? Remote: no."]),
        (
            "Is it shut? Even the dogs are quiet.",
            ["Is it shut? Even odds: no.", "Even the dogs are quiet."],
        ),
        (
            "Any guards? A remote village burns below.",
            ["Any guards? Even odds: no.", "A remote village burns below."],
        ),
        (
            "Any guards? I take a chance and run.",
            ["Any guards? Even odds: no.", "I take a chance and run."],
        ),
    ],
)
def test_what_follows_a_question_is_its_odds_or_more_story(story, line, journalled):
    story.say(line, dice=[3])
    assert story.journal[-len(journalled) :] == journalled


def test_a_fragment_follows_the_last_question(story):
    story.say("Is the deed in the box? Likely")
    story.say("And the manifest?", dice=[4])
    assert story.journal[-1] == "And the manifest? Likely: yes."
    story.say("And the ledger? Unlikely.", dice=[4])
    assert story.journal[-1] == "And the ledger? Unlikely: no."
    story.say("I meet a widow called Mara", "who is Osk")
    assert story.say("And Mara?").card.verdict == "Mara"


@pytest.mark.parametrize(
    ("line", "journalled"),
    [
        ("Is the well dry? (Unlikely)", "Is the well dry? Unlikely: no."),
        ("is the well dry (unlikely)", "Is the well dry? Unlikely: no."),
        ("Is it watched, by men on foot? 50/50", "Is it watched, by men on foot? Even odds: no."),
        ("It's likely she knows, right?", "It's likely she knows, right? Likely: no."),
        ("is the bridge down, small chance", "Is the bridge down? Remote: no."),
        ("is the bridge down, impossible", "Is the bridge down? Remote: no."),
        ("I doubt it but is there a doctor", "Is there a doctor? Unlikely: no."),
    ],
)
def test_the_whole_question_is_kept(story, line, journalled):
    story.say(line, dice=[2])
    assert story.journal[-1] == journalled


def test_speech_is_narration_only_when_the_kiosk_was_called_on(story):
    words = "I row out past the last of the lights."
    heard = (Proposal("i row out past the last of the lights", 0),)
    for invited, command in ((False, []), (True, ["narrate"])):
        speech = Speech((), heard, words, wake="arbiter", invited=invited)
        requests = story.play.interpreter().interpret(speech, None).requests
        assert [each.command for each in requests if each.command] == command


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. Pell owes 2.5 crowns.", "Does he?!", "Yes"],
        ['"Stop! Who goes there?" he calls.', "I run..."],
        ['He says "go home."', "I go."],
    ],
)
def test_sentences_are_told_apart(parts):
    assert split_sentences(" ".join(parts)) == parts


def test_a_later_sentence_speaks_of_the_same_roll(story):
    reply = story.say("I use my Grant to calm the river. That's a stretch, so that's the Grey.")
    assert (commands(reply), reply.result["action"]) == (["roll"], "grey")


def test_what_is_told_after_opening_a_scene_frames_it(wren):
    wren.say("First scene. I'm at Gallows Wharf, and I want to find the clerk.")
    scene = wren.campaign.scene
    assert (scene.where, scene.stake) == ("Gallows Wharf", "I want to find the clerk.")


@pytest.mark.parametrize(
    "line", ["Wren calls up a fog. Roll her Grant.", "Make a Grey roll for Wren."]
)
def test_at_a_table_the_roll_is_for_whoever_was_named(wren, line):
    wren.dice.strict = False
    assert wren.say("table mode", "play as tobias", line).result["character"] == "Wren"


def test_odds_in_the_next_sentence_count_when_the_oracle_is_called_on(story):
    assert (
        story.say("Ask the Oracle, is there a boat? I'd say it's unlikely.").say[:9] == "Unlikely:"
    )


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("The climb is hard. Roll Grant.", "difficulty"),
        ("It would take a miracle, but does the pardon come?", "likelihood"),
    ],
)
def test_what_may_change_the_dice_is_asked_for_and_not_passed_over(story, line, asked):
    assert story.say(line).asks.key == asked


@pytest.mark.parametrize("mode", ["solo mode", "table mode"])
@pytest.mark.parametrize("asking", ["Keep this as a GM secret", "No. Record a secret"])
def test_a_secret_is_never_taken_for_narration_or_a_question(wren, mode, asking):
    assert wren.say(mode, f"{asking}: Odile's brother forged it.").command == "secret note"
    assert "forged" not in wren.markdown


def test_a_pool_in_the_next_sentence_belongs_to_the_exchange(story):
    story.say("a thug attacks me", "skip", "skip")
    reply = story.say("Now I press the attack with my oar. Just mundane skill.")
    assert ("roll" in commands(reply), "presses: Mundane" in reply.say) == (False, True)


def test_a_request_after_an_answer_is_carried_out(story):
    story.say("a thug attacks me", "skip", "skip", "end fight", "The watch")
    assert story.say("No. Close the scene, I got away").command == "close scene"


def test_what_changed_is_no_question(story):
    reply = story.send(Line("What changed is that Tam is free."))
    assert "inspire" not in commands(reply)
    assert "Tam is free" in story.markdown
