"""The `unlock` command."""

from contextlib import closing

import click

from kiosk.app.cli.options import Setup, with_setup
from kiosk.common.errors import KioskError
from kiosk.store import gm_lock
from kiosk.store.database import Store
from kiosk.store.lock import Lock


@click.command()
@with_setup
def unlock(setup: Setup) -> None:
    """Remove a GM's lock that has been forgotten. Stop the kiosk first."""
    folders = setup.folders
    if not folders.database.is_file():
        raise KioskError(f"There is no campaign in {folders.data}. Check --data.")
    with closing(Lock(folders.data)), closing(Store(folders.database)) as store:
        if store.unsaved:
            raise KioskError(f"{store.unsaved}. The lock is as it was.")
        was_set = gm_lock.is_set(store)
        with store.transaction():
            gm_lock.change(store, "")
    click.echo("The GM's lock is removed." if was_set else "There was no lock.")
