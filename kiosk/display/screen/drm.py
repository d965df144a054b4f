"""Which graphics card to draw on, where there is no desktop."""

import os
from contextlib import suppress
from pathlib import Path

import pygame

CONNECTORS = Path("/sys/class/drm")
_INDEX = "SDL_KMSDRM_DEVICE_INDEX"


def init_display() -> None:
    """Starts SDL's video on the card that has a monitor now, unless the user has named one.

    A Pi 5 has one card for DSI and one for HDMI. SDL 2.26 forgets a connected card when it next
    meets an empty one.
    """
    card = None if _INDEX in os.environ else _connected_card()
    if card:
        os.environ[_INDEX] = card
    try:
        pygame.display.init()
    finally:
        if card:
            del os.environ[_INDEX]


def _connected_card() -> str | None:
    # In order of the connectors' names, since the cards' numbers change between boots.
    names = (each.name.split("-", 1) for each in CONNECTORS.glob("card*-*"))
    for card, connector in sorted(names, key=lambda name: name[1]):
        with suppress(OSError):  # a USB monitor can be unplugged at any moment
            status = (CONNECTORS / f"{card}-{connector}/status").read_text().strip()
            if status == "connected" and not connector.startswith("Writeback"):
                return card.removeprefix("card")
    return None
