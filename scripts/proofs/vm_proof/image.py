"""A Debian system in a folder, the real installer run inside it, and a disk made from it."""

import os
import shlex
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import platformdirs

from kiosk.common import extra_models
from scripts.tools.fetch_test_model import fetch
from tests.support.speech import recording

PROJECT = Path(__file__).resolve().parents[3]
# What Raspberry Pi OS Lite has before the installer runs, as far as the kiosk cares.
BASE = "systemd-sysv,udev,dbus,kmod,ca-certificates,e2fsprogs,iproute2"
BASE += ",network-manager,wpasupplicant,wireless-regdb"
SHIPPED = (
    "pyproject.toml",
    "README.md",
    "requirements",
    "kiosk",
    "assets",
    "docs",
    "hardware",
    "systemd",
    "scripts",
)
CHECKOUT, MODEL, AUTHORITIES = "/root/bound-kiosk", "/root/model", "/root/authorities.crt"
WHEELS, SPEECH = "/root/wheels", "/root/oracle-likely.wav"
NOTE, EXTRA_MODELS = "/root/note.wav", "/root/extra-models"
INSTALL = f"{CHECKOUT}/scripts/install --from {MODEL} --no-extra"
LAST_RELEASE, OLD_EXPORT = "8f7fa8d", "/root/old-export.json"
# It stops in mid-fight, with a seal unbroken.
_OLD_GAME = (
    *("play as wren", "spark", "note: the ferry is late", "desperate deal", "The Lodger", "A room"),
    *("Never sleep indoors", "Always accept a gift", "Refuse every fare", "yes"),
    *("quick fight", "hold mundane against hold mundane"),
)
_OLD_DICE = "3,3,4,5,4,3,3,3,3,3,3,3"


class Image:
    """Kept between runs, so that a second run is quicker."""

    def __init__(self, folder: Path, release: str, arm: bool = False) -> None:
        """An Arm one gets the last release and a campaign, and then today's with every model."""
        self.folder, self.release, self.arm = folder, release, arm
        self.tree, self.disk = folder / "tree", folder / "installed.img"
        self.kernel, self.initrd = self.tree / "vmlinuz", self.tree / "initrd.img"

    def build(self) -> None:
        architecture = "arm64" if self.arm else "amd64"
        self.bootstrap(
            *("--variant=apt", f"--architectures={architecture}", f"--setup-hook={_LEAN}"),
            f"--include=linux-image-{architecture},{BASE}",
        )
        self._install()
        self._make_disk()

    def bootstrap(self, *options: str) -> None:
        """The bare system, with a copy of the project in it."""
        if not self.tree.exists():
            part = self.tree.with_suffix(".part")
            shutil.rmtree(part, ignore_errors=True)
            part.mkdir(parents=True)
            command = ["mmdebstrap", "--quiet", *options, self.release, part]
            subprocess.run([*_ALONE, *command], check=True, env=os.environ | _PI_4)
            part.rename(self.tree)
        checkout = self._at(CHECKOUT)
        shutil.rmtree(checkout, ignore_errors=True)
        checkout.mkdir()
        subprocess.run(["cp", "-r", *(PROJECT / name for name in SHIPPED), checkout], check=True)

    def fresh_disk(self, name: str) -> Path:
        disk = self.folder / f"{name}.img"
        subprocess.run(["cp", "--sparse=always", self.disk, disk], check=True)
        return disk

    def _install(self) -> None:
        shutil.copytree(fetch(), self._at(MODEL), dirs_exist_ok=True)
        # It reaches the package registries in the way that this computer does.
        shutil.copyfile("/etc/resolv.conf", self._at("/etc/resolv.conf"))
        shutil.copyfile(ssl.get_default_verify_paths().cafile or _SYSTEM, self._at(AUTHORITIES))
        shutil.copyfile(recording("arbiter, oracle likely"), self._at(SPEECH))
        if self.arm:
            self._upgrade()
            return
        self._must(INSTALL)
        self._must(
            "apt-get install -y -qq --no-install-recommends busybox"
        )  # a phone's DHCP client
        # With something in the journal it goes straight to play. `first_start` wipes this.
        self._must("echo 'note: installed' | bound-kiosk console")
        # So that the installer can be run again in the machine, which has no network.
        shutil.rmtree(self._at(WHEELS), ignore_errors=True)
        self._must(
            f"cd {CHECKOUT}/requirements && /opt/bound-kiosk/current/bin/pip download --quiet "
            "--no-deps --use-pep517 --no-build-isolation --only-binary :all: --no-binary srt "
            f"--dest {WHEELS} -r build.txt -r kiosk.txt -r piper.txt"
        )

    def install_the_last_release(self) -> None:
        cached = platformdirs.user_cache_path("bound-kiosk") / "extra-models"
        for model in (*extra_models.EXTRA_MODELS, extra_models.VOICE):
            model.install(cached)
        shutil.copytree(cached, self._at(EXTRA_MODELS), dirs_exist_ok=True)
        if self._at(OLD_EXPORT).exists():
            return
        (old := self._at("/root/old")).mkdir(exist_ok=True)
        files = subprocess.check_output(["git", "archive", LAST_RELEASE], cwd=PROJECT)
        subprocess.run(["tar", "-x", "-C", old], input=files, check=True)
        self._must(f"/root/old/scripts/install --from {MODEL} --extra-from {EXTRA_MODELS}")
        lines = shlex.join(_OLD_GAME)
        self._must(f"printf '%s\\n' {lines} | bound-kiosk console --dice {_OLD_DICE}")
        self._must(f"bound-kiosk export --format json --output {OLD_EXPORT}")

    def _upgrade(self) -> None:
        self.install_the_last_release()
        self._must(INSTALL.replace("--no-extra", f"--extra-from {EXTRA_MODELS}"))
        shutil.copyfile(recording("arbiter, note, the key is made of bone"), self._at(NOTE))
        shutil.copyfile(recording("arbiter, is the door locked, unlikely"), self._at(SPEECH))

    def _must(self, command: str) -> None:
        done = self.run(command)
        if done.returncode:
            sys.exit(f"{done.stdout}\nIn the image, this failed: {command}")

    def run(self, command: str) -> subprocess.CompletedProcess[str]:
        """The command sees only the tree: it has its own root, mounts and processes."""
        passed = ("PIP_INDEX_URL", "http_proxy", "https_proxy")
        environment = {name: os.environ[name] for name in passed if name in os.environ} | {
            "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "HOME": "/root",
            "LANG": "C.UTF-8",
            "PIP_CERT": AUTHORITIES,
            **_PI_4,
        }
        inside = [*_ALONE, f"--root={self.tree}", "--mount-proc=/proc", "sh", "-c", command]
        return subprocess.run(
            inside, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )

    def _make_disk(self) -> None:
        self._at("/etc/fstab").write_text("/dev/vda / ext4 defaults,noatime 0 1\n")
        self._at("/etc/hostname").write_text("kiosk\n")
        self._must("systemctl --quiet mask e2scrub_reap.service")
        self.disk.unlink(missing_ok=True)
        subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", self.tree, self.disk, "4G"], check=True)

    def _at(self, path: str) -> Path:
        return self.tree / path.lstrip("/")


# For the Arm programs that run in the tree. QEMU's own processor would hide illegal instructions.
_PI_4 = {"QEMU_CPU": "cortex-a72"}
_ALONE = ("unshare", "--mount", "--pid", "--fork", "--kill-child")
# A small initrd saves much of each emulated boot.
_LEAN = """cd "$1"; mkdir -p etc/initramfs-tools/conf.d usr/share/initramfs-tools/modules.d
echo MODULES=list > etc/initramfs-tools/conf.d/lean
printf '%s\\n' virtio_pci virtio_blk ext4 > usr/share/initramfs-tools/modules.d/lean"""
_SYSTEM = "/etc/ssl/certs/ca-certificates.crt"
