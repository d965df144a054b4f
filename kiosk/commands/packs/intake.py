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
    clash: str = "both",
) -> str:
    """Says what was read. A file that cannot be read is not kept, and replaces nothing.

    A table goes into the subfolders that `within` names. If another file has nearly its name,
    `clash` says whether to "replace" that or keep "both". Anything else refuses.
    """
    name = plain_name(given_name)
    most = MOST_JSON_BYTES if name.lower().endswith(".json") else MOST_BYTES
    try:
        if source.stat().st_size > most:
            raise KioskError(f"{name} is over the limit of {most // 1_000_000} MB.")
        data = source.read_bytes()
        with tempfile.TemporaryDirectory() as scratch:
            (trial := Path(scratch, name)).write_bytes(data)
            problems: list[str] = []
            if _is_pack(trial):
                pack = checked_pack(trial, name, is_phrase)
                folder, news = folders.packs, sentences(f"The pack {pack.name}", in_brief(pack))
            else:
                folder = folders.tables.joinpath(*map(plain_name, within))
                news, problems = describe_file(trial)
        target = folder / name
        older = _older(target, clash)
        if older and problems:
            raise KioskError(sentences(f"{name} was not kept, and {older.name} stays", *problems))
        if older and (older != target or older.read_bytes() != data):
            set_aside(older, folders)
            news += f" It replaces the older {older.name}, which is kept in backups/replaced."
        folder.mkdir(parents=True, exist_ok=True)
        write_checked(target, data)
    except OSError as error:
        raise KioskError(f"{name} cannot be kept: {reason(error)}.") from error
    return news


def set_aside(path: Path, folders: Folders) -> None:
    (aside := folders.backups / "replaced").mkdir(parents=True, exist_ok=True)
    write_checked(unused(aside / path.name), path.read_bytes())
    path.unlink()


def _older(target: Path, clash: str) -> Path | None:
    """The file that this one would replace."""
    if target.is_file():
        return target
    alike = (e for e in _visible(target.parent) if e.is_file() and _gist(e) == _gist(target))
    if (other := next(alike, None)) and clash not in ("replace", "both"):
        raise KioskError(
            f"{target.name} was not kept, since {other.name} has nearly the same name. "
            "Choose whether to replace that or keep both, and upload it again."
        )
    return other if clash == "replace" else None


def _gist(path: Path) -> str:
    """The same for salt_road.txt and "Salt-road (1).csv"."""
    return re.sub(r"\(\d+\)\s*$|\bcopy$|[\W_]", "", path.name.partition(".")[0].casefold())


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
