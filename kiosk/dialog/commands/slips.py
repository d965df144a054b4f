"""Printing what is on the screen, and the GM's lists."""

from kiosk.dialog.command import Told, command
from kiosk.dialog.reply import Card, Row, Slip
from kiosk.dialog.turn import Refusal, Turn
from kiosk.store.prepared import Name, own_list, prepared_list

_LISTS: dict[Name, str] = {"bindings": "Bindings", "escape-clauses": "Escape Clauses"}


@command("print that", "print this", glance=True)
def print_that(t: Turn) -> Told:
    """Print the last answer: the Oracle's, a Reckoning, a fight's outcome, anything."""
    last = t.context.last
    if last is None:
        raise Refusal("There is nothing to print yet.")
    slip = t.context.last_slip or Slip("card", last.card)
    t.print(slip.kind, slip.card)
    return Told(last.card, "Printing.")


@command(
    "print prepared lists",
    needs=lambda campaign: None if campaign.table else "That is for a GM. Say table mode.",
)
def print_prepared_lists(t: Turn) -> Told:
    """Print the kiosk's numbered Bindings and Escape Clauses, for the GM to keep."""
    rows: list[Row] = []
    for name, heading in _LISTS.items():
        # A GM's own list is a secret, and a printed card may be shown on the screen.
        if not own_list(t.folders, name):
            entries = enumerate(prepared_list(t.folders, name), 1)
            rows += [Row(heading), *(Row(str(n), words) for n, words in entries)]
    if not rows:
        raise Refusal("Both lists are your own files, which the kiosk never shows.")
    t.print("card", Card("For the GM", "Prepared lists", rows=tuple(rows)))
    return Told(Card("For the GM", "Prepared lists", "Keep this slip out of sight."), "Printing.")
