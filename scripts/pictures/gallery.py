"""Draws every screen and slip, from real turns, as PNG files with an index.html.

python -m scripts.pictures.gallery FOLDER [--size 800x480]
python -m scripts.pictures.gallery docs/pictures --readme
"""

import argparse
import html
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pygame
from msgspec.structs import replace
from PIL import Image

from kiosk.app.main_loop import Kiosk
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.common.config.settings import VoiceSettings
from kiosk.display.panel import Button
from kiosk.display.screen.frame_state import Status, Trouble
from kiosk.messages.phones import WiFi
from kiosk.messages.request import Request
from kiosk.play import Play
from kiosk.printing.layout.render import picture
from kiosk.store.vault import Secret
from kiosk.system.doctor.trials import PHRASE, VoiceTrial
from kiosk.system.hotspot import Hotspot
from kiosk.voice.messages import VoiceStatus
from tests.support import evening
from tests.support.explorer import explore
from tests.support.screens import SIZES, faults, panel_for, render
from tests.support.stepped import Stepped

Size = tuple[int, int]
LISTENING = Status("wake-word", "arbiter", 0.2)
README = ("oracle", "spark", "deal", "broken seal", "fight", "keyboard", "invitation")
README += ("set-up", "wifi")
FROM_THE_EVENING = {"party-in-debt": "party", "melee-wounded": "melee", "clashes": "clashes"}
PHONE_PAGES = ("play", "write", "melee")
FOES = (
    ("The Tollkeeper", "Collect the toll"),
    ("Hound", "Drag someone down"),
    ("Bailiff", "Serve the writ"),
    ("Bellringer", "Raise the alarm"),
    ("Archer", "Hold the tower"),
    ("Boatman", "Save the boat"),
)
ALLIES = ("Brother Ash", "Ilse", "The Widow", "Pike", "Old Tam")
# In the order that the story below rolls them.
DICE = (6, 3, 5, 5, 2, 3, 1, 6, 4, 6, 1, 6, 3, 1, 4, 2, *(5, 3, 2, 6, 4, 1, 3, 4, 2, 5, 1) * 20)


@contextmanager
def running(size: Size, dice: Sequence[int] = DICE) -> Iterator[Stepped]:
    """The real loop, stepped by hand, with no microphone."""
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    settings = Settings(voice=VoiceSettings(mode="off"))
    hands = Stepped()
    with (
        tempfile.TemporaryDirectory() as folder,
        Play.open(Folders(Path(folder)), settings, dice) as play,
        Kiosk(play, size, clock=lambda: hands.now) as kiosk,
    ):
        hands.kiosk, hands.panel, hands.menu = kiosk, kiosk.panel, play.menu
        yield hands


def the_box(hands: Stepped) -> Iterator[str]:
    """What needs a microphone or a radio, with made-up readings from each."""
    say, box = hands.type, hands.kiosk.maintenance.box
    say("set up the machine")
    yield "set-up buttons"
    trial = VoiceTrial(Settings(), 0)
    trial.hear(PHRASE)
    found = trial.verdict(0, VoiceStatus(level=0.9))
    hands.kiosk._turn(Request("set-up: microphone", {"state": found.state, "detail": found.detail}))
    yield "set-up"
    say("cancel")
    say("leave it")
    wifi = WiFi("Bound-k7m2", "p9qr4stuv8wx", "10.42.0.1")
    with (
        mock.patch.object(Hotspot, "current", return_value=wifi),
        mock.patch.object(hands.kiosk.maintenance, "configure"),
    ):
        box.change(hotspot=True)
        say("wifi code")
        yield "wifi"
        box.change(hotspot=False)


def story(hands: Stepped) -> Iterator[str]:
    """A short game through the screens that only the loop makes. Yields as each is on view."""

    def say(*lines: str) -> None:
        for line in lines:
            hands.type(line)

    def put_off() -> None:
        while hands.panel.view.options:
            say("skip")

    while hands.panel.covered:
        yield "tour"
        hands.press(Button.OK)
    yield "home"
    yield from the_box(hands)
    say("pick character", "Wren", "new scene", "A toll bridge, after curfew", "The Tollkeeper")
    say("Crossing before the bell", "Is the ferry still waiting? Unlikely")
    yield "oracle"
    hands.press(Button.SPARK)
    hands.until(lambda: hands.scene.printout.picture)
    yield "spark"
    say("roll grey")
    yield "roll"
    say("desperate deal")
    for button in (Button.PREVIOUS, Button.OK):
        hands.press(button)
    for key in (*"the ", "capital", *"dro"):
        hands._strike(key)
    yield "keyboard"
    hands.post(pygame.TEXTINPUT, text="wned Choir")
    yield "typing"
    hands.press(Button.OK)
    say("A voice to replace the one it lost", "Never sleep twice under one roof.")
    say("Answer every question that a child asks.", "Take no coin from the living.", "yes")
    hands.until(lambda: hands.scene.folding)
    yield "deal"
    say("new fight", "grant", "Get across before the bell", FOES[0][0], "mundane", FOES[0][1])
    say("begin", "press")
    yield "fight"
    put_off()
    for number, (foe, stakes) in enumerate(FOES[1:]):
        say("add an ally", ALLIES[number], "mundane", "Keep Wren alive")
        say("add a foe", foe, "mundane", stakes)
        if number % 2 == 0:
            say("exchange")
            yield "melee" if number == 2 else f"melee of {2 * number + 4}"
            put_off()
    say("end fight")
    put_off()
    say("check binding one", "yes")
    yield "broken seal"
    put_off()
    hands.wait(400)
    yield "invitation"
    hands.wait(900)
    yield "dimmed"
    hands.press(Button.OK)
    hands._pick(hands._place("menu"))
    yield "menu"
    hands.press(Button.OK)
    yield "submenu"
    say("settings")
    yield "settings"
    say("done", "large text on", "read my character")
    yield "large text"
    say("large text off", "pause")
    yield "paused"
    say("resume", "table mode", "desperate deal")
    while not any(
        item.does == "write" and "unseen" in item.label for item in hands.panel.view.options
    ):
        hands.press(Button.OK if hands.panel.view.cursor else Button.NEXT)
    hands._pick(hands._place("write"))
    yield "secret"


def as_image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tostring(surface, "RGB"))


def story_pictures(size: Size) -> Iterator[tuple[str, Image.Image]]:
    """The header is drawn as it is with a microphone, since the story is played without one."""
    with running(size) as hands:
        for name in story(hands):
            hands.wait(2)
            scenes = {name: replace(hands.scene, status=LISTENING)}
            if name == "oracle":
                down = Trouble("printer", "The printer is out of paper. Your slip will wait.")
                status = Status("open", "arbiter", 0.7, "oracle unlikely", (down,), down)
                scenes["trouble"] = replace(hands.scene, status=status)
            for title, scene in scenes.items():
                canvas = hands.kiosk.window.draw(scene, 0)
                report(title, size, canvas)
                yield title, as_image(canvas.surface)


def evening_pictures(size: Size) -> Iterator[tuple[str, Image.Image]]:
    with running(size, evening.DICE) as hands:
        for _ in range(3):  # the tour passes
            hands.wait(11)
        for name in evening.Evening(hands).play():
            hands.wait(11)
            canvas = hands.kiosk.window.draw(replace(hands.scene, status=LISTENING), 0)
            report(name, size, canvas)
            yield name, as_image(canvas.surface)


def phones_picture() -> Image.Image:
    """Three pages side by side, as the test in a real browser sees them."""
    with tempfile.TemporaryDirectory() as folder:
        test = [sys.executable, "-m", "pytest", "-q", "tests/phones", "-k", "two_players"]
        clean = {name: each for name, each in os.environ.items() if not name.startswith("SDL_")}
        subprocess.run(test, env=clean | {"PHONE_PICTURES": folder}, check=True)
        pages = [Image.open(Path(folder, f"{name}.png")).convert("RGB") for name in PHONE_PAGES]
    step = pages[0].width + 24
    together = Image.new("RGB", (step * len(pages) - 24, pages[0].height), "white")
    for place, page in enumerate(pages):
        together.paste(page, (place * step, 0))
    return together


def report(name: str, size: Size, canvas) -> None:
    for fault in faults(canvas):
        print(f"{name} at {size}: {fault}")


def every_command(sizes: list[Size], longest: bool) -> Iterator[tuple[str, str, Image.Image]]:
    text = "longest text" if longest else "short text"
    with tempfile.TemporaryDirectory() as folder:
        for name, play, reply in explore(Path(folder), longest):
            for size in sizes:
                canvas = render(panel_for(reply), size, status=LISTENING)
                report(name, size, canvas)
                yield "{}x{} ".format(*size) + text, name, as_image(canvas.surface)
            for slip in reply.slips:
                vault, secret = play.store.vault, None
                if slip.hidden:
                    secret = Secret(tuple(map(vault.find_words, slip.hidden)))
                elif slip.kind.startswith("sealed"):
                    secret = vault.open(slip.card.seal.number)
                for paper in (58, 80):
                    image = picture(slip, PrinterSettings(paper=paper), secret)
                    yield f"slips {text}", f"{slip.kind} {paper} mm", image


def everything(sizes: list[Size]) -> Iterator[tuple[str, str, Image.Image]]:
    for size in sizes:
        for name, image in story_pictures(size):
            yield "{}x{} story".format(*size), name, image
        for name, image in evening_pictures(size):
            yield "{}x{} evening".format(*size), name, image
    for longest in (False, True):
        yield from every_command(sizes, longest)


def slug(words: str) -> str:
    return re.sub(r"\W+", "-", words)


def write_gallery(folder: Path, sizes: list[Size]) -> None:
    pages: dict[str, list[str]] = {}
    for group, name, image in everything(sizes):
        figures = pages.setdefault(slug(group), [])
        file = Path(slug(group), f"{len(figures):03}-{slug(name)}.png")
        (folder / file.parent).mkdir(parents=True, exist_ok=True)
        image.save(folder / file, compress_level=1)
        figures.append(f'<figure><img loading="lazy" src="{file}"><br>{html.escape(name)}</figure>')
    style = (
        "<style>body{background:#555;color:#fff}a{color:#fff}figure{display:inline-block}</style>"
    )
    for group, figures in pages.items():
        (folder / f"{group}.html").write_text(style + "".join(figures))
    links = (
        f'<p><a href="{group}.html">{group}</a> ({len(pages[group])})' for group in sorted(pages)
    )
    (folder / "index.html").write_text(style + "".join(links))
    print(f"{sum(map(len, pages.values()))} pictures: {folder / 'index.html'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", action="append", help="only this size; may be repeated")
    parser.add_argument("--readme", action="store_true", help="only the pictures for the docs")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    if not arguments.readme:
        sizes = [tuple(map(int, size.split("x"))) for size in arguments.size or ()]
        write_gallery(arguments.folder, sizes or SIZES)
        return
    size = (800, 480)
    chosen = {name: image for name, image in story_pictures(size) if name in README}
    chosen |= {FROM_THE_EVENING[n]: i for n, i in evening_pictures(size) if n in FROM_THE_EVENING}
    for name, image in (chosen | {"phones": phones_picture()}).items():
        few = image.quantize(256, Image.Quantize.MEDIANCUT, kmeans=4, dither=Image.Dither.NONE)
        few.save(arguments.folder / f"{slug(name)}.png", optimize=True)


if __name__ == "__main__":
    main()
