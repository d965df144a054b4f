"""The players' own tables."""

from collections import Counter
from dataclasses import replace

from kiosk.commands.dice.table_results import Links, as_written, roll_through
from kiosk.commands.dice.table_sources import Source, all_tables, own_tables
from kiosk.common.errors import KioskError
from kiosk.common.wording import count, listing, numbered, sentences, shorten
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, offer
from kiosk.dialog.state import Form
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.random_tables import Table
from kiosk.messages.reply import Card, Choice, Die, Row
from kiosk.messages.request import THAT
from kiosk.packs.tables.folder import BUILT_IN
from kiosk.packs.tables.folder import listing as folder_listing

_NONE = (
    "Put text, Markdown, CSV or JSON files in the tables folder, inside the kiosk's data folder."
)
_BUILT_IN = f"The kiosk has its own: roll on {listing((e.name.lower() for e in BUILT_IN), 'or')}."
_VERDICT_LIMIT = 24
_MOST_READ = 300  # entries
_MOST_SHOWN = 6  # dice


def _pick(t: Turn) -> Source:
    tables = {each.key: each for each in all_tables(t)}
    if t.answers.get("table") not in tables:
        if not (own := own_tables(t)):
            raise Refusal(f"You have no tables of your own yet. {_BUILT_IN}")
        t.card = Card("Your tables")
        t.choose("table", "Which table?", [Choice(e.key, e.name) for e in own], aloud="numbers")
    return tables[t.answers["table"]]


def with_odds(table: Table) -> list[Row]:
    """Each entry once, beside its chance."""
    weights = Counter[str]()
    for band, weight in zip(table.bands, table.weights, strict=True):
        weights[as_written(band.words)] += weight
    total = weights.total()
    return [Row(f"{100 * n / total:.3g}%", words) for words, n in weights.items()]


def remarks(table: Table, source: Source, links: Links) -> str:
    """What a player might not expect of how it was read."""
    titled = f"Its first line, “{shorten(table.title)}”, is taken as a title" * bool(table.title)
    return sentences(titled, links.broken(table, source))


@command("read table", read_only=True)
def read_table(t: Turn) -> CommandResult:
    """Hear a table's entries, and see their odds, as in “read the loot table”."""
    table = (source := _pick(t)).read()
    rows, said = with_odds(table), remarks(table, source, Links(all_tables(t)))
    card = Card(source.name, detail=said, rows=tuple(rows[:_MOST_READ]))
    result: dict[str, object] = {"table": source.name, "entries": [[e.label, e.text] for e in rows]}
    say = sentences(f"{source.name}: {count(len(rows), 'entry', 'entries')}", said)
    rolls = hints(offer(f"roll on {source.name}", "roll table", table=source.key))
    return CommandResult(card, say, "", result, rolls, items=tuple(e.text for e in card.rows))


@command("roll table", "roll on a table", "roll (table|on) {table}", aside=True, repeats=True)
def roll_table(t: Turn) -> CommandResult:
    """Roll on a table of your own. “Roll table two” or “roll on weather” does it at once."""
    source = _pick(t)
    if "other" in t.answers:
        t.then("roll table", table=t.answers["other"])
    told = tell_table(t, source, t.words("purpose"))
    # A Want that was asked for someone who has none is theirs.
    wantless = [f"#{each.id}" for each in t.campaign.people if not each.want]
    if t.answers["table"] == "/wants" and t.answers.get("person") in wantless:
        given = {"person": t.answers["person"], "want": THAT}
        t.follow_ups.append(Form("edit person", given, brief=True))
        return replace(told, say="")
    return told


def tell_table(t: Turn, source: Source, question: str = "") -> CommandResult:
    rolled, name = roll_through(t, source), source.name
    words, notes = rolled.words, sentences(*rolled.notes)
    result: dict[str, object] = {"table": name, "dice": rolled.dice, "word": words}
    more = {"By": notes, "Question": question}
    t.journal("table", "{table}: {words}", more, result, table=name, words=words)
    short = len(words) <= _VERDICT_LIMIT
    detail = notes if short else sentences(words, notes) if notes else words
    card = Card(name, words * short, detail, dice=tuple(map(Die, rolled.dice[:_MOST_SHOWN])))
    t.slip("spark", card)
    return CommandResult(card, sentences(f"{name}: {words}"), sentences(words), result)


@command("list tables", "read my tables", read_only=True)
def list_tables(t: Turn) -> CommandResult:
    """Hear your tables by number, and what is wrong with any file that cannot be read."""
    tables, passed_over = own_tables(t), folder_listing(t.folders.tables).passed_over
    if not (tables or passed_over):
        return CommandResult(
            Card("Your tables", "None yet", f"{_NONE} {_BUILT_IN}"),
            sentences("None yet", _NONE, _BUILT_IN),
        )
    rows, spoken, listed, links = [], [], [], Links(all_tables(t))
    for n, each in enumerate(tables, 1):
        entries, weights, problem, said = None, None, "", ""
        try:
            table = each.read()
            entries = [[band.low, band.high, as_written(band.words)] for band in table.bands]
            weights, problem, said = (
                table.weights,
                links.broken(table, each),
                remarks(table, each, links),
            )
        except KioskError as error:
            problem = str(error)
        size = (
            count(len(entries), "entry", "entries") + f". {said}" * bool(said)
            if entries
            else problem
        )
        rows.append(Row(f"{n}. {each.name}", size, "bad" if problem else "plain"))
        spoken.append((n, sentences(each.name, said or problem)))
        listed.append(
            {"name": each.name, "entries": entries, "weights": weights, "problem": problem or None}
        )
    rows += (Row("Passed over", why, "bad") for why in passed_over)
    card, offers = Card("Your tables", detail=_BUILT_IN, rows=tuple(rows)), hints("roll table")
    result: dict[str, object] = {"tables": listed, "passed_over": list(passed_over)}
    return CommandResult(card, "", "", result, offers, items=(*numbered(spoken), *passed_over))
