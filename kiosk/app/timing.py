"""What changes on the screen as time passes: motion, rest, and the devices' sentences."""

from kiosk.screen.frame_state import Trouble

MOTION = 0.5
SEAL_MOTION = 1.1
SENTENCE = 10.0
HEARD = 8.0
DIM_AFTER = 3  # times the wait for the invitation


class Motion:
    def __init__(self) -> None:
        self._start, self._length = 0.0, 0.0

    def begin(self, now: float, length: float) -> None:
        self._start, self._length = now, length

    def skip(self) -> None:
        self._length = 0.0

    def at(self, now: float) -> float:
        """From 0 to 1."""
        return min(1.0, (now - self._start) / self._length) if self._length else 1.0


class Bulletin:
    """Shows each new sentence from a device for a while, one after another."""

    def __init__(self) -> None:
        self.troubles: tuple[Trouble, ...] = ()
        self._waiting: list[Trouble] = []
        self._since = 0.0

    def update(self, troubles: tuple[Trouble, ...], now: float) -> list[Trouble]:
        """Gives those that are new and not yet posted."""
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
        """Ahead of the rest, and in place of that device's older news."""
        self._waiting = [news, *(each for each in self._waiting if each.device != news.device)]
        self._since = now

    def showing(self, now: float, at_leisure: bool) -> Trouble | None:
        """`at_leisure`, with nothing new to tell, it goes round the troubles that remain."""
        if self._waiting and now - self._since >= SENTENCE:
            self._waiting, self._since = self._waiting[1:], now
        if self._waiting:
            return self._waiting[0]
        if at_leisure and self.troubles:
            return self.troubles[int(now / SENTENCE) % len(self.troubles)]
        return None
