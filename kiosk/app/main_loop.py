"""The running kiosk. One thread owns the game; the devices' threads only queue and wake it."""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Self

from msgspec.structs import replace

from kiosk.app.presenter import Presenter
from kiosk.commands.system.machine_menu import UNSAVED
from kiosk.commands.system.set_up import INTERRUPTED, SET_UP
from kiosk.common import heap
from kiosk.common.wording import label
from kiosk.display.panel import Button, Holds, Panel, Tap, overlays
from kiosk.display.panel.controls import SHORTCUTS
from kiosk.display.screen.frame_state import Trouble
from kiosk.display.screen.window import ButtonEvent, Typed, Window, WindowInput
from kiosk.messages.reply import Effect, Offer, Reply
from kiosk.messages.request import Input, Request
from kiosk.play import Play
from kiosk.system.doctor.finding import LiveStatus

# SDL can only be polled for keys and touches; every other device wakes the loop at once.
# Polling costs CPU, so it slows down after LULL with no input. In seconds.
POLL, LULL, POLL_IN_LULL = 0.005, 5.0, 0.033
FRAME = 0.016
TICK = 1.0
REST = 1.0  # with no input, before memory is given back
_TOURED = "toured"


class Kiosk:
    """The main loop: it passes each input to the game, and each reply to the devices."""

    def __init__(
        self,
        play: Play,
        size: tuple[int, int] | None,
        notices: tuple[str, ...] = (),
        clock: Callable[[], float] = time.monotonic,
        appliance: bool = False,
    ) -> None:
        self.running = True
        self.play, self.panel = play, Panel(play.menu, play.proof)
        self._clock, self._ticked = clock, clock()
        self._woken = threading.Event()
        self._holds = Holds()
        self._frames: deque[float] = deque(maxlen=200)  # how long each took, for a report
        self._leaving, self._turns_seen, self._turns_trimmed = False, 0, 0
        with ExitStack() as opened:
            self.window = opened.enter_context(closing(Window(size)))
            self.presenter = Presenter(self.window, self.panel, clock())
            welcome = play.welcome()
            self._show(welcome)
            first = self._first_start()
            # A builder is led through the devices, and is offered the tour after that.
            leads = appliance and not (play.settings.kiosk.guest or play.view.latest(1))
            tour = self._tour() if first and not leads else ()
            play.notices = ()  # those from the start are among `notices`
            self.panel.present((*map(overlays.notice, notices), *tour))
            self.presenter.draw(play.settings, clock())  # first, since devices can be slow to start
            from kiosk.app.maintenance import Maintenance  # and so can their libraries
            from kiosk.app.phone_io import PhoneIO
            from kiosk.app.spooling import spooler_for
            from kiosk.app.trial_screen import TrialScreen
            from kiosk.app.voice_io import VoiceIO
            from kiosk.system.buttons import Buttons

            heap.share_between_threads()
            wake = self._woken.set
            self.maintenance = Maintenance(play, appliance, self._inside, wake, clock())
            opened.callback(self.maintenance.close)
            self._facts_seen = self.maintenance.box.facts
            self.trial = TrialScreen(self.maintenance.box)
            self.spooler = spooler_for(play, wake)
            opened.callback(self.spooler.close)
            self.audio = opened.enter_context(
                VoiceIO(play.settings, play.folders, wake, play.interpreter)
            )
            play.has_a_microphone()
            self.buttons = opened.enter_context(closing(Buttons(play.settings.buttons, wake)))
            self.phones = opened.enter_context(closing(PhoneIO(play, wake)))
            self.spooler.look()
            self._speak(welcome)
            if first and leads:
                self.maintenance.box.change(step=SET_UP)
            # It may have been switched off in the middle, to mend a wire.
            if self._step and not (notices or welcome.asks):
                self._turn(Request(self._step if leads else INTERRUPTED))
            self._opened = opened.pop_all()
        wake()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def step(self, wait: float | None = None) -> None:
        """Wait a moment for input, act on all that there is, and draw if anything changed."""
        if wait is None:
            wait = POLL if self._clock() - self.presenter.roused < LULL else POLL_IN_LULL
        woken = self._woken.wait(wait)
        self._woken.clear()
        # Read first: a button is held only if it was still down now, however long a turn takes.
        now = self._clock()
        wired = [ButtonEvent(*change) for change in self.buttons.poll()]
        inputs = [*wired, *self.window.poll()]
        for at, each in enumerate(inputs):
            self._take(each, wired=at < len(wired))
        holds = self._holds.due(now)
        for hold in holds:
            self._turn(self.panel.hold(hold))
        for heard in self.audio.poll():
            self.presenter.rouse(now)
            if not self.trial.takes_speech(heard.words):
                self._turn(heard.requests)
        for caption in self.audio.captions():
            self.play.recaption(*caption)
        if notice := " ".join(self.audio.notices()):
            self.presenter.bulletin.post(Trouble("microphone", notice), now)
            self._announce(notice)
            woken = True
        woken |= self._serve_phones(now, pressed=bool(inputs))
        if rescue := self.play.poll():
            self.presenter.rouse(now)
            self._present(rescue)
            woken = True
        woken |= self._attend(now)
        ticking = now - self._ticked >= (FRAME if self.presenter.moving else TICK)
        if woken or inputs or holds or ticking:
            self._ticked = now
            self._draw()
            # After the frame, so that a slip being drawn never holds up the screen.
            if self._print():
                self._draw()
        elif self.play.audience.turns != self._turns_trimmed and now - self.presenter.roused > REST:
            self._turns_trimmed = self.play.audience.turns
            heap.trim()  # pictures and sound come and go by the megabyte
        else:
            self.window.warm()

    def _take(self, given: WindowInput, wired: bool) -> None:
        match given:
            case "quit":
                self._quit()
            case "exposed":
                self.presenter.expose()
            case "speaker lost":
                self.audio.reopen_speaker()
            case ButtonEvent(button, False):
                self._holds.up(button)
                self.panel.release(button)
                self.presenter.down -= {button}
                if button is Button.TALK:
                    self.audio.talk(False)
            case ButtonEvent(button, True):
                self._press(button, wired)
            case _:
                hidden = self._interrupt()
                if isinstance(given, Typed):
                    self.panel.type(given.text)
                elif given == "erase":
                    self.panel.erase()
                elif isinstance(given, Tap) and not hidden:
                    self._turn(self.panel.tap(given))

    def _quit(self) -> None:
        """Quit, but if any turns are unsaved, warn first and wait to be asked again."""
        self.running = self.play.store.has_unsaved_turns and not self._leaving
        if self.running:
            self._leaving = True
            warning = f"{UNSAVED} To leave anyway, quit again."
            self.presenter.bulletin.post(Trouble("disk", warning), self._clock())
            self.audio.say(warning)

    def _interrupt(self) -> bool:
        """Stop speech and animation. True if the idle screen was hiding the game."""
        self.audio.stop()
        return self.presenter.rouse(self._clock())

    def _press(self, button: Button, wired: bool) -> None:
        hidden = self._interrupt()
        self.presenter.down |= {button}
        if self.trial.takes_press(button, self._clock(), wired):
            return
        if button is Button.TALK:
            self.audio.talk(True)
            if deaf := self.audio.status.microphone:
                self.presenter.bulletin.post(Trouble("microphone", deaf), self._clock())
        elif hidden:
            # The idle screen hid the choices, so only the three shortcut buttons act.
            if button in SHORTCUTS:
                self._turn(self.panel.press(button))
        else:
            self._holds.down(button, self._clock())
            self._turn(self.panel.press(button))

    def _turn(self, said: Input | None) -> None:
        if said is None:
            return
        reply = self.play.turn(said)
        if reply.late:
            return  # heard too late: it must not close a menu or wipe what is being written
        self._leaving = False
        self._present(reply)

    def _present(self, reply: Reply) -> None:
        # Setting up is left only on purpose, since a builder is still learning the buttons.
        strayed = self._step and not (reply.asks or reply.effect)
        if strayed and reply.command in ("back", "cancel", "home", "skip"):
            self._turn(Request(INTERRUPTED))
            return
        self._show(reply)
        if strayed:
            self.panel.offer(Offer("Go on setting up", INTERRUPTED))
        self._draw()  # the eye is answered first, and the listener is told a moment later
        self._speak(reply)
        self.maintenance.follow(reply.effect, self._clock())
        self.trial.follow(reply, self.play.settings, self._clock())
        self._follow_settings()
        match reply.effect:
            case Effect("quit"):
                self._quit()
            case Effect("stop"):
                self.audio.stop()
            case Effect("play", recordings):
                for recording in recordings:
                    self.audio.play(recording)
            case Effect("tour"):
                self.panel.present(self._tour())

    def _follow_settings(self) -> None:
        """Bring the devices up to date after a turn, and show any news of them."""
        self._turns_seen, self._facts_seen = self.play.audience.turns, self.maintenance.box.facts
        self.phones.configure()
        self.maintenance.configure()
        if self.buttons.configure(self.play.settings.buttons):
            self._holds, self.presenter.down = Holds(), frozenset()  # their releases are lost
        self.audio.configure(self.play.settings)
        self.spooler.configure(self.play.settings.printer)
        notices, self.play.notices = self.play.notices, ()
        if notices:
            self.presenter.bulletin.post(Trouble("disk", " ".join(notices)), self._clock())

    def _serve_phones(self, now: float, pressed: bool) -> bool:
        """True if there is something new to draw. A press is drawn before any phone is answered."""
        if pressed and self.phones.waiting:
            self._woken.set()
        replies = [] if pressed else self.phones.poll()
        for reply in replies:
            self._from_phone(reply, now)
        if self._turns_seen != self.play.audience.turns:  # a GM's phone can change the settings too
            self._follow_settings()
        return bool(replies)

    def _from_phone(self, reply: Reply, now: float) -> None:
        self.presenter.rouse(now)
        if reply.command in ("pause", "resume"):
            self._present(reply)
            return
        self._reply = reply
        self.panel.update(reply)
        self.presenter.arrive(reply, self.play.settings, now)
        self.audio.expect(self.play.expectation())
        self._announce(reply.speech)

    def _attend(self, now: float) -> bool:
        """Show the latest result of the Machine menu's work. True if there was one."""
        free = not (self.panel.covered or self._reply.asks)
        if not free:
            self.trial.end()  # or it would swallow the presses meant for what is now open
        news = self.maintenance.news(now, free and not self.trial.running)
        if self.trial.running:
            news = self.trial.news(self.audio.status, self.presenter.down, now)
        if self._facts_seen is not self.maintenance.box.facts:  # pins or models may have changed
            self._follow_settings()
        if news:
            self.presenter.rouse(now)
            if isinstance(news, Request):
                self._turn(news)
                return True
            self._show(
                replace(self._reply, card=news.card, offers=news.offers, slips=(), before=())
            )
            if news.say:
                self.audio.say(news.say)
        return bool(news)

    def _inside(self) -> LiveStatus:
        sound = self.audio.status
        hears = sound.listening not in ("off", "starting")
        display = self.window.description
        troubles = self.buttons.trouble, sound.microphone, sound.speaker
        return LiveStatus(display, *troubles, hears, tuple(self._frames))

    def _show(self, reply: Reply) -> None:
        self._reply = reply
        self.panel.show(reply)
        self.presenter.arrive(reply, self.play.settings, self._clock())

    def _speak(self, reply: Reply) -> None:
        self.audio.configure(self.play.settings)
        self.audio.expect(self.play.expectation())
        self.audio.say(reply.speech)

    def _announce(self, sentence: str) -> None:
        if not self.panel.view.status_bar.paused:
            self.audio.say(sentence, queue=True)

    def _draw(self) -> None:
        sound, now = self.audio.status, self._clock()
        troubles = (
            Trouble("microphone", sound.microphone),
            Trouble("speaker", sound.speaker),
            Trouble("printer", self.spooler.trouble),
            Trouble("buttons", self.buttons.trouble),
        )
        for new in self.presenter.bulletin.update(tuple(t for t in troubles if t.sentence), now):
            if new.device in ("microphone", "buttons"):  # the spooler announces its own
                self._announce(new.sentence)
        self.presenter.hear(sound, now)
        last, began = self.presenter.frame, time.perf_counter()
        self.presenter.draw(self.play.settings, now)
        if self.presenter.frame is not last:
            self._frames.append(time.perf_counter() - began)

    def _print(self) -> bool:
        events = self.spooler.poll()
        for event in events:
            if event.say:
                self.presenter.bulletin.post(Trouble("printer", event.say), self._clock())
                self._announce(event.say)
            if event.offer:
                self.panel.offer(Offer(label(event.offer), event.offer))
            self.presenter.printed(event, self.play.settings, self._clock())
        return bool(events)

    @property
    def _step(self) -> str:
        """Where setting up has got to, while it is unfinished."""
        return "" if self.play.settings.kiosk.guest else self.maintenance.box.facts.step

    def _tour(self) -> tuple[overlays.Overlay, ...]:
        return overlays.tour(self.play.settings.voice.wake_word)

    def _first_start(self) -> bool:
        store = self.play.store
        if store.recall(_TOURED):
            return False
        # On a full or read-only disk the tour just comes again.
        with suppress(sqlite3.Error), store.transaction():
            store.remember(_TOURED, b"1")
        return True
