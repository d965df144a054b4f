"""Builds each FrameState from the panel and the devices, and draws it when it has changed."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from kiosk.app import timing
from kiosk.common.config import Settings
from kiosk.display.panel import Button, Panel
from kiosk.display.screen.frame_state import FrameState, Printout, Status
from kiosk.display.screen.window import Window
from kiosk.messages.reply import Card, Reply
from kiosk.voice.messages import VoiceStatus

if TYPE_CHECKING:
    from kiosk.printing.spooler import PrintEvent


class Presenter:
    """Decides what each frame shows: the view, device status, animation and the idle screen."""

    def __init__(self, window: Window, panel: Panel, now: float) -> None:
        self.bulletin = timing.Bulletin()
        self.down: frozenset[Button] = frozenset()
        self.frame = FrameState(panel.view)
        """The last one drawn."""
        self._window, self._panel = window, panel
        self._rotation: int | None = None
        self._motion, self._feed = timing.Motion(), timing.Motion()
        self.roused = self._heard_at = now
        self._sound = VoiceStatus()
        self._printout: Printout | None = None
        self._folding: tuple[str, ...] = ()
        self._card = Card()

    @property
    def moving(self) -> bool:
        return min(self.frame.motion, self.frame.feed) < 1

    def arrive(self, reply: Reply, settings: Settings, now: float) -> None:
        card, before, self._card = reply.card, self._card, reply.card
        coming = bool(reply.slips) and settings.printer.target == "virtual"
        self._printout, self._folding = Printout() if coming else None, ()
        self._motion.skip()
        # A card that stays up through several questions must not replay its animation.
        if settings.screen.reduced_motion or (card == before and reply.result is None):
            return
        fighters = card.board.fighters if card.board else ()
        if card.seal and card.seal != before.seal:
            self._motion.begin(now, timing.SEAL_MOTION)
        elif card.dice or (reply.result and any(each.dice for each in fighters)):
            self._motion.begin(now, timing.MOTION)

    def printed(self, event: "PrintEvent", settings: Settings, now: float) -> None:
        self._folding = event.steps or self._folding
        if event.picture:
            self._printout = Printout(event.picture)
            self._feed.begin(now, 0 if settings.screen.reduced_motion else timing.MOTION)

    def hear(self, sound: VoiceStatus, now: float) -> None:
        if sound.heard != self._sound.heard or sound.listening == "dictation":
            self._heard_at = now
        if sound.writing:
            self.roused = now
        self._sound = sound

    def rouse(self, now: float) -> bool:
        """Note a player's input, and end any animation. True if the idle screen was showing."""
        hidden, self.roused = self.frame.inviting, now
        self._motion.skip()
        self._feed.skip()
        if hidden:
            self.frame = replace(self.frame, inviting=False)
            self.expose()
        return hidden

    def expose(self) -> None:
        """Force the next frame to be drawn, even if nothing has changed."""
        self._rotation = None

    def draw(self, settings: Settings, now: float) -> None:
        frame, rotation = self._compose(settings, now), settings.screen.rotation
        if (frame, rotation) == (self.frame, self._rotation):
            return
        pages = self._window.draw(frame, rotation).pages
        if not frame.inviting:
            self._panel.paginate(pages)
        if self._panel.view != frame.view:
            frame = replace(frame, view=self._panel.view)
            self._window.draw(frame, rotation)
        self._window.flip()
        self.frame, self._rotation = frame, rotation

    def _compose(self, settings: Settings, now: float) -> FrameState:
        view, covered, sound = self._panel.view, self._panel.covered, self._sound
        patience = settings.screen.idle_minutes * 60
        idle = (now - self.roused) / patience if patience else 0
        # A player may be thinking over a question, a fight or their own words: those only dim.
        thinking = bool(view.prompt or view.card.board or view.field or view.status_bar.paused)
        thinking |= bool(view.card.party) or sound.listening == "in"
        inviting, dimmed = idle >= 1 and not thinking, idle >= timing.DIM_AFTER
        status = Status(
            listening=sound.listening,
            wake_word=settings.voice.wake_word,
            level=0 if dimmed else sound.level,
            heard=sound.heard if now - self._heard_at < timing.HEARD else "",
            writing=sound.writing,
            troubles=self.bulletin.troubles,
            told=self.bulletin.showing(now, inviting or self._panel.in_menu),
            down=self.down,
        )
        return FrameState(
            view,
            status,
            printout=None if covered and not view.field else self._printout,
            folding=() if covered else self._folding,
            feed=self._feed.at(now),
            motion=1 if covered else self._motion.at(now),
            inviting=inviting,
            dimmed=dimmed,
            large_text=settings.screen.large_text,
        )
