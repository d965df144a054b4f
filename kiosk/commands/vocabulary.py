"""The slots and rules that the commands' templates are written with."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import permutations
from operator import attrgetter

from kiosk.commands.dice.odds import ODDS
from kiosk.commands.dice.table_sources import own_tables
from kiosk.commands.fight.foes import plural
from kiosk.content.tables.folder import BUILT_IN
from kiosk.dialog.campaign_view import CampaignView
from kiosk.english import asset
from kiosk.parsing.list_slot import Several
from kiosk.parsing.name_slots import Names, NewName, Topics, names
from kiosk.parsing.slots import Choices, Faces, Number, Starting, Subject
from kiosk.parsing.templates import Slot
from kiosk.rules import Action, Difficulty, Disposition, Stage
from kiosk.words import listing, number

RULES = {
    "my": "my|our|the|this|that|a|an",
    "whose": "my|{character:as} is",  # "Wren's" is read as "Wren is"
    "their": "a|the|his|her|their",
    "everyone": "everyone|everybody|we|the [whole] party|all of us",
    "read": (
        "(read|tell|show|give|list|remind) [me|us] [out|back|of|about] [all] [of]|what (is|are|was)"
        "|hear|see|check|go (over|through)|run (me|us) through|remind me what|tell me what"
    ),
    "give": "(give|get|roll|draw|throw|pull|fetch|do|have) [me|us]|hit me with|how about",
    "start": "start|begin|open|set up|frame|create|make|add|kick off",
    "end": "end|close|finish|wrap up|close out|wrap|conclude",
    "roll": "[i] (roll|rolls|rolling|am rolling|throw)|(make|do|give me|i make)",
    "it is": "[and|but] (it is|that is|this is|make it|call it|at|on|as)",
    "thrown": "[and] i (rolled|got|threw) {faces:thrown}",
    "fix": "edit|fix|correct|change|reword|rewrite|amend",
    "delete": "delete|remove|erase|get rid of",
    "print": "print [me|us] [out|off]",
    "fight": "fight|combat|battle|melee|brawl",
    "how hard": "(<it is>|,) [a] [really|very|pretty] {difficulty} [roll|one]",
    "extra": "plus {count:plus}|minus {count:minus}|with (an|one) (extra|more) die {plus=1}",
    "stake is": "[the|what is] (stake|stakes|at stake) [is|are]",
    "is": "[[and] (he|she|they|who) (is|are|seems)]",
    "want": "(wants|want) {*want}",
    "cant": "can not {*cant}",
    "loophole": "loophole is [that] {*loophole}",
    "terms": "[[and] [he|she|they|who] <want>]; [[and|but] [he|she|they] <cant>]"
    "; [[and|but] (his|her|their) <loophole>]",
    "npc": "person|npc|contact",
}

_POOLS = {
    "grant": "[my|the] (grant|grants|granted|power|powers)",
    "mundane": "[my] mundane (skill|skills)|[my] (skill|skills)|ordinary|unaided|by hand"
    "|(no|without [my|any]) (grant|magic|powers|power)",
    "grey": "[my|the|a] (grey|loophole|grey area|grey clause)",
    "binding": "[against|break|breaking|violate|violating|defy|defying] [my|the|his|her|their]"
    " (binding|vow|oath)",
}
_POOL = Choices(map(str, Action), _POOLS)
_HARDNESS = {"hard": "difficult|tough|tricky", "dire": "dire odds"}
_STANCES = {
    "press": "attack|attacks|attacking|pressing|press the attack|[go] on the (attack|offensive)",
    "hold": "defend|defends|defending|holding|hold [my|his|her|their] ground|[go] on the defensive",
    "maneuver": "maneuvering|manoeuvring|manouver|reposition|repositions|feint|feints",
}
_OWN_STANCES = ("press", "hold", "maneuver")
_ORDINALS = {
    "1": "(first|harsh) [one]",
    "2": "(second|ironic) [one]",
    "3": "(third|conflicting) [one]",
}


_NAMED, _WORDED = attrgetter("name", "id", "number"), attrgetter("words", "id", "number")


@lru_cache(maxsize=8)
def _choices(*wordings: tuple[str, str]) -> Choices:
    """Like `names`, it is the same object while its wordings are the same."""
    return Choices(dict(wordings))


def _people(view: CampaignView) -> Names:
    return names("person", tuple(map(_NAMED, view.campaign.people)))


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
    return _choices(
        *sides.items(), ("everyone", "everyone"), ("everybody", "everyone"), ("we", "party")
    )


def _threads(view: CampaignView) -> Names:
    return names("", tuple(map(_WORDED, view.campaign.open_threads)), Topics)


def _tables(view: CampaignView) -> Names:
    # A file that cannot be read keeps its number, so that the others keep theirs.
    files = enumerate(own_tables(view), 1)
    built_in = ((each.name, each.key, 0) for each in BUILT_IN)
    # The first of two namesakes has the name, so a player's own table wins.
    return names("", (*((each.name, each.key, n) for n, each in files), *built_in))


def _tracks(view: CampaignView) -> Names:
    return names("", tuple((each.name, each.name, 0) for each in view.campaign.setting.track))


def _moves(view: CampaignView) -> Choices:
    """By the whole name only, as said of oneself or of another: "dig deep", "digs deep"."""
    moves = [each.name for each in view.campaign.setting.move]
    verbs = (name.partition(" ") for name in moves)
    theirs = ((plural(verb) + gap + rest, verb + gap + rest) for verb, gap, rest in verbs)
    return _choices(*theirs, *zip(moves, moves, strict=True))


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
    "subject": Subject(),
    "new name": NewName(),
    "aim": Starting(
        "(i|we) (need|want|have to|must|hope to|am trying to|are trying to|am here to)"
    ),
    "some": Starting("a|an|the|some|" + "|".join(number(n) for n in range(1, 13))),
    "topic": lambda view: _choices(*((name.lower(), name) for name in view.help)),
    "person": _people,
    "character": _characters,
    "characters": _several,
    "fighter": _fighters,
    "side": _sides,
    "thread": _threads,
    "table": _tables,
    "track": _tracks,
    "move": _moves,
    "ready": lambda view: names("", tuple((n, n, 0) for n in view.campaign.setting.characters)),
}
NAME_SLOTS = ("person", "character", "fighter")
