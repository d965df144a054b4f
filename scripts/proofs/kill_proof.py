"""Kills the kiosk at random moments, and shows that it loses nothing.

    python -m scripts.kill_proof [--kills 1000] [--seed 1]

A random player gives the same lines and dice to `bound-kiosk console` and to a twin that is never
killed. Every answer must be the twin's. After each SIGKILL the database must be the twin's too: all
that was answered, and the unanswered turn either whole or not at all.
"""

import argparse
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from kiosk.app.console import as_object
from kiosk.config import Settings
from kiosk.config.folders import Folders
from kiosk.messages.inputs import Said
from kiosk.play import Play
from kiosk.rules import Dice
from tests.support.whim import LEANINGS, Whim

LONGEST_PLAY = 0.15  # seconds
# All but the print queue, which the twin does not work through, and the journal's clock.
STORY = (
    "SELECT * FROM campaigns",
    "SELECT id, campaign, struck, entry FROM journal",
    "SELECT * FROM steps",
    "SELECT * FROM vault",
    "SELECT * FROM vault_drafts",
    "SELECT * FROM kiosk WHERE key NOT LIKE 'printer.%'",
)


def story(db: sqlite3.Connection) -> list[list[tuple]]:
    return [db.execute(query).fetchall() for query in STORY]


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
        # A d20 cannot be scripted, so the twin's would differ.
        self.whim = Whim(seed, shunned=("Printing", "Machine", "roll plain dice"))
        self.tally: Counter[str] = Counter()
        self._start_up = 0.3
        self._asking: str | None = None
        for folders in (self.real, self.twin):
            Play(folders, Settings(), Dice()).close()

    def one_life(self) -> None:
        chance = self.whim.chance
        if chance.random() < 0.2:
            self.whim.leaning = chance.choice(list(LEANINGS))
        dice = [chance.randint(1, 6) for _ in range(3000)]
        with Play(self.twin, Settings(), Dice(dice)) as twin:
            twin.store.db.execute("PRAGMA synchronous = OFF")
            reply = twin.welcome()
            require(self._asking == (reply.asks and reply.asks.key), "a question was not resumed")
            reply, unanswered = self._play_until_killed(twin, dice)
            found = left_behind(self.real)
            if found != story(twin.store.db):
                reply = twin.turn(unanswered)
                require(found == story(twin.store.db), f"it differs after {unanswered.words!r}")
                self.tally["kills between a commit and its answer"] += 1
            self._asking = reply.asks and reply.asks.key
            campaigns = twin.store.campaigns
            self.tally["kills with a question open"] += bool(reply.asks)
            self.tally["kills in a fight"] += bool(campaigns.load(campaigns.current.id).fight)
            self.tally["journal entries"], self.tally["seals"] = len(found[1]), len(found[3])

    def _play_until_killed(self, twin: Play, dice: list[int]):
        chance, reply, began = self.whim.chance, twin.welcome(), time.monotonic()
        command = ["console", "--json", "--data", self.real.data, "--config", "/dev/null"]
        with subprocess.Popen(
            [sys.executable, "-m", "kiosk", *command, "--dice", ",".join(map(str, dice))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        ) as console:
            # An early kill is aimed at the end of starting, when the files are being opened.
            early = chance.random() < 0.15
            if early:
                threading.Timer(self._start_up * chance.uniform(0.7, 1), console.kill).start()
            answers, answered = open(console.stdout.fileno(), "rb", closefd=False), 0  # noqa: SIM115
            while True:
                said = Said(self.whim.next(twin, reply).words)
                with suppress(BrokenPipeError):
                    console.stdin.write(f"{said.words}\n".encode())
                if not (line := answers.readline()).endswith(b"\n"):
                    break
                if not answered:
                    self._start_up = time.monotonic() - began
                if not (answered or early):
                    threading.Timer(chance.uniform(0, LONGEST_PLAY), console.kill).start()
                answered, reply = answered + 1, twin.turn(said)
                wanted = json.loads(json.dumps(as_object(reply)))
                require(json.loads(line) == wanted, f"{said.words!r} gave {line}, not {wanted}")
        require(console.returncode == -9, f"the console ended by itself: {console.returncode}")
        self.tally["kills"] += 1
        self.tally["kills before the first answer"] += not answered
        self.tally["turns answered"] += answered
        return reply, said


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
    for what, count in sorted(proof.tally.items()):
        print(f"{count:7,} {what}")
    print("Nothing was lost.")


if __name__ == "__main__":
    main()
