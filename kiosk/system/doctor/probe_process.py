"""Running one of the probes in a process of its own, with a deadline."""

import os
import subprocess
import sys
from typing import TypeVar

import msgspec

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders

Answer = TypeVar("Answer")
_PROBES = (sys.executable, "-P", "-m", "kiosk.system.doctor.probes")


def run_probe(
    probe: str, answer: type[Answer], settings: Settings, folders: Folders, patience: float
) -> Answer | None:
    """None if the probe crashed, or took longer than `patience` seconds."""
    try:
        done = subprocess.run(
            [*_PROBES, probe, folders.data, folders.extra_models],
            input=msgspec.json.encode(settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            timeout=patience,
            # With no terminal, SDL cannot take over the keyboard.
            start_new_session=True,
        )
        return msgspec.json.decode(done.stdout, type=answer)
    except (OSError, subprocess.TimeoutExpired, msgspec.DecodeError):
        return None
