"""Action rolls."""

from dataclasses import dataclass, replace

from kiosk.commands import pool_wording
from kiosk.commands.contracts.character_sheet import pick_contract
from kiosk.commands.contracts.reckonings import reckon
from kiosk.commands.packs.prompts import after_roll, ask_circumstances
from kiosk.common.wording import capital, number, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game import tracks
from kiosk.game.characters import Character
from kiosk.game.contracts import Contract
from kiosk.game.events import Rolled
from kiosk.messages.reply import Card, Choice, Row, Tone
from kiosk.rules import Action, Difficulty, Outcome, Pool, Stage, read_roll, reckoning_follows

MOST_EXTRA = 3
MEANINGS: dict[Outcome, tuple[str, Tone]] = {
    Outcome.CRITICAL: ("You do it, and more besides.", "good"),
    Outcome.SUCCESS: ("You do it.", "good"),
    Outcome.PARTIAL: ("You do it, at a cost.", "plain"),
    Outcome.FAILURE: ("It goes wrong.", "bad"),
}


@dataclass(frozen=True)
class RollRequest:
    """Who rolls, and for what."""

    character: Character
    action: Action
    contract: Contract | None
    difficulty: Difficulty = Difficulty.NORMAL
    purpose: str = ""
    extra: int = 0  # dice added or taken away by the table


def obstacle(character: Character, action: Action) -> str | None:
    """Why this character has no such roll. With no character, every roll is open."""
    if not character.id or action is Action.MUNDANE or character.contracts_for(action):
        return None
    if action is Action.BINDING:
        return f"{character.name} has no known Binding to break."
    if any(each.ended == "severed" and not each.deal for each in character.contracts):
        return f"{character.name}: a Severed Contract gives no Grant and no Grey."
    return f"{character.name} has no living Grant, and so no Grey."


def contract_for(
    t: Turn, character: Character, action: Action, key: str = "contract"
) -> Contract | None:
    if reason := obstacle(character, action):
        raise Refusal(reason)
    if action is Action.MUNDANE or not (character.id or key in t.answers):
        return None
    clause = "binding" if action is Action.BINDING else "grey" if action is Action.GREY else "grant"
    return pick_contract(t, character.contracts_for(action), clause, key)


def check_able(character: Character) -> None:
    if character.track.wounds >= Stage.FALLEN:
        raise Refusal(f"{character.name} is Fallen and cannot act. If they live, say survive.")


def extra_dice(t: Turn) -> int:
    """Those that a sentence added or took away."""
    extra = int(t.answers.get("plus", 0)) - int(t.answers.get("minus", 0))
    if abs(extra) > MOST_EXTRA:
        raise Refusal(f"A pool gains or loses {number(MOST_EXTRA)} dice at most.")
    return extra


def _pool(t: Turn, what: RollRequest) -> tuple[Pool, list[str]]:
    """With the circumstances of a pack that hold."""
    who, more = what.character, [pool_wording.extra(what.extra)]
    holding = ask_circumstances(t, who, what.action)
    return tracks.pool_of(t.campaign, who, what.action, what.contract, holding, more), holding


def attempt(t: Turn, what: RollRequest) -> tuple[Outcome, CommandResult]:
    """Roll the pool, then the Arbiter Die, then any Reckoning."""
    character, action = what.character, what.action
    check_able(character)
    pool, holding = _pool(t, what)
    size, why = pool.size, pool_wording.explain(pool)
    name = pool_wording.action_name(action, what.difficulty)
    if character.id != t.campaign.active or t.campaign.has_party:
        name = f"{character.name} · {name}"
    t.card = Card(name, capital(pool_wording.dice_count(size)), why)
    dice = t.roll("die", name, size)
    arbiter = t.roll("arbiter", "The Arbiter Die")[0] if action is Action.GREY else None
    roll = read_roll(dice, what.difficulty, t.house)
    tracks.spend_boons(t.campaign, character, action, holding)
    due = reckoning_follows(action, roll.highest, arbiter)
    result: dict[str, object] = {
        "action": action.value,
        "difficulty": what.difficulty.value,
        "dice": dice,
        "outcome": roll.outcome.value,
        "arbiter": arbiter,
        "reckoning": None,
        "reckoning_due": due,
        "character": character.name if character.id else None,
    }
    verdict = capital(roll.outcome)
    rolled, more = pool_wording.action_name(action, what.difficulty), {"Pool": why} if why else {}
    event = Rolled(what.purpose, rolled, roll.outcome.value, action.value, arbiter, more)
    t.record(event, result, [character])
    meaning, tone = MEANINGS[roll.outcome]
    shown, rows, news = pool_wording.shown(dice, arbiter), list[Row](), ""
    if roll.result != roll.highest:
        why = sentences(why, f"{capital(what.difficulty)} makes the {roll.highest} a {roll.result}")
    if due:
        cause = "The Arbiter wakes." if arbiter else "A Binding is broken."
        reckoned = reckon(t, character, what.contract)
        result["reckoning"] = reckoned.value
        shown, rows, news = shown + reckoned.dice, [reckoned.row], sentences(cause, reckoned.say)
        brief = reckoned.row.label
    else:
        news = brief = "The loophole holds." if arbiter else ""
        meaning = sentences(meaning, news)
    after_roll(t, character, action, roll.result)
    card = Card(name, verdict, sentences(what.purpose, meaning, why), tone, shown, tuple(rows))
    say = sentences(verdict, f"{name.replace(' ·', ',')}, kept {roll.highest}", why, news)
    return roll.outcome, CommandResult(card, say, sentences(verdict, brief), result)


@command(
    "roll",
    "roll dice",
    "roll for that {purpose=^}",
    "{character:as} rolls {pool:action} {difficulty=normal}",
    "roll ({difficulty=normal}|{hardness:difficulty}) {pool:action}",
    "(roll my grant {action=grant}|(roll|exploit) the grey {action=grey}"
    "|roll against my binding {action=binding}) {difficulty=normal}",
    aside=True,
    reserved=True,
    repeats=True,
    tail="purpose",
    personal=True,
)
def roll(t: Turn) -> CommandResult:
    """Try something uncertain: within a Grant, mundane, in the Grey, or against a Binding."""
    character = t.campaign.hero
    check_able(character)
    title = f"{character.name} rolls" if t.campaign.has_party else "Roll"
    t.card = Card(title, "What do you draw on?", "If you have to argue for it, it is Grey.")
    named = t.answers.get("action", "")
    action = Action(named if named in set(Action) else _choose_action(t, character))
    contract = contract_for(t, character, action)
    purpose = t.words("purpose")
    what = RollRequest(character, action, contract, purpose=purpose, extra=extra_dice(t))
    return attempt(t, _how_hard(t, title, what))[1]


def _how_hard(t: Turn, title: str, what: RollRequest) -> RollRequest:
    """At a table, the GM can also give or take a die here."""
    if t.form.brief:
        t.answers.setdefault("difficulty", Difficulty.NORMAL.value)
    key, name = "difficulty", pool_wording.action_name(what.action)
    while True:
        t.card = Card(title, name)
        pool = _pool(t, what)[0]
        t.card = Card(title, name, pool_wording.explain(pool))
        choices = [
            Choice(d.value, capital(d), pool_wording.odds(pool, d, t.house)) for d in Difficulty
        ]
        if t.campaign.table:
            choices += [Choice("more", "A die more", words=("plus one",))] * (
                what.extra < MOST_EXTRA
            )
            choices += [Choice("fewer", "A die fewer", words=("minus one",))] * (pool.size > 1)
        chosen = t.choose(key, "How hard is it?", choices, "normal")
        if chosen in set(Difficulty):
            return replace(what, difficulty=Difficulty(chosen))
        what, key = replace(what, extra=what.extra + (1 if chosen == "more" else -1)), f"{key}'"


def _choose_action(t: Turn, character: Character) -> str:
    choices = []
    for action in Action:
        if not obstacle(character, action):
            contracts: list[Contract | None] = [*character.contracts_for(action)] or [None]
            odds = {
                pool_wording.odds(
                    tracks.pool_of(t.campaign, character, action, c), Difficulty.NORMAL, t.house
                )
                for c in contracts
            }
            note = odds.pop() if len(odds) == 1 else "The odds depend on the Contract"
            choices.append(Choice(action.value, pool_wording.ACTIONS[action], note))
    return t.choose("action", "Which roll?", choices, choices[0].value)
