"""The tests that need a person. The screen and the terminal both run them."""

from collections.abc import Collection

from kiosk.common.config import Settings
from kiosk.common.config.box import Box
from kiosk.common.config.settings import ButtonSettings
from kiosk.common.wording import listing
from kiosk.display.panel import Button
from kiosk.system.doctor import remedies, wiring
from kiosk.system.doctor.finding import Finding
from kiosk.voice.messages import VoiceStatus

PATIENCE = 30.0  # seconds for the phrase to be heard
EACH_BUTTON = 12.0  # seconds, before the next is asked for
TO_LEAVE = 3  # presses in a row of any one button end the test, since Back may be broken
PHRASE = "oracle likely"
SAYING = 3.0  # seconds that the phrase takes, and its hearing
# Levels on the meter. Speech that is 20 dB above the room peaks at about the first.
AMPLE = 0.8


class ButtonTrial:
    """Each button is asked for in turn. Any that seem crossed are asked for again, to be sure."""

    def __init__(self, settings: Settings, box: Box, now: float, begun: bool = True) -> None:
        """Unless it has `begun`, it waits for any press: nobody may be watching a first start."""
        self.pins, self._box, self.begun = settings.buttons, box, begun
        self.presses: list[Button] = []
        self.to_ask = list(Button)
        self.checking = False
        self._came: dict[Button, Button] = {}  # for each button, what its press arrived as
        self._agreed = True
        self._since = now

    def press(self, button: Button, now: float, wired: bool = True) -> None:
        """A press that is not `wired` comes from a key or a touch, which cannot be crossed."""
        self.presses.append(button)
        if not (self.begun and self.to_ask):
            self.begun, self._since = True, now
            return
        if self.checking:
            self._agreed &= self._came[self.to_ask[0]] is button
        elif button in self._came.values() or not (wired or button is self.to_ask[0]):
            return
        else:
            self._came[self.to_ask[0]] = button
        self._next(now)

    def verdict(self, now: float, down: Collection[Button] = ()) -> Finding | None:
        """None while the test goes on. Crossed wires are put right as it ends."""
        if self.begun and self.to_ask and now - self._since >= EACH_BUTTON:
            self._agreed &= not self.checking
            self._next(now)
        leaving = self.presses[-TO_LEAVE:] == self.presses[-1:] * TO_LEAVE != []
        if self.to_ask and not leaving:
            return None
        asked = [each for each in Button if self.checking or each not in self.to_ask[1:]]
        missing = [each for each in asked if each not in self.presses]
        if self.to_ask and (not missing or len({*self.presses}) == 1):
            return Finding("buttons", "skipped", "The buttons were not all tried.")
        if missing:
            detail = f"Nothing came from: {wiring.places(missing, self.pins)}."
            return Finding("buttons", "failed", detail, remedies.UNPRESSED)
        if stuck := [each for each in Button if each in down and each not in self.presses[-2:]]:
            detail = f"These stay down: {wiring.places(stuck, self.pins)}."
            return Finding("buttons", "failed", detail, remedies.STUCK)
        if not self._agreed or (self._crossed and not self.checking):
            detail = "Every button answered, but not each when it was asked for."
            return Finding("buttons", "failed", detail, "Press only the one that is named.")
        if not self._crossed:
            return Finding("buttons", "ok", "All eight buttons work.")
        found = {asked.value: getattr(self.pins, came.value) for asked, came in self._came.items()}
        self._box.rewire(self.pins, ButtonSettings(**found))
        crossed = listing([wiring.name(each) for each in self._crossed])
        return Finding("buttons", "ok", f"{crossed} were crossed, and are now put right.")

    @property
    def _crossed(self) -> list[Button]:
        return [asked for asked, came in self._came.items() if asked is not came]

    def _next(self, now: float) -> None:
        self.to_ask, self._since = self.to_ask[1:], now
        if not (self.to_ask or self.checking) and len(self._came) == len(Button):
            self.to_ask, self.checking = self._crossed, True


class VoiceTrial:
    """A person says a set phrase from their seat, and its level is held against the room's."""

    def __init__(self, settings: Settings, now: float) -> None:
        self.words = f"{settings.voice.wake_word}, {PHRASE}"
        self.peak = 0.0
        """The highest level so far, from 0 to 1."""
        self._levels: list[tuple[float, float]] = []
        self._heard = ""
        self._since = now

    def hear(self, words: str) -> None:
        if self._heard != PHRASE:
            self._heard = words

    def verdict(self, now: float, sound: VoiceStatus) -> Finding | None:
        """None while the test goes on. It never quotes other words, since reports hold it."""
        if trouble := sound.microphone:
            return Finding("microphone", "failed", trouble, remedies.microphone(trouble))
        if sound.listening == "starting":
            self._since = now
        self._levels.append((now, 0 if sound.speaking else sound.level))
        self.peak = max(self.peak, self._levels[-1][1])
        if self._heard == PHRASE:
            # Not the peak of the whole test, which may be a door or a chair.
            level = max(each for at, each in self._levels if now - at <= SAYING)
            return _room_and_distance(level, sound.loud_room)
        if now - self._since < PATIENCE:
            return None
        if not (self.peak or self._heard or sound.loud_room):
            return Finding("microphone", "failed", "No sound reached it.", remedies.MUTED)
        what = "It heard other words." if self._heard else "It heard sound, but no command."
        remedy = remedies.LOUD_ROOM if sound.loud_room else remedies.UNCLEAR
        return Finding("microphone", "failed", what, remedy)


def _room_and_distance(level: float, loud_room: bool) -> Finding:
    heard = f"It heard “{PHRASE}”, at a level of {level * 10:.0f} in 10."
    if level >= AMPLE:
        return Finding("microphone", "ok", f"{heard} The room and the distance will do.")
    remedy = remedies.LOUD_ROOM if loud_room else remedies.TOO_FAR
    return Finding("microphone", "warning", f"{heard} Whole sentences will suffer.", remedy)
