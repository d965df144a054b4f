"""Built as a wheel, or from a git URL, the kiosk runs with no checkout in sight."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.player import DEAL

ROOT = Path(__file__).parents[2]
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir", "--quiet")


def call(*command, **more):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_plays(tmp_path, source):
    copy, site = tmp_path / "source", tmp_path / "site"
    for folder in ("kiosk", "assets"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, copy)
    shipped = {path.relative_to(copy) for path in copy.glob("*/**/*") if path.is_file()}
    pip = (sys.executable, "-m", "pip")
    if source == "wheel":
        call(*pip, "wheel", *OFFLINE, "--wheel-dir", tmp_path, copy)
        (target,) = tmp_path.glob("*.whl")
    else:
        git = ("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@localhost")
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            call(*git, *step)
        target = f"git+{copy.as_uri()}"
    call(*pip, "install", *OFFLINE, "--no-compile", "--target", site, target)
    shutil.rmtree(copy)
    assert [
        p for p in shipped if not (site / p).exists() and not (site / "kiosk" / p).exists()
    ] == []

    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = call(sys.executable, "-c", "import kiosk.assets as a; print(a.__file__)", **outside)
    assert where.startswith(str(site))
    lines = "\n".join(["play as wren", *DEAL])
    played = call(site / "bin" / "bound-kiosk", "console", "--json", input=lines, **outside)
    assert json.loads(played.splitlines()[-1])["slips"] == ["sealed-binding"]
