"""Finding a setting pack, reading it, and checking that its parts fit together."""

import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import resources
from pathlib import Path

from kiosk.common.errors import KioskError
from kiosk.common.text import NAME_LIMIT, clean, key
from kiosk.common.textfile import LineError, parse_toml, read_text
from kiosk.common.wording import capital, shorten
from kiosk.game.pack import NAMED_PARTS, Consequence, DiceRule, Marks, Move, Pack, ReadyTable
from kiosk.game.random_tables import Table
from kiosk.packs.pack_schema import Mistake, nearest, place_of, read_part

BUILT_IN = Path(str(resources.files("kiosk.assets")), "packs")


def pack_files(folder: Path) -> dict[str, Path]:
    """By the name that `use pack` takes. A player's own comes before the kiosk's."""
    found: dict[str, Path] = {}
    for each in (folder, BUILT_IN):
        with suppress(OSError):
            for path in sorted(each.iterdir()):
                # Notepad adds .txt to a name, and Windows then hides it.
                stem = re.fullmatch(r"(?is)([^.~].*)\.toml(?:\.txt)?", path.name)
                if stem:
                    found.setdefault(clean(re.sub("[_-]", " ", stem[1])), path)
    return found


def read_pack(path: Path, file: str) -> Pack:
    """Raises KioskError, with the file, the place and the cause."""
    text = read_text(path, file)
    try:
        pack = read_part(parse_toml(text), Pack)
        _check(pack)
    except Mistake as error:
        raise KioskError(f"{file}{_line_of(error.key, text)}: {error}") from error
    except KioskError as error:
        raise KioskError(f"{file}: {error}") from error
    if pack == Pack():
        raise KioskError(f"{file} holds nothing. docs/packs.md shows what a pack may hold.")
    pack.name = pack.name or capital(shorten(clean(re.sub("[_-]", " ", path.stem)), NAME_LIMIT))
    return pack


def pack_table(table: ReadyTable) -> Table:
    if not isinstance(table.entries, list | dict):
        raise LineError(1, 'entries must be a list, as in ["…", "…"], or a table of ranges.')
    from kiosk.packs.tables.columns import build  # late, for the first frame's sake
    from kiosk.packs.tables.text_formats import from_entries

    return build(from_entries(table.entries, table.dice), table.name)


def _line_of(unknown: str, text: str) -> str:
    """Only if the key is written once, so that the line is sure."""
    written = rf"(?m)(?:^[ \t\[]*|[{{,.][ \t]*)[\"']?{re.escape(unknown)}[\"']?[ \t]*[=\].]"
    found = list(re.finditer(written, text)) if unknown else []
    return f", line {text.count(chr(10), 0, found[0].end()) + 1}" if len(found) == 1 else ""


def _places(pack: Pack, part: str) -> Iterator[str]:
    for n, each in enumerate(getattr(pack, part), 1):
        yield place_of("", part, n, getattr(each, "name", ""))


def _check_names(pack: Pack) -> None:
    for part in NAMED_PARTS:
        names = [key(each.name) for each in getattr(pack, part)]
        for at, place in enumerate(_places(pack, part)):
            if not names[at]:
                raise Mistake(place, "its name needs a letter or a digit, so that it can be said.")
            if names[at] in names[:at]:
                raise Mistake(place, f"{part} {names.index(names[at]) + 1} has the same name.")


def _check_tracks(pack: Pack) -> None:
    for place, track in zip(_places(pack, "track"), pack.track, strict=True):
        if track.ending and not track.boxes:
            raise Mistake(place, "an ending needs boxes, or the track is never full.")
        for n, at_least in enumerate(track.at, 1):
            if at_least.boxes > track.most:
                raise Mistake(place_of(place, "at", n), f"the track has only {track.most} boxes.")
            _check_dice(at_least.dice, place_of(place, "at", n))


def _check(pack: Pack) -> None:
    _check_names(pack)
    _check_tracks(pack)
    for place, move in zip(_places(pack, "move"), pack.move, strict=True):
        _check_move(pack, move, place)
    for place, prompt in zip(_places(pack, "after"), pack.after, strict=True):
        if not (prompt.rolls or prompt.results or prompt.reckonings):
            raise Mistake(place, "say what it follows, with rolls, results or reckonings.")
        prompt.mark = _spelt(pack, prompt.mark, f"{place}, mark")
    _check_consequence(pack, pack.group.six, "group, six")
    for place, character in zip(_places(pack, "character"), pack.character, strict=True):
        if len(", ".join(character.skills)) > 500:
            raise Mistake(place, "the skills together are over the limit of 500 characters.")
    for place, table in zip(_places(pack, "table"), pack.table, strict=True):
        try:
            pack_table(table)
        except LineError as error:
            raise Mistake(place, error.cause) from error


def _check_move(pack: Pack, move: Move, place: str) -> None:
    move.mark = _spelt(pack, move.mark, f"{place}, mark")
    move.spend = _spelt(pack, move.spend, f"{place}, spend")
    _check_consequence(pack, move.helper, f"{place}, helper")
    _check_consequence(pack, move.otherwise, f"{place}, otherwise")
    _check_dice(move.dice, place)
    if move.otherwise and not move.needs:
        raise Mistake(place, "otherwise is for a die that falls short. Add needs, as in needs = 4.")
    if move.on != "self" and not move.dice:
        raise Mistake(place, "on says who gets the dice, and this move gives none.")
    if move.table:
        names = [each.name for each in pack.table]
        move.table = _one_of(move.table, names, "table", place)


def _check_dice(dice: DiceRule | None, place: str) -> None:
    if dice and not (dice.set or dice.add):
        raise Mistake(f"{place}, dice", "it changes nothing. Give set or add.")


def _check_consequence(pack: Pack, consequence: Consequence | None, place: str) -> None:
    if consequence:
        consequence.mark = _spelt(pack, consequence.mark, f"{place}, mark")


def _spelt(pack: Pack, marks: Marks, place: str) -> Marks:
    """With each track's name as the track itself spells it."""
    names = [each.name for each in pack.track]
    spelt = {_one_of(name, names, "track", place): boxes for name, boxes in marks.items()}
    if len(spelt) < len(marks):
        raise Mistake(place, "one track is named twice.")
    return spelt


def _one_of(name: str, names: list[str], noun: str, place: str) -> str:
    if found := next((each for each in names if key(each) == key(name)), None):
        return found
    raise Mistake(place, f"the pack has no {noun} {shorten(name)}. {nearest(name, names)}".strip())
