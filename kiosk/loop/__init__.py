"""Internal: the main loop that joins the game to its devices."""

import signal

from kiosk.loop.machine import Kiosk
from kiosk.play import Play

__all__ = ["Kiosk", "run"]


def run(play: Play, window: tuple[int, int] | None, notices: tuple[str, ...] = ()) -> None:
    """Run until told to quit. Full-screen unless `window` is a size. `notices` are shown first."""
    signalled: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _: signalled.append(number))
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
    }
    try:
        with Kiosk(play, window, notices) as running:
            while running.running and not signalled:
                running.step()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
