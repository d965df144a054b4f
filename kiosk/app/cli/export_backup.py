"""The `export`, `backup` and `restore` commands."""

import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import click

from kiosk.app.cli.options import Setup, with_setup
from kiosk.common.config.folders import Folders, default_data
from kiosk.common.errors import KioskError
from kiosk.common.files import reason, write_checked
from kiosk.export.folder import write_vault
from kiosk.export.json_export import as_json
from kiosk.export.markdown import as_markdown
from kiosk.store import transfer
from kiosk.store.backup import restore_backup, write_backup
from kiosk.store.campaigns import CampaignInfo
from kiosk.store.data_folder import is_lost
from kiosk.store.database import Store
from kiosk.store.faults import Damaged
from kiosk.store.lock import Lock, has_unsaved_turns

_FILE = click.Path(dir_okay=False, path_type=Path)
_EXPORT = re.compile(rb'---\ntitle: .*\ntags: \[bound\]\n|\{\s*"format": ?\d+,\s*"name"')


@click.command()
@click.option(
    "--format", "form", type=click.Choice(["markdown", "json", "vault"], False), default="markdown"
)
@click.option(
    "--output", type=click.Path(path_type=Path), metavar="PATH", help="A file, or a vault's folder."
)
@click.option("--campaign", metavar="NAME", help="Another campaign than the current one.")
@click.option("--gm", is_flag=True, help="With the GM's secret notes, threads and terms.")
@click.option("--replace", is_flag=True, help="Write over FILE even if it is no export.")
@with_setup
def export(
    setup: Setup, form: str, output: Path | None, campaign: str | None, replace: bool, gm: bool
) -> None:
    """Write out the current campaign. No sealed secret is in it."""
    if form == "vault":
        _export_vault(setup.folders, output, campaign, gm)
        return
    folders, overwrites = setup.folders, bool(output and _holds_something(output))
    # A new kiosk exports an empty story, but a mistyped --data must be an error.
    new = folders.data.is_dir() or folders.data == default_data()
    with closing(_read(folders, may_be_new=new and not overwrites)) as store:
        text = (as_json if form == "json" else as_markdown)(
            store, _find_campaign(store, campaign), gm
        )
    if output is None:
        sys.stdout.buffer.write(text.encode())
    else:
        _refuse_own_database(setup, output)
        _write_export(output, text.encode(), guarded=overwrites and not replace)
    _fail_if_turns_unsaved(folders, "The export")


def _export_vault(folders: Folders, output: Path | None, campaign: str | None, gm: bool) -> None:
    if output is None:
        raise KioskError("A vault is a folder of pages. Say where with --output DIR.")
    with closing(_read(folders)) as store:
        edited = write_vault(store, _find_campaign(store, campaign), output, gm)
    for name in edited:
        click.echo(f"{name} has been edited, and is left as it is.", err=True)
    click.echo(f"The pages are in {output}.")
    _fail_if_turns_unsaved(folders, "The export")


def _write_export(output: Path, data: bytes, guarded: bool) -> None:
    try:
        if guarded:
            with output.open("rb") as old:
                if not _EXPORT.match(old.read(1000)):
                    raise KioskError(
                        f"{output} is a backup, or some other file that is no export. "
                        "Choose another name, or add --replace."
                    )
        if output.exists() and not output.is_file():
            output.write_bytes(data)  # a pipe or a terminal
        else:
            write_checked(output, data)
    except OSError as error:
        raise KioskError(f"{output} cannot be written: {reason(error)}.") from error


def _read(folders: Folders, may_be_new: bool = False) -> Store:
    if is_lost(folders):
        raise Damaged(folders.database, "missing or empty")
    if folders.database.exists():
        return Store.read(folders.database)
    if not may_be_new:
        raise KioskError(f"There is no campaign in {folders.data}. Check --data.")
    click.echo(f"Nothing has been played in {folders.data} yet.", err=True)
    return Store(folders.database, sqlite3.connect(":memory:", isolation_level=None))


def _fail_if_turns_unsaved(folders: Folders, what: str) -> None:
    if folders.data.is_dir() and has_unsaved_turns(folders.data):
        raise KioskError(
            f"{what} was written, but lacks the latest turns: the running kiosk cannot save them. "
            "Make room on its disk and play a turn, or use its own menu to back up to a stick."
        )


def _find_campaign(store: Store, name: str | None) -> CampaignInfo:
    if name is None:
        return store.campaigns.current
    by_name = {each.name.casefold(): each for each in store.campaigns.all()}
    if name.casefold() not in by_name:
        names = ", ".join(each.name for each in by_name.values())
        raise KioskError(f"No campaign is called {name}. There are: {names}.")
    return by_name[name.casefold()]


def _holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _refuse_own_database(setup: Setup, target: Path) -> None:
    name = str(target.resolve()).removesuffix("-wal").removesuffix("-shm")
    if name == str(setup.folders.database.resolve()):
        raise KioskError(f"{target} is the kiosk's own database. Choose another file.")


@click.command()
@click.argument("file", type=_FILE)
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
@click.option("--campaign", metavar="NAME", help="Only this campaign.")
@with_setup
def backup(setup: Setup, file: Path, replace: bool, campaign: str | None) -> None:
    """Put everything, seals included, in one file."""
    _refuse_own_database(setup, file)
    if file.exists() and not file.is_file():
        raise KioskError(f"{file} is not an ordinary file.")
    if _holds_something(file) and not replace:
        raise KioskError(f"{file} already exists. Choose another name, or add --replace.")
    with closing(_read(setup.folders)) as store:
        if _holds_something(file) and not store.played():
            raise KioskError(
                f"Nothing has been played in {setup.folders.data}, so {file} was left as it is. "
                "Check --data, or start the kiosk and take the rescue if it offers one."
            )
        if campaign is None:
            write_backup(store, setup.folders, file)
        else:
            info = _find_campaign(store, campaign)
            own = transfer.recordings(store, info)
            write_backup(transfer.only(store, info), setup.folders, file, own)
    _fail_if_turns_unsaved(setup.folders, "The backup")
    click.echo(f"Backed up to {file}. It holds the sealed secrets too.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Set aside what is here now, without asking.")
@with_setup
def restore(setup: Setup, file: Path, replace: bool) -> None:
    """Bring back everything from a backup. What it replaces is set aside, never deleted."""
    folders = setup.folders
    with closing(Lock(folders.data)):
        if not replace and _holds_a_campaign(folders):
            warning = f"{folders.data} already holds a campaign."
            if not sys.stdin.isatty():
                raise KioskError(f"{warning} Add --replace to set it aside and restore.")
            click.confirm(f"{warning} Set it aside and restore?", abort=True)
        aside = restore_backup(file, folders)
    click.echo(f"Restored {file}." + (f" What it replaced is in {aside}." if aside else ""))


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_setup
def import_(setup: Setup, file: Path) -> None:
    """Add a backup's campaigns, seals included, beside those that are here."""
    folders = setup.folders
    with closing(Lock(folders.data)):
        if not (new := not (folders.database.exists() or is_lost(folders))):
            _read(folders).close()
        # A new kiosk's database is made only once the import has worked.
        memory = sqlite3.connect(":memory:", isolation_level=None) if new else None
        with closing(Store(folders.database, memory)) as store:
            if store.unsaved:
                raise KioskError(f"{store.unsaved}. Nothing was imported.")
            try:
                if new:
                    store.db.execute("DELETE FROM campaigns")
                done = transfer.import_backup(file, store, folders)
                if new and (added := [each.id for each in done if each.id]):
                    store.campaigns.select(added[0])
                    write_checked(folders.database, store.image())
            except (sqlite3.Error, OSError) as error:
                raise KioskError(f"Nothing was imported: {reason(error)}.") from error
    click.echo("\n".join(each.news for each in done))


def _holds_a_campaign(folders: Folders) -> bool:
    if not _holds_something(folders.database):
        return False
    try:
        with closing(Store.read(folders.database)) as store:
            return store.commits.total > 0
    except KioskError:
        return True
