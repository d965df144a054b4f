"""Whether the kiosk is listening in. It is never stored, so it never starts by itself."""

from dataclasses import dataclass

from kiosk.common.config import Settings
from kiosk.dialog.state import DialogState
from kiosk.game.campaign import Campaign


def obstacle(campaign: Campaign, settings: Settings) -> str:
    if settings.kiosk.guest:
        return "In guest mode I do not listen in."
    if campaign.table:
        return "Listening in is for solo play. At a table I would write down everyone's talk."
    if settings.voice.moonshine is False:
        return "Listening in needs Moonshine, which is too slow here, or is off in the settings."
    return "The microphone is off. Choose a listening mode first." * (settings.voice.mode == "off")


@dataclass
class ListeningIn:
    possible: bool = False  # there is a listener, as there is not in the console
    during: tuple[int, int] | None = None  # the campaign's id, and its game session

    @property
    def on(self) -> bool:
        return self.during is not None

    def lapses(
        self, number: int, campaign: Campaign, settings: Settings, table: DialogState
    ) -> bool:
        """After a turn: ends it if it may not go on, and says whether it did."""
        over = self.during != (number, campaign.session) or table.paused
        if lapsed := self.on and bool(over or obstacle(campaign, settings)):
            self.during = None
        return lapsed
