"""The display, and its keys and touches as the panel's inputs."""

import os
from collections.abc import Iterator
from typing import Literal, NamedTuple

import pygame

from kiosk.common.errors import NoDisplay
from kiosk.display.panel import Button, Tap
from kiosk.display.screen.canvas import Canvas
from kiosk.display.screen.compose import draw
from kiosk.display.screen.drm import init_display
from kiosk.display.screen.frame_state import FrameState
from kiosk.display.screen.preload import warm

KEYS = {
    pygame.K_F1: Button.ORACLE,
    pygame.K_F2: Button.SPARK,
    pygame.K_F3: Button.ROLL,
    pygame.K_F4: Button.TALK,
    pygame.K_LEFT: Button.PREVIOUS,
    pygame.K_UP: Button.PREVIOUS,
    pygame.K_RIGHT: Button.NEXT,
    pygame.K_DOWN: Button.NEXT,
    pygame.K_TAB: Button.NEXT,
    pygame.K_RETURN: Button.OK,
    pygame.K_KP_ENTER: Button.OK,
    pygame.K_ESCAPE: Button.BACK,
}
_BLIND_DRIVERS = ("dummy", "offscreen", "evdev")
_SMALLEST = (480, 320)
_MOUSE = (-1, 0)  # SDL's touch device for a mouse or a trackpad, and its one finger


class ButtonEvent(NamedTuple):
    """A button going down or coming up."""

    button: Button
    down: bool


class Typed(NamedTuple):
    """Text from a keyboard."""

    text: str


# "touch" is a touch that hit no target.
WindowInput = (
    ButtonEvent | Tap | Typed | Literal["erase", "touch", "exposed", "speaker lost", "quit"]
)


class Window:
    """The SDL window that the kiosk is drawn in, and the source of its input events."""

    def __init__(self, size: tuple[int, int] | None) -> None:
        """Full-screen, unless a size is given."""
        os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
        asked = os.environ.get("SDL_VIDEODRIVER", "").lower()
        try:
            init_display()
            driver = pygame.display.get_driver().lower()
            if driver in _BLIND_DRIVERS and driver not in asked:
                self.close()
                raise NoDisplay("There is no display to draw on.")
            if driver == "x11":  # shared memory is quicker and far smaller than OpenGL here
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            elif driver == "kmsdrm":  # flips without vsync have garbled Pi screens
                os.environ.setdefault("SDL_RENDER_VSYNC", "1")
            pygame.display.set_caption("Bound Kiosk")
            pygame.display.set_mode(size or (0, 0), pygame.RESIZABLE if size else pygame.FULLSCREEN)
        except pygame.error as error:
            self.close()  # or the next try would keep this card
            raise NoDisplay(f"The display could not be opened: {error}.") from error
        self._mouse = size is not None  # on a kiosk, the pointer shows once a mouse has moved
        self._secret = False
        pygame.key.set_repeat(400, 40)
        self.canvas: Canvas | None = None
        """The last frame drawn."""
        self._sheet: pygame.Surface | None = None
        self._warming: Iterator[object] | None = None
        self._rotation = 0
        self._keys: set[int] = set()
        self._touched: dict[tuple[int, int], Button] = {}  # by touch device and finger

    @property
    def description(self) -> str:
        width, height = pygame.display.get_surface().get_size()
        return f"{width}×{height}, through {pygame.display.get_driver()}."

    def draw(self, frame: FrameState, rotation: int) -> Canvas:
        """Draw a frame, turned clockwise by `rotation`. It is not seen until `flip`."""
        display, self._rotation = pygame.display.get_surface(), rotation
        self._secret = bool(frame.view.field and frame.view.field.secret)
        pygame.mouse.set_visible(self._mouse and not self._secret)
        width, height = display.get_size()[:: -1 if rotation % 180 else 1]
        # A window dragged smaller than the least that can be laid out shows it scaled down.
        grow = max(1.0, _SMALLEST[0] / max(width, height), _SMALLEST[1] / min(width, height))
        if not rotation and grow == 1:
            self.canvas = draw(display, frame)
            return self.canvas
        size = round(width * grow), round(height * grow)
        if self._sheet is None or self._sheet.get_size() != size:
            self._sheet = pygame.Surface(size).convert()
        self.canvas = draw(self._sheet, frame)
        turned = pygame.transform.rotate(self._sheet, -rotation)
        if grow > 1:
            turned = pygame.transform.smoothscale(turned, display.get_size())
        display.blit(turned, (0, 0))
        return self.canvas

    def warm(self) -> None:
        """Use a spare moment to make later frames quicker."""
        if self.canvas:
            self._warming = self._warming or warm(self.canvas.m)
            next(self._warming, None)

    def flip(self) -> None:
        pygame.display.flip()

    def poll(self) -> Iterator[WindowInput]:
        for event in pygame.event.get():
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                yield from self._key(event)
            elif event.type == pygame.TEXTINPUT:
                yield Typed(event.text)
            elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                yield from self._click(event)
            elif event.type in (pygame.FINGERDOWN, pygame.FINGERUP):
                yield from self._finger(event)
            elif event.type == pygame.MOUSEMOTION and not getattr(event, "touch", False):
                self._mouse |= any(event.rel)
                pygame.mouse.set_visible(self._mouse and not self._secret)
            elif event.type in (pygame.VIDEOEXPOSE, pygame.VIDEORESIZE):
                yield "exposed"
            elif event.type == pygame.AUDIODEVICEREMOVED and not event.iscapture:
                yield "speaker lost"
            elif event.type == pygame.QUIT:
                yield "quit"

    def close(self) -> None:
        pygame.display.quit()

    def _key(self, event: pygame.event.Event) -> Iterator[WindowInput]:
        down = event.type == pygame.KEYDOWN
        if event.key in KEYS:
            if down != (event.key in self._keys):  # the panel times its own repeats
                self._keys ^= {event.key}
                yield ButtonEvent(KEYS[event.key], down)
        elif down and event.key == pygame.K_BACKSPACE:
            yield "erase"
        elif down and event.key == pygame.K_q and event.mod & pygame.KMOD_CTRL:
            yield "quit"

    def _click(self, event: pygame.event.Event) -> Iterator[WindowInput]:
        if getattr(event, "touch", False):
            return  # a desktop reports each touch twice: as a finger, and as this click
        down = event.type == pygame.MOUSEBUTTONDOWN
        if event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN):
            yield ButtonEvent(
                Button.PREVIOUS if event.button == pygame.BUTTON_WHEELUP else Button.NEXT, down
            )
        elif event.button == pygame.BUTTON_LEFT:
            width, height = pygame.display.get_surface().get_size()
            yield from self._touch(_MOUSE, down, event.pos[0] / width, event.pos[1] / height)

    def _finger(self, event: pygame.event.Event) -> Iterator[WindowInput]:
        if event.touch_id != _MOUSE[0]:
            finger = event.touch_id, event.finger_id
            yield from self._touch(finger, event.type == pygame.FINGERDOWN, event.x, event.y)

    def _touch(
        self, finger: tuple[int, int], down: bool, x: float, y: float
    ) -> Iterator[WindowInput]:
        """`x` and `y` run from 0 to 1 over the display, whatever the rotation."""
        if held := self._touched.pop(finger, None):
            yield ButtonEvent(held, False)
        if not down:
            return
        target = self._target(x, y)
        if not isinstance(target, Button):
            yield target or "touch"
        elif target not in self._touched.values():
            self._touched[finger] = target
            yield ButtonEvent(target, True)

    def _target(self, x: float, y: float) -> Tap | Button | None:
        if self.canvas is None:
            return None
        for _ in range(self._rotation // 90):
            x, y = y, 1 - x
        across, down = self.canvas.surface.get_size()
        return self.canvas.touched((int(x * across), int(y * down)))
