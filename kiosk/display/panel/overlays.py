"""Cards that the panel lays over the game: the tour, and problems found at the start."""

from msgspec import Struct

from kiosk.display.panel.controls import Button
from kiosk.messages.reply import Card, Die, Offer, Seal


class Overlay(Struct, frozen=True):
    """A card shown over the game, and the buttons to light up with it."""

    card: Card
    spotlight: tuple[Button, ...] = ()
    offers: tuple[Offer, ...] = ()


def notice(sentence: str) -> Overlay:
    return Overlay(Card("Before you play", "Something needs mending", sentence, "bad"))


def tour(wake_word: str) -> tuple[Overlay, ...]:
    pages = (
        (
            "Ask the Oracle",
            "Think of a yes-or-no question. Press Oracle (F1) and choose how likely it is. "
            "Two presses give even odds.",
            Card(dice=(Die(6),)),
            (Button.ORACLE,),
        ),
        (
            "Strike a Spark",
            "Out of ideas? Spark (F2) gives a word to weave into the story, and prints it.",
            Card(emblems=("Flame",)),
            (Button.SPARK,),
        ),
        (
            "Roll the dice",
            "Roll (F3) knows your pool and shows the odds. The die you keep is lit. "
            "The red one is the Arbiter’s.",
            Card(dice=(Die(5), Die(2, "plain"), Die(3, "arbiter"))),
            (Button.ROLL,),
        ),
        (
            "Or just speak",
            f"Say “{wake_word}, oracle likely”, or hold Talk (F4). Or type the same words. "
            "Alone, choose Listen in, and just tell the story.",
            Card(emblems=("Voice",)),
            (Button.TALK,),
        ),
        (
            "All else is in the Menu",
            "These four reach characters, scenes, fights and Deals. "
            "On a keyboard: the arrows, Enter and Esc.",
            Card(seal=Seal(1, "")),
            (Button.PREVIOUS, Button.NEXT, Button.OK, Button.BACK),
        ),
    )
    return tuple(
        Overlay(
            Card(
                f"Welcome · {number} of {len(pages)}",
                verdict,
                detail,
                dice=art.dice,
                emblems=art.emblems,
                seal=art.seal,
            ),
            spotlight,
            (Offer("Listen in", "listen in"),) * (Button.TALK in spotlight),
        )
        for number, (verdict, detail, art, spotlight) in enumerate(pages, 1)
    )
