"""Putting words right, wherever they stand in the story. None of this touches a die."""

from kiosk.commands.story.people import pick_person, someone
from kiosk.common.text import NOTE_LIMIT, TEXT_LIMIT
from kiosk.common.wording import sentences, shorten
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.events import Note, OracleAnswered, Rolled, SceneClosed, SceneOpened
from kiosk.game.story import Thread
from kiosk.messages.reply import Card, Choice
from kiosk.store.journal import JournalRow

OFFERED = 100  # of the newest. An older one is picked by its words, as in "edit the note about…"


def _pick_entry(t: Turn, kind: str, noun: str) -> tuple[JournalRow, str]:
    """With the player's own words in it."""
    about = t.answers.get("about", "")
    rows = t.search(about, [kind])[:OFFERED] if about else t.latest_of(kind, OFFERED)[::-1]
    if not rows:
        raise Refusal(f"There is no {noun}" + (f" about {shorten(about)}." if about else " yet."))
    if t.answers.get(noun, "")[1:].isdecimal():  # a phone can point at one of any age
        chosen = t.store.journal.own(t.info.id, int(t.answers[noun][1:]))
        rows = [chosen] if chosen and chosen.entry.kind == kind else rows
    rows = rows[:1] if "last" in t.answers else rows
    row = t.pick(noun, f"Which {noun}?", rows, lambda row: (shorten(t.told(row).in_full, 90), ""))
    if not isinstance(event := row.entry.event, Note | OracleAnswered | Rolled):
        raise Refusal(f"That {noun} was rescued from damage, and cannot be changed.")
    return row, event.words


def _new_words(t: Turn, title: str, was: str, limit: int = TEXT_LIMIT) -> str:
    t.card = Card(title, "", was)
    return t.text("words", "How should it read?", (), was, current=was, limit=max(limit, len(was)))


@command("edit note")
def edit_note(t: Turn) -> CommandResult:
    """Correct the words of a note."""
    row, was = _pick_entry(t, "note", "note")
    t.rewrite(row, words=(words := _new_words(t, "Edit note", was, NOTE_LIMIT)))
    return plain_result("Edit note", "So written", words)


@command("delete note", reach="revision")
def delete_note(t: Turn) -> CommandResult:
    """Take a note out of the journal."""
    row, words = _pick_entry(t, "note", "note")
    if not _confirmed(t, "this note", words):
        return plain_result("Delete", "Kept")
    t.erase(row)
    return plain_result("Delete", "Deleted", "", "undo")


def _confirmed(t: Turn, what: str, words: str) -> bool:
    t.card = Card("Delete", f"Delete {what}?", words, "bad")
    return t.confirm("Delete it?", preface=shorten(words, 160))


@command("edit question")
def edit_question(t: Turn) -> CommandResult:
    """Correct the words of a question to the Oracle, or add them. Its answer stands."""
    row, was = _pick_entry(t, "oracle", "question")
    words = _new_words(t, t.told(row).text, was, NOTE_LIMIT)
    t.rewrite(row, words=words if not words or words[-1] in "?.!" else f"{words}?")
    return plain_result("Edit question", "So written", words)


@command("edit purpose")
def edit_purpose(t: Turn) -> CommandResult:
    """Say what a roll was for, or correct it. Its dice stand."""
    row, was = _pick_entry(t, "roll", "roll")
    t.rewrite(row, words=(words := _new_words(t, t.told(row).text, was)))
    return plain_result("Edit purpose", "So written", words)


@command("edit scene")
def edit_scene(t: Turn) -> CommandResult:
    """Correct a scene's place, company, stakes or ending, or give it a title."""
    rows = [*t.latest_of("frame", OFFERED // 5), *t.latest_of("close", OFFERED // 5)]
    rows.sort(key=lambda row: (-row.entry.scene, row.entry.kind == "close", -row.id))
    parts = {
        f"#{row.id}{n}": (row, part, label)
        for row in rows
        if isinstance(row.entry.event, SceneOpened | SceneClosed)
        for n, (part, label) in enumerate(row.entry.event.LABELS.items())
    }
    if not parts:
        raise Refusal("There is no scene yet. Say new scene.")
    choices = [
        Choice(
            value,
            f"Scene {row.entry.scene}: {label}",
            getattr(row.entry.event, part),
            (label, part),
        )
        for value, (row, part, label) in parts.items()
    ]
    named = next((value for value, each in parts.items() if each[2] == t.answers.get("label")), "")
    row, part, label = parts[named or t.choose("part", "Change what?", choices, aloud="numbers")]
    campaign, was = t.campaign, getattr(row.entry.event, part)
    t.rewrite(row, **{part: (words := _new_words(t, f"Scene {row.entry.scene} · {label}", was))})
    if campaign.scene and campaign.scene.id == row.entry.scene_id and part != "title":
        setattr(campaign.scene, part, words)
    if part == "follows" and row.entry.scene == campaign.scenes_closed and campaign.seed == was:
        campaign.seed = words
    return plain_result(f"Scene {row.entry.scene}", "So written", words)


def _pick_thread(t: Turn) -> Thread:
    if not t.campaign.threads:
        raise Refusal("There is no thread yet. Say new thread.")
    threads = sorted(t.campaign.threads, key=lambda each: each.closed)
    return t.pick("thread", "Which thread?", threads, lambda e: (e.words, "Closed" * e.closed))


def _erase_own(t: Turn, kind: str, ids: list[int]) -> None:
    """The entries that the kiosk wrote of it. Those that merely mention it stay."""
    for row in t.about(ids, only=kind):
        if row.entry.subjects & set(ids):
            t.erase(row)


@command("edit thread", "edit thread {thread}")
def edit_thread(t: Turn) -> CommandResult:
    """Correct the words of a thread. It keeps its number."""
    thread = _pick_thread(t)
    words = _new_words(t, f"Thread {thread.number}", thread.words)
    if t.campaign.returning == thread.id:
        t.campaign.seed = f"The Interrupt: {words}"
    thread.words = words
    for row in t.about([thread.id]):
        t.rewrite(row)  # its new words may mention other names
    return plain_result(f"Thread {thread.number}", "So written", words)


@command("delete thread", "delete thread {thread}", reach="revision")
def delete_thread(t: Turn) -> CommandResult:
    """Take out a thread that should never have been. What was rolled since stands."""
    thread = _pick_thread(t)
    if not _confirmed(t, f"thread {thread.number}", thread.words):
        return plain_result("Delete", "Kept")
    t.campaign.threads.remove(thread)
    _erase_own(t, "thread", [thread.id])
    return plain_result("Delete", "Deleted", "", "undo")


@command("delete person", needs=someone, reach="revision")
def delete_person(t: Turn) -> CommandResult:
    """Take out someone who was added by mistake. What was rolled stands."""
    person = pick_person(t)
    if not _confirmed(t, "this person", person.name):
        return plain_result("Delete", "Kept")
    _erase_own(t, "person", person.ids)
    t.campaign.people.remove(person)
    return plain_result("Delete", "Deleted", "", "undo")


@command(
    "merge people",
    needs=lambda campaign: None if len(campaign.people) > 1 else "That takes two people.",
    reach="revision",
)
def merge_people(t: Turn) -> CommandResult:
    """Make one person of two. They are then known by both names."""
    gone = pick_person(t, "Who is really someone else?")
    others = [each for each in t.campaign.people if each is not gone]
    kept = t.pick("other", "And who are they?", others, lambda each: (each.name, each.want))
    t.card = Card("Merge", kept.name, f"{gone.name} becomes another name for them.")
    if not t.confirm(f"Make {gone.name} and {kept.name} one person, called {kept.name}?"):
        return plain_result("Merge", "Kept apart")
    for term in ("role", "want", "cant", "loophole"):
        both = dict.fromkeys(filter(None, (getattr(kept, term), getattr(gone, term))))
        setattr(kept, term, sentences(*both) if len(both) > 1 else "".join(both))
    for secret in t.campaign.secrets:
        secret.person = kept.id if secret.person == gone.id else secret.person
    for thing in t.campaign.carried(gone.id):
        thing.holder = kept.id
    kept.fate, kept.disposition = kept.fate or gone.fate, kept.disposition or gone.disposition
    kept.merged += tuple(gone.ids)
    kept.aliases += (gone.name, *gone.aliases)
    t.campaign.people.remove(gone)
    t.journal("person", "{gone} is {kept}", gone=gone, kept=kept)
    return plain_result("Merge", kept.name, f"Also known as {gone.name}.")
