"""Each of the page's forms, as an input for the game. Only the fields named here get through."""

from collections.abc import Callable

from kiosk.commands.contracts.writing import words_of
from kiosk.errors import KioskError
from kiosk.messages.inputs import Said
from kiosk.messages.phones import stamp
from kiosk.phones.visit import Stale, Visit
from kiosk.words import NAME_LIMIT, NOTE_LIMIT, SEALED_LIMIT, TEXT_LIMIT, clean

# For each button beside something: its command, and the question that the thing answers.
_BUTTONS = {
    "play as": ("switch character", "character"),
    "settle": ("settle", "matter"),
    "edit note": ("edit note", "note"),
    "edit thread": ("edit thread", "thread"),
    "close thread": ("close thread", "thread"),
    "edit person": ("edit person", "person"),
    "reveal secret": ("reveal secret", "secret"),
    "edit secret": ("edit secret", "secret"),
    "delete secret": ("delete secret", "secret"),
    "reveal Binding": ("reveal binding", "deal"),
    "reveal Escape Clause": ("escape clause", "deal"),
    "reseal": ("reseal", "seal"),
    "delete foe": ("delete foe", "foe"),
}


def _text(v: Visit, name: str, limit: int = TEXT_LIMIT, needed: bool = False) -> str:
    words = clean(v.fields.get(name, ""))
    if len(words) > limit:
        raise KioskError(f"The {name.split()[0]} is too long: the limit is {limit} characters.")
    if needed and not words:
        raise KioskError(f"Write the {name} first.")
    return words


def say(v: Visit) -> Said:
    """A line is a command, even while a question waits: its answer has a box of its own."""
    return Said(_text(v, "line", NOTE_LIMIT + 100, needed=True), "phrase")


def answer(v: Visit) -> Said:
    if v.fields.get("asked") != v.question_stamp():
        raise Stale("That question has changed. Nothing was done.")
    if "choice" in v.fields:
        return Said(v.fields["choice"][:TEXT_LIMIT], "choice")
    if v.fields.get("steer") in ("skip", "back", "cancel"):
        return Said(v.fields["steer"], "phrase")
    return Said(_text(v, "answer", NOTE_LIMIT, needed=True), "text")


def button(v: Visit) -> Said:
    name, _, number = v.fields.get("do", "").rpartition(" ")
    if name not in _BUTTONS:
        raise Stale("There is no such button.")
    command, key = _BUTTONS[name]
    return Said(command, "form", answers={key: f"#{number[:9]}"})


def roll(v: Visit) -> Said:
    answers = {"action": _text(v, "pool"), "difficulty": _text(v, "difficulty")}
    answers |= {"purpose": _text(v, "purpose")}
    answers |= {"character": f"#{who.id}"} if (who := v.subject) else {}
    extra = v.fields.get("extra", "")
    return Said(
        "roll", "form", answers=answers | ({extra: "1"} if extra in ("plus", "minus") else {})
    )


def write(v: Visit) -> Said:
    """Only what this phone changed is written, and never over words that are newer."""
    who = v.subject
    if v.number("who") and not who:
        raise Stale("That character is no longer in play.")
    now = words_of(who) if who else {}
    answers = {"who": str(who.id if who else 0)}
    for name in (each.removeprefix("was ") for each in v.fields if each.startswith("was ")):
        words = _text(v, name, NAME_LIMIT if name.startswith(("name", "patron")) else TEXT_LIMIT)
        was = v.fields[f"was {name}"]
        if stamp(words) == was or words == now.get(name):
            continue
        if who and stamp(now.get(name)) != was:
            newer = f"It now reads: {now[name]}" if name in now else "That Contract has ended."
            raise Stale(f"The {name.split()[0]} has been changed meanwhile. {newer}")
        if name in now or (not who and name.split()[0] not in ("who", "as")):
            answers[name] = words
    return Said("write character", "form", answers=answers)


def secret(v: Visit) -> Said:
    v.only_gm()
    kind = v.fields.get("kind", "")
    hidden = {"hidden": _text(v, "words", NOTE_LIMIT if kind == "note" else TEXT_LIMIT, True)}
    if kind in ("note", "thread"):
        return Said(f"secret {kind}", "form", hidden=hidden)
    answers = {"term": kind[:10], "person": f"#{v.number('person')}"}
    return Said("secret terms", "form", answers=answers, hidden=hidden)


def deal(v: Visit) -> Said:
    v.only_gm()
    if not v.view.campaign.table:
        raise KioskError("A GM's Deal needs table mode.")
    answers = {
        "character": str(who.id if (who := v.subject) else 0),
        "entity": _text(v, "entity", NAME_LIMIT, needed=True),
        "want": _text(v, "want", needed=True),
    }
    hidden = {
        "binding": _text(v, "binding", SEALED_LIMIT, needed=True),
        "escape": _text(v, "escape", SEALED_LIMIT),
    }
    return Said("desperate deal", "form", answers=answers, hidden=hidden)


def foe(v: Visit) -> Said:
    v.only_gm()
    answers = {"name": _text(v, "name", NAME_LIMIT, needed=True)}
    return Said("save foe", "form", answers=answers | {k: _text(v, k) for k in ("pool", "binding")})


def melee(v: Visit) -> Said:
    v.only_gm()
    answers = {key: _text(v, key) for key in ("your stakes", "their stakes", "their pool")}
    return Said("melee", "form", answers=answers | {"foes": _text(v, "foes", needed=True)})


def exchange(v: Visit) -> Said:
    v.only_gm()
    fight = v.view.campaign.fight
    if not fight or v.fields.get("was") != v.fight_stamp():
        raise Stale("The fight has moved on. Nothing was rolled.")
    answers = {"then": "exchange"} if "roll" in v.fields else {}
    for n in (each.id for each in fight.fighters):
        stance, _, ally = _text(v, f"stance {n}").partition(" ")
        answers |= {
            f"stance {n}": stance,
            f"ally {n}": f"#{ally}",
            f"uses {n}": _text(v, f"pool {n}"),
        }
    return Said(
        "stances", "form", answers={k: each for k, each in answers.items() if each.strip("#")}
    )


ACTIONS: dict[str, Callable[[Visit], Said]] = {
    each.__name__: each
    for each in (say, answer, button, roll, write, secret, deal, foe, melee, exchange)
}
