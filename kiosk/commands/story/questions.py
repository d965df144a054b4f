"""Open questions: answered from the campaign if they can be, and otherwise with ideas."""

from kiosk.commands.dice.oracle import roll_spark
from kiosk.commands.dice.table_sources import own_tables
from kiosk.commands.story import memory
from kiosk.commands.story.people import person_card, pick_person
from kiosk.common.text import key
from kiosk.common.wording import listing, mid_sentence, sentences, shorten
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Instead, Turn
from kiosk.messages.reply import Card, Die


@command("inspire", tail="question", whole=True, aside=True, repeats=True)
def inspire(t: Turn) -> CommandResult:
    """Ask an open question, and get two Sparks to read. A table of yours that fits is rolled."""
    question = t.words("question")
    asked = {word.removesuffix("s") for word in key(question).split()}
    for table in own_tables(t):
        if (name := {word.removesuffix("s") for word in key(table.name).split()}) and name <= asked:
            raise Instead("roll table", table=table.key, purpose=question)
    (first, dice), (second, more) = (roll_spark(t, f"{n} spark", f"The {n} Spark") for n in _BOTH)
    words, dice = [first, second], dice + more
    result: dict[str, object] = {"words": words, "dice": dice, "question": question}
    pattern = "{question} " * bool(question) + f"Sparks: {listing(words)}"
    t.journal("spark", pattern, result=result, question=sentences(question))
    card = Card("Two Sparks", listing(words), question, dice=(*map(Die, dice),), emblems=(*words,))
    t.slip("spark", card)
    unknown = "Nothing is on record" * ("unknown" in t.answers)
    say = sentences(unknown, f"Two Sparks: {listing(words)}")
    return CommandResult(card, say, sentences(listing(words)), result)


_BOTH = ("first", "second")


@command("recall", tail="question", whole=True, read_only=True)
def recall(t: Turn) -> CommandResult:
    """Ask what the story has already said, as in “What was the ship called?”."""
    if "person" in t.answers:
        return _of_a_person(t)
    t.card = Card("From the journal", "What do you want to know?")
    question = t.text("question", "What do you want to know?", (), None)
    if not (found := memory.answering(t, question)):
        raise Instead("inspire", question=question, unknown="yes")
    row, sentence = found
    card = Card("From the journal", memory.when(row), sentence)
    result = memory.as_object(t, row) | {"sentence": sentence}
    say = (f"{memory.when(row)}: " if row.entry.scene else "") + sentences(shorten(sentence, 220))
    return CommandResult(card, say, result=result)


def _of_a_person(t: Turn) -> CommandResult:
    person, about = pick_person(t), t.answers.get("about", "")
    name, known = person.name, getattr(person, about, "") if about in _TERMS else ""
    if about in _TERMS and not known:
        if about == "want":
            raise Instead("roll table", table="/wants", person=f"#{person.id}")
        raise Instead("inspire", question=_TERMS[about].format(name), unknown="yes")
    if known:
        say = f"{name}'s {_LABELS[about]}: {known}"
    elif about == "met":
        say = ", ".join(filter(None, (f"Yes, you have met {name}", mid_sentence(person.role))))
    else:
        say = f"{name} is {person.fate or person.disposition}"
    return CommandResult(person_card(person), sentences(say), result={"person": name})


_TERMS = {"want": "", "cant": "What can {} not do?", "loophole": "What is {}'s loophole?"}
_LABELS = {"want": "Want", "cant": "Can't", "loophole": "Loophole"}


@command("what did i roll", read_only=True)
def last_dice(t: Turn) -> CommandResult:
    """Hear the last dice again."""
    rows = [row for row in t.latest(30) if row.entry.dice and not row.struck]
    if not (rows := [row for row in rows if row.entry.kind != "stance"]):
        return plain_result("The last dice", "Nothing has been rolled yet")
    entry, told = rows[-1].entry, t.told(rows[-1])
    faces = listing(map(str, entry.dice))
    say = told.in_full if entry.kind == "exchange" else sentences(f"You rolled {faces}", told.text)
    card = Card("The last dice", "", told.in_full, dice=tuple(map(Die, entry.dice[:6])))
    return CommandResult(card, say, result={"dice": list(entry.dice)})
