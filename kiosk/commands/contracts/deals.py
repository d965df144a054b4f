"""Striking a Desperate Deal, and where the Spiral leads."""

from kiosk.commands.contracts.character_sheet import contract_rows, read_rows, seal_of
from kiosk.commands.contracts.drafting import draft_contract
from kiosk.commands.dice.oracle import two_sparks
from kiosk.commands.fight.rescue import ask_need
from kiosk.commands.story import suggestions
from kiosk.common.text import NAME_LIMIT, SEALED_LIMIT
from kiosk.common.wording import capital, count, does, listing, number, sentences, shorten
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Later, Turn, options
from kiosk.game.campaign import ref
from kiosk.game.characters import Character
from kiosk.game.contracts import Contract, Deal
from kiosk.game.events import DealStruck
from kiosk.game.names import same_name
from kiosk.game.pack import ReadyDeal
from kiosk.messages.reply import Card, Offer, Row, SlipKind
from kiosk.messages.request import TABLE
from kiosk.packs.prepared import prepared_list
from kiosk.rules import Action
from kiosk.store.vault import Secret

SPIRAL = 3
_TITLE = "Desperate Deal"
_GRANTED = "What you needed happens, with no roll."


@command(
    "desperate deal", "([i] make|{character:as} makes) a desperate deal", aside=True, personal=True
)
def desperate_deal(t: Turn) -> CommandResult:
    """Get what you need now, with no roll, for a hidden Binding."""
    campaign = t.campaign
    if "character" not in t.answers:
        return _cry_out(t)
    character = campaign.character(int(t.answers["character"]) or campaign.hero.id)
    if ready := _ready(t):
        contract = _from_pack(t, ready)
    else:
        contract = _alone(t, character) if "sparks" in t.answers else _at_table(t, character)
    assert contract.deal
    deal = contract.deal
    character.contracts.append(contract)
    campaign.record(contract, "Struck", f"Seal {deal.seal}")
    t.final = True
    # The GM may have written it afresh, and not by settling the player's call.
    call = {"character": str(character.id)}
    campaign.matters = [
        m for m in campaign.matters if (m.command, m.answers) != (t.form.command, call)
    ]

    seals: dict[SlipKind, int | None] = {
        "sealed-binding": deal.seal,
        "sealed-escape": deal.escape_seal,
    }
    for kind, seal in seals.items():
        if seal:
            t.print(kind, Card(_TITLE, seal=seal_of(campaign, contract, seal)))
    result: dict[str, object] = {
        "seal": deal.seal,
        "entity": contract.patron,
        "sparks": deal.sparks,
    }
    struck = DealStruck(ref(contract), deal.seal, deal.want, tuple(deal.candidates))
    t.record(struck, result, [character])
    ask_need(t, character)
    if t.house.spiral and len(character.deals) >= SPIRAL:
        own = str(character.id)
        campaign.matters = [m for m in campaign.matters if m.answers.get("bargainer") != own]
        t.owe("final bargain", "The Final Bargain", None, bargainer=character.id)
    offers = hints("lasting grant", "reseal") if not (deal.candidates or ready) else ()
    advice = "Fold the slip on its marks, unread."
    card = Card(
        _TITLE,
        "Sealed",
        sentences(_GRANTED, advice),
        seal=seal_of(campaign, contract, deal.seal),
    )
    return CommandResult(card, sentences("Sealed", _GRANTED, advice), "Sealed.", result, offers)


def _cry_out(t: Turn) -> CommandResult:
    if t.campaign.table and t.seat.role == "player":
        hero = t.campaign.hero
        t.owe(
            "desperate deal",
            f"A Desperate Deal for {hero.name}",
            None,
            now=False,
            character=hero.id,
        )
        t.campaign.matters[-1].optional = True
        t.journal("deal", f"{does(hero.name, 'calls', '{hero}')} for a Desperate Deal", hero=hero)
        return plain_result(_TITLE, f"Something answers {hero.name}", "The GM decides what.")
    if t.campaign.table:
        t.then("desperate deal", character=t.campaign.hero.id)
        return plain_result(_TITLE, "Something answers", "The GM decides what.")
    words, dice = two_sparks(t, "a Desperate Deal")
    t.then("desperate deal", character=t.campaign.hero.id, sparks=" ".join(words))
    card = Card(_TITLE, listing(words), "Something answers.", dice=dice, emblems=tuple(words))
    return CommandResult(card, f"Something answers: {listing(words)}.")


def _ready(t: Turn) -> ReadyDeal | None:
    """The pack's Deal with the entity that was named, unless the GM has written other terms."""
    deals = () if "binding" in t.answers else t.pack.deal
    return next((e for e in deals if same_name(e.entity, t.answers.get("entity", ""))), None)


def _from_pack(t: Turn, ready: ReadyDeal) -> Contract:
    if t.campaign.table:
        t.only_gm()
    _warn(t, (Row("A ready Deal", ready.entity),))
    deal = _sealed(t, ready.want or "It does not say", ready.binding, ready.escape)
    deal.sparks = t.answers.get("sparks", "").split()
    return Contract(t.campaign.new_id(), ready.entity, grant=ready.grant, deal=deal)


def _alone(t: Turn, character: Character) -> Contract:
    words = t.answers["sparks"].split()
    t.card = Card(_TITLE, listing(words), "Something answers.", emblems=tuple(words))
    entity, want = _patron(t, suggestions.entities(words), suggestions.omens(words, "want"))
    turn = t.campaign.last_id
    drafts = {
        "harsh": ("First, a harsh Binding.", suggestions.omens(words, "harsh")),
        "ironic": ("Second, an ironic one.", suggestions.omens(words, "ironic")),
        "conflicting": ("Third, one at odds with a Contract you hold.", _conflicts(character)),
    }
    candidates: list[str] = []
    for key, (prompt, own) in drafts.items():
        t.card = Card(_TITLE, entity, want, rows=_numbered(candidates))
        offered = [*own, *suggestions.some(f"{key} bindings", turn, 3)]
        candidates.append(t.text(key, prompt, offered, offered[0], limit=SEALED_LIMIT))
    _warn(t, _numbered(candidates))
    seal = t.store.vault.seal(Secret(tuple(candidates), t.draw(hidden=True)))
    return Contract(t.campaign.new_id(), entity, deal=Deal(want, seal, words, candidates))


def _at_table(t: Turn, character: Character) -> Contract:
    t.only_gm()
    turn = t.campaign.last_id
    t.card = Card(_TITLE, "Something answers", "The GM decides what.")
    entity, want = _patron(t, suggestions.some("entities", turn), suggestions.some("hungers", turn))
    t.card = Card(_TITLE, "For the GM alone", "Players, look away.")
    binding = t.secret("binding", "GM, the hidden Binding.", prepared_list(t.folders, "bindings"))
    escapes = prepared_list(t.folders, "escape-clauses")
    escape = t.secret("escape", "GM, the Escape Clause. Skip to set it later.", escapes, True)
    rows = Row("For", character.name), Row("With", entity), Row("It wants", want)
    _warn(t, () if t.seat.name == TABLE else rows)
    return Contract(t.campaign.new_id(), entity, deal=_sealed(t, want, binding, escape))


def _sealed(t: Turn, want: str, binding: str, escape: str) -> Deal:
    deal = Deal(want, t.store.vault.seal(Secret((binding,))))
    deal.escape_seal = t.store.vault.seal(Secret((escape,))) if escape else None
    return deal


def _patron(t: Turn, names: list[str], wants: list[str]) -> tuple[str, str]:
    struck = {each.patron for holder in t.campaign.characters for each in holder.deals}
    ready = [each.entity for each in t.pack.deal if each.entity not in struck]
    entity = t.text("entity", "Who answers? Name it.", ready + names, names[0], limit=NAME_LIMIT)
    t.card = Card(_TITLE, entity, emblems=t.card.emblems if t.card else ())
    return entity, t.text("want", "What does it want?", wants, wants[0])


def _conflicts(character: Character) -> list[str]:
    return [
        f"Once a day, do what {shorten(contract.name, 40)} forbids: “{contract.binding}”"
        for contract in character.contracts_for(Action.BINDING)
        if 0 < len(contract.binding) <= SEALED_LIMIT - 80
    ][:2]


def _numbered(candidates: list[str]) -> tuple[Row, ...]:
    return tuple(Row(capital(number(n)), text) for n, text in enumerate(candidates, 1))


def confirm_sealing(t: Turn, title: str, rows: tuple[Row, ...] = ()) -> bool:
    """The last question before a seal. A GM can proofread here."""
    warning = "Look away from the printer: the slip comes out face up. This cannot be undone."
    t.card = Card(title, "Look away", warning, rows=rows)
    if t.seat.name != TABLE:
        warning = (
            "It prints at the kiosk, which tells the table to look away. This cannot be undone."
        )
        t.card = Card(title, "Ready to seal", warning, rows=rows)
    t.offers = (Offer("Print a proof", "proofread"),) if t.form.proof else ()
    return t.confirm("Seal it and print?", preface=sentences(read_rows(rows), warning))


def _warn(t: Turn, rows: tuple[Row, ...]) -> None:
    if not confirm_sealing(t, _TITLE, rows):
        raise Later(
            "confirm",
            plain_result(_TITLE, "Not sealed", "Your words are kept. Say settle to go on."),
        )


@follow_up("final bargain", "The Final Bargain")
def final_bargain(t: Turn) -> CommandResult:
    campaign = t.campaign
    character = campaign.character(int(t.answers["bargainer"]) or campaign.hero.id)
    if len(character.deals) < SPIRAL:
        return plain_result("The Spiral", "The offer has lapsed", "Fewer than three Deals remain.")
    offer = (
        f"You carry {count(len(character.deals), 'Deal')}. One Grand Contract is on offer, "
        "in place of every Contract you hold."
    )
    t.card = Card("The Spiral", "The Final Bargain", offer, "bad")
    answer = t.choose("bargain", "The Final Bargain:", options("decline", "accept"), preface=offer)
    if answer == "decline":
        t.journal("deal", "The Final Bargain is declined.")
        return plain_result("The Spiral", "Declined", "Your Deals stand.")
    grand = draft_contract(t, "The Final Bargain")
    grand.grand = True
    for contract in character.live:
        campaign.end_contract(contract, "replaced")
    character.contracts.append(grand)
    campaign.record(grand, "Signed")
    rows = contract_rows(grand)[1:]
    pattern = "The Final Bargain: {patron} replaces every other Contract"
    text = t.journal("deal", pattern, {r.label: r.text for r in rows}, by=[character], patron=grand)
    return CommandResult(Card("The Final Bargain", grand.name, rows=tuple(rows)), text)
