"""A campaign as pages that link to each other, for Obsidian."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, groupby

from kiosk.common.wording import capital
from kiosk.export import gm_pages, sheets, story
from kiosk.export.markdown import front_matter
from kiosk.export.markup import Markdown, escape, fields
from kiosk.game.campaign import Campaign
from kiosk.game.events import Ref
from kiosk.game.journal import Entry
from kiosk.store.campaigns import CampaignInfo
from kiosk.store.database import Store

_NOT_IN_NAMES = re.compile(r"[\x00-\x1f\\/:*?\"<>|#^\[\]`~$=%&{}]")
_NOT_IN_LINKS = re.compile(r"[\\*_<>|#^\[\]`~$=%&]")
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
        """A link's text cannot hold every sign, so such words come before it."""
        if _NOT_IN_LINKS.search(words):
            return f"{escape(words)} ([[{self.stem}]])"
        return f"[[{self.stem}]]" if words in ("", self.stem) else f"[[{self.stem}|{words}]]"


class _Vault(Markdown):
    """The pages so far. It tells events with a link for each subject and mention."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign.subjects())
        self.pages: dict[str, Page] = {}  # by stem, in lower case
        self.of: dict[int, Page] = {}
        self._mentioned: dict[str, Page] = {}

    def add(self, folder: str, title: str, blocks: Iterable[str] = (), *ids: int) -> Page:
        name = file_name(title)
        stems = (f"{name} {n}" if n > 1 else name for n in count(1))
        stem = next(each for each in stems if each.casefold() not in self.pages)
        page = self.pages[stem.casefold()] = Page(folder, stem, title, [*blocks])
        self.of |= dict.fromkeys(ids, page)
        return page

    def telling(self, entry: Entry) -> Markdown:
        self._mentioned = {e.name: self.of[e.id] for e in entry.mentions if e.id in self.of}
        return self

    def __call__(self, part: Ref | str) -> str:
        if isinstance(part, Ref):
            name = self.names.get(part.id, part.name)
            return self.of[part.id].link(name) if part.id in self.of else escape(name)
        text, at = "", 0
        for start, end in _spans(part, self._mentioned):
            # "![[" would embed the page.
            before = re.sub(r"!$", r"\\! ", escape(part[at:start]))
            text, at = text + before + self._mentioned[part[start:end]].link(part[start:end]), end
        return text + escape(part[at:])


def _spans(text: str, names: Iterable[str]) -> Iterator[tuple[int, int]]:
    """Where these names stand as whole words, in order. Of two that overlap, the longer wins."""
    found, done = [], 0
    for name in names:
        start = -1
        while (start := text.find(name, start + 1)) >= 0:
            if not (text[start - 1 : start].isalnum() or text[start + len(name) :][:1].isalnum()):
                found.append((start, -len(name)))
    for start, length in sorted(found):
        if start >= done:
            yield start, (done := start - length)


def as_pages(store: Store, info: CampaignInfo, gm: bool = False) -> dict[str, str]:
    """Each page's text, by its path within the folder."""
    campaign = store.campaigns.load(info.id)
    vault, plain = _Vault(campaign), Markdown(campaign.subjects())
    chapters = story.chapters(store.journal.all(info.id))
    grouped = {n: list(each) for n, each in groupby(chapters, lambda chapter: chapter.session)}
    sessions = {number: vault.add("Sessions", f"Session {number}") for number in grouped}
    index = vault.add("", info.name, [sheets.track_facts(campaign, None)])
    _add_subjects(vault, campaign)
    appearances: dict[str, list[str]] = defaultdict(list)
    for number, session in sessions.items():
        near = (sessions[n].link() if n in sessions else "" for n in (number - 1, number + 1))
        session.blocks.append(
            " · ".join(filter(None, (f"*{grouped[number][0].rows[0].date}*", index.link(), *near)))
        )
        for chapter in grouped[number]:
            told = story.paragraphs(chapter, vault)
            session.blocks += story.blocks(chapter, "##", told, plain)
            where = f"**{escape(chapter.title or 'Between scenes')}** ({session.link()})"
            for stem, lines in _lines_about(vault, told).items():
                appearances[stem].append("\n- ".join([where, *lines]))
    for page in vault.pages.values():
        if page.folder != "Characters" and appearances[page.stem]:
            page.blocks += ["## In the story", *appearances[page.stem]]
    index.blocks += _contents(
        vault, {sessions[n].stem: [c.title for c in each] for n, each in grouped.items()}
    )
    if gm:
        index.blocks.append(vault.add("", gm_pages.TITLE, [gm_pages.listed(store, info)]).link())
    return {
        f"{page.folder}/{page.stem}.md".lstrip("/"): "\n\n".join(
            filter(None, (front_matter(page.stem), f"# {escape(page.title)}", *page.blocks))
        )
        + "\n"
        for page in vault.pages.values()
    }


def _add_subjects(vault: _Vault, campaign: Campaign) -> None:
    for holder in (*campaign.characters, campaign.nobody):
        facts = [sheets.character_facts(campaign, holder)]
        own = vault.add("Characters", holder.name, facts, holder.id) if holder.id else None
        for contract in holder.contracts:
            held = sheets.contract_title(contract) + (f", held by {own.link()}." if own else ".")
            facts = [held, *sheets.contract_facts(contract)]
            page = vault.add("Contracts", contract.name, facts, contract.id)
            if own:
                own.blocks.append(f"{contract.kind}: {page.link()}")
    for person in campaign.people:
        vault.add("People", person.name, [sheets.person_facts(person)], *person.ids)
    for stranger in campaign.strangers:
        vault.add("People", stranger.name, ["Met in a fight."], stranger.id)
    for feature in campaign.features:
        also = fields(Also_called=", ".join(feature.aliases))
        vault.add(f"{capital(feature.kind)}s", feature.name, [also], *feature.ids)
    for thread in campaign.threads:
        state = f"Closed. {escape(thread.ending)}".strip() if thread.closed else "Still open."
        vault.add("Threads", capital(thread.words), [state], thread.id)


def _lines_about(vault: _Vault, told: list[tuple[Entry, str]]) -> dict[str, list[str]]:
    """For each page, a chapter's lines that name it. Whoever was in a scene gets its ending."""
    found: dict[str, list[str]] = defaultdict(list)
    present: set[int] = set()
    for entry, text in told:
        named = entry.links | (present if entry.kind == "close" else set())
        present = named if entry.kind == "frame" else present
        for stem in {vault.of[each].stem for each in named if each in vault.of}:
            found[stem].append(text.replace("\n\n", " · "))
    return found


def _contents(vault: _Vault, scenes: dict[str, list[str]]) -> list[str]:
    blocks = []
    for folder in (
        "Sessions",
        "Characters",
        "Contracts",
        "People",
        "Places",
        "Factions",
        "Threads",
    ):
        lines = []
        for page in (each for each in vault.pages.values() if each.folder == folder):
            lines += [
                f"- {page.link()}",
                *(f"    - {escape(t)}" for t in scenes.get(page.stem, ()) if t),
            ]
        blocks += [f"## {folder}", "\n".join(lines)] if lines else []
    return blocks
