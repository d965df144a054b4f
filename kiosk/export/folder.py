"""Writing pages into a folder that its owner may also have written in."""

import hashlib
from pathlib import Path

import msgspec

from kiosk.errors import KioskError
from kiosk.files import reason, write_checked

MANIFEST = ".bound-kiosk.json"


class Manifest(msgspec.Struct):
    """What the last export wrote, so that a page which has been edited since can be told."""

    campaign: tuple[int, str]
    pages: dict[str, str] = {}  # each one's SHA-256


def write_pages(pages: dict[str, str], folder: Path, campaign: tuple[int, str]) -> list[str]:
    """Returns the edited pages that were left alone. A newer text goes beside each."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        manifest = _read_manifest(folder, campaign)
        was, now, kept = manifest.pages, {}, []
        for name, text in pages.items():
            data = text.encode()
            place = next(p for p in _places(name) if _is_ours(folder / p, was.get(p), data))
            if place != name:
                kept.append(name)
                # Its owner has seen this text, so there is nothing new to set beside their page.
                now[name] = was.get(name, "")
                if was.get(name) == _digest(data):
                    continue
            now[place] = _digest(data)
            if _digest_of(folder / place) != now[place]:
                (folder / place).parent.mkdir(exist_ok=True)
                write_checked(folder / place, data)
        stale = {name: digest for name, digest in was.items() if name not in now}
        # An edited page may still link to one that is no longer written.
        if not kept and all(_digest_of(folder / name) in ("", was[name]) for name in stale):
            for name in stale:
                if (folder / name).resolve().is_relative_to(folder.resolve()):
                    (folder / name).unlink(missing_ok=True)
            stale = {}
        write_checked(folder / MANIFEST, msgspec.json.encode(Manifest(campaign, stale | now)))
    except OSError as error:
        raise KioskError(f"{folder} cannot be written: {reason(error)}.") from error
    return kept


def _read_manifest(folder: Path, campaign: tuple[int, str]) -> Manifest:
    try:
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    except (FileNotFoundError, msgspec.DecodeError):
        return Manifest(campaign)  # so every page that is there counts as its owner's
    if not set(manifest.campaign) & set(campaign):
        raise KioskError(
            f"{folder} holds the pages of {manifest.campaign[1]}. Choose another folder."
        )
    return manifest


def _places(name: str) -> list[str]:
    stem = name.removesuffix(".md")
    return [name, f"{stem} (newer).md", *(f"{stem} (newer {n}).md" for n in range(2, 1000))]


def _is_ours(path: Path, written: str | None, data: bytes) -> bool:
    return not path.is_symlink() and _digest_of(path) in ("", written, _digest(data))


def _digest_of(path: Path) -> str:
    return _digest(path.read_bytes()) if path.exists() else ""


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
