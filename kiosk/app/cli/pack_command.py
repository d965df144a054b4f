"""The `pack` command."""

from functools import partial
from pathlib import Path

import click

from kiosk.commands.packs.checking import checked_pack, contents, in_brief
from kiosk.commands.registry import COMMANDS
from kiosk.common.wording import sentences
from kiosk.language.matcher import is_phrase


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def pack(file: Path) -> None:
    """Check a setting pack, and print what it holds. A Deal's secrets are never printed."""
    read = checked_pack(file, click.format_filename(file), partial(is_phrase, COMMANDS))
    click.echo(sentences(read.name, read.about, in_brief(read)))
    for row in contents(read):
        click.echo(f"  {row.label}: {row.text}" if row.text else f"\n{row.label}")
