"""Every throw of every pool, against the rules written out a second time."""

import ast
import doctest
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from kiosk import rules
from kiosk.rules import Action, Care, Difficulty, HouseRules, Likelihood, RuleError

D6 = range(1, 7)


def throws(size):
    return list(product(D6, repeat=size))


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize(("difficulty", "penalty"), [("normal", 0), ("hard", 1), ("dire", 2)])
@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_outcomes_and_their_odds(size, difficulty, penalty, plain):
    house, tally = HouseRules(plain_ones=plain), Counter()
    lowest = "failure" if plain or size == 1 else "partial"
    ladder = [lowest, "partial", "partial", "partial", "success", "critical"]
    for dice in throws(size):
        expected = ladder[max(0, max(dice) - penalty - 1)]
        assert rules.read_roll(dice, Difficulty(difficulty), house).outcome == expected
        tally[expected] += 1
    odds = rules.outcome_odds(size, Difficulty(difficulty), house)
    assert odds == {each: Fraction(tally[each], 6**size) for each in rules.Outcome}


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_arbiter_must_beat_every_die(size):
    woken = 0
    for *dice, arbiter in throws(size + 1):
        expected = all(arbiter > die for die in dice)
        assert rules.reckoning_follows(Action.GREY, max(dice), arbiter) == expected
        woken += expected
    assert rules.reckoning_odds(Action.GREY, size) == Fraction(woken, 6 ** (size + 1))


def test_reckonings():
    assert rules.reckoning_odds(Action.GREY, 2) == Fraction(55, 216)
    assert all(rules.reckoning_follows(Action.BINDING, die) for die in D6)
    assert not any(rules.reckoning_follows(a, 1, 6) for a in (Action.GRANT, Action.MUNDANE))
    table = ["narrowing", "narrowing", "tithe", "tithe", "fraying", "severance"]
    assert [rules.read_reckoning(die) for die in D6] == table


def test_every_pool():
    bases = {"grant": 3, "mundane": 2, "grey": 2, "binding": 1}
    for action, tithes, frayings, wounds, foes, advantage in product(
        bases, range(3), range(3), range(4), range(1, 4), (False, True)
    ):
        lost = foes - 1 + (wounds == 3) + (wounds == 2 and action == "mundane")
        lost += (tithes + frayings) * (action == "grant")
        pool = rules.pool_for(
            Action(action),
            tithes=tithes,
            frayings=frayings,
            wounds=wounds,
            foes=foes,
            advantage=advantage,
        )
        assert pool.size == max(1, bases[action] - lost) + advantage
        assert sum(each.dice for each in pool.modifiers) == advantage - lost


def test_the_oracle():
    yes_on = {
        "almost certain": "23456",
        "likely": "3456",
        "even odds": "456",
        "unlikely": "56",
        "remote": "6",
    }
    for (likelihood, faces), die in product(yes_on.items(), D6):
        answer = rules.ask_oracle(Likelihood(likelihood), die)
        assert answer == rules.Answer(die, str(die) in faces, die == 1, die == 6)


def test_the_spark_is_column_then_row():
    columns = [
        "Debt Betrayal Memory Silence Bone Shadow",
        "Stranger Hunger Pursuit Contract Threshold Oath",
        "Ruin Sanctuary Offering Flame Voice Return",
    ]
    for first, column in zip(D6, [0, 0, 1, 1, 2, 2], strict=True):
        assert [rules.spark(first, second) for second in D6] == columns[column].split()


def test_the_small_tables():
    attitudes = ["hostile", "suspicious", "indifferent", "cautious", "helpful", "entangled"]
    assert [rules.read_disposition(die) for die in D6] == attitudes
    assert [rules.hidden_candidate(die) for die in D6] == [0, 0, 1, 1, 2, 2]
    assert [die for die in D6 if rules.interrupts(die)] == [1, 2]
    assert [n for n in range(11) if rules.interrupt_due(n)] == [3, 6, 9]


def test_healing_goes_one_stage_by_that_stage_s_rule():
    cures = {0: "", 1: "scene day grant long", 2: "day grant long", 3: "long", 4: "survival"}
    for (stage, works), care in product(cures.items(), Care):
        if care in works.split():
            assert rules.heal(stage, care) == stage - 1
        else:
            with pytest.raises(RuleError):
                rules.heal(stage, care)


@pytest.mark.parametrize("die", [0, 7, -1, True, 2.0, "3", None])
def test_only_a_die_is_a_die(die):
    with pytest.raises(RuleError, match="1 to 6"):
        rules.read_roll([die])


def test_scripted_dice_come_first_and_real_ones_show_every_face():
    dice = rules.Dice([3, 5])
    assert [(dice.scripted, dice.roll()) for _ in range(2)] == [(True, 3), (True, 5)]
    assert not dice.scripted
    assert {dice.roll() for _ in range(600)} == set(D6)


def test_the_library_imports_only_the_standard_library():
    imported = set()
    for path in Path(rules.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    foreign = {name.split(".")[0] for name in imported if not name.startswith("kiosk.rules")}
    assert foreign
    assert foreign <= sys.stdlib_module_names


def test_the_documented_examples_run_and_every_public_name_is_documented():
    page = Path(__file__).parents[2] / "docs" / "rules-api.md"
    for results in (doctest.testmod(rules), doctest.testfile(str(page), module_relative=False)):
        assert results.attempted
        assert not results.failed
    assert [name for name in rules.__all__ if f"`{name}" not in page.read_text()] == []
