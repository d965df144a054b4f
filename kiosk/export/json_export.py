"""A campaign as JSON."""

import msgspec

from kiosk.export.gm_pages import gm_secrets
from kiosk.game.tracks import as_facts
from kiosk.store.campaigns import CampaignInfo
from kiosk.store.database import Store

EXPORT_FORMAT = 1


def as_json(store: Store, info: CampaignInfo, gm: bool = False) -> str:
    campaign = store.campaigns.load(info.id)
    document = {
        "format": EXPORT_FORMAT,
        "name": info.name,
        "mode": "table" if campaign.table else "solo",
        "active": campaign.active or None,
        "characters": campaign.characters,
        "unclaimed_deals": campaign.nobody.contracts,
        "people": campaign.people,
        "threads": campaign.threads,
        "foes": campaign.foes if gm else campaign.known_foes,
        "pack": campaign.setting.name or None,
        "tracks": as_facts(campaign),
        **({"gm": gm_secrets(store, info)} if gm else {}),
        "scene": campaign.scene,
        "scenes_closed": campaign.scenes_closed,
        "follows": campaign.seed,
        "pending": [matter.label for matter in campaign.matters],
        "journal": [
            {"date": line.date, "struck": line.struck, **msgspec.structs.asdict(line.entry)}
            for line in store.journal.all(info.id)
        ],
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=2).decode() + "\n"
