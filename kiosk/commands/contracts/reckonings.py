"""Reckonings: how each lands on a Contract, and the words that it then needs."""

from dataclasses import dataclass

from kiosk.commands.contracts.character_sheet import UNWRITTEN, pick_contract
from kiosk.commands.contracts.drafting import pack_patron
from kiosk.commands.packs.prompts import after_reckoning
from kiosk.commands.story import suggestions
from kiosk.common.wording import capital, mid_sentence, sentences
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Retry, Turn
from kiosk.game.characters import Character, Mark
from kiosk.game.contracts import Clause, Contract, Debt
from kiosk.messages.reply import Card, Choice, Die, Row, Slip
from kiosk.messages.request import AS
from kiosk.rules import Action, Reckoning, read_reckoning

_EFFECTS = {
    Reckoning.NARROWING: "The Grey is rewritten to shut the loophole.",
    Reckoning.TITHE: "The patron makes a demand. The Grant loses a die until it is paid.",
    Reckoning.FRAYING: "The Grant loses a die until amends are made.",
    Reckoning.SEVERANCE: "The Contract ends, and leaves a Scar.",
}
_DEAL_EFFECTS = {
    Reckoning.NARROWING: "The Deal's Binding tightens.",
    Reckoning.TITHE: "The patron makes a demand. Your first Grant loses a die until it is paid.",
    Reckoning.FRAYING: "Your first Grant loses a die until amends are made.",
    Reckoning.SEVERANCE: "The Deal ends, and leaves a Scar.",
}
_HARSH = "Give the harshest reasonable reading."


@dataclass(frozen=True)
class ReckoningReport:
    """`value` is None while a GM has yet to choose."""

    value: str | None
    row: Row
    dice: tuple[Die, ...] = ()

    @property
    def say(self) -> str:
        return sentences(self.row.label, self.row.text)

    def as_result(self, before: str = "") -> CommandResult:
        verdict = capital(self.value or "A Reckoning")
        card = Card("Reckoning", verdict, sentences(before, self.row.text), "bad", self.dice)
        return CommandResult(
            card, sentences(before, self.say), self.row.label, {"reckoning": self.value}
        )


def reckon(
    t: Turn, character: Character | None, contract: Contract | None, who: str = "", key: str = ""
) -> ReckoningReport:
    """Alone, the Reckoning is rolled. At a table, it waits for the GM to choose or roll."""
    if t.campaign.table:
        who = who or (character.name if character and character.id else "")
        label = f"A Reckoning for {who}" if who else "A Reckoning"
        about = contract.id if contract else None
        t.owe("choose reckoning", label, about, contract=about or "", who=who)
        return ReckoningReport(None, Row(label, "The GM chooses it, or rolls.", "bad"))
    return _rolled(t, contract, who, key)


def _rolled(t: Turn, contract: Contract | None, who: str, key: str = "") -> ReckoningReport:
    die = t.roll(f"reckoning {key}".strip(), f"The Reckoning die{who and ' for '}{who}")[0]
    return _land(t, read_reckoning(die), contract, who, (Die(die, "reckoning"),))


def _land(
    t: Turn, reckoning: Reckoning, contract: Contract | None, who: str, dice: tuple[Die, ...] = ()
) -> ReckoningReport:
    effect = (_DEAL_EFFECTS if contract and contract.deal else _EFFECTS)[reckoning]
    effect = sentences(*_wording(t, contract.patron if contract else "", reckoning), effect)
    whose = f" for {mid_sentence(who)}" if who else ""
    patron = f" from {contract.name}" if contract else ""
    name = capital(reckoning)
    owner = t.campaign.owner(contract) if contract else None
    t.journal(
        "reckoning",
        "Reckoning" + " for {who}" * bool(who) + " from {patron}" * bool(contract) + f": {name}",
        result={"reckoning": reckoning.value},
        by=[owner] if owner else None,
        who=owner if owner and owner.id else mid_sentence(who),
        patron=contract or "",
    )
    notice = Card(f"Reckoning{whose}{patron}", name, effect, "bad", dice)
    if contract and _take_effect(t, reckoning, contract):
        t.printable = Slip("reckoning", notice)  # it prints by itself only once it has its words
    else:
        t.slip("reckoning", notice)
    if contract:
        after_reckoning(t, t.campaign.owner(contract), reckoning)
    return ReckoningReport(reckoning.value, Row(f"Reckoning{whose}: {name}", effect, "bad"), dice)


def _wording(t: Turn, patron: str, reckoning: str) -> list[str]:
    """A pack's own words for this patron's Reckoning, if it has any."""
    known = pack_patron(t, patron)
    return list(filter(None, [getattr(known.reckonings, reckoning)])) if known else []


def _take_effect(t: Turn, reckoning: Reckoning, contract: Contract) -> bool:
    """Tells whether words are now owed."""
    campaign, character = t.campaign, t.campaign.owner(contract)
    # In a fight the wording waits until the end, to keep the pace.
    now = campaign.fight is None
    if reckoning is Reckoning.SEVERANCE:
        campaign.end_contract(contract, "severed")
        if character.id:
            scar = Mark(campaign.new_id(), "scar", contract.name)
            character.marks.append(scar)
            label = f"The Scar left by {contract.name}"
            t.owe("scar", label, None, now=now, character=character.id, mark=scar.id)
    elif reckoning is Reckoning.NARROWING:
        label = f"The Narrowing from {contract.name}"
        t.owe("narrowing", label, contract.id, now=now, contract=contract.id)
    elif character.id:
        debt = Debt(campaign.new_id(), "tithe" if reckoning is Reckoning.TITHE else "fraying")
        contract.debts.append(debt)
        campaign.record(contract, capital(debt.kind))
        label = f"The terms of the {capital(debt.kind)} from {contract.name}"
        t.owe("terms", label, debt.id, now=now, contract=contract.id, debt=debt.id)
    return bool(character.id) or reckoning is Reckoning.NARROWING


def _notice(t: Turn, reckoning: str, patron: str, whose: Character, *rows: Row) -> None:
    t.slip("reckoning", Card(f"Reckoning · {whose.name}", reckoning, f"From {patron}", rows=rows))


@command(
    "reckoning",
    "roll a reckoning",
    "{character:as} takes a reckoning",
    aside=True,
    personal=True,
    risk="ends",
)
def reckoning(t: Turn) -> CommandResult:
    """Face a Reckoning for a Binding broken with no roll."""
    hero = t.campaign.hero
    known = hero.contracts_for(Action.BINDING)
    if hero.id and not known:
        raise Refusal(f"{hero.name} has no known Binding to break.")
    contract = pick_contract(t, known, "binding") if known else None
    return reckon(t, hero, contract, hero.name * (AS in t.answers)).as_result()


@follow_up("choose reckoning", "The Reckoning", reach="story")
def choose_reckoning(t: Turn) -> CommandResult:
    who = t.answers["who"]
    contract = t.campaign.signed(int(t.answers["contract"]))[1] if t.answers["contract"] else None
    effects = _DEAL_EFFECTS if contract and contract.deal else _EFFECTS
    t.card = Card("Reckoning", who or "A Reckoning", contract.name if contract else "", "bad")
    choices = [Choice("roll", "Roll for it")]
    choices += [Choice(each.value, capital(each), effects[each]) for each in Reckoning]
    chosen = t.choose("choice", f"GM, which Reckoning{who and ' for '}{who}?", choices)
    if chosen == "roll":
        return _rolled(t, contract, who).as_result()
    return _land(t, Reckoning(chosen), contract, who).as_result()


@follow_up("narrowing", "The Narrowing", reach="story")
def narrowing(t: Turn) -> CommandResult:
    character, contract = t.campaign.signed(int(t.answers["contract"]))
    clause: Clause = "binding" if contract.deal else "grey"
    was, name = getattr(contract, clause), capital(clause)
    t.card = Card("Narrowing", contract.name, rows=(Row(name, was or UNWRITTEN),), tone="bad")
    offered = _wording(t, contract.patron, "narrowing")
    offered += suggestions.some(f"narrowings of {clause}", contract.id)
    words = t.text(
        "narrowing",
        sentences(f"{contract.name} narrows the {name}. How does it read now?", _honesty(t)),
        [sentences(was, each) for each in offered],
        None,
        current=was,
    )
    if words == was:
        raise Retry("narrowing", "A Narrowing must change the wording.")
    contract.reword(clause, words, "Narrowing", t.campaign.scene_number)
    change = {"Was": was, "Now": words}
    t.journal("contract", "{patron} narrows the " + name, change, by=[character], patron=contract)
    before = [Row("Was", was, struck=True)] if was else []
    _notice(t, "Narrowing", contract.name, character, *before, Row(name, words))
    return plain_result("Narrowing", "So written", words)


@follow_up("terms", "The patron's demand", reach="story")
def terms(t: Turn) -> CommandResult:
    character, contract = t.campaign.signed(int(t.answers["contract"]))
    debt = next(each for each in contract.debts if each.id == int(t.answers["debt"]))
    name = capital(debt.kind)
    t.card = Card(name, contract.name, _EFFECTS[Reckoning(debt.kind)], "bad")
    if debt.kind == "tithe":
        prompt = sentences(f"What does {contract.name} demand?", _honesty(t))
    else:
        prompt = f"What would make amends to {contract.name}?"
    offered = _wording(t, contract.patron, debt.kind) + suggestions.some(f"{debt.kind}s", debt.id)
    debt.terms = t.text(debt.kind, prompt, offered, None)
    t.campaign.record(contract, f"Terms of the {name}", debt.terms)
    journal_debt(t, contract, debt)
    owed = Row("Owed", debt.terms), Row("Until it is met", "Grant −1 die")
    _notice(t, name, contract.name, character, *owed)
    return plain_result(name, "It is owed", debt.terms)


def journal_debt(t: Turn, contract: Contract, debt: Debt) -> None:
    pattern, owner = capital(debt.kind) + " owed to {patron}: {terms}", t.campaign.owner(contract)
    t.journal("contract", pattern, by=[owner], patron=contract, terms=debt.terms)


@follow_up("scar", "The Scar")
def scar(t: Turn) -> CommandResult:
    character = t.campaign.character(int(t.answers["character"]))
    mark = next(each for each in character.marks if each.id == int(t.answers["mark"]))
    t.card = Card("Severance", "A Scar", f"{mark.source} is gone for good.", "bad")
    prompt = f"What Scar is left on {character.name}?"
    offered = _wording(t, mark.source, "severance") + suggestions.some("scars", mark.id)
    mark.words = t.text("scar", prompt, offered, None)
    t.journal(
        "character", "{who} bears a Scar: {scar}", by=[character], who=character, scar=mark.words
    )
    _notice(t, "Severance", mark.source, character, Row("Scar", mark.words))
    return plain_result("Severance", "Scarred", mark.words)


def _honesty(t: Turn) -> str:
    return "" if t.campaign.table else _HARSH
