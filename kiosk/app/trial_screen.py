"""A test of the buttons or the microphone, as it runs on the kiosk's own screen."""

from collections.abc import Collection

from msgspec.structs import replace

from kiosk.common.config import Settings
from kiosk.common.config.box import Box, Tested
from kiosk.dialog.result import CommandResult
from kiosk.display.panel import Button
from kiosk.messages.reply import Card, Effect, Offer, Reply
from kiosk.messages.request import Request
from kiosk.system.doctor import cards
from kiosk.system.doctor.finding import Finding
from kiosk.system.doctor.trials import ButtonTrial, VoiceTrial
from kiosk.voice.messages import VoiceStatus

# A result to show, or a request that makes a turn of it.
News = CommandResult | Request


class TrialScreen:
    """At most one test runs, and any turn ends it."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._trial: ButtonTrial | VoiceTrial | None = None
        self._asked, self._shown = Reply(None, "", Card()), Card()
        self._step = ""  # of setting up, which is told how it went

    @property
    def running(self) -> bool:
        return self._trial is not None

    def follow(self, reply: Reply, settings: Settings, now: float) -> None:
        self._trial, self._asked, self._shown = None, reply, Card()
        match reply.effect:
            case Effect("test buttons", then=step):
                self._trial, self._step = ButtonTrial(settings, self._box, now, not step), step
            case Effect("test microphone", then=step):
                self._trial, self._step = VoiceTrial(settings, now), step

    def end(self) -> None:
        self._trial = None

    def takes_press(self, button: Button, now: float, wired: bool) -> bool:
        if isinstance(self._trial, ButtonTrial):
            self._trial.press(button, now, wired)
        return isinstance(self._trial, ButtonTrial)

    def takes_speech(self, words: str) -> bool:
        if isinstance(self._trial, VoiceTrial):
            self._trial.hear(words)
        return isinstance(self._trial, VoiceTrial)

    def news(self, sound: VoiceStatus, down: Collection[Button], now: float) -> News | None:
        match trial := self._trial:
            case ButtonTrial():
                if found := trial.verdict(now, down):
                    return self._conclude(found)
                # Each is named aloud, but not over the words that began the test.
                return self._show(cards.buttons(trial), aloud=bool(trial.presses))
            case VoiceTrial():
                if found := trial.verdict(now, sound):
                    return self._conclude(found)
                card = cards.voice(trial, talk=sound.listening == "push-to-talk")
                return self._show(card, self._asked.offers * bool(self._step))
        return None

    def _show(self, card: Card, offers: tuple[Offer, ...] = (), aloud: bool = False) -> News | None:
        card = replace(card, title=self._asked.card.title) if self._step else card
        shown, self._shown = self._shown, card
        return CommandResult(card, card.verdict * aloud, offers=offers) if card != shown else None

    def _conclude(self, found: Finding) -> News:
        self._trial = None
        self._box.note(Tested(found.name, found.state, found.in_full))
        answers = {"state": found.state, "detail": found.in_full}
        return Request(self._step, answers) if self._step else cards.result(found)
