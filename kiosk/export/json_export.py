"""A campaign as JSON."""

import msgspec

from kiosk.export.gm_pages import gm_secrets
from kiosk.game.events import Teller
from kiosk.game.tracks import as_facts
from kiosk.game.world import things_as_facts
from kiosk.store.campaigns import CampaignInfo
from kiosk.store.database import Store
from kiosk.store.journal import JournalRow

EXPORT_FORMAT = 1


def as_json(store: Store, info: CampaignInfo, gm: bool = False) -> str:
    campaign = store.campaigns.load(info.id)
    say = Teller(campaign.subjects())
    document = {
        "format": EXPORT_FORMAT,
        "name": info.name,
        "mode": "table" if campaign.table else "solo",
        "active": campaign.active or None,
        "characters": campaign.characters,
        "unclaimed_deals": campaign.nobody.contracts,
        "people": campaign.people,
        "threads": campaign.threads,
        "things": things_as_facts(campaign.things, campaign.subjects()),
        "places": [each for each in campaign.features if each.kind == "place"],
        "factions": [each for each in campaign.features if each.kind == "faction"],
        "foes": campaign.foes if gm else campaign.known_foes,
        "pack": campaign.pack.name or None,
        "tracks": as_facts(campaign),
        **({"gm": gm_secrets(store, info)} if gm else {}),
        "scene": campaign.scene,
        "scenes_closed": campaign.scenes_closed,
        "follows": campaign.seed,
        "pending": [matter.label for matter in campaign.matters],
        "journal": [_entry(row, say) for row in store.journal.all(info.id)],
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=2).decode() + "\n"


def _entry(row: JournalRow, say: Teller) -> dict[str, object]:
    entry, (text, details) = row.entry, row.entry.told(say)
    kept = ("session", "scene", "dice", "scripted", "physical", "result", "recordings")
    return {
        "date": row.date,
        "struck": row.struck,
        "kind": entry.kind,
        "text": text,
        "details": [*details.items()],
        "character": entry.character(say),
        "about": sorted(entry.links),
    } | {key: getattr(entry, key) for key in kept}
