"""The slots and rules that the commands' templates are written with."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import permutations
from operator import attrgetter

from kiosk.commands.dice.table_sources import own_tables
from kiosk.common.counted import plural
from kiosk.common.english import asset, section
from kiosk.common.wording import listing, number
from kiosk.dialog.campaign_view import CampaignView
from kiosk.game.campaign import Campaign
from kiosk.language.list_slot import Several
from kiosk.language.name_slots import Capitalised, Names, NewName, Topics, names
from kiosk.language.odds import ODDS
from kiosk.language.slots import Choices, Faces, FewWords, Number, Starting
from kiosk.language.templates import Slot
from kiosk.packs.tables.folder import BUILT_IN
from kiosk.rules import Action, Difficulty, Disposition, Stage

RULES = section("rules")

_POOLS = section("pools")
_POOL = Choices(map(str, Action), _POOLS)
_HARDNESS = section("hardness")
_STANCES = section("stances")
_OWN_STANCES = ("press", "hold", "maneuver")
_ORDINALS = section("candidates")


_NAMED, _WORDED = attrgetter("name", "id", "number"), attrgetter("words", "id", "number")


@lru_cache(maxsize=8)
def _choices(*wordings: tuple[str, str]) -> Choices:
    """Like `names`, it is the same object while its wordings are the same."""
    return Choices(dict(wordings))


def _when_changed(slot: Callable[[Campaign], Slot]) -> Callable[[CampaignView], Slot]:
    """For what a campaign may have hundreds of."""
    return lambda view: view.derived(slot)


@_when_changed
def _people(campaign: Campaign) -> Names:
    return names("person", tuple(map(_NAMED, campaign.people)))


@_when_changed
def _departed(campaign: Campaign) -> Names:
    return names("", tuple(_NAMED(each) for each in campaign.people if each.fate))


@_when_changed
def _features(campaign: Campaign) -> Names:
    return names("", tuple((each.name, each.id, 0) for each in campaign.features))


def _characters(view: CampaignView) -> Names:
    cast = enumerate(view.campaign.characters, 1)
    return names("character", tuple((each.name, each.id, n) for n, each in cast))


def _fighters(view: CampaignView) -> Names:
    fighters = view.campaign.fight.fighters if view.campaign.fight else []
    return names("fighter", tuple((each.name, each.id, each.id) for each in fighters))


def _several(view: CampaignView) -> Several:
    return _together(_characters(view), *(each.name for each in view.campaign.cast[:6]))


@lru_cache(maxsize=2)
def _together(characters: Names, *cast: str) -> Several:
    wordings = [*map(" and ".join, permutations(cast, 2)), listing(cast)]
    slots: dict[str, Slot] = {"character": characters, "pool": _POOL}
    return Several("{character} [[with|using] [his|her|their] {pool}]", slots, wordings)


def _sides(view: CampaignView) -> Choices:
    """Several fighters at once: a side, or foes who share a name, as Guard and Guard 2 do."""
    fighters = view.campaign.fight.fighters if view.campaign.fight else []
    shared = {found[1] for each in fighters if (found := re.fullmatch(r"(.+) \d+", each.name))}
    bands = {plural(name.removeprefix("The ")): f"={name}" for name in sorted(shared)}
    called = {"party": "party", "players": "party", "foes": "foes", "enemies": "foes"} | bands
    sides = {f"{the}{words}": side for words, side in called.items() for the in ("the ", "")}
    sides |= {"they": "foes"} if sum(each.side for each in fighters) > 1 else {}
    return _choices(
        *sides.items(), ("everyone", "everyone"), ("everybody", "everyone"), ("we", "party")
    )


@_when_changed
def _threads(campaign: Campaign) -> Names:
    return names("", tuple(map(_WORDED, campaign.open_threads)), Topics)


def _tables(view: CampaignView) -> Names:
    # A file that cannot be read keeps its number, so that the others keep theirs.
    files = enumerate(own_tables(view), 1)
    built_in = ((each.name, each.key, 0) for each in BUILT_IN)
    # The first of two namesakes has the name, so a player's own table wins.
    return names("", (*((each.name, each.key, n) for n, each in files), *built_in))


def _tracks(view: CampaignView) -> Names:
    return names("", tuple((each.name, each.name, 0) for each in view.campaign.tracks))


def _things(view: CampaignView) -> Names:
    ones = dict.fromkeys(each.one for each in view.campaign.things)
    return names("", tuple((name, one, 0) for one in ones for name in (one, plural(one))))


def _moves(view: CampaignView) -> Choices:
    """By the whole name only, as said of oneself or of another: "dig deep", "digs deep"."""
    moves = [each.name for each in view.campaign.pack.move]
    verbs = (name.partition(" ") for name in moves)
    theirs = ((plural(verb) + gap + rest, verb + gap + rest) for verb, gap, rest in verbs)
    return _choices(*theirs, *zip(moves, moves, strict=True))


_TERMS = asset("terms.toml")
_STARTERS = [each["name"] for each in asset("starters.toml")["starters"]]

SLOTS: dict[str, Slot | Callable[[CampaignView], Slot]] = {
    "odds": ODDS,
    "pool": _POOL,
    "hardness": Choices(("hard", "dire"), _HARDNESS),
    "difficulty": Choices(map(str, Difficulty), _HARDNESS),
    "stance": Choices(_OWN_STANCES, _STANCES),
    "stances": Choices({"presses": "press", "holds": "hold", "maneuvers": "maneuver"}, _STANCES),
    "stage": Choices((each.name.lower() for each in Stage), {"bloodied": "bloody|bleeding"}),
    "attitude": Choices(map(str, Disposition), {"helpful": "friendly", "cautious": "wary"}),
    "candidate": Choices({number(n): str(n) for n in (1, 2, 3)}, _ORDINALS),
    "switch": Choices(("on", "off")),
    "starter": Choices({name.lower(): name for name in _STARTERS}),
    "count": Number(2, 3, 4),
    "sides": Number(4, 6, 8, 10, 12, 20, 100),
    "faces": Faces(),
    "subject": FewWords(),
    "new name": NewName(),
    "name": Capitalised(),
    "just named": Choices(()),  # a Matcher with referents fills it
    "term": Choices(
        {term: term for term in _TERMS}, {t: e["also"] for t, e in _TERMS.items() if "also" in e}
    ),
    "aim": Starting(
        "(i|we|you|they|the party) "
        "(need|needs|want|wants|have to|must|hope to|am trying to|are trying to|am here to)"
    ),
    "i want": Starting("(i|we) (want|need)"),
    "a thing": Starting("a|an"),
    "they want": Starting("(he|she|they) (wants|want)"),
    "some": Starting("a|an|the|some|" + "|".join(number(n) for n in range(1, 13))),
    "topic": lambda view: _choices(*((name.lower(), name) for name in view.help)),
    "person": _people,
    "departed": _departed,
    "character": _characters,
    "newcomer": _characters,
    "characters": _several,
    "fighter": _fighters,
    "side": _sides,
    "thread": _threads,
    "table": _tables,
    "track": _tracks,
    "clock": lambda view: names("", tuple((c.name, c.name, 0) for c in view.campaign.clocks)),
    "feature": _features,
    "thing": _things,
    "move": _moves,
    "ready": lambda view: names("", tuple((n, n, 0) for n in view.campaign.pack.characters)),
}
NAME_SLOTS = ("person", "character", "fighter")
# Which of the referents a pronoun stands for, in each slot that takes one.
PRONOUN_SLOTS = {
    "person": "person",
    "departed": "person",
    "fighter": "fighter",
    "newcomer": "character",
}
JUST_NAMED = "just named"
ASKED_FOR = ("person", "thread", "table")  # the slots that are asked for, if none is named
