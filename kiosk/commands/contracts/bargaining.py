"""Forging, renegotiating and keeping Contracts."""

from kiosk.commands.contracts.character_sheet import UNWRITTEN, contract_rows, pick_contract
from kiosk.commands.contracts.drafting import PROMPTS, ask_clause, draft_contract
from kiosk.commands.contracts.reckonings import journal_debt, reckon
from kiosk.commands.pool_wording import dice_count
from kiosk.commands.preconditions import a_character, a_contract
from kiosk.commands.story import suggestions
from kiosk.common.wording import capital, sentences, shorten
from kiosk.dialog.command import Need, command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Retry, Turn
from kiosk.game.campaign import Campaign
from kiosk.game.contracts import Change, Clause, Contract, Debt
from kiosk.game.tracks import pool_of
from kiosk.messages.reply import Card, Choice, Row
from kiosk.rules import Action

_TRADES: dict[str, tuple[tuple[Clause, str], tuple[Clause, str]]] = {
    "wider grant": (("grant", "wider"), ("binding", "harsher")),
    "looser binding": (("binding", "looser"), ("grant", "narrower")),
}


def _card(title: str, contract: Contract) -> Card:
    return Card(title, contract.name, rows=tuple(contract_rows(contract)[1:]))


@command("new contract", "forge a contract", needs=a_character, personal=True)
def new_contract(t: Turn) -> CommandResult:
    """Sign with another patron."""
    contract, hero = draft_contract(t, "New Contract"), t.campaign.hero
    hero.contracts.append(contract)
    t.campaign.record(contract, "Signed")
    card = _card("Signed", contract)
    terms = {row.label: row.text for row in card.rows}
    text = t.journal("contract", "{hero} signs with {patron}", terms, hero=hero, patron=contract)
    return CommandResult(card, text)


@command("edit contract", needs=a_contract, personal=True)
def edit_contract(t: Turn) -> CommandResult:
    """Fill in or correct a Contract's wording, at no price."""
    contract = pick_contract(t, t.campaign.hero.live)
    t.card = Card("Edit Contract", contract.name)
    clauses = [
        c
        for c in PROMPTS
        if not contract.deal or c == "patron" or (c == "binding" and contract.binds)
    ]
    choices = [Choice(c, capital(c), getattr(contract, c) or UNWRITTEN) for c in clauses]
    given = next((each for each in clauses if t.has(each)), "")
    chosen = given or t.choose("clause", "Which part?", choices)
    clause = next(each for each in clauses if each == chosen)
    rewrite(t, contract, "Edited", {clause: ask_clause(t, contract, clause)})
    now = f"{capital(clause)}: {getattr(contract, clause)}" * bool(given)
    return CommandResult(_card("Edit Contract", contract), sentences("So written", now))


def rewrite(t: Turn, contract: Contract, why: str, wording: dict[Clause, str]) -> None:
    changed = {c: words for c, words in wording.items() if words != getattr(contract, c)}
    for clause, words in changed.items():
        contract.reword(clause, words, why, t.campaign.scene_number)
    if changed:
        details = {capital(clause): words for clause, words in changed.items()}
        t.journal("contract", why + ": the Contract with {patron}", details, patron=contract)


def _a_grant(campaign: Campaign) -> str | None:
    if campaign.hero.contracts_for(Action.GREY):
        return None
    return a_contract(campaign) or "A Desperate Deal is not open to negotiation."


@command("renegotiate", needs=_a_grant, personal=True)
def renegotiate(t: Turn) -> CommandResult:
    """Bargain with a patron for a wider Grant, a looser Binding or a new Grey clause."""
    contract = pick_contract(t, t.campaign.hero.contracts_for(Action.GREY))
    t.card = _card("Renegotiate", contract)
    choices = [
        Choice("wider grant", "Wider Grant", "The price is a harsher Binding"),
        Choice("looser binding", "Looser Binding", "The price is a narrower Grant"),
        Choice("new grey", "New Grey", "The price is a Tithe, paid first"),
    ]
    terms = t.choose("terms", "What do you ask for?", choices)
    if terms == "new grey":
        return _buy_grey(t, contract)
    wording: dict[Clause, str] = {}
    for lead, (clause, change) in zip(("", "The price: "), _TRADES[terms], strict=True):
        was = getattr(contract, clause)
        prompt = capital(f"{lead}how does the {change} {capital(clause)} read?")
        offered = [sentences(was, each) for each in suggestions.some(f"{change} {clause}")]
        wording[clause] = t.text(clause, prompt, offered, None, current=was)
        if wording[clause] == was:
            raise Retry(clause, "The wording must change.")
    rewrite(t, contract, "Renegotiated", wording)
    return CommandResult(_card("Renegotiated", contract), "The new terms are signed.")


def _buy_grey(t: Turn, contract: Contract) -> CommandResult:
    clause = t.text("grey", "What is the new Grey clause?", suggestions.some("new grey"), None)
    offered = suggestions.some("tithes", contract.id)
    price = t.text("tithe", "The price: what Tithe must be paid first?", offered, None)
    contract.debts.append(Debt(t.campaign.new_id(), "tithe", price, clause))
    t.campaign.record(contract, "Tithe for a new Grey clause", price)
    pattern = "{patron} will add a Grey clause once a Tithe is paid"
    text = t.journal("contract", pattern, {"Clause": clause, "Tithe": price}, patron=contract)
    return plain_result("Renegotiate", "Pay first", sentences(text, price), "pay tithe")


def _debts(campaign: Campaign, kind: str) -> dict[int, tuple[Contract, Debt]]:
    return {d.id: (c, d) for c in campaign.hero.live for d in c.debts if d.kind == kind}


def _owing(kind: str, otherwise: str) -> Need:
    def reason(campaign: Campaign) -> str | None:
        whose = f"{campaign.hero.name} has no {capital(kind)}. Name the character who has."
        return None if _debts(campaign, kind) else whose if campaign.has_party else otherwise

    return reason


def _pick_debt(t: Turn, kind: str) -> tuple[Contract, Debt]:
    debts = _debts(t.campaign, kind)
    debt = t.pick(
        "debt",
        f"Which {capital(kind)}?",
        [debt for _, debt in debts.values()],
        lambda each: (shorten(each.terms or "Terms not yet set", 80), debts[each.id][0].name),
    )
    return debts[debt.id]


def _clear(t: Turn, kind: str, verdict: str, pattern: str) -> CommandResult:
    campaign, (contract, debt) = t.campaign, _pick_debt(t, kind)
    contract.debts.remove(debt)
    campaign.lapse(debt.id)
    campaign.record(contract, verdict, debt.terms)
    t.journal("contract", pattern, {"Terms": debt.terms}, patron=contract)
    news = [debt.terms]
    if debt.buys:
        rewrite(t, contract, "Renegotiated", {"grey": sentences(contract.grey, debt.buys)})
        news.append(f"The Grey now adds: {debt.buys}")
    grants = campaign.hero.contracts_for(Action.GRANT)[:1] if contract.deal else [contract]
    for grant in grants:
        pool = pool_of(campaign, campaign.hero, Action.GRANT, grant)
        news.append(f"The Grant rolls {dice_count(pool.size)}")
    return plain_result(contract.name, verdict, sentences(*news))


@command("pay tithe", "pay my tithe", personal=True, needs=_owing("tithe", "No Tithe is owed."))
def pay_tithe(t: Turn) -> CommandResult:
    """Mark a Tithe as paid, and get its die back."""
    return _clear(t, "tithe", "Tithe paid", "A Tithe is paid to {patron}")


@command("make amends", personal=True, needs=_owing("fraying", "No Grant is Frayed."))
def make_amends(t: Turn) -> CommandResult:
    """Mend a Fraying, and get its die back."""
    return _clear(t, "fraying", "Amends made", "Amends are made to {patron}")


def _reword(t: Turn, kind: str, prompt: str) -> CommandResult:
    (contract, debt), name = _pick_debt(t, kind), capital(kind)
    t.card, was = Card(name, contract.name, debt.terms), debt.terms
    debt.terms = t.text("words", prompt, (), was or None, current=was)
    if debt.terms != was:
        t.campaign.lapse(debt.id)
        change = Change(f"Edited: {name}", was, debt.terms, t.campaign.scene_number)
        contract.history.append(change)
        journal_debt(t, contract, debt)
    return plain_result(name, "It is owed", debt.terms)


@command(
    "edit tithe",
    needs=_owing("tithe", "No Tithe is owed."),
    tail="words",
    personal=True,
    reach="story",
)
def edit_tithe(t: Turn) -> CommandResult:
    """Reword what a Tithe demands. It is still owed."""
    return _reword(t, "tithe", "What is demanded?")


@command(
    "edit amends",
    "edit fraying",
    needs=_owing("fraying", "No Grant is Frayed."),
    tail="words",
    personal=True,
    reach="story",
)
def edit_amends(t: Turn) -> CommandResult:
    """Reword what would mend a Fraying. The Grant stays Frayed."""
    return _reword(t, "fraying", "What would make amends?")


def _two_bindings(campaign: Campaign) -> str | None:
    enough = sum(contract.binds for contract in campaign.contracts()) >= 2
    return None if enough else "A conflict needs two known Bindings."


@command("bindings conflict", "conflicting bindings", needs=_two_bindings, risk="ends")
def bindings_conflict(t: Turn) -> CommandResult:
    """Break one of two Bindings that cannot both be kept, yours or another character's."""
    known = [contract for contract in t.campaign.contracts() if contract.binds]
    rows = (Row(each.name, each.binding or UNWRITTEN) for each in known)
    t.card = Card("Bindings in conflict", "One must break", rows=tuple(rows))
    broken = pick_contract(t, known, "binding", "broken", "Which Binding is broken?")
    known.remove(broken)
    kept = pick_contract(t, known, "binding", "kept", "And which is kept?")
    breaker, keeper = t.campaign.owner(broken), t.campaign.owner(kept)
    purpose = "to keep" if breaker is keeper else "so that {keeper} can keep"
    text = t.journal(
        "contract",
        "{breaker} breaks the Binding of {broken} " + purpose + " that of {kept}",
        {"Broken": broken.binding, "Kept": kept.binding},
        breaker=breaker,
        keeper=keeper,
        broken=broken,
        kept=kept,
    )
    t.campaign.record(broken, "Broken in a conflict", kept.name)
    return reckon(t, breaker, broken).as_result(text)
