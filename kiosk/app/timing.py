"""What changes on the screen with time: animation, idling, and messages from devices."""

from kiosk.display.screen.frame_state import Trouble

MOTION = 0.5
SEAL_MOTION = 1.1
SENTENCE = 10.0
HEARD = 8.0
DIM_AFTER = 3  # the screen dims after this many times `screen.idle_minutes`


class Motion:
    """The timer of one animation."""

    def __init__(self) -> None:
        self._start, self._length = 0.0, 0.0

    def begin(self, now: float, length: float) -> None:
        self._start, self._length = now, length

    def skip(self) -> None:
        self._length = 0.0

    def at(self, now: float) -> float:
        """How far the animation has got, from 0 to 1."""
        return min(1.0, (now - self._start) / self._length) if self._length else 1.0


class Bulletin:
    """A queue of messages from devices. Each is shown for a while, in turn."""

    def __init__(self) -> None:
        self.troubles: tuple[Trouble, ...] = ()
        self._waiting: list[Trouble] = []
        self._since = 0.0

    def update(self, troubles: tuple[Trouble, ...], now: float) -> list[Trouble]:
        """Set the current troubles, and return the new ones that were queued to be shown."""
        mended = set(self.troubles) - set(troubles)
        self._waiting = [each for each in self._waiting if each not in mended]
        posted = {each.device for each in self._waiting if each not in self.troubles}
        new = [each for each in troubles if each not in self.troubles and each.device not in posted]
        self.troubles = troubles
        for trouble in new:
            if not self._waiting:
                self._since = now
            self._waiting.append(trouble)
        return new

    def post(self, news: Trouble, now: float) -> None:
        """Show a message at once, in place of any older one from the same device."""
        self._waiting = [news, *(each for each in self._waiting if each.device != news.device)]
        self._since = now

    def showing(self, now: float, at_leisure: bool) -> Trouble | None:
        """The message to show now. With none queued, `at_leisure` cycles through the troubles."""
        if self._waiting and now - self._since >= SENTENCE:
            self._waiting, self._since = self._waiting[1:], now
        if self._waiting:
            return self._waiting[0]
        if at_leisure and self.troubles:
            return self.troubles[int(now / SENTENCE) % len(self.troubles)]
        return None
