"""Correcting a GM's sealed words before they are revealed."""

from typing import NamedTuple

from kiosk.commands.contracts.character_sheet import seal_of
from kiosk.commands.contracts.deals import confirm_sealing
from kiosk.commands.system.printing import drop_queued
from kiosk.common.wording import sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign
from kiosk.game.contracts import Contract
from kiosk.messages.reply import Card
from kiosk.packs.prepared import prepared_list
from kiosk.store.vault import Secret


class GmSeal(NamedTuple):
    """An unbroken seal over words that a GM wrote. `id` is its number."""

    id: int
    contract: Contract
    is_escape: bool

    @property
    def number(self) -> int:
        return self.id

    @property
    def what(self) -> str:
        return "Escape Clause" if self.is_escape else "Binding"


def gm_seals(campaign: Campaign) -> list[GmSeal]:
    found = []
    for contract in campaign.contracts():
        if (deal := contract.deal) and not (contract.ended or deal.candidates):
            found += [GmSeal(deal.seal, contract, False)] * contract.sealed
            found += [GmSeal(deal.escape_seal, contract, True)] if deal.escape_seal else []
    return found


@command(
    "reseal",
    "reseal binding {what=Binding}",
    "reseal escape clause {what=Escape Clause}",
    needs=lambda campaign: None if gm_seals(campaign) else "No words of a GM's lie under a seal.",
)
def reseal(t: Turn) -> CommandResult:
    """Seal corrected words in place of a hidden Binding or Escape Clause. The journal notes it."""
    t.unlock()
    seals = [s for s in gm_seals(t.campaign) if t.answers.get("what", s.what) == s.what]
    t.card = Card("Reseal", "Which seal?")
    old = t.pick("seal", "Which seal?", seals, lambda s: (f"{s.contract.name}: {s.what}", ""))
    contract, deal = old.contract, old.contract.deal
    assert deal
    t.form.about_seal = old.id
    t.card = Card("Reseal", "For the GM alone", "Players, look away.")
    prepared = prepared_list(t.folders, "escape-clauses" if old.is_escape else "bindings")
    words = t.secret("escape" if old.is_escape else "binding", f"GM, the {old.what}.", prepared)
    if not confirm_sealing(t, "Reseal"):
        return plain_result("Reseal", "The old seal stands")
    t.final = True
    drop_queued(t, t.campaign.vault_row(old.id))
    # A new number, so that the old slip can never be taken for the true one.
    new = t.store.vault.seal(Secret((words,)))
    setattr(deal, "escape_seal" if old.is_escape else "seal", new)
    t.campaign.record(contract, "Resealed", f"Seal {old.id} becomes Seal {new}")
    result: dict[str, object] = {"seal": new, "was": old.id}
    pattern = f"The {old.what} of {{patron}} is resealed: Seal {new} replaces Seal {old.id}"
    t.journal("deal", pattern, result=result, patron=contract)
    advice = f"Throw away the slip of Seal {old.id}."
    card = Card("Reseal", "Resealed", advice, seal=seal_of(t.campaign, contract, new))
    t.print("sealed-escape" if old.is_escape else "sealed-binding", card)
    return CommandResult(card, sentences("Resealed", advice), result=result)
