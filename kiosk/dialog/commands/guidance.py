"""Help, drawn from the command table."""

from importlib import import_module

from kiosk.dialog.command import Command, Told, command, hints
from kiosk.dialog.reply import Card, Row
from kiosk.dialog.standing import next_steps
from kiosk.dialog.turn import Refusal, Turn
from kiosk.dialog.words import listing, numbered, sentences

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


def _groups() -> dict[str, list[Command]]:
    # The table lists this module, so it cannot be imported at the top.
    groups: dict[str, list[Command]] = import_module("kiosk.dialog.table").GROUPS
    return {name: [row for row in rows if row.phrases] for name, rows in groups.items()}


def _topics(t: Turn) -> dict[str, dict[str, str]]:
    return {f"help with {name.lower()}": {"topic": name} for name in _groups()}


def _rows(name: str) -> list[Row]:
    return [Row(name), *(Row(row.name, row.help) for row in _groups()[name])]


@command("help", named=_topics, glance=True)
def help_(t: Turn) -> Told:
    """List the commands. “Help with dice” reads out one menu."""
    if topic := t.answers.get("topic"):
        rows = _rows(topic)[1:]
        say = f"You can say: {listing((row.label for row in rows), 'or')}."
        return Told(Card("Help", topic, rows=tuple(rows)), say)
    rows = [row for name in _groups() for row in _rows(name)]
    detail = f"Start with {listing(_FIRST_WORDS, 'or')}."
    topics = listing((name.lower() for name in _groups()), "or")
    say = sentences(detail, f"For more, say help with {topics}")
    return Told(Card("Help", "", detail, rows=tuple(rows)), say, detail)


@command("what can i say", glance=True)
def what_can_i_say(t: Turn) -> Told:
    """Hear what fits just now."""
    question = t.context.asks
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
    return Told(Card("Help", "Just now", words), words, offers=hints("help"))


@command("read choices", "suggestions", glance=True, listed=False)
def read_choices(t: Turn) -> Told:
    """Hear the open question's choices or suggestions, by number."""
    question = t.context.asks
    if not question or not question.choices:
        raise Refusal("There are no choices to read.")
    listed = ((n, sentences(each.label, each.note)) for n, each in question.numbered)
    return Told(Card(), numbered(listed))


@command("print commands", "print reference card", glance=True)
def print_commands(t: Turn) -> Told:
    """Print a reference card of the voice commands."""
    groups = _groups()
    rows = [
        Row(name, " · ".join(map(_pattern, groups[name][:most])))
        for name, most in _ON_THE_CARD.items()
    ]
    rows.append(Row("Any time", " · ".join(_ANY_TIME)))
    wake_word = t.settings.voice.wake_word.title()
    card = Card("Reference", f"“{wake_word}…”", "Say it first, or hold Talk.", rows=tuple(rows))
    t.print("reference", card)
    return Told(card, "Printing the reference card.")


def _pattern(row: Command) -> str:
    return {
        "oracle": "oracle almost certain / likely / even odds / unlikely / remote",
        "roll": "roll [hard / dire] grant / mundane / grey / binding",
        "check binding": "check binding one / two / three",
        "duel": "quick fight · press grant against hold mundane",
        "exchange": "exchange · press / hold / maneuver",
    }.get(row.name, row.name)
