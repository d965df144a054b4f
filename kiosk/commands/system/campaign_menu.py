"""Several campaigns, and how each is played."""

from dataclasses import asdict, replace

from kiosk.commands.story import suggestions
from kiosk.commands.system.navigation import greeting
from kiosk.common.text import NAME_LIMIT
from kiosk.common.wording import sentences
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import YES_OR_NO, Refusal, Retry, Turn
from kiosk.game.names import free_name
from kiosk.messages.reply import Card, Choice
from kiosk.store.campaigns import CampaignInfo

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


def _open(t: Turn, volume: CampaignInfo) -> None:
    t.store.campaigns.select(volume.id)
    t.state.again = None
    t.then("campaign opened")


@command("new campaign", reach="machine")
def new_campaign(t: Turn) -> CommandResult:
    """Begin another story. This one is kept."""
    t.card = Card("Campaigns", "A new story")
    name = _ask_name(t)
    t.store.campaigns.create(name)
    t.state.again = None
    return plain_result("New campaign", name, "", "pick character", "new character", "table mode")


@command("switch campaign", "list campaigns", reach="machine")
def switch_campaign(t: Turn) -> CommandResult:
    """Open another campaign. An archived one comes back to the shelf."""
    others = [each for each in t.store.campaigns.all() if each.id != t.info.id]
    if not others:
        raise Refusal(f"{t.info.name} is the only campaign. Say new campaign.")
    t.card = Card("Now playing", t.info.name)
    others.sort(key=lambda each: each.archived)
    _open(t, t.pick("campaign", "Which campaign?", others, _describe, always=True))
    return CommandResult(Card(), "")


def _describe(volume: CampaignInfo) -> tuple[str, str]:
    return volume.name, "Archived" if volume.archived else ""


@follow_up("campaign opened")
def campaign_opened(t: Turn) -> CommandResult:
    first = greeting(t)
    return replace(first, say=sentences(t.info.name, first.say), brief="", result=None)


@command("rename campaign")
def rename_campaign(t: Turn) -> CommandResult:
    """Give this campaign another name."""
    t.card = Card("Rename campaign", t.info.name)
    name = _ask_name(t, t.info.name)
    t.store.campaigns.rename(t.info.id, name)
    return plain_result("Renamed", name)


@command("archive campaign", reach="machine")
def archive_campaign(t: Turn) -> CommandResult:
    """Put this campaign away. Nothing is deleted."""
    campaigns = t.store.campaigns
    if not t.confirm(f"Archive {t.info.name}? Switch campaign brings it back."):
        return plain_result("Campaigns", "Not archived")
    campaigns.archive(t.info.id)
    if all(each.archived for each in campaigns.all()):
        campaigns.create(free_name("New campaign", (each.name for each in campaigns.all())))
    _open(t, [each for each in campaigns.all() if not each.archived][-1])
    return plain_result("Campaigns", "Archived")


@command(
    "solo mode", needs=lambda campaign: None if campaign.table else "This is solo mode already."
)
def solo_mode(t: Turn) -> CommandResult:
    """Play alone: Reckonings are rolled, and the kiosk picks hidden Bindings and runs foes."""
    t.campaign.table = False
    return plain_result("Mode", "Solo", "The dice keep you honest.")


@command(
    "table mode", needs=lambda campaign: "This is table mode already." if campaign.table else None
)
def table_mode(t: Turn) -> CommandResult:
    """Play with a GM, who may choose Reckonings and writes the hidden Bindings."""
    t.campaign.table = True
    talk = "Hold Talk to speak to me." if t.settings.voice.mode == "auto" else ""
    return plain_result(
        "Mode", "Table", sentences("The GM chooses Reckonings and keeps the secrets", talk)
    )


@command("physical dice", "use my dice")
def physical_dice(t: Turn) -> CommandResult:
    """Roll your own dice, and say or enter what they show."""
    t.campaign.physical = True
    return plain_result(
        "Dice", "Your dice", "I will ask what you rolled. The hidden die stays mine."
    )


@command("kiosk dice", "you roll the dice")
def kiosk_dice(t: Turn) -> CommandResult:
    """Let the kiosk roll."""
    t.campaign.physical = False
    return plain_result("Dice", "My dice", "I will roll for you.")


@command("house rules")
def house_rules(t: Turn) -> CommandResult:
    """Switch one of the four house rules, for this campaign."""
    now = asdict(t.house)
    t.card = Card(t.info.name, "House rules")
    choices = [
        Choice(switch, f"{name}: {'on' if now[switch] else 'off'}", meaning, (name,))
        for switch, (name, meaning) in _SWITCHES.items()
    ]
    switch = t.choose("rule", "Switch which?", choices, aloud="numbers")
    t.campaign.house[switch] = not now[switch]
    name, meaning = _SWITCHES[switch]
    verdict = f"{name}: {'off' if now[switch] else 'on'}"
    t.journal("rule", f"House rule. {verdict}.")
    return plain_result("House rules", verdict, "" if now[switch] else sentences(meaning))


@follow_up("offer backup", "The rescue")
def offer_backup(t: Turn) -> CommandResult:
    t.skip_undo = True
    t.owe("restore backup", "Restore the rescued story", None, now=True, **t.answers)
    return CommandResult(Card(), "")


@follow_up("restore backup", "The rescue", reach="machine")
def restore_backup(t: Turn) -> CommandResult:
    path = t.folders.data / t.answers["file"]
    if not path.is_file():
        return plain_result(
            "Rescue", "The backup is gone", f"{t.answers['file']} is no longer there."
        )
    report = t.answers.get("report", "")
    t.card = Card("Rescue", "Restore your story?", sentences("The database was damaged", report))
    if t.choose("restore", "Restore it?", YES_OR_NO, aloud="none", preface=report) == "no":
        return plain_result(
            "Rescue", "Starting afresh", f"The rescued story stays, as {t.answers['file']}."
        )
    t.restore = path
    return plain_result("Rescue", "Restored")
