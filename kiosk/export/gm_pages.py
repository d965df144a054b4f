"""What is GM-only, for `export --gm`. Sealed Bindings are not among it."""

from msgspec import Struct

from kiosk.export.markup import escape
from kiosk.store.campaigns import CampaignInfo
from kiosk.store.database import Store

TITLE = "For the GM alone"


class Told(Struct):
    """A GM's secret, with its words."""

    number: int
    kind: str
    about: str
    words: str


def gm_secrets(store: Store, info: CampaignInfo) -> list[Told]:
    campaign = store.campaigns.load(info.id)
    return [
        Told(each.number, each.kind, campaign.secret_label(each), store.vault.find_words(each.row))
        for each in campaign.secrets
    ]


def listed(secrets: list[Told]) -> str:
    lines = (f"- **Secret {s.number}, {escape(s.about)}:** {escape(s.words)}" for s in secrets)
    return "\n".join(lines) or "Nothing is kept from the table."
