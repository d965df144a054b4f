"""Taking in a table or a pack from a phone or a stick."""

import re
import tempfile
import unicodedata
from pathlib import Path

from kiosk.config.folders import Folders
from kiosk.content.table_files import describe_file
from kiosk.errors import KioskError
from kiosk.files import reason, unused, write_checked
from kiosk.textfile import MOST_BYTES


def plain_name(given: str) -> str:
    """A name that is never a path, and never hidden."""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", given))[-1]
    name = Path(" ".join(re.sub(r"[^\w&'(). -]", " ", last).split()).lstrip(". ") or "table")
    return name.stem[:60].encode()[:150].decode(errors="ignore") + name.suffix[:10]


def take(source: Path, given_name: str, folders: Folders) -> str:
    """Says what was read. A file that cannot be read is not kept, and replaces nothing."""
    name = plain_name(given_name)
    try:
        if source.stat().st_size > MOST_BYTES:
            raise KioskError(f"{name} is over the limit of 1 MB.")
        data = source.read_bytes()
        with tempfile.TemporaryDirectory() as scratch:
            (trial := Path(scratch, name)).write_bytes(data)
            folder, news = folders.tables, describe_file(trial)
        target = folder / name
        if target.is_file() and (old := target.read_bytes()) != data:
            (aside := folders.backups / "replaced").mkdir(parents=True, exist_ok=True)
            write_checked(unused(aside / name), old)
            news += f" It replaces the older {name}, which is kept in backups/replaced."
        folder.mkdir(exist_ok=True)
        write_checked(target, data)
    except OSError as error:
        raise KioskError(f"{name} cannot be kept: {reason(error)}.") from error
    return news
