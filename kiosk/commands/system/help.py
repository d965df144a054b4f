"""Help, drawn from the command table."""

from kiosk.commands.next_steps import next_steps
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints
from kiosk.dialog.turn import Refusal, Turn
from kiosk.messages.reply import Card, Row
from kiosk.words import listing, numbered, sentences

_FIRST_WORDS = (
    "oracle likely",
    "spark",
    "roll grant",
    "desperate deal",
    "new scene",
    "quick fight",
    "status",
    "undo",
)
# The card is kept short: the first few rows of the menus that are used in play.
_ON_THE_CARD = {"Dice": 5, "Scenes": 2, "Desperate Deals": 2, "Fight": 2, "Journal": 1}
_ANY_TIME = ("what can i say", "status", "repeat", "again", "undo", "skip", "stop", "pause")


def _topics(t: CampaignView) -> dict[str, dict[str, str]]:
    return {f"help with {name.lower()}": {"topic": name} for name in t.help}


def _rows(t: Turn, menu: str) -> list[Row]:
    return [Row(menu), *(Row(*each) for each in t.help[menu].items())]


@command("help", named=_topics, glance=True, reserved=True)
def help_(t: Turn) -> CommandResult:
    """List the commands. “Help with dice” reads out one menu."""
    if topic := t.answers.get("topic"):
        rows = _rows(t, topic)[1:]
        say = f"You can say: {listing((row.label for row in rows), 'or')}."
        return CommandResult(Card("Help", topic, rows=tuple(rows)), say)
    rows = [row for name in t.help for row in _rows(t, name)]
    detail = f"Start with {listing(_FIRST_WORDS, 'or')}."
    topics = listing((name.lower() for name in t.help), "or")
    say = sentences(detail, f"For more, say help with {topics}")
    return CommandResult(Card("Help", "", detail, rows=tuple(rows)), say, detail)


@command("what can i say", glance=True, reserved=True)
def what_can_i_say(t: Turn) -> CommandResult:
    """Hear what fits just now."""
    question = t.seat.question
    if question is None:
        phrases = [offer.phrase for offer in next_steps(t.campaign)] + ["status", "help"]
    else:
        answers = {
            "choice": ["a choice or its number"],
            "die": ["the numbers you rolled"],
            "secret": ["a number from the prepared list"],
            "text": ["your own words", *["a suggestion's number"] * bool(question.choices)],
        }[question.kind]
        phrases = [*answers, *["read choices"] * bool(question.choices), "skip", "back", "cancel"]
    words = f"You can say {listing(phrases, 'or')}."
    return CommandResult(Card("Help", "Just now", words), words, offers=hints("help"))


@command("read choices", "suggestions", glance=True, reserved=True, listed=False)
def read_choices(t: Turn) -> CommandResult:
    """Hear the open question's choices or suggestions, by number."""
    question = t.seat.question
    if not question or not question.choices:
        raise Refusal("There are no choices to read.")
    listed = ((n, sentences(each.label, each.note)) for n, each in question.numbered)
    return CommandResult(Card(), numbered(listed))


@command("print commands", "print reference card", glance=True)
def print_commands(t: Turn) -> CommandResult:
    """Print a reference card of the voice commands."""
    rows = [
        Row(name, " · ".join(map(_pattern, list(t.help[name])[:most])))
        for name, most in _ON_THE_CARD.items()
    ]
    rows.append(Row("Any time", " · ".join(_ANY_TIME)))
    wake_word = t.settings.voice.wake_word.title()
    card = Card("Reference", f"“{wake_word}…”", "Say it first, or hold Talk.", rows=tuple(rows))
    t.print("reference", card)
    return CommandResult(card, "Printing the reference card.")


def _pattern(name: str) -> str:
    return {
        "oracle": "oracle almost certain / likely / even odds / unlikely / remote",
        "roll": "roll [hard / dire] grant / mundane / grey / binding",
        "check binding": "check binding one / two / three",
        "duel": "quick fight · press grant against hold mundane",
        "exchange": "exchange · press / hold / maneuver",
    }.get(name, name)
