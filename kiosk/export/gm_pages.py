"""What is GM-only, for `export --gm`. Sealed Bindings are not among it."""

from msgspec import Struct

from kiosk.export.markup import escape
from kiosk.store.campaigns import CampaignInfo
from kiosk.store.database import Store

TITLE = "For the GM alone"


class OpenSecret(Struct):
    """A GM's secret, with its words."""

    number: int
    kind: str
    about: str
    words: str


def gm_secrets(store: Store, info: CampaignInfo) -> list[OpenSecret]:
    campaign = store.campaigns.load(info.id)
    return [
        OpenSecret(
            each.number, each.kind, campaign.gm_label(each), store.vault.find_words(each.row)
        )
        for each in campaign.secrets
    ]


def listed(store: Store, info: CampaignInfo) -> str:
    lines = [
        f"- **Secret {each.number}, {escape(each.about)}:** {escape(each.words)}"
        for each in gm_secrets(store, info)
    ]
    for foe in store.campaigns.load(info.id).secret_foes:
        lines.append(f"- **A foe, {escape(foe.name)}:** {escape(foe.summary)}")
    return "\n".join(lines) or "Nothing is kept from the table."
