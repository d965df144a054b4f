"""The locked versions, and how the scripts install them."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from packaging.requirements import Requirement

from kiosk.common.extra_models import EXTRA_MODELS, VOICE
from scripts.tools.lock import LOCK, MACHINES, PYTHONS, ROOT, entries, heading, wanted

PYPROJECT = (ROOT / "pyproject.toml").read_text()
PARTS = wanted(PYPROJECT)


@pytest.mark.parametrize("part", PARTS)
def test_the_lock_is_fresh_and_holds_only_pins_and_hashes(part):
    first, rest = (LOCK / f"{part}.txt").read_text().split("\n", 1)
    assert f"{first}\n" == heading(PYPROJECT), "Run: python -m scripts.tools.lock"
    pin = r"[\w.-]+==[\w.]+( ; [\w .'<>=!()]+)?( \\\n    --hash=sha256:[0-9a-f]{64})+\n"
    assert re.sub(pin, "", rest) == ""


@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize("python", PYTHONS)
def test_each_range_has_one_pin_within_it(python, machine):
    there = {"python_version": python, "python_full_version": f"{python}.2"}

    def applying(lines):
        found = (Requirement(line.split("\\")[0].strip()) for line in lines)
        where = there | {"platform_machine": machine}
        return [each for each in found if not each.marker or each.marker.evaluate(where)]

    pins = []
    for part, ranges in PARTS.items():
        pins += applying(entries((LOCK / f"{part}.txt").read_text()))
        for need in applying(ranges):
            (pin,) = (each for each in pins if each.name == need.name)
            assert str(pin.specifier).removeprefix("==") in need.specifier, need


def test_pygame_is_locked_apart():
    assert [part for part in PARTS if "\npygame" in (LOCK / f"{part}.txt").read_text()] == [
        "pygame"
    ]


def wheel(folder, name, version):
    path, info = folder / f"{name}-{version}-py3-none-any.whl", f"{name}-{version}.dist-info"
    with zipfile.ZipFile(path, "w") as file:
        file.writestr(
            f"{info}/METADATA", f"Name: {name}\nVersion: {version}\nRequires-Dist: pygame"
        )
        file.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        file.writestr(f"{info}/RECORD", "")
    return path


@pytest.mark.parametrize("on_a_pi", [True, False])
def test_the_scripts_install_the_lock_and_leave_a_pi_its_pygame(tmp_path, on_a_pi):
    wheels, system, venv = tmp_path / "wheels", tmp_path / "system", tmp_path / "venv"
    for folder in (wheels, system, tmp_path / "requirements"):
        folder.mkdir()
    for part in PARTS:
        digest = hashlib.sha256(wheel(wheels, part, 1).read_bytes()).hexdigest()
        (tmp_path / f"requirements/{part}.txt").write_text(f"{part}==1 --hash=sha256:{digest}\n")
        wheel(wheels, part, 2)
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    environment |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(wheels)}
    if on_a_pi:
        # The system has the very version that is locked, and a pip.conf that must not be obeyed.
        shutil.unpack_archive(wheels / "kiosk-1-py3-none-any.whl", system, "zip")
        (tmp_path / ".config/pip").mkdir(parents=True)
        (tmp_path / ".config/pip/pip.conf").write_text("[install]\ndry-run = true\n")
    shared = ["--system-site-packages"] * on_a_pi
    subprocess.run([sys.executable, "-m", "venv", *shared, venv], check=True)
    (site,) = venv.glob("lib/*/site-packages")
    (site / "system.pth").write_text(str(system))

    def install(extra):
        script = f'source "$0"; install_locked "$1" {extra} -- "$2"'
        command = ["bash", "-c", script, ROOT / "scripts/setup.sh", venv, wheel(wheels, "ours", 1)]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    done = install("piper")
    assert done.returncode == 0, done.stderr
    found = {each.stem for each in site.glob("*-[12].dist-info")}
    assert found == {"build-1", "kiosk-1", "piper-1", "ours-1", *["pygame-1"] * (not on_a_pi)}

    with zipfile.ZipFile(wheels / "dev-1-py3-none-any.whl", "a") as file:
        file.writestr("rebuilt.py", "")
    done = install("dev")
    assert (done.returncode, "DO NOT MATCH THE HASHES" in done.stderr) == (1, True)


@pytest.mark.parametrize("model", [*EXTRA_MODELS, VOICE], ids=lambda model: model.name)
def test_the_hub_is_asked_for_a_commit(model, tmp_path):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            self.send_error(404)

        do_GET = do_HEAD  # noqa: N815

    code = "import sys, pathlib, kiosk.common.extra_models as m\n"
    code += f"m.{model!r}.install(pathlib.Path(sys.argv[1]))"
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        there = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HOME": str(tmp_path)}
        subprocess.run([sys.executable, "-c", code, tmp_path], cwd=ROOT, env=there)
        hub.shutdown()
    (revision,) = set(re.findall(rf"/{model.repository}/resolve/(\w+)/", " ".join(asked)))
    assert re.fullmatch("[0-9a-f]{40}", revision)
