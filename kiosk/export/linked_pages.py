"""A campaign as pages that link to each other, for Obsidian."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from kiosk.export import gm_pages, sheets, story
from kiosk.export.markdown import front_matter
from kiosk.export.markup import escape
from kiosk.game.campaign import Campaign
from kiosk.game.names import free_name, known_as
from kiosk.store.campaigns import CampaignInfo
from kiosk.store.database import Store
from kiosk.words import capital

_NOT_IN_NAMES = re.compile(r"[\x00-\x1f\\/:*?\"<>|#^\[\]`~$=%&{}]")
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def file_name(name: str) -> str:
    """One that Windows, FAT and a link can all take."""
    words = " ".join(_NOT_IN_NAMES.sub(" ", unicodedata.normalize("NFC", name)).split())
    words = words[:60].encode()[:150].decode(errors="ignore").strip(". ").replace(".md", " md")
    return f"{words} page" if _WINDOWS_DEVICES.fullmatch(words) else words or "Unnamed"


@dataclass
class Page:
    """One file. Its stem is unique in the whole vault, so a link needs no folder."""

    folder: str
    stem: str
    title: str
    blocks: list[str] = field(default_factory=list)

    def link(self, words: str = "") -> str:
        shown = file_name(words) if words else self.stem
        return f"[[{self.stem}]]" if shown == self.stem else f"[[{self.stem}|{shown}]]"


class _Vault:
    """The pages so far, and the names that lead to them."""

    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.named: set[int] = set()  # the ids of the pages that `prose` has lately linked to
        self._by_name: dict[str, Page] = {}
        self._pattern: re.Pattern[str] | None = None

    def add(
        self, folder: str, title: str, blocks: Iterable[str] = (), names: Iterable[str] = ()
    ) -> Page:
        stem = free_name(file_name(title), (page.stem for page in self.pages))
        self.pages.append(page := Page(folder, stem, title, [*blocks]))
        for name in filter(None, names):
            self._by_name.setdefault(name.casefold(), page)
        return page

    def prose(self, words: str) -> str:
        """The words made safe, with each name in them a link."""
        if self._pattern is None:
            names = map(re.escape, sorted(self._by_name, key=len, reverse=True))
            self._pattern = re.compile(
                rf"(?<!\w)({'|'.join(names) or '(?!)'})(?!\w)", re.IGNORECASE
            )
        parts = self._pattern.split(words)
        for at, part in enumerate(parts):
            page = self._by_name.get(part.casefold()) if at % 2 else None
            self.named |= {id(page)} if page else set()
            # A link's text cannot hold every sign, so such a name follows its link in full.
            whole = page and file_name(part) == part
            parts[at] = (
                page.link(part)
                if page and whole
                else escape(part) + (f" ({page.link()})" if page else "")
            )
            # "![[" would embed the page.
            parts[at] = re.sub(r"!$", r"\\! ", parts[at]) if at + 1 < len(parts) else parts[at]
        return "".join(parts)


def as_pages(store: Store, info: CampaignInfo, gm: bool = False) -> dict[str, str]:
    """Each page's text, by its path within the folder."""
    campaign, vault = store.campaigns.load(info.id), _Vault()
    chapters = story.chapters(store.journal.all(info.id))
    grouped = {n: list(each) for n, each in groupby(chapters, lambda chapter: chapter.session)}
    sessions = {number: vault.add("Sessions", f"Session {number}") for number in grouped}
    index = vault.add("", info.name, [sheets.track_facts(campaign, None)])
    _add_subjects(vault, campaign, chapters)
    appearances: dict[int, list[str]] = defaultdict(list)
    for number, session in sessions.items():
        near = (sessions[n].link() if n in sessions else "" for n in (number - 1, number + 1))
        session.blocks.append(
            " · ".join(filter(None, (f"*{grouped[number][0].rows[0].date}*", index.link(), *near)))
        )
        for chapter in grouped[number]:
            session.blocks += story.blocks(chapter, "##", vault.prose)
            for named, lines in _mentions(vault, chapter).items():
                where = f"**{escape(chapter.title or 'Between scenes')}** ({session.link()})"
                appearances[named].append("\n".join([where, *(f"- {line}" for line in lines)]))
    for page in vault.pages:
        if page.folder != "Characters" and appearances[id(page)]:
            page.blocks += ["## In the story", *appearances[id(page)]]
    index.blocks += _contents(
        vault, {sessions[n].stem: [c.title for c in each] for n, each in grouped.items()}
    )
    if gm:
        own = vault.add("", gm_pages.TITLE, [gm_pages.listed(store, info)])
        index.blocks.append(own.link())
    return {
        f"{page.folder}/{page.stem}.md".lstrip("/"): "\n\n".join(
            filter(None, (front_matter(page.stem), f"# {escape(page.title)}", *page.blocks))
        )
        + "\n"
        for page in vault.pages
    }


def _add_subjects(vault: _Vault, campaign: Campaign, chapters: list[story.Chapter]) -> None:
    everyone = campaign.names
    for holder in (*campaign.characters, campaign.nobody):
        own = holder.id and vault.add(
            "Characters", holder.name, [sheets.character_facts(campaign, holder)]
        )
        for contract in holder.contracts:
            held = f"{sheets.contract_title(contract)}" + (
                f", held by {own.link()}." if own else "."
            )
            page = vault.add(
                "Contracts",
                contract.name,
                [held, *sheets.contract_facts(contract)],
                [contract.patron],
            )
            if own:
                own.blocks.append(f"{contract.kind}: {page.link()}")
    for person in campaign.people:
        names = known_as(person.name, person.aliases, everyone)
        vault.add("People", person.name, [sheets.person_facts(person)], names)
    entries = (row.entry for chapter in chapters for row in chapter.rows if not row.struck)
    fought = (re.sub(r" \d+$", "", n) for e in entries if e.kind == "outcome" for n, _ in e.details)
    for foe in dict.fromkeys(fought):
        if foe not in (*everyone, "You", "Foe", "Ally"):
            vault.add("People", foe, ["Met in a fight."], [foe])
    for thread in campaign.threads:
        state = f"Closed. {escape(thread.ending)}".strip() if thread.closed else "Still open."
        vault.add("Threads", capital(thread.words), [state], [thread.words.rstrip(".")])


def _mentions(vault: _Vault, chapter: story.Chapter) -> dict[int, list[str]]:
    """For each page, the chapter's lines that name it. Whoever was in a scene gets its ending."""
    found: dict[int, list[str]] = defaultdict(list)
    present: set[int] = set()
    for entry in (row.entry for row in chapter.rows if not row.struck):
        vault.named = set()
        line = story.told(entry, vault.prose).replace("\n\n", " · ")
        present = vault.named if entry.kind == "frame" else present
        for page in vault.named | (present if entry.kind == "close" and line else set()):
            found[page].append(line)
    return found


def _contents(vault: _Vault, scenes: dict[str, list[str]]) -> list[str]:
    blocks = []
    for folder in ("Sessions", "Characters", "Contracts", "People", "Threads"):
        lines = []
        for page in (each for each in vault.pages if each.folder == folder):
            lines += [
                f"- {page.link()}",
                *(f"    - {escape(t)}" for t in scenes.get(page.stem, ()) if t),
            ]
        blocks += [f"## {folder}", "\n".join(lines)] if lines else []
    return blocks
