"""Remakes requirements/ from pyproject.toml: python -m scripts.tools.lock [UV'S OPTIONS]

Versions stay as they are wherever they can. To move them, add --upgrade or --upgrade-package NAME.
"""

import hashlib
import itertools
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LOCK = ROOT / "requirements"
PYTHONS, MACHINES = ("3.11", "3.12", "3.13", "3.14"), ("x86_64", "aarch64")
# srt is plain Python with no wheel. Nothing else may need building: a Pi may have no compiler.
_WHEELS = ("--only-binary", ":all:", "--no-binary", "srt")


def wanted(pyproject: str) -> dict[str, list[str]]:
    """What each file is made from. A package goes in the first file that needs it."""
    whole = tomllib.loads(pyproject)
    needs, extras = whole["project"]["dependencies"], whole["project"]["optional-dependencies"]
    return {
        "build": whole["build-system"]["requires"],
        "pygame": [each for each in needs if each.startswith("pygame")],  # a Pi has its own
        "kiosk": needs,
        "piper": extras["piper"],
        "dev": extras["dev"],
    }


def heading(pyproject: str) -> str:
    digest = hashlib.sha256(repr(wanted(pyproject)).encode()).hexdigest()[:16]
    return (
        f"# Made by `python -m scripts.tools.lock`, from requirements whose digest is {digest}.\n"
    )


def entries(text: str) -> list[str]:
    """Each pin, with its hashes."""
    return re.findall(r"(?m)^\w.*\n(?: .*\n)*", text)


def _pins(text: str) -> set[str]:
    return set(re.findall(r"(?m)^\S+", text))


def _resolve(requirements: list[str], *options: str | Path) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-header"]
    given = "\n".join(requirements)
    done = subprocess.run(
        [*command, "--no-annotate", *options],
        input=given,
        stdout=subprocess.PIPE,
        text=True,
        cwd=ROOT,
    )
    if done.returncode:
        sys.exit(f"lock: uv failed with {' '.join(map(str, options))}, so nothing was changed.")
    return done.stdout


def main() -> None:
    pyproject = (ROOT / "pyproject.toml").read_text()
    parts, anywhere = wanted(pyproject), ("--universal", "--python-version", PYTHONS[0])
    with tempfile.TemporaryDirectory() as scratch:
        # uv keeps the versions in its output file. Without their hashes, it asks for all afresh.
        before = "".join(file.read_text() for file in LOCK.glob("*.txt"))
        (pins := Path(scratch, "pins.txt")).write_text(re.sub(r"\\\n +--hash=\S+ ?", "", before))
        everything = [*itertools.chain(*parts.values())]
        _resolve(everything, *anywhere, "--generate-hashes", "--output-file", pins, *sys.argv[1:])
        found, files, used = entries(pins.read_text()), {}, set()
        for python, machine in itertools.product(PYTHONS, MACHINES):
            platform = f"{machine}-manylinux_2_36"  # Bookworm's glibc
            target = "--python-version", python, "--python-platform", platform
            used |= _pins(_resolve(found, *target, *_WHEELS))
            print(f"There are wheels for Python {python} on {platform}.")
        for part, requirements in parts.items():
            # `used` leaves out what only Windows and macOS need.
            needed = used & _pins(_resolve(requirements, *anywhere, "-c", pins))
            files[part] = [each for each in found if _pins(each) <= needed]
            used -= needed
    for part, pinned in files.items():
        (LOCK / f"{part}.txt").write_text(heading(pyproject) + "".join(pinned))


if __name__ == "__main__":
    main()
