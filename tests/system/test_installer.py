"""The installer's dry run, on a pretend system. scripts/proofs/vm_proof runs it for real."""

import os
import re
import subprocess
import tomllib
from pathlib import Path

import pytest

from kiosk.common.config import Settings
from kiosk.common.config.load import load_settings

ROOT = Path(__file__).parents[2]


@pytest.fixture
def system(tmp_path, program):
    program("dpkg", "echo arm64")
    program("apt-cache", "true")
    root = tmp_path / "root"
    for folder in ("etc/systemd/system", "run/systemd/system"):
        (root / folder).mkdir(parents=True)
    (root / "etc/os-release").write_text("VERSION_CODENAME=bookworm\n")
    (tmp_path / "my model.zip").touch()
    return root


def dry_run(system, *options):
    before = sorted(system.rglob("*"))
    done = subprocess.run(
        [ROOT / "scripts/install", "--dry-run", "--from", "my model.zip", *options],
        env=os.environ | {"SYSROOT": str(system)},
        cwd=system.parent,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert sorted(system.rglob("*")) == before
    return done.returncode, (done.stdout + done.stderr).replace(f"{system}/", "/")


def place(root, *paths):
    for path in paths:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).touch()


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_it_shows_each_step_in_order(system, release):
    (system / "etc/os-release").write_text(f"VERSION_CODENAME={release}\n")
    status, shown = dry_run(system)
    steps = [
        "python3-pygame",
        "python3-lgpio",
        "venv --system-site-packages",
        "install_locked",
        "systemd-sysusers",
        f"model --from {system.parent}/my model.zip",
        "model --extra",
        "kiosk.app.load_check",
        "/etc/systemd/system/bound-kiosk-hotspot@.service",
        "755 systemd/bound-kiosk-hotspot.sh /usr/local/libexec/bound-kiosk-hotspot",
        "/etc/udev/rules.d/70-bound-kiosk.rules",
        "/etc/bound-kiosk/settings.toml",
        "enable bound-kiosk.service",
        "systemctl start bound-kiosk.service",
        "Nothing was changed",
    ]
    assert status == 0
    assert sorted(steps, key=shown.index) == steps
    copied = set(re.findall(r"install -D -m \d+ (\S+)", shown))
    ours = [*ROOT.glob("systemd/*"), *ROOT.glob("hardware/*.rules")]
    assert copied == {str(path.relative_to(ROOT)) for path in ours}


def test_an_upgrade_keeps_the_settings_and_removes_the_old_release_last(system):
    place(system, "etc/bound-kiosk/settings.toml", "opt/bound-kiosk/release-1/pyvenv.cfg")
    _, shown = dry_run(system)
    assert "Keeping /etc/bound-kiosk/settings.toml" in shown
    assert "systemd/settings.toml" not in shown
    steps = ["install_locked", "systemctl stop", "mv -T", "rm -r /opt/bound-kiosk/release-1\n"]
    assert sorted(steps, key=shown.index) == steps


def test_nothing_in_use_is_touched_until_the_new_release_has_loaded(system):
    data = "/var/lib/bound-kiosk"
    place(system, f"{data[1:]}/model/README", f"{data[1:]}/extra-models/any")
    before, after = dry_run(system)[1].split("kiosk.app.load_check")
    assert not re.search(r"systemctl|install -D|mv |/current", before)
    commands = re.findall(r"env -C .*", before)
    assert len(commands) == 3
    for command in commands:
        assert f"XDG_DATA_HOME={data}/.next " in command
        assert re.search(r"--reuid bound-kiosk .* /opt/bound-kiosk/release-", command)
    assert "dac_override" not in commands[-1]
    for name in ("model", "extra-models"):
        assert f"cp -al {data}/{name} {data}/.next/bound-kiosk\n" in before
        moved = after.index(f"mv -T {data}/.next/bound-kiosk/{name} {data}/{name}\n")
        assert after.index("systemctl stop") < moved < after.index("systemctl start")


@pytest.mark.parametrize(
    ("had", "options", "has"),
    [
        (False, (), True),
        (False, ("--no-extra",), False),
        (False, ("--no-extra", "--piper"), True),
        (True, ("--no-extra",), True),
        (True, ("--no-piper",), False),
    ],
)
def test_piper_comes_with_the_extra_models_and_is_kept_by_upgrades(system, had, options, has):
    if had:
        place(system, "opt/bound-kiosk/current/lib/python3.11/site-packages/piper/__init__.py")
    status, shown = dry_run(system, *options)
    assert (status, " piper -- " in shown) == (0, has)


def test_the_manual_puts_a_piper_voice_where_the_service_can_read_it():
    page = (ROOT / "docs/voice.md").read_text()
    (voice,) = re.findall(r'piper_voice = "(.*)"', page)
    (data,) = re.findall(
        r"ReadWritePaths=(\S+)", (ROOT / "systemd/bound-kiosk.service").read_text()
    )
    assert Path(voice).is_relative_to(data)
    assert f"-t {Path(voice).parent} " in page


def test_uninstalling_removes_what_was_installed_but_no_data(system):
    installed = re.findall(r"install -D -m \d+ \S+ (\S+)", dry_run(system)[1])
    place(system, *(path.lstrip("/") for path in installed), "var/lib/bound-kiosk/kiosk.sqlite")
    status, shown = dry_run(system, "--uninstall")
    removed = set(" ".join(re.findall(r"rm -r?f (.*)", shown)).split())
    assert status == 0
    assert removed - set(installed) == {"/opt/bound-kiosk", "/var/lib/bound-kiosk-hotspot"}
    assert set(installed) - removed == {"/etc/bound-kiosk/settings.toml"}
    assert re.search(r"systemctl stop .* bound-kiosk-hotspot@\*", shown)


@pytest.mark.parametrize(
    ("architecture", "release", "options", "reason"),
    [
        ("armhf", "bookworm", (), "32-bit system (armhf)"),
        ("riscv64", "trixie", (), "not published for riscv64"),
        ("arm64", "bullseye", (), "needs Python 3.11"),
        ("arm64", "trixie", ("--from", "missing.zip"), "no file or folder called missing.zip"),
        ("arm64", "trixie", ("--from",), "--from needs"),
        ("arm64", "trixie", ("--unistall",), "no option --unistall"),
    ],
)
def test_it_refuses_before_any_step(system, program, architecture, release, options, reason):
    program("dpkg", f"echo {architecture}")
    (system / "etc/os-release").write_text(f"VERSION_CODENAME={release}\n")
    status, shown = dry_run(system, *options)
    assert (status, reason in shown, "==>" in shown) == (1, True, False)


def test_a_desktop_must_be_switched_off_first(system):
    units = system / "etc/systemd/system"
    (units / "display-manager.service").symlink_to("lightdm.service")
    status, shown = dry_run(system)
    assert (status, "set-default multi-user.target" in shown) == (1, True)
    (units / "default.target").symlink_to("multi-user.target")
    assert dry_run(system)[0] == 0


def test_the_first_settings_are_the_defaults_and_their_examples_work(tmp_path):
    shipped = ROOT / "systemd/settings.toml"
    assert load_settings(shipped) == Settings()
    text = re.sub(r"(?m)^# (\w+ = )", r"\1", shipped.read_text())
    (tmp_path / "settings.toml").write_text(text)
    changed = load_settings(tmp_path / "settings.toml")
    for section, examples in tomllib.loads(text).items():
        assert examples
        assert {key: getattr(getattr(changed, section), key) for key in examples} == examples


@pytest.mark.parametrize(
    ("kilobytes", "options", "fetched"),
    [(928000, (), False), (928000, ("--extra",), True), (1890000, (), True)],
)
def test_it_chooses_the_extra_models_by_memory(system, kilobytes, options, fetched):
    place(system, "proc/meminfo")
    (system / "proc/meminfo").write_text(f"MemTotal:  {kilobytes} kB\n")
    _, shown = dry_run(system, *options)
    assert ("model --extra" in shown, "Leaving out" in shown) == (fetched, not fetched)
    assert (" piper -- " in shown) == (kilobytes > 1e6)
