"""The engine's own questions, and how any question is read out."""

from kiosk.common.wording import capital, label, listing, numbered, sentences
from kiosk.dialog.turn import Ask
from kiosk.messages.reply import Card, Choice, Question

GUESS, NEITHER = "guess", "neither guess"
READ_BACK = Question(
    "read back",
    "Keep it, try again, or add to it?",
    choices=(
        Choice("yes", "Keep it", words=("keep",)),
        Choice("retry", "Try again", words=("no",)),
        Choice("add", "Add to it", words=("add more",)),
    ),
    default="yes",
)


def did_you_mean(phrases: list[str]) -> Ask:
    """The kiosk is not sure what it read, or heard."""
    choices = [*(Choice(f"{GUESS} {n}", capital(each)) for n, each in enumerate(phrases, 1))]
    choices += [Choice(NEITHER, "Neither", words=("no",))]
    if len(phrases) == 1:
        choices = [Choice(f"{GUESS} 1", "Yes"), Choice(NEITHER, "No")]
    question = Question(
        GUESS, f"Did you mean {listing(phrases, 'or')}?", "choice", (*choices,), NEITHER
    )
    return Ask(question, Card("Did you mean…", f"{label(listing(phrases, 'or'))}?"))


def read_out(ask: Ask, terse: bool) -> str:
    """The question as it is spoken."""
    question = ask.question
    labels = [c.label.partition(" ")[2] if c.shows_number else c.label for c in question.choices]
    choices = ""
    if ask.aloud == "labels" and not terse:
        choices = capital(listing(labels, "or")) + "?"
    prompt = "" if ask.continuous else question.prompt
    return sentences(ask.complaint, ask.preface, prompt, choices)


def numbered_choices(ask: Ask) -> tuple[str, ...]:
    """The choices, if they are to be read out by number."""
    listed = ask.question.numbered if ask.aloud == "numbers" else ()
    return numbered((n, each.label) for n, each in listed)
