"""What the journal holds about someone or something."""

from kiosk.common.wording import sentences, shorten
from kiosk.dialog.campaign_view import CampaignView
from kiosk.game import mentions
from kiosk.game.characters import stage_name
from kiosk.game.events import FightBegan, FightEnded, Met, SceneClosed, SceneOpened, TermsWritten
from kiosk.messages.reply import Row
from kiosk.store.journal import JournalRow

MOST = 60
# These repeat the mechanics of a fight, and tell nothing of the story.
_BOOKKEEPING = (
    "declaration",
    "stance",
    "exchange",
    "blows",
    "disposition",
    "correction",
    "place",
    "faction",
)


def history(view: CampaignView, subject: int) -> list[JournalRow]:
    """The entries that name it, and how each scene that it was in ended. Newest first."""
    return with_endings(view, view.about(view.campaign.ids_of(subject), _BOOKKEEPING, 2 * MOST))


def with_endings(view: CampaignView, rows: list[JournalRow]) -> list[JournalRow]:
    rows = list(filter(is_story, rows))[:MOST]
    scenes = [row.entry.scene_id for row in rows if isinstance(row.entry.event, SceneOpened)]
    found = {row.id: row for row in (*rows, *view.about(scenes, only="close"))}
    return [found[number] for number in sorted(found, reverse=True)]


def named_in(view: CampaignView, words: str) -> list[int]:
    return [*dict.fromkeys(each.id for each in mentions.find(words, view.campaign.known_as()))]


def told(view: CampaignView, row: JournalRow) -> str:
    """An entry as a line of the story."""
    match event := row.entry.event:
        case SceneClosed() if event.changed:
            return sentences(event.changed)
        case SceneOpened() if event.where or event.who or event.stake:
            company = event.who and f"with {event.who}"
            return sentences(
                ", ".join(filter(None, (event.where.rstrip("."), company))), event.stake
            )
        case Met():
            return f"You met {event.whom(view.say)}"
        case FightBegan():
            return event.opening(view.say)
        case FightEnded():
            hurt = (f"{view.say(who)}: {now}" for who, now in event.states if now != stage_name(0))
            return sentences(event.text(view.say), *hurt)
    return sentences(view.told(row).in_full)


def when(row: JournalRow) -> str:
    return f"Scene {row.entry.scene}" if row.entry.scene else "Between scenes"


def aloud(view: CampaignView, row: JournalRow) -> str:
    return (f"{when(row)}: " if row.entry.scene else "") + shorten(told(view, row), 160)


def as_object(view: CampaignView, row: JournalRow) -> dict[str, object]:
    entry, text = row.entry, view.told(row).in_full
    return {"text": text, "kind": entry.kind, "session": entry.session, "scene": entry.scene}


def last_meetings(view: CampaignView, words: str) -> list[Row]:
    """For up to three who are named in these words: the last thing that happened with them."""
    campaign, lines = view.campaign, []
    others = {each.id for each in campaign.people} | {each.id for each in campaign.strangers}
    for number in [each for each in named_in(view, words) if each in others][:3]:
        for row in history(view, number)[:1]:
            scene = f", in scene {row.entry.scene}" if row.entry.scene else ""
            label = f"Last with {view.say.names[number]}{scene}"
            lines.append(Row(label, shorten(told(view, row), 160)))
    return lines


def is_story(row: JournalRow) -> bool:
    return not isinstance(row.entry.event, TermsWritten) and row.entry.kind not in _BOOKKEEPING
