"""What a kiosk and its children are using, from /proc."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Use(NamedTuple):
    """In MB, `shared_once` is PSS; `resident` is RSS, which counts a library in each process."""

    shared_once: float
    resident: float
    threads: int
    descriptors: int


def children(pid: int) -> dict[str, int]:
    """The kiosk's own: hearing, speaking, the judge, and the phones' server."""
    found = {}
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if f"\nPPid:\t{pid}\n" in status.read_text():
                command = status.with_name("cmdline").read_text()
                if module := re.search(r"(\w+)[._]worker", command):
                    # Piper has a second "speaking".
                    found[module[1] + "+" * (module[1] in found)] = int(status.parent.name)
    return found


def use(pid: int) -> Use:
    folder = Path("/proc", str(pid))
    kilobytes = dict(re.findall(r"(\w+): +(\d+) kB", (folder / "smaps_rollup").read_text()))
    memory = (int(kilobytes[kind]) * 1024 / 1e6 for kind in ("Pss", "Rss"))
    return Use(*memory, *(len(list((folder / each).iterdir())) for each in ("task", "fd")))


def total_use(pid: int) -> Use:
    return Use(*map(sum, zip(*map(use, (pid, *children(pid).values())), strict=True)))
