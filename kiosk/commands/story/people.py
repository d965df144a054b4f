"""The people you meet, and what they decide."""

from dataclasses import replace

from msgspec import structs

from kiosk.commands.contracts.character_sheet import read_rows
from kiosk.commands.dice.oracle import ATTITUDES, consult, roll_disposition, tell_spark
from kiosk.commands.story import suggestions
from kiosk.common.text import NAME_LIMIT, key
from kiosk.common.wording import capital, listing, mid_sentence, number, numbered, sentences
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Turn, options
from kiosk.game.campaign import Campaign, ref
from kiosk.game.events import Met, TermsWritten
from kiosk.game.names import free_name
from kiosk.game.story import Person
from kiosk.messages.reply import Card, Choice, Row
from kiosk.packs.tables.folder import BUILT_IN
from kiosk.rules import Disposition, Likelihood

TERMS = {
    "want": ("Want", "What do they want?"),
    "cant": ("Can't", "What can't they do?"),
    "loophole": ("Loophole", "And what is their loophole?"),
}


def someone(campaign: Campaign) -> str | None:
    return None if campaign.people else "You have met nobody yet. Say new person."


def person_card(person: Person) -> Card:
    rows = (Row(label, getattr(person, term)) for term, (label, _) in TERMS.items())
    attitude = " · ".join(filter(None, (person.role, capital(person.fate or person.disposition))))
    return Card("Quick Contract", person.name, attitude, rows=tuple(r for r in rows if r.text))


def pick_person(t: Turn, prompt: str = "Who?") -> Person:
    return t.pick("person", prompt, t.campaign.people, lambda each: (each.name, each.want))


def _ask_term(t: Turn, person: Person, term: str) -> None:
    t.card, was = person_card(person), getattr(person, term)
    offered = suggestions.some(f"{term}s", person.id)
    words = t.text(term, TERMS[term][1], offered, was, current=was)
    setattr(person, term, capital(words) if t.form.brief else words)


def _attitudes() -> list[Choice]:
    return [Choice(each.value, capital(each), ATTITUDES[each]) for each in Disposition]


@command("new person", "meet someone", "quick contract", secretly="secret note")
def new_person(t: Turn) -> CommandResult:
    """Meet someone: a name, a disposition, and their Want, Can't and Loophole."""
    campaign = t.campaign
    t.card = Card("Someone new", "Who?")
    offered = suggestions.some("people", len(campaign.people))
    unused = [] if t.has("name") else [band.words for band in BUILT_IN[0].read().bands]
    unused = [each for each in unused if each not in campaign.names]
    prompt = "What are they called?"
    name = t.text("name", prompt, offered, "A stranger", limit=NAME_LIMIT, to_pick=unused)
    if t.form.brief:
        name = " ".join(map(capital, name.split()))
    known = next((each for each in campaign.people if key(each.name) == key(name)), None)
    if known and known.disposition and t.form.brief:
        return CommandResult(person_card(known), f"You have met {known.name} already.")
    # One who was only named, as in a scene's Who, is now properly met.
    known = None if known and known.disposition else known
    name = known.name if known else free_name(name, (each.name for each in campaign.people))
    # A disposition rolled a moment ago was most likely for them.
    recent = [row.entry for row in t.latest(1) if not (row.struck or row.entry.subjects)]
    rolled = [str(e.result["disposition"]) for e in recent if e.kind == "disposition" and e.result]
    t.card = Card("Someone new", name)
    choices = [Choice("roll", "Roll for it"), *_attitudes()]
    prompt = "Roll their disposition, or name it."
    questions = {"role": "Who are they?"} | {term: each[1] for term, each in TERMS.items()}
    given = {k: capital(t.text(k, asked)) for k, asked in questions.items() if t.has(k)}
    role = given.pop("role", "").rstrip(".")
    if t.form.brief:
        described = [each.value for each in Disposition if each in key(role).split()]
        t.answers.setdefault("disposition", [*described, *rolled, "roll"][0])
    attitude = t.choose("disposition", prompt, choices, [*rolled, "roll"][0], aloud="none")
    person, said = known or campaign.add_person(name, attitude), CommandResult(Card(), "")
    person.disposition, role = attitude, role or person.role
    if attitude == "roll":
        rolled_one, said = roll_disposition(t, person)
        person.disposition = rolled_one.value
    person.role = role
    t.record(Met(ref(person), role, person.disposition))
    if not t.form.brief:
        t.then("terms of a person", person=f"#{person.id}")
        return said
    # The terms that were not given can wait, as in "Osk wants his boat back".
    for term, words in given.items():
        setattr(person, term, words)
    say = sentences(f"{name} is {person.disposition}", read_rows(person_card(person).rows))
    card = structs.replace(person_card(person), dice=said.card.dice)
    return CommandResult(card, say, result=(said.result or {}) | {"person": name})


@follow_up("terms of a person", "The Quick Contract")
def quick_contract(t: Turn) -> CommandResult:
    person = pick_person(t)
    for term in TERMS:
        _ask_term(t, person, term)
    return _written(t, person)


def _written(t: Turn, person: Person) -> CommandResult:
    card = person_card(person)
    details = {"Disposition": capital(person.disposition)} | {
        row.label: row.text for row in card.rows
    }
    t.record(TermsWritten(ref(person), details))
    t.slip("person", card)
    place = number(person.number)
    return CommandResult(card, f"{person.name} is person {place}.", result={"person": person.name})


@command("edit person", "edit {person}", secretly="secret terms", reach="story", needs=someone)
def edit_person(t: Turn) -> CommandResult:
    """Change someone's name, disposition or Quick Contract."""
    person = pick_person(t)
    t.card, was = person_card(person), person.name
    choices = options("name", "disposition") + [Choice(k, label) for k, (label, _) in TERMS.items()]
    choices.append(Choice("fate", "Dead or gone"))
    given = [each.value for each in choices if t.has(each.value)] if t.form.brief else []
    for part in given or [t.choose("part", "Change what?", choices)]:
        _change(t, person, part)
    written = _written(t, person)
    if not given:
        return written
    changed = [row for row in written.card.rows if key(row.label) in given]
    state = "fate" in given or "disposition" in given
    now = (
        f"{person.name} is {person.fate or person.disposition or 'back'}" if state else person.name
    )
    now = f"{was} is now {now}" if "name" in given else now
    return replace(written, say=sentences(now, read_rows(changed)))


def _change(t: Turn, person: Person, part: str) -> None:
    if part == "name":
        name = t.text(
            "name", "What are they called?", (), person.name, current=person.name, limit=NAME_LIMIT
        )
        was = person.name
        person.name = free_name(name, (p.name for p in t.campaign.people if p is not person))
        person.aliases = tuple(each for each in (*person.aliases, was) if each != person.name)
    elif part == "fate":
        fate = t.choose(part, "What became of them?", options("dead", "gone", "back"))
        person.fate = "" if fate == "back" else fate
        t.journal("person", "{who} is " + fate, who=person)
    elif t.answers.get(part) == "roll" and part == "disposition":
        person.disposition = roll_disposition(t, person)[0].value
    elif part == "disposition":
        person.disposition = t.choose(part, "How do they take to you now?", _attitudes())
    else:
        _ask_term(t, person, part)


@command(
    "person decides",
    "someone decides",
    "what do they do",
    "{person} decides",
    aside=True,
    risk="rolls",
)
def person_decides(t: Turn) -> CommandResult:
    """Name what someone would do and what they might do, and let the Oracle choose."""
    person = pick_person(t) if t.campaign.people else None
    name = person.name if person else "Someone"
    t.card = person_card(person) if person else Card("A decision", "What do they do?")
    likely, unlikely = suggestions.some("expected actions"), suggestions.some("other actions")
    expected = t.text("expected", "What do you expect them to do?", likely, "What you expected.")
    other = t.text("other", "What else might they do?", unlikely, "Something else.")
    answer, oracle = consult(
        t, Likelihood.LIKELY, f"Does {mid_sentence(name)} do the expected thing?"
    )
    decision = "twist" if answer.twist else "expected" if answer.yes else "other"
    result = (oracle.result or {}) | {"decision": decision}
    if answer.twist:
        spark = tell_spark(t, "A Twist", f"{name} does what you never considered.")
        return replace(spark, result=result | (spark.result or {}))
    deed = sentences(
        expected if answer.yes else other, "It opens an opportunity" * answer.opportunity
    )
    t.journal("decision", "{who} decides: {deed}", who=person or name, deed=deed)
    verdict = "As expected" if answer.yes else "The other path"
    card = Card(f"{name} decides", verdict, deed, dice=oracle.card.dice)
    return CommandResult(card, sentences(verdict, deed), result=result)


@command("read my people", "read people", read_only=True)
def read_people(t: Turn) -> CommandResult:
    """Hear everyone you have met, by number, and those met in fights."""
    people, foes = t.campaign.people, [each.name for each in t.campaign.strangers[-30:]]
    if not (people or foes):
        return plain_result("People", "Nobody yet", "Say new person when you meet someone.")
    rows = [
        Row(
            f"{each.number}. {each.name}",
            sentences(capital(each.fate or each.disposition), each.want) or "Only named so far",
        )
        for each in people
    ]
    items = numbered(
        (each.number, f"{each.name}, {each.fate or each.disposition}".rstrip(", "))
        for each in people
    )
    if foes:
        rows.append(Row("Met in fights", listing(foes)))
        items += (f"Met in fights: {listing(foes)}",)
    return CommandResult(
        Card("People", rows=tuple(rows)), "", offers=hints("read person"), items=items
    )


@command("print person", needs=someone, read_only=True)
def print_person(t: Turn) -> CommandResult:
    """Print someone's Quick Contract."""
    card = person_card(pick_person(t))
    t.print("person", card)
    return CommandResult(card, "Printing.")
