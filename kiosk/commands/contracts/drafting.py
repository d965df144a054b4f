"""The questions that write a Contract."""

from kiosk.commands.story import suggestions
from kiosk.common.english import asset
from kiosk.common.text import NAME_LIMIT, TEXT_LIMIT
from kiosk.common.wording import capital
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.turn import Turn
from kiosk.game.contracts import Clause, Contract
from kiosk.game.names import same_name
from kiosk.game.pack import Patron
from kiosk.messages.reply import Card, Row

PROMPTS: dict[Clause, str] = {
    "patron": "Who is your patron?",
    "domain": "What is their domain?",
    "grant": "The Grant: which three or four powers do they give?",
    "binding": "The Binding: what one or two things do they forbid or require?",
    "grey": "The Grey: which clause can be read two ways?",
}
_STEPS = {"patron": 1, "domain": 1, "grant": 2, "binding": 3, "grey": 4}


def pack_patron(view: CampaignView, name: str) -> Patron | None:
    return next((each for each in view.pack.patron if same_name(each.name, name)), None)


def _from_pack(t: Turn, contract: Contract, clause: Clause) -> list[str]:
    if clause == "patron":
        return [each.name for each in t.pack.patron]
    if not (patron := pack_patron(t, contract.patron)):
        return []
    own = {"domain": [patron.domain], "grant": patron.grants, "binding": patron.bindings}
    return list(filter(None, own.get(clause, [patron.grey])))


def ask_clause(t: Turn, contract: Contract, clause: Clause, key: str = "", prompt: str = "") -> str:
    """Skipping keeps the wording. A known patron's own terms are suggested first."""
    patrons = asset("starters.toml")["starters"]
    start = t.campaign.last_id % len(patrons)
    patrons = sorted(
        patrons[start:] + patrons[:start], key=lambda p: p["patron"] != contract.patron
    )
    was = getattr(contract, clause)
    offered = [each[clause] for each in patrons if each[clause] != was][: suggestions.OFFERED]
    offered = _from_pack(t, contract, clause) or offered
    limit = NAME_LIMIT if clause == "patron" else TEXT_LIMIT
    return t.text(key or clause, prompt or PROMPTS[clause], offered, was, current=was, limit=limit)


def draft_contract(t: Turn, title: str, steps: int = 4) -> Contract:
    contract = Contract(0)
    rows: list[Row] = []
    for clause in PROMPTS:
        t.card = Card(f"{title} · {_STEPS[clause]} of {steps}", capital(clause), rows=tuple(rows))
        known = _from_pack(t, contract, clause) if clause == "domain" else []
        words = known[0] if known else ask_clause(t, contract, clause)
        setattr(contract, clause, words)
        rows += [Row(capital(clause), words)] if words else []
    contract.id = t.campaign.new_id()
    return contract
