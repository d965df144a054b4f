"""The real installer: in the image's folder, and in the running machine."""

from scripts.proofs.vm_proof.guest import require
from scripts.proofs.vm_proof.image import CHECKOUT, INSTALL, MODEL, WHEELS, Image
from scripts.proofs.vm_proof.kiosk import DATA, SETTINGS, Kiosk

_EVERY_FILE = "find / -xdev -not -type d -printf '%p %s %T@\\n' | sort | sha256sum"
_BROKEN, _PAGE = "/root/broken", "kiosk/phones/server/templates/play.html"


def dry_run(image: Image) -> str:
    before = image.run(_EVERY_FILE).stdout
    for action in ("", "--uninstall"):
        done = image.run(f"{INSTALL} --dry-run {action}")
        require(not done.returncode and "systemctl" in done.stdout, done.stdout)
    require(image.run(_EVERY_FILE).stdout == before, "it changed a file")
    return "neither that of an install nor that of an uninstall changed any file"


def failed_upgrade(image: Image) -> str:
    look = "ls /opt/bound-kiosk; readlink /opt/bound-kiosk/current; bound-kiosk --version && "
    look += f"find {DATA} /etc/systemd/system /usr/local -type f -printf '%p %i %T@\\n' | sort"
    broken = f"cp -r {CHECKOUT} {_BROKEN} && echo '{{% if' >> {_BROKEN}/{_PAGE} && "
    broken += f"PIP_FIND_LINKS={WHEELS} {INSTALL.replace(CHECKOUT, _BROKEN)}"
    before = image.run(look)
    for command, cause in (
        (f"PIP_NO_INDEX=1 {INSTALL}", "Check the network"),
        (broken, "did not load: the page for phones"),
    ):
        done = image.run(command)
        image.run(f"rm -rf {_BROKEN}")
        require(done.returncode and cause in done.stdout, done.stdout)
        after = image.run(look)
        require(not after.returncode and after.stdout == before.stdout, after.stdout)
    return "with no packages, or a broken page, it says so and leaves the old release as it was"


def thirty_two_bits(image: Image) -> str:
    old = Image(image.folder / "i386", image.release)
    old.bootstrap("--variant=essential", "--architectures=i386")
    done = old.run(f"mkdir -p {MODEL}; {INSTALL}")
    require(done.returncode and "32-bit system (i386)" in done.stdout, done.stdout)
    require("==>" not in done.stdout, "it began before it refused")
    return "a real i386 system is refused, with the reason"


def upgrade(kiosk: Kiosk) -> str:
    process = kiosk.playing()
    kiosk.spark()
    journal = kiosk.journal()
    kiosk.run(f"echo '# mine' >> {SETTINGS}")
    old = kiosk.run("readlink /opt/bound-kiosk/current")
    kiosk.run(f"PIP_NO_INDEX=1 PIP_FIND_LINKS={WHEELS} {INSTALL}", patience=3600)
    kiosk.playing(other_than=process)
    kiosk.run(f"grep '# mine' {SETTINGS} && test ! -e /opt/bound-kiosk/{old}")
    require(kiosk.journal() == journal, "the upgrade changed the journal")
    kiosk.spark()
    return "run again beside the running kiosk, it kept the journal and settings, and restarted it"


def restore(kiosk: Kiosk) -> str:
    """The service's user cannot itself reach the folder that the backup is in."""
    journal = kiosk.journal()
    kiosk.run("cd /root && bound-kiosk backup mine.zip")
    kiosk.spark()
    kiosk.run("cd /root && systemctl stop bound-kiosk && bound-kiosk restore --replace mine.zip")
    kiosk.restart()
    require(kiosk.journal() == journal, "the journal is not the backup's")
    kiosk.spark()
    require(not kiosk.run(f"find {DATA} -not -user bound-kiosk"), "some files are not the kiosk's")
    return "a backup in root's own folder was restored, and the kiosk plays on"


def uninstall(kiosk: Kiosk) -> str:
    kiosk.run(f"{INSTALL} --uninstall")
    left = kiosk.run("find /etc /opt /usr/local /media -name '*bound*kiosk*'")
    require(left == "/etc/bound-kiosk", f"it left {left}")
    kiosk.run(f"test -s {DATA}/kiosk.sqlite")
    kiosk.see("login", "uninstalled")
    return "the login prompt is back; the data and settings remain"
