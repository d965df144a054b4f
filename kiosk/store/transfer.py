"""Copying campaigns from one database to another: for `import`, and for a backup of just one."""

import io
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import structs

from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.common.files import reason, unused, write_checked
from kiosk.common.text import clean
from kiosk.game.campaign import Campaign
from kiosk.game.events import Teller
from kiosk.game.names import free_name
from kiosk.store import images
from kiosk.store.backup import DATABASE, OWN_FILES, ZIP_DAMAGE
from kiosk.store.campaigns import CampaignInfo, origin
from kiosk.store.database import Store
from kiosk.store.faults import Damaged
from kiosk.store.journal import JournalRow

MOST_DATABASE_BYTES = 200_000_000  # it is checked in memory
MOST_BYTES, MOST_FILES, MOST_FILE_BYTES = 2_000_000_000, 50_000, 50_000_000
# These forms, if a GM has put them off, keep these answers in the vault.
_SECRET_FORMS = ("desperate deal", "escape clause", "reseal")
_DRAFT_KEYS = ("binding", "escape")
_NAMED = 8  # of the files that were added; the rest are counted


@dataclass(frozen=True)
class Imported:
    """What became of one campaign in a backup, or of some of its files."""

    news: str
    added: bool = False
    id: int | None = None  # of a campaign that was added


def only(store: Store, info: CampaignInfo) -> Store:
    """A database in memory with this one campaign, and no other's seals."""
    copy = Store(store.path, sqlite3.connect(":memory:", isolation_level=None))
    with copy.transaction():
        copy.db.execute("DELETE FROM campaigns")
        copy.campaigns.select(
            _copy(store, info, copy, info.name, {n: n for n in recordings(store, info)})
        )
    return copy


def import_backup(source: Path, store: Store, folders: Folders) -> list[Imported]:
    """Add a backup's campaigns and files. It is checked first, and a failure changes nothing."""
    written: list[Path] = []
    try:
        with _opened(source) as archive, closing(_database(source, archive)) as theirs:
            with store.transaction():
                played = theirs.played()
                done = [_import(theirs, each, store, archive, folders, written) for each in played]
                done += _import_files(archive, folders, written)
            written.clear()
    except (Damaged, *ZIP_DAMAGE) as error:
        raise KioskError(f"{source.name} is not a whole backup. Nothing was imported.") from error
    except OSError as error:
        raise KioskError(f"{source.name} cannot be imported: {reason(error)}.") from error
    finally:
        for path in written:
            path.unlink()
    return done or [Imported(f"Nothing was ever played in {source.name}.")]


def _opened(source: Path) -> zipfile.ZipFile:
    if not zipfile.is_zipfile(source) and _is_database(source):
        return zipfile.ZipFile(io.BytesIO(), "w")  # an automatic copy comes with no other files
    archive = zipfile.ZipFile(source)
    sizes = {each.filename: each.file_size for each in archive.infolist()}
    others = [size for name, size in sizes.items() if name != DATABASE]
    if (
        sum(others) > MOST_BYTES
        or len(others) > MOST_FILES
        or max(others, default=0) > MOST_FILE_BYTES
    ):
        raise KioskError(
            f"{source.name} is too large: the limits are 2 GB and 50,000 files, of 50 MB each."
        )
    return archive


def _is_database(source: Path) -> bool:
    with source.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _database(source: Path, archive: zipfile.ZipFile) -> Store:
    zipped = archive.mode == "r"
    size = archive.getinfo(DATABASE).file_size if zipped else source.stat().st_size
    if size > MOST_DATABASE_BYTES:
        raise KioskError(f"{source.name} is too large: its database is over 200 MB.")
    if not zipped:
        return Store.read(source, images.read_still)
    if archive.testzip():
        raise Damaged(source)
    image = archive.read(DATABASE)
    return Store.read(source, lambda _: images.from_bytes(image))


def _members(archive: zipfile.ZipFile, folder: str) -> Iterator[str]:
    """The places of the files within one of its folders. None leads out of it."""
    for name in archive.namelist():
        top, *rest = name.split("/")
        if top == folder and rest and not {"", ".", ".."} & set(rest):
            yield "/".join(rest)


def _extract(archive: zipfile.ZipFile, member: str, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    write_checked(target, archive.read(member))
    return target


def _import_files(
    archive: zipfile.ZipFile, folders: Folders, written: list[Path]
) -> Iterator[Imported]:
    added, different = [], []
    for member in (f"{top}/{name}" for top in OWN_FILES for name in _members(archive, top)):
        target = folders.data / member
        if not (target.exists() or any(each.is_file() for each in target.parents)):
            written.append(_extract(archive, member, target))
            added.append(clean(member))
        elif not target.is_file() or target.read_bytes() != archive.read(member):
            different.append(clean(member))
    if added:
        more = f", and {len(added) - _NAMED} more" * (len(added) > _NAMED)
        yield Imported(f"Added {', '.join(added[:_NAMED])}{more}.", True)
    if different:
        yield Imported(f"Different in the backup, and left as it is here: {', '.join(different)}.")


def _import(
    theirs: Store,
    info: CampaignInfo,
    store: Store,
    archive: zipfile.ZipFile,
    folders: Folders,
    written: list[Path],
) -> Imported:
    version, kin = _version(theirs, info), None
    for ours in store.campaigns.all():
        mine = _version(store, ours)
        if version.is_within(mine) and (version.entries or version.origin == mine.origin):
            return Imported(f"{info.name} is here already, as {ours.name}, and was left out.")
        kin = ours if version.origin == mine.origin else kin
    name = free_name(info.name, (each.name for each in store.campaigns.all()))
    files = {}
    for file in set(_members(archive, "recordings")) & recordings(theirs, info):
        written.append(_extract(archive, f"recordings/{file}", unused(folders.recordings / file)))
        files[file] = written[-1].name
    news = f"Imported {info.name}" + f" as {name}" * (name != info.name) + "."
    if kin:
        news += f" It begins as {kin.name} does, and then differs, so both are kept."
    return Imported(news, True, _copy(theirs, info, store, name, files))


@dataclass(frozen=True)
class _Version:
    """A campaign as one database has it, without what differs merely for being there."""

    origin: str
    commits: dict[str, int]
    entries: set[object]
    kept: set[object]  # its seals, secrets and saved foes
    state: Campaign

    def is_within(self, other: "_Version") -> bool:
        """Whether the other is the same, or was played on from this one."""
        if (self.entries, self.kept, self.state) == (other.entries, other.kept, other.state):
            return True
        if self.commits:
            return all(count <= other.commits.get(run, 0) for run, count in self.commits.items())
        # It has no counts if it was last played in a format before 4.
        return self.entries < other.entries and self.kept <= other.kept


def _version(store: Store, info: CampaignInfo) -> _Version:
    campaign, vault = store.campaigns.load(info.id), store.vault
    rows, say = store.journal.all(info.id), Teller()
    entries = {(row.time, row.struck, row.entry.told(say).in_full) for row in rows}
    seals = {(seal, vault.find(campaign.vault_row(seal))) for seal in campaign.seals()}
    secrets = {vault.find_words(each.row) for each in campaign.secrets}
    # Rows of the vault differ between databases. A start may begin a session, and a restore may
    # raise the counters.
    state = structs.replace(campaign, vault_rows={}, secrets=[], matters=[])
    state.pack.row = state.session = state.last_thread = state.last_person = 0
    state.last_secret = state.last_id = 0
    state.next_session()
    return _Version(
        origin(store.campaigns.identity(info.id)),
        store.commits.of(info.id),
        {*entries},
        {*seals, *secrets, *map(msgspec.json.encode, campaign.foes)},
        state,
    )


def recordings(store: Store, info: CampaignInfo) -> set[str]:
    return {name for row in store.journal.all(info.id) for name in row.entry.recordings}


def _copy(
    source: Store, info: CampaignInfo, target: Store, name: str, files: dict[str, str]
) -> int:
    campaign = source.campaigns.load(info.id)
    secrets = {seal: source.vault.find(campaign.vault_row(seal)) for seal in campaign.seals()}
    # Later seals must not take a number that is on one of this campaign's slips.
    target.vault.count_from(max([source.vault.last, *secrets]))
    campaign.vault_rows = {
        seal: target.vault.seal(secret) if secret else -1
        for seal, secret in sorted(secrets.items())
    }
    for matter in campaign.matters:
        for key, held in matter.answers.items():
            sealed = matter.command in _SECRET_FORMS and key in _DRAFT_KEYS
            if held.isdecimal() and (sealed or key.startswith("hidden")):
                matter.answers[key] = str(target.vault.keep_words(source.vault.words(int(held))))
    if campaign.pack.row:
        campaign.pack.row = target.vault.keep_words(source.vault.find_words(campaign.pack.row))
    for hidden in campaign.secrets:
        hidden.row = target.vault.keep_words(source.vault.find_words(hidden.row))
    campaign.matters = [each for each in campaign.matters if "file" not in each.answers]
    identity = source.campaigns.identity(info.id)
    number = target.campaigns.add(name, msgspec.json.encode(campaign), info.archived, identity)
    say = Teller(campaign.subjects())
    for row in source.journal.all(info.id):
        # A recording that did not come must not be taken for one of this kiosk's own.
        kept = tuple(files[each] for each in row.entry.recordings if each in files)
        entry = structs.replace(row.entry, recordings=kept)
        target.journal.put(number, JournalRow(0, row.time, row.struck, entry), say)
    target.commits.adopt(number, source.commits.of(info.id))
    return number
