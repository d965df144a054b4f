"""Installs the kiosk into a Debian image, boots it with no network, and tries it.

Run it as root on x86-64 Debian, from the project's folder: .venv/bin/python -m scripts.vm_proof
"""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from scripts.vm_proof import trials
from scripts.vm_proof.guest import Failed
from scripts.vm_proof.image import Image
from scripts.vm_proof.kiosk import Kiosk
from scripts.vm_proof.power_cuts import power_cuts

NEEDS = {
    "mmdebstrap": "mmdebstrap",
    "qemu-system-x86_64": "qemu-system-x86",
    "mke2fs": "e2fsprogs",
    "mkfs.vfat": "dosfstools",
    "mcopy": "mtools",
    "tesseract": "tesseract-ocr",
    "flite": "flite",
}
FIRST_BOOT = (
    *(trials.monitor, trials.boot, trials.turn, trials.kill, trials.hang, trials.voice),
    *(trials.printer, trials.doctor, trials.stick, trials.settings, trials.upgrade),
    trials.shut_down,
)


@click.command(help=__doc__)
@click.option("--release", type=click.Choice(["bookworm", "trixie"]), default="bookworm")
@click.option("--folder", type=Path, default="build/vm", help="For the image and screenshots.")
@click.option("--cuts", type=click.IntRange(1), default=10, help="How often to cut the power.")
@click.option("--seed", default=1, help="For the moments of the cuts.")
@click.option("--kvm", is_flag=True, help="Use the processor's own virtualisation: much quicker.")
def main(release: str, folder: Path, cuts: int, seed: int, kvm: bool) -> None:
    if os.geteuid():
        sys.exit("Building the image needs root.")
    if missing := [package for tool, package in NEEDS.items() if not shutil.which(tool)]:
        sys.exit(f"First run: apt-get install {' '.join(missing)}")
    folder = folder.resolve() / release
    folder.mkdir(parents=True, exist_ok=True)
    image = Image(folder, release)
    image.bootstrap()
    image.install()
    image.make_disk()

    start = partial(Kiosk, image, kvm=kvm)
    with start("video=Virtual-1:d") as kiosk:
        for trial in FIRST_BOOT:
            _report(trial.__name__, partial(trial, kiosk))
    _report("power_cuts", partial(power_cuts, start, cuts, seed))
    for trial in (trials.read_only, trials.uninstall):
        with start() as kiosk:
            _report(trial.__name__, partial(trial, kiosk))
    click.echo(f"Every trial passed on {release}. The screenshots are in {folder}.")


def _report(name: str, trial: Callable[[], str]) -> None:
    try:
        click.echo(f"ok      {name.replace('_', ' ')}: {trial()}")
    except Failed as failure:
        sys.exit(f"FAILED  {name.replace('_', ' ')}: {failure}")


main()
