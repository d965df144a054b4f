"""Every table that can be rolled: the players' files, then the pack's, then the kiosk's own."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kiosk.common.errors import KioskError
from kiosk.dialog.campaign_view import CampaignView
from kiosk.game.random_tables import Table
from kiosk.packs.pack_files import pack_table
from kiosk.packs.tables.folder import BUILT_IN, table_files


class Source(NamedTuple):
    """A table that has not been read yet. `read` raises KioskError if it cannot be."""

    key: str
    name: str
    read: Callable[[], Table]
    id: str = ""


def own_tables(view: CampaignView) -> list[Source]:
    files = [Source(e.key, e.name, e.read, e.id) for e in table_files(view.folders.tables)]
    return [*files, *(pack_source(view, name) for name in view.campaign.pack.tables)]


def pack_source(view: CampaignView, name: str) -> Source:
    return Source(f"//{name}", name, partial(_from_pack, view, name))


def all_tables(view: CampaignView) -> list[Source]:
    return [*own_tables(view), *(Source(each.key, each.name, each.read) for each in BUILT_IN)]


def _from_pack(view: CampaignView, name: str) -> Table:
    for each in view.pack.table:
        if each.name == name:
            return pack_table(each)
    raise KioskError(f"The campaign's copy of {name} is lost. Say use pack to bring it back.")
