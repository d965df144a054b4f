"""Writes the newest format's pair, by migrating format 1's. See README.md."""

from contextlib import closing
from pathlib import Path

from kiosk.export.json_export import as_json
from kiosk.store.database import Store
from kiosk.store.images import read_still
from kiosk.store.schema import FORMAT

if __name__ == "__main__":
    saves = Path(__file__).parent
    with closing(Store.read(saves / "format-1.sqlite", read_still)) as store:
        (saves / f"format-{FORMAT}.sqlite").write_bytes(store.image())
        (saves / f"format-{FORMAT}.json").write_text(as_json(store, store.campaigns.current))
