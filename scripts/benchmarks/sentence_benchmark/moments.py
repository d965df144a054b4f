"""The campaign that the sentences speak of, at each of three moments."""

from contextlib import ExitStack, contextmanager
from pathlib import Path

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.dialog.campaign_view import CampaignView
from kiosk.messages.request import Line
from kiosk.play import Play
from kiosk.rules import Dice

_PEOPLE = ("Mara Quill", "Osk", "Brother Ilo", "Zoë Núñez")
_THREADS = ("Who stole the harbour ledger", "The bell under the lake", "My brother's debt")
_STORY = (
    *("new character", *["skip"] * 6, "Tobias", "play as wren"),
    *(
        "reckoning",
        "Bring a coin",
        "reckoning",
        "Kneel at the ford",
        "set wounds",
        "wren",
        "bloodied",
    ),
    *("desperate deal", "The Lodger", "Warmth", "Never sleep", "Never lie", "Never run", "yes"),
    *(line for name in _PEOPLE for line in ("new person", name, "cautious", *["skip"] * 3)),
    *(f"new thread: {words}" for words in _THREADS),
)
_DICE = (3, 5, 1, 1, 1, 1, 1)
_FIGHT = ("new fight", "mundane", "skip", "Thug", "skip", "skip", "foe", "Captain", *["skip"] * 3)


@contextmanager
def moments(folder: Path, extra_models: Path, crowd: bool = False):
    """A view of each. With `crowd`, there are 300 people, and ten fighters in the fight."""
    scene = (*_STORY, "new scene at the docks")
    fight = (*scene, *(("nine bandits jump me", "skip", "skip") if crowd else _FIGHT))
    views: dict[str, CampaignView] = {}
    with ExitStack() as plays:
        for moment, lines in (("home", _STORY), ("scene", scene), ("fight", fight)):
            folders = Folders(folder / moment, extra_models)
            folders.tables.mkdir(parents=True)
            for name in ("weather", "tavern names"):
                (folders.tables / f"{name}.txt").write_text("One\nTwo\n")
            play = plays.enter_context(Play(folders, Settings(), Dice(_DICE)))
            for line in lines:
                assert play.turn(Line(line)).command, line
            views[moment] = view = play.view
            for n in range(len(view.campaign.people), 300 * crowd):
                first, last = ("".join("bdklmnrstv"[int(d)] + v for d in str(n)) for v in "ae")
                view.campaign.add_person(f"{first} {last}".title(), "cautious")
        yield views
