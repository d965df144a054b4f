"""The Oracle, the Spark and dispositions."""

from collections.abc import Iterator
from dataclasses import asdict
from fractions import Fraction

from msgspec import structs

from kiosk.commands.pool_wording import roll_offer
from kiosk.common.wording import capital, percent, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints
from kiosk.dialog.turn import Turn
from kiosk.game.events import OracleAnswered
from kiosk.game.story import Person
from kiosk.messages.reply import Card, Choice, Die
from kiosk.messages.request import THAT
from kiosk.rules import (
    FACES,
    SPARK_WORDS,
    Action,
    Answer,
    Disposition,
    Likelihood,
    Outcome,
    ask_oracle,
    read_disposition,
    spark,
)

LIKELIHOODS = {each.value: each.value for each in Likelihood} | {"fifty fifty": "even odds"}
ATTITUDES = {
    Disposition.HOSTILE: "They are against you, and will act on it.",
    Disposition.SUSPICIOUS: "They want proof before they lift a finger.",
    Disposition.INDIFFERENT: "They have troubles of their own.",
    Disposition.CAUTIOUS: "They will hear you out and promise nothing.",
    Disposition.HELPFUL: "They will help, at a price they set.",
    Disposition.ENTANGLED: "Their story already touches yours.",
}


def choose_likelihood(t: Turn, prompt: str = "How likely is a yes?") -> Likelihood:
    choices = [
        Choice(
            each.value,
            capital(each),
            f"Yes on {each.threshold}{'+' if each.threshold < 6 else ''}: "
            + percent(Fraction(7 - each.threshold, 6)),
            tuple(words for words, meaning in LIKELIHOODS.items() if meaning == each),
        )
        for each in Likelihood
    ]
    return Likelihood(t.choose("likelihood", prompt, choices, "even odds", aloud="none"))


def consult(t: Turn, likelihood: Likelihood, question: str = "") -> tuple[Answer, CommandResult]:
    """Roll the Oracle and journal it."""
    answer = ask_oracle(likelihood, t.roll("die", "The Oracle's die")[0])
    result = {**asdict(answer), "likelihood": likelihood.value}
    line = _line(likelihood, answer)
    t.record(OracleAnswered(question, likelihood.value, _verdict(answer)), result)
    remark = ""
    if answer.twist:
        remark = "A Twist: something you did not foresee enters the scene."
    elif answer.opportunity:
        remark = "An opportunity: you get more than you asked for."
    card = Card(
        f"The Oracle · {capital(likelihood)}",
        ("Yes" if answer.yes else "No") + (", and…" if remark else ""),
        sentences(question, remark),
        "good" if answer.yes else "bad",
        (Die(answer.die),),
    )
    t.slip("oracle", card)
    offers = hints("spark", "oracle", "roll") if answer.twist else ()
    return answer, CommandResult(card, line, capital(_verdict(answer)) + ".", result, offers)


def roll_spark(t: Turn, key: str = "spark", what: str = "Spark") -> tuple[str, list[int]]:
    first, second = t.roll(key, what, 2)
    return spark(first, second), [first, second]


def roll_two_sparks(t: Turn) -> tuple[list[str], list[int]]:
    first, dice = roll_spark(t, "first spark", "The first Spark")
    second, more = roll_spark(t, "second spark", "The second Spark")
    return [first, second], dice + more


def two_sparks(t: Turn, purpose: str) -> tuple[list[str], tuple[Die, ...]]:
    words, dice = roll_two_sparks(t)
    t.journal("spark", f"Sparks for {purpose}: {' and '.join(words)}.")
    return words, tuple(map(Die, dice))


def spark_card(dice: list[int], title: str, detail: str = "") -> Card:
    word = spark(*dice)
    return Card(title, word, detail, dice=tuple(map(Die, dice)), emblems=(word,))


def tell_spark(t: Turn, title: str = "Spark", detail: str = "") -> CommandResult:
    word, dice = roll_spark(t)
    result: dict[str, object] = {"dice": dice, "word": word}
    t.journal("spark", f"{title}: {word}.", result=result)
    card = spark_card(dice, title, detail)
    t.slip("spark", card)
    return CommandResult(card, sentences(f"{title}: {word}", detail), f"{word}.", result)


def roll_disposition(t: Turn, who: Person | None = None) -> tuple[Disposition, CommandResult]:
    die = t.roll("die", "The disposition die")[0]
    attitude = read_disposition(die)
    result: dict[str, object] = {"die": die, "disposition": attitude.value}
    pattern = ("{who}: " if who else "Disposition: ") + capital(attitude)
    t.journal("disposition", pattern, result=result, who=who or "")
    card = Card("Disposition", capital(attitude), ATTITUDES[attitude], dice=(Die(die),))
    say = sentences(capital(attitude), ATTITUDES[attitude])
    return attitude, CommandResult(card, say, f"{capital(attitude)}.", result, hints("new person"))


@command(
    "oracle",
    "ask the oracle",
    "(oracle|ask the oracle) {odds:likelihood}",
    "fifty fifty {likelihood=even odds}",
    "that was a question {question=^}",
    aside=True,
    tail="question",
    reserved=True,
    repeats=True,
    questions=True,
)
def oracle(t: Turn) -> CommandResult:
    """Ask the world a yes-or-no question."""
    t.card = Card("The Oracle", "Ask the world", "Set the odds honestly, before the die falls.")
    likelihood, question = choose_likelihood(t), t.words("question")
    if question and t.answers["question"] == THAT:
        question = question.rstrip("?.!") + "?"
    return consult(t, likelihood, question)[1]


@command("spark", "give me a spark", "roll a spark", reserved=True, aside=True, repeats=True)
def spark_word(t: Turn) -> CommandResult:
    """Draw one of the eighteen words to stir the story."""
    return tell_spark(t)


@command("disposition", "roll disposition", aside=True, repeats=True)
def disposition(t: Turn) -> CommandResult:
    """Learn how a stranger takes to you."""
    return roll_disposition(t)[1]


@command("is this within my grant", "within my grant", aside=True, risk="rolls")
def within_grant(t: Turn) -> CommandResult:
    """Let the Oracle rule on a strict reading of your Contract."""
    question = "Is this within the Grant?"
    t.card = Card("The Oracle", question, "The further the stretch, the longer the odds.")
    answer, oracle = consult(t, choose_likelihood(t, "Read strictly, how likely is it?"), question)
    ruling = "It is within your Grant." if answer.yes else "Not the Grant. To argue for it is Grey."
    card = structs.replace(oracle.card, detail=oracle.card.detail.replace(question, ruling))
    offers = tuple(map(roll_offer, [Action.GRANT] if answer.yes else [Action.GREY, Action.MUNDANE]))
    return CommandResult(card, sentences(oracle.say, ruling), oracle.brief, oracle.result, offers)


def common_lines() -> Iterator[str]:
    """What is said most often, so that speech can prepare it ahead."""
    yield from {_line(each, ask_oracle(each, die)): None for each in Likelihood for die in FACES}
    yield from (f"Spark: {word}." for word in SPARK_WORDS)
    yield from (f"{capital(each)}." for each in (*Outcome, *Disposition))


def _verdict(answer: Answer) -> str:
    if answer.yes:
        return "yes, and an opportunity" if answer.opportunity else "yes"
    return "no, and a Twist" if answer.twist else "no"


def _line(likelihood: Likelihood, answer: Answer) -> str:
    return f"{capital(likelihood)}: {_verdict(answer)}."
