"""What a pack asks before and after a roll. The kiosk cannot see the story, so it never guesses."""

from collections.abc import Iterable

from kiosk.commands.packs import boxes
from kiosk.common.wording import sentences, shorten
from kiosk.dialog.command import follow_up
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import YES_OR_NO, Turn
from kiosk.game import tracks
from kiosk.game.characters import Character
from kiosk.game.pack import Prompt
from kiosk.messages.reply import Card
from kiosk.rules import Action, Reckoning


def agrees(t: Turn, key: str, who: Character, question: str, default: str | None = None) -> bool:
    prompt = f"{who.name}: {question}" if len(t.campaign.cast) > 1 else question
    t.dice_keys.append(key)  # the story may have moved on by the time of `again`
    return t.choose(key, prompt, YES_OR_NO, default, aloud="none") == "yes"


def ask_circumstances(
    t: Turn, who: Character, action: Action, last: list[str] | None = None
) -> list[str]:
    """Those that hold. `last` are those that held for the Exchange before."""
    holding = []
    for n, question in enumerate(tracks.circumstances(t.campaign, who, action), 1):
        default = None if last is None else "yes" if question in last else "no"
        if agrees(t, f"when {who.id}.{n}", who, question, default):
            holding.append(question)
    return holding


def after_roll(t: Turn, who: Character, action: Action, result: int) -> None:
    _owe(t, who, (each for each in t.campaign.pack.after if each.follows(action, result)))


def after_reckoning(t: Turn, who: Character, reckoning: Reckoning) -> None:
    _owe(t, who, (each for each in t.campaign.pack.after if reckoning in each.reckonings))


def _owe(t: Turn, who: Character, prompts: Iterable[Prompt]) -> None:
    for each in prompts:
        label = f"{who.name}: {shorten(each.ask, 80)}"
        t.owe("pack prompt", label, None, character=who.id, question=each.ask)


@follow_up("pack prompt", "The setting's question")
def pack_prompt(t: Turn) -> CommandResult:
    setting, who = t.campaign.pack, t.campaign.character(int(t.answers["character"]))
    prompt = next((each for each in setting.after if each.ask == t.answers["question"]), None)
    t.card = Card(setting.name, who.name if who.id else "")
    if not (prompt and agrees(t, "prompt", who, prompt.ask)):
        return CommandResult(Card(), "" if prompt else "The pack no longer asks that.")
    done = boxes.apply(t, prompt.mark, [who])
    card = Card(setting.name, who.name, prompt.say, rows=tuple(each.row for each in done))
    say = sentences(prompt.say, *(each.say for each in done))
    return CommandResult(card, say, result=done[0].result if done else None)
