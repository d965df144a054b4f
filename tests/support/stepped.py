"""The main loop, one step at a time, with keys posted to SDL's own queue."""

import pygame

from kiosk.display.screen.window import KEYS
from tests.support.buttons import Hands
from tests.support.waiting import wait_until

KEY_FOR = {button: key for key, button in reversed(KEYS.items())}


class Stepped(Hands):
    now = 0.0
    presses = 0

    @property
    def scene(self):
        return self.kiosk.presenter.frame

    @property
    def text(self):
        return " ".join(each.text for each in self.kiosk.window.canvas.written)

    @property
    def frame(self):
        return pygame.image.tostring(pygame.display.get_surface(), "RGB")

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))
        self.kiosk.step(0)

    def down(self, button):
        self.presses += 1
        self.post(pygame.KEYDOWN, key=KEY_FOR[button], mod=0)

    def up(self, button):
        self.post(pygame.KEYUP, key=KEY_FOR[button], mod=0)

    def press(self, button):
        self.down(button)
        self.up(button)

    def write_out(self, line):
        self.post(pygame.TEXTINPUT, text=line)

    def type(self, line):
        self.write_out(line)
        self.press("ok")

    def touch(self, point):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, button=1, pos=point)

    def wait(self, seconds):
        self.now += seconds
        self.kiosk.step(0)

    def until(self, condition, what="the condition"):
        """Step while a device's own thread works."""
        return wait_until(condition, what, step=self.kiosk.step)
