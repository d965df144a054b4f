"""USB sticks, with a folder for the stick and scripts for lsblk and udisksctl.

scripts/proofs/vm_proof does the same with the real programs and an emulated stick.
"""

import json
import zipfile

import pytest

from kiosk.system.stick import sticks
from tests.support.player import DEAL, console, run


def node(path, **given):
    empty = dict.fromkeys(("tran", "fstype", "label", "model", "mountpoint", "parttype"))
    return empty | {"path": path, "size": 8_000_000_000} | given


def usb(path, *parts, **given):
    return node(path, tran="usb", children=list(parts), **given)


class Sockets:
    def __init__(self, folder, program):
        self.folder, self.calls = folder / "stick", folder / "calls"
        self._tmp = folder
        self.folder.mkdir()
        self.calls.touch()
        state = f'$(tail -1 {self.calls} | grep -q "^mount" && echo mounted || echo idle)'
        program("lsblk", f"cat {folder}/{state}.json")
        program("udisksctl", f'echo "$1 $4" >> {self.calls}')
        self.plug()

    def plug(self, *labels):
        for state, place in (("idle", None), ("mounted", str(self.folder))):
            disks = [
                usb(f"/dev/sd{n}", node(f"/dev/sd{n}1", fstype="vfat", label=x, mountpoint=place))
                for n, x in zip("ab", labels, strict=False)
            ]
            (self._tmp / f"{state}.json").write_text(json.dumps({"blockdevices": disks}))

    def files(self, pattern="*"):
        return sorted((self.folder / "Bound Kiosk").glob(pattern))


@pytest.fixture
def sockets(tmp_path, program):
    return Sockets(tmp_path, program)


def outcome(hands):
    hands.until(lambda: hands.panel.view.card.verdict != "Copying")
    return hands.panel.view.card


def test_only_a_stick_that_can_take_files_is_offered(program):
    efi = "c12a7328-f81f-11d2-ba4b-00a0c93ec93b"
    disks = [
        node("/dev/mmcblk0", children=[node("/dev/mmcblk0p1", fstype="vfat")]),
        usb("/dev/sda", node("/dev/sda1", fstype="vfat"), node("/dev/sda2", mountpoint="/")),
        usb(
            "/dev/sdb",
            node("/dev/sdb1", fstype="vfat", parttype=efi),
            node("/dev/sdb2", fstype="exfat", label="TALES"),
        ),
        usb("/dev/sdc", fstype="vfat", model="Cruzer  "),
        usb("/dev/sdd", fstype="iso9660"),
    ]
    program("lsblk", f"echo '{json.dumps({'blockdevices': disks})}'")
    assert [each[:2] for each in sticks()] == [("/dev/sdb2", "TALES"), ("/dev/sdc", "Cruzer")]


def test_an_export_is_the_command_lines_and_overwrites_nothing(box, sockets, tmp_path):
    console(tmp_path / "data", ["play as wren", *DEAL])
    sockets.plug("TALES")
    hands = box()
    for _ in range(2):
        hands.command("export to stick")
        assert outcome(hands).verdict == "Copied"
    assert "You can pull the stick out" in hands.text
    assert sockets.calls.read_text() == "mount /dev/sda1\nunmount /dev/sda1\n" * 2
    assert len(sockets.files()) == 4
    for suffix, kind in (("md", "markdown"), ("json", "json")):
        wanted = run("export", "--format", kind, "--data", tmp_path / "data").stdout
        assert {f.read_text().strip() for f in sockets.files(f"*.{suffix}")} == {wanted.strip()}


@pytest.mark.parametrize("card", ["sound", "read-only"])
def test_a_backup_on_the_chosen_stick_restores_the_latest_turn(box, sockets, tmp_path, card):
    sockets.plug("PHOTOS", "TALES")
    hands = box()
    if card == "read-only":
        hands.kiosk.play._data.leave_disk("The disk is read-only")
        hands.kiosk.play._data.regain_disk = lambda: False
    hands.press("spark")
    assert ("read-only. Play goes on" in hands.text) == (card == "read-only")
    word = hands.kiosk._reply.result["word"]
    hands.command("backup to stick")
    hands.choose("TALES")
    assert outcome(hands).verdict == "Copied"
    assert sockets.calls.read_text() == "mount /dev/sdb1\nunmount /dev/sdb1\n"
    (backup,) = sockets.files()
    assert zipfile.is_zipfile(backup)
    assert run("restore", backup, "--data", tmp_path / "new").returncode == 0
    assert word in run("export", "--data", tmp_path / "new").stdout
    vars(hands.kiosk.play._data).pop("regain_disk", None)  # so that it can close with all saved


def test_each_fault_is_named(box, sockets, program):
    hands = box()
    hands.command("backup to stick")
    assert "No USB stick was found" in hands.text

    sockets.plug("TALES")
    (sockets.folder / "Bound Kiosk").touch()
    hands.command("backup to stick")
    assert "cannot be written to: File exists" in outcome(hands).detail
    assert sockets.calls.read_text().endswith("unmount /dev/sda1\n")

    program("udisksctl", "echo 'Error mounting: GDBus.Error: wrong fs type' >&2; exit 1")
    hands.command("export to stick")
    assert outcome(hands).detail == "The stick cannot be opened: wrong fs type."

    program("lsblk", "echo 'lsblk: failed to access sysfs' >&2; exit 1")
    hands.command("export to stick")
    assert "failed to access sysfs" in hands.text


def test_a_backup_is_imported_from_a_stick_by_the_buttons(box, sockets):
    sockets.plug("TALES")
    hands = box()
    hands.press("spark")
    hands.command("backup to stick")
    assert outcome(hands).verdict == "Copied"
    hands.type("undo")
    hands.type("yes")
    hands.command("import from stick")
    hands.press("ok")
    assert "is here already" in hands.text
    assert sockets.calls.read_text().endswith("unmount /dev/sda1\n")


def test_packs_and_tables_come_in_from_a_stick_by_the_buttons(box, sockets):
    files = {
        "salt.toml": '[[track]]\nname = "Thirst"\nboxes = 5',
        "Bound Kiosk/Tables/sea/weather.txt": "Rain\nFog",
        "tables/broken.txt": "1 a\n3 b",
        "Taxes/letter.txt": "Dear Sir",
    }
    for name, text in files.items():
        (sockets.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (sockets.folder / name).write_text(text)
    sockets.plug("TALES")
    hands = box()
    hands.command("tables from stick")
    card = hands.panel.view.card
    assert card.verdict == "Two files copied"
    assert card.rows[0].text == "broken.txt, line 2: nothing covers 2."
    assert sockets.calls.read_text().endswith("unmount /dev/sda1\n")
    hands.command("use pack")
    hands.press("ok")
    hands.command("mark track")
    assert hands.panel.view.card.verdict == "Thirst 1 of 5"
    hands.type("roll on weather")
    assert hands.panel.view.card.verdict in ("Rain", "Fog")


def test_a_report_goes_to_the_stick_with_the_tests_by_hand(box, sockets):
    sockets.plug("TALES")
    hands = box()
    hands.command("test the speaker")
    hands.choose("no")
    hands.command("report to stick")
    hands.until(lambda: hands.panel.view.card.verdict == "Copied")
    (text,) = (" ".join(each.read_text().split()) for each in sockets.files())
    assert "Buttons Not tried. Speaker FAILED." in text
    assert "Draw, to the screen Median" in text
