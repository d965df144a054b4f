import pytest

from kiosk.messages.request import Line


def fighters(player):
    return {each.name: each for each in player.reply.card.board.fighters}


def outcome(reply):
    result = reply.result
    return result["winner"], result["quality"], result["wounds"]["you"], result["wounds"]["foe"]


@pytest.fixture
def melee(player):
    """At a table: 1 Wren, 3 Conrad and 4 Silas against 2 Captain and 5 Guard."""
    player.say("play as wren", "play as conrad", "play as silas", "table mode", "new fight")
    player.say("Wren", "mundane", "Escape", "Captain", "grant", "Arrests")
    for side, name in (("ally", "Conrad"), ("ally", "Silas"), ("foe", "Guard")):
        player.say(side, name, "skip", "skip")
    player.say("begin")
    return player


def test_the_book_s_example_in_one_breath(player):
    assert player.say("quick fight").asks is None
    reply = player.say("press mundane against press grant", dice=[4, 2, 6, 3, 1])
    assert outcome(reply) == ("foe", "costly", 2, 0)
    assert reply.say == "Costly win for Foe. You are Staggered. The win brings a complication."
    assert fighters(player)["You"].reasons == ("Staggered −1",)
    assert outcome(player.say("exchange", dice=[5, 4, 4, 4])) == ("you", "pyrrhic", 2, 1)
    assert player.say("take the cost").result["wounds"] == {"you": 3, "foe": 1}
    assert "Pyrrhic or Costly" in player.say("take the cost").say


@pytest.mark.parametrize(
    ("stance", "choices", "choice", "foe", "over"),
    [
        ("press", ["stakes", "wound"], "wound", 2, False),
        ("press", ["stakes", "wound"], "stakes", 0, True),
        ("maneuver", ["stakes", "advantage"], "advantage", 0, False),
    ],
)
def test_a_decisive_win_asks_first_and_survives_a_restart(
    player, stance, choices, choice, foe, over
):
    reply = player.say(f"{stance} grant against hold mundane", dice=[6, 1, 1, 2, 2])
    assert (reply.result, reply.asks.key) == (None, "decisive")
    assert [each.value for each in reply.asks.choices] == choices
    player.say("cancel")
    assert "awaits a decision" in player.say("declare").say
    player.restart()
    reply = player.say("exchange", choice)
    assert (*outcome(reply), reply.result["over"]) == ("you", "decisive", 0, foe, over)


def test_advantage_lasts_one_exchange_and_a_decisive_hold_asks_nothing(player):
    player.say("maneuver grant against hold mundane", dice=[4, 1, 1, 3, 3])
    reply = player.say("hold", dice=[6, 1, 1, 1, 1, 1])
    assert (outcome(reply), reply.asks) == (("you", "decisive", 0, 0), None)
    assert fighters(player)["You"].pool == 3


def test_dice_come_in_line_up_order_and_then_the_reckonings(player):
    reply = player.say("press grey against press binding", dice=[2, 3, 4, 2, 5, 1])
    assert reply.result["dice"] == {"You": [2, 3], "Foe": [2]}
    assert reply.result["reckonings"] == {"You": "fraying", "Foe": "narrowing"}
    assert "severely" in reply.say


def test_hard_and_dire_come_off_before_comparing(player):
    player.say("quick fight", "foe dire")
    assert outcome(player.say("press hard mundane", dice=[4, 1, 5, 1])) == (None, None, 1, 1)


def test_both_may_fall_together(player):
    player.say("quick fight", "fighter one is broken", "foe is broken")
    reply = player.say("exchange", dice=[3, 3])
    assert outcome(reply) == (None, None, 4, 4)
    assert "Neither side gets its Stakes" in reply.say
    player.skip_all()
    assert "over" in player.say("press grant against hold mundane").say
    player.say("quick fight")
    assert [each.wounds for each in player.restart().card.board.fighters] == [0, 0]


def test_the_fifth_exchange_offers_a_complication(player):
    offered = []
    for _ in range(5):
        reply = player.say("hold mundane against hold mundane", dice=[2, 2, 3, 3])
        offered.append("complication" in [offer.phrase for offer in reply.offers])
    assert offered == [False] * 4 + [True]
    assert player.say("complication", dice=[5, 4]).result["word"] == "Flame"


def test_reckonings_land_on_the_real_contract(wren):
    wren.say("quick fight")
    assert wren.say("hold grey against hold mundane", dice=[2, 1, 6, 3, 3, 3]).asks is None
    wren.say("wren uses grant")
    assert (fighters(wren)["Wren"].pool, fighters(wren)["Wren"].reasons) == (2, ("Tithe −1",))
    assert "pool is mundane" in wren.say("hold binding", dice=[1, 3, 3, 6]).say
    assert "Severed" in wren.say("press grant").say
    assert wren.say("end fight").asks.key == "scar"


def test_wounds_stay_and_heal_one_stage_at_a_time(wren):
    wren.say(
        "hold mundane against press grant",
        "wound",
        "exchange",
        "wound",
        dice=[1, 1, 6, 6, 6, 1, 6, 6, 6],
    )
    wren.say("Two ribs", "dying", "A child", "yes")
    assert [thread.words for thread in wren.campaign.threads] == ["Who saw the fight: A child"]
    assert (wren.hero.track.broke, wren.hero.track.fate) == ("Two ribs", "dying")
    assert "Fallen" in wren.say("roll mundane").say
    assert "Fallen" in wren.say("quick fight").say
    assert "must first survive" in wren.say("long care").say
    wren.say("survive")
    assert "you are Broken" in wren.say("roll grant", dice=[2, 2]).say
    for instant in ("healing grant", "rest a day"):
        assert "never heals at once" in wren.say(instant).say
    wren.say("long care", "A wheeze")
    assert [(mark.source, mark.words) for mark in wren.hero.marks] == [("Two ribs", "A wheeze")]
    wren.say("roll mundane", "roll grey", dice=[2, 2, 2, 1])
    assert "needs a day" in wren.say("rest a scene").say
    assert wren.say("play as marigold", "healing grant", dice=[2, 1, 1]).result["stage"] == 1
    assert wren.say("rest a scene").result["stage"] == 0


def test_a_failed_healing_grant_heals_nothing(wren):
    wren.say("house rules", "plain ones", "set wounds", "staggered")
    assert wren.say("healing grant", dice=[1, 1, 1]).result["stage"] == 2


@pytest.mark.parametrize(
    ("expected", "die", "stance"),
    [
        ("press", 3, "Press"),
        ("press", 2, "Hold"),
        ("hold", 2, "Press"),
        ("maneuver", 2, "Hold"),
        ("maneuver", 6, "Maneuver"),
    ],
)
def test_the_oracle_picks_the_foe_s_stance(wren, expected, die, stance):
    wren.say("new fight", "skip", "skip", "Wolf", "skip", "skip", "begin", dice=[4])
    wren.say("edit fighter", "expected stance", expected)
    reply = wren.say("hold", dice=[5, 5, 4, 4, die])
    assert reply.say.endswith(f"Wolf will {stance}.")


def test_a_deal_and_a_check_in_mid_fight(wren):
    wren.say("hold grant against hold mundane", dice=[4, 1, 1, 3, 3])
    wren.deal(hidden=3)
    wren.say("status")
    assert fighters(wren)["Wren"].seals == (1,)
    assert "gift" not in wren.screen
    wren.say("check binding two", "yes", "defy")
    assert "Always accept a gift" in fighters(wren)["Wren"].bindings
    assert wren.say("exchange", dice=[2, 3, 3, 3]).result["exchanges"] == 2
    assert [debt.kind for debt in wren.hero.deals[0].debts] == ["tithe"]


def test_engagements_form_chains_and_fighters_come_and_go(melee):
    melee.say(
        "wren faces captain", "conrad faces captain", "conrad also faces guard", "silas faces guard"
    )
    board = fighters(melee).values()
    assert [(each.faces, each.pool) for each in board] == [
        ((2,), 2),
        ((1, 3), 2),
        ((2, 5), 1),
        ((5,), 2),
        ((3, 4), 1),
    ]
    for _ in range(7):
        melee.say("add a foe", "Guard", "skip", "skip")
    assert "12 fighters at most" in melee.say("add a foe").say
    melee.say("guard leaves", "fighter twelve faces fighter one")
    assert (fighters(melee)["Guard"].note, fighters(melee)["Guard 8"].faces) == ("Left", (1,))
    melee.dice.strict = False
    melee.say("exchange")
    assert len(melee.reply.card.board.fighters) == 12


@pytest.mark.parametrize(
    ("before", "declaration", "rule"),
    [
        (["guard is fallen"], ["guard presses"], "the Fallen take no more part"),
        (["guard is fallen"], ["wren faces guard"], "the Fallen take no more part"),
        ([], ["wren shields wren"], "Nobody can shield themself"),
        ([], ["wren faces conrad"], "same side"),
        (["conrad shields wren"], ["silas shields wren"], "only one shielder"),
        (["conrad shields wren"], ["silas shields conrad"], "shielder cannot be shielded"),
        (
            ["wren uses grey"],
            ["collective violence", "captain", "all", "press", "best"],
            "cannot exploit the Grey",
        ),
        (
            ["collective violence", "captain", "all", "press", "best"],
            ["wren uses grey"],
            "cannot exploit the Grey",
        ),
        (
            ["collective violence", "captain", "all", "press", "best"],
            ["press grey"],
            "cannot exploit the Grey",
        ),
    ],
)
def test_the_impossible_is_refused_before_any_die(melee, before, declaration, rule):
    melee.say("status", *before)
    campaign = melee.campaign
    assert rule in melee.say(*declaration).say
    assert melee.campaign == campaign


def test_physical_dice_ask_only_for_the_highest(melee):
    melee.say(
        "physical dice",
        "wren faces captain",
        "silas steps back",
        "conrad faces guard",
        "guard holds",
        "wren uses grey",
        "exchange",
    )
    asked = []
    for die in "24354":
        asked.append(melee.asking)
        melee.say(die)
    assert asked == ["die 1", "arbiter 1", "die 2", "die 3", "die 5"]
    assert melee.reply.result["tracks"] == {
        "Wren": 1,
        "Captain": 0,
        "Conrad": 0,
        "Silas": 0,
        "Guard": 1,
    }
    assert melee.say("roll", "5").result == {"reckoning": "fraying"}


def test_changes_of_stakes_refusals_and_corrections_are_journalled(melee):
    melee.say("change stakes", "2", "Blood", "fighter five is staggered", "wren yields")
    assert [row.label for row in melee.reply.card.rows] == ["Wren", "Conrad", "Silas"]
    melee.say("My oars", "refuse", "wren yields", "skip", "counter", "Your boat", "reject")
    assert melee.reply.result == {"over": False, "yield": "rejected"}
    for words in (
        "Arrests",
        "Blood",
        "from Unhurt to Staggered",
        "The Yield is refused",
        "Your boat",
    ):
        assert words in melee.markdown


def test_fighters_answer_to_their_board_numbers(melee):
    melee.say("captain is fallen", "declare")
    assert melee.send(Line("2")).command is None
    assert melee.say("5").asks.prompt.startswith("Guard")
