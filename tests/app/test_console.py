"""The interface that other programs rely on, through the real command."""

import json
import os
import pty
import re
import select
import subprocess
import sys

import pytest
from PIL import Image

from kiosk.dialog import preferences
from tests.support.player import CANDIDATES, DEAL, console, run
from tests.support.printer import LoopbackPrinter

KEYS = {"command", "say", "screen", "asks", "result", "slips"}
FIRST_START = [
    ("oracle almost certain", "2", {"die": 2, "yes": True, "twist": False, "opportunity": False}),
    ("oracle even odds", "1", {"die": 1, "yes": False, "twist": True}),
    ("oracle remote", "6", {"yes": True, "opportunity": True}),
    ("spark", "35", {"dice": [3, 5], "word": "Threshold"}),
    (
        "roll grant",
        "162",
        {"dice": [1, 6, 2], "outcome": "critical", "arbiter": None, "reckoning": None},
    ),
    ("roll hard mundane", "61", {"outcome": "success"}),
    (
        "roll dire grey",
        "5463",
        {"dice": [5, 4], "outcome": "partial", "arbiter": 6, "reckoning": "tithe"},
    ),
    ("roll binding", "16", {"outcome": "failure", "reckoning": "severance"}),
    ("disposition", "4", {"die": 4, "disposition": "cautious"}),
    ("quick fight", "", None),
    (
        "press grant against hold mundane",
        "51132",
        {"winner": "you", "quality": "costly", "wounds": {"you": 0, "foe": 1}},
    ),
]


def test_the_phrases_of_a_first_start(tmp_path):
    dice = ",".join("".join(dice for _, dice, _ in FIRST_START))
    lines = [line for line, _, _ in FIRST_START]
    replies = console(tmp_path / "a", lines, "--dice", dice)
    for reply, (_, _, result) in zip(replies, FIRST_START, strict=True):
        assert set(reply) == KEYS
        assert reply["asks"] is None
        assert (
            reply["result"] is None if result is None else result.items() <= reply["result"].items()
        )
    assert [reply["slips"] for reply in replies if reply["slips"]] == [["spark"]]
    assert len(list((tmp_path / "a" / "paper").glob("*.png"))) == 1
    assert console(tmp_path / "b", lines, "--dice", dice) == replies
    assert run("export", "--data", tmp_path / "a").stdout.count("scripted") == 12


def test_one_object_for_each_line_whatever_it_holds(tmp_path):
    command = [sys.executable, "-m", "kiosk", "console", "--json", "--data", tmp_path]
    lines = [
        b"",
        b"   ",
        b"\xff\xfe\x00",
        b"x" * 100_000,
        b"quit",
        b"a\x0bb\xe2\x80\xa8c",
        b"status\r",
        b"help",
    ]
    done = subprocess.run(command, input=b"\n".join(lines), capture_output=True, check=True)
    commands = [json.loads(line)["command"] for line in done.stdout.splitlines()]
    assert commands == [None] * 6 + ["status", "help"]


def test_the_six_faces_of_the_hidden_die_cannot_be_told_apart(tmp_path):
    lines = [
        "play as wren",
        *DEAL,
        "repeat",
        "status",
        "read my deals",
        "journal",
        "undo",
        "new scene",
    ]
    lines += ["skip", "skip", "skip", "quick fight", "end fight", "skip", "end session"]
    seen, pictures = set(), set()
    for face in range(1, 7):
        data = tmp_path / str(face)
        shown = run("console", "--json", "--data", data, "--dice", f"1,1,3,5,{face}", lines=lines)
        exports = [
            run("export", "--data", data, "--format", each).stdout for each in ("markdown", "json")
        ]
        log = re.sub(r"(?m)^\S+ \S+ ", "", (data / "kiosk.log").read_text())
        assert not any(candidate in log for candidate in CANDIDATES)
        (slip,) = (data / "paper").glob("*.png")
        with Image.open(slip) as picture:
            seen.add((shown.stdout, shown.stderr, *exports, log, picture.size))
            pictures.add(picture.tobytes())
    assert len(seen) == 1
    assert len(pictures) == 3


def test_a_terminal_never_echoes_a_gm_s_secret(tmp_path):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "kiosk", "console", "--data", tmp_path]
    kiosk = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True
    )
    seen = b""
    for line in (
        "table mode",
        "desperate deal",
        "Lodger",
        "skip",
        "No zebras",
        "skip",
        "yes",
        "quit",
    ):
        start = len(seen)
        while not seen[start:].endswith(b"> "):
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 4096)
        os.write(ours, f"{line}\n".encode())
    assert kiosk.wait(60) == 0
    os.close(ours)
    os.close(theirs)
    assert b"Lodger\r\n" in seen
    assert b"Sealed" in seen
    assert b"zebras" not in seen


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["console", "--dice", "3,7"], "--dice"),
        (["console", "--printer", "tcp://"], "--printer"),
        (["console", "--config", "missing.toml"], "missing.toml"),
        (["console", "--data", "/dev/null/x"], "/dev/null/x"),
        (["console", "--jsno"], "--jsno"),
        (["--window", "800"], "--window"),
        (["export", "--format", "pdf"], "--format"),
        (["export", "--campaign", "Nope"], "Nope"),
        (["export", "--output", "/dev/null/x.md"], "x.md"),
    ],
)
def test_a_bad_option_is_named_with_no_traceback(arguments, named):
    done = run(*arguments)
    assert done.returncode
    assert named in done.stderr
    assert "Traceback" not in done.stderr


def test_with_no_display_it_says_so(tmp_path):
    bare = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    }
    refused = run("--data", tmp_path, env=bare)
    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
    done = run("--or-console", "--data", tmp_path, "--dice", "3,5", lines=["spark"], env=bare)
    assert "no display" in done.stderr
    assert "Threshold" in done.stdout


def test_the_printer_option_outranks_one_chosen_at_the_kiosk(player):
    with player.play.store.transaction():
        preferences.change(player.play.store, player.settings, "printer.target", "virtual")
    player.play.close()
    with LoopbackPrinter() as printer:
        console(player.folders.data, ["spark"], "--printer", printer.target)
        assert len(printer.wait_for(1)) == 1
    player.restart()
