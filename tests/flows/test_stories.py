"""Whole stories, each played once by typed phrases and once with four buttons."""

import pytest

from kiosk.messages.request import Line
from tests.support.buttons import Buttons
from tests.support.player import Player


class Typist:
    def __init__(self, player):
        self.command = self.choose = self.write = lambda line: player.send(Line(line))
        self.pick_prepared = lambda number: self.write(str(number))


def perform(player, hands, script):
    """A line is `command > choice > "text" > #prepared | dice`, and `= words` must be said."""
    reply = None
    for line in filter(None, map(str.strip, script.splitlines())):
        if line.startswith("= "):
            assert line[2:] in reply.say
            continue
        steps, _, dice = line.partition(" | ")
        player.dice.faces += map(int, dice.split())
        for at, step in enumerate(f" {steps}".split(" > ")):
            if not (step := step.strip()):
                continue
            if step.startswith('"'):
                reply = hands.write(step.strip('"'))
            elif step.startswith("#"):
                reply = hands.pick_prepared(int(step[1:]))
            elif step in ("skip", "cancel") or at == 0:
                reply = hands.command(step)
            else:
                reply = hands.choose(step)
            assert reply.command, (line, reply.say)
        assert not player.dice.faces, line


SOLO = """
    rename campaign > "The Salt Road"
    new character > "The Tide" > "Seas" > "Call waves" > "Never flee" > "A wait is no flight"
    > "Nets" > "Ode"
    = You are Ode

    new scene > "The quay"
    spark | 3 1
    = Who is there?
    skip > "A berth"
    oracle > likely | 1
    = no, and a Twist
    new person > "Harl" > roll > "Coin" > "Sail at night" > "Dusk" | 2
    person decides > "He refuses" > "He haggles" | 2
    = He haggles
    is this within my grant > unlikely | 3
    roll > grey > hard > "Only an hour is a wait" | 2 3 5 1
    new thread > "Who paid Harl?"
    close scene > "I have a berth" > "We sail"

    new scene > skip > skip > skip
    cut scene
    new scene > "At sea" > "Harl" > "The storm"
    roll > binding > normal > "My nets" | 4 3
    roll > grant > dire | 6 2
    = Two dice: your Tithe is unpaid
    again | 1 1
    undo > yes
    pay tithe
    renegotiate > wider grant > "Call storms" > "Never flee or hide"
    renegotiate > new grey > "Fog is not hiding" > "My name"
    pay tithe
    = Fog is not hiding
    i'm stuck > threat
    roll table > Weather | 5
    = Hail
    close scene > "We lived" > "Landfall"

    new scene > "The reef" > "Nobody" > "My life"
    desperate deal > "The Lodger" > "A room" > "Never sleep" | 1 6 3 6
    > "Never swim" > "Always flee" > yes | 5
    check binding > Never sleep > yes
    = No match
    note > "The water was warm"
    close scene > "I signed" > "The shore" > Who paid Harl? | 2

    new scene > "The shore" > "Harl" > "The truth"
    = Last with Harl
    check binding > Always flee > yes > defy > "A vigil" | 2 5
    make amends
    escape clause > "Burn the room" | 5 4 5 6
    bindings conflict > The Tide > "Salt in my veins" | 6
    = Salt in my veins
    escape the deal > yes
    new contract > "The Auditor" > skip > skip > "Never lie" > skip
    edit contract > grey > "Silence is no lie"
    close thread > "The Tide did"
    close scene > "I lost the sea" > "Inland"

    pick character > Wren
    edit character > skills > "Oars"
    switch character
    = You are Ode
    new scene > "The road" > "Wren" > "Everything"
    physical dice
    roll > mundane > normal > 5 > 2
    = Success
    kiosk dice
    desperate deal > skip > skip > skip > skip > skip > yes | 1 1 1 1 1
    desperate deal > skip > skip > skip > skip > skip > yes | 2 2 2 2 2
    desperate deal > skip > skip > skip > skip > skip > yes | 3 3 3 3 3
    > accept > "The Whole" > skip > skip > "Obey" > skip
    read my binding
    = Obey
    where am i
    = The road
    close scene > "I am owned" > skip
    = end the session
    read journal
    end session
    = Five scenes
    previously
    = I am owned
"""

DUEL = """
    pick character > Conrad
    new fight > grant > "Hold the gate" > "Wolf" > grant > "Get in" > begin | 3
    = Wolf will Press
    exchange | 5 1 1 4 4 4 2
    = Wolf is Bloodied. The winner is left exposed. Wolf will Hold
    declare > 1 Conrad > stance > maneuver
    exchange | 5 1 1 3 3 3 1 3 3
    = Conrad gains Advantage. The win brings a complication. Wolf will Hold, with a Twist: Pursuit
    declare > 1 Conrad > stance > press
    exchange | 2 1 1 1 4 4 4 6
    = Nobody is hurt
    exchange | 2 1 1 4 4 4 6
    = Conrad is Staggered
    yield > 1 Conrad > "Take the sheep" | 2
    = The Yield is refused
    exchange > wound > dead > "The shepherd" > yes | 6 1 1 2 2 2
    rest a day
    = Conrad is Bloodied
"""

MELEE = """
    pick character > Wren
    pick character > Conrad
    pick character > Silas
    table mode
    new fight > "Wren" > mundane > "Escape" > "Captain" > grant > "Arrests"
    > ally > "Conrad" > grant > skip > ally > "Silas" > mundane > skip
    > foe > "Guard" > mundane > skip > begin
    declare > 1 Wren > faces > 2 Captain
    declare > 5 Guard > faces > 1 Wren
    declare > 4 Silas > faces > 5 Guard
    declare > 3 Conrad > steps back
    declare > 3 Conrad > stance > shield > 1 Wren
    exchange | 5 1 1 3 1 4 1 2
    = A Costly Press marks two stages. Conrad is Bloodied; Guard is Staggered
    collective violence > 2 Captain > all > press > Conrad
    exchange | 1 1 4 6 1 1 1 1
    = Captain is Staggered; a seven
    desperate deal > "The Lodger" > "A room" > #4 > "Sing" > yes
    change stakes > 2 Captain > "To live"
    yield > 2 Captain > "Go free" > counter > "And the keys" > accept
    = The Yield is accepted
    reveal binding > yes > obey
    = You obey
    exchange | 2 2 2 2 2 2 2 2
    = Guard is Broken
    stakes met > 1 Wren > skip
    = Unwitnessed
"""


@pytest.mark.parametrize("script", [SOLO, DUEL, MELEE], ids=["solo", "duel", "melee"])
def test_phrases_and_buttons_tell_the_same_story(tmp_path, script):
    stories = []
    for name, hands in (("typed", Typist), ("pressed", lambda player: Buttons(player.play))):
        player = Player(tmp_path / name)
        player.folders.tables.mkdir()
        (player.folders.tables / "weather.txt").write_text("1-4 Rain\n5-6 Hail\n")
        (player.folders.tables / "winds.txt").write_text("North\nSouth\n")
        perform(player, hands(player), script)
        assert (player.campaign.matters, player.campaign.fight) == ([], None)
        stories.append(
            (player.campaign, [entry | {"date": ""} for entry in player.exported["journal"]])
        )
        player.play.close()
    assert stories[0] == stories[1]
