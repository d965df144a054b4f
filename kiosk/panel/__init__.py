"""Internal: what the buttons do, and what is on view."""

from kiosk.panel.controls import Button, Holds
from kiosk.panel.panel import Panel
from kiosk.panel.view import Tap, View

__all__ = ["Button", "Holds", "Panel", "Tap", "View"]
