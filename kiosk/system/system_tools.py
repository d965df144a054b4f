"""Running system programs, such as systemctl. polkit lets the kiosk do so without root."""

import os
import subprocess

from kiosk.common.errors import KioskError


def call(*command: str, patience: float = 20) -> str:
    """Run a program and return its output. On failure, raise the last line of its stderr."""
    name = command[0]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            timeout=patience,
        )
    except OSError as error:
        raise KioskError(f"{name} is not installed.") from error
    except subprocess.TimeoutExpired as error:
        raise KioskError(f"{name} did not answer.") from error
    if done.returncode:
        *_, last = done.stderr.strip().splitlines() or [f"{name} failed"]
        raise KioskError(last.rpartition(": ")[2].rstrip(".") + ".")
    return done.stdout


def power_off() -> None:
    """systemd then stops the kiosk in the ordinary way, and unmounts the card."""
    call("systemctl", "--no-ask-password", "poweroff")
