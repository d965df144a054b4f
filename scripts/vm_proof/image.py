"""A Debian system in a folder, the real installer run inside it, and a disk made from it."""

import os
import shutil
import ssl
import subprocess
from pathlib import Path

from scripts.fetch_test_model import fetch
from tests.support.speech import recording

PROJECT = Path(__file__).resolve().parents[2]
# What Raspberry Pi OS Lite has before the installer runs, as far as the kiosk cares.
BASE = "linux-image-amd64,systemd-sysv,udev,dbus,kmod,ca-certificates,e2fsprogs"
SHIPPED = ("pyproject.toml", "README.md", "kiosk", "assets", "docs", "hardware", "systemd")
CHECKOUT, MODEL, AUTHORITIES = "/root/bound-kiosk", "/root/model", "/root/authorities.crt"
WHEELS, SPEECH = "/root/wheels", "/root/oracle-likely.wav"


class Image:
    """Kept between runs, so that a second run is quicker."""

    def __init__(self, folder: Path, release: str) -> None:
        self.release, self.tree, self.disk = release, folder / "tree", folder / "disk.img"
        self.kernel, self.initrd = self.tree / "vmlinuz", self.tree / "initrd.img"

    def bootstrap(self) -> None:
        if self.tree.exists():
            return
        part = self.tree.with_suffix(".part")
        shutil.rmtree(part, ignore_errors=True)
        command = ["mmdebstrap", "--quiet", "--variant=apt", f"--include={BASE}", self.release]
        subprocess.run([*_ALONE, *command, part], check=True)
        part.rename(self.tree)

    def install(self) -> None:
        checkout = self._at(CHECKOUT)
        shutil.rmtree(checkout, ignore_errors=True)
        checkout.mkdir()
        sources = [PROJECT / name for name in (*SHIPPED, "scripts")]
        subprocess.run(["cp", "-r", *sources, checkout], check=True)
        shutil.copytree(fetch(), self._at(MODEL), dirs_exist_ok=True)
        # It reaches the package registries in the way that this computer does.
        shutil.copyfile("/etc/resolv.conf", self._at("/etc/resolv.conf"))
        shutil.copyfile(ssl.get_default_verify_paths().cafile or _SYSTEM, self._at(AUTHORITIES))
        self._inside(f"{CHECKOUT}/scripts/install", "--from", MODEL)
        # So that the installer can be run again in the machine, which has no network.
        shutil.rmtree(self._at(WHEELS), ignore_errors=True)
        pip = "/opt/bound-kiosk/current/bin/pip"
        options = ("--quiet", "--use-pep517", "--wheel-dir", WHEELS)
        self._inside(pip, "wheel", *options, CHECKOUT, "setuptools")
        shutil.copyfile(recording("arbiter, oracle likely"), self._at(SPEECH))

    def _inside(self, *command: str) -> None:
        """The command sees only the tree: it has its own root, mounts and processes."""
        passed = ("PIP_INDEX_URL", "http_proxy", "https_proxy")
        environment = {name: os.environ[name] for name in passed if name in os.environ} | {
            "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "HOME": "/root",
            "LANG": "C.UTF-8",
            "PIP_CERT": AUTHORITIES,
        }
        inside = [*_ALONE, f"--root={self.tree}", "--mount-proc=/proc"]
        subprocess.run([*inside, *command], check=True, env=environment)

    def make_disk(self) -> None:
        self._at("/etc/fstab").write_text("/dev/vda / ext4 defaults,noatime 0 1\n")
        self._at("/etc/hostname").write_text("kiosk\n")
        self.disk.unlink(missing_ok=True)
        subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", self.tree, self.disk, "4G"], check=True)

    def _at(self, path: str) -> Path:
        return self.tree / path.lstrip("/")


_ALONE = ("unshare", "--mount", "--pid", "--fork", "--kill-child")
_SYSTEM = "/etc/ssl/certs/ca-certificates.crt"
