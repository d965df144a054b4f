"""Finding your place, and steering the kiosk."""

from dataclasses import replace

from kiosk.dialog.board import fight_status
from kiosk.dialog.command import Told, command, hints, told
from kiosk.dialog.contracts import debt_row, read_rows, wound_rows
from kiosk.dialog.desk import Form
from kiosk.dialog.recap import previously, scene_rows
from kiosk.dialog.reply import Card, Effect, Row
from kiosk.dialog.turn import Refusal, Turn
from kiosk.dialog.words import count, listing, sentences, shorten
from kiosk.game.campaign import Campaign

PAUSED = Told(Card(detail="Paused. Say resume, or press OK."), "", offers=hints("resume"))
_NO_QUESTION = "No question is open."


def greeting(t: Turn) -> Told:
    if t.desk.paused:
        return PAUSED
    recap = previously(t)
    if t.campaign.fight:
        return replace(
            fight_status(t), say=sentences(recap.say if recap else "", "The fight goes on")
        )
    return recap or replace(home(t), say="Welcome to Bound.")


def home(t: Turn) -> Told:
    campaign = t.campaign
    if campaign.fight:
        return fight_status(t)
    if campaign.scene:
        card = Card(
            t.volume.name, f"Scene {campaign.scene.number}", rows=scene_rows(campaign.scene)
        )
    elif campaign.active:
        card = Card(
            t.volume.name, campaign.hero.name, campaign.seed or "The next scene is unwritten."
        )
    else:
        invitation = "Ask the Oracle, strike a Spark, or roll."
        card = Card("Oaths and loopholes", "Bound", invitation, emblems=("Debt", "Oath", "Flame"))
    return Told(card, "")


@command("status", glance=True)
def status(t: Turn) -> Told:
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
    card = Card(" · ".join(filter(None, (t.volume.name, *modes))), name, detail, rows=tuple(rows))
    return Told(card, sentences(name, detail, read_rows(rows)), result=result)


def _facts(t: Turn) -> dict[str, object]:
    campaign, hero = t.campaign, t.campaign.hero
    debts = [debt.kind for contract in hero.live for debt in contract.debts]
    return {
        "campaign": t.volume.name,
        "mode": "table" if campaign.table else "solo",
        "character": hero.name if hero.id else None,
        "scene": campaign.scene_number or None,
        "scenes_closed": campaign.scenes_closed,
        "stage": hero.track.wounds,
        "tithes": debts.count("tithe"),
        "frayings": debts.count("fraying"),
        "seals": [each.deal.seal for each in hero.live if each.deal and each.sealed],
        "pending": [matter.label for matter in campaign.matters],
    }


def _a_matter(campaign: Campaign) -> str | None:
    return None if campaign.matters else "Nothing is waiting to be settled."


@command("settle", "settle matters", needs=_a_matter)
def settle(t: Turn) -> Told:
    """Take up something that you left for later."""
    t.card = Card("Left for later")
    matter = t.pick(
        "matter", "Settle which?", t.campaign.matters, lambda m: (shorten(m.label, 90), "")
    )
    t.take_up(matter)
    return Told(Card(), matter.label)


@command("repeat", "say that again", glance=True)
def repeat(t: Turn) -> Told:
    """Hear the last answer again."""
    return replace(t.context.last or home(t), result=None, effect=None)


@command("again", "roll again", aside=True)
def again(t: Turn) -> Told:
    """Make the last kind of roll once more, with new dice."""
    if not t.desk.again:
        raise Refusal("Nothing has been rolled yet.")
    t.follow_ups.append(Form(t.desk.again.command, dict(t.desk.again.answers)))
    return Told(Card(), "")


@command("home", "go home", listed=False)
def go_home(t: Turn) -> Told:
    """Show the scene, or the fight."""
    return home(t)


@command("pause", glance=True)
def pause(t: Turn) -> Told:
    """Silence and blank everything at once, until someone says resume."""
    t.desk.paused = True
    return replace(PAUSED, effect=Effect("stop"))


@command("resume", glance=True, listed=False)
def resume(t: Turn) -> Told:
    """Come back from a pause."""
    t.desk.paused = False
    # What led to the pause is not shown again unasked.
    return told("", "Welcome back")


@command("stop", "be quiet", glance=True, listed=False)
def stop(t: Turn) -> Told:
    """Stop the kiosk talking."""
    return Told((t.context.last or home(t)).card, "", effect=Effect("stop"))


@command("skip", glance=True, listed=False)
def skip(t: Turn) -> Told:
    """Leave a question for later, or take its default."""
    return told("Skip", _NO_QUESTION)


@command("back", "go back", glance=True, listed=False)
def back(t: Turn) -> Told:
    """Return to the question before."""
    return home(t)


@command("cancel", "never mind", glance=True, listed=False)
def cancel(t: Turn) -> Told:
    """Leave the open form."""
    return told("Cancel", _NO_QUESTION)
