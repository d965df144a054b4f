"""Cutting the power in the middle of play.

The kiosk logs each turn after committing it and before showing it. That log is copied out through
a serial port as it is written, so the count of answered turns does not depend on the disk.
"""

import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from scripts.proofs.vm_proof.guest import Failed, require, wait_until
from scripts.proofs.vm_proof.kiosk import DATA, SETTINGS, Kiosk

_CANARY = "/root/unsynced"
_SOUND = f"""python3 -c "import sqlite3; db = sqlite3.connect('{DATA}/kiosk.sqlite'); \
print(*db.execute('PRAGMA integrity_check').fetchone())" """


class Plan(NamedTuple):
    start: Callable[[], Kiosk]
    cuts: int
    seed: int


def power_cuts(plan: Plan) -> str:
    start, cuts, seed = plan
    chance = random.Random(seed)
    kept: list[dict[str, object]] = []
    answered = total = canaries_lost = 0
    for cut in range(cuts + 1):
        with start() as kiosk:
            kiosk.playing()
            journal = kiosk.journal()
            if cut:
                require(journal[: len(kept)] == kept, f"cut {cut} changed earlier turns")
                found = sum(e["kind"] in ("spark", "oracle") for e in journal[len(kept) :])
                require(found >= answered, f"cut {cut}: {answered} answered, {found} found")
                require("damaged" not in kiosk.run(f"ls {DATA}"), f"cut {cut} damaged the data")
                canaries_lost += not kiosk.run(f"tail -1 {_CANARY} 2>&-; rm -f {_CANARY}")
                print(f"  cut {cut}: {answered} answered, {found} found", flush=True)
            else:  # loading the voice model would be much of each later boot's time
                kiosk.run(f"printf '[voice]\\nmode = \"off\"\\n' >> {SETTINGS}")
            kept = journal
            if cut == cuts:
                require(kiosk.run(_SOUND) == "ok", "the database is not sound")
            else:
                answered = _play_until_cut(kiosk, chance)
                total += answered
    require(canaries_lost, "no cut lost an unsynced file, so the cuts prove nothing")
    return (
        f"{cuts} cuts, {total} answered turns, none lost; "
        f"a file written without fsync was lost in {canaries_lost} of them"
    )


def _play_until_cut(kiosk: Kiosk, chance: random.Random) -> int:
    kiosk.run(f"sync; setsid -f tail -n0 -F {DATA}/kiosk.log >/dev/ttyS2 2>&-")
    moves = random.Random(chance.random())

    def play() -> None:
        with suppress(Failed, OSError):  # it ends when the machine does
            while True:
                so_far = answered()
                if moves.random() < 0.7:
                    kiosk.press("f2")
                else:
                    kiosk.type("oracle likely")
                # A line can overflow the slow machine's key buffer, or come before `tail` runs.
                given_up = time.monotonic() + 30
                while answered() == so_far and kiosk.process.poll() is None:
                    if time.monotonic() > given_up:
                        print(f"  a move was not answered, after {so_far}", flush=True)
                        kiosk.press("esc")
                        break
                    time.sleep(0.05)

    def answered() -> int:
        log = kiosk.watched.read_text(errors="replace")
        return log.count("turn: spark") + log.count("turn: oracle")

    player = threading.Thread(target=play)
    player.start()
    try:
        wait_until(lambda: answered() >= 3, "play to begin", 0.1)
        kiosk.run(f"echo alive > {_CANARY}")
        # Half the cuts come on the heels of an answer, when an unsynced turn would be lost.
        time.sleep(chance.uniform(0, 4))
        if chance.random() < 0.5:
            so_far = answered()
            wait_until(lambda: answered() > so_far, "another answer", 0.001)
    finally:
        kiosk.cut_power()
        player.join()
    return answered()
