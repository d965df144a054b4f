"""What is most likely wanted next, to keep one press away."""

from kiosk.common.wording import shorten
from kiosk.dialog.result import hints, offer
from kiosk.game.campaign import OPENED, Campaign
from kiosk.messages.reply import Offer


def next_steps(campaign: Campaign) -> tuple[Offer, ...]:
    settle: tuple[Offer, ...] = ()
    if campaign.matters:
        settle = (Offer("Settle", "settle", shorten(campaign.matters[0].label)),)
    settle += (offer("moves", "make a move"),) * bool(campaign.pack.move)
    if campaign.fight:
        stances = "stances" * (len(campaign.fight.fighters) > 2)
        return (*hints("exchange", stances), *settle, *hints("declare", "yield", "stakes met"))
    story = (
        "close scene" if campaign.scene else "new scene" if campaign.hero.id else "pick character"
    )
    unopened = campaign.pack.opening and OPENED not in campaign.used
    if unopened and story == "new scene" and not campaign.session_scenes:
        story = "open session"
    if campaign.has_party:
        table = Offer("Roll", "who rolls"), Offer("For a player", "act for")
        return (*table, *hints("melee", story), *settle)
    return (*hints("oracle", "spark", "roll", story), *settle)
