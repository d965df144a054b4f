"""Taking in a table or a pack from a phone or a stick."""

import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from kiosk.commands.packs.checking import checked_pack, in_brief
from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.common.files import reason, unused, write_checked
from kiosk.common.textfile import MOST_BYTES, read_text
from kiosk.common.wording import sentences
from kiosk.packs.tables.folder import DEEPEST, MOST_JSON_BYTES, describe_file

MOST_FILES = 500  # from one stick


def plain_name(given: str) -> str:
    """A name that is never a path, and never hidden."""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", given))[-1]
    name = Path(" ".join(re.sub(r"[^\w&'(). -]", " ", last).split()).lstrip(". ") or "table")
    return name.stem[:60].encode()[:150].decode(errors="ignore") + name.suffix[:10]


def take(
    source: Path,
    given_name: str,
    folders: Folders,
    is_phrase: Callable[[str], bool],
    within: Sequence[str] = (),
) -> str:
    """Says what was read. A file that cannot be read is not kept, and replaces nothing.

    A table goes into the subfolders that `within` names.
    """
    name = plain_name(given_name)
    most = MOST_JSON_BYTES if name.lower().endswith(".json") else MOST_BYTES
    try:
        if source.stat().st_size > most:
            raise KioskError(f"{name} is over the limit of {most // 1_000_000} MB.")
        data = source.read_bytes()
        with tempfile.TemporaryDirectory() as scratch:
            (trial := Path(scratch, name)).write_bytes(data)
            if _is_pack(trial):
                pack = checked_pack(trial, name, is_phrase)
                folder, news = folders.packs, sentences(f"The pack {pack.name}", in_brief(pack))
            else:
                folder = folders.tables.joinpath(*map(plain_name, within))
                news = describe_file(trial)
        target = folder / name
        if target.is_file() and (old := target.read_bytes()) != data:
            (aside := folders.backups / "replaced").mkdir(parents=True, exist_ok=True)
            write_checked(unused(aside / name), old)
            news += f" It replaces the older {name}, which is kept in backups/replaced."
        folder.mkdir(parents=True, exist_ok=True)
        write_checked(target, data)
    except OSError as error:
        raise KioskError(f"{name} cannot be kept: {reason(error)}.") from error
    return news


def _is_pack(path: Path) -> bool:
    """Any TOML file but a table, which has `entries` before any other section."""
    if not path.name.lower().endswith((".toml", ".toml.txt")):
        return False
    first = re.search(r"(?im)^[ \t]*(\[[ \t]*entries|\[|entries\b)", read_text(path, path.name))
    return not (first and "entries" in first[1].lower())


def on_stick(top: Path) -> list[tuple[Path, tuple[str, ...]]]:
    """The files of any `packs` or `tables` folder, and TOML files at the top, with subfolders.

    The rest of a stick is somebody's other business, so it is left alone.
    """
    found: list[tuple[Path, tuple[str, ...]]] = []
    for path in _visible(top):
        if path.is_file() and path.suffix.lower() == ".toml":
            found.append((path, ()))
        for folder in (path, *_visible(path)):
            if folder.name.lower() in ("packs", "tables"):
                found += islice(_within(folder, ()), MOST_FILES + 1)
    return list(dict(found[::-1]).items())[::-1]


def _visible(folder: Path) -> list[Path]:
    with suppress(OSError):
        shown = (each for each in folder.iterdir() if not each.name.startswith((".", "~$")))
        return sorted(each for each in shown if not each.is_symlink())
    return []


def _within(folder: Path, place: tuple[str, ...]) -> Iterator[tuple[Path, tuple[str, ...]]]:
    for path in _visible(folder):
        if path.is_file():
            yield path, place
        elif len(place) < DEEPEST:
            yield from _within(path, (*place, path.name))
