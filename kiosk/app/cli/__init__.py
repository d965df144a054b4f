"""Internal: the bound-kiosk command."""

import os
import sys

from kiosk.app.cli.root_command import kiosk
from kiosk.common.errors import KioskError


def main() -> None:
    # pygame prints a banner to standard output, which would corrupt JSON output.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        kiosk(prog_name="bound-kiosk")
    except KioskError as error:
        sys.exit(f"bound-kiosk: {error}")
