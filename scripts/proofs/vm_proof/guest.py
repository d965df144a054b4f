"""A running virtual machine: its screen, its keyboard, its sockets for USB, and a root shell."""

import json
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, Self, TypeVar

from PIL import Image

from scripts.proofs.vm_proof.image import Image as System

PATIENCE = 900  # seconds: emulated, everything is many times slower
_KEYS = {" ": "spc", ":": "shift-semicolon", "\n": "ret"}

Result = TypeVar("Result")


class Failed(Exception):
    """The kiosk did not do what the proof asks of it."""


def require(held: object, what: str) -> None:
    if not held:
        raise Failed(what)


def wait_until(condition: Callable[[], Result], what: str, pause: float = 0.5) -> Result:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        require(time.monotonic() < deadline, f"timed out waiting for {what}")
        time.sleep(pause)
    return result


class Guest:
    """It cannot reach any network. Leaving the `with` block cuts its power."""

    def __init__(
        self,
        system: System,
        disk: Path,
        monitor: bool = True,
        sound: bool = True,
        empty_cards: bool = False,
        megabytes: int = 1024,
    ) -> None:
        self.folder, self.disk = system.folder, disk
        self._scratch = tempfile.TemporaryDirectory(prefix="kiosk-vm-")
        self._here = here = Path(self._scratch.name)
        self.watched = here / "watched"
        """Whatever the guest writes to /dev/ttyS2, which a power cut cannot take back."""
        self.heard = here / "speaker.wav"
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
            """On this computer. It leads to the phones' page in an Arm machine."""
        options = "root=/dev/vda ro quiet systemd.debug_shell=ttyS1 "
        options += "console=ttyAMA0 " if system.arm else "console=ttyS0 "
        # With fixed addresses, QEMU need not translate each library again for each process.
        options += "norandmaps mitigations=off cryptomgr.notests systemd.getty_auto=no "
        options += "" if monitor else "video=Virtual-1:d"
        cards = "-device virtio-vga,id=screen,xres=800,yres=480"
        if empty_cards:
            cards = f"-device virtio-gpu-pci {cards} -device virtio-gpu-pci"
            options += " video=Virtual-1:d video=Virtual-3:d"
        usb = f"-device qemu-xhci -audiodev wav,id=room,path={self.heard}"
        usb += " -device usb-audio,audiodev=room"
        shell = f"-chardev socket,id=shell,path={here}/shell,server=on,wait=off"
        # Silero's library needs AVX2, but Mesa crashes on QEMU 7.2's emulation of it.
        options += "" if system.arm else " systemd.setenv=GALLIUM_OVERRIDE_CPU_CAPS=sse4.1"
        machine = f"""
            qemu-system-x86_64 -machine q35,sata=off,smbus=off,vmport=off -cpu max
            -nic none {cards} -serial file:{here}/console {shell} -serial chardev:shell
            -serial file:{self.watched}
        """
        if system.arm:
            machine = f"""
                qemu-system-aarch64 -machine virt -cpu cortex-a72 -device virtio-keyboard-pci
                -netdev user,id=lan,restrict=on,hostfwd=tcp:127.0.0.1:{self.port}-:8080
                -device virtio-net-pci,netdev=lan,romfile= {cards.replace("vga", "gpu-pci")}
                -serial file:{here}/console {shell} -chardev null,id=spare
                -device pci-serial-2x,chardev1=spare,chardev2=shell
            """
        # Its clock counts instructions, so the kiosk's deadlines hold on a busy computer too.
        command = f"""
            {machine} -m {megabytes} -display none -vga none -no-reboot -accel tcg -icount shift=0
            -nodefaults {usb if sound else ""} -qmp unix:{here}/qmp,server=on,wait=off
        """.split()
        command += ["-kernel", str(system.kernel), "-initrd", str(system.initrd)]
        command += ["-append", options, "-drive", f"file={disk},format=raw,if=virtio"]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        self._marks = count()
        try:
            self._shell, self._monitor = self._connect("shell"), self._connect("qmp")
            self._answers = self._monitor.makefile()
            self.order("qmp_capabilities")
            self._greet()
        except BaseException:
            self.cut_power()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cut_power()
        for each in (self._answers, self._monitor, self._shell):
            each.close()
        self._scratch.cleanup()

    def cut_power(self) -> None:
        self.process.kill()
        self.process.wait()

    def run(self, command: str, check: bool = True, patience: float = 0) -> str:
        mark = next(self._marks)
        line = f"echo '<'{mark}'>'; ( {command} ) </dev/null 2>&1 | cat; "
        self._shell.sendall(f"{line}echo '</'{mark} ${{PIPESTATUS[0]}}'>'\n".encode())
        found = self._read(rf"<{mark}>\n(.*)</{mark} (\d+)>", patience or PATIENCE)
        require(found, f"no answer to: {command}")
        assert found
        require(not check or found[2] == "0", f"{command}: {found[1]}")
        return found[1].strip()

    def order(self, name: str, **arguments: Any) -> Any:
        self._monitor.sendall(json.dumps({"execute": name, "arguments": arguments}).encode())
        for line in self._answers:
            answer = json.loads(line)
            require("error" not in answer, f"{name}: {answer}")
            if "return" in answer:
                return answer["return"]
        raise Failed("the machine has stopped")

    def press(self, *keys: str) -> None:
        for key in keys:
            chord = [{"type": "qcode", "data": part} for part in key.split("-")]
            self.order("send-key", keys=chord, **{"hold-time": 20})
            time.sleep(0.06)

    def type(self, line: str) -> None:
        self.press(*(_KEYS.get(letter, letter) for letter in f"{line}\n"))

    def screen(self, keep: str = "") -> Image.Image:
        self.order("screendump", device="screen", filename=os.fspath(self._here / "screen.ppm"))
        with Image.open(self._here / "screen.ppm") as file:
            picture = file.convert("RGB")
        if keep:
            picture.save(self.folder / f"{keep}.png")
        return picture

    def _connect(self, name: str) -> socket.socket:
        line = socket.socket(socket.AF_UNIX)

        def connected() -> bool:
            require(self.process.poll() is None, "qemu did not start")
            return line.connect_ex(os.fspath(self._here / name)) == 0

        wait_until(connected, "qemu", 0.05)
        line.settimeout(PATIENCE)
        return line

    def _greet(self) -> None:
        def answers() -> object:
            self._shell.sendall(b"stty -echo; PS1=; set +o emacs +o history; echo re''ady\n")
            return self._read("ready", 2)

        wait_until(answers, "the machine to boot")

    def _read(self, pattern: str, patience: float) -> re.Match[str] | None:
        received, deadline = b"", time.monotonic() + patience
        while (left := deadline - time.monotonic()) > 0:
            self._shell.settimeout(left)
            try:
                more = self._shell.recv(65536)
            except TimeoutError:
                break
            require(more, "the machine has stopped")
            received += more.replace(b"\r", b"")
            if found := re.search(pattern, received.decode(errors="replace"), re.DOTALL):
                return found
        return None
