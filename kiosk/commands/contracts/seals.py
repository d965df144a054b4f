"""Living with a Deal: testing its seal, the reveal, and the way out."""

from collections.abc import Callable

from kiosk.commands.contracts.character_sheet import (
    binding_rows,
    contract_rows,
    pick_contract,
    read_rows,
    seal_of,
)
from kiosk.commands.contracts.deals import confirm_sealing
from kiosk.commands.dice.oracle import two_sparks
from kiosk.commands.fight.fight_board import current, tell
from kiosk.commands.story import suggestions
from kiosk.common.wording import listing, sentences
from kiosk.dialog.command import Need, command, follow_up
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign
from kiosk.game.contracts import Contract, Deal
from kiosk.messages.reply import Card, Choice, Row
from kiosk.messages.request import AS
from kiosk.packs.prepared import prepared_list
from kiosk.rules import Action
from kiosk.store.vault import Secret

Test = Callable[[Deal], object]


def _deals(campaign: Campaign, test: Test) -> list[Contract]:
    return [c for c in campaign.contracts() if c.deal and not c.ended and test(c.deal)]


def _needs(test: Test, otherwise: str) -> Need:
    def reason(campaign: Campaign) -> str | None:
        if _deals(campaign, test):
            return None
        return otherwise if _deals(campaign, bool) else "There is no Desperate Deal."

    return reason


def _pick(t: Turn, test: Test) -> tuple[Contract, Deal]:
    contract = pick_contract(t, _deals(t.campaign, test), "binding", "deal", "Which Deal?")
    assert contract.deal
    return contract, contract.deal


def _checkable(deal: Deal) -> bool:
    return bool(deal.candidates) and not deal.revealed


def _held_by_gm(deal: Deal) -> bool:
    return not deal.candidates and not deal.revealed


def _escapable(deal: Deal) -> bool:
    return bool(deal.escape)


def live_candidates(campaign: Campaign) -> list[Row]:
    """The reminder at each new scene."""
    rows = []
    for contract in _deals(campaign, lambda deal: not deal.revealed):
        live = [row for row in binding_rows(contract)[1:] if not row.struck]
        rows += [Row(f"{contract.name} may bind you"), *live] if live else []
    return rows


@command(
    "check binding",
    "check binding {candidate}",
    needs=_needs(_checkable, "No Deal has candidates left to check."),
    aside=True,
)
def check_binding(t: Turn) -> CommandResult:
    """Before you break a candidate, learn whether it is the hidden Binding."""
    contract, deal = _pick(t, _checkable)
    seal = seal_of(t.campaign, contract, deal.seal)
    t.card = Card("Check a Binding", contract.name, seal=seal)
    live = deal.live_candidates
    choices = [
        Choice(str(n), text, "" if n in live else "Ruled out")
        for n, text in enumerate(deal.candidates, 1)
    ]
    chosen = int(t.choose("candidate", "Which are you about to break?", choices, aloud="numbers"))
    words = deal.candidates[chosen - 1]
    result: dict[str, object] = {"seal": deal.seal, "candidate": chosen, "triggered": False}
    if chosen in live:
        t.card = Card("Check a Binding", f"Candidate {chosen}", words, seal=seal)
        if not t.confirm("Are you about to break it? A check cannot be undone.", preface=words):
            return plain_result("Check a Binding", "Not checked")
        t.final = True
        result["triggered"] = t.open_seal(deal.seal).index == chosen - 1
        verdict = "a match" if result["triggered"] else "no match"
        t.journal("check", f"Seal {deal.seal}, candidate {chosen}: {verdict}.", result=result)
        if result["triggered"]:
            return _reveal(t, contract, deal, "A match", result)
        deal.ruled_out.append(chosen)
    news = "That one does not bind you."
    if len(deal.live_candidates) == 1:
        news += " The last one must, but it sleeps until you are about to break it."
    rows = tuple(binding_rows(contract)[1:])
    card = Card("Check a Binding", "No match", news, "good", rows=rows, seal=seal)
    return CommandResult(card, sentences("No match", news), "No match.", result)


@command(
    "reveal binding",
    needs=_needs(_held_by_gm, "Only a GM's Binding is revealed at will. Say check binding."),
    aside=True,
)
def reveal_binding(t: Turn) -> CommandResult:
    """As the GM, reveal a hidden Binding."""
    t.unlock()
    contract, deal = _pick(t, _held_by_gm)
    t.form.about_seal = deal.seal
    t.card = Card("Reveal a Binding", contract.name, seal=seal_of(t.campaign, contract, deal.seal))
    if not t.confirm(f"Break Seal {deal.seal}? This cannot be undone."):
        return plain_result("Reveal a Binding", "Still sealed")
    return _reveal(t, contract, deal, "Revealed", {"seal": deal.seal, "triggered": True})


def _reveal(
    t: Turn, contract: Contract, deal: Deal, verdict: str, result: dict[str, object]
) -> CommandResult:
    t.final = deal.revealed = True
    contract.binding = result["binding"] = t.open_seal(deal.seal).text
    t.campaign.record(contract, "Revealed", contract.binding)
    t.journal("reveal", "{patron} reveals its Binding: {it}", patron=contract, it=contract.binding)
    t.owe("obey or defy", f"Obey or defy {contract.name}", contract.id, contract=contract.id)
    seal = seal_of(t.campaign, contract, deal.seal, broken=True)
    detail = f"Unfold the slip. {contract.binding}"
    card = Card("The seal breaks", verdict, detail, "bad", seal=seal)
    return CommandResult(card, sentences(verdict, detail), result=result)


@follow_up("obey or defy", "The revealed Binding")
def obey_or_defy(t: Turn) -> CommandResult:
    character, contract = t.campaign.signed(int(t.answers["contract"]))
    t.card = Card("The seal is broken", contract.name, contract.binding, "bad")
    choices = [
        Choice("obey", "Obey", "You stay your hand"),
        Choice("defy", "Defy", "One die, and then a Reckoning"),
    ]
    if t.choose("response", "Obey, or defy?", choices, aloud="none") == "obey":
        t.journal("deal", "The Binding of {patron} is obeyed", by=[character], patron=contract)
        return plain_result("Desperate Deal", "You obey", "The Binding stands.", "escape clause")
    t.journal("deal", "The Binding of {patron} is defied", by=[character], patron=contract)
    if t.campaign.fight and not t.campaign.fight.cast:
        melee = current(t)
        for fighter in melee.standing():
            if melee.holder(fighter) is character and melee.fight.facing(fighter.id):
                fighter.action, fighter.contract = Action.BINDING, contract.id
                return tell(melee, "You defy it", "You now fight against the Binding.")
    whose = {AS: f"#{character.id}"} if character.id else {}
    t.then("roll", contract=f"#{contract.id}", action="binding", difficulty="normal", **whose)
    return plain_result("Desperate Deal", "You defy it")


def _open_to_escape(deal: Deal) -> bool:
    return deal.revealed or not deal.candidates


@command(
    "escape clause",
    "reveal escape clause",
    needs=_needs(_open_to_escape, "The Escape Clause comes once the Binding is revealed."),
)
def escape_clause(t: Turn) -> CommandResult:
    """Learn the way out of a Deal: from two Sparks alone, or from the GM's seal."""
    contract, deal = _pick(t, _open_to_escape)
    if not (deal.candidates or deal.escape):
        t.unlock()
    if deal.escape_seal:
        t.form.about_seal = deal.escape_seal
        t.card = Card(
            "Escape Clause", contract.name, seal=seal_of(t.campaign, contract, deal.escape_seal)
        )
        if not t.confirm(f"Break Seal {deal.escape_seal}? This cannot be undone."):
            return plain_result("Escape Clause", "Still sealed")
        t.final = True
        words, deal.escape_seal = t.open_seal(deal.escape_seal).text, None
        return _set_escape(t, contract, words)
    if deal.escape:
        return plain_result("Escape Clause", contract.name, deal.escape, "escape the deal")
    if not deal.candidates:
        return _seal_escape(t, contract, deal)
    for matter in t.campaign.matters:
        if matter.command == "write escape clause" and matter.about == contract.id:
            t.take_up(matter)
            return plain_result("Escape Clause", listing(matter.answers["sparks"].split()))
    sparks, dice = two_sparks(t, "an Escape Clause")
    label = f"The Escape Clause of {contract.name}"
    t.owe("write escape clause", label, contract.id, contract=contract.id, sparks=" ".join(sparks))
    card = Card("Escape Clause", listing(sparks), dice=dice, emblems=tuple(sparks))
    return CommandResult(card, f"The way out: {listing(sparks)}.")


def _seal_escape(t: Turn, contract: Contract, deal: Deal) -> CommandResult:
    t.card = Card("Escape Clause", "For the GM alone", "Players, look away.")
    words = t.secret("escape", "GM, the Escape Clause.", prepared_list(t.folders, "escape-clauses"))
    if not confirm_sealing(t, "Escape Clause"):
        return plain_result("Escape Clause", "Not sealed")
    t.final = True
    deal.escape_seal = t.store.vault.seal(Secret((words,)))
    card = Card("Escape Clause", "Sealed", seal=seal_of(t.campaign, contract, deal.escape_seal))
    t.print("sealed-escape", card)
    pattern = "The Escape Clause of {patron} lies under Seal {seal}"
    t.journal("deal", pattern, patron=contract, seal=str(deal.escape_seal))
    return CommandResult(card, "Sealed.", result={"seal": deal.escape_seal})


@follow_up("write escape clause", "The Escape Clause")
def write_escape_clause(t: Turn) -> CommandResult:
    contract = t.campaign.signed(int(t.answers["contract"]))[1]
    sparks = t.answers["sparks"].split()
    t.card = Card("Escape Clause", listing(sparks), contract.name, emblems=tuple(sparks))
    prompt = "What would set you free?"
    return _set_escape(
        t, contract, t.text("escape", prompt, suggestions.omens(sparks, "escape"), None)
    )


def _set_escape(t: Turn, contract: Contract, words: str) -> CommandResult:
    assert contract.deal
    contract.deal.escape = words
    t.campaign.record(contract, "Escape Clause", words)
    t.journal("deal", "The Escape Clause of {patron}: {words}", patron=contract, words=words)
    return plain_result("Escape Clause", "The way out", words)


@command("escape the deal", needs=_needs(_escapable, "No Escape Clause is known yet."))
def escape_the_deal(t: Turn) -> CommandResult:
    """End a Deal whose Escape Clause you have met."""
    contract, deal = _pick(t, _escapable)
    t.card = Card("Escape Clause", contract.name, deal.escape)
    if not t.confirm("Have you met it?", preface=deal.escape):
        return plain_result("Escape Clause", "The Deal stands")
    t.campaign.end_contract(contract, "escaped")
    t.journal("deal", "The Escape Clause is met, and the Deal with {patron} ends", patron=contract)
    return plain_result("Escape Clause", "Free", f"{contract.name} has no more claim on you.")


@command("read my deals", needs=_needs(bool, ""), read_only=True)
def read_deals(t: Turn) -> CommandResult:
    """Hear each Deal, and the candidates that may still bind you."""
    deals = t.campaign.hero.deals if t.own_only else _deals(t.campaign, bool)
    rows = [row for contract in deals for row in contract_rows(contract)]
    return CommandResult(
        Card("Desperate Deals", rows=tuple(rows)), read_rows(rows) or "You have none."
    )
