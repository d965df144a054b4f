"""How each character stands, to be seen and to be heard."""

from kiosk.commands.packs.boxes import gauges
from kiosk.common.wording import listing, sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character, debts_in_brief
from kiosk.game.tracks import badges
from kiosk.messages.reply import Card, Member


def party_card(view: CampaignView) -> Card:
    campaign = view.campaign
    members = (
        Member(
            c.name,
            c.track.wounds,
            tuple(c.bindings),
            tuple(debts_in_brief(c)),
            tuple(c.seals),
            gauges(campaign, c),
        )
        for c in campaign.cast
    )
    scene = campaign.scene
    where = sentences(scene.where, scene.stake) if scene else campaign.seed
    where = " · ".join(filter(None, (*(each.brief for each in gauges(campaign, None)), where)))
    return Card("The party", detail=where, party=tuple(members))


def carried(campaign: Campaign, character: Character) -> str:
    return listing(badges(campaign, character)).replace(" ×", " times ")


def spoken_state(campaign: Campaign, character: Character) -> str:
    return f"{character.name}: {carried(campaign, character) or 'unhurt, and owes nothing'}"


def state_in_full(campaign: Campaign, character: Character) -> str:
    """With each debt's terms, for a recap or the end of a session."""
    patrons = listing(each.name for each in character.live)
    debts = [debt for contract in character.live for debt in contract.debts]
    owed = (f"{each.kind.title()}: {each.terms or 'terms not yet set'}" for each in debts)
    rest = badges(campaign, character)[len(debts_in_brief(character)) :]
    return sentences(f"Bound to {patrons}" if patrons else "Unbound", *owed, listing(rest))
