"""Telling the story so far, in under half a minute."""

from collections import Counter

from kiosk.commands.party.members import carried, state_in_full
from kiosk.common.wording import listing, sentences, split_sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.result import CommandResult
from kiosk.game import mentions
from kiosk.game.events import DealStruck, Narrated, SceneClosed
from kiosk.game.story import Scene
from kiosk.game.tracks import badges
from kiosk.messages.reply import Card, Row
from kiosk.store.journal import JournalRow

MOST_WORDS = 58  # 20 seconds, at the usual pace of speech
_LONGEST = 14  # words of any one part
_KEPT = 10  # the rank of what is never cut: no player is left out
_TURNING = {"close": 4, "deal": 2, "reveal": 1, "outcome": 1}  # how many of each to look at
_RECENT = 80  # entries in which to look for who matters


def scene_rows(scene: Scene) -> tuple[Row, ...]:
    parts = {"Where": scene.where, "Who": scene.who, "At stake": scene.stake}
    return tuple(Row(label, words) for label, words in parts.items() if words)


def previously(view: CampaignView) -> CommandResult | None:
    """None until there is a story to recall."""
    if not (recent := view.latest(_RECENT)):
        return None
    campaign = view.campaign
    frame = next((view.told(row).details for row in view.latest_of("frame", 1)), {})
    turns, narrated = _turning_points(view), highlight(view, recent)
    # In the order that they are said. The number is the order in which they are cut for time.
    parts = [
        (
            _KEPT if campaign.table else 8,
            "You are" if not campaign.table else "The party",
            _who(view),
        ),
        (7, "Where" if campaign.scene else "Last at", frame.get("Where", "")),
        (6, "At stake" if campaign.scene else "You were after", frame.get("At stake", "")),
        *zip((2, 9)[-len(turns) :], ("", ""), turns, strict=False),
        (6.5, "", narrated),
        (4, "Who matters", listing(_who_matters(view, recent))),
        *((_KEPT if campaign.table else 5, label, words) for label, words in _burdens(view)),
        (3, "What follows", "" if campaign.scene else campaign.seed),
        *((1, "Still open", each.words) for each in campaign.open_threads[-3:]),
    ]
    parts = [part for part in parts if part[2]]
    rows = tuple(Row(label, words) for _, label, words in parts if label)
    if campaign.table:
        own = {"The party", *(each.name for each in campaign.cast)}
        party = (Row(each.name, state_in_full(campaign, each)) for each in campaign.cast)
        rows = (*party, *(row for row in rows if row.label not in own))
    card = Card(view.info.name, "Previously…", sentences(*turns, narrated), rows=rows)
    lines = [(rank, _line(label, words)) for rank, label, words in parts]
    while sum(len(line.split()) for _, line in lines) > MOST_WORDS and min(lines)[0] < _KEPT:
        lines.remove(min(lines, key=lambda each: each[0]))
    say = (
        sentences("Previously", *(line for _, line in lines))
        if lines
        else "The story has just begun."
    )
    brief = sentences("Previously", *(_line("", each) for each in turns)) if turns else say
    return CommandResult(card, say, brief, in_full=True)


def _line(label: str, words: str) -> str:
    short = " ".join(words.split()[:_LONGEST]) + "…" * (len(words.split()) > _LONGEST)
    if label in ("You are", "You owe", "You carry"):
        return f"{label} {short}"
    return f"{label}: {short}" if label else short


def _who(view: CampaignView) -> str:
    campaign = view.campaign
    if campaign.table:
        return listing(each.name for each in campaign.cast)
    patrons = [each.name for each in campaign.hero.live if each.patron and not each.deal]
    return (
        campaign.hero.name + f", bound to {listing(patrons)}" * bool(patrons)
        if campaign.hero.id
        else ""
    )


def _turning_points(view: CampaignView) -> list[str]:
    """How the last scenes ended, and what else changed things. Never a bare roll or a note."""
    found = [row for kind, n in _TURNING.items() for row in view.latest_of(kind, n)]
    closes = {row.entry.scene_id for row in found if getattr(row.entry.event, "changed", "")}
    lines = []
    for row in sorted(found, key=lambda row: row.id):
        match event := row.entry.event:
            case SceneClosed() if event.changed:
                lines.append(sentences(event.changed))
            case DealStruck():
                lines.append(f"A Desperate Deal with {view.say(event.contract)}.")
            # A scene's own ending says more than the fight within it.
            case _ if event.kind == "reveal" or (
                event.kind == "outcome" and row.entry.scene_id not in closes
            ):
                lines.append(event.text(view.say))
    return lines[-2:]


def highlight(view: CampaignView, rows: list[JournalRow]) -> str:
    """A sentence that was narrated. One that names more, and is short enough, matters more."""
    told = (row.entry.event for row in rows if not row.struck)
    said = [s for e in told if isinstance(e, Narrated) for s in split_sentences(e.words)][-12:]
    names = view.campaign.known_as()

    def weight(sentence: str) -> tuple[bool, int]:
        return 4 < len(sentence.split()) <= _LONGEST, len([*mentions.find(sentence, names)])

    return max(reversed(said), key=weight, default="")


def _who_matters(view: CampaignView, recent: list[JournalRow]) -> list[str]:
    """Those who have been named most of late, and are still in the story."""
    named = Counter(each for row in recent if not row.struck for each in row.entry.links)
    people = (each for each in reversed(view.campaign.people) if not each.fate)
    tally = Counter({each.name: sum(named[n] for n in each.ids) for each in people})
    return [name for name, times in tally.most_common(3) if times]


def _burdens(view: CampaignView) -> list[tuple[str, str]]:
    """Debts with their terms, then Wounds and seals. At a table, everyone's in brief."""
    campaign, hero = view.campaign, view.campaign.hero
    if campaign.table:
        return [(each.name, carried(campaign, each)) for each in campaign.cast]
    debts = [debt for contract in hero.live for debt in contract.debts]
    owed = (f"a {d.kind.title()}" + f" ({d.terms.rstrip('.')})" * bool(d.terms) for d in debts)
    rest = badges(campaign, hero)[len({debt.kind for debt in debts}) :]
    return [("You owe", listing(owed)), ("You carry", listing(rest))]
