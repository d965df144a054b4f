"""Several campaigns, and how each is played."""

from dataclasses import asdict

from kiosk.dialog import suggestions
from kiosk.dialog.command import Told, command, follow_up, told
from kiosk.dialog.commands.basics import greeting
from kiosk.dialog.reply import Card, Choice
from kiosk.dialog.turn import YES_OR_NO, Refusal, Retry, Turn
from kiosk.dialog.words import NAME_LIMIT, sentences
from kiosk.game.names import free_name
from kiosk.store.campaigns import Volume

_SWITCHES = {
    "plain_ones": ("Plain ones", "A result of 1 fails, however many dice were rolled"),
    "spiral": ("The Spiral", "A third Desperate Deal brings the Final Bargain"),
    "single_stage_wounds": ("Single stage Wounds", "Every Wound marks just one stage"),
    "ties_need_press": ("Ties need a Press", "A tie wounds only when someone Pressed"),
}


def _ask_name(t: Turn, current: str = "") -> str:
    taken = [each.name for each in t.store.campaigns.all() if each.name != current]
    offered = [each for each in suggestions.some("campaigns", count=6) if each not in taken][:4]
    default = current or free_name("New campaign", taken)
    name = t.text("name", "What is it called?", offered, default, current=current, limit=NAME_LIMIT)
    if name != free_name(name, taken):
        raise Retry("name", "Another campaign has that name.")
    return name


def _open(t: Turn, volume: Volume) -> None:
    t.store.campaigns.select(volume.id)
    t.desk.again = None
    t.then("campaign opened")


@command("new campaign")
def new_campaign(t: Turn) -> Told:
    """Begin another story. This one is kept."""
    t.card = Card("Campaigns", "A new story")
    name = _ask_name(t)
    t.store.campaigns.create(name)
    t.desk.again = None
    return told("New campaign", name, "", "pick character", "new character", "table mode")


@command("switch campaign", "list campaigns")
def switch_campaign(t: Turn) -> Told:
    """Open another campaign. An archived one comes back to the shelf."""
    others = [each for each in t.store.campaigns.all() if each.id != t.volume.id]
    if not others:
        raise Refusal(f"{t.volume.name} is the only campaign. Say new campaign.")
    t.card = Card("Now playing", t.volume.name)
    others.sort(key=lambda each: each.archived)
    _open(t, t.pick("campaign", "Which campaign?", others, _describe, always=True))
    return Told(Card(), "")


def _describe(volume: Volume) -> tuple[str, str]:
    return volume.name, "Archived" if volume.archived else ""


@follow_up("campaign opened")
def campaign_opened(t: Turn) -> Told:
    first = greeting(t)
    return Told(first.card, sentences(t.volume.name, first.say), offers=first.offers)


@command("rename campaign")
def rename_campaign(t: Turn) -> Told:
    """Give this campaign another name."""
    t.card = Card("Rename campaign", t.volume.name)
    name = _ask_name(t, t.volume.name)
    t.store.campaigns.rename(t.volume.id, name)
    return told("Renamed", name)


@command("archive campaign")
def archive_campaign(t: Turn) -> Told:
    """Put this campaign away. Nothing is deleted."""
    campaigns = t.store.campaigns
    if not t.confirm(f"Archive {t.volume.name}? Switch campaign brings it back."):
        return told("Campaigns", "Not archived")
    campaigns.archive(t.volume.id)
    if all(each.archived for each in campaigns.all()):
        campaigns.create(free_name("New campaign", (each.name for each in campaigns.all())))
    _open(t, [each for each in campaigns.all() if not each.archived][-1])
    return told("Campaigns", "Archived")


@command(
    "solo mode", needs=lambda campaign: None if campaign.table else "This is solo mode already."
)
def solo_mode(t: Turn) -> Told:
    """Play alone: Reckonings are rolled, and the kiosk picks hidden Bindings and runs foes."""
    t.campaign.table = False
    return told("Mode", "Solo", "The dice keep you honest.")


@command(
    "table mode", needs=lambda campaign: "This is table mode already." if campaign.table else None
)
def table_mode(t: Turn) -> Told:
    """Play with a GM, who may choose Reckonings and writes the hidden Bindings."""
    t.campaign.table = True
    talk = "Hold Talk to speak to me." if t.settings.voice.mode == "auto" else ""
    return told("Mode", "Table", sentences("The GM chooses Reckonings and keeps the secrets", talk))


@command("physical dice", "use my dice")
def physical_dice(t: Turn) -> Told:
    """Roll your own dice, and say or enter what they show."""
    t.campaign.physical = True
    return told("Dice", "Your dice", "I will ask what you rolled. The hidden die stays mine.")


@command("kiosk dice", "you roll the dice")
def kiosk_dice(t: Turn) -> Told:
    """Let the kiosk roll."""
    t.campaign.physical = False
    return told("Dice", "My dice", "I will roll for you.")


@command("house rules")
def house_rules(t: Turn) -> Told:
    """Switch one of the four house rules, for this campaign."""
    now = asdict(t.house)
    t.card = Card(t.volume.name, "House rules")
    choices = [
        Choice(switch, f"{name}: {'on' if now[switch] else 'off'}", meaning, (name,))
        for switch, (name, meaning) in _SWITCHES.items()
    ]
    switch = t.choose("rule", "Switch which?", choices, aloud="numbers")
    t.campaign.house[switch] = not now[switch]
    name, meaning = _SWITCHES[switch]
    verdict = f"{name}: {'off' if now[switch] else 'on'}"
    t.journal("rule", f"House rule. {verdict}.")
    return told("House rules", verdict, "" if now[switch] else sentences(meaning))


@follow_up("offer backup")
def offer_backup(t: Turn) -> Told:
    t.stepless = True
    t.owe("restore backup", "Restore the rescued story", None, now=True, **t.answers)
    return Told(Card(), "")


@follow_up("restore backup")
def restore_backup(t: Turn) -> Told:
    path = t.folders.data / t.answers["file"]
    if not path.is_file():
        return told("Rescue", "The backup is gone", f"{t.answers['file']} is no longer there.")
    report = t.answers.get("report", "")
    t.card = Card("Rescue", "Restore your story?", sentences("The database was damaged", report))
    if t.choose("restore", "Restore it?", YES_OR_NO, aloud="none", preface=report) == "no":
        return told(
            "Rescue", "Starting afresh", f"The rescued story stays, as {t.answers['file']}."
        )
    t.context.restoring = path
    return told("Rescue", "Restored")
