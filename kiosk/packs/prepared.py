"""The numbered lists from which a GM may choose a secret."""

import re
from importlib import resources
from typing import Literal

from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.common.textfile import read_text

Name = Literal["bindings", "escape-clauses"]


def own_list(folders: Folders, name: Name) -> bool:
    return (folders.prepared / f"{name}.txt").exists()


def prepared_list(folders: Folders, name: Name) -> list[str]:
    """The GM's own list, or the built-in one. Errors never quote a line, since each is secret."""
    file = f"{name}.txt"
    if own_list(folders, name):
        text = read_text(folders.prepared / file, file)
    else:
        text = resources.files("kiosk.assets").joinpath(file).read_text("utf-8")
    entries: list[str] = []
    counting = False
    for at, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        if not line or line.startswith("#"):
            continue
        if numbered := re.match(r"(\d{1,6})(?:[.):]\s*|\t)", line):
            if not counting and int(numbered[1]) == 1:
                entries.clear()  # the lines above number 1 were a title
            counting = True
            if int(numbered[1]) != len(entries) + 1:
                raise KioskError(f"{file}, line {at}: number {len(entries) + 1} should come next.")
            line = line[numbered.end() :]
        entries.append(line)
    if not entries:
        raise KioskError(f"{file} has no entries. Write one to a line.")
    return entries
