"""Open questions: answered from the campaign if they can be, and otherwise with ideas."""

import re
from dataclasses import replace

from msgspec import structs

from kiosk.commands.dice.oracle import roll_two_sparks
from kiosk.commands.dice.table_sources import own_tables
from kiosk.commands.story import memory
from kiosk.commands.story.answering import POSSIBLE, SURE, Answer, answers
from kiosk.commands.story.people import TERMS, person_card, pick_person
from kiosk.common.english import template
from kiosk.common.text import key
from kiosk.common.wording import listing, mid_sentence, sentences, shorten
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Instead, Turn
from kiosk.messages.reply import Card, Die, Row

_QUESTIONS = {
    "want": "What does {} want?",
    "cant": "What can {} not do?",
    "loophole": "What is {}'s loophole?",
}


@command("inspire", tail="question", whole=True, aside=True, repeats=True)
def inspire(t: Turn) -> CommandResult:
    """Ask an open question, and get two Sparks to read. A table of yours that fits is rolled."""
    question = t.words("question")
    # "Who took it?" has too few words of its own to be found.
    closest = answers(t, question)[:3] if len(question.split()) > 3 else []
    chance = closest[0].chance if closest else 0
    past = "unknown" in t.answers or _is_of_the_past(question)
    if chance >= SURE and past:
        raise Instead("recall", question=question)
    asked = {word.removesuffix("s") for word in key(question).split()}
    for table in own_tables(t):
        if (name := {word.removesuffix("s") for word in key(table.name).split()}) and name <= asked:
            raise Instead("roll table", table=table.key, purpose=question)
    words, dice = roll_two_sparks(t)
    result: dict[str, object] = {"words": words, "dice": dice, "question": question}
    pattern = "{question} " * bool(question) + f"Sparks: {listing(words)}"
    t.journal("spark", pattern, result=result, question=sentences(question))
    card = Card("Two Sparks", listing(words), question, dice=(*map(Die, dice),), emblems=(*words,))
    t.slip("spark", card)
    told = CommandResult(card, f"Two Sparks: {listing(words)}.", sentences(listing(words)), result)
    if chance < POSSIBLE * (1 if past else 2):
        unknown = "unknown" in t.answers or (past and len(question.split()) > 3)
        return replace(told, say=sentences("I find no answer on record" * unknown, told.say))
    # It may be the answer, and only the player can tell.
    rows = tuple(Row(memory.when(each.row), each.sentence) for each in closest)
    result["closest"] = [each.sentence for each in closest]
    card = structs.replace(card, rows=(Row("The closest on record"), *rows))
    say = sentences(f"No sure answer. The closest: {shorten(closest[0].sentence, 150)}", told.say)
    return replace(told, card=card, say=say, later=tuple(map(_aloud, closest[1:])))


def _is_of_the_past(question: str) -> bool:
    """ "What is in the box?" may be asked of many boxes, and "Who has the key?" of one key."""
    return bool(re.search(template("recall", "of_the_past"), key(question)))


def _aloud(answer: Answer) -> str:
    scene = f"{memory.when(answer.row)}: " * bool(answer.row.entry.scene)
    return scene + sentences(shorten(answer.sentence, 220))


@command("recall", tail="question", whole=True, read_only=True)
def recall(t: Turn) -> CommandResult:
    """Ask what the story has already said, as in “What was the ship called?”."""
    if "person" in t.answers:
        return _of_a_person(t)
    t.card = Card("From the journal", "What do you want to know?")
    question = t.text("question", "What do you want to know?", (), None)
    if not ((found := answers(t, question)) and found[0].chance >= SURE):
        raise Instead("inspire", question=question, unknown="yes")
    row, sentence = found[0][:2]
    card = Card("From the journal", memory.when(row), sentence)
    result = memory.as_object(t, row) | {"sentence": sentence}
    return CommandResult(card, _aloud(found[0]), result=result, later=(*map(_aloud, found[1:3]),))


def _of_a_person(t: Turn) -> CommandResult:
    person, about = pick_person(t), t.answers.get("about", "")
    name, known = person.name, getattr(person, about, "") if about in TERMS else ""
    if about in TERMS and not known:
        question = _QUESTIONS[about].format(name)
        if any(each.chance >= SURE for each in answers(t, question)[:1]):
            raise Instead("recall", question=question)
        if about == "want":
            raise Instead("roll table", table="/wants", person=f"#{person.id}")
        raise Instead("inspire", question=question, unknown="yes")
    if not (about or person.fate or person.disposition):
        raise Instead("edit person", person=f"#{person.id}", disposition="roll")
    if known:
        say = f"{name}'s {TERMS[about][0]}: {known}"
    elif about == "met":
        say = ", ".join(filter(None, (f"Yes, you have met {name}", mid_sentence(person.role))))
    else:
        say = f"{name} is {person.fate or person.disposition}"
    return CommandResult(person_card(person), sentences(say), result={"person": name})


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
