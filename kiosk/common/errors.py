"""The one error that is shown to people."""


class KioskError(Exception):
    """A problem whose message names its cause, and is shown with no traceback."""


class NoDisplay(KioskError):
    """There is no screen to draw on."""
