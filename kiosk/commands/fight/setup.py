"""Starting a fight, who is in it, and ending it."""

from collections.abc import Iterable

from kiosk.commands.dice.oracle import tell_spark
from kiosk.commands.fight.aftermath import announce_stances, finish
from kiosk.commands.fight.declarations import declare_pool
from kiosk.commands.fight.fight_board import current, fight_card, pick_fighter, tell
from kiosk.commands.fight.foes import foes_in
from kiosk.commands.preconditions import between_exchanges, no_dice_down, no_fight
from kiosk.commands.story import suggestions
from kiosk.commands.story.threads import open_thread
from kiosk.common.text import NAME_LIMIT, key
from kiosk.common.wording import does, listing
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Instead, Refusal, Retry, Turn, options
from kiosk.game.characters import Character
from kiosk.game.events import NO_STAKES, FightBegan
from kiosk.game.fights import MOST_FIGHTERS, Fight, Fighter, subject
from kiosk.game.melee import Melee
from kiosk.game.names import free_name, same_name
from kiosk.game.story import Stranger
from kiosk.messages.reply import Card, Choice, Row
from kiosk.messages.request import UNCLEAR
from kiosk.rules import Action, Stage, Stance

_SIDES = (Choice("ally", "An ally"), Choice("foe", "A foe"))


def begin(t: Turn, quick: bool = False) -> Melee:
    campaign = t.campaign
    campaign.move_on()
    campaign.fight = Fight(campaign.new_id(), quick=quick)
    return Melee(campaign, campaign.fight)


def _you(t: Turn) -> Fighter:
    hero = t.campaign.hero
    if hero.track.wounds >= Stage.FALLEN:
        raise Refusal(f"{hero.name} is Fallen and cannot fight. If they live, say survive.")
    return Fighter(1, hero.name, 0, hero.id or None, player=True)


def begin_quick_fight(t: Turn) -> Melee:
    melee, you = begin(t, quick=True), _you(t)
    melee.fight.fighters = [you, Fighter(2, free_name("Foe", [you.name]), 1)]
    melee.fight.engage(1, 2)
    t.journal("fight", "A quick fight begins.")
    return melee


@command("quick fight", personal=True)
def quick_fight(t: Turn) -> CommandResult:
    """Start a duel with no set-up. You give both stances."""
    if fight := t.campaign.fight:
        if not fight.quick:
            raise Refusal(no_fight(t.campaign))
        t.journal("outcome", "The fight is broken off.")
        t.campaign.lapse(fight.id)
    hint = "Give both stances, as in: press grant against hold mundane."
    said = tell(begin_quick_fight(t), "A duel", hint)
    return CommandResult(said.card, said.say, "A duel.", offers=hints("duel", "exchange", "yield"))


def _ask_who(t: Turn, melee: Melee, number: int, side: int) -> Fighter:
    campaign = t.campaign
    fighting = [each.name for each in melee.fight.fighters]
    joined = {each.character for each in melee.fight.fighters}
    free = {key(each.name): each for each in campaign.cast if each.id not in joined}
    cast = [each.name for each in free.values()]
    people = [each.name for each in campaign.people[-4:] if each.name not in fighting]
    strangers = suggestions.some("foes" if side else "people", number)
    offered = people + strangers + cast if side else cast + people + strangers
    prompt = "Who stands against you?" if side else "Who fights on your side?"
    default = "Foe" if side else cast[0] if cast else "Ally"
    name = t.text(f"fighter {number}", prompt, offered, default, limit=NAME_LIMIT)
    character = free.get(key(name))
    if sum(key(each) in free for each in foes_in(name, cast)) > 1:
        raise Retry(f"fighter {number}", "One at a time. For the whole party, say melee.")
    if character and character.track.wounds >= Stage.FALLEN:
        raise Retry(f"fighter {number}", f"{character.name} is Fallen and cannot fight.")
    return _fighter(t, melee, name, side, character)


def _fighter(t: Turn, melee: Melee, name: str, side: int, character: Character | None) -> Fighter:
    campaign, fighting = t.campaign, [each.name for each in melee.fight.fighters]
    fighter = Fighter(
        len(fighting) + 1, free_name(character.name if character else name, fighting), side
    )
    fighter.character = character.id if character else None
    # With no characters made, whoever is on the first side is taken for a player's.
    fighter.player = bool(character) or not (side or campaign.cast)
    if person := next((each for each in campaign.people if key(each.name) == key(name)), None):
        fighter.binding, fighter.person = person.cant, person.id
    elif not character:
        _note_stranger(t, name)
    if not character and (saved := campaign.foe_called(name)):
        fighter.binding, saved.met = saved.binding, True
        fighter.action = Action.GRANT if saved.empowered else Action.MUNDANE
    if side and not character and not campaign.table:
        fighter.expected = Stance.PRESS
    return fighter


def _note_stranger(t: Turn, name: str) -> None:
    campaign = t.campaign
    if not any(
        same_name(name, each) for each in ("Foe", "Ally", *(s.name for s in campaign.strangers))
    ):
        campaign.strangers.append(Stranger(campaign.new_id(), name))


def _enlist(t: Turn, melee: Melee, side: int, fighter: Fighter | None = None) -> Fighter:
    fighters = melee.fight.fighters
    number = len(fighters) + 1
    roll_call = tuple(Row(f"{f.id} {f.name}", f.stakes or NO_STAKES) for f in fighters)
    t.card = Card("The Edge", f"Fighter {number}", rows=roll_call)
    fighter = fighter or _ask_who(t, melee, number, side)
    fighters.append(fighter)
    t.card = Card("The Edge", fighter.name, rows=roll_call)
    character = melee.character(fighter)
    if not character or character.contracts_for(Action.GRANT):
        choices = [
            Choice("mundane", "Mundane", "Two dice"),
            Choice("grant", "Grant", "Three dice", ("empowered",)),
        ]
        pool = t.choose(
            f"pool {number}",
            f"{does(fighter.name, 'fights')} with what?",
            choices,
            fighter.action.value,
        )
        declare_pool(t, melee, fighter, Action(pool), f"contract {number}")
    offered = suggestions.some("stakes", side)
    fighter.stakes = t.text(f"stakes {number}", f"{fighter.name}: what are the Stakes?", offered)
    return fighter


def _enlist_one_by_one(t: Turn, melee: Melee) -> None:
    fighters = melee.fight.fighters
    _enlist(t, melee, 0, None if t.campaign.table else _you(t))
    _enlist(t, melee, 1)
    while len(fighters) < MOST_FIGHTERS:
        t.card = fight_card(melee, "Anyone else?")
        choices = [
            Choice("begin", "Begin", words=("no", "let's go", "ready", "that's all")),
            *_SIDES,
        ]
        more = t.choose(f"more {len(fighters)}", "Begin, or add someone?", choices, "begin")
        if more == "begin":
            break
        _enlist(t, melee, int(more == "foe"))


def enlist_party(t: Turn, melee: Melee, party: list[Character]) -> None:
    fighters = melee.fight.fighters
    for character in party:
        fighters.append(_fighter(t, melee, character.name, 0, character))
    fighters += [] if party else [_you(t)]


def enlist_foes(t: Turn, melee: Melee, names: list[str]) -> list[Fighter]:
    fighters = melee.fight.fighters
    if len(fighters) + len(names) > MOST_FIGHTERS:
        raise Refusal(f"A fight holds {MOST_FIGHTERS} fighters at most.")
    for name in names:
        if len(name) > NAME_LIMIT:
            raise Retry("foes", f"A foe's name may have {NAME_LIMIT} characters.")
        fighters.append(_fighter(t, melee, name, 1, None))
    return fighters[-len(names) :]


def joined(fighters: Iterable[Fighter]) -> str:
    return listing(each.name for each in fighters)


def side_stakes(t: Turn, melee: Melee) -> None:
    against = joined(melee.standing(1))
    t.card = Card("The Edge", "A fight", f"Against {against}.")
    for side, prompt in enumerate((f"Against {against}. What are your Stakes?", "And theirs?")):
        stakes = t.text(
            ("your stakes", "their stakes")[side], prompt, suggestions.some("stakes", side)
        )
        for fighter in melee.standing(side):
            fighter.stakes = stakes


def open_fight(t: Turn, melee: Melee) -> CommandResult:
    fighters = melee.fight.fighters
    melee.pair_off(fighters)
    t.record(FightBegan(tuple((subject(each), each.stakes) for each in fighters)))
    return tell(melee, "The fight is on", announce_stances(t, fighters))


@command("new fight", "start a fight", needs=no_fight, runs_on=True)
def new_fight(t: Turn) -> CommandResult:
    """Set up a duel or a melee, with Stakes for each fighter. Alone, the kiosk runs the foes."""
    melee = begin(t)
    people, named = {f"#{p.id}": p.name for p in t.campaign.people}, t.answers.get("foes", "")
    if foes := foes_in(people.get(named, named).strip(UNCLEAR), t.campaign.foe_names):
        able = [each for each in t.campaign.cast if each.track.wounds < Stage.FALLEN]
        enlist_party(t, melee, able * t.campaign.table)
        enlist_foes(t, melee, foes)
        side_stakes(t, melee)
    elif t.campaign.has_party and "party" in t.answers:
        raise Instead("melee")
    else:
        t.offers = hints("melee") * t.campaign.has_party
        _enlist_one_by_one(t, melee)
    return open_fight(t, melee)


@command(
    "add fighter",
    "add an ally {side=ally}",
    "add a foe {side=foe}",
    needs=between_exchanges,
    reach="story",
)
def add_fighter(t: Turn) -> CommandResult:
    """Bring someone into the fight."""
    melee = current(t)
    if len(melee.fight.fighters) >= MOST_FIGHTERS:
        raise Refusal(f"A fight holds {MOST_FIGHTERS} fighters at most.")
    fighter = _enlist(t, melee, int(t.choose("side", "On which side?", _SIDES) == "foe"))
    melee.pair_off([fighter])
    t.journal("fight", "{who} joins the fight", {"Stakes": fighter.stakes}, who=subject(fighter))
    return tell(melee, f"{fighter.name} joins the fight", announce_stances(t, [fighter]))


@command("edit fighter", needs=between_exchanges, reach="story")
def edit_fighter(t: Turn) -> CommandResult:
    """Name a foe, give it a Binding, or set the stance that the kiosk expects of it."""
    melee = current(t)
    t.card = fight_card(melee, "Edit a fighter")
    others = [each for each in melee.standing() if not each.character]
    fighter = pick_fighter(t, melee, "fighter", "Who?", others)
    if fighter.character:
        raise Refusal(f"{fighter.name} is a character. Say edit character.")
    part = t.choose("part", "Change what?", options("name", "binding", "expected stance"))
    if part == "name":
        name = t.text("name", "What are they called?", (), fighter.name, limit=NAME_LIMIT)
        fighter.name = words = free_name(
            name, (f.name for f in melee.fight.fighters if f is not fighter)
        )
        fighter.person = None
        _note_stranger(t, name)
    elif part == "binding":
        offered, was = suggestions.some("cants", fighter.id), fighter.binding
        fighter.binding = words = t.text("binding", "What binds them?", offered, was, current=was)
    else:
        choices = [*options("press", "hold", "maneuver"), Choice("none", "I will declare it")]
        words = t.choose("expected", "Which stance is expected?", choices)
        if fighter.player and words != "none":
            raise Refusal("A player declares their own stance.")
        fighter.expected = None if words == "none" else Stance(words)
    t.journal("fight", f"Fighter {fighter.id}, {part}: {{words}}", words=words)
    return tell(melee, "So noted")


@command("change stakes", needs=between_exchanges)
def change_stakes(t: Turn) -> CommandResult:
    """Change what someone is fighting for. The journal remembers both."""
    melee = current(t)
    t.card = fight_card(melee, "Stakes")
    fighter = (
        melee.you if "yours" in t.answers else pick_fighter(t, melee, "fighter", "Whose Stakes?")
    )
    was, offered = fighter.stakes, suggestions.some("stakes", count=8)
    fighter.stakes = t.text("stakes", "What are the Stakes now?", offered, None, current=was)
    change = {"Was": was, "Now": fighter.stakes}
    t.journal("fight", "New Stakes for {who}", change, who=subject(fighter))
    return tell(melee, "New Stakes", fighter.stakes)


@command("complication", needs=no_dice_down, risk="rolls", reach="story")
def complication(t: Turn) -> CommandResult:
    """Roll a complication. In a fight it is a Spark, to force things to a head."""
    if not t.campaign.fight:
        raise Instead("roll table", table="/complications")
    return tell_spark(t, "Complication", "Let it force an ending.")


@command("stakes met", "stakes achieved", needs=between_exchanges, reach="story")
def stakes_met(t: Turn) -> CommandResult:
    """End the fight because someone has what they fought for."""
    melee = current(t)
    t.card = fight_card(melee, "Stakes met")
    fighter = pick_fighter(t, melee, "fighter", "Whose Stakes are met?")
    return finish(t, melee, f"{does(fighter.name, 'takes')} the Stakes", fighter.stakes)


@command("end fight", "end the fight", needs=between_exchanges, reach="story")
def end_fight(t: Turn) -> CommandResult:
    """End the fight with no Stakes met, when nobody can or will go on."""
    return finish(t, current(t), "Broken off")


@follow_up("witnesses", "Who saw the fight", reach="story")
def witnesses(t: Turn) -> CommandResult:
    t.card = Card("After the fight", "Who saw it?", "Word of a fight travels.")
    offered = [each.name for each in t.campaign.people[-2:]] + suggestions.some("witnesses")
    who = t.text("witnesses", "Who saw it?", offered)
    if not who:
        return plain_result("After the fight", "Unwitnessed")
    t.card = Card("After the fight", "Seen", who)
    keep = t.confirm("Keep that as a thread?", "thread")
    t.journal("fight", "Seen by: {who}", who=who)
    return (
        open_thread(t, f"Who saw the fight: {who}")
        if keep
        else plain_result("After the fight", "Seen", who)
    )
