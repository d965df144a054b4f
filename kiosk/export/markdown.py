"""A campaign as one Markdown file."""

import json
from collections.abc import Iterator
from itertools import groupby

from kiosk.export import gm_pages, sheets, story
from kiosk.export.markup import Markdown, escape
from kiosk.game.campaign import Campaign
from kiosk.store.campaigns import CampaignInfo
from kiosk.store.database import Store


def as_markdown(store: Store, info: CampaignInfo, gm: bool = False) -> str:
    blocks = [front_matter(info.name), f"# {escape(info.name)}"]
    campaign = store.campaigns.load(info.id)
    say = Markdown(campaign.subjects())
    for number, group in groupby(story.chapters(store.journal.all(info.id)), lambda c: c.session):
        session = list(group)
        blocks += [f"## Session {number}", f"*{session[0].rows[0].date}*"]
        for chapter in session:
            blocks += story.blocks(chapter, "###", story.paragraphs(chapter, say), say)
    blocks += _appendices(campaign)
    if gm:
        blocks += [f"## {gm_pages.TITLE}", gm_pages.listed(store, info)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def front_matter(title: str) -> str:
    return f"---\ntitle: {json.dumps(title, ensure_ascii=False)}\ntags: [bound]\n---"


def _appendices(campaign: Campaign) -> Iterator[str]:
    yield f"## {escape(campaign.pack.name)}" * bool(campaign.pack.row)
    yield "## Clocks" * bool(campaign.clocks and not campaign.pack.row)
    yield sheets.track_facts(campaign, None)
    yield sheets.track_facts(campaign, campaign.nobody) * (not campaign.characters)
    yield "## Characters" * bool(campaign.characters)
    for character in campaign.characters:
        yield f"### {escape(character.name)}" + " (retired)" * character.retired
        yield sheets.character_facts(campaign, character)
        for contract in character.contracts:
            yield f"#### {sheets.contract_title(contract)}"
            yield from sheets.contract_facts(contract)
    yield "## Desperate Deals" * bool(campaign.nobody.contracts)
    for contract in campaign.nobody.contracts:
        yield f"### {sheets.contract_title(contract)}"
        yield from sheets.contract_facts(contract)
    yield "## People" * bool(campaign.people)
    for person in campaign.people:
        yield from (f"### {escape(person.name)}", sheets.person_facts(person))
    for kind in ("place", "faction"):
        names = [escape(each.name) for each in campaign.features if each.kind == kind]
        yield from (
            (f"## {kind.title()}s", "\n".join(f"- {each}" for each in names)) if names else ()
        )
    yield "## Threads" * bool(campaign.threads)
    yield "\n".join(
        f"- [{'x' if thread.closed else ' '}] {escape(thread.words)}"
        + (f" — {escape(thread.ending)}" if thread.ending else "")
        for thread in campaign.threads
    )
    yield "## Left to settle" * bool(campaign.matters)
    yield "\n".join(f"- [ ] {escape(matter.label)}" for matter in campaign.matters)
