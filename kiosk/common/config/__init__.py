"""Internal: the settings, and the folders where things are kept."""

from kiosk.common.config.settings import Settings

__all__ = ["Settings"]
