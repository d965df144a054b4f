"""Putting words right, wherever they stand in the story. None of this touches a die."""

import re
from collections.abc import Callable

from msgspec import structs

from kiosk.commands.story.people import pick_person, someone
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.story import Entry, Person, Thread
from kiosk.messages.reply import Card, Choice
from kiosk.store.journal import JournalRow
from kiosk.words import NOTE_LIMIT, TEXT_LIMIT, sentences, shorten

OFFERED = 100  # of the newest. An older one is picked by its words, as in "edit the note about…"
_SCENE_PARTS = {"Where": "where", "Who": "who", "At stake": "stake"}
_ANSWER = re.compile(r"(?:Almost certain|Likely|Even odds|Unlikely|Remote): (?:yes|no)[^:]*$")


def _pick_entry(t: Turn, kind: str, noun: str, words: Callable[[Entry], str]) -> JournalRow:
    about = t.answers.get("about", "")
    rows = t.search(about, [kind])[:OFFERED] if about else t.latest_of(kind, OFFERED)[::-1]
    if not rows:
        raise Refusal(f"There is no {noun}" + (f" about {shorten(about)}." if about else " yet."))
    if t.answers.get(noun, "")[1:].isdecimal():  # a phone can point at one of any age
        chosen = t.store.journal.own(t.info.id, int(t.answers[noun][1:]))
        rows = [chosen] if chosen and chosen.entry.kind == kind else rows
    rows = rows[:1] if "last" in t.answers else rows
    return t.pick(noun, f"Which {noun}?", rows, lambda row: (shorten(words(row.entry), 90), ""))


def _new_words(t: Turn, title: str, was: str, limit: int = TEXT_LIMIT) -> str:
    t.card = Card(title, "", was)
    return t.text("words", "How should it read?", (), was, current=was, limit=max(limit, len(was)))


def _with_detail(entry: Entry, label: str, words: str) -> Entry:
    details = dict(entry.details) | {label: words}
    return structs.replace(entry, details=tuple(each for each in details.items() if each[1]))


_WHICH_NOTE = "([<my>] [last {last=yes}] note|that note {last=yes}|[<my>] note (about|on) {*about})"


@command(
    "edit note",
    sentences=(f"<fix> {_WHICH_NOTE} [to (say|read) {{*words}}]",),
    examples=("fix my last note",),
)
def edit_note(t: Turn) -> CommandResult:
    """Correct the words of a note."""
    row = _pick_entry(t, "note", "note", lambda entry: entry.text)
    words = _new_words(t, "Edit note", row.entry.text, NOTE_LIMIT)
    t.rewrite(row, structs.replace(row.entry, text=words))
    return plain_result("Edit note", "So written", words)


@command(
    "delete note",
    sentences=(f"<delete> {_WHICH_NOTE}",),
    examples=("delete my last note",),
    guests=False,
)
def delete_note(t: Turn) -> CommandResult:
    """Take a note out of the journal."""
    row = _pick_entry(t, "note", "note", lambda entry: entry.text)
    if not _confirmed(t, "this note", row.entry.text):
        return plain_result("Delete", "Kept")
    t.rewrite(row, None)
    return plain_result("Delete", "Deleted", "", "undo")


def _confirmed(t: Turn, what: str, words: str) -> bool:
    t.card = Card("Delete", f"Delete {what}?", words, "bad")
    return t.confirm("Delete it?", preface=shorten(words, 160))


@command(
    "edit question",
    sentences=("<fix> [<my>] [last {last=yes}] [oracle] question [about {*about}] [to {*words}]",),
    examples=("correct my last question",),
)
def edit_question(t: Turn) -> CommandResult:
    """Correct the words of a question to the Oracle, or add them. Its answer stands."""
    row = _pick_entry(t, "oracle", "question", lambda entry: entry.text)
    answer = _ANSWER.search(row.entry.text)
    assert answer
    words = _new_words(t, answer[0], row.entry.text[: answer.start()].strip(), NOTE_LIMIT)
    text = sentences(words if not words or words[-1] in "?.!" else f"{words}?", answer[0])
    t.rewrite(row, structs.replace(row.entry, text=text))
    return plain_result("Edit question", "So written", text)


@command(
    "edit purpose",
    sentences=("<fix> [<my>] [last {last=yes}] [roll is] purpose [to {*words}]",),
    examples=("change what that roll was for",),
)
def edit_purpose(t: Turn) -> CommandResult:
    """Say what a roll was for, or correct it. Its dice stand."""

    def purpose(entry: Entry) -> str:
        return dict(entry.details).get("Purpose", "")

    row = _pick_entry(t, "roll", "roll", lambda entry: sentences(purpose(entry), entry.text))
    words = _new_words(t, row.entry.text, purpose(row.entry))
    t.rewrite(row, _with_detail(row.entry, "Purpose", words))
    return plain_result("Edit purpose", "So written", words)


@command(
    "edit scene",
    sentences=(
        "<fix> [<my>] scene",
        "<fix> [the] [scene is] (place {label=Where}|location {label=Where}|title {label=Title}"
        "|stakes of [the|this] scene {label=At stake}) [to {*words}]",
        "(call|title) (this|the) scene {*words} {label=Title}",
    ),
    examples=("correct this scene's details", "call this scene The Last Ferry"),
)
def edit_scene(t: Turn) -> CommandResult:
    """Correct a scene's place, company, stakes or ending, or give it a title."""
    rows = [*t.latest_of("frame", OFFERED // 5), *t.latest_of("close", OFFERED // 5)]
    parts: dict[str, tuple[JournalRow, str]] = {}
    for row in sorted(rows, key=lambda row: (-row.entry.scene, row.entry.kind == "close", -row.id)):
        labels = (
            (*_SCENE_PARTS, "Title")
            if row.entry.kind == "frame"
            else ("What changed", "What follows")
        )
        parts |= {f"#{row.id}{n}": (row, label) for n, label in enumerate(labels)}
    if not parts:
        raise Refusal("There is no scene yet. Say new scene.")
    choices = [
        Choice(
            value,
            f"Scene {row.entry.scene}: {label}",
            dict(row.entry.details).get(label, ""),
            (label, "stake" if label == "At stake" else label),
        )
        for value, (row, label) in parts.items()
    ]
    named = next(
        (value for value, (_, label) in parts.items() if label == t.answers.get("label")), None
    )
    row, label = parts[named or t.choose("part", "Change what?", choices, aloud="numbers")]
    words = _new_words(
        t, f"Scene {row.entry.scene} · {label}", dict(row.entry.details).get(label, "")
    )
    t.rewrite(row, _with_detail(row.entry, label, words))
    campaign, newest = (
        t.campaign,
        max(each.id for each in rows if each.entry.kind == row.entry.kind),
    )
    if row.id == newest and campaign.scene and label in _SCENE_PARTS:
        setattr(campaign.scene, _SCENE_PARTS[label], words)
    if (
        row.id == newest
        and label == "What follows"
        and campaign.seed == dict(row.entry.details).get(label, "")
    ):
        campaign.seed = words
    return plain_result(f"Scene {row.entry.scene}", "So written", words)


def _pick_thread(t: Turn) -> tuple[Thread, list[JournalRow]]:
    """A thread, and the entries that quote it."""
    if not t.campaign.threads:
        raise Refusal("There is no thread yet. Say new thread.")
    threads = sorted(t.campaign.threads, key=lambda each: each.closed)
    thread = t.pick(
        "thread", "Which thread?", threads, lambda each: (each.words, "Closed" * each.closed)
    )
    quoting = t.naming([thread.words], ["thread", "interrupt"]) or t.latest_of("thread", OFFERED)
    return thread, [
        row for row in quoting if row.entry.text.partition(": ")[2] == sentences(thread.words)
    ]


@command(
    "edit thread",
    "edit thread {thread}",
    sentences=(
        "(<fix>|rename) [<my>] (thread [{thread}]|{thread} thread) [to [say|read] {*words}]",
    ),
    examples=("reword the bell thread",),
)
def edit_thread(t: Turn) -> CommandResult:
    """Correct the words of a thread. It keeps its number."""
    thread, rows = _pick_thread(t)
    words = _new_words(t, f"Thread {thread.number}", thread.words)
    for row in rows:
        text = f"{row.entry.text.partition(': ')[0]}: {sentences(words)}"
        t.rewrite(row, structs.replace(row.entry, text=text))
    if t.campaign.seed == f"The Interrupt: {thread.words}":
        t.campaign.seed = f"The Interrupt: {words}"
    thread.words = words
    return plain_result(f"Thread {thread.number}", "So written", words)


@command(
    "delete thread",
    "delete thread {thread}",
    sentences=("<delete> [<my>] (thread [{thread}]|{thread} thread)",),
    examples=("delete the bell thread",),
    guests=False,
)
def delete_thread(t: Turn) -> CommandResult:
    """Take out a thread that should never have been. What was rolled since stands."""
    thread, rows = _pick_thread(t)
    if not _confirmed(t, f"thread {thread.number}", thread.words):
        return plain_result("Delete", "Kept")
    t.campaign.threads.remove(thread)
    twin = any(each.words == thread.words for each in t.campaign.threads)
    for row in [row for row in rows if row.entry.kind == "thread"][: 1 if twin else None]:
        t.rewrite(row, None)
    return plain_result("Delete", "Deleted", "", "undo")


def _own_entries(t: Turn, person: Person) -> list[JournalRow]:
    """Those that the kiosk wrote of meeting them, and of their terms."""
    named = t.naming([person.name], ["person"])
    return [row for row in named if row.entry.introduces(person.name)]


@command(
    "delete person",
    sentences=("<delete> ({person} [from (my|the) (people|list)]|[a|that|this] person)",),
    examples=("delete Osk from my people",),
    needs=someone,
    guests=False,
)
def delete_person(t: Turn) -> CommandResult:
    """Take out someone who was added by mistake. What was rolled stands."""
    person = pick_person(t)
    if not _confirmed(t, "this person", person.name):
        return plain_result("Delete", "Kept")
    for row in _own_entries(t, person):
        t.rewrite(row, None)
    t.campaign.people.remove(person)
    return plain_result("Delete", "Deleted", "", "undo")


@command(
    "merge people",
    sentences=(
        "(merge|combine) {person} (and|with|into) {person:other}",
        "{person} and {person:other} are [really] (the same|one) [person|man|woman]",
    ),
    examples=("Osk and Brother Ilo are the same person",),
    needs=lambda campaign: None if len(campaign.people) > 1 else "That takes two people.",
    guests=False,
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
    kept.fate = kept.fate or gone.fate
    kept.aliases += [gone.name, *gone.aliases]
    t.campaign.people.remove(gone)
    t.journal("person", f"{gone.name} is {kept.name}.")
    return plain_result("Merge", kept.name, f"Also known as {gone.name}.")
