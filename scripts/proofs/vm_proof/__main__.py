"""Installs the kiosk into a Debian image, boots it with no network, and tries it.

Run it as root on x86-64 Debian, from the project's folder. With no PARTS, it runs them all.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import click

from scripts.proofs.vm_proof import arm, console, devices, first_start, hotspot, installer, service
from scripts.proofs.vm_proof.guest import Failed
from scripts.proofs.vm_proof.image import Image
from scripts.proofs.vm_proof.kiosk import Kiosk
from scripts.proofs.vm_proof.power_cuts import Plan, power_cuts

NEEDS = {
    "mmdebstrap": "mmdebstrap",
    "arch-test": "arch-test",
    "qemu-system-x86_64": "qemu-system-x86",
    "mke2fs": "e2fsprogs",
    "mkfs.vfat": "dosfstools",
    "mcopy": "mtools",
    "tesseract": "tesseract-ocr",
    "flite": "flite",
    "qemu-system-aarch64": "qemu-system-arm",
    "qemu-aarch64-static": "qemu-user-static binfmt-support",
    "zbarimg": "zbar-tools",
}
# Each of these is one boot of a fresh disk.
BOOTS = {
    "service": (
        *(service.monitor, service.boot, service.turn, service.kill, service.hang),
        *(service.settings, service.shut_down),
    ),
    "devices": (
        *(devices.speaker, devices.printer, devices.stick, devices.voice, devices.doctor),
        devices.read_only,
    ),
    "console": (
        *(console.cards, console.touch, console.raw_speaker, console.vsync),
        console.turned_touch,
    ),
    "hotspot": (
        *(hotspot.raised_by_buttons, hotspot.phone_joins_and_pairs, hotspot.switched_off),
        *(hotspot.home_is_put_back, hotspot.no_more_rights),
    ),
    "first-start": (first_start.set_up, first_start.report),
    "upkeep": (installer.upgrade, installer.restore, installer.uninstall),
}
_PLAY = (arm.button, arm.sentence, arm.note, arm.phone, arm.sealed_slip, arm.no_crash)
# Likewise on Arm, with so many megabytes.
ARM_BOOTS = {
    "arm": (2048, (arm.processor, arm.lighter, arm.upgrade, *_PLAY)),
    "arm-1gb": (1024, (arm.one_gigabyte, arm.upgrade, *_PLAY)),
}
PARTS = ("power-cuts", *BOOTS, "installer", *ARM_BOOTS)


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--release", type=click.Choice(["bookworm", "trixie"]), default="bookworm")
@click.option("--folder", type=Path, default="build/vm", help="For the image and screenshots.")
@click.option("--cuts", type=click.IntRange(1), default=10, help="How often to cut the power.")
@click.option("--seed", default=1, help="For the moments of the cuts.")
@click.option("--jobs", type=click.IntRange(1), default=1, help="How many parts to run at once.")
@click.option("--reuse", is_flag=True, help="Boot the last run's image, without installing again.")
def main(
    parts: tuple[str, ...], release: str, folder: Path, cuts: int, seed: int, jobs: int, reuse: bool
) -> None:
    if os.geteuid():
        sys.exit("Building the image needs root.")
    if missing := [package for tool, package in NEEDS.items() if not shutil.which(tool)]:
        sys.exit(f"First run: apt-get install {' '.join(missing)}")
    if {*ARM_BOOTS} & {*(parts or PARTS)} and subprocess.call(["arch-test", "arm64"]):
        sys.exit("First run: update-binfmts --enable qemu-aarch64")
    image = Image(folder.resolve() / release, release)
    pi = Image(folder.resolve() / f"{release}-arm64", release, arm=True)
    for each in {pi if part in ARM_BOOTS else image for part in parts or PARTS}:
        if not (reuse and each.disk.exists()):
            each.build()

    def run(part: str) -> bool:
        if part in ARM_BOOTS:
            megabytes, plays = ARM_BOOTS[part]
            with Kiosk(pi, pi.fresh_disk(part), megabytes=megabytes) as kiosk:
                return _report(kiosk, *plays)
        if part == "installer":
            trials = (installer.dry_run, installer.failed_upgrade, installer.thirty_two_bits)
            return _report(image, *trials)
        start = partial(Kiosk, image, image.fresh_disk(part))
        if part == "power-cuts":
            return _report(Plan(partial(start, sound=False), cuts, seed), power_cuts)
        with start(monitor=part != "service", empty_cards=part == "console") as kiosk:
            return _report(kiosk, *BOOTS[part])

    with ThreadPoolExecutor(jobs) as pool:
        passed = list(pool.map(run, parts or PARTS))
    click.echo(f"The screenshots are in {folder}.")
    sys.exit(0 if all(passed) else "Some trials failed.")


def _report(subject: object, *trials: Callable[[Any], str]) -> bool:
    passed = True
    for trial in trials:
        name = trial.__name__.replace("_", " ")
        try:
            click.echo(f"ok      {name}: {trial(subject)}")
        except Failed as failure:
            click.echo(f"FAILED  {name}: {failure}")
            passed = False
    return passed


main()
