"""The journal's full-text index. It holds only what the journal holds, and so no secret."""

import re
import sqlite3
from collections.abc import Iterable, Sequence

from kiosk.common.english import word_list
from kiosk.game.events import FightBegan, FightEnded, Teller
from kiosk.game.journal import Entry

MOST_TERMS = 12
NEWEST = 200  # only this many of the newest matches are ranked, so a common word stays quick
_SMALL_WORDS = word_list("small", "in_searches")


def terms(words: str) -> list[str]:
    """The words to look for. Small words count only if there is no other."""
    found = re.findall(r"(?:[^\W_]|[\u0300-\u0dff])+", words.casefold())
    return list(dict.fromkeys([w for w in found if w not in _SMALL_WORDS] or found))[:MOST_TERMS]


def _quoted(phrase: str) -> str:
    """In quotes, words are only ever words to FTS5, and never its operators."""
    return '"' + phrase.replace('"', '""').replace("\0", " ") + '"'


class SearchIndex:
    """The `journal_words` table. A row's id is that of its journal entry."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, row: int, campaign: int, entry: Entry, say: Teller) -> None:
        """Its tags are its campaign, its kind, and the ids that it names or lies within."""
        text, details = entry.told(say)
        labelled = isinstance(entry.event, FightBegan | FightEnded)  # with the fighters' names
        renamed = (say(each) for each in entry.mentions if say(each).lower() not in text.lower())
        words = " ".join((text, *(details if labelled else ()), *details.values(), *renamed))
        ids = filter(None, (*entry.links, entry.scene_id, entry.fight_id))
        tags = " ".join((f"c{campaign}", entry.kind, *(f"s{each}" for each in sorted(ids))))
        self._db.execute(
            "INSERT INTO journal_words (rowid, tags, words) VALUES (?, ?, ?)", (row, tags, words)
        )

    def about(
        self,
        campaign: int,
        ids: Sequence[int],
        but: Sequence[str] = (),
        most: int = -1,
        only: str = "",
    ) -> list[int]:
        """Entries with any of these ids, but for some kinds, the newest first."""
        tags = f"c{campaign} AND ({' OR '.join(f's{each}' for each in ids or [0])})"
        tags += f" AND {_quoted(only)}" if only else ""
        return self._newest(f"tags: ({tags}{''.join(f' NOT {_quoted(e)}' for e in but)})", most)

    def remove(self, rows: Iterable[int]) -> None:
        self._db.executemany("DELETE FROM journal_words WHERE rowid = ?", [(n,) for n in rows])

    def best(self, campaign: int, words: str, kinds: Sequence[str] = ()) -> list[int]:
        """Entries with all the words, or failing that with any. The closest come first."""
        phrases = [_quoted(each) for each in terms(words)]
        for joint in (" AND ", " OR ")[: len(phrases)]:
            if found := self._matches(campaign, joint.join(phrases), kinds):
                # Not by FTS5's own rank, which first counts the word in the whole journal.
                return sorted(found, key=lambda row: (-found[row], -row))
        return []

    def every(self, campaign: int, words: str, kinds: Sequence[str], ranked: bool) -> list[int]:
        """The newest first, after those of `best` if it is `ranked`. None is struck out."""
        phrases = [_quoted(each) for each in terms(words)]
        best = self.best(campaign, words, kinds) if ranked else []
        for joint in (" AND ", " OR ")[: len(phrases)]:
            rows = self._db.execute(
                "SELECT journal.id, struck FROM journal_words JOIN journal"
                " ON journal.id = journal_words.rowid WHERE journal_words MATCH ?"
                " ORDER BY journal_words.rowid DESC",
                (_within(campaign, joint.join(phrases), kinds),),
            )
            if struck := dict(rows.fetchall()):
                return [each for each in dict.fromkeys((*best, *struck)) if not struck[each]]
        return []

    def holding(self, campaign: int, groups: Sequence[Sequence[str]], most: int) -> list[int]:
        """The newest entries that have a word of each group."""
        query = " AND ".join(f"({' OR '.join(map(_quoted, each))})" for each in groups)
        return self._newest(f"tags: c{campaign} AND words: ({query})", most)

    def naming(self, campaign: int, names: Iterable[str], kinds: Sequence[str] = ()) -> list[int]:
        """Entries with any of these phrases, the newest first."""
        query = " OR ".join(map(_quoted, names))
        return list(self._matches(campaign, query, kinds)) if query else []

    def _newest(self, query: str, most: int) -> list[int]:
        rows = self._db.execute(
            "SELECT rowid FROM journal_words WHERE journal_words MATCH ?"
            " ORDER BY rowid DESC LIMIT ?",
            (query, most),
        )
        return [row for (row,) in rows]

    def _matches(self, campaign: int, query: str, kinds: Sequence[str]) -> dict[int, float]:
        rows = self._db.execute(
            "SELECT rowid, highlight(journal_words, 1, char(1), char(1)) FROM journal_words"
            " WHERE journal_words MATCH ? ORDER BY rowid DESC LIMIT ?",
            (_within(campaign, query, kinds), NEWEST),
        )
        return {row: _closeness(marked) for row, marked in rows}


def _within(campaign: int, query: str, kinds: Sequence[str]) -> str:
    tags = f"c{campaign}" + (f" AND ({' OR '.join(map(_quoted, kinds))})" if kinds else "")
    return f"tags: ({tags}) AND words: ({query})"


def _closeness(marked: str) -> float:
    """More of the words count most, and then a shorter entry."""
    hits = marked.casefold().split("\1")[1::2]
    return len({hit[:4] for hit in hits}) + len(hits) / (len(hits) + len(marked.split()))
