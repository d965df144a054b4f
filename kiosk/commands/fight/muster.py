"""Setting up a melee in a few questions, and the foes that are kept ready for one."""

from kiosk.commands.fight.aftermath import announce_stances
from kiosk.commands.fight.fight_board import current, tell
from kiosk.commands.fight.foes import foes_in, is_counted
from kiosk.commands.fight.setup import (
    begin,
    enlist_foes,
    enlist_party,
    joined,
    open_fight,
    side_stakes,
)
from kiosk.commands.preconditions import between_exchanges, no_fight
from kiosk.commands.story import suggestions
from kiosk.common.text import NAME_LIMIT, TEXT_LIMIT
from kiosk.common.wording import capital, count, does, listing, number
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Refusal, Retry, Turn
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character
from kiosk.game.fights import MOST_FIGHTERS, Fighter, Foe
from kiosk.game.melee import Melee
from kiosk.messages.reply import Card, Choice, Row
from kiosk.messages.request import TABLE
from kiosk.rules import Action, Stage

_POOLS = (
    Choice("mundane", "Mundane", "Two dice"),
    Choice("grant", "Empowered", "Three dice"),
)


@command("melee", "new melee", needs=no_fight, tail="foes")
def melee_(t: Turn) -> CommandResult:
    """Set up the party against foes by count, as in “melee against three guards”."""
    melee = begin(t)
    enlist_party(t, melee, _party(t))
    _ask_foes(t, melee)
    side_stakes(t, melee)
    return open_fight(t, melee)


def _party(t: Turn) -> list[Character]:
    party = [each for each in t.campaign.cast if each.track.wounds < Stage.FALLEN]
    while len(party) > 1 and not t.form.brief:
        t.card = Card("A melee")
        choices = [Choice("all", "All of them", listing(each.name for each in party), ("yes",))]
        choices += [Choice(f"#{each.id}", f"Without {each.name}") for each in party]
        left_out = t.choose(f"party {len(party)}", "Who fights?", choices, "all", aloud="none")
        if left_out == "all":
            break
        party = [each for each in party if f"#{each.id}" != left_out]
    return party


def _ask_foes(t: Turn, melee: Melee) -> list[Fighter]:
    saved = [each.name for each in _in_view(t)]
    offered = [*saved[::-1], *suggestions.some("bands", t.campaign.last_id)]
    t.card = Card("A melee")
    hint = "Such as: three guards and their captain."
    words = t.text("foes", "Who stands against you?", offered, "Foe", hint=hint)
    names, room = foes_in(words, t.campaign.foe_names), MOST_FIGHTERS - len(melee.fight.fighters)
    if len(names) == 1 < room and not is_counted(words, t.campaign.foe_names) and not t.form.brief:
        t.card = Card("A melee", names[0])
        counts = [Choice(str(n), capital(number(n))) for n in range(1, room + 1)]
        names *= int(t.choose("how many", "How many?", counts, "1", aloud="none"))
    if not 0 < len(names) <= room:
        raise Retry("foes", f"Name 1 to {room} foes: a fight holds {MOST_FIGHTERS} at most.")
    foes = enlist_foes(t, melee, names)
    strangers = [f for f, name in zip(foes, names, strict=True) if not t.campaign.foe_called(name)]
    if strangers and (not t.form.brief or "their pool" in t.answers):
        t.card = Card("A melee", joined(strangers))
        action = Action(t.choose("their pool", "They fight with what?", _POOLS, "mundane"))
        for fighter in strangers:
            fighter.action = action
    return foes


@command("more foes", "reinforcements", needs=between_exchanges, tail="foes", reach="story")
def more_foes(t: Turn) -> CommandResult:
    """Bring several foes into the fight at once. They share their side's Stakes."""
    melee = current(t)
    stakes = next((each.stakes for each in melee.standing(1)), "")
    foes = _ask_foes(t, melee)
    for fighter in foes:
        fighter.stakes = stakes
    melee.pair_off(foes)
    news = does(foes[0].name, "joins") if len(foes) == 1 else f"{joined(foes)} join"
    t.journal("fight", "{news} the fight", news=news)
    return tell(melee, news, announce_stances(t, foes))


@command("save foe", "new foe", tail="name", reach="story")
def save_foe(t: Turn) -> CommandResult:
    """Keep a foe ready, with its pool and Binding. Saving the same name again changes it."""
    campaign, unseen = t.campaign, t.campaign.table and t.seat.role != "gm"
    t.card = Card("A saved foe", "For the GM alone" * unseen, "Players, look away." * unseen)
    offered = suggestions.some("foes", len(campaign.foes))
    name = capital(_words(t, "name", "What is one of them called?", offered, None, NAME_LIMIT))
    edited = next((each for each in campaign.foes if f"#{each.id}" == t.answers.get("foe")), None)
    if edited and campaign.foe_called(name) not in (None, edited):
        raise Refusal("Another saved foe has that name.")
    foe = edited or campaign.foe_called(name) or Foe(campaign.new_id(), name)
    foe.name = name if edited else foe.name
    if not campaign.table and foe in campaign.secret_foes:
        raise Refusal("A GM has saved a foe of that name. Say table mode to change it.")
    t.card = t.card if unseen else Card("A saved foe", foe.name)
    was = "grant" if foe.empowered else "mundane"
    foe.empowered = t.choose("pool", "It fights with what?", _POOLS, was) == "grant"
    offered = suggestions.some("cants", foe.id)
    foe.binding = _words(t, "binding", "What binds it?", offered, foe.binding, TEXT_LIMIT)
    foe.by_gm = campaign.table
    campaign.foes += [] if foe in campaign.foes else [foe]
    if unseen:
        kept = f"It is foe {number(campaign.foes.index(foe) + 1)} on the GM's sheet."
        return plain_result("A saved foe", "Kept unseen", kept, "save foe", "print gm sheet")
    return plain_result("A saved foe", foe.name, foe.summary, "save foe", "melee")


def _words(t: Turn, key: str, prompt: str, offered: list[str], was: str | None, limit: int) -> str:
    """At a table, the kiosk's own screen takes them blind."""
    if t.campaign.table and t.seat.role != "gm" and key not in t.answers:
        return t.secret(f"hidden {key}", prompt, (), was is not None, limit) or was or ""
    return t.text(key, prompt, offered, was, current=was or "", limit=limit)


def _in_view(t: Turn) -> list[Foe]:
    return t.campaign.foes if t.seat.role == "gm" else t.campaign.known_foes


def _a_foe(campaign: Campaign) -> str | None:
    return None if campaign.foes else "No foe is saved. Say save foe."


@command("read foes", "saved foes", needs=_a_foe, read_only=True, reach="story")
def read_foes(t: Turn) -> CommandResult:
    """Hear the foes that are kept ready."""
    rows = tuple(Row(each.name, each.summary) for each in _in_view(t))
    if unseen := len(t.campaign.foes) - len(rows):
        rows += (Row("For the GM alone", f"{capital(count(unseen, 'foe'))}, on the GM's sheet."),)
    items = tuple(f"{row.label}: {row.text}" for row in rows)
    return CommandResult(Card("Saved foes", rows=rows), "", offers=hints("save foe"), items=items)


@command("delete foe", needs=_a_foe, reach="revision")
def delete_foe(t: Turn) -> CommandResult:
    """Drop a saved foe."""
    foes = t.campaign.foes
    shown = {each.id: (f"Foe {n}", "On the GM's sheet") for n, each in enumerate(foes, 1)}
    shown |= {each.id: (each.name, each.summary) for each in _in_view(t)}
    foe = t.pick("foe", "Which foe?", foes, lambda each: shown[each.id], always=True)
    # A thumb slips more easily than a sentence does.
    if t.seat.name != TABLE and not t.confirm(f"Delete {shown[foe.id][0]}?"):
        return plain_result("Saved foes", "Kept")
    foes.remove(foe)
    return plain_result("Saved foes", "Deleted", shown[foe.id][0], "undo")
