"""export, backup and restore."""

import sys
from contextlib import closing
from pathlib import Path

import click

from kiosk.cli.options import Setup, with_setup
from kiosk.errors import KioskError
from kiosk.store.backup import reason, restore_backup, write_backup
from kiosk.store.campaigns import Volume
from kiosk.store.database import Store
from kiosk.store.export import as_json, as_markdown
from kiosk.store.lock import Lock

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--format", "form", type=click.Choice(["markdown", "json"], False), default="markdown"
)
@click.option("--output", type=_FILE, metavar="FILE", help="Write here, not to standard output.")
@click.option("--campaign", metavar="NAME", help="Another campaign than the current one.")
@with_setup
def export(setup: Setup, form: str, output: Path | None, campaign: str | None) -> None:
    """Write out the current campaign. No sealed secret is in it."""
    with closing(Store.open(setup.folders.database)) as store, store.reading():
        text = (as_json if form == "json" else as_markdown)(store, _volume(store, campaign))
    if output is None:
        sys.stdout.buffer.write(text.encode())
        return
    _spare_the_database(setup, output)
    try:
        output.write_bytes(text.encode())
    except OSError as error:
        raise KioskError(f"{output} cannot be written: {reason(error)}.") from error


def _volume(store: Store, name: str | None) -> Volume:
    if name is None:
        return store.campaigns.current
    volumes = {each.name.casefold(): each for each in store.campaigns.all()}
    if name.casefold() not in volumes:
        names = ", ".join(each.name for each in volumes.values())
        raise KioskError(f"No campaign is called {name}. There are: {names}.")
    return volumes[name.casefold()]


def _spare_the_database(setup: Setup, target: Path) -> None:
    if str(target.resolve()).removesuffix("-wal") == str(setup.folders.database.resolve()):
        raise KioskError(f"{target} is the kiosk's own database. Choose another file.")


@click.command()
@click.argument("file", type=_FILE)
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
@with_setup
def backup(setup: Setup, file: Path, replace: bool) -> None:
    """Put everything, seals included, in one file."""
    _spare_the_database(setup, file)
    if file.exists() and not file.is_file():
        raise KioskError(f"{file} is not an ordinary file.")
    if file.exists() and file.stat().st_size and not replace:
        raise KioskError(f"{file} already exists. Choose another name, or add --replace.")
    with closing(Store.open(setup.folders.database)) as store:
        write_backup(store, setup.folders, file)
    click.echo(f"Backed up to {file}. It holds the sealed secrets too.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Set aside what is here now, without asking.")
@with_setup
def restore(setup: Setup, file: Path, replace: bool) -> None:
    """Bring back everything from a backup. What was here is set aside, never deleted."""
    folders = setup.folders
    with closing(Lock(folders.data)):
        if not replace and _in_use(setup):
            warning = f"{folders.data} already holds a campaign."
            if not sys.stdin.isatty():
                raise KioskError(f"{warning} Add --replace to set it aside and restore.")
            click.confirm(f"{warning} Set it aside and restore?", abort=True)
        aside = restore_backup(file, folders)
    click.echo(f"Restored {file}." + (f" What was here before is in {aside}." if aside else ""))


def _in_use(setup: Setup) -> bool:
    if not setup.folders.database.exists():
        return False
    try:
        with closing(Store.open(setup.folders.database)) as store:
            volumes = store.campaigns.all()
            return len(volumes) > 1 or bool(store.journal.latest(volumes[0].id, 1))
    except KioskError:
        return True
