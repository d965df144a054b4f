"""What the listener is told of a campaign's names."""

from kiosk.commands.registry import COMMANDS
from kiosk.common.text import spoken
from kiosk.language.matcher import Matcher


def test_each_phrase_with_a_name_is_heard_and_means_only_its_own(wren):
    wren.say(
        "new person: Mara Quill", "new person: Mara-Quill 2", "new person: Guard", dice=[3] * 3
    )
    wren.say("new thread: Who paid?", "new thread: Find the key")
    expected, matcher = wren.play.expectation(), Matcher(COMMANDS, wren.play.view)
    for name in ("read person", "person decides", "secret terms", "close thread"):
        phrases = [(spoken(said), given) for said, given in matcher.phrases_of(COMMANDS[name])]
        assert {said for said, _ in phrases} <= set(expected.commands)
        for one, its in phrases:
            for other, others in phrases:
                assert (expected.meaning(one) == expected.meaning(other)) == (its == others)
    assert expected.meaning("who is person three") == expected.meaning("who is guard")


def test_the_names_follow_a_meeting_and_its_undoing(wren):
    assert "who is osk" not in wren.play.expectation().commands
    wren.say("new person: Osk", dice=[3])
    assert "who is osk" in wren.play.expectation().commands
    wren.say("undo", "yes")
    assert "who is osk" not in wren.play.expectation().commands
