"""The command table. Typed input, the voice grammar, menus, help and the docs all come from it."""

import difflib
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from kiosk.dialog import runner
from kiosk.dialog.command import Answers, Command, label
from kiosk.dialog.commands.needs import IN_FIGHTS
from kiosk.dialog.commands.oracle import LIKELIHOODS, common_lines
from kiosk.dialog.desk import Form
from kiosk.dialog.inputs import Expectation
from kiosk.dialog.reply import Offer
from kiosk.dialog.turn import Context, Turn
from kiosk.dialog.words import NOTE_LIMIT, clean, key, spoken

__all__ = ["common_lines"]

# Each menu, with the modules under kiosk.dialog.commands whose rows it lists.
_MENUS = {
    "Dice": ("oracle", "rolls", "tables"),
    "Scenes": ("scenes", "threads"),
    "Characters": ("characters", "reading"),
    "Contracts": ("contracts", "reckonings"),
    "Desperate Deals": ("deals", "seals"),
    "People": ("people",),
    "Fight": ("exchanges", "declarations", "yielding", "fights"),
    "Wounds": ("wounds",),
    "Journal": ("journal", "undo"),
    "Campaigns": ("campaigns",),
    "Printing": ("slips", "printing"),
    "Voice": ("speech",),
    "Kiosk": ("basics", "guidance", "display"),
    "Machine": ("machine",),
}
# A guest may play, but may not delete, look into other campaigns or change a setting.
_CLOSED_TO_GUESTS = ("Campaigns", "Printing", "Voice", "Machine", "undo", "settings")
_OPEN_TO_GUESTS = ("print that", "print again", "print sealed slip")
_DASH = re.compile(r"^[-–—] (?=[^\W\d])")  # as in "note - the bridge is out"
INTERRUPTIONS = ("stop", "pause")
_QUESTION_WORDS = "is are am was were do does did has have had can could will would should"


def _rows(module: str) -> list[Command]:
    members = vars(import_module(f"kiosk.dialog.commands.{module}")).values()
    return [member for member in members if isinstance(member, Command)]


GROUPS = {
    menu: [row for each in modules for row in _rows(each)] for menu, modules in _MENUS.items()
}
COMMANDS = {row.name: row for rows in GROUPS.values() for row in rows}


@cache
def _index() -> dict[str, tuple[Command, Answers]]:
    return {key(p): (row, given) for row in COMMANDS.values() for p, given in row.phrases.items()}


def command_for(phrase: str) -> Command | None:
    return _index().get(key(phrase), (None,))[0]


def named_phrases(turn: Turn) -> Iterator[tuple[str, Command, Answers]]:
    """The phrases made from this campaign's own names and numbers."""
    for row in COMMANDS.values():
        if row.named and not row.lacks(turn.campaign):
            yield from ((phrase, row, given) for phrase, given in row.named(turn).items())


def find(context: Context, words: str, *, exact: bool = False) -> Form | None:
    """The command in these words. Unless `exact`, a phrase may have free text after it."""
    for wake_word in ("arbiter", context.settings.voice.wake_word):
        words = re.sub(rf"^\W*{re.escape(wake_word)}\b\W*(?=\w)", "", words, flags=re.IGNORECASE)
    if not exact and (form := _with_text(clean(words), after_colon=True)):
        return form
    wanted = key(words)
    found = _index().get(wanted)
    if not found and wanted:
        named = named_phrases(runner.begin(context, Form(""))[0])
        found = next(((row, given) for phrase, row, given in named if key(phrase) == wanted), None)
    if found:
        return Form(found[0].name, dict(found[1]))
    return None if exact else _with_text(clean(words))


def _with_text(words: str, after_colon: bool = False) -> Form | None:
    """Such as "note: the bridge is out", or "Is the door locked? Unlikely.\""""
    head, _, tail = (part.strip() for part in words.partition(":"))
    splits = [(head, tail)]
    parts = words.split()
    if not after_colon:
        # The phrase ends on a word, so that a sign or an emoji after it stays with the text.
        sizes = [n for n in range(min(4, len(parts) - 1), 0, -1) if key(parts[n - 1])]
        splits = [(" ".join(parts[:n]), _DASH.sub("", " ".join(parts[n:]))) for n in sizes]
    for head, tail in splits:
        row, given = _index().get(key(head), (None, {}))
        marked = after_colon or tail.endswith("?") or (row and row.tail == "note")
        whole = key(tail) and key(words) in _index()  # as in "oracle: likely"
        if row and row.tail and tail and marked and len(tail) <= NOTE_LIMIT and not whole:
            return Form(row.name, {**given, row.tail: tail})
    if after_colon:
        return None
    if len(parts) > 2 and key(parts[0]) in _QUESTION_WORDS.split() and len(words) <= NOTE_LIMIT:
        for size in (2, 1):
            if likelihood := LIKELIHOODS.get(key(" ".join(parts[-size:]))):
                question = " ".join(parts[:-size]).rstrip(",;:?") + "?"
                return Form("oracle", {"likelihood": likelihood, "question": question})
    return None


def canonical(phrase: str) -> str:
    """The first phrase in the table that means the same."""
    if key(phrase) not in _index():
        return phrase
    row, given = _index()[key(phrase)]
    return next(each for each, its in row.phrases.items() if its == given)


def nearest(words: str) -> list[str]:
    wanted = key(words[:80])
    close = difflib.get_close_matches(wanted, _index(), 8, 0.6)
    sharing = [each for each in _index() if set(wanted.split()) & {each.split()[0], each}]
    return list(dict.fromkeys(map(canonical, close or sharing)))[:3]


def obstacle(row: Command, turn: Turn) -> str | None:
    """Why this command cannot be started now, if it cannot."""
    if turn.settings.kiosk.guest and row.name in _barred():
        return "That is switched off at this table."
    return row.lacks(turn.campaign)


@cache
def _barred() -> set[str]:
    closed = {row.name for name in _CLOSED_TO_GUESTS for row in GROUPS.get(name, ())}
    return (closed | set(_CLOSED_TO_GUESTS)) - set(_OPEN_TO_GUESTS)


def menu(turn: Turn) -> tuple[Offer, ...]:
    campaign, groups = turn.campaign, []
    for name, rows in GROUPS.items():
        ready = [row for row in rows if row.listed and not obstacle(row, turn)]
        if ready:
            offers = tuple(Offer(label(row.name), row.name, row.help) for row in ready)
            groups.append(Offer(name, offers=offers))
    return tuple(sorted(groups, key=lambda group: not (campaign.fight and group.label == "Fight")))


@cache
def fixed_phrases(fighting: bool) -> tuple[str, ...]:
    """A command that is not available is still heard, so that the kiosk can say why not."""
    rows = (row for row in COMMANDS.values() if fighting or row.needs not in IN_FIGHTS)
    return tuple(spoken(phrase) for row in rows for phrase in row.phrases)


def home_expectation() -> Expectation:
    return Expectation(
        commands=fixed_phrases(False), interruptions=INTERRUPTIONS, likelihoods=tuple(LIKELIHOODS)
    )
