"""The first ten minutes, with keys for the buttons, and then a report."""

import re

from scripts.proofs.vm_proof import devices
from scripts.proofs.vm_proof.guest import Failed, require
from scripts.proofs.vm_proof.image import SPEECH
from scripts.proofs.vm_proof.kiosk import DATA, Kiosk
from tests.support.escpos import decode


def set_up(kiosk: Kiosk) -> str:
    kiosk.run("systemctl stop bound-kiosk; modprobe snd-aloop pcm_substreams=1 && udevadm settle")
    kiosk.run(f"find {DATA} -mindepth 1 -maxdepth 1 -not -name '*model*' -exec rm -r {{}} +")
    paper = devices.plug_in_a_printer(kiosk)
    kiosk.restart()
    kiosk.see("any button", "set-up-first")
    kiosk.press("ret", "f1", "f2", "f3", "f4", "left", "right", "ret", "esc")
    kiosk.see("All eight", "set-up-speaker")
    kiosk.press("ret")
    kiosk.see("Another microphone", "set-up-unheard")
    kiosk.press("right", "ret")
    kiosk.see("Loopback")
    kiosk.type("one")
    kiosk.see("arbiter", "set-up-say")
    for _ in range(3):
        kiosk.speak(SPEECH, 5)
        if "will do" in kiosk.words():
            break
    else:
        raise Failed(f"it says: {kiosk.words()}")
    kiosk.screen("set-up-heard")
    kiosk.press("ret")
    kiosk.see("Is there a printer")
    kiosk.press("ret")
    devices.choose_the_printer(kiosk)
    kiosk.see("Did a ruler")
    page = len(devices.printed(kiosk, paper, 0))
    kiosk.press("ret")
    kiosk.see("Press Oracle")
    kiosk.press("f1")
    kiosk.see("press Spark")
    kiosk.press("f2")
    kiosk.see("kiosk is ready", "set-up-ready")
    decode(devices.printed(kiosk, paper, page)).picture.save(kiosk.folder / "first-spark.png")
    kinds = [each["kind"] for each in kiosk.journal()]
    require(kinds == ["oracle", "spark"], f"the journal has {kinds}")
    return "buttons, speaker, another microphone and a printer, then an Oracle and a printed Spark"


def report(kiosk: Kiosk) -> str:
    devices.plug_in_a_stick(kiosk)
    kiosk.pick("report to stick")
    kiosk.see("secret is in it", "report")
    (kiosk.folder / "report.txt").write_bytes(written := devices.on_stick(kiosk, "*.txt"))
    text = " ".join(written.decode().split())
    for wanted in ("Buttons Good", "Microphone Good", "to the screen Median", r"by Vosk \d"):
        require(re.search(wanted, text), f"it lacks “{wanted}”")
    kiosk.run("cd /root; bound-kiosk doctor --report; grep 'espeak-ng  *[0-9]' bound-kiosk-report*")
    return "one went to a stick from the menu, and one to root's folder from the command line"
