"""One request from one phone."""

from dataclasses import dataclass

from kiosk.common.errors import KioskError
from kiosk.dialog.campaign_view import CampaignView
from kiosk.game.characters import Character
from kiosk.messages.phones import Fields, Phone, stamp
from kiosk.play import Play


class Forbidden(KioskError):
    """This pass does not reach that."""

    def __init__(self) -> None:
        super().__init__("That is for the GM.")


class Stale(KioskError):
    """The form was drawn before something changed, so nothing is done."""


@dataclass(frozen=True)
class Visit:
    """A phone, what it sent, and the game."""

    play: Play
    phone: Phone
    fields: Fields

    @property
    def view(self) -> CampaignView:
        return self.play.view

    @property
    def is_gm(self) -> bool:
        return self.phone.role == "gm"

    @property
    def may_edit_story(self) -> bool:
        return self.is_gm or not self.view.campaign.table

    def only_gm(self) -> None:
        if not self.is_gm:
            raise Forbidden

    def number(self, name: str) -> int:
        text = self.fields.get(name, "")
        return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0

    @property
    def own(self) -> Character | None:
        """The character that this phone plays."""
        campaign = self.view.campaign
        wanted = (
            self.play.state_of(self.phone.seat).character if campaign.table else campaign.active
        )
        return next((each for each in campaign.cast if each.id == wanted), None)

    @property
    def subject(self) -> Character | None:
        """The character that a page or a form is about. None for one not yet written."""
        if "who" not in self.fields:
            return self.own
        found = next((c for c in self.view.campaign.cast if c.id == self.number("who")), None)
        if found and found != self.own:
            self.only_gm()
        return found

    def question_stamp(self) -> str:
        """Of what is asked and what about, but not of suggestions, which any turn may change."""
        state, asks = self.play.state_of(self.phone.seat), self.play.reply_to(self.phone.seat).asks
        forms = [(each.command, each.answers, each.matter) for each in state.forms]
        return stamp(asks and (asks.key, asks.prompt), forms, state.guesses)

    def fight_stamp(self) -> str:
        """Of one Exchange. Declarations do not change it."""
        fight = self.view.campaign.fight
        return stamp(fight and (fight.id, fight.exchanges))
