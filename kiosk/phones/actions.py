"""Each of the page's forms, as an input for the game. Only the fields named here get through."""

from collections.abc import Callable

from kiosk.commands.contracts.writing import words_of
from kiosk.common.errors import KioskError
from kiosk.common.text import NAME_LIMIT, NOTE_LIMIT, SEALED_LIMIT, TEXT_LIMIT, clean, clean_lines
from kiosk.messages.phones import stamp
from kiosk.messages.request import ANSWER, AS, Line, Request
from kiosk.phones.pages import declared
from kiosk.phones.visit import Stale, Visit

_COMMANDS = (
    "oracle", "spark", "help", "pause", "resume", "new thread", "new person", "pick character",
    "declare", "more foes", "yield", "stakes met", "end fight", "new place", "new faction",
    "new clock",
)  # fmt: skip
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
    "drop phone": ("drop phone", "phone"),
    "open campaign": ("switch campaign", "campaign"),
}


def _text(v: Visit, name: str, limit: int = TEXT_LIMIT, needed: bool = False) -> str:
    words = (clean_lines if limit >= TEXT_LIMIT else clean)(v.fields.get(name, ""))
    if len(words) > limit:
        raise KioskError(f"The {name.split()[0]} is too long: the limit is {limit} characters.")
    if needed and not words:
        raise KioskError(f"Write the {name} first.")
    return words


def _whole(command: str, answers: dict[str, str], hidden: dict[str, str] | None = None) -> Request:
    """A form with several fields is not asked for what it could have left out."""
    return Request(command, answers, hidden=hidden or {}, brief=len(answers) > 1)


def say(v: Visit) -> Line:
    """A line is never the answer to an open question, which has a box of its own."""
    asking = v.play.reply_to(v.phone.seat).asks
    return Line(_text(v, "line", NOTE_LIMIT + 100, needed=True), "command" if asking else "typed")


def answer(v: Visit) -> Request:
    if v.fields.get("asked") != v.question_stamp():
        raise Stale("That question has changed. Nothing was done.")
    if "choice" in v.fields:
        return Request(ANSWER, words=v.fields["choice"][:TEXT_LIMIT])
    if v.fields.get("steer") in ("skip", "back", "cancel"):
        return Request(v.fields["steer"])
    return Request(ANSWER, words=_text(v, "answer", NOTE_LIMIT, needed=True))


def button(v: Visit) -> Request:
    if "pack" in v.fields:
        return Request("use pack", {"pack": _text(v, "pack")})
    if "offer" in v.fields:
        for offer in v.play.reply_to(v.phone.seat).offers:
            if stamp(offer) == v.fields["offer"]:
                return Request(offer.command, dict(offer.answers))
        raise Stale("That is no longer on offer.")
    if "stance" in v.fields:
        return Request("exchange", {"stance": _text(v, "stance")}, brief=True)
    if "enlist" in v.fields:
        v.only_gm()
        command = "more foes" if v.view.campaign.fight else "melee"
        return Request(command, {"foes": _text(v, "enlist")}, brief=command != "melee")
    if (pressed := v.fields.get("do", "")) in _COMMANDS:
        return Request(pressed)
    name, _, number = pressed.rpartition(" ")
    if name not in _BUTTONS:
        raise Stale("There is no such button.")
    command, key = _BUTTONS[name]
    return _whole(command, {key: f"#{number[:9]}"})


def roll(v: Visit) -> Request:
    answers = {"action": _text(v, "pool"), "difficulty": _text(v, "difficulty")}
    answers |= {"purpose": _text(v, "purpose")}
    answers |= {AS: f"#{who.id}"} if (who := v.subject) else {}
    extra = v.fields.get("extra", "")
    return _whole("roll", answers | ({extra: "1"} if extra in ("plus", "minus") else {}))


def write(v: Visit) -> Request:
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
    return _whole("write character", answers)


def secret(v: Visit) -> Request:
    v.only_gm()
    kind = v.fields.get("kind", "")
    if kind == "unmet":
        terms = {f"hidden {each}": _text(v, each) for each in ("want", "cant", "loophole")}
        hidden = {"hidden": _text(v, "name", NAME_LIMIT, needed=True)} | terms
        return Request("secret person", hidden=hidden, brief=True)
    hidden = {"hidden": _text(v, "words", NOTE_LIMIT, True)}
    if kind in ("note", "thread", "clock"):
        return Request(f"secret {kind}", hidden=hidden)
    answers = {"term": kind[:10], "person": f"#{v.number('person')}"}
    return _whole("secret terms", answers, hidden=hidden)


def deal(v: Visit) -> Request:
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
    for matter in (each for each in v.view.campaign.matters if each.id == v.number("matter")):
        # It takes the place of that call or draft, if it is for the same character.
        same = (matter.command, matter.answers.get("character")) == (
            "desperate deal",
            answers["character"],
        )
        answers |= {"matter": str(matter.id)} if same else {}
    return _whole("desperate deal", answers, hidden=hidden)


def foe(v: Visit) -> Request:
    v.only_gm()
    answers = {"name": _text(v, "name", NAME_LIMIT, needed=True)}
    answers |= {key: _text(v, key) for key in ("pool", "binding")}
    if v.number("foe"):
        answers["foe"] = f"#{v.number('foe')}"
    elif known := v.view.campaign.foe_called(answers["name"]):
        answers["binding"] = answers["binding"] or known.binding
    return _whole("save foe", answers)


def melee(v: Visit) -> Request:
    v.only_gm()
    answers = {key: _text(v, key) for key in ("your stakes", "their stakes", "their pool")}
    return _whole("melee", answers | {"foes": _text(v, "foes", needed=True)})


def exchange(v: Visit) -> Request:
    v.only_gm()
    fight = v.view.campaign.fight
    if not fight or v.fields.get("was") != v.fight_stamp():
        raise Stale("The fight has moved on. Nothing was rolled.")
    answers = {"then": "exchange"} if "roll" in v.fields else {}
    for fighter in fight.fighters:
        n, now = fighter.id, declared(fighter)
        # What the GM left as it was drawn yields to what a player has declared since.
        given = [_text(v, f"{part} {n}") for part in ("stance", "pool")]
        drawn = [v.fields.get(f"was {part} {n}") for part in ("stance", "pool")]
        stance, pool = (
            e if stamp(g) == d else g for g, d, e in zip(given, drawn, now, strict=True)
        )
        stance, _, ally = stance.partition(" ")
        answers |= {f"stance {n}": stance, f"ally {n}": f"#{ally}", f"uses {n}": pool}
    return _whole("stances", {k: each for k, each in answers.items() if each.strip("#")})


ACTIONS: dict[str, Callable[[Visit], Request | Line]] = {
    each.__name__: each
    for each in (say, answer, button, roll, write, secret, deal, foe, melee, exchange)
}
