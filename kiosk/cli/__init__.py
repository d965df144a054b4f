"""Internal: the bound-kiosk command."""

import os
import sys

from kiosk.cli.root_command import kiosk
from kiosk.errors import KioskError


def main() -> None:
    # pygame greets on standard output, which belongs to the JSON.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        kiosk(prog_name="bound-kiosk")
    except KioskError as error:
        sys.exit(f"bound-kiosk: {error}")
