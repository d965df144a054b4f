"""Internal: what the buttons do, and what is on view."""

from kiosk.display.panel.controls import Button, Holds
from kiosk.display.panel.panel import Panel
from kiosk.display.panel.view import Tap, View

__all__ = ["Button", "Holds", "Panel", "Tap", "View"]
