"""Tables as other programs save them: Foundry, Mythic GME Adventures and Datasworn."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kiosk.common.textfile import LineError
from kiosk.packs.tables.draft import Cells, TableDraft, tidy
from kiosk.packs.tables.markdown import plain

Json = dict[str, Any]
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
            for key in ("oracles", "collections", "contents", "tables"):
                inner = node.get(key) or ()
                inner = list(inner.values()) if isinstance(inner, dict) else inner
                yield from _find(inner, (*within, name) if name and key != "oracles" else within)


def _numbered(name: str, dice: object, rows: list[tuple[str, str]], parent: str = "") -> TableDraft:
    cells = [Cells(0, row) for row in ((str(dice or "Roll"), "Result"), *rows)]
    return TableDraft(cells, name, headed=True, parent=parent)


def _foundry(table: Json, name: str) -> TableDraft:
    def words(result: Json) -> str:
        parts = [result.get(key) or "" for key in ("name", "text", "description")]
        if "RollTable" in str(
            [result.get(k) for k in ("documentCollection", "collection", "documentUuid")]
        ):
            return f"[[{plain(parts[0] or parts[1])}]]"
        text = ": ".join(dict.fromkeys(filter(None, map(plain, parts))))
        text = re.sub(r"@\w+\[[^\]]*RollTable[^\]]*\]\{([^}]*)\}", r"[[\1]]", text)
        return re.sub(r"@\w+\[[^\]]*\]\{([^}]*)\}", r"\1", text)

    rows = [("{}-{}".format(*each["range"]), words(each)) for each in table["results"]]
    if not table["formula"]:  # Foundry then rolls by weight
        weights = [
            (str(e.get("weight", 1)), row[1]) for e, row in zip(table["results"], rows, strict=True)
        ]
        return _numbered(name, "Weight", weights)
    return _numbered(name, table["formula"], rows)


def _datasworn(table: Json, name: str, within: tuple[str, ...]) -> TableDraft:
    rows = []
    for row in table["rows"]:
        roll = row.get("roll", row) or {}
        if roll.get("min") is not None:  # other rows are only there to be read
            texts = (plain(row.get(key) or "") for key in ("text", "text2", "text3", "result"))
            rows.append((f"{roll['min']}-{roll['max']}", ", ".join(filter(None, texts))))
    return _numbered(name, table.get("dice"), rows, within[-1] if within else "")


def _mythic(table: Json, name: str) -> Iterator[TableDraft]:
    """Its second list is for the second of two rolls, and so is a table of its own."""
    for key, title in (("entries", name), ("entries2", f"{name} 2".strip())):
        if table.get(key):
            yield TableDraft([Cells(0, (tidy(each),)) for each in table[key]], title, bare=True)
