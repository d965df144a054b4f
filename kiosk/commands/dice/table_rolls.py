"""The players' own tables."""

from kiosk.content.table_files import BUILT_IN, table_files
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.random_tables import Table
from kiosk.messages.reply import Card, Choice, Die, Row
from kiosk.words import count, listing, numbered, sentences

_NONE = "Put text, CSV or TOML files in the tables folder, inside the kiosk's data folder."
_BUILT_IN = f"The kiosk has its own: roll on {listing((e.name.lower() for e in BUILT_IN), 'or')}."
_VERDICT_LIMIT = 24


@command(
    "roll table",
    "roll on a table",
    "roll (table|on) {table}",
    sentences=(
        "(roll|draw|pick) (on|from|for) [my|the] [table] {table} [table|list]",
        "(roll|give me|use) [a|my|the] [random] {table} [table]",
    ),
    examples=("roll on weather twice",),
    aside=True,
    repeats=True,
)
def roll_table(t: Turn) -> CommandResult:
    """Roll on a table of your own. “Roll table two” or “roll on weather” does it at once."""
    files = {each.file: each for each in table_files(t.folders.tables)}
    built_in = {each.file: each for each in BUILT_IN}
    if t.answers.get("table") in built_in:
        chosen = built_in[t.answers["table"]]
    elif files:
        t.card = Card("Your tables")
        choices = [Choice(file, each.name) for file, each in files.items()]
        chosen = files[t.choose("table", "Which table?", choices, aloud="numbers")]
    else:
        raise Refusal(f"You have no tables of your own yet. {_NONE} {_BUILT_IN}")
    dice, words = throw(t, chosen.read(), chosen.name)
    result: dict[str, object] = {"table": chosen.name, "dice": dice, "word": words}
    t.journal("table", sentences(f"{chosen.name}: {words}"), result=result)
    short = len(words) <= _VERDICT_LIMIT
    card = Card(chosen.name, words * short, words * (not short), dice=tuple(map(Die, dice)))
    t.slip("spark", card)
    return CommandResult(card, sentences(f"{chosen.name}: {words}"), sentences(words), result)


def throw(t: Turn, table: Table, name: str) -> tuple[list[int], str]:
    attempt = 1
    while True:
        what = name if attempt == 1 else "That is past the end of the table. Again"
        dice = t.roll(f"throw {attempt}", what, table.dice)
        if words := table.read(dice):
            return dice, words
        attempt += 1


@command("list tables", "read my tables", examples=("which tables can I roll on",), glance=True)
def list_tables(t: Turn) -> CommandResult:
    """Hear your tables by number, and what is wrong with any that cannot be read."""
    files = table_files(t.folders.tables)
    if not files:
        return CommandResult(
            Card("Your tables", "None yet", f"{_NONE} {_BUILT_IN}"),
            sentences("None yet", _NONE, _BUILT_IN),
        )
    rows, spoken, listed = [], [], []
    for n, each in enumerate(files, 1):
        table, problem = each.try_read()
        size = count(len(table.bands), "entry", "entries") if table else problem
        rows.append(Row(f"{n}. {each.name}", size, "plain" if table else "bad"))
        spoken.append((n, sentences(each.name, problem)))
        entries = [[band.low, band.high, band.words] for band in table.bands] if table else None
        listed.append({"name": each.name, "entries": entries, "problem": problem or None})
    card, offers = Card("Your tables", detail=_BUILT_IN, rows=tuple(rows)), hints("roll table")
    return CommandResult(card, "", "", {"tables": listed}, offers, items=numbered(spoken))
