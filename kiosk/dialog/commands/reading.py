"""Reading a character's terms aloud."""

from kiosk.dialog.command import Told, command, told
from kiosk.dialog.commands.needs import a_character
from kiosk.dialog.contracts import UNWRITTEN, binding_rows, debt_row, pick_contract, read_rows
from kiosk.dialog.reply import Card, Row
from kiosk.dialog.turn import Turn
from kiosk.dialog.words import capital, sentences
from kiosk.game.campaign import Campaign
from kiosk.rules import Action


def _read(title: str, rows: list[Row], otherwise: str) -> Told:
    if not rows:
        return told(title, "None", otherwise)
    return Told(Card(title, rows=tuple(rows)), read_rows(rows))


def _clause(t: Turn, clause: str) -> Told:
    contracts = t.campaign.hero.contracts_for(Action.GRANT)
    rows = [Row(each.name, getattr(each, clause) or UNWRITTEN) for each in contracts]
    return _read(f"Your {capital(clause)}", rows, f"You hold no {capital(clause)}.")


@command("read my binding", "read my bindings", glance=True)
def read_binding(t: Turn) -> Told:
    """Hear every Binding that you know of."""
    rows = []
    for contract in t.campaign.hero.live:
        first, *candidates = binding_rows(contract)
        rows += [Row(contract.name, first.text), *candidates]
    return _read("Your Binding", rows, "Nothing binds you.")


@command("read my grant", glance=True)
def read_grant(t: Turn) -> Told:
    """Hear your powers."""
    return _clause(t, "grant")


@command("read my grey", glance=True)
def read_grey(t: Turn) -> Told:
    """Hear your Grey as it now stands."""
    return _clause(t, "grey")


@command("read my debts", "what do i owe", glance=True)
def read_debts(t: Turn) -> Told:
    """Hear each Tithe and Fraying that is still owed."""
    rows = []
    for contract in t.campaign.hero.live:
        rows += [Row(f"To {contract.name}"), *map(debt_row, contract.debts)] * bool(contract.debts)
    return _read("Your debts", rows, "You owe nothing.")


def _any_contract(campaign: Campaign) -> str | None:
    return None if campaign.hero.contracts else a_character(campaign) or "There is no Contract."


@command("contract history", needs=_any_contract, glance=True)
def contract_history(t: Turn) -> Told:
    """Hear how a Contract came to read as it does."""
    contract = pick_contract(t, t.campaign.hero.contracts)
    rows = []
    for change in contract.history:
        when = f"Scene {change.scene}" if change.scene else "Between scenes"
        was = change.was and f"It was: {change.was}"
        rows.append(Row(change.what, sentences(change.now, was) or when))
    return _read(f"The history of {contract.name}", rows, "Nothing has changed.")
