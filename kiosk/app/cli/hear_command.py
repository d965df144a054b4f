"""The `hear` command."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kiosk.app.cli.options import Setup, with_setup
from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.messages.request import Request, decide

if TYPE_CHECKING:
    from kiosk.app.replay import Replayed
    from kiosk.messages.reply import Reply
    from kiosk.play import Play


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each command heard.")
@click.option("--play", "playing", is_flag=True, help="Act on what is heard, in the campaign.")
@click.option("--listen-in", is_flag=True, help="With --play: as though `listen in` had been said.")
@click.argument("files", metavar="WAV...", nargs=-1, required=True)
@with_setup
def hear(
    setup: Setup, as_json: bool, playing: bool, listen_in: bool, files: tuple[str, ...]
) -> None:
    """Show what the kiosk would act on in recordings, or with --play, act on it."""
    from kiosk.app.recorded_play import RecordedPlay
    from kiosk.play import Play

    if listen_in and not playing:
        raise click.UsageError("--listen-in needs --play.")
    problems = []
    with ExitStack() as stack:
        folders = setup.folders
        if not playing:
            folders = _copy(folders, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        play = stack.enter_context(Play.open(folders, setup.settings, setup.dice, setup.pinned))
        recorded = RecordedPlay(play)
        if listen_in and (started := play.turn(Request("listen in"))).refused:
            raise KioskError(started.say)
        for file in files:
            if playing:
                lines = (_turn(file, *turn, as_json) for turn in recorded.play(Path(file)))
            else:
                lines = (_describe(file, e, play, as_json) for e in recorded.hear(Path(file)))
            try:
                if not _echo(lines) and not as_json:
                    click.echo(f"{file}: no command")
            except KioskError as error:
                problems.append(str(error))
            while recorded.notices:
                click.echo(f"{file}: {recorded.notices.pop(0)}", err=True)
        for notice in (*play.notices, *recorded.print_slips()) if playing else ():
            click.echo(notice, err=True)
    if problems:
        raise KioskError("\n".join(problems))


def _echo(lines: Iterator[str]) -> int:
    count = 0
    for count, line in enumerate(filter(None, lines), 1):  # noqa: B007
        click.echo(line)
    return count


def _copy(folders: Folders, scratch: Path) -> Folders:
    """The campaign and its tables, where opening them changes nothing, even beside a kiosk."""
    from kiosk.store.database import Store

    copy = Folders(scratch, folders.extra_models)
    if folders.tables.is_dir():
        copy.tables.symlink_to(folders.tables.resolve())
    if folders.database.is_file():
        try:
            with closing(Store.read(folders.database)) as store:
                copy.database.write_bytes(store.image())
        except KioskError as error:
            click.echo(f"{error} The campaign's names will not be heard.", err=True)
    return copy


def _turn(file: str, decided: "Replayed", heard: str, reply: "Reply", as_json: bool) -> str:
    from kiosk.app.console import as_object
    from kiosk.app.console_text import screen_text

    at = round(decided.at, 2)
    if as_json:
        return json.dumps(as_object(reply) | {"file": file, "at": at, "heard": heard})
    return f'{file} at {at:.2f} s: "{heard}"\n{screen_text(reply)}\n'


def _describe(file: str, decided: "Replayed", play: "Play", as_json: bool) -> str:
    from kiosk.common.text import spoken

    where, reader = f"{file} at {decided.fed:.2f} s:", play.interpreter(at_home=True).reader
    if decide(requests := decided.heard.requests) == "pass":
        return ""
    phrases = [spoken(reader.described(each).phrase) for each in requests]
    if decide(requests) == "ask":
        choices = " or ".join(
            [" and ".join(phrases), *(e.phrase for e in requests[0].alternatives)]
        )
        return "" if as_json else f"{where} unsure, would ask: {choices}?"
    lines = []
    for phrase, request in zip(phrases, requests, strict=True):
        words = request.words
        caption = {"caption": spoken(words)} if words else {}
        plain = f"{where} {phrase}" + (f' ("{spoken(words)}")' if words else "")
        as_object = {"file": file, "phrase": phrase, "at": decided.fed} | caption
        lines.append(json.dumps(as_object) if as_json else plain)
    return "\n".join(lines)
