"""Rolling for anyone at the table, and rolling together."""

import json

from kiosk.commands import pool_wording
from kiosk.commands.contracts.reckonings import reckon
from kiosk.commands.dice.action_rolls import (
    MEANINGS,
    check_able,
    contract_for,
    extra_dice,
    obstacle,
)
from kiosk.commands.packs import boxes
from kiosk.commands.packs.prompts import after_roll, ask_circumstances
from kiosk.commands.preconditions import a_party
from kiosk.common.wording import capital, listing, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Refusal, Turn, options
from kiosk.game import tracks
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character
from kiosk.game.events import Rolled
from kiosk.messages.reply import Card, Choice, Die, Offer, Row
from kiosk.messages.request import AS, UNCLEAR
from kiosk.rules import Action, DiceEffect, Difficulty, Stage, read_roll

# What the Oracle, Spark and Roll buttons roll, while a name is in hand.
_SHORTCUTS = (Action.MUNDANE, Action.GREY, Action.GRANT)
_TOGETHER = "together"


def _able(campaign: Campaign) -> list[Character]:
    return [each for each in campaign.cast if each.track.wounds < Stage.FALLEN]


def _pool(campaign: Campaign, character: Character, action: Action) -> str:
    first = next(iter(character.contracts_for(action)), None)
    return (
        f"{pool_wording.ACTIONS[action]} {tracks.pool_of(campaign, character, action, first).size}"
    )


@command("who rolls", needs=a_party, aside=True)
def who_rolls(t: Turn) -> CommandResult:
    """Roll for any character. In a party, the Roll button asks this."""
    campaign, choices = t.campaign, []
    for each in _able(campaign):
        place = campaign.characters.index(each) + 1
        shortcuts = (
            Offer(
                pool_wording.ACTIONS[action],
                "roll",
                answers={AS: f"#{each.id}", "action": action.value, "difficulty": "normal"},
            )
            for action in _SHORTCUTS
        )
        pools = (
            _pool(t.campaign, each, action) for action in _SHORTCUTS if not obstacle(each, action)
        )
        choices.append(
            Choice(f"#{each.id}", each.name, " · ".join(pools), (), place, (*shortcuts,))
        )
    if not choices:
        raise Refusal("Everyone is Fallen. If they live, say survive.")
    # From the middle, nobody in a party of five is more than two presses away.
    middle = choices[(len(choices) - 1) // 2].value
    choices.append(Choice(_TOGETHER, "Together", "The best die counts", ("everyone",)))
    t.card = Card("Roll")
    hint = "The first three buttons roll at once. OK has more choices."
    chosen = t.choose("roller", "Who rolls?", choices, middle, hint=hint, aloud="none")
    if chosen == _TOGETHER:
        t.then("group roll")
    else:
        t.then("roll", **{AS: chosen})
    return CommandResult(Card(), "")


@command(
    "group roll",
    "roll together",
    needs=lambda campaign: None if len(campaign.cast) > 1 else "That takes two characters.",
    aside=True,
    repeats=True,
    tail="purpose",
    touches_others=True,
)
def group_roll(t: Turn) -> CommandResult:
    """Each rolls their own pool, and the best die gives the outcome. No Grey roll is in it."""
    t.card = Card("A group roll", "The best die counts")
    members = []
    for character, action in _members(t):
        check_able(character)
        if action is Action.GREY:
            raise Refusal("A group roll has no Grey in it. Roll that alone.")
        members.append(
            (character, action, contract_for(t, character, action, f"contract {character.id}"))
        )
    if t.form.brief:
        t.answers.setdefault("difficulty", Difficulty.NORMAL.value)
    hardness = options(*map(str, Difficulty))
    difficulty = Difficulty(t.choose("difficulty", "How hard is it?", hardness, "normal"))
    dice: dict[str, list[int]] = {}
    rows, whys = [], []
    holding = {who.id: ask_circumstances(t, who, action) for who, action, _ in members}
    group = t.campaign.pack.group
    more = DiceEffect("the group", add=group.add), pool_wording.extra(extra_dice(t))
    for character, action, contract in members:
        pool = tracks.pool_of(t.campaign, character, action, contract, holding[character.id], more)
        tracks.spend_boons(t.campaign, character, action, holding[character.id])
        name, size, why = character.name, pool.size, pool_wording.explain(pool)
        dice[name] = t.roll(f"die {character.id}", f"{name}, {pool_wording.ACTIONS[action]}", size)
        faces = ", ".join(map(str, dice[name]))
        rows.append(Row(name, sentences(f"{pool_wording.ACTIONS[action]}: {faces}", why)))
        # What the setting adds for everyone is on the card, and would be tiresome aloud.
        whys += [f"{name}: {why}"] * any(each.source != more[0].source for each in pool.modifiers)
    roll = read_roll([die for each in dice.values() for die in each], difficulty, t.house)
    best = [name for name, each in dice.items() if roll.highest in each]
    reckonings: dict[str, str | None] = {}
    result: dict[str, object] = {
        "dice": dice,
        "outcome": roll.outcome.value,
        "difficulty": difficulty.value,
        "best": best,
        "reckonings": reckonings,
    }
    verdict, purpose = capital(roll.outcome), capital(t.answers.get("purpose", ""))
    title = "Together" + f", {capital(difficulty)}" * (difficulty is not Difficulty.NORMAL)
    event = Rolled(purpose, title, roll.outcome.value, more={r.label: r.text for r in rows})
    t.record(event, result, [character for character, _, _ in members])
    news = []
    for character, action, contract in members:
        if action is Action.BINDING:
            reckoned = reckon(t, character, contract, character.name, str(character.id))
            reckonings[character.name] = reckoned.value
            rows.append(reckoned.row)
            news.append(reckoned.say)
        after_roll(t, character, action, difficulty.apply(max(dice[character.name])))
    if group.six and roll.highest == 6:
        marked = boxes.apply(t, group.six.mark, (each for each, _, _ in members))
        rows += [Row("A six", group.six.say)] * bool(group.six.say) + [each.row for each in marked]
        news += [group.six.say, *(each.say for each in marked)]
    meaning, tone = MEANINGS[roll.outcome]
    shown = tuple(
        Die(max(each), "kept" if name == best[0] else "plain") for name, each in dice.items()
    )
    card = Card(title, verdict, sentences(purpose, meaning), tone, shown, tuple(rows))
    say = sentences(verdict, f"{title}, kept {roll.highest}, from {listing(best)}", *whys, *news)
    return CommandResult(card, say, sentences(verdict, *news), result)


def _members(t: Turn) -> list[tuple[Character, Action]]:
    """Those named, in that order. If nobody was, each is asked for."""
    shared, named = t.answers.get("action", Action.MUNDANE.value), t.answers.get("characters")
    if named == "all":
        members = [(each, Action(shared)) for each in _able(t.campaign)]
    elif named and UNCLEAR not in named:
        members = [
            (t.campaign.character(int(each["character"][1:])), Action(each.get("pool", shared)))
            for each in json.loads(named)
        ]
    else:
        pools = ((each, _ask_pool(t, each)) for each in _able(t.campaign))
        members = [(each, Action(pool)) for each, pool in pools if pool != "out"]
    if len({character.id for character, _ in members}) != len(members):
        raise Refusal("Each character rolls only once.")
    if len(members) < 2:
        raise Refusal("A group roll takes two characters or more.")
    return members


def _ask_pool(t: Turn, character: Character) -> str:
    actions = (Action.MUNDANE, Action.GRANT, Action.BINDING)
    choices = [
        Choice(a.value, pool_wording.ACTIONS[a]) for a in actions if not obstacle(character, a)
    ]
    choices.append(Choice("out", "Stays out", words=("no",)))
    return t.choose(f"pool {character.id}", f"{character.name} rolls what?", choices, "mundane")
