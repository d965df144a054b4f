"""Naming Wounds, healing them, and putting a track right."""

from dataclasses import replace

from msgspec import structs

from kiosk.commands.dice.action_rolls import RollRequest, attempt, contract_for
from kiosk.commands.fight.aftermath import carry_on, set_track, wound
from kiosk.commands.fight.fight_board import current, fight_card, pick_fighter
from kiosk.commands.preconditions import a_character, no_dice_down, no_fight
from kiosk.commands.story import suggestions
from kiosk.common.wording import does, sentences
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Turn, options
from kiosk.game.campaign import Campaign, Subject
from kiosk.game.characters import Character, Mark, Track, stage_name
from kiosk.game.fights import subject
from kiosk.messages.reply import Card, Choice
from kiosk.rules import Action, Care, Outcome, RuleError, Stage, heal

_FATES = ("unconscious", "dying", "surrendered", "fled", "dead")
_STAGES = [Choice(stage.name.lower(), stage_name(stage)) for stage in Stage]


def _track(t: Turn) -> Track:
    """A foe's track is gone once the fight is, and only the journal keeps the words."""
    if t.answers["character"]:
        return t.campaign.character(int(t.answers["character"])).track
    return t.campaign.fight[int(t.answers["fighter"])].track if t.campaign.fight else Track()


def _whose(t: Turn) -> Character | str:
    number = t.answers["character"]
    return t.campaign.character(int(number)) if number else t.answers["name"]


@follow_up("what broke", "What Broke")
def what_broke(t: Turn) -> CommandResult:
    name = t.answers["name"]
    t.card = Card("Broken", name, "Something will never be quite the same.", "bad")
    words = t.text(
        "broke", f"{name}: what Broke?", suggestions.some("breaks", t.campaign.last_id), None
    )
    _track(t).broke = words
    t.journal("wound", "What Broke for {who}: {words}", who=_whose(t), words=words)
    return plain_result("Broken", name, words)


@follow_up("what fallen means", "What Fallen means")
def what_fallen_means(t: Turn) -> CommandResult:
    name = t.answers["name"]
    t.card = Card("Fallen", name, "The story decides, and the table says.", "bad")
    choices = [*options(*_FATES), Choice("unsaid", "Leave it unsaid")]
    # A character's fate matters later, so skipping it keeps the question.
    default = None if t.answers["character"] else "unsaid"
    fate = t.choose("fallen", f"{name}: what does Fallen mean?", choices, default)
    if fate == "unsaid":
        return CommandResult(Card(), "")
    _track(t).fate = fate
    t.journal("wound", f"{does(name, 'is', '{who}')} Fallen: {fate}", who=_whose(t))
    return plain_result("Fallen", name, f"{fate.title()}.")


def _hurt(campaign: Campaign) -> list[Character]:
    return [each for each in campaign.cast if each.track.wounds]


def _someone_hurt(campaign: Campaign) -> str | None:
    return None if _hurt(campaign) else "No character is wounded."


def _at_rest(campaign: Campaign) -> str | None:
    return no_fight(campaign) or _someone_hurt(campaign)


def _patient(t: Turn, care: Care) -> Character:
    """Someone whom this care would help. If there is nobody, the rule says why."""
    able, rule = [], ""
    named = [each for each in t.campaign.cast if f"#{each.id}" == t.answers.get("patient")]
    for character in named or _hurt(t.campaign):
        try:
            heal(character.track.wounds, care)
            able.append(character)
        except RuleError as error:
            rule = rule or f"{character.name} is {stage_name(character.track.wounds)}. {error}"
    if not able:
        raise Refusal(rule)
    return t.pick("patient", "For whom?", able, lambda c: (c.name, stage_name(c.track.wounds)))


def _mend(t: Turn, patient: Character, care: Care, how: str) -> CommandResult:
    track, details = patient.track, {}
    if track.wounds == Stage.BROKEN:
        t.card = Card("Long care", patient.name, track.broke)
        offered = suggestions.some("marks", t.campaign.last_id)
        details["Mark"] = t.text("mark", "What mark does it leave?", offered)
        source = track.broke or "being Broken"
        patient.marks.append(Mark(t.campaign.new_id(), "mark", source, details["Mark"]))
    set_track(t, patient.name, track, heal(track.wounds, care), patient.id)
    news = f"{patient.name} is {stage_name(track.wounds)}"
    t.journal("healing", how + ": {who} is " + stage_name(track.wounds), details, who=patient)
    return replace(plain_result(how, news, details.get("Mark", "")), result={"stage": track.wounds})


@command("rest a scene", "catch my breath", needs=_at_rest)
def rest_a_scene(t: Turn) -> CommandResult:
    """Clear Bloodied."""
    return _mend(t, _patient(t, Care.SCENE), Care.SCENE, "A scene's rest")


@command("rest a day", "rest a full day", needs=_at_rest)
def rest_a_day(t: Turn) -> CommandResult:
    """Lower Staggered to Bloodied, or clear Bloodied."""
    return _mend(t, _patient(t, Care.DAY), Care.DAY, "A day's rest")


@command("long care", needs=_at_rest)
def long_care(t: Turn) -> CommandResult:
    """Spend days to lower Broken to Staggered. It leaves a mark."""
    return _mend(t, _patient(t, Care.LONG), Care.LONG, "Long care")


@command("survive", needs=_at_rest)
def survive(t: Turn) -> CommandResult:
    """Bring a Fallen character back, Broken."""
    patient = _patient(t, Care.SURVIVAL)
    if patient.track.fate == "dead" and not t.confirm(
        f"{patient.name} was said to be dead. Alive after all?"
    ):
        return plain_result("Fallen", f"{patient.name} is dead")
    return _mend(t, patient, Care.SURVIVAL, "Survival")


@command(
    "healing grant",
    risk="rolls",
    touches_others=True,
    personal=True,
    needs=lambda c: a_character(c) or _someone_hurt(c) or no_dice_down(c),
)
def healing_grant(t: Turn) -> CommandResult:
    """Roll your Grant to heal one stage of Staggered or Bloodied."""
    healer, patient = t.campaign.hero, _patient(t, Care.GRANT)
    outcome, rolled = attempt(
        t, RollRequest(healer, Action.GRANT, contract_for(t, healer, Action.GRANT))
    )
    news, stage = "The Wound stays.", patient.track.wounds
    if outcome is not Outcome.FAILURE:
        news, stage = _mend(t, patient, Care.GRANT, "A healing Grant").say, patient.track.wounds
    card = structs.replace(rolled.card, detail=sentences(news, "The patron takes note"))
    return CommandResult(
        card, sentences(rolled.say, news), news, (rolled.result or {}) | {"stage": stage}
    )


@command(
    "set wounds",
    "correct wounds",
    "{fighter} is {stage}",
    risk="ends",
    personal=True,
    needs=lambda campaign: no_dice_down(campaign) if campaign.fight else a_character(campaign),
)
def set_wounds(t: Turn) -> CommandResult:
    """Mark a Wound from the story, or correct a track, as in “fighter two is Bloodied”."""
    if "yours" in t.answers:
        t.answers["who"] = f"#{t.campaign.hero.id}"
    if not t.campaign.fight:
        who = t.pick(
            "who", "Whose?", t.campaign.cast, lambda c: (c.name, stage_name(c.track.wounds))
        )
        was, stage = who.track.wounds, _ask_stage(t, who.name, who.track.wounds)
        set_track(t, who.name, who.track, stage, who.id)
        _note_correction(t, who, was, stage)
        return plain_result("Wounds", f"{who.name} is {stage_name(stage)}")
    melee = current(t)
    t.card = fight_card(melee, "Wounds")
    if "yours" in t.answers:
        t.answers["fighter"] = f"#{melee.you.id}"
    fighter = pick_fighter(t, melee, "fighter", "Whose?", melee.fight.fighters)
    was, stage = (
        melee.track(fighter).wounds,
        _ask_stage(t, fighter.name, melee.track(fighter).wounds),
    )
    _note_correction(t, subject(fighter), was, stage)
    news = wound(t, melee, fighter, stage)
    if was == Stage.FALLEN:
        melee.pair_off([fighter])
    return carry_on(t, melee, news)


def _ask_stage(t: Turn, name: str, was: int) -> int:
    if t.answers.get("stage") == "next":
        return min(was + 1, int(Stage.FALLEN))
    return int(Stage[t.choose("stage", f"{name}: which stage?", _STAGES).upper()])


def _note_correction(t: Turn, who: Subject | str, was: int, now: int) -> None:
    change = f" are set from {stage_name(was)} to {stage_name(now)}"
    t.journal("correction", "The Wounds of {who}" + change, who=who)
