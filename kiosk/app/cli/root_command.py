"""The `bound-kiosk` command and `console`. Imports are put off until needed, for a fast start."""

import gc
import logging
import re
from importlib import import_module
from logging.handlers import RotatingFileHandler
from typing import Any

import click

from kiosk.app.cli.options import Setup, make_setup, shared_options, with_setup
from kiosk.common.errors import NoDisplay

_ELSEWHERE = {
    "model": "model_command",
    "hear": "hear_command",
    "export": "export_backup",
    "backup": "export_backup",
    "restore": "export_backup",
    "import": "export_backup",
    "doctor": "doctor_command",
    "pack": "pack_command",
    "table": "table_command",
    "unlock": "unlock_command",
}
_LOG_BYTES = 500_000
_SMALLEST, _LARGEST = 320, 7680


class _Commands(click.Group):
    """A command group that imports a subcommand's module only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*super().list_commands(ctx), *_ELSEWHERE]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _ELSEWHERE:
            return super().get_command(ctx, cmd_name)
        members = vars(import_module(f"kiosk.app.cli.{_ELSEWHERE[cmd_name]}")).values()
        return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)


def _window(
    context: click.Context, option: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    size = re.fullmatch(r"([0-9]{1,5})[x×]([0-9]{1,5})", text.lower())
    if not size or not all(_SMALLEST <= int(side) <= _LARGEST for side in size.groups()):
        raise click.BadParameter(
            f"{text!r} is not a size. Give WxH, each from {_SMALLEST} to {_LARGEST}, as in 800x480."
        )
    return int(size[1]), int(size[2])


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--window", callback=_window, metavar="WxH", help="A window, not the full screen.")
@click.option("--or-console", is_flag=True, help="With no display, open the console.")
@click.option(
    "--service",
    is_flag=True,
    help="For systemd: outlast bad settings, wait for a monitor, and allow shutting down.",
)
@shared_options
@click.version_option(package_name="bound-kiosk")
def kiosk(window: tuple[int, int] | None, or_console: bool, service: bool, **shared: Any) -> None:
    """A companion for the tabletop game Bound. With no command, it starts the kiosk."""
    if click.get_current_context().invoked_subcommand:
        return
    gc.disable()  # starting makes little garbage; `run` switches this on again
    from kiosk.app.run import run
    from kiosk.play import Play

    setup = make_setup(**shared, lenient=service)
    with Play.open(setup.folders, setup.settings, setup.dice, setup.pinned) as play:
        _start_log(setup)
        try:
            run(play, window, setup.notices + play.notices, service)
        except NoDisplay:
            if not or_console:
                raise
            from kiosk.app.console import Console

            click.echo("There is no display, so here is the console.", err=True)
            Console(play, as_json=False).run()


@kiosk.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each line read.")
@with_setup
def console(setup: Setup, as_json: bool) -> None:
    """Play in a terminal, one phrase a line."""
    from kiosk.app.console import Console
    from kiosk.play import Play

    with Play.open(setup.folders, setup.settings, setup.dice, setup.pinned) as play:
        _start_log(setup)
        Console(play, as_json).run()


def _start_log(setup: Setup) -> None:
    # A full disk must not fill the terminal with complaints about the log.
    logging.raiseExceptions = False
    handler: logging.Handler
    try:
        handler = RotatingFileHandler(setup.folders.log, "a", _LOG_BYTES, 1, "utf-8")
    except OSError:
        handler = logging.NullHandler()
    line = "%(asctime)s %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(level=logging.INFO, format=line, handlers=[handler], force=True)
