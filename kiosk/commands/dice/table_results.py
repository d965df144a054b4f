"""Rolling a table, with the other tables and the dice that its entry names."""

import re
from dataclasses import dataclass, field

from kiosk.commands.dice.table_sources import Source, all_tables
from kiosk.common.text import NOTE_LIMIT, key
from kiosk.common.wording import shorten
from kiosk.dialog.turn import Turn
from kiosk.game.random_tables import Table

DEEPEST = 5  # tables within tables
MOST_TABLES = 30  # for one result, and as many groups of dice
_LINK = r"(?:dice: ?)?\[\[([^\[\]]+)\]\]"
_REFERENCE = re.compile(
    rf"{_LINK}|\[([^\[\]]+)\]|\{{\{{?([^{{}}]+)\}}\}}?|(?i:^roll (?:on|again on) (.+?)\.?$)"
)
_DICE = r"([0-9]{0,2})[dD]([1-9][0-9]{0,2})(?:\s*([-+−×x*])\s*([0-9]{1,4})(?![0-9dD]))?"
_INLINE = re.compile(rf"(?:\[\[(?:/r(?:oll)? )?|dice: ?)?(?<![\w.]){_DICE}(?!\w)(?:\]\])?")


def throw(t: Turn, table: Table, name: str, key: str = "") -> tuple[list[int], str]:
    attempt = 1
    while True:
        what = name if attempt == 1 else "That is past the end of the table. Again"
        dice = t.roll(f"throw {key}{attempt}", what, table.dice)
        if words := table.read(dice):
            return dice, words
        attempt += 1


def as_written(words: str) -> str:
    """An entry with each link as its plain name."""
    return re.sub(_LINK, lambda found: _link_name(found[1]), words)


def _link_name(link: str) -> str:
    """Of "Folder/Note#Heading", the heading; of "Folder/Note^block", the note."""
    return re.split(r"[/#]", link.partition("^")[0].rstrip("#"))[-1].strip() or link.lstrip("#^")


@dataclass
class TableResult:
    """What a table gave. `notes` say how its words came about."""

    dice: list[int]
    words: str
    notes: list[str] = field(default_factory=list)


def roll_through(t: Turn, source: Source) -> TableResult:
    """Tables first, since a player's own dice cannot be asked for once the kiosk has rolled."""
    dice, words = throw(t, source.read(), source.name)
    result = TableResult(dice, words)
    by_name = (
        {_title(each.name): each for each in reversed(all_tables(t))}
        if _REFERENCE.search(words)
        else {}
    )
    rolled = 0

    def follow(words: str, depth: int) -> str:
        def one(found: re.Match[str]) -> str:
            nonlocal rolled
            name = _link_name(next(filter(None, found.groups())))
            if (other := by_name.get(_title(name))) is None:
                return found[0]
            if depth == DEEPEST or rolled == MOST_TABLES:
                result.notes.append(f"{other.name} lies too deep, and is left for you to roll")
                return other.name
            rolled += 1
            inner = throw(t, other.read(), other.name, f"{rolled}.")[1]
            result.notes.append(f"From {other.name}")
            return follow(inner, depth + 1)

        return _REFERENCE.sub(one, words)

    words = _INLINE.sub(lambda found: _roll_inline(t, found, result), follow(words, 0), MOST_TABLES)
    result.words, result.notes = (
        shorten(as_written(words), NOTE_LIMIT),
        [*dict.fromkeys(result.notes)],
    )
    return result


def _title(name: str) -> tuple[str, ...]:
    return tuple(word for word in key(name[:200]).split() if word not in ("the", "table"))


def _roll_inline(t: Turn, found: re.Match[str], result: TableResult) -> str:
    count, sides, by = int(found[1] or 1), int(found[2]), int(found[4] or 0)
    if not count or sides < 2:
        return found[0]
    total = sum(t.draw(sides) for _ in range(count))
    total = total * by if found[3] in ("×", "x", "*") else total + (by if found[3] == "+" else -by)
    result.notes.append(f"{count}d{sides}{found[3] or ''}{found[4] or ''} gave {total}")
    return str(total)
