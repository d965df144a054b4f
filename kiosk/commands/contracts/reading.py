"""Reading a character's terms aloud."""

from kiosk.commands.contracts.character_sheet import (
    UNWRITTEN,
    binding_rows,
    debt_row,
    pick_contract,
    read_rows,
)
from kiosk.commands.preconditions import a_character
from kiosk.common.english import asset
from kiosk.common.wording import capital, does, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign
from kiosk.game.characters import stage_name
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


@command("would that break my binding", read_only=True, personal=True)
def weigh_binding(t: Turn) -> CommandResult:
    """Hear what binds you, to judge by. With a sealed Deal, it offers the check."""
    live = t.campaign.hero.live
    sealed = [each for each in live if each.deal and each.deal.candidates and each.sealed]
    rows = [Row(each.name, binding_rows(each)[0].text) for each in live if each not in sealed]
    say = sentences("You judge that", read_rows(rows)) if rows else "Nothing known binds you."
    if not sealed:
        return CommandResult(Card(f"{t.your} Binding", rows=tuple(rows)), say)
    t.then("check binding")
    return CommandResult(Card(), sentences(say * bool(rows), "Only a check tests the hidden one"))


@command("read my wounds", read_only=True, personal=True)
def read_wounds(t: Turn) -> CommandResult:
    """Hear how hurt you are, and what it costs."""
    hero = t.campaign.hero
    stage = stage_name(hero.track.wounds)
    line = asset("terms.toml").get(stage.lower(), {}).get("line", "").partition(". ")[2]
    say = sentences(f"{does(hero.name if t.campaign.has_party else 'You', 'is')} {stage}", line)
    card = Card(f"{t.your} Wounds", capital(stage), line)
    return CommandResult(card, say, result={"stage": hero.track.wounds})


@command("read my skills", read_only=True, personal=True, listed=False)
def read_skills(t: Turn) -> CommandResult:
    """Hear your mundane skills."""
    hero = t.campaign.hero
    return _read(f"{t.your} skills", [Row(hero.name, hero.skills)] * bool(hero.skills), "")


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
