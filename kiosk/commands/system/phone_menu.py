"""Switching the phones' page on, and pairing and dropping phones."""

from kiosk.common.wording import sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.messages.phones import Phone, Role
from kiosk.messages.reply import Card, Choice, Row
from kiosk.messages.request import TABLE
from kiosk.store import phones

_TITLE = "Phones"


@command("phones on", "switch phones on")
def phones_on(t: Turn) -> CommandResult:
    """Serve a page for phones, on the local network."""
    t.prefer("web.enabled", True)
    detail = "Others on this network could read what is sent."
    return plain_result(_TITLE, "The page is on", detail, "pair the gm", "pair a player")


@command("phones off", "switch phones off")
def phones_off(t: Turn) -> CommandResult:
    """Stop serving the page. Paired phones stay paired."""
    t.prefer("web.enabled", False)
    t.context.pairing.withdraw_all()
    return plain_result(_TITLE, "The page is off")


def _link(t: Turn, role: Role, whose: str, more: str = "") -> CommandResult:
    pairing = t.context.pairing
    if pairing.address is None:
        raise Refusal(pairing.trouble or "The page for phones is off. Say phones on.")
    if role == "gm":
        t.unlock()
    if not t.settings.kiosk.guest:
        phones.check_room(t.store)
    url = f"http://{pairing.address()}/{pairing.offer(role)}"
    detail = "Scan it, or type the address. It works once, for five minutes."
    card = Card(_TITLE, whose, detail, link=url)
    return CommandResult(card, f"{whose}: scan the code.", result={"url": url}, offers=hints(more))


@command("pair the gm", "pair (the owner|my phone)")
def pair_the_gm(t: Turn) -> CommandResult:
    """Show a code for the GM's phone, or for the owner's in solo play. It can read secrets."""
    return _link(t, "gm", "For the GM alone")


@command("pair a player", "pair player", reach="gm")
def pair_a_player(t: Turn) -> CommandResult:
    """Show a code for one player's phone."""
    return _link(t, "player", "For one player", "pair a player")


def describe(view: CampaignView, phone: Phone) -> tuple[str, str]:
    character = view.players.get(phone.seat)
    name = next((e.name for e in view.campaign.characters if e.id == character), "A player")
    facts = sentences(
        phone.device, f"Paired on {phone.paired}", phone.used and f"Last used on {phone.used}"
    )
    return "The GM" if phone.role == "gm" else name, facts


@command("list phones", read_only=True)
def list_phones(t: Turn) -> CommandResult:
    """See which phones are paired."""
    found = [(each, *describe(t, each)) for each in phones.paired(t.store)]
    result: dict[str, object] = {"phones": [{"id": p.id, "role": p.role} for p, _, _ in found]}
    rows = tuple(Row(f"{phone.id}. {name}", since) for phone, name, since in found)
    card = Card(_TITLE, "" if rows else "None is paired", rows=rows)
    items, offers = tuple(row.label for row in rows), hints("drop phone" * bool(rows))
    return CommandResult(card, card.verdict, "", result, offers, items=items)


@command("drop phone", "drop a phone")
def drop_phone(t: Turn) -> CommandResult:
    """Shut a phone out at once. It can be paired again."""
    if not (paired := phones.paired(t.store)):
        raise Refusal("No phone is paired.")
    t.card = Card(_TITLE)
    choices = [Choice(f"#{each.id}", *describe(t, each), number=each.id) for each in paired]
    choices.append(Choice("all", "All of them", number=paired[-1].id + 1))
    chosen = t.choose("phone", "Drop which?", choices, aloud="numbers")
    named = next(each.label for each in choices if each.value == chosen)
    own = " That is this phone." * (chosen in ("all", f"#{t.seat.name.split()[-1]}"))
    if t.seat.name != TABLE and not t.confirm(f"Drop it: {named}?{own}"):
        return plain_result(_TITLE, "Kept")
    phones.drop(t.store, *(each.id for each in paired if chosen in ("all", f"#{each.id}")))
    t.context.pairing.withdraw_all()
    return plain_result(_TITLE, "Dropped", "", "list phones")
