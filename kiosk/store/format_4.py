"""Turning the sentences of formats 1 to 3 into typed events. Only this reads the kiosk's English.

Like every step of a migration, it works on plain JSON, since the game's classes may change.
"""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kiosk.common.text import spoken
from kiosk.common.wording import capital
from kiosk.game import mentions
from kiosk.game.world import place_in

Json = dict[str, Any]
_ORACLE = r"(?:(.*) )?(Almost certain|Likely|Even odds|Unlikely|Remote): ((?:yes|no)[^:]*)\."
_PARTS = {"Where": "where", "Who": "who", "At stake": "stake", "Title": "title"}
_PARTS |= {"What changed": "changed", "What follows": "follows"}
_KEPT = ("session", "scene", "dice", "scripted", "physical", "result", "recordings")


def type_the_journal(db: sqlite3.Connection) -> None:
    for campaign, snapshot in db.execute("SELECT id, snapshot FROM campaigns").fetchall():
        query = "SELECT id, struck, entry FROM journal WHERE campaign = ? ORDER BY id"
        rows = [(n, struck, json.loads(e)) for n, struck, e in db.execute(query, (campaign,))]
        story, typed = _Story(json.loads(snapshot), [entry for _, _, entry in rows]), {}
        for row, struck, old in rows:
            typed[row] = new = story.placed(old, struck)
            ids = {new["scene_id"], new["fight_id"], *story.links(new)} - {0}
            tags = " ".join((f"c{campaign}", old["kind"], *(f"s{n}" for n in sorted(ids))))
            db.execute("UPDATE journal SET entry = ? WHERE id = ?", (_encoded(new), row))
            db.execute("UPDATE journal_words SET tags = ? WHERE rowid = ?", (tags, row))
        query = "SELECT id, snapshot, rewritten FROM steps WHERE campaign = ?"
        for step, before, stored in db.execute(query, (campaign,)).fetchall():
            for row in (rewritten := json.loads(stored)):
                place = {k: typed.get(row["id"], {}).get(k, 0) for k in ("scene_id", "fight_id")}
                row["entry"] = story.typed(row["entry"], json.loads(before or snapshot)) | place
            changes = before and story.upgraded(json.loads(before)), _encoded(rewritten), step
            db.execute("UPDATE steps SET snapshot = ?, rewritten = ? WHERE id = ?", changes)
        changed = story.upgraded(story.state), campaign
        db.execute("UPDATE campaigns SET snapshot = ? WHERE id = ?", changed)


def name_the_roller(db: sqlite3.Connection) -> None:
    """In a stored form, a roll now names its character as every other command does."""

    def renamed(form: Json) -> Json:
        if form.get("command") == "roll" and (who := form["answers"].pop("character", "0")) != "0":
            form["answers"]["as"] = who if who == "?" else f"#{who.lstrip('#')}"
        return form

    for key, value in db.execute("SELECT * FROM kiosk WHERE key GLOB 'dialog*'").fetchall():
        state = _encoded(json.loads(value, object_hook=renamed))
        db.execute("UPDATE kiosk SET value = ? WHERE key = ?", (state, key))


def in_its_own_words(old: Json) -> Json:
    """An entry that cannot be typed."""
    parts, more = {"words": old["text"]}, dict(old["details"])
    event = {"of_kind": old["kind"], "pattern": "{words}", "parts": parts, "more": more}
    by = [[0, old["character"]]] if old["character"] else []
    return {"event": {"type": "Happened"} | event, "by": by} | {k: old[k] for k in _KEPT}


def _encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _contracts(state: Json) -> list[Json]:
    return [c for each in (*state["characters"], state["nobody"]) for c in each["contracts"]]


class _Story:
    """One campaign, as its entries are read in order."""

    def __init__(self, state: Json, entries: list[Json]) -> None:
        self.state, self._last_id = state, state["last_id"]
        self._scene = self._fight = 0
        self._scenes: dict[int, int] = {}  # the latest id for each number
        self._told: set[object] = set()  # the threads and meetings that have had their entry
        self._cast = {each["name"]: each["id"] for each in state["characters"]}
        for entry in reversed(entries):
            renamed = re.fullmatch(r"(.+) is now called (.+)\.", entry["text"])
            if renamed and entry["kind"] == "character" and renamed[2] in self._cast:
                self._cast.setdefault(renamed[1], self._cast[renamed[2]])
        fights = [
            e for e in entries if e["kind"] == "fight" and e["text"].endswith("fight begins.")
        ]
        self._open_fight = fights[-1] if fights and state["fight"] else None
        people = [(each["name"], each["id"], True) for each in state["people"]]
        people += [(name, number, True) for name, number in self._cast.items()]
        people += [(name, p["id"], True) for p in state["people"] for name in p["aliases"]]
        fought = (n for e in entries if e["kind"] == "outcome" for n, _ in e["details"])
        others = {re.sub(r" \d+$", "", name): None for name in fought}
        known = {"You", "Foe", "Ally", *(name for name, _, _ in people)}
        self._strangers: list[Json] = [
            {"id": self._new_id(), "name": n} for n in others if n not in known
        ]
        framed = (dict(e["details"]).get("Where", "") for e in entries if e["kind"] == "frame")
        places = {spoken(n).removeprefix("the "): capital(n) for n in map(place_in, framed) if n}
        self._places: list[Json] = [
            {"id": self._new_id(), "kind": "place", "name": name, "visited": True}
            for name in places.values()
        ]
        names = (
            *people,
            *((each["patron"], each["id"], False) for each in _contracts(state)),
            *((each["name"], each["id"], False) for each in (*self._strangers, *self._places)),
        )
        self._names = mentions.Names(names)

    def _new_id(self) -> int:
        self._last_id += 1
        return int(self._last_id)

    def upgraded(self, state: Json) -> bytes:
        if state["scene"]:
            state["scene"]["id"] = self._scenes.get(state["scene"]["number"], 0)
        for thread in state["threads"]:
            if state["seed"] == f"The Interrupt: {thread['words']}":
                state["returning"] = thread["id"]
        fought = {each["name"].casefold() for each in self._strangers}
        for foe in state.get("foes", ()):
            foe["met"] = foe["name"].casefold() in fought
        added = {"strangers": self._strangers, "features": self._places, "last_id": self._last_id}
        return _encoded(state | added)

    def placed(self, old: Json, struck: bool) -> Json:
        kind = old["kind"]
        if kind == "frame":
            self._scene = self._scenes[old["scene"]] = self._new_id()
        if kind == "fight" and old["text"].endswith("fight begins."):
            self._fight = self.state["fight"]["id"] if old is self._open_fight else self._new_id()
        place = {"scene_id": self._scene if old["scene"] else 0, "fight_id": self._fight}
        self._fight = 0 if kind == "outcome" and not struck else self._fight
        return self.typed(old, self.state) | place

    def typed(self, old: Json, state: Json) -> Json:
        new, details = in_its_own_words(old), dict(old["details"])
        with suppress(KeyError, StopIteration, TypeError):
            name, event = self._event(old["kind"], old["text"], details, old["result"], state)
            new["event"] = {"type": name} | event
        names = [old["character"]] if old["character"] in self._cast else [*details]
        if by := [[self._cast[n], n] for n in names if n in self._cast and n in old["character"]]:
            new["by"] = by if len(by) > 1 or by[0][1] == old["character"] else new["by"]
        found = (ref for w in _free_words(new["event"]) for ref in mentions.find(w, self._names))
        return new | {"mentions": [*{each.name: [each.id, each.name] for each in found}.values()]}

    def links(self, new: Json) -> set[int]:
        named = (each[0] for each in _walk(new["event"]) if isinstance(each, list))
        return {*named, *(number for number, _ in new["mentions"])}

    def _event(
        self, kind: str, text: str, details: Json, result: Any, state: Json
    ) -> tuple[str, Json]:
        """Raises if the entry is of no kind that has a type."""
        if kind == "note":
            return "Note", {"words": text}
        if kind == "oracle" and (found := re.fullmatch(_ORACLE, text)):
            odds = found[2].lower()
            return "OracleAnswered", {
                "words": found[1] or "",
                "likelihood": odds,
                "verdict": found[3],
            }
        if kind in ("roll", "group roll"):
            more = {label: words for label, words in details.items() if label != "Purpose"}
            return "Rolled", {
                "words": details.get("Purpose", ""),
                "pool": text.partition(":")[0],
                "outcome": result["outcome"],
                "action": result.get("action", ""),
                "arbiter": result.get("arbiter"),
                "more": more,
            }
        if kind in ("frame", "close"):
            scene = {"number": int(text.split()[1])} | {_PARTS[k]: v for k, v in details.items()}
            closed = "SceneClosed", scene | {"interrupt": (result or {}).get("interrupt")}
            return closed if kind == "close" else ("SceneOpened", scene)
        if text == "A fight begins." and kind == "fight":
            stakes = ((n, "" if s == "No Stakes named" else s) for n, s in details.items())
            return "FightBegan", {"stakes": [(self._fighter(n), s) for n, s in stakes]}
        if text.startswith("The fight ends. ") and kind == "outcome":
            states = [(self._fighter(name), each) for name, each in details.items()]
            return "FightEnded", {"verdict": text.partition(". ")[2], "states": states}
        if text.startswith("A Desperate Deal with ") and kind == "deal":
            deal = next(c for c in _contracts(state) if _is_deal(c, result["seal"]))
            want, named = details.pop("It wants", ""), [deal["id"], result["entity"]]
            more = {"seal": result["seal"], "want": want, "candidates": [*details.values()]}
            return "DealStruck", {"contract": named} | more
        return {"person": self._person, "thread": self._thread}[kind](text, details, state)

    def _fighter(self, name: str) -> object:
        people = {each["name"]: each["id"] for each in self.state["people"]} | self._cast
        return [people[name], name] if name in people else name

    def _person(self, text: str, details: Json, state: Json) -> tuple[str, Json]:
        for each in sorted(state["people"], key=lambda each: -len(each["name"])):
            person = [each["id"], each["name"]]
            if text == f"The Quick Contract of {each['name']}.":
                return "TermsWritten", {"person": person, "terms": details}
            name = re.escape(each["name"])
            if met := re.fullmatch(rf"Met: {name}(?:, (.+))?, who is (\w+)\.", text):
                return "Met", {"person": person, "role": met[1] or "", "disposition": met[2]}
        raise KeyError(text)

    def _thread(self, text: str, details: Json, state: Json) -> tuple[str, Json]:
        """Of two threads with the same words, the first has the first entry."""
        opening, _, words = text.partition(": ")
        twins = [each for each in state["threads"] if words in (each["words"], each["words"] + ".")]
        twins.sort(
            key=lambda t: ((opening, t["id"]) in self._told, t["closed"] < ("closes" in opening))
        )
        thread = next(iter(twins))
        self._told.add((opening, thread["id"]))
        parts = {"thread": [thread["id"], thread["words"]]}
        pattern = opening + ": {thread}"
        return "Happened", {
            "of_kind": "thread",
            "pattern": pattern,
            "parts": parts,
            "more": details,
        }


def _is_deal(contract: Json, seal: int) -> bool:
    """A GM may have resealed it since."""
    struck = {"what": "Struck", "now": f"Seal {seal}"}.items()
    return any(struck <= each.items() for each in contract["history"])


def _walk(value: Any) -> Iterator[Any]:
    """Each text in an event, and each pair of an id and a name."""
    if isinstance(value, str) or (isinstance(value, list) and value and type(value[0]) is int):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _walk(each)


def _free_words(event: Json) -> list[str]:
    own = ("type", "of_kind", "pattern", "pool", "outcome", "action", "likelihood", "disposition")
    parts = _walk({key: each for key, each in event.items() if key not in own})
    thread = event.get("parts", {}).get("thread", ())[1:]
    return [each for each in (*parts, *thread) if isinstance(each, str)]
