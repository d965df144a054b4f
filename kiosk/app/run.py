"""Starting the kiosk, waiting for a monitor if need be, and running it until it quits."""

import gc
import logging
import signal
import sys
import threading
import time

from kiosk.app.main_loop import Kiosk
from kiosk.common.errors import NoDisplay
from kiosk.play import Play
from kiosk.system.systemd import Supervisor

log = logging.getLogger(__name__)

RETRY = 1.0  # seconds between looks for a monitor
SETTLE = 5.0  # seconds for the listener to start, before the classifier loads
# Seconds that the loop waits for a busy thread, each time that SQLite or SDL has let that one in.
SWITCH = 0.0005


def run(
    play: Play, window: tuple[int, int] | None, notices: tuple[str, ...] = (), service: bool = False
) -> None:
    """Run until told to quit. Full-screen unless `window` is a size. `notices` are shown first.

    As the installed `service`, it waits for a display, and may switch the computer off.
    """
    signalled: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _: signalled.append(number))
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
    }
    supervisor, waiting = Supervisor(), ""
    try:
        while not signalled:
            try:
                kiosk = Kiosk(play, window, notices, appliance=service)
            except NoDisplay as error:
                gc.enable()
                if not service:
                    raise
                if waiting != (waiting := f"Waiting for a monitor. {error}"):
                    log.warning(waiting)
                    # Report ready anyway, so that the boot does not wait for a monitor too.
                    supervisor.ready(waiting)
                supervisor.feed()
                time.sleep(RETRY)
                continue
            with kiosk:
                gc.freeze()  # or each full collection would go through all the code, in mid-press
                gc.enable()
                sys.setswitchinterval(SWITCH)
                loading = threading.Timer(SETTLE, play.load_classifier)
                loading.daemon = True
                loading.start()
                supervisor.ready(f"Playing. {kiosk.window.description}")
                while kiosk.running and not signalled:
                    kiosk.step()
                    supervisor.feed()
            return
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
