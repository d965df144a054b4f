"""The real program, which also says when it draws and listens, and obeys lines on its input.

It is run as a file on whichever release is on the path, so it uses only what they all have.
Every line that it prints is JSON. It reads `type WORDS`, `press PIN` and `look`.
"""

import gc
import json
import os
import queue
import runpy
import threading
import time


class Stopwatch:
    """Times a press up to the return of the flip that shows it."""

    def __init__(self, kiosk) -> None:
        self.shown = threading.Event()
        self.ms = self.spent_ms = 0.0  # by the clock, and of the main loop's processor time
        self.turned, self.narrations = False, 0
        self._pressed, self._spent, self._showing = 0.0, 0.0, False
        self._loop = time.pthread_getcpuclockid(threading.main_thread().ident)
        draw, flip, turn = kiosk.window.draw, kiosk.window.flip, kiosk.play.turn

        def watched_draw(frame, rotation):
            self._showing = bool(frame.status.down)
            return draw(frame, rotation)

        def timed_flip():
            flip()
            if self._showing and not self.shown.is_set():
                self.ms = 1000 * (time.perf_counter() - self._pressed)
                self.spent_ms = 1000 * (time.clock_gettime(self._loop) - self._spent)
                self.shown.set()

        def counted_turn(said):
            self.turned |= bool(kiosk.presenter.down)
            reply = turn(said)
            self.narrations += reply.command == "narrate"
            return reply

        kiosk.window.draw, kiosk.window.flip = watched_draw, timed_flip
        kiosk.play.turn = counted_turn

    def start(self) -> None:
        self.shown.clear()
        self._spent = time.clock_gettime(self._loop)
        self._pressed, self.turned = time.perf_counter(), False


def _tell(**news: object) -> None:
    os.write(1, f"{json.dumps(news)}\n".encode())


def _obey(kiosks: queue.SimpleQueue) -> None:
    kiosk = kiosks.get()
    import pygame
    from gpiozero import Device

    watch = Stopwatch(kiosk)
    # Unbuffered, since a daemon thread must not hold a lock as the program exits.
    for line in os.fdopen(0, "rb", buffering=0, closefd=False):
        order, _, what = line.decode().strip().partition(" ")
        if order == "type":
            pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=what))
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.event.Event(kind, key=pygame.K_RETURN, mod=0))
        elif order == "press":
            pin = Device.pin_factory.pin(int(what))
            watch.start()
            pin.drive_low()
            watch.shown.wait()
            pin.drive_high()
        sound = kiosk.audio.status
        _tell(
            ms=watch.ms,
            spent_ms=watch.spent_ms,
            turned=watch.turned,
            narrations=watch.narrations,
            asking=bool(kiosk.panel.view.options),
            listening=sound.listening,
            speaking=sound.speaking,
            writing=bool(getattr(sound, "writing", "")),
        )


def main() -> None:
    gc.disable()  # as the program does before these imports
    from kiosk.app.main_loop import Kiosk
    from kiosk.app.presenter import Presenter

    kiosks, said, draw, enter = queue.SimpleQueue(), set(), Presenter.draw, Kiosk.__enter__

    def watched_draw(presenter, *arguments) -> None:
        draw(presenter, *arguments)
        for event in sorted({"drawn", presenter.frame.status.listening} - said):
            said.add(event)
            _tell(event=event, spent=time.process_time())

    Presenter.draw = watched_draw
    Kiosk.__enter__ = lambda kiosk: kiosks.put(kiosk) or enter(kiosk)
    threading.Thread(target=_obey, args=(kiosks,), daemon=True).start()
    runpy.run_module("kiosk", run_name="__main__")


if __name__ == "__main__":
    main()
