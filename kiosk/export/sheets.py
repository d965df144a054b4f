"""Characters, Contracts and people as they stand now, in Markdown."""

from collections.abc import Iterator

from kiosk.common.wording import listing
from kiosk.export.markup import escape, fields
from kiosk.game import tracks
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character
from kiosk.game.contracts import Contract
from kiosk.game.story import Person
from kiosk.rules import Stage


def person_facts(person: Person) -> str:
    terms = {"Want": person.want, "Can't": person.cant, "Loophole": person.loophole}
    also = ", ".join(person.aliases)
    return fields(
        Role=person.role,
        Also_called=also,
        Fate=person.fate.title(),
        Disposition=person.disposition.title(),
        **terms,
    )


def track_facts(campaign: Campaign, character: Character | None) -> str:
    """A character's tracks or, with None, those of the table and the GM."""
    listed = tracks.own_tracks(campaign) if character else tracks.shared_tracks(campaign)
    boxes = ((each, tracks.marked(campaign, each, character or campaign.nobody)) for each in listed)
    return "\n".join(f"- **{escape(t.name)}:** {tracks.in_words(t, n)}" for t, n in boxes)


def character_facts(campaign: Campaign, character: Character) -> str:
    track = character.track
    wounds = Stage(track.wounds).name.title() if track.wounds else ""
    facts = [fields(Skills=character.skills, Wounds=wounds, Broke=track.broke, Fate=track.fate)]
    facts.append(track_facts(campaign, character))
    facts.append(fields(Carries=listing(each.words for each in campaign.carried(character.id))))
    facts += [fields(**{m.kind.title(): m.words or f"From {m.source}"}) for m in character.marks]
    return "\n".join(filter(None, facts))


def contract_title(contract: Contract) -> str:
    ended = f" ({contract.ended})" if contract.ended else ""
    return f"{contract.kind}: {escape(contract.name)}{ended}"


def contract_facts(contract: Contract) -> Iterator[str]:
    facts = [
        fields(
            Domain=contract.domain,
            Grant=contract.grant,
            Binding=contract.binding,
            Grey=contract.grey,
        )
    ]
    if deal := contract.deal:
        escape_clause = f"under Seal {deal.escape_seal}" if deal.escape_seal else deal.escape
        hidden = "" if deal.revealed else f"under Seal {deal.seal}"
        facts.append(fields(Wants=deal.want, Hidden_Binding=hidden, Escape_Clause=escape_clause))
        for n, words in enumerate(deal.candidates, 1):
            facts.append(
                fields(**{f"Candidate {n}": words}) + " (ruled out)" * (n in deal.ruled_out)
            )
    facts += [
        fields(**{f"{d.kind.title()} owed": d.terms or "terms not yet set"}) for d in contract.debts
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
