"""A campaign as Markdown or JSON. Neither reads the vault, so neither can hold a secret."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

import msgspec

from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character
from kiosk.game.contracts import Contract
from kiosk.rules import Stage
from kiosk.store.campaigns import CampaignInfo
from kiosk.store.database import Store
from kiosk.store.journal import JournalRow

EXPORT_FORMAT = 1


def as_json(store: Store, info: CampaignInfo) -> str:
    campaign = store.campaigns.load(info.id)
    document = {
        "format": EXPORT_FORMAT,
        "name": info.name,
        "mode": "table" if campaign.table else "solo",
        "active": campaign.active or None,
        "characters": campaign.characters,
        "unclaimed_deals": campaign.nobody.contracts,
        "people": campaign.people,
        "threads": campaign.threads,
        "scene": campaign.scene,
        "scenes_closed": campaign.scenes_closed,
        "follows": campaign.seed,
        "pending": [matter.label for matter in campaign.matters],
        "journal": [
            {"date": line.date, "struck": line.struck, **msgspec.structs.asdict(line.entry)}
            for line in store.journal.all(info.id)
        ],
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=2).decode() + "\n"


def as_markdown(store: Store, info: CampaignInfo) -> str:
    campaign = store.campaigns.load(info.id)
    title = json.dumps(info.name, ensure_ascii=False)
    blocks = [f"---\ntitle: {title}\ntags: [bound]\n---", f"# {escape(info.name)}"]
    blocks += _story(store.journal.all(info.id))
    blocks += _appendices(campaign)
    return "\n\n".join(filter(None, blocks)) + "\n"


def escape(text: str) -> str:
    """Keep a player's words from becoming Markdown, HTML, or Obsidian's links, tags and maths."""
    text = re.sub(r"[\\`*_\[\]<>#|~$^]|&(?=#?\w+;)|(?<==)=|=(?==)|(?<=%)%|%(?=%)", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+]|(?<=\d)[.)])", r"\1\\\2", text)


def _story(lines: Iterator[JournalRow]) -> Iterator[str]:
    for session, group in groupby(lines, key=lambda line: line.entry.session):
        played = list(group)
        yield f"## Session {session}\n\n*{played[0].date}*"
        for listed, run in groupby(played, key=_is_listed):
            yield ("\n" if listed else "\n\n").join(map(_item if listed else _prose, run))


def _is_listed(line: JournalRow) -> bool:
    return line.struck or line.entry.kind not in ("frame", "close", "note", "session")


def _dice(line: JournalRow) -> str:
    entry = line.entry
    notes = [f"dice {', '.join(map(str, entry.dice))}"] if entry.dice else []
    notes += ["scripted"] * entry.scripted + ["physical"] * entry.physical
    return f" *({'; '.join(notes)})*" if notes else ""


def _item(line: JournalRow) -> str:
    entry = line.entry
    who = f"**{escape(entry.character)}** · " if entry.character and entry.kind == "roll" else ""
    text = f"~~{escape(entry.text)}~~ (struck)" if line.struck else escape(entry.text)
    details = (f"\n    - *{escape(label)}:* {escape(words)}" for label, words in entry.details)
    return f"- {who}{text}{_dice(line)}{''.join(details)}"


def _prose(line: JournalRow) -> str:
    entry = line.entry
    parts = [f"**{escape(label)}:** {escape(words)}" for label, words in entry.details]
    if entry.kind == "frame":
        return "\n\n".join([f"### Scene {entry.scene}", *parts])
    if entry.kind == "note":
        return escape(entry.text)
    return "\n\n".join([*parts, f"*{escape(entry.text)}*{_dice(line)}"])


def _fields(**fields: str) -> str:
    named = ((label.replace("_", " "), words) for label, words in fields.items() if words)
    return "\n".join(f"- **{label}:** {escape(words)}" for label, words in named)


def _appendices(campaign: Campaign) -> Iterator[str]:
    if campaign.characters:
        yield "## Characters"
    for character in campaign.characters:
        yield from _character(character)
    if campaign.nobody.contracts:
        yield "## Desperate Deals"
    for contract in campaign.nobody.contracts:
        yield from _contract(contract, "###")
    if campaign.people:
        yield "## People"
    for person in campaign.people:
        yield f"### {escape(person.name)}"
        terms = {"Want": person.want, "Can't": person.cant, "Loophole": person.loophole}
        yield _fields(Role=person.role, Disposition=person.disposition.title(), **terms)
    if campaign.threads:
        yield "## Threads"
        yield "\n".join(
            f"- [{'x' if thread.closed else ' '}] {escape(thread.words)}"
            + (f" — {escape(thread.ending)}" if thread.ending else "")
            for thread in campaign.threads
        )
    if campaign.matters:
        yield "## Left to settle"
        yield "\n".join(f"- [ ] {escape(matter.label)}" for matter in campaign.matters)


def _character(character: Character) -> Iterator[str]:
    track = character.track
    yield f"### {escape(character.name)}" + " (retired)" * character.retired
    wounds = Stage(track.wounds).name.title() if track.wounds else ""
    facts = [_fields(Skills=character.skills, Wounds=wounds, Broke=track.broke, Fate=track.fate)]
    facts += [_fields(**{m.kind.title(): m.words or f"From {m.source}"}) for m in character.marks]
    yield "\n".join(filter(None, facts))
    for contract in character.contracts:
        yield from _contract(contract, "####")


def _contract(contract: Contract, level: str) -> Iterator[str]:
    ended = f" ({contract.ended})" if contract.ended else ""
    yield f"{level} {contract.kind}: {escape(contract.name)}{ended}"
    facts = [
        _fields(
            Domain=contract.domain,
            Grant=contract.grant,
            Binding=contract.binding,
            Grey=contract.grey,
        )
    ]
    if deal := contract.deal:
        escape_clause = f"under Seal {deal.escape_seal}" if deal.escape_seal else deal.escape
        hidden = "" if deal.revealed else f"under Seal {deal.seal}"
        facts.append(_fields(Wants=deal.want, Hidden_Binding=hidden, Escape_Clause=escape_clause))
        for n, words in enumerate(deal.candidates, 1):
            facts.append(
                _fields(**{f"Candidate {n}": words}) + " (ruled out)" * (n in deal.ruled_out)
            )
    facts += [
        _fields(**{f"{d.kind.title()} owed": d.terms or "terms not yet set"})
        for d in contract.debts
    ]
    yield "\n".join(filter(None, facts))
    yield "History:"
    yield "\n".join(
        f"1. **{escape(change.what)}**"
        + (f" (scene {change.scene})" if change.scene else "")
        + (f" {escape(change.now)}" if change.now else "")
        + (f" *Was:* {escape(change.was)}" if change.was else "")
        for change in contract.history
    )
