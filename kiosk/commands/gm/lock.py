"""Setting and removing the GM's lock."""

from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.store import gm_lock

_TITLE = "The GM's lock"


@command("set lock", "change lock", reach="machine")
def set_lock(t: Turn) -> CommandResult:
    """Guard reveals, reprints, reseals and the GM's sheet with a short sequence of buttons."""
    t.unlock()
    size = f"{gm_lock.SHORTEST} to {gm_lock.LONGEST}"
    new = t.sequence(
        "sequence", f"Choose {size} presses of Oracle, Spark, Roll, Previous and Next."
    )
    if t.sequence("again", "Once more.") != new:
        raise Refusal("The two sequences differ, so the lock is as it was.")
    gm_lock.change(t.store, new)
    return plain_result(_TITLE, "Locked", "It guards every campaign on this kiosk.")


@command("remove lock", reach="machine")
def remove_lock(t: Turn) -> CommandResult:
    """Do without the GM's lock."""
    if not gm_lock.is_set(t.store):
        raise Refusal("There is no lock. Say set lock.")
    t.unlock()
    gm_lock.change(t.store, "")
    return plain_result(_TITLE, "Removed")
