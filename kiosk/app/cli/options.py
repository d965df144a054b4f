"""The options that every command takes."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders, default_config, default_data
from kiosk.common.config.load import fallback_settings, load_settings, overlay
from kiosk.common.config.printer_settings import check_target
from kiosk.common.errors import KioskError


@dataclass(frozen=True)
class Setup:
    """What a command gets from the shared options and the settings file."""

    folders: Folders
    settings: Settings
    dice: tuple[int, ...]
    notices: tuple[str, ...]
    pinned: frozenset[str]  # settings given as options, which override those saved at the kiosk


def _dice(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, ...]:
    faces = re.split(r"\s*,\s*", text.strip()) if text else []
    for face in faces:
        if not re.fullmatch("[1-6]", face):
            raise click.BadParameter(f"{face!r} is not a die. Give faces from 1 to 6, as in 3,5,1.")
    return tuple(map(int, faces))


def _printer(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    try:
        if text is not None:
            check_target(text)
    except KioskError as error:
        raise click.BadParameter(str(error)) from error
    return text


_FOLDER = click.Path(file_okay=False, path_type=Path)
_OPTIONS = (
    click.option("--data", type=_FOLDER, metavar="DIR", help="Where campaigns and slips are kept."),
    click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings."),
    click.option("--model", type=_FOLDER, metavar="DIR", help="The voice model's folder."),
    click.option(
        "--extra-models", type=_FOLDER, metavar="DIR", help="The optional models' folder."
    ),
    click.option(
        "--printer", callback=_printer, metavar="TARGET", help="Such as usb or tcp://HOST:PORT."
    ),
    click.option("--web", metavar="HOST:PORT", help="Serve the page for phones there."),
    click.option("--dice", callback=_dice, metavar="3,5,1", help="Scripted dice, used in order."),
)


def with_setup(run: Callable[..., None]) -> Callable[..., None]:
    """Add the shared options to a command, which gets them as `setup`."""

    @functools.wraps(run)
    def command(**given: Any) -> None:
        shared = {name: given.pop(name) for name in _SHARED}
        run(setup=given_setup(shared), **given)

    return shared_options(command)


def given_setup(inner: dict[str, Any], lenient: bool = False) -> Setup:
    """The Setup from a command's options, and from any given before the command's name."""
    outer = click.get_current_context().find_root().params
    shared: dict[str, Any] = {name: inner[name] or outer.get(name) for name in _SHARED}
    return make_setup(**shared, lenient=lenient)


_SHARED = ("data", "config", "model", "extra_models", "printer", "dice", "web")


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def make_setup(
    data: Path | None,
    config: Path | None,
    model: Path | None,
    printer: str | None,
    dice: tuple[int, ...] | None,
    lenient: bool = False,
    extra_models: Path | None = None,
    web: str | None = None,
) -> Setup:
    path, settings, notices = config or default_config(), Settings(), []
    try:
        if config or path.exists():
            settings = load_settings(path)
    except KioskError as error:
        if not lenient:
            raise
        settings = fallback_settings(path)
        notices.append(f"{error} The kiosk has started on its default settings.")
    given: dict[str, object] = {"voice.model": model and str(model), "printer.target": printer}
    given |= {"web.address": web, "web.enabled": bool(web)}
    given = {name: value for name, value in given.items() if value}
    folders = Folders(data or default_data())
    if extra_models:
        folders = Folders(folders.data, extra_models)
    return Setup(folders, overlay(settings, given), dice or (), tuple(notices), frozenset(given))
