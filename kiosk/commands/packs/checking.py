"""Checking a pack against the kiosk's own phrases, and telling what it holds."""

from collections.abc import Callable, Iterator
from pathlib import Path

from kiosk.commands.packs.boxes import dice_in_words
from kiosk.commands.packs.moves import summary
from kiosk.common.errors import KioskError
from kiosk.common.wording import capital, count, listing, sentences
from kiosk.game.pack import NAMED_PARTS, Pack, PackTrack
from kiosk.messages.reply import Row
from kiosk.packs.pack_files import pack_table, read_pack
from kiosk.packs.pack_schema import place_of

_OWNERS = {"character": "each character", "table": "the table", "gm": "the GM"}


def checked_pack(path: Path, file: str, is_phrase: Callable[[str], bool]) -> Pack:
    """A move or a track that could never be said is a mistake too."""
    pack = read_pack(path, file)
    said = [("move", n, each.name, each.name) for n, each in enumerate(pack.move, 1)]
    for n, track in enumerate(pack.track, 1):
        said += [("track", n, track.name, f"{verb} {track.name}") for verb in ("mark", "clear")]
    for part, n, name, phrase in said:
        if is_phrase(phrase):
            raise KioskError(
                f"{file}: {place_of('', part, n, name)}: “{phrase}” already means something"
                f" to the kiosk. Give the {part} another name."
            )
    return pack


def noun(part: str) -> str:
    return "Deal" if part == "deal" else part


def in_brief(pack: Pack) -> str:
    held = [count(len(items), noun(part)) for part in NAMED_PARTS if (items := getattr(pack, part))]
    return sentences(capital(listing(held)))


def contents(pack: Pack) -> Iterator[Row]:
    """Never a Deal's Binding or Escape Clause."""
    parts = {
        "Tracks": [Row(each.name, _track(each)) for each in pack.track],
        "Moves": [Row(capital(e.name), summary(e) or e.say or "Words only.") for e in pack.move],
        "Rolls": [*_rolls(pack)],
        "Patrons": [
            Row(e.name, f"{count(len(e.grants), 'Grant')}, {count(len(e.bindings), 'Binding')}")
            for e in pack.patron
        ],
        "Characters": [Row(each.name, each.patron or "No patron") for each in pack.character],
        "Foes": [Row(e.name, "Empowered" if e.empowered else "Mundane") for e in pack.foe],
        "Deals": [
            Row(e.entity, "Sealed" + ", with a lasting Grant" * bool(e.grant)) for e in pack.deal
        ],
        "Tables": [
            Row(each.name, count(len(pack_table(each).bands), "entry", "entries"))
            for each in pack.table
        ],
        "Opening": [Row(f"To {each.to}", each.say) for each in pack.opening],
        "Closing": [Row(f"To {each.to}", each.say) for each in pack.closing],
    }
    for heading, rows in parts.items():
        yield from (Row(heading), *rows) if rows else ()


def _track(track: PackTrack) -> str:
    size = capital(count(track.boxes, "box", "boxes")) if track.boxes else "A counter"
    steps = (
        sentences(f"At {at.boxes}:", at.say, dice_in_words(at.dice) if at.dice else "")
        for at in track.at
    )
    ending = track.ending and f"When full: {track.ending}"
    return sentences(f"{size} for {_OWNERS[track.owner]}", *steps, ending)


def _rolls(pack: Pack) -> Iterator[Row]:
    if pack.group.add:
        yield Row("Together", f"{pack.group.add:+} to each pool")
    if six := pack.group.six:
        yield Row("A six together", six.say or listing(six.mark))
    for each in pack.after:
        after = (*map(capital, each.rolls), *map(str, each.results), *map(capital, each.reckonings))
        yield Row(f"After {', '.join(after)}", each.ask)
