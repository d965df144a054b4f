"""The Pi's own processor: a Cortex-A72, which runs today's release over the last one."""

import json
from urllib.parse import urlsplit

from scripts.proofs.vm_proof.guest import Failed, require
from scripts.proofs.vm_proof.image import CHECKOUT, NOTE, OLD_EXPORT, SPEECH
from scripts.proofs.vm_proof.kiosk import DATA, Kiosk
from tests.store.test_saves import holds
from tests.support.phones import Phone

_GROUP = "/sys/fs/cgroup/system.slice/bound-kiosk.service"
_HIDDEN = "Never count your coins"


def processor(kiosk: Kiosk) -> str:
    kiosk.playing()
    require("0xd08" in kiosk.run("grep 'CPU part' /proc/cpuinfo"), "it is no Cortex-A72")
    versions = kiosk.run(
        "cd /opt/bound-kiosk/current; bin/python -V; "
        "ls lib/*/site-packages | sed -n 's/^\\(onnxruntime\\|vosk\\)-\\(.*\\).dist-info/\\1 \\2/p'"
    )
    return f"{kiosk.unit('StatusText')} {', '.join(versions.splitlines())}"


def upgrade(kiosk: Kiosk) -> str:
    then = json.loads(kiosk.run(f"cat {OLD_EXPORT}"))
    require(holds(json.loads(kiosk.run("bound-kiosk export --format json")), then), "it differs")
    kiosk.run(f"test -s {DATA}/backups/format-3.sqlite")
    kiosk.type("hold mundane against hold mundane")
    kiosk.see("Exchange 2", f"{kiosk.disk.stem}-fight")
    for line in ("cancel", "end fight", "yes", "cancel"):
        kiosk.type(line)
    return f"the old campaign's {len(then['journal'])} entries are whole, and its fight went on"


def lighter(kiosk: Kiosk) -> str:
    """This processor does one instruction in each nanosecond, whatever a real Pi would do."""
    kiosk.press("esc")  # the tour, under which any news would wait
    timed = f"grep -o 'too_slow.:.[^]]*.' {DATA}/box.json"
    kiosk.run(f"until {timed}; do sleep 2; done", patience=3600)
    if not (slow := json.loads(kiosk.run(f"cat {DATA}/box.json"))["too_slow"]):
        return "it found itself quick enough for both models"
    kiosk.see("too slow for", f"{kiosk.disk.stem}-lighter")
    return f"it found itself too slow for {' and '.join(slow)}, and said so"


def button(kiosk: Kiosk) -> str:
    kiosk.spark()
    return "F2 gave a Spark"


def sentence(kiosk: Kiosk) -> str:
    kiosk.run("modprobe snd-aloop pcm_substreams=1 && udevadm settle")
    kiosk.pick("choose microphone")
    kiosk.see("Loopback")
    kiosk.type("one")
    kiosk.see("arbiter")
    _speak(kiosk, SPEECH, "oracle")
    return f"synthetic speech gave “{kiosk.journal()[-1]['text']}”; {_memory(kiosk)}"


def note(kiosk: Kiosk) -> str:
    _speak(kiosk, NOTE, "note")
    words = kiosk.journal()[-1]["text"]
    require("bone" in words.lower(), f"it wrote “{words}”")
    hearer = "Moonshine" if "judge" in kiosk.run(_each("cat /proc/$p/cmdline")) else "Vosk"
    return f"{hearer} wrote “{words}”; {_memory(kiosk)}"


def phone(kiosk: Kiosk) -> str:
    """The machine's one network card leads only to a loopback port of this computer."""
    kiosk.run(
        "card=$(ls /sys/class/net | grep -vx lo); ip link set $card up; "
        "ip address add 10.0.2.15/24 dev $card; ip route add default via 10.0.2.2"
    )
    kiosk.type("phones on")
    kiosk.until("ss -ltn | grep -q LISTEN")
    kiosk.type("pair the gm")
    kiosk.see("Scan it", f"{kiosk.disk.stem}-pairing")
    link = urlsplit(kiosk.scan())
    require(link.hostname == "10.0.2.15", f"the code leads to {link.geturl()}")
    kiosk.phone = Phone(f"http://127.0.0.1:{kiosk.port}{link.path}", patience=900).paired()
    kiosk.phone.say("I cross the yard in the rain")
    require(kiosk.journal()[-1]["kind"] == "narration", "the narration did not arrive")
    return f"paired by the code on the screen, for {link.netloc}, it narrated"


def sealed_slip(kiosk: Kiosk) -> str:
    """It follows `phone`."""
    slips = f"$(ls {DATA}/paper | grep -c sealed-binding)"
    before = kiosk.run(f"echo {slips}")
    kiosk.phone.say("table mode")
    kiosk.phone.do("deal", entity="The Clerk", want="Ink", binding=_HIDDEN)
    kiosk.phone.send("answer", {"choice": "yes"})
    kiosk.until(f"(( {slips} > {before} ))")
    kiosk.see("Sealed", f"{kiosk.disk.stem}-sealed")
    require(_HIDDEN not in kiosk.run("bound-kiosk export"), "the export holds the secret")
    return f"a Binding written on the phone was sealed, and its slip drawn; {_memory(kiosk)}"


def one_gigabyte(kiosk: Kiosk) -> str:
    """The installer's choice, and then the kiosk as that would leave it."""
    plan = kiosk.run(f"{CHECKOUT}/scripts/install --dry-run")
    require("Leaving out the extra models" in plan, "the installer would fetch the extra models")
    kiosk.run(f"systemctl stop bound-kiosk; rm -r {DATA}/extra-models")
    kiosk.restart()
    return "the installer leaves out the extra models"


def no_crash(kiosk: Kiosk) -> str:
    deaths = "illegal instr|code=(killed|dumped)|out of memory|WARNING kiosk.system|ERROR kiosk"
    log = kiosk.run(f"(journalctl -b; cat {DATA}/kiosk.log) | grep -Ei '{deaths}'", check=False)
    require(not log and kiosk.unit("NRestarts") == "0", log or "it was restarted")
    free = kiosk.run("grep MemAvailable /proc/meminfo").split()[1]
    return f"no illegal instruction, restart or error; {int(free) // 1024} MB are still available"


def _speak(kiosk: Kiosk, file: str, command: str) -> None:
    answered = f"(( $(grep -c 'turn: {command}$' {DATA}/kiosk.log) > {kiosk.answered(command)} ))"
    for _ in range(3):
        kiosk.speak(file, 8)
        wait = f"for _ in {{1..45}}; do {answered} && echo heard && exit; sleep 1; done"
        if kiosk.run(wait, check=False, patience=3600):
            return
    raise Failed("it was not answered")


def _each(command: str) -> str:
    return f"for p in $(cat {_GROUP}/cgroup.procs); do {command}; done"


def _memory(kiosk: Kiosk) -> str:
    sizes = kiosk.run(_each("grep '^Pss:' /proc/$p/smaps_rollup"), check=False).split()[1::3]
    return f"{sum(int(each) for each in sizes if each.isdecimal()) // 1024} MB, PSS"
