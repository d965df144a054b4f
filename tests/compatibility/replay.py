"""Playing a recording through the real console. Nothing here may import the kiosk."""

import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
# What a turn's line leaves out.
NOTHING = {"asks": None, "result": None, "slips": []}
# Without bytecode, each console would compile the whole kiosk again.
_PYTHON = {"PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}


def read(path):
    """A recording's header and its turns."""
    header, *turns = map(json.loads, path.read_text("utf-8").splitlines())
    return header, turns


def play(path, folder, spare_dice=()):
    """The console's reply to each line. The data folder is left in `folder / "data"`."""
    header, turns = read(path)
    data, config = folder / "data", folder / "settings.toml"
    if "data" in header:
        shutil.copytree(path.parent / header["data"], data)
    for name, text in header.get("files", {}).items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text(text, "utf-8")
    config.write_text(header.get("settings", ""), "utf-8")
    dice = [*(die for turn in turns for die in turn.get("dice", ())), *spare_dice]
    with _printer(header.get("printer", "virtual")) as printer:
        options = ["--data", data, "--config", config, *printer]
        options += ["--dice", ",".join(map(str, dice))] if dice else []
        done = subprocess.run(
            [sys.executable, "-m", "kiosk", "console", "--json", *options],
            input="".join(turn["line"] + "\n" for turn in turns),
            capture_output=True,
            encoding="utf-8",
            cwd=ROOT,
            env=os.environ | _PYTHON | {"XDG_DATA_HOME": str(folder / "home")},
            timeout=200,
        )
    assert done.returncode == 0, done.stderr
    replies = [_kept(json.loads(line)) for line in done.stdout.splitlines()]
    assert len(replies) == len(turns), f"{len(turns)} lines gave {len(replies)} replies"
    return replies


def matches(reply, turn):
    """Whether a reply is as recorded. A null `result` has no keys, so it too may gain some."""
    turn = NOTHING | turn
    same = all(reply[key] == turn[key] for key in ("command", "asks", "slips"))
    return same and _holds(reply["result"] or {}, turn["result"] or {})


def _holds(now, then):
    return isinstance(now, dict) and all(key in now and _same(now[key], then[key]) for key in then)


def _same(now, then):
    if isinstance(then, list):
        return (
            isinstance(now, list)
            and len(now) == len(then)
            and all(
                _holds(new, old) if isinstance(old, dict) else _same(new, old)
                for new, old in zip(now, then, strict=True)
            )
        )
    # An object under a key is a map by fighter, so one more key is a change. True is not 1.
    return json.dumps(now, sort_keys=True) == json.dumps(then, sort_keys=True)


def _kept(reply):
    asks = reply["asks"] and reply["asks"]["key"]
    return {key: reply[key] for key in ("command", *NOTHING)} | {"asks": asks}


@contextmanager
def _printer(kind):
    """The options for a printer. A TCP one is a loopback port that is held meanwhile."""
    if kind == "virtual":
        yield []
        return
    assert kind in ("unreachable", "hangs up"), f"There is no printer called {kind!r}."
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if kind == "hangs up":
            port.listen()
            threading.Thread(target=_hang_up, args=(port,), daemon=True).start()
        yield ["--printer", f"tcp://127.0.0.1:{port.getsockname()[1]}"]


def _hang_up(port):
    """Take the start of one slip, then reset the connection."""
    with suppress(OSError), port.accept()[0] as link:
        link.recv(1000, socket.MSG_WAITALL)
        link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
