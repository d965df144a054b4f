"""Switching the phones' page on, choosing its network, and pairing and dropping phones."""

from operator import attrgetter
from unicodedata import normalize

from kiosk.common import network
from kiosk.common.wording import sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import command
from kiosk.dialog.context import Host
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import YES_OR_NO, Instead, Refusal, Turn
from kiosk.messages.phones import Phone, Role, WiFi
from kiosk.messages.reply import Card, Choice, Effect, Row
from kiosk.messages.request import TABLE
from kiosk.store import phones

_TITLE = "Phones"
_PAIR = ("pair the gm", "pair a player")
_NO_NETWORK = "This computer is on no network that a phone could use."
_ELSEWHERE = "elsewhere"


@command("phones on", "switch phones on")
def phones_on(t: Turn) -> CommandResult:
    """Serve a page for phones, on the local network. With none, offer the kiosk's own."""
    host = t.context.host
    if host and host.box.facts.hotspot:
        raise Instead("wifi code")
    can_offer = bool(host and not host.hotspot.obstacle() and t.seat.name == TABLE)
    if not (address := _address(t)) and can_offer:
        t.card = Card(_TITLE, "No network", "The kiosk can make its own, for phones to join.")
        if t.choose("own", "Start the kiosk's own Wi-Fi?", YES_OR_NO, "yes", aloud="none") == "yes":
            raise Instead("own network")
        return plain_result(_TITLE, "The page is off")
    t.prefer("web.enabled", True)
    if not address:
        return plain_result(_TITLE, "No network", _no_address(t))
    detail = "Others on this network could read what is sent."
    return plain_result(_TITLE, "The page is on", detail, *_PAIR, "own network" * can_offer)


@command("phones off", "switch phones off", "(hotspot|own network) off")
def phones_off(t: Turn) -> CommandResult:
    """Stop serving the page, and end the kiosk's own Wi-Fi. Paired phones stay paired."""
    t.prefer("web.enabled", False)
    t.context.pairing.withdraw_all()
    own = bool(t.context.host and t.context.host.box.facts.hotspot)
    return plain_result(_TITLE, "The page is off", "So is the kiosk's own Wi-Fi." * own)


@command(
    "own network", "hotspot [on]", "phones on [the|its] (hotspot|own network)", reach="machine"
)
def own_network(t: Turn) -> CommandResult:
    """Start the kiosk's own Wi-Fi, for phones to join where there is no other."""
    host = _radio(t)
    if t.settings.web.host_and_port[0] not in network.EVERY_ADDRESS:
        raise Refusal(
            f"The page is served only on {t.settings.web.address}, which phones on the kiosk's "
            "own Wi-Fi could not reach. Take web.address out of the settings."
        )
    if host.box.facts.hotspot:
        raise Instead("wifi code")
    if any(map(network.is_radio, network.addresses())):
        detail = "Until phones off, it cannot be reached there, by a phone or by SSH."
        t.card = Card(_TITLE, "Leave this Wi-Fi?", detail)
        if not t.confirm("Leave it, and start the kiosk's own?"):
            return plain_result(_TITLE, "Nothing is changed")
    country = host.box.facts.country or _country(t, host)
    t.prefer("web.enabled", True)
    host.box.change(country=country, hotspot=True)
    return _starting()


@command("wifi country", "wi fi country", reach="machine")
def wifi_country(t: Turn) -> CommandResult:
    """Say which country the kiosk is in, for its own Wi-Fi."""
    host = _radio(t)
    host.box.change(country=(country := _country(t, host)))
    if host.box.facts.hotspot:
        return _starting()
    return plain_result(_TITLE, host.hotspot.countries()[country], "", "own network")


@command("wifi code", "wi fi code", "show the (wifi|wi fi) [code|password]", reach="gm")
def wifi_code(t: Turn) -> CommandResult:
    """Show the code that joins a phone to the kiosk's own Wi-Fi."""
    if not (wifi := _own_wifi(t)):
        remedy = "Say own network." * (not t.settings.kiosk.guest)
        raise Refusal(sentences("The kiosk's own Wi-Fi is off", remedy))
    advice = "It has no internet: tell the phone to stay on it, and switch mobile data off."
    card = Card(
        _TITLE,
        "First, join the Wi-Fi",
        advice,
        link=f"WIFI:T:WPA;S:{wifi.name};P:{wifi.password};;",
        caption=f"{wifi.name} · password {wifi.password}",
    )
    offers = ("pair a player",) if t.settings.kiosk.guest else (*_PAIR, "print that", "phones off")
    say = sentences("Scan the code to join the kiosk's Wi-Fi", advice, "Then pair each phone")
    return CommandResult(card, say, offers=hints(*offers))


def _starting() -> CommandResult:
    card = Card(_TITLE, "Starting its own Wi-Fi", "This takes a few seconds.")
    return CommandResult(card, "Starting the kiosk's own Wi-Fi.", effect=Effect("hotspot"))


def _radio(t: Turn) -> Host:
    if (host := t.context.host) is None:
        raise Refusal("That needs the kiosk's own screen.")
    if obstacle := host.hotspot.obstacle():
        raise Refusal(obstacle)
    return host


def _country(t: Turn, host: Host) -> str:
    """The likely one is a single press. Any other is found by its first letter."""
    t.card = Card(_TITLE, "Which country?", "Each has its own rules for radio. It is asked once.")
    names = host.hotspot.countries()
    if (likely := host.box.facts.country or host.hotspot.likely_country()) in names:
        both = [Choice(likely, names[likely]), Choice(_ELSEWHERE, "Another country")]
        if t.choose("country", "Where is the kiosk?", both) == likely:
            return likely
    initials = {code: normalize("NFD", name)[0] for code, name in names.items()}
    letters = [Choice(each, each) for each in sorted({*initials.values()})]
    letter = t.choose("letter", "What does its name begin with?", letters, aloud="none")
    found = [Choice(code, name) for code, name in names.items() if initials[code] == letter]
    return t.choose("listed", "Which one?", sorted(found, key=attrgetter("label")), aloud="none")


def _own_wifi(t: Turn) -> WiFi | None:
    """None if phones are to use another network."""
    if not ((host := t.context.host) and host.box.facts.hotspot):
        return None
    if not (wifi := host.hotspot.current()):
        raise Refusal("The kiosk's own Wi-Fi is starting. Wait a moment.")
    return wifi


def _address(t: Turn) -> str:
    """As a phone would reach it now. The network may have changed since the page came on."""
    installed = bool(t.context.host and t.context.host.appliance)
    return network.reachable(t.settings.web.host_and_port[0], installed)


def _no_address(t: Turn) -> str:
    if (named := t.settings.web.host_and_port[0]) not in network.EVERY_ADDRESS:
        return f"The settings give the page the address {named}, which this computer does not have."
    obstacle = t.context.host.hotspot.obstacle() if t.context.host else "Join one, and try again."
    return sentences(_NO_NETWORK, obstacle or "Say own network, for the kiosk's own Wi-Fi")


def _link(t: Turn, role: Role, whose: str, more: str = "") -> CommandResult:
    pairing = t.context.pairing
    if pairing.port is None:
        raise Refusal(pairing.trouble or "The page for phones is off. Say phones on.")
    wifi = _own_wifi(t)
    if not (host := wifi.address if wifi else _address(t)):
        raise Refusal(_no_address(t))
    if role == "gm":
        t.unlock()
    if not t.settings.kiosk.guest:
        phones.check_room(t.store)
    place = (f"[{host}]" if ":" in host else host) + f":{pairing.port}" * (pairing.port != 80)
    address = f"{place}/{pairing.offer(role)}"
    url = f"http://{address}"
    detail = "Scan it, or type the address. It works once, for five minutes."
    card = Card(_TITLE, whose, detail, link=url, caption=address)
    offers = hints(more, "wifi code" * bool(wifi))
    return CommandResult(card, f"{whose}: scan the code.", result={"url": url}, offers=offers)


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
