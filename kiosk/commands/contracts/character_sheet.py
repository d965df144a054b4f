"""Contracts and characters, in words."""

from collections.abc import Sequence

from kiosk.commands.packs.boxes import gauges
from kiosk.common.wording import capital, listing, number, sentences, shorten
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character, stage_name
from kiosk.game.contracts import Contract, Debt
from kiosk.messages.reply import Card, Row, Seal

UNWRITTEN = "Not yet written"


def pick_contract(
    t: Turn,
    contracts: Sequence[Contract],
    clause: str = "domain",
    key: str = "contract",
    prompt: str = "Which Contract?",
) -> Contract:
    def describe(contract: Contract) -> tuple[str, str]:
        owner = t.campaign.owner(contract)
        whose = "" if owner is t.campaign.hero else f"{owner.name}: "
        words = f"Seal {contract.deal.seal}" if contract.deal and contract.sealed else ""
        return whose + contract.name, words or shorten(getattr(contract, clause), 120)

    return t.pick(key, prompt, contracts, describe)


def seal_of(campaign: Campaign, contract: Contract, seal: int, broken: bool = False) -> Seal:
    owner = campaign.owner(contract)
    return Seal(
        seal,
        contract.name,
        owner.name if owner.id else "",
        broken,
        campaign.vault_rows.get(seal, 0),
    )


def debt_row(debt: Debt) -> Row:
    return Row(capital(debt.kind), debt.terms or "Terms not yet set", "bad")


def binding_rows(contract: Contract) -> list[Row]:
    deal = contract.deal
    if not deal or deal.revealed:
        return [Row("Binding", contract.binding or UNWRITTEN)]
    live = deal.live_candidates
    rows = [
        Row(capital(number(n)), text, struck=n not in live)
        for n, text in enumerate(deal.candidates, 1)
    ]
    return [Row("Binding", f"Hidden under Seal {deal.seal}"), *rows]


def contract_rows(contract: Contract) -> list[Row]:
    deal = contract.deal
    heading = Row(contract.name)
    if contract.ended:
        return [Row(contract.name, capital(contract.ended), struck=True)]
    if deal:
        escape = f"Hidden under Seal {deal.escape_seal}" if deal.escape_seal else deal.escape
        terms = [Row("Deal", f"It wants: {deal.want}"), *binding_rows(contract)]
        terms += [Row("Lasting Grant", contract.grant)] if contract.grant else []
        terms += [Row("Escape Clause", escape)] if escape else []
    else:
        terms = [
            Row("Domain", contract.domain or UNWRITTEN),
            Row("Grant", contract.grant or UNWRITTEN),
            *binding_rows(contract),
            Row("Grey", contract.grey or UNWRITTEN),
        ]
    return [heading, *terms, *map(debt_row, contract.debts)]


def wound_rows(character: Character) -> list[Row]:
    track = character.track
    if not track.wounds:
        return []
    words = "; ".join(filter(None, (stage_name(track.wounds), track.fate, track.broke)))
    return [Row("Wounds", words, "bad")]


def sheet(campaign: Campaign, character: Character) -> Card:
    rows = [Row("Skills", character.skills or UNWRITTEN), *wound_rows(character)]
    rows += (Row(each.name, each.amount) for each in gauges(campaign, character))
    if things := campaign.carried(character.id):
        rows.append(Row("Carries", capital(listing(each.words for each in things))))
    rows += [
        Row(capital(mark.kind), mark.words or f"From {mark.source}") for mark in character.marks
    ]
    for contract in sorted(character.contracts, key=lambda each: bool(each.ended)):
        rows += contract_rows(contract)
    return Card("Character", character.name, rows=tuple(rows))


def read_rows(rows: Sequence[Row]) -> str:
    """A ledger as it is read aloud."""
    live = (row for row in rows if not row.struck)
    return sentences(*(f"{row.label}: {row.text}" if row.text else row.label for row in live))
