"""Stances, pools and engagements. They carry over, so the table states only what changed."""

from kiosk.commands import pool_wording
from kiosk.commands.dice.action_rolls import contract_for
from kiosk.commands.fight.aftermath import VERBS
from kiosk.commands.fight.fight_board import current, fight_card, pick_fighter, tell
from kiosk.commands.preconditions import a_group, between_exchanges
from kiosk.common.wording import capital, does, listing, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Refusal, Turn, options
from kiosk.game.fights import Fighter, Group
from kiosk.game.melee import Melee
from kiosk.messages.reply import Choice
from kiosk.rules import Action, Difficulty, Stance

OWN_STANCES = (Stance.PRESS, Stance.HOLD, Stance.MANEUVER)
STANCES = (
    Choice("press", "Press", "A win wounds"),
    Choice("hold", "Hold", "A win stops them, and a loss hurts less"),
    Choice("maneuver", "Maneuver", "A win gives Advantage"),
    Choice("shield", "Shield", "Take on an ally's attackers"),
)
POOLS = tuple(Choice(action.value, name) for action, name in pool_wording.ACTIONS.items())
_PARTS = (
    Choice("stance", "Stance"),
    Choice("pool", "Pool"),
    Choice("difficulty", "Hard or Dire"),
    Choice("faces", "Faces", "One foe, in place of the present ones"),
    Choice("also faces", "Also faces", "One more foe"),
    Choice("targets", "Targets", "Whom to wound on beating several"),
    Choice("steps back", "Steps back", "Faces nobody"),
)


def check_standing(melee: Melee, fighter: Fighter) -> None:
    if fighter.gone:
        raise Refusal(f"{does(fighter.name, 'is')} no longer in the fight.")
    if not melee.stands(fighter):
        raise Refusal(f"{fighter.name}: the Fallen take no more part in a fight.")


def declare_pool(
    t: Turn,
    melee: Melee,
    fighter: Fighter,
    action: Action,
    key: str = "contract",
    keep: bool = False,
) -> None:
    """With `keep`, the Contract used last is used again if it can be."""
    t.act_for(fighter.character)
    fighter.action = action
    character = melee.character(fighter)
    if character and not (keep and melee.contract(fighter)):
        contract = contract_for(t, character, action, key)
        fighter.contract = contract.id if contract else None


def declare_stance(
    t: Turn, melee: Melee, fighter: Fighter, stance: Stance, key: str = "other"
) -> None:
    """A group shares one stance, so a member's is everyone's."""
    t.act_for(fighter.character)
    fight, ally = melee.fight, None
    if stance is Stance.SHIELD:
        allies = [each for each in melee.standing(fighter.side) if each is not fighter]
        if not allies and key not in t.answers:
            raise Refusal("A Shield needs an ally. Nobody can shield themself.")
        ally = pick_fighter(t, melee, key, "Shield whom?", allies)
        check_standing(melee, ally)
    group = fight.group_of(fighter.id)
    for number in group.members if group and not ally else [fighter.id]:
        fight[number].stance, fight[number].shields = stance, ally.id if ally else None


def aim_at(t: Turn, melee: Melee, fighter: Fighter, key: str) -> None:
    """Face a foe, as well as any others, and make them the target."""
    foe = _pick_foe(t, melee, fighter, key)
    _target(fighter, foe)
    melee.fight.engage(fighter.id, foe.id)


def _pick_foe(t: Turn, melee: Melee, fighter: Fighter, key: str) -> Fighter:
    foe = pick_fighter(t, melee, key, "Which foe?", melee.standing(1 - fighter.side))
    check_standing(melee, foe)
    return foe


def _target(fighter: Fighter, foe: Fighter) -> None:
    if foe.side == fighter.side:
        raise Refusal("A target must be on the other side.")
    fighter.target = foe.id


@command(
    "declare",
    "{fighter} (steps back {part=steps back}|uses {pool} {part=pool}|{difficulty}"
    " {part=difficulty})",
    "{fighter} {stances:stance} [{pool}] {part=stance}",
    "{fighter} (faces {part=faces}|also faces {part=also faces}|targets"
    " {part=targets}|shields {part=stance} {stance=shield}) {fighter:other}",
    chains=True,
    needs=between_exchanges,
)
def declare(t: Turn) -> CommandResult:
    """Change a fighter's stance, pool or foe, as in “fighter two holds”. No dice are rolled."""
    melee = current(t)
    t.card = fight_card(melee, "Declare")
    fighter = pick_fighter(t, melee, "fighter", "For whom?")
    t.act_for(fighter.character)
    check_standing(melee, fighter)
    t.card = fight_card(melee, "Declare", acting=fighter.id)
    for named in ("stance", "pool", "difficulty"):
        if t.form.brief and named in t.answers:
            t.answers.setdefault("part", named)
    part = t.choose("part", f"{fighter.name}: what changes?", _PARTS)
    news = []
    if part == "stance":
        declare_stance(t, melee, fighter, Stance(t.choose("stance", "Which stance?", STANCES)))
        ally = f" {melee.fight[fighter.shields].name}" if fighter.shields else ""
        if "other" in t.answers and not ally:
            aim_at(t, melee, fighter, "other")
            ally = f" {melee.fight[fighter.target or 0].name}"
        news.append(does(fighter.name, VERBS[fighter.stance]) + ally)
    if part == "pool" or "pool" in t.answers:
        declare_pool(t, melee, fighter, Action(t.choose("pool", "Which pool?", POOLS)))
    if part == "difficulty":
        fighter.difficulty = Difficulty(
            t.choose("difficulty", "How hard?", options(*map(str, Difficulty)))
        )
    if part == "difficulty" or "pool" in t.answers:
        news.append(
            f"{fighter.name}: {pool_wording.action_name(fighter.action, fighter.difficulty)}"
        )
    news = news or [_engage(t, melee, fighter, part)]
    melee.lineup()
    t.journal("declaration", "{news}", news=sentences(*news))
    return tell(melee, news[0], sentences(*news[1:]))


def _engage(t: Turn, melee: Melee, fighter: Fighter, part: str) -> str:
    fight = melee.fight
    if part == "steps back":
        fight.disengage(fighter.id)
        melee.prune_groups()
        return f"{does(fighter.name, 'steps')} back"
    foe = _pick_foe(t, melee, fighter, "other")
    if part == "targets":
        _target(fighter, foe)
    else:
        if part == "faces":
            fight.disengage(fighter.id)
        fight.engage(fighter.id, foe.id)
        melee.prune_groups()
    return f"{does(fighter.name, part)} {foe.name}"


@command("collective violence", "fight as one", needs=between_exchanges, reach="story")
def collective_violence(t: Turn) -> CommandResult:
    """Have player characters strike one foe as one: the best die, plus one."""
    melee = current(t)
    fight = melee.fight
    t.card = fight_card(melee, "Collective Violence")
    players = [each for each in melee.standing() if each.player]
    foes = [f for f in melee.standing() if sum(p.side != f.side for p in players) > 1]
    if not foes:
        raise Refusal("Collective Violence needs two player characters on one side.")
    foe = pick_fighter(t, melee, "foe", "Against whom?", foes)
    members = _members(t, [each for each in players if each.side != foe.side])
    stance = Stance(t.choose("stance", "In which stance?", STANCES[:3], "press"))
    leads = [Choice("best", "The best die"), *(Choice(f"#{m.id}", m.name) for m in members)]
    lead = t.choose("lead", "Who leads, and takes any Wound?", leads, "best")
    for member in members:
        member.stance, member.shields = stance, None
        fight.disengage(member.id)
    melee.prune_groups()
    for member in members:
        fight.engage(member.id, foe.id)
    fight.groups.append(
        Group([m.id for m in members], foe.id, None if lead == "best" else int(lead[1:]))
    )
    melee.lineup()
    news = f"{listing(m.name for m in members)} {stance} as one against {foe.name}."
    t.journal("declaration", "{news}", news=capital(news))
    return tell(melee, "As one", news)


def _members(t: Turn, able: list[Fighter]) -> list[Fighter]:
    """Everyone able, less those whom the table leaves out."""
    while len(able) > 2:
        choices = [Choice("all", "All of them", listing(each.name for each in able), ("yes",))]
        choices += [Choice(f"#{each.id}", f"Without {each.name}") for each in able]
        left_out = t.choose(
            f"members {len(able)}", "Who joins in?", choices, "all", aloud="numbers"
        )
        if left_out == "all":
            break
        able = [each for each in able if f"#{each.id}" != left_out]
    return able


@command("break ranks", needs=a_group)
def break_ranks(t: Turn) -> CommandResult:
    """End Collective Violence. Everyone still faces the same foe."""
    melee = current(t)
    melee.fight.groups = []
    t.journal("declaration", "Each fights alone again.")
    return tell(melee, "Each alone")
