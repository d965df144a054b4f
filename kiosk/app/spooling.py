"""The print queue's worker, set up for one game."""

from collections.abc import Callable

from kiosk.commands.system.printing import may_ask_for
from kiosk.play import Play
from kiosk.printing.spooler import Spooler


def spooler_for(play: Play, wake: Callable[[], None] | None = None) -> Spooler:
    printer, paper = play.settings.printer, play.folders.paper
    return Spooler(play.store, printer, paper, wake, lambda job: may_ask_for(play.view, job))
