"""The tests that need a person. The screen and the terminal both run them."""

from kiosk.common.config import Settings
from kiosk.display.panel import Button
from kiosk.system.doctor import remedies, wiring
from kiosk.system.doctor.finding import Finding

PATIENCE = 30.0  # seconds with no progress
TO_LEAVE = 3  # presses in a row of any one button end the test, since Back may be broken
PHRASE = "oracle likely"


class ButtonTrial:
    """The test in which a person presses each button."""

    def __init__(self, settings: Settings, now: float) -> None:
        self.pins = settings.buttons
        self.presses: list[Button] = []
        self._since = now

    def press(self, button: Button, now: float) -> None:
        self.presses.append(button)
        self._since = now

    def verdict(self, now: float) -> Finding | None:
        """None while the test goes on."""
        missing = [button for button in Button if button not in self.presses]
        if not missing:
            return Finding("buttons", "ok", "All eight buttons work.")
        leaving = self.presses[-TO_LEAVE:] == self.presses[-1:] * TO_LEAVE != []
        if leaving or now - self._since >= PATIENCE:
            detail = f"Nothing came from: {wiring.places(missing, self.pins)}."
            return Finding("buttons", "failed", detail, remedies.UNPRESSED)
        return None


class VoiceTrial:
    """The test in which a person says a set phrase to the microphone."""

    def __init__(self, settings: Settings, now: float) -> None:
        self.words = f"{settings.voice.wake_word}, {PHRASE}"
        self.peak = 0.0
        """The highest level so far, from 0 to 1."""
        self._heard = ""
        self._since = now

    def hear(self, words: str) -> None:
        if self._heard != PHRASE:
            self._heard = words

    def verdict(self, now: float, level: float) -> Finding | None:
        """None while the test goes on."""
        self.peak = max(self.peak, level)
        if self._heard == PHRASE:
            detail = f"It heard “{PHRASE}”, at a level of {self.peak * 10:.0f} in 10."
            return Finding("microphone", "ok", detail)
        if now - self._since < PATIENCE:
            return None
        if not self.peak and not self._heard:
            return Finding("microphone", "failed", "No sound reached it.", remedies.MUTED)
        what = f"It heard “{self._heard}”." if self._heard else "It heard sound, but no command."
        return Finding("microphone", "failed", what, remedies.UNCLEAR)
