"""Rolling a table, with the other tables and the dice that its entry names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from kiosk.commands.dice.table_sources import Source, all_tables
from kiosk.common.text import NOTE_LIMIT, key
from kiosk.common.wording import listing, shorten
from kiosk.dialog.turn import Turn
from kiosk.game.random_tables import Table

DEEPEST = 5  # tables within tables
MOST_TABLES = 30  # for one result, and as many groups of dice
_LINK = r"(?:dice: ?)?\[\[([^\[\]]+)\]\]"
_REFERENCE = re.compile(
    rf"{_LINK}|\[([^\[\]]+)\]|\{{\{{?([^{{}}]+)\}}\}}?|(?i:^roll (?:on|again on) (.+?)\.?$)"
)
_AGAIN = re.compile(
    r"(?i)(?:re-?roll|roll(?= (?:again|twice|two |thrice|three )))(?: again)?"
    r"(?: (twice|two (?:more )?times|thrice|three (?:more )?times))?"
    r"(?: more| again)?(?: on (?:this|the same) table)?"
    r"(?:[\s.!]*$|[\s.,;:]*((?:and|ignor|combin|but|re-?roll|\().*))"
)
# "Room D6" and "Sword (d8)" are not rolled, though "1D6 wolves" and "D6 wolves" do.
_D = r"(?:(?<!\()d|(?<=[0-9])D|^D(?=[0-9]+ [a-z]))"
_DICE = rf"([0-9]{{0,2}}){_D}" + r"([1-9][0-9]{0,2})(?:\s*([-+−×x*])\s*([0-9]{1,4})(?![0-9dD]))?"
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
    return re.sub(_LINK, lambda found: _link_name(found[1]), words).replace("dice: ", "")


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
    links, rolled = Links(all_tables(t) if _REFERENCE.search(words) else []), 0

    def roll(other: Source, depth: int, ignoring: bool = False) -> str:
        nonlocal rolled
        if depth == DEEPEST or rolled == MOST_TABLES:
            result.notes.append(f"{other.name} lies too deep, and is left for you to roll")
            return f"(roll on {other.name})"
        rolled += 1
        inner = throw(t, other.read(), other.name, f"{rolled}.")[1]
        if ignoring and _AGAIN.match(inner):
            return roll(other, depth, ignoring)
        return follow(inner, other, depth + 1)

    def follow(words: str, within: Source, depth: int) -> str:
        def one(found: re.Match[str]) -> str:
            if (other := links.find(next(filter(None, found.groups())), within)) is None:
                return found[0]
            result.notes.append(f"From {other.name}")
            return roll(other, depth)

        if again := _AGAIN.match(words):
            times = {"tw": 2, "th": 3}.get((again[1] or "")[:2].lower(), 1)
            result.notes.append(words)
            rest = (again[2] or "").strip(" .()")
            ignoring = times == 1 or bool(re.search("(?i)ignor|re-?roll", rest))
            told = " and ".join(roll(within, depth, ignoring) for _ in range(times))
            return told + f" ({rest})" * bool(
                rest and not re.search("(?i)ignor|re-?roll|combin", rest)
            )
        return _REFERENCE.sub(one, words)

    words = _INLINE.sub(
        lambda found: _roll_inline(t, found, result), follow(words, source, 0), MOST_TABLES
    )
    result.words, result.notes = (
        shorten(as_written(words), NOTE_LIMIT),
        [*dict.fromkeys(result.notes)],
    )
    return result


class Links:
    """Finds the table that an entry names: by its id, or else by its name."""

    def __init__(self, tables: Sequence[Source]) -> None:
        self._tables = tables
        self._by_name = {_title(each.name): each for each in reversed(tables)}

    def find(self, link: str, within: Source) -> Source | None:
        note, _, wanted = link.partition("^")
        found = [each for each in self._tables if wanted and each.id == wanted]
        if "/" not in wanted:  # Obsidian's ids are a note's own, and Datasworn's are paths
            file = _title(_link_name(note) or _file_of(within))
            found = [each for each in found if _title(_file_of(each)) == file]
        if found:
            return found[0]
        named = self._by_name.get(_title(_link_name(link)))
        return None if wanted and named and named.id else named

    def broken(self, table: Table, within: Source) -> str:
        """What to say of links that must be to tables, and lead to none."""
        if any(re.search(r"dice: ?[0-9]+\[\[|\]\]\|\w", band.words) for band in table.bands):
            return "A link gives a count or a column. The kiosk rolls once, for a whole entry."
        links = (e for band in table.bands for e in re.finditer(_LINK, band.words))
        sure = (each[1] for each in links if "^" in each[1] or each[0].startswith("dice"))
        lost = dict.fromkeys(_link_name(e) for e in sure if not self.find(e, within))
        return f"It links to {listing([*lost][:5])}, and no such table is here." * bool(lost)


def _file_of(table: Source) -> str:
    return re.sub(r".*/|\.\w+$", "", re.sub(r"/[0-9]+$", "", table.key))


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
