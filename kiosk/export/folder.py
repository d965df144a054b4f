"""Writing a campaign's pages into a folder that its owner may also have written in."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from kiosk.common.errors import KioskError
from kiosk.common.files import reason, write_checked
from kiosk.export import gm_pages
from kiosk.export.linked_pages import as_pages
from kiosk.game.events import Teller
from kiosk.store.campaigns import CampaignInfo, origin
from kiosk.store.database import Store
from kiosk.store.journal import JournalRow

MANIFEST = ".bound-kiosk.json"
_LINK = re.compile(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]")


class Manifest(msgspec.Struct):
    """What the last export wrote, so that a page which has been edited since can be told."""

    campaign: tuple[int, str]
    pages: dict[str, str] = {}  # each one's SHA-256
    identity: str = ""  # none in a folder from before format 4
    reached: str = ""  # the mark of the last journal entry
    private: set[str] = set()  # the pages that hold GM-only words


def write_vault(store: Store, info: CampaignInfo, folder: Path, gm: bool) -> list[str]:
    """Returns the edited pages that were left alone. A newer text goes beside each."""
    public = as_pages(store, info)
    pages = as_pages(store, info, gm) if gm else public
    reached = "".join(map(_mark, store.journal.latest(info.id, 1)))
    new = Manifest((info.id, info.name), {}, store.campaigns.identity(info.id), reached)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        old = _read_manifest(folder) or new  # with none, every page there counts as its owner's
        if not (_is_own(store, info, old) if old.identity else _tells(folder, old, info, public)):
            raise KioskError(
                f"{folder} holds the pages of {old.campaign[1]}, which is another campaign. "
                "Choose another folder."
            )
        private = {name for name in old.private if (folder / name).exists()}
        if not gm:
            _remove_private(folder, private | set(_gm_pages(folder, public)), old.pages)
            private = set()
        secret = {name for name in pages if _says_more(pages[name], public.get(name, ""))}
        new.pages, kept, places = _write(pages, folder, old.pages)
        new.private = private | {places[name] for name in secret & places.keys()}
        write_checked(folder / MANIFEST, msgspec.json.encode(new, order="deterministic"))
    except OSError as error:
        raise KioskError(f"{folder} cannot be written: {reason(error)}.") from error
    return kept


def _write(
    pages: dict[str, str], folder: Path, was: dict[str, str]
) -> tuple[dict[str, str], list[str], dict[str, str]]:
    """Returns the checksums to remember, the edited pages, and where each text was put."""
    now, kept, places = {}, [], {}
    for name, text in pages.items():
        data = text.encode()
        place = next(p for p in _places(name) if _is_ours(folder / p, was.get(p), _digest(data)))
        if place != name:
            kept.append(name)
            # Its owner has seen this text, so there is nothing new to set beside their page.
            now[name] = was.get(name, "")
            if was.get(name) == _digest(data):
                continue
        now[place], places[name] = _digest(data), place
        if _digest_of(folder / place) != now[place]:
            (folder / place).parent.mkdir(exist_ok=True)
            write_checked(folder / place, data)
    stale = {name: digest for name, digest in was.items() if name not in now}
    # An edited page may still link to one that is no longer written.
    if not kept and all(_digest_of(folder / name) in ("", was[name]) for name in stale):
        for name in stale:
            _delete(folder, name)
        stale = {}
    return stale | now, kept, places


def _read_manifest(folder: Path) -> Manifest | None:
    try:
        return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _is_own(store: Store, info: CampaignInfo, manifest: Manifest) -> bool:
    """Of a campaign and its branches, the pages belong to those that have come the same way."""
    identities = {each.id: store.campaigns.identity(each.id) for each in store.campaigns.all()}
    heirs = [
        number
        for number, identity in identities.items()
        if origin(identity) == origin(manifest.identity)
        and manifest.reached in map(_mark, store.journal.all(number))
    ]
    return info.id in heirs if heirs else identities[info.id] == manifest.identity


def _mark(row: JournalRow) -> str:
    return _digest(f"{row.time} {row.entry.told(Teller()).in_full}".encode())


def _tells(folder: Path, manifest: Manifest, info: CampaignInfo, pages: dict[str, str]) -> bool:
    """Whether a folder that names no identity tells this story. A little may have been mended."""
    unedited = {
        name: (folder / name).read_text(errors="replace") * (_digest_of(folder / name) == digest)
        for name, digest in manifest.pages.items()
        if (folder / name).is_file() and "(newer" not in name
    }
    told = set(_facts(unedited))
    named = bool({info.id, info.name} & set(manifest.campaign))
    return named and 3 * len(told - set(_facts(pages))) < max(len(told), 1)


def _facts(pages: dict[str, str]) -> Iterator[str]:
    """Who and what has a page, and the words of each line of the story."""
    for name, text in pages.items():
        if name.startswith("Sessions/"):
            # After the front matter, the title and the date.
            for line in "\n".join(text.split("\n\n")[3:]).splitlines():
                words = re.findall(r"\w+", _LINK.sub(r"\1", line).casefold())
                if words and not line.startswith(("#", "> [!")):
                    yield " ".join(words)
        elif "/" in name:
            yield name


def _says_more(text: str, public: str) -> bool:
    """A bare link to the GM's page gives nothing away."""
    return bool(set(text.splitlines()) - {*public.splitlines(), f"[[{gm_pages.TITLE}]]"})


def _gm_pages(folder: Path, public: dict[str, str]) -> Iterator[str]:
    """By name or heading: the manifest may be older or lost, and the page may have been moved."""
    for path in folder.rglob("*.md"):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and re.sub(r" \(newer( \d+)?\)\.md$", ".md", name) not in public:
            heading = f"# {gm_pages.TITLE}".encode() in path.read_bytes().splitlines()
            if heading or name.startswith(gm_pages.TITLE):
                yield name


def _remove_private(folder: Path, names: set[str], written: dict[str, str]) -> None:
    edited = sorted(name for name in names if not _is_ours(folder / name, written.get(name)))
    for name in names.difference(edited):
        _delete(folder, name)
    if edited:
        raise KioskError(
            f"Nothing was exported: {folder} has GM-only words in {', '.join(edited)}, which you "
            "have edited. Move that out of the folder, or add --gm."
        )


def _delete(folder: Path, name: str) -> None:
    if (folder / name).resolve().is_relative_to(folder.resolve()):
        (folder / name).unlink(missing_ok=True)


def _places(name: str) -> list[str]:
    stem = name.removesuffix(".md")
    return [name, f"{stem} (newer).md", *(f"{stem} (newer {n}).md" for n in range(2, 1000))]


def _is_ours(path: Path, *digests: str | None) -> bool:
    return not path.is_symlink() and _digest_of(path) in ("", *digests)


def _digest_of(path: Path) -> str:
    return _digest(path.read_bytes()) if path.exists() else ""


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
