"""Reading a character's terms aloud."""

from kiosk.commands.contracts.character_sheet import (
    UNWRITTEN,
    binding_rows,
    debt_row,
    pick_contract,
    read_rows,
)
from kiosk.commands.preconditions import a_character
from kiosk.common.wording import capital, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign
from kiosk.messages.reply import Card, Row
from kiosk.rules import Action


def _read(title: str, rows: list[Row], otherwise: str) -> CommandResult:
    if not rows:
        return plain_result(title, "None", otherwise)
    return CommandResult(Card(title, rows=tuple(rows)), read_rows(rows))


def _clause(t: Turn, clause: str) -> CommandResult:
    contracts = t.campaign.hero.contracts_for(Action(clause))
    rows = [Row(each.name, getattr(each, clause) or UNWRITTEN) for each in contracts]
    return _read(f"{t.your} {capital(clause)}", rows, f"You hold no {capital(clause)}.")


@command("read my binding", "read my bindings", read_only=True, personal=True)
def read_binding(t: Turn) -> CommandResult:
    """Hear every Binding that you know of."""
    rows = []
    for contract in t.campaign.hero.live:
        first, *candidates = binding_rows(contract)
        rows += [Row(contract.name, first.text), *candidates]
    return _read(f"{t.your} Binding", rows, "Nothing binds you.")


@command("read my grant", read_only=True, personal=True)
def read_grant(t: Turn) -> CommandResult:
    """Hear your powers."""
    return _clause(t, "grant")


@command("read my grey", read_only=True, personal=True)
def read_grey(t: Turn) -> CommandResult:
    """Hear your Grey as it now stands."""
    return _clause(t, "grey")


@command("read my debts", "what do i owe", read_only=True, personal=True)
def read_debts(t: Turn) -> CommandResult:
    """Hear each Tithe and Fraying that is still owed."""
    rows = []
    for contract in t.campaign.hero.live:
        rows += [Row(f"To {contract.name}"), *map(debt_row, contract.debts)] * bool(contract.debts)
    return _read(f"{t.your} debts", rows, "You owe nothing.")


def _any_contract(campaign: Campaign) -> str | None:
    return None if campaign.hero.contracts else a_character(campaign) or "There is no Contract."


@command("contract history", needs=_any_contract, read_only=True, personal=True)
def contract_history(t: Turn) -> CommandResult:
    """Hear how a Contract came to read as it does."""
    contract = pick_contract(t, t.campaign.hero.contracts)
    rows = []
    for change in contract.history:
        when = f"Scene {change.scene}" if change.scene else "Between scenes"
        was = change.was and f"It was: {change.was}"
        rows.append(Row(change.what, sentences(change.now, was) or when))
    return _read(f"The history of {contract.name}", rows, "Nothing has changed.")
