"""What is put in order before the first turn."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import msgspec

from kiosk.commands.system.navigation import PAUSED, greeting
from kiosk.common.wording import sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.conversation import Conversation
from kiosk.dialog.forms import TurnResult
from kiosk.dialog.state import Form
from kiosk.game.names import free_name
from kiosk.store import phones
from kiosk.store.data_folder import Rescue
from kiosk.store.database import Store

SESSION_GAP = timedelta(hours=6)
_GUESTS = "guests"


def start_up(talk: Conversation, rescue: Rescue | None) -> TurnResult:
    """A greeting for the table, with any question that was left open."""
    news, talk.seat.state.guesses = "", []  # nobody remembers what a "yes" would agree to
    if rescue:
        news = _offer_rescue(talk, rescue)
        talk.resume()
    if talk.context.settings.kiosk.guest:
        _admit_guests(talk)
    else:
        phones.end_guests(talk.context.store)
    _begin_session(talk.context.store)
    resumed = talk.resume()
    first = PAUSED if talk.seat.state.paused else greeting(CampaignView(talk.context))
    if resumed.ask:
        first = replace(first, card=resumed.ask.card or first.card, offers=())
    news = sentences(news, resumed.told.say if resumed.told else "")
    return TurnResult(
        "home", replace(first, say=sentences(news, first.say)), resumed.ask, news=news
    )


def _admit_guests(talk: Conversation) -> None:
    """Guests get a campaign of their own, and see nothing of the one that was open."""
    store, state = talk.context.store, talk.seat.state
    campaigns = store.campaigns
    theirs = int(store.recall(_GUESTS) or 0)
    if campaigns.current.id == theirs:
        return
    while state.forms:
        talk.forms.put_off(state.forms.pop())
    state.again = None
    if theirs:
        campaigns.select(theirs)
    else:
        campaigns.create(free_name("Guests", (each.name for each in campaigns.all())))
        store.remember(_GUESTS, str(campaigns.current.id).encode())


def _begin_session(store: Store) -> None:
    """A long silence ends a game session that nobody closed."""
    current = store.campaigns.current.id
    campaign = store.campaigns.load(current)
    for line in store.journal.latest(current, 1):
        silence = datetime.now(UTC) - datetime.fromisoformat(line.time)
        # A Pi's clock may say 1970 until it finds a network, and that is no silence.
        known = datetime.fromisoformat(line.time).year > 1970
        if line.entry.session == campaign.session and known and silence > SESSION_GAP:
            campaign.next_session()
            store.campaigns.save(current, msgspec.json.encode(campaign))


def _offer_rescue(talk: Conversation, rescue: Rescue) -> str:
    """Open the question of restoring, if anything was rescued. Returns what to tell the player."""
    if not rescue.file:
        return f"{rescue.news} Nothing could be rescued, so the kiosk starts afresh."
    file = str(rescue.file.relative_to(talk.context.folders.data))
    talk.seat.state.forms.append(Form("offer backup", {"file": file, "report": rescue.report}))
    return rescue.news
