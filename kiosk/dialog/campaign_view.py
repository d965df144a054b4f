"""Looking at the open campaign without taking a turn."""

from kiosk.dialog.context import Context
from kiosk.store.campaigns import decode
from kiosk.store.journal import JournalRow


class CampaignView:
    """The campaign as last committed. It holds its own copy, and has no way to save it."""

    def __init__(self, context: Context) -> None:
        store = context.store
        self.info = store.campaigns.current
        self.snapshot = store.campaigns.snapshot(self.info.id)
        self.campaign = decode(self.snapshot)
        self.settings = context.settings
        self.help = context.help
        self.folders = context.folders
        self.unsaved = bool(store.unsaved)
        self._context = context

    def latest(self, count: int, skip: int = 0) -> list[JournalRow]:
        """The last `count` journal entries before the newest `skip`, oldest first."""
        return self._context.store.journal.latest(self.info.id, count, skip)

    def latest_of(self, kind: str, count: int) -> list[JournalRow]:
        """The last entries of one kind that are not struck out, oldest first."""
        return self._context.store.journal.latest_of(self.info.id, kind, count)
