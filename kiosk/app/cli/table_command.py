"""The `table` command."""

from pathlib import Path

import click

from kiosk.commands.dice.table_results import Links
from kiosk.commands.dice.table_rolls import remarks, with_odds
from kiosk.commands.dice.table_sources import Source
from kiosk.common.errors import KioskError
from kiosk.packs.tables.folder import listing


@click.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
def table(file: Path) -> None:
    """Print a file's tables as the kiosk reads them, with their odds."""
    found = listing(file.parent, depth=0)
    sources = [Source(each.key, each.name, each.read, each.id) for each in found.tables]
    own = [s for s, e in zip(sources, found.tables, strict=True) if e.path.name == file.name]
    problems = [each for each in found.passed_over if each.startswith(f"{file.name} ")]
    for source in own:
        try:
            read = source.read()
        except KioskError as error:
            problems.append(str(error))
            continue
        click.echo(f"{source.name}. {remarks(read, source, Links(sources))}".rstrip(". "))
        for row in with_odds(read):
            click.echo(f"  {row.label:>6}  {row.text}")
    if problems or not own:
        raise KioskError("\n".join(problems) or "That file is hidden, so it is passed over.")
