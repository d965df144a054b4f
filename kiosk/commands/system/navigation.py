"""Finding your place, and steering the kiosk."""

from dataclasses import replace

from kiosk.commands.contracts.character_sheet import debt_row, read_rows, wound_rows
from kiosk.commands.fight.fight_board import fight_status
from kiosk.commands.packs.boxes import gauges
from kiosk.commands.party.members import party_card
from kiosk.commands.story.recap import previously, scene_rows
from kiosk.common.wording import count, listing, sentences, shorten
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.state import Form
from kiosk.dialog.turn import Instead, Refusal, Turn
from kiosk.game.campaign import Campaign
from kiosk.messages.reply import Card, Effect, Row

PAUSED = CommandResult(Card(detail="Paused. Say resume, or press OK."), "", offers=hints("resume"))
_NO_QUESTION = "No question is open."


def greeting(t: CampaignView) -> CommandResult:
    recap = previously(t)
    if t.campaign.fight:
        return replace(
            fight_status(t),
            say=sentences(recap.say if recap else "", "The fight goes on"),
            in_full=True,
        )
    return recap or replace(home(t), say="Welcome to Bound.")


def home(t: CampaignView) -> CommandResult:
    campaign = t.campaign
    if campaign.fight:
        return fight_status(t)
    if campaign.has_party:
        card = party_card(t)
    elif campaign.scene:
        card = Card(t.info.name, f"Scene {campaign.scene.number}", rows=scene_rows(campaign.scene))
    elif campaign.hero.id:
        card = Card(
            t.info.name, campaign.hero.name, campaign.seed or "The next scene is unwritten."
        )
    else:
        invitation = "Ask the Oracle, strike a Spark, or roll."
        card = Card("Oaths and loopholes", "Bound", invitation, emblems=("Debt", "Oath", "Flame"))
    return CommandResult(card, "")


@command("status", personal=True, read_only=True, reserved=True)
def status(t: Turn) -> CommandResult:
    """Hear how things stand: who you are, what you owe, and what is sealed."""
    campaign, hero = t.campaign, t.campaign.hero
    result = _facts(t)
    if campaign.fight:
        board = fight_status(t)
        return replace(board, result=result | (board.result or {}))
    rows = (
        [Row("Scene", f"{campaign.scene.number}. {campaign.scene.where}")] if campaign.scene else []
    )
    rows += wound_rows(hero)
    rows += (Row(e.name, e.amount) for e in (*gauges(campaign, hero), *gauges(campaign, None)))
    if patrons := [contract.name for contract in hero.live if not contract.deal]:
        rows.append(Row("Bound to", listing(patrons)))
    for contract in hero.live:
        rows += map(debt_row, contract.debts)
        if deal := contract.deal:
            left = (
                f", {count(len(deal.live_candidates), 'candidate')} left" if deal.candidates else ""
            )
            state = "revealed" if deal.revealed else f"Seal {deal.seal}{left}"
            rows.append(Row("Deal", f"{contract.name}: {state}"))
    rows += [Row("To settle", matter.label) for matter in campaign.matters]
    name = hero.name if hero.id else "No character"
    modes = (
        "Table mode" if campaign.table else "Solo",
        "physical dice" if campaign.physical else "",
    )
    detail = "" if rows else "Nothing is owed, and nothing is sealed."
    card = Card(" · ".join(filter(None, (t.info.name, *modes))), name, detail, rows=tuple(rows))
    return CommandResult(card, sentences(name, detail, read_rows(rows)), result=result)


def _facts(t: Turn) -> dict[str, object]:
    campaign, hero = t.campaign, t.campaign.hero
    debts = [debt.kind for contract in hero.live for debt in contract.debts]
    return {
        "campaign": t.info.name,
        "mode": "table" if campaign.table else "solo",
        "character": hero.name if hero.id else None,
        "scene": campaign.scene_number or None,
        "scenes_closed": campaign.scenes_closed,
        "stage": hero.track.wounds,
        "tithes": debts.count("tithe"),
        "frayings": debts.count("fraying"),
        "seals": hero.seals,
        "pack": campaign.pack.name or None,
        "boxes": {e.name: e.marked for e in (*gauges(campaign, hero), *gauges(campaign, None))},
        "pending": [matter.label for matter in campaign.matters],
    }


@command("more", read_only=True, listed=False, echoes=True)
def more(t: Turn) -> CommandResult:
    """Hear the rest of a long answer, or the next five of a list."""
    if not (t.seat.unread and t.seat.last):
        return plain_result("More", "That is all")
    return CommandResult(t.seat.last.card, "", offers=t.seat.last.offers, items=t.seat.unread)


def _a_matter(campaign: Campaign) -> str | None:
    return None if campaign.matters else "Nothing is waiting to be settled."


@command("settle", "settle matters", needs=_a_matter)
def settle(t: Turn) -> CommandResult:
    """Take up something that you left for later."""
    t.card = Card("Left for later")
    matter = t.pick(
        "matter", "Settle which?", t.campaign.matters, lambda m: (shorten(m.label, 90), "")
    )
    t.take_up(matter)
    return CommandResult(Card(), matter.label)


@command("repeat", "say that again", read_only=True, reserved=True, echoes=True)
def repeat(t: Turn) -> CommandResult:
    """Hear the last answer again."""
    return replace(t.seat.last or home(t), result=None, effect=None)


@command("again", "roll again", aside=True, risk="rolls")
def again(t: Turn) -> CommandResult:
    """Make the last kind of roll once more, with new dice."""
    if not t.state.again:
        raise Refusal("Nothing has been rolled yet.")
    t.follow_ups.append(Form(t.state.again.command, dict(t.state.again.answers)))
    return CommandResult(Card(), "")


@command("home", "go home", listed=False, reserved=True)
def go_home(t: Turn) -> CommandResult:
    """Show the scene, or the fight."""
    return home(t)


@command("pause", reach="table", read_only=True, role="pause")
def pause(t: Turn) -> CommandResult:
    """Silence and blank everything at once, until someone says resume."""
    t.state.paused = True
    return replace(PAUSED, effect=Effect("stop"))


@command("resume", reach="table", read_only=True, listed=False, role="resume")
def resume(t: Turn) -> CommandResult:
    """Come back from a pause."""
    t.state.paused = False
    # What led to the pause is not shown again unasked.
    return plain_result("", "Welcome back")


@command("stop", "be quiet", "stop writing", read_only=True, listed=False, role="stop")
def stop(t: Turn) -> CommandResult:
    """Stop the kiosk talking."""
    return CommandResult((t.seat.last or home(t)).card, "", effect=Effect("stop"))


@command("skip", read_only=True, listed=False, role="skip")
def skip(t: Turn) -> CommandResult:
    """Leave a question for later, or take its default."""
    return plain_result("Skip", _NO_QUESTION)


@command("you pick", read_only=True, listed=False, role="pick")
def you_pick(t: Turn) -> CommandResult:
    """Let the kiosk take one of its suggestions."""
    if "table" in t.answers:
        raise Instead("roll table", table=t.answers["table"])
    return plain_result("You pick", "I have nothing to pick from")


@command("back", "go back", read_only=True, listed=False, role="back")
def back(t: Turn) -> CommandResult:
    """Return to the question before."""
    return home(t)


@command("cancel", "never mind", read_only=True, listed=False, role="cancel", risk="ends")
def cancel(t: Turn) -> CommandResult:
    """Leave the open form."""
    return plain_result("Cancel", "Never mind, then" if "withdrawn" in t.answers else _NO_QUESTION)
