"""The `model` command."""

from importlib.util import find_spec
from pathlib import Path

import click

from kiosk.app.cli.options import Setup, with_setup
from kiosk.common.errors import KioskError
from kiosk.voice.hearing.model import model_folder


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
    from kiosk.voice.hearing import install

    folder = model_folder(setup.settings.voice)
    if not source and install.installed(folder):
        click.echo(f"The voice model is already in {folder}, and works.")
        return
    if source:
        install.install(source, folder)
    else:
        install.install(install.ADDRESS, folder, install.SHA256)
    click.echo(f"The voice model is installed in {folder}, and works.")


def _install_extra(folder: Path, source: Path | None) -> None:
    from kiosk.common.extra_models import EXTRA_MODELS, VOICE

    if source and not source.is_dir():
        raise KioskError(f"{source} is not a folder. The extra models are not taken from a zip.")
    for each in EXTRA_MODELS:
        each.install(folder, source)
        click.echo(f"The model for {each.purpose} is in {folder / each.name}.")
    if find_spec("piper"):
        try:
            VOICE.install(folder, source)
            click.echo(f"The model for {VOICE.purpose} is in {folder / VOICE.name}.")
        except KioskError as error:
            click.echo(f"{error} The kiosk will speak with espeak-ng.", err=True)
