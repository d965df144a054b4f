"""Kills the kiosk at random moments, and shows that it loses nothing.

    python -m scripts.proofs.kill_proof [--kills 1000] [--seed 1]

A random player gives the same lines and dice to `bound-kiosk console` and to a twin that is never
killed. Every answer must be the twin's. After each SIGKILL the database must be the twin's too: all
that was answered, and the unanswered turn either whole or not at all. It narrates, asks, gives
phrases and sentences, and plays a pack. Some kills come as a phone narrates, asks or writes a note,
and some in an import.
"""

import argparse
import json
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPException
from itertools import chain, count, zip_longest
from pathlib import Path
from subprocess import DEVNULL

from kiosk.app.console import as_object
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.messages.reply import Reply
from kiosk.messages.request import TABLE, Line
from kiosk.play import Play
from kiosk.rules import Dice
from kiosk.store.backup import write_backup
from kiosk.store.transfer import import_backup
from tests.support.phones import Console
from tests.support.player import DEAL
from tests.support.waiting import wait_until
from tests.support.whim import LEANINGS, Whim, words_of

TAKEN, REFUSED = 303, 422  # the statuses of a phone's line that was answered
# A kill comes up to so many seconds after one of the first so many answers. It is not timed from
# the first alone, or most would come while the classifier loads.
LONGEST_WAIT, MOST_ANSWERS = 0.05, 12
PHONE = "gm 1"
COUNTED = {"narrate": "narrations", "oracle": "Oracle questions", "note": "notes"}
# All but the print queue, which the twin does not work through, and the journal's clock.
STORY = (
    "SELECT * FROM campaigns",
    "SELECT id, campaign, struck, entry FROM journal",
    "SELECT * FROM steps",
    "SELECT * FROM vault",
    "SELECT * FROM vault_drafts",
    "SELECT * FROM kiosk WHERE key NOT LIKE 'printer.%' AND key NOT LIKE '%phone%'"
    " AND key NOT LIKE 'identity %'",
)


def story(db: sqlite3.Connection) -> list[list[tuple]]:
    return [[tuple(map(timeless, row)) for row in db.execute(query)] for query in STORY]


def timeless(value: object) -> object:
    """A step of undo holds whole entries, which the twin may have written a second later."""
    return re.sub(rb'"time":"[^"]*"', b"", value) if isinstance(value, bytes) else value


def difference(real: list[list[tuple]], twin: list[list[tuple]]) -> str:
    """The first rows that differ, from a little before the place where they do."""
    for pair in zip_longest(chain(*real), chain(*twin)):
        if pair[0] != pair[1]:
            letters = enumerate(zip_longest(*map(repr, pair)))
            start = max(next(at for at, (one, other) in letters if one != other) - 100, 0)
            return " against ".join(f"{each!r:.30}…{repr(each)[start:]:.400}" for each in pair)
    return ""


def left_behind(folders: Folders) -> list[list[tuple]]:
    """Read from a copy, so that it is the next kiosk that has to recover the original."""
    with tempfile.TemporaryDirectory() as scratch:
        for path in folders.data.glob(f"{folders.database.name}*"):
            shutil.copy(path, scratch)
        with closing(sqlite3.connect(Path(scratch, folders.database.name))) as db:
            require(db.execute("PRAGMA integrity_check").fetchone() == ("ok",), "it is damaged")
            return story(db)


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {otherwise}")


class Proof:
    def __init__(self, folder: Path, seed: int) -> None:
        self.real, self.twin = Folders(folder / "real"), Folders(folder / "twin")
        self.whim = Whim(seed, shunned=("Printing", "Machine", "Phones"))
        self.tally: Counter[str] = Counter()
        # Once deleted, SQLite makes this again, which shows that work has begun.
        self._shared_memory = Path(f"{self.real.database}-shm")
        self._left: Reply | None = None  # what the table was last told
        self._found: list[list[tuple]] = []  # after the last kill
        for folders in (self.real, self.twin):
            Play(folders, Settings(), Dice()).close()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._address = f"127.0.0.1:{spare.getsockname()[1]}"
        with Console(self.real.data, web=self._address) as console:
            self._phone = console.pair("the gm")

    def one_life(self) -> None:
        chance = self.whim.chance
        if chance.random() < 0.2:
            self.whim.leaning = chance.choice(list(LEANINGS))
        dice = [chance.randint(1, 6) for _ in range(3000)]
        with Play(self.twin, Settings(), Dice(dice)) as twin:
            twin.store.db.execute("PRAGMA synchronous = OFF")
            self._check_resumed(twin.welcome())
            kind, started = chance.random(), story(twin.store.db)
            answered = self.tally["turns answered"]
            life = self._import if kind < 0.05 else self._by_phone if kind < 0.2 else self._typed
            unanswered = life(twin, dice)
            self.tally["kills"] += 1
            found, last = left_behind(self.real), self._found
            if found == last != started and answered == self.tally["turns answered"]:
                # Starting can itself change things, as when it drops an open "Did you mean…?".
                self.tally["kills before a start that changed something"] += 1
                Play(self.real, Settings(), Dice(dice)).close()
                found = left_behind(self.real)
            self._found = found
            if found != story(twin.store.db):
                without = difference(found, story(twin.store.db))
                unanswered()
                with_it = difference(found, story(twin.store.db))
                both = f"without {unanswered}: {without}\nWith it: {with_it}"
                require(not with_it, f"it differs {both}")
                self.tally["kills between a commit and its answer"] += 1
            reply = self._left = twin.reply_to(TABLE)
            campaigns = twin.store.campaigns
            self.tally["kills with a question open"] += bool(reply.asks)
            self.tally["kills in a fight"] += bool(campaigns.load(campaigns.current.id).fight)
            self.tally["journal entries"], self.tally["seals"] = len(found[1]), len(found[3])

    def _check_resumed(self, welcome: Reply) -> None:
        if self._left and self._left.guess:
            self.tally["kills with a guess open, which a start drops"] += 1
            require(not welcome.guess, "a guess was kept")
        elif self._left:
            then, now = (each.asks and each.asks.key for each in (self._left, welcome))
            require(then == now, f"after {self._left.command}, it asks {now} and not {then}")

    def _import(self, twin: Play, dice: list[int]) -> Callable[[], object]:
        other = Folders(self.real.data.with_name(f"other {self.tally['kills']}"))
        with Play(other, Settings(), Dice(dice)) as play:
            for line in ("use pack night post", "play as fenwick", *DEAL, f"note: {dice[:20]}"):
                play.turn(Line(line))
            write_backup(play.store, other, backup := other.data / "backup.zip")
        command = [sys.executable, "-m", "kiosk", "import", "--data", self.real.data, backup]
        self._shared_memory.unlink(missing_ok=True)
        with subprocess.Popen(command, stdout=DEVNULL) as importing:
            self._kill_as_it_opens(importing, 0.06)
        self.tally["kills in an import"] += importing.returncode == -9
        return partial(import_backup, backup, twin.store, self.twin)

    def _kill_as_it_opens(self, process: subprocess.Popen, within: float) -> None:
        while process.poll() is None and not self._shared_memory.exists():
            time.sleep(0.001)
        time.sleep(self.whim.chance.uniform(0, within))
        process.kill()

    def _by_phone(self, twin: Play, dice: list[int]) -> Callable[[], object]:
        if twin.state_of(TABLE).paused:
            return self._typed(twin, dice)
        chance, options = self.whim.chance, ("--dice", ",".join(map(str, dice)))
        with Console(self.real.data, *options, web=self._address, stderr=DEVNULL) as console:
            wait_until(self._form, "the page")
            last = chance.randrange(MOST_ANSWERS)
            for answered in count():
                if answered == last:
                    threading.Timer(chance.uniform(0, LONGEST_WAIT), console.kill).start()
                note = f"note: {self.tally['turns answered']}"
                line = note if chance.random() < 0.3 else self.whim.story(twin)
                if twin.reply_to(PHONE).asks:
                    said = Line("cancel", "command", seat=PHONE)
                else:
                    said = Line(line, seat=PHONE)
                turn = partial(self._from_phone, twin, said)
                status = (form := self._form()) and self._post(form | {"line": said.text})
                if status not in (TAKEN, REFUSED):
                    break
                self._count(reply := turn(), "from a phone")
                require(reply.refused == (status == REFUSED), f"{said.text!r} gave {status}")
        require(answered >= last, "the page stopped answering before it was killed")
        self.tally["kills as a phone wrote"] += 1
        return turn

    @staticmethod
    def _from_phone(twin: Play, said: Line) -> Reply:
        reply = twin.turn(said)
        twin.lapsed_at_table()
        return reply

    def _count(self, reply: Reply, how: str) -> None:
        self.tally["turns answered"] += 1
        if what := COUNTED.get(reply.command):
            self.tally[f"{what} {how}"] += 1

    def _form(self) -> dict[str, str] | None:
        with suppress(OSError, HTTPException, AssertionError):
            return self._phone.get().form("say")

    def _post(self, form: dict[str, str]) -> int | None:
        with suppress(OSError, HTTPException):
            return self._phone.post("say", form).status

    def _typed(self, twin: Play, dice: list[int]) -> Callable[[], object]:
        chance, reply = self.whim.chance, twin.welcome()
        if early := chance.random() < 0.1:
            self._shared_memory.unlink(missing_ok=True)
        command = ["console", "--json", "--data", self.real.data, "--config", "/dev/null"]
        with subprocess.Popen(
            [sys.executable, "-m", "kiosk", *command, "--dice", ",".join(map(str, dice))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=DEVNULL,
            bufsize=0,
        ) as console:
            if early:
                self._kill_as_it_opens(console, 0.02)
            last = chance.randrange(MOST_ANSWERS)
            answers, answered = open(console.stdout.fileno(), "rb", closefd=False), 0  # noqa: SIM115
            while True:
                said = Line(words_of(self.whim.next(twin, reply)))
                with suppress(BrokenPipeError):
                    console.stdin.write(f"{said.text}\n".encode())
                if not (line := answers.readline()).endswith(b"\n"):
                    break
                if answered == last:
                    threading.Timer(chance.uniform(0, LONGEST_WAIT), console.kill).start()
                answered, reply = answered + 1, twin.turn(said)
                self._count(reply, "at the console")
                wanted = json.loads(json.dumps(as_object(reply)))
                require(json.loads(line) == wanted, f"{said.text!r} gave {line}, not {wanted}")
        require(console.returncode == -9, f"the console ended by itself: {console.returncode}")
        self.tally["kills before the first answer"] += not answered
        return partial(twin.turn, said)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        proof = Proof(Path(folder), arguments.seed)
        for life in range(1, arguments.kills + 1):
            proof.one_life()
            if life % 50 == 0:
                print(f"{life} kills", file=sys.stderr, flush=True)
    for what, times in sorted(proof.tally.items()):
        print(f"{times:7,} {what}")
    print("Nothing was lost.")


if __name__ == "__main__":
    main()
