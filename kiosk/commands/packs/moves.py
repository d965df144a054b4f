"""A setting's named moves."""

from kiosk.commands.contracts.character_sheet import pick_contract
from kiosk.commands.contracts.reckonings import reckon
from kiosk.commands.dice.table_results import roll_through
from kiosk.commands.dice.table_sources import pack_source
from kiosk.commands.fight.aftermath import carry_on, set_track
from kiosk.commands.fight.fight_board import current
from kiosk.commands.packs import boxes
from kiosk.commands.packs.prompts import agrees
from kiosk.commands.preconditions import no_dice_down
from kiosk.common.wording import capital, does, number, sentences
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game import tracks
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character, stage_name
from kiosk.game.pack import Boon, Consequence, Move
from kiosk.messages.reply import Card, Choice, Die, Row
from kiosk.messages.request import AS
from kiosk.rules import Action, Stage

_PRICES = {"wound": "Costs a Wound", "reckoning": "Brings a Reckoning", None: ""}


def summary(move: Move) -> str:
    """What it costs and gives, in a line."""
    marks = [*((name, -n) for name, n in move.spend.items()), *move.mark.items()]
    whom = {"self": "", "other": "For another: ", "all": "For all: "}[move.on]
    return sentences(
        "The GM's" * (move.by == "gm"),
        "With a helper" * bool(move.helper),
        f"On a {move.needs} or more" * bool(move.needs),
        ", ".join(f"{name} {'+' if n > 0 else '−'}{abs(n)}" for name, n in marks),
        _PRICES[move.price],
        f"{whom}{boxes.dice_in_words(move.dice)}, for the {move.dice.until}" if move.dice else "",
        move.table and f"Rolls on {move.table}",
        f"Once a {move.once_per}" * bool(move.once_per),
    )


def _a_move(campaign: Campaign) -> str | None:
    return None if campaign.pack.move else "No pack with moves is in use. Say use pack."


@command("make a move", "moves", "{move}", needs=_a_move, personal=True)
def make_a_move(t: Turn) -> CommandResult:
    """Make one of a pack's moves. Saying its name does it at once."""
    campaign = t.campaign
    moves = {each.name: each for each in campaign.pack.move}
    t.card = Card(campaign.pack.name, "Moves")
    choices = [Choice(name, capital(name), summary(each)) for name, each in moves.items()]
    move = moves[t.choose("move", "Which move?", choices, aloud="numbers")]
    title = capital(move.name)
    t.card = Card(campaign.pack.name, title, summary(move))
    who = _mover(t, move)
    use = f"{move.name} {0 if move.by == 'gm' else who.id}"
    _check_able(t, move, who, use)
    if move.ask and not agrees(t, "able", who, move.ask):
        return plain_result(title, "Not now", "Nothing has changed.")
    helper = _other(t, who, "helper", "Who helps?") if move.helper else None
    gainers = _gainers(t, move, who)
    known = who.contracts_for(Action.BINDING) if move.price == "reckoning" else []
    contract = pick_contract(t, known, "binding") if known else None
    dice = t.roll("die", title) if move.needs else []

    worked = not dice or dice[0] >= (move.needs or 0)
    outcome = Consequence(move.say, move.mark) if worked else move.otherwise or Consequence()
    by = "The GM" if move.by == "gm" else who.name
    verdict = title if not dice else "It works" if worked else "It falls short"
    news, mover = (
        sentences(move.name, verdict * bool(dice), outcome.say),
        who if move.by != "gm" else by,
    )
    result: dict[str, object] = {"move": move.name, "worked": worked, "dice": dice}
    t.journal("move", "{who}: {news}", result=dict(result), by=[who], who=mover, news=news)
    if move.once_per:
        campaign.used[use] = move.once_per
    done = boxes.apply(t, outcome.mark, [who])
    done += boxes.apply(t, {name: -n for name, n in move.spend.items()}, [who])
    rows = [each.row for each in done]
    if move.helper:
        helping = boxes.apply(t, move.helper.mark, filter(None, [helper]))
        rows += [Row(f"{helper.name} helps" if helper else "The helper", move.helper.say)]
        rows += (each.row for each in helping)
    if move.dice and worked:
        campaign.boons += (Boon(each.id, title, move.dice) for each in gainers)
        whom = "Everyone" if len(gainers) > 1 else gainers[0].name
        rows.append(Row(whom, f"{boxes.dice_in_words(move.dice)}, for the {move.dice.until}"))
    if move.table and worked:
        t.then("move table", table=move.table)
    if move.price == "reckoning":
        reckoned = reckon(t, who, contract, who.name * campaign.has_party)
        result["reckoning"], rows = reckoned.value, [*rows, reckoned.row]
    elif move.price == "wound":
        rows.append(Row("The price", _wound(t, who)))
    shown = tuple(map(Die, dice))
    card = Card(
        by if verdict == title else title, verdict, outcome.say, dice=shown, rows=tuple(rows)
    )
    told = (f"{row.label}: {row.text}" if row.text else row.label for row in rows)
    result |= done[0].result if done else {}
    return CommandResult(card, sentences(verdict, outcome.say, *told), result=result)


@follow_up("move table", "The move")
def move_table(t: Turn) -> CommandResult:
    """A form of its own, since a player's dice cannot be asked for once the kiosk has rolled."""
    rolled = roll_through(t, pack_source(t, name := t.answers["table"]))
    result: dict[str, object] = {"table": name, "word": rolled.words}
    thrown = result | {"dice": rolled.dice}
    t.journal("table", "{table}: {words}", result=thrown, table=name, words=rolled.words)
    card = Card(name, detail=capital(rolled.words), dice=tuple(map(Die, rolled.dice[:6])))
    return CommandResult(card, sentences(card.detail), result=result)


def _mover(t: Turn, move: Move) -> Character:
    """For the GM's move, the character on whom it falls."""
    if move.by == "player":
        return boxes.whose(t, "move")
    if t.campaign.table:
        t.only_gm()
    own = {each.name for each in tracks.own_tracks(t.campaign)}
    personal = move.price or (move.dice and move.on != "all") or own & {*move.mark, *move.spend}
    if personal and t.campaign.has_party and AS not in t.answers:
        return t.member("who", "On whom?")
    return t.campaign.hero


def _check_able(t: Turn, move: Move, who: Character, use: str) -> None:
    campaign = t.campaign
    if span := campaign.used.get(use):
        raise Refusal(f"{capital(move.name)} has been used this {span}.")
    if move.by == "player" and who.track.wounds >= Stage.FALLEN:
        raise Refusal(f"{who.name} is Fallen and cannot act.")
    if move.price and not who.id:
        raise Refusal("That move's price needs a character. Say pick character.")
    if move.price == "reckoning" and not who.contracts_for(Action.BINDING):
        raise Refusal(f"{who.name} has no Contract to be reckoned with.")
    if move.price == "wound" and (reason := no_dice_down(campaign)):
        raise Refusal(reason)
    for name, needed in move.spend.items():
        if (held := tracks.marked(campaign, campaign.pack.track_called(name), who)) < needed:
            raise Refusal(f"That takes {number(needed)} {name}, and it stands at {held}.")
    for track in (campaign.pack.track_called(name) for name, n in move.mark.items() if n > 0):
        if move.dice and tracks.marked(campaign, track, who) == track.boxes:
            raise Refusal(f"{track.name} is full, so there is no box to trade.")


def _other(t: Turn, who: Character, key: str, prompt: str) -> Character | None:
    """None for someone who is not a player's character."""
    others = {f"#{each.id}": each for each in t.campaign.cast if each is not who}
    choices = [Choice(value, each.name) for value, each in others.items()]
    choices += [Choice("nobody", "Someone else")] * (key == "helper")
    return others.get(t.choose(key, prompt, choices)) if others else None


def _gainers(t: Turn, move: Move, who: Character) -> list[Character]:
    if move.on == "all":
        return t.campaign.cast or [who]
    if move.on == "self" or move.by == "gm":
        return [who]
    if other := _other(t, who, "gainer", "Who gets the dice?"):
        return [other]
    raise Refusal("That move gives dice to another character, and there is none.")


def _wound(t: Turn, who: Character) -> str:
    set_track(t, who.name, who.track, min(who.track.wounds + 1, Stage.FALLEN), who.id)
    news = f"{does(who.name, 'is')} {stage_name(who.track.wounds)}"
    t.journal("wound", "{who} is " + stage_name(who.track.wounds), by=[who], who=who)
    return carry_on(t, current(t), news).say if t.campaign.fight else news
