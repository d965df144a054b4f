"""A four-player evening through the real window, from session zero to the next recap."""

from kiosk.common.config.settings import ScreenSettings
from tests.support.evening import DICE, PARTY, SECRETS, Evening
from tests.support.screens import faults
from tests.support.xvfb import Xvfb

# Where the GM has asked to see a secret, or has revealed it.
SHOWN = {"proofreading": SECRETS[3], "revealed": SECRETS[0], "session-ends": SECRETS[0]}


def test_an_evening_at_a_table(start, tmp_path):
    screen = ScreenSettings(reduced_motion=True)
    with Xvfb() as xvfb:
        try:
            hands = start(DICE, display=xvfb.env["DISPLAY"], screen=screen)
            evening, texts = Evening(hands), {}
            for _ in range(3):
                hands.wait(11)  # until the notices of missing devices have gone
            for name in evening.play():
                texts[name] = hands.text
                assert not faults(hands.kiosk.window.canvas), name
                assert {each for each in SECRETS if each in hands.text} <= {SHOWN.get(name)}, name
            hands = start(display=xvfb.env["DISPLAY"], screen=screen)
            recap, spoken = hands.text, hands.kiosk.play.welcome().say
        finally:
            start.stop()
    assert evening.presses == {
        "roll for the farthest player": 4,
        "a Grey roll for another": 3,
        "a Hard roll with a die more": 9,
        "a group roll of four": 10,
        "read another's sheet": 5,
        "four against three": 14,
        "seven stances, none changed": 7,
        "seven stances, one changed": 8,
        "an Exchange": 1,
    }
    assert evening.questions["four against three"] == 6
    for text in (texts["party"], texts["melee"], texts["session-ends"], recap, spoken):
        assert all(name in text for name in PARTY), text
    for text in (texts["party"], texts["melee"], texts["melee-wounded"]):
        assert text.count("You m") == len(PARTY)
        assert "…" not in text
    assert all(each in texts["party-in-debt"] for each in ("Tithe", "Seal 1"))
    assert SECRETS[3] in texts["proofreading"]
    assert "A Reckoning for Silas" in texts["clashes"]
    assert "a Costly Press marks two stages" in texts["clashes"]
    assert not [each for each in SECRETS[1:] if each in recap + spoken]
