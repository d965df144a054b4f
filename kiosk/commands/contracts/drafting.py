"""The questions that write a Contract."""

from kiosk.commands.story import suggestions
from kiosk.dialog.turn import Turn
from kiosk.game.contracts import Clause, Contract
from kiosk.messages.reply import Card, Row
from kiosk.words import NAME_LIMIT, TEXT_LIMIT, capital

PROMPTS: dict[Clause, str] = {
    "patron": "Who is your patron?",
    "domain": "What is their domain?",
    "grant": "The Grant: which three or four powers do they give?",
    "binding": "The Binding: what one or two things do they forbid or require?",
    "grey": "The Grey: which clause can be read two ways?",
}
_STEPS = {"patron": 1, "domain": 1, "grant": 2, "binding": 3, "grey": 4}


def ask_clause(t: Turn, contract: Contract, clause: Clause, key: str = "", prompt: str = "") -> str:
    """Skipping keeps the wording. A known patron's own terms are suggested first."""
    patrons = suggestions.asset("starters.toml")["starters"]
    start = t.campaign.last_id % len(patrons)
    patrons = sorted(
        patrons[start:] + patrons[:start], key=lambda p: p["patron"] != contract.patron
    )
    was = getattr(contract, clause)
    offered = [each[clause] for each in patrons if each[clause] != was][: suggestions.OFFERED]
    limit = NAME_LIMIT if clause == "patron" else TEXT_LIMIT
    return t.text(key or clause, prompt or PROMPTS[clause], offered, was, current=was, limit=limit)


def draft_contract(t: Turn, title: str, steps: int = 4) -> Contract:
    contract = Contract(0)
    rows: list[Row] = []
    for clause in PROMPTS:
        t.card = Card(f"{title} · {_STEPS[clause]} of {steps}", capital(clause), rows=tuple(rows))
        words = ask_clause(t, contract, clause)
        setattr(contract, clause, words)
        rows += [Row(capital(clause), words)] if words else []
    contract.id = t.campaign.new_id()
    return contract
