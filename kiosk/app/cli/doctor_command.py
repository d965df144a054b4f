"""The `doctor` command."""

import shutil
import sqlite3
import sys
import textwrap
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click
import msgspec

from kiosk.app.cli.options import Setup, given_setup, shared_options
from kiosk.common.config import Settings
from kiosk.common.config.box import Box, Tested
from kiosk.common.errors import KioskError
from kiosk.common.files import reason, replacing, unused
from kiosk.dialog import preferences
from kiosk.store.database import Store
from kiosk.system.doctor import report as reports
from kiosk.system.doctor.examination import Examination, kiosk_is_running
from kiosk.system.doctor.finding import Finding

_COLOURS = {"failed": "red", "warning": "yellow", "skipped": None, "ok": "green"}
_INDENT = 25


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object, and no questions.")
@click.option(
    "--report", is_flag=True, help="Also time the machine, and write it all to a file here."
)
@shared_options
def doctor(as_json: bool, report: bool, **shared: Any) -> None:
    """Test each device, and say how to mend what is wrong. The status is 1 if a test fails."""
    setup = given_setup(shared, lenient=True)
    box, running = Box(setup.folders), kiosk_is_running(setup.folders)
    settings = _as_played(setup, box.applied(setup.settings))
    examination = Examination(settings, setup.folders, box, beside=running)
    findings = [_settings(setup), *(checks := examination.findings())]
    if as_json:
        found = {"ok": not _failed(findings), "running": running, "checks": findings}
        click.echo(msgspec.json.encode(found))
    else:
        for finding in findings:
            _print(finding)
        if running:
            click.echo("\nThe kiosk is running. Its Machine menu tests each device by hand.")
        elif sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            from kiosk.app.cli.hands_on import hands_on

            working = {each.name for each in findings if each.state in ("ok", "warning")}
            for finding in hands_on(settings, setup.folders, box, working):
                box.note(Tested(finding.name, finding.state, finding.detail))
                _print(finding)
                findings.append(finding)
        else:
            click.echo("\nIn a terminal, it also tests each button, speech and a printed page.")
    if report:
        _write_report(examination, checks)
    sys.exit(_failed(findings))


def _write_report(examination: Examination, checks: list[Finding]) -> None:
    target = unused(Path(reports.file_name()))
    try:
        with replacing(target) as file:  # opened first, so that a bad folder costs no wait
            click.echo("\nTiming the machine. This takes a minute or two.", err=True)
            file.write(reports.report(examination, checks).encode())
    except OSError as error:
        raise KioskError(f"{target} cannot be written: {reason(error)}.") from error
    click.echo(f"The report is {target}. It holds no story and no secret.", err=True)


def _failed(findings: list[Finding]) -> int:
    return int(any(each.state == "failed" for each in findings))


def _settings(setup: Setup) -> Finding:
    if setup.notices:
        remedy = "Correct the file, then restart the kiosk."
        return Finding("settings", "failed", " ".join(setup.notices), remedy)
    return Finding("settings", "ok", "Nothing is wrong with them.")


def _as_played(setup: Setup, filed: Settings) -> Settings:
    """The settings, with any changes made at the kiosk. Never creates a database."""
    database = setup.folders.database
    with suppress(KioskError, OSError, sqlite3.Error, msgspec.DecodeError):
        if database.stat().st_size:
            with closing(Store.read(database)) as store:
                return preferences.applied(store, filed, setup.pinned)
    return filed


def _print(finding: Finding) -> None:
    width = max(shutil.get_terminal_size().columns - _INDENT - 1, 30)
    lines = [
        line
        for text in (finding.detail, finding.remedy and f"> {finding.remedy}")
        for line in textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    ]
    state = click.style(f"{finding.state:<9}", fg=_COLOURS[finding.state])
    click.echo(f"{state}{finding.name:<16}" + f"\n{' ' * _INDENT}".join(lines))
