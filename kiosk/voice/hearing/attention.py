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
    def listening_in(self) -> bool:
        return self.orders.expectation.listening_in

    @property
    def hands_free(self) -> bool:
        if self.listening_in:
            return True
        mode = self.orders.settings.mode
        return mode == "wake-word" or (mode == "auto" and not self.orders.expectation.table)

    @property
    def open_commands(self) -> bool:
        overhears = self.listening_in and not self.orders.expectation.dictation
        return self.held or self._woken > 0 or overhears

    @property
    def open_answers(self) -> bool:
        expectation = self.orders.expectation
        asked = self._asked > 0 and bool(expectation.answers or expectation.dictation)
        always = expectation.continuous or self.listening_in
        return self.open_commands or always or (asked and self.hands_free)

    @property
    def at_rest(self) -> Listening:
        if self.listening_in:
            return "in"
        return "wake-word" if self.hands_free else "push-to-talk"

    @property
    def state(self) -> Listening:
        if not self.open_answers:
            return self.at_rest
        if self.orders.expectation.dictation:
            return "dictation"
        return "in" if self.listening_in else "open"
