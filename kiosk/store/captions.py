"""Mending the words of a roll that was journalled before they had been properly transcribed."""

from dataclasses import replace

from msgspec import structs

from kiosk.store.database import Store

REACH = 8  # entries; a transcript comes within a few turns


def recaption(store: Store, rough: str, better: str) -> None:
    """Changes the latest roll that has those words. Its dice and its result stay as they were."""
    campaign = store.campaigns.current.id
    for row in reversed(store.journal.latest(campaign, REACH)):
        entry = row.entry
        text = entry.text.replace(rough, better, 1)
        details = tuple((name, value.replace(rough, better, 1)) for name, value in entry.details)
        if entry.dice and (text, details) != (entry.text, entry.details):
            mended = structs.replace(entry, text=text, details=details)
            store.journal.put(campaign, replace(row, entry=mended))
            return
