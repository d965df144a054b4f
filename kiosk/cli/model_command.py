"""The `model` command."""

from pathlib import Path

import click

from kiosk.cli.options import Setup, with_setup
from kiosk.errors import KioskError
from kiosk.listening.model import model_folder

BAR = 30


@click.command()
@click.option(
    "--from",
    "source",
    metavar="ZIP_OR_FOLDER",
    help="A copy of the model, or its address, in place of Vosk's own site.",
)
@click.option("--extra", is_flag=True, help="The optional models instead, from a hub or a folder.")
@with_setup
def model(setup: Setup, source: str | None, extra: bool) -> None:
    """Install the voice model."""
    if extra:
        _install_extra(setup.folders.extra_models, Path(source) if source else None)
        return
    from kiosk.listening import install

    folder = model_folder(setup.settings.voice)
    if not source and install.installed(folder):
        click.echo(f"The voice model is already in {folder}, and works.")
        return
    bar = _Bar()
    try:
        if source:
            install.install(source, folder, bar.draw)
        else:
            install.install(install.ADDRESS, folder, bar.draw, install.SHA256)
    finally:
        bar.end()
    click.echo(f"The voice model is installed in {folder}, and works.")


def _install_extra(folder: Path, source: Path | None) -> None:
    from kiosk.extra_models import EXTRA_MODELS

    if source and not source.is_dir():
        raise KioskError(f"{source} is not a folder. The extra models are not taken from a zip.")
    for each in EXTRA_MODELS:
        each.install(folder, source)
        click.echo(f"The model for {each.purpose} is in {folder / each.name}.")


class _Bar:
    """A progress bar on standard error."""

    def __init__(self) -> None:
        self._drawn = ""

    def draw(self, done: int, total: int) -> None:
        line = f"{done / 1e6:.0f} MB"
        if total:
            line = f"[{'#' * (BAR * done // total):-<{BAR}}] {done * 100 // total}%  {line}"
        if line != self._drawn:
            self._drawn = line
            click.echo(f"\rDownloading the voice model  {line}", nl=False, err=True)

    def end(self) -> None:
        if self._drawn:
            click.echo(err=True)
