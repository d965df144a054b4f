"""What is put in order before the first turn."""

from datetime import UTC, datetime, timedelta

import msgspec

from kiosk.dialog import runner
from kiosk.dialog.desk import Form
from kiosk.dialog.turn import Context
from kiosk.game.names import free_name
from kiosk.store.data_folder import Rescue

SESSION_GAP = timedelta(hours=6)
_GUESTS = "guests"


def admit_guests(context: Context) -> None:
    """Guests get a campaign of their own, and see nothing of the one that was open."""
    store, campaigns = context.store, context.store.campaigns
    theirs = int(store.recall(_GUESTS) or 0)
    if campaigns.current.id == theirs:
        return
    while context.desk.forms:
        runner.put_off(context, context.desk.forms.pop())
    context.desk.again, context.desk.doubt = None, []
    if theirs:
        campaigns.select(theirs)
    else:
        campaigns.create(free_name("Guests", (each.name for each in campaigns.all())))
        store.remember(_GUESTS, str(campaigns.current.id).encode())


def begin_session(context: Context) -> None:
    """A long silence ends a game session that nobody closed."""
    store, volume = context.store, context.store.campaigns.current.id
    campaign = store.campaigns.load(volume)
    for line in store.journal.latest(volume, 1):
        silence = datetime.now(UTC) - datetime.fromisoformat(line.time)
        if line.entry.session == campaign.session and silence > SESSION_GAP:
            campaign.next_session()
            store.campaigns.save(volume, msgspec.json.encode(campaign))


def offer_rescue(context: Context, rescue: Rescue) -> str:
    """Open the question of restoring, if anything was rescued. Returns what to tell the player."""
    if not rescue.file:
        return f"{rescue.news} Nothing could be rescued, so the kiosk starts afresh."
    file = str(rescue.file.relative_to(context.folders.data))
    context.desk.forms.append(Form("offer backup", {"file": file, "report": rescue.report}))
    return rescue.news
