"""Tables as other programs save them: Foundry, Mythic GME Adventures and Datasworn."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from kiosk.common.textfile import LineError
from kiosk.packs.tables.draft import Cells, TableDraft, tidy
from kiosk.packs.tables.markdown import plain

Json = dict[str, Any]
_ENRICHER = re.compile(
    r"(?:(?:@|&(?:amp;)?)\w+\[(?P<target>(?:[^\][]|\[[^\]]*\])*)\]|\[\[/(?P<command>.*?)\]\](?!\]))"
    r"(?:\{(?P<label>[^}]*)\})?"
)
_OTHER = "this is not a table from Foundry, Mythic GME Adventures or Datasworn."


def read_json(text: str) -> list[TableDraft]:
    try:
        document = json.loads(text)
        if isinstance(document, list) and all(isinstance(each, str) for each in document):
            document = {"entries": document}
        drafts = list(_find(document, ()))
    except json.JSONDecodeError as error:
        raise LineError(error.lineno, f"not valid JSON: {error.msg}.") from error
    except (RecursionError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise LineError(0, _OTHER) from error
    if not drafts:
        raise LineError(0, _OTHER)
    return drafts


def _find(node: object, within: tuple[str, ...]) -> Iterator[TableDraft]:
    """`within` names the collections above it, since many of Datasworn's oracles share a name."""
    if isinstance(node, list):
        yield from (draft for each in node for draft in _find(each, within))
    elif isinstance(node, dict):
        name = tidy(node["name"]) if isinstance(node.get("name"), str) else ""
        if isinstance(node.get("results"), list) and "formula" in node:
            yield _foundry(node, name)
        elif isinstance(node.get("rows"), list):
            yield _datasworn(node, name, within)
        elif isinstance(node.get("entries"), list):
            yield from _mythic(node, name)
        else:
            for key in ("oracles", "moves", "collections", "contents", "tables"):
                inner = node.get(key) or ()
                inner = list(inner.values()) if isinstance(inner, dict) else inner
                yield from _find(
                    inner, (*within, name) if name and key not in ("oracles", "moves") else within
                )


def _numbered(name: str, dice: object, rows: list[tuple[str, str]], parent: str = "") -> TableDraft:
    cells = [Cells(0, row) for row in ((str(dice or "Roll"), "Result"), *rows)]
    return TableDraft(cells, name, headed=True, parent=parent)


def _enriched(found: re.Match[str]) -> str:
    """The words for one of Foundry's own links, references or commands."""
    target, label = found["target"] or found["command"] or "", found["label"]
    if "RollTable" in found[0] and label:
        return f"[[{label}^]]"
    *kinds, last = re.split(r"\.(?=\w)", target) if found["target"] else [target]
    if kinds and re.fullmatch(r"\w{16}", last):
        return label or f"(a linked {kinds[-1].lower()})"
    words = re.sub(r"^(r|roll|gmr|br|damage) |#.*| \w+=(true|false|long|short)|\w+[=:]", "", last)
    return label or " ".join(re.split(r"[][|]", words)).strip()


def _foundry(table: Json, name: str) -> TableDraft:
    def words(result: Json) -> str:
        parts = [result.get(key) or "" for key in ("name", "text", "description")]
        if "RollTable" in str(
            [result.get(k) for k in ("documentCollection", "collection", "documentUuid")]
        ):
            return f"[[{plain(parts[0] or parts[1])}^]]"
        texts = (plain(_ENRICHER.sub(_enriched, each)) for each in parts)
        return ": ".join(dict.fromkeys(filter(None, texts)))

    results = [
        (e["range"][0], e["range"][1], words(e), e.get("weight", 1)) for e in table["results"]
    ]
    if not (dice := table["formula"]):  # Foundry then rolls by weight
        return _numbered(name, "Weight", [(str(weight), text) for *_, text, weight in results])
    # Results that share a number are drawn together.
    edges = sorted({edge for low, high, *_ in results for edge in (low, high + 1)})
    drawn = {(a, b - 1): [e[2] for e in results if e[0] <= a <= e[1]] for a, b in pairwise(edges)}
    rows = [
        (f"{a}-{b}", " and ".join(filter(None, each))) for (a, b), each in drawn.items() if each
    ]
    # A die that is too big is thrown again, as Foundry does.
    if (die := re.fullmatch(r"1?d([0-9]+)", dice.strip())) and edges[-1] <= int(die[1]):
        dice = f"d{edges[-1] - 1}+0"
    return _numbered(name, dice, rows)


def _datasworn(table: Json, name: str, within: tuple[str, ...]) -> TableDraft:
    rows = []
    for row in table["rows"]:
        roll = row.get("roll", row) or {}
        if roll.get("min") is not None:  # other rows are only there to be read
            texts = (plain(row.get(key) or "") for key in ("text", "text2", "text3", "result"))
            rows.append((f"{roll['min']}-{roll['max']}", ", ".join(filter(None, texts))))
    draft = _numbered(name, table.get("dice"), rows, within[-1] if within else "")
    return replace(draft, id=str(table.get("_id") or table.get("id") or "").rpartition(":")[2])


def _mythic(table: Json, name: str) -> Iterator[TableDraft]:
    """Its second list is for the second of two rolls, and so is a table of its own."""
    for key, title in (("entries", name), ("entries2", f"{name} 2".strip())):
        if table.get(key):
            yield TableDraft([Cells(0, (tidy(each),)) for each in table[key]], title, bare=True)
