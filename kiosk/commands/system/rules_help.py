"""The game's terms, a line for each."""

from kiosk.common.english import asset
from kiosk.common.wording import sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Turn
from kiosk.messages.reply import Card, Choice


@command("explain", "explain {term}", read_only=True, reserved=True)
def explain(t: Turn) -> CommandResult:
    """Hear what one of the game's terms means, as in “What does a critical get me?”."""
    terms = asset("terms.toml")
    t.card = Card("The rules", "Which term?")
    choices = [Choice(term, each["name"]) for term, each in terms.items()]
    term = t.choose("term", "Which of the game's terms?", choices, aloud="none")
    lines = [terms[each]["line"] for each in (term, t.answers.get("other")) if each in terms]
    say = sentences(*dict.fromkeys(lines))
    return CommandResult(Card("The rules", terms[term]["name"], say), say, result={"term": term})
