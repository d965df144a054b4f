from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.rules import (
    Action,
    Collective,
    Difficulty,
    Fighter,
    HouseRules,
    Lineup,
    RuleError,
    Stance,
    exchange_odds,
    resolve_exchange,
)

D6 = range(1, 7)
PRESS, HOLD, MANEUVER, SHIELD = Stance


def duel(mine=None, theirs=None):
    return Lineup((Fighter("a", 0, **mine or {}), Fighter("b", 1, **theirs or {})), (("a", "b"),))


def expected_stages(stance, guard, margin, house):
    """The stages that a fighter in `guard` takes when the other's die is `margin` higher."""
    if margin == 0:
        return int(not house.ties_need_press or PRESS in (stance, guard))
    if margin < 0 or stance is not PRESS:
        return 0
    if house.single_stage_wounds:
        return 1
    return ([1, 1, 2] if guard is HOLD else [1, 2, 3])[min(margin, 3) - 1]


@pytest.mark.parametrize(("single", "ties"), list(product([False, True], repeat=2)))
def test_every_duel(single, ties):
    house = HouseRules(single_stage_wounds=single, ties_need_press=ties)
    stances, penalties = (PRESS, HOLD, MANEUVER), dict(zip(Difficulty, range(3), strict=True))
    for mine, theirs, hard, their_hard in product(stances, stances, Difficulty, Difficulty):
        lineup = duel(
            {"stance": mine, "difficulty": hard}, {"stance": theirs, "difficulty": their_hard}
        )
        for a, b in product(D6, D6):
            margin = max(1, a - penalties[hard]) - max(1, b - penalties[their_hard])
            result = resolve_exchange(lineup, {"a": a, "b": b}, house=house)
            (clash,) = result.clashes
            assert clash.quality == [None, "pyrrhic", "costly", "decisive"][min(3, abs(margin))]
            assert result.tracks == {
                "a": expected_stages(theirs, mine, -margin, house),
                "b": expected_stages(mine, theirs, margin, house),
            }
            winner, stance = ("a", mine) if margin > 0 else ("b", theirs)
            assert result.advantage == ({winner} if margin and stance is MANEUVER else set())
            options = {PRESS: [("stakes", "wound")], MANEUVER: [("stakes", "advantage")], HOLD: []}
            assert [d.options for d in result.undecided] == (
                options[stance] if abs(margin) > 2 else []
            )


@cache
def highest(size):
    return Counter(max(dice) for dice in product(D6, repeat=size))


def meetings(mine, theirs):
    for (a, ways), (b, their_ways) in product(highest(mine).items(), highest(theirs).items()):
        yield {"a": a, "b": b}, Fraction(ways * their_ways, 6 ** (mine + theirs))


@pytest.mark.parametrize(
    ("mine", "theirs", "published"),
    [
        (3, 2, (47.2, 24.8, 28.1)),
        (2, 2, (39.0, 22.1, 39.0)),
        (3, 3, (35.2, 29.5, 35.2)),
        (1, 2, (25.5, 16.7, 57.9)),
        (1, 3, (17.4, 16.7, 66.0)),
    ],
)
def test_the_odds_of_a_duel(mine, theirs, published):
    odds = Counter()
    for dice, chance in meetings(mine, theirs):
        (clash,) = resolve_exchange(duel(), dice).clashes
        odds[clash.winners[0] if clash.quality else "tie"] += chance
    enumerated = (odds["a"], odds["tie"], odds["b"])
    assert exchange_odds(mine, theirs) == enumerated
    assert tuple(round(float(each) * 100, 1) for each in enumerated) == published


@pytest.mark.parametrize(
    ("mine", "theirs", "length"),
    [("mundane", "mundane", 2.99), ("grant", "mundane", 3.08), ("grant", "grant", 3.45)],
)
def test_how_long_a_duel_in_press_lasts(mine, theirs, length):
    @cache
    def remaining(a, b):
        if 4 in (a, b):
            return 0
        lineup = duel(
            {"action": Action(mine), "wounds": a}, {"action": Action(theirs), "wounds": b}
        )
        throws = meetings(lineup.pool("a").size, lineup.pool("b").size)
        return 1 + sum(p * remaining(**resolve_exchange(lineup, dice).tracks) for dice, p in throws)

    assert round(float(remaining(0, 0)), 2) == length


def test_a_mundane_win_over_a_grant_is_pyrrhic_about_half_the_time():
    wins = Counter()
    for dice, chance in meetings(2, 3):
        if dice["a"] > dice["b"]:
            wins[resolve_exchange(duel(), dice).clashes[0].quality] += chance
    assert round(100 * wins["pyrrhic"] / wins.total()) == 54


def test_the_dice_of_the_book_s_example_are_a_costly_loss():
    (clash,) = resolve_exchange(duel(), {"a": max(4, 2), "b": max(6, 3, 1)}).clashes
    assert (clash.losers, clash.quality) == (("a",), "costly")


def test_taking_the_stakes_deals_no_wound():
    dice = {"a": 6, "b": 1}
    (decision,) = resolve_exchange(duel(), dice).undecided
    result = resolve_exchange(duel(), dice, {decision: "stakes"})
    assert (result.stakes, result.wounds, result.undecided) == ({"a"}, (), ())
    with pytest.raises(RuleError, match="stakes or wound"):
        resolve_exchange(duel(), dice, {decision: "advantage"})


A, B, C = (Fighter(name, 0, player=True) for name in "abc")
X, Y = Fighter("x", 1), Fighter("y", 1)
GANG = (("a", "x"), ("b", "x"), ("c", "x"))


def test_an_outnumbered_fighter_rolls_once_and_wounds_one():
    lineup = Lineup((A, B, C, replace(X, action=Action.GRANT)), GANG)
    assert lineup.pool("x").size == 1
    assert resolve_exchange(lineup, {"a": 4, "b": 5, "c": 3, "x": 3}).tracks == {
        "a": 0,
        "b": 0,
        "c": 1,
        "x": 4,
    }
    assert resolve_exchange(lineup, dict.fromkeys("abcx", 3)).tracks == dict.fromkeys("abcx", 1)
    dice = {"a": 4, "b": 3, "c": 6, "x": 5}
    (decision,) = resolve_exchange(lineup, dice).undecided
    assert (decision.kind, decision.options) == ("target", ("a", "b"))
    assert resolve_exchange(lineup, dice, {decision: "a"}).tracks == {
        "a": 1,
        "b": 0,
        "c": 0,
        "x": 1,
    }


def test_a_shielder_takes_over_the_attackers():
    lineup = Lineup((A, replace(B, stance=SHIELD, shields="a"), X, Y), (("a", "x"), ("a", "y")))
    assert [each.name for each in lineup.rolling] == ["b", "x", "y"]
    assert lineup.pool("b").size == 1
    assert resolve_exchange(lineup, {"b": 3, "x": 5, "y": 3}).tracks == {
        "a": 0,
        "b": 2,
        "x": 0,
        "y": 1,
    }


def test_collective_violence():
    lineup = Lineup((A, B, C, X), GANG, (Collective(("a", "b", "c"), "x"),))
    assert lineup.pool("x").size == 1
    won = resolve_exchange(lineup, {"a": 4, "b": 4, "c": 2, "x": 4})
    assert (won.tracks["x"], len(won.wounds), won.benefit) == (1, 1, set())
    seven = resolve_exchange(lineup, {"a": 6, "b": 1, "c": 1, "x": 6})
    assert (seven.clashes[0].quality, seven.benefit) == (None, {"a", "b", "c"})
    assert seven.tracks == {"a": 1, "b": 0, "c": 0, "x": 1}
    lost = {"a": 3, "b": 3, "c": 1, "x": 5}
    assert [(d.kind, d.options) for d in resolve_exchange(lineup, lost).undecided] == [
        ("lead", ("a", "b"))
    ]
    led = replace(lineup, collectives=(Collective(("a", "b", "c"), "x", "c"),))
    assert resolve_exchange(led, lost).tracks == {"a": 0, "b": 0, "c": 1, "x": 0}


@pytest.mark.parametrize(
    ("changes", "group", "rule"),
    [
        ({"a": {"wounds": 4}}, "", "Fallen"),
        ({"a": {"stance": SHIELD, "shields": "a"}}, "", "shield themself"),
        ({"a": {"stance": SHIELD, "shields": "x"}}, "", "Only an ally"),
        ({"a": {"stance": SHIELD}}, "", "needs an ally"),
        (
            {"a": {"stance": SHIELD, "shields": "b"}, "b": {"stance": SHIELD, "shields": "c"}},
            "",
            "shielder cannot",
        ),
        (
            {"a": {"stance": SHIELD, "shields": "c"}, "b": {"stance": SHIELD, "shields": "c"}},
            "",
            "only one shielder",
        ),
        ({"a": {"severed": True, "action": Action.GRANT}}, "", "Severed"),
        ({"a": {"side": 1}}, "", "same side"),
        ({"a": {"action": Action.GREY}}, "ab", "Grey"),
        ({"a": {"player": False}}, "ab", "player characters"),
        ({"a": {"stance": HOLD}}, "ab", "one stance"),
        ({"c": {"stance": SHIELD, "shields": "a"}}, "ab", "shielded"),
        ({}, "a", "at least two"),
    ],
)
def test_impossible_declarations(changes, group, rule):
    fighters = tuple(replace(each, **changes.get(each.name, {})) for each in (A, B, C, X))
    with pytest.raises(RuleError, match=rule):
        Lineup(fighters, GANG, (Collective(tuple(group), "x"),) if group else ())


@st.composite
def melees(draw):
    fighters = {
        f"f{n}": Fighter(
            f"f{n}",
            n % 2,
            draw(st.sampled_from([PRESS, HOLD, MANEUVER])),
            draw(st.sampled_from(Action)),
            draw(st.sampled_from(Difficulty)),
            wounds=draw(st.integers(0, 3)),
            tithes=draw(st.integers(0, 3)),
            advantage=draw(st.booleans()),
            player=n % 2 == 0,
        )
        for n in range(draw(st.integers(2, 10)))
    }
    names = list(fighters)
    ours, theirs = names[::2], names[1::2]
    pairs = draw(st.lists(st.sampled_from(list(product(ours, theirs))), min_size=1, unique=True))
    for side in (ours, theirs):
        if len(side) > 1 and draw(st.booleans()):
            shielder, ally = side.pop(), side.pop()
            fighters[shielder] = replace(fighters[shielder], stance=SHIELD, shields=ally)
    groups = ()
    if len(ours) > 1 and draw(st.booleans()):
        for name in ours:
            fighters[name] = replace(
                fighters[name], stance=fighters[ours[0]].stance, action=Action.GRANT
            )
            pairs.append((name, "f1"))
        groups = (Collective(tuple(ours), "f1"),)
    dice = {name: draw(st.integers(1, 6)) for name in names}
    return Lineup(tuple(fighters.values()), tuple(pairs), groups), dice


@settings(max_examples=300)
@given(melees(), st.randoms(use_true_random=False))
def test_what_holds_in_any_melee(melee, chance):
    lineup, dice = melee
    result = resolve_exchange(lineup, dice)
    assert all(lineup.pool(each.name).size >= 1 for each in lineup.fighters)
    assert all(lineup[name].stance is PRESS for wound in result.wounds for name in wound.by)
    assert (
        max(Counter(name for wound in result.wounds for name in wound.by).values(), default=0) <= 1
    )
    for fighter in lineup.fighters:
        assert fighter.wounds <= result.tracks[fighter.name] <= 4
        if fighter.shields:
            assert result.tracks[fighter.shields] == lineup[fighter.shields].wounds

    def shuffled(items):
        return tuple(chance.sample(items, len(items)))

    reordered = Lineup(
        shuffled(lineup.fighters),
        shuffled([shuffled(pair) for pair in lineup.engagements]),
        tuple(replace(group, members=shuffled(group.members)) for group in lineup.collectives),
    )
    assert resolve_exchange(reordered, dice) == result
