"""Ideas at random: from the story so far, or from the kiosk's own tables."""

from collections.abc import Sequence

from kiosk.commands.dice.table_results import throw
from kiosk.commands.story.people import person_card
from kiosk.common.wording import sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.campaign import Subject
from kiosk.game.random_tables import Band, Table
from kiosk.messages.reply import Card, Choice, Die
from kiosk.packs.tables.folder import BUILT_IN


def _one_of(t: Turn, name: str, items: Sequence[Subject]) -> tuple[int, tuple[Die, ...]]:
    """Which one, with even odds."""
    table = Table(tuple(Band(n, n, str(n - 1)) for n in range(1, len(items) + 1)), "even")
    dice, chosen = throw(t, table, name)
    t.journal("table", name + ": {it}", result={"dice": dice}, it=items[int(chosen)])
    return int(chosen), tuple(map(Die, dice))


@command("random person", aside=True, repeats=True)
def random_person(t: Turn) -> CommandResult:
    """Let the dice pick one of the people who are still in the story."""
    if not (people := [each for each in t.campaign.people if not each.fate]):
        raise Refusal("There is nobody to pick from. For a stranger, say roll on names.")
    at, dice = _one_of(t, "A random person", people)
    card = person_card(people[at])
    shown = Card("A random person", card.verdict, card.detail, dice=dice, rows=card.rows)
    return CommandResult(shown, sentences(card.verdict), result={"person": card.verdict})


@command("random thread", aside=True, repeats=True)
def random_thread(t: Turn) -> CommandResult:
    """Let the dice pick one of the open threads."""
    if not (threads := t.campaign.open_threads):
        raise Refusal("No thread is open.")
    at, dice = _one_of(t, "A random thread", threads)
    card = Card("A random thread", f"Thread {threads[at].number}", threads[at].words, dice=dice)
    return CommandResult(card, sentences(card.verdict, card.detail), result={"thread": card.detail})


@command("inspiration")
def inspiration(t: Turn) -> CommandResult:
    """Roll on one of the kiosk's own tables: names, places, patrons, wants and more."""
    t.card = Card("Inspiration")
    choices = [Choice(each.key, each.name) for each in BUILT_IN]
    t.then("roll table", table=t.choose("table", "Which table?", choices))
    return CommandResult(Card(), "")
