"""Leaving a Contract by choice, and keeping something of a Deal."""

from kiosk.commands.contracts.character_sheet import contract_rows, pick_contract
from kiosk.commands.preconditions import a_contract
from kiosk.commands.story import suggestions
from kiosk.common.wording import sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Mark
from kiosk.game.contracts import Contract
from kiosk.messages.reply import Card


@command("leave contract", "leave a contract", needs=a_contract, personal=True, risk="ends")
def leave_contract(t: Turn) -> CommandResult:
    """End a Contract by choice, at a price that the table names. It leaves no Scar."""
    campaign, hero = t.campaign, t.campaign.hero
    contract = pick_contract(t, hero.live)
    t.card = Card(f"{hero.name} leaves", contract.name, rows=tuple(contract_rows(contract)[1:]))
    offered = suggestions.some("prices", contract.id)
    price = t.text("price", "What is the price of leaving?", offered, None)
    t.card = Card(f"{hero.name} leaves", contract.name, price)
    if not t.confirm("Pay it, and end the Contract?"):
        return plain_result("Contract", "It stands")
    campaign.end_contract(contract, "left", price)
    if hero.id:
        hero.marks.append(Mark(campaign.new_id(), "price", contract.name, price))
    pattern = "{hero} leaves the Contract with {patron}"
    t.journal("contract", pattern, {"Price": price}, hero=hero, patron=contract)
    return CommandResult(
        Card(contract.name, f"{hero.name} is free", f"The price: {price}"),
        sentences(f"{hero.name} is free of {contract.name}", f"The price: {price}"),
        result={"character": hero.name, "patron": contract.name, "price": price},
        offers=hints("new contract"),
    )


def _deals(campaign: Campaign) -> list[Contract]:
    return [each for each in campaign.contracts() if each.deal and not each.ended]


@command(
    "lasting grant",
    needs=lambda campaign: None if _deals(campaign) else "There is no Desperate Deal.",
    tail="grant",
)
def lasting_grant(t: Turn) -> CommandResult:
    """Let a Deal leave a power that can be rolled as a Grant, for as long as the Deal lasts."""
    contract = pick_contract(t, _deals(t.campaign), "binding", "deal", "Which Deal?")
    t.card = Card("A lasting Grant", contract.name, "It has no Grey.")
    offered = suggestions.some("lasting grants", contract.id)
    words = t.text("grant", "What power stays?", offered, None, current=contract.grant)
    contract.reword("grant", words, "Lasting", t.campaign.scene_number)
    t.journal("deal", "{patron} leaves a lasting Grant: {words}", patron=contract, words=words)
    return plain_result("A lasting Grant", contract.name, words)
