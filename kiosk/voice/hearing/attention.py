"""When the wake word is needed, and when it is not."""

from kiosk.voice.frames import frames
from kiosk.voice.messages import Listen, Listening

AFTER_WAKE = frames(6)
AFTER_QUESTION = frames(10)


class Attention:
    """Tracks whether the kiosk is listening without its wake word, and for how much longer."""

    def __init__(self, orders: Listen) -> None:
        self.orders = orders
        self.held = False
        self.by_button = False  # what last woke it
        self._woken = 0  # frames left
        self._asked = AFTER_QUESTION

    def tick(self) -> None:
        self._woken = max(self._woken - 1, 0)
        self._asked = max(self._asked - 1, 0)

    def press(self) -> None:
        self.held = self.by_button = True

    def tap(self) -> None:
        self.held, self._woken = False, AFTER_WAKE

    def release(self) -> None:
        self.held, self._woken = False, 0

    def wake(self) -> None:
        """The wake word was said alone."""
        self.by_button, self._woken = self.held, AFTER_WAKE

    def ask(self) -> None:
        self._asked = AFTER_QUESTION

    def prolong(self, extra: int) -> None:
        self._asked += extra

    def rest(self) -> None:
        self._woken = 0

    @property
    def hands_free(self) -> bool:
        mode = self.orders.settings.mode
        return mode == "wake-word" or (mode == "auto" and not self.orders.expectation.table)

    @property
    def open_commands(self) -> bool:
        return self.held or self._woken > 0

    @property
    def open_answers(self) -> bool:
        expectation = self.orders.expectation
        asked = self._asked > 0 and bool(expectation.answers or expectation.dictation)
        return self.open_commands or expectation.continuous or (asked and self.hands_free)

    @property
    def at_rest(self) -> Listening:
        return "wake-word" if self.hands_free else "push-to-talk"

    @property
    def state(self) -> Listening:
        if not self.open_answers:
            return self.at_rest
        return "dictation" if self.orders.expectation.dictation else "open"
