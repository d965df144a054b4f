"""Clocks that are made in play. They are marked and read as a pack's tracks are."""

import re

from kiosk.commands.packs.boxes import Marked, change, tell_track
from kiosk.commands.story.threads import a_thread, pick_thread
from kiosk.common.text import NAME_LIMIT
from kiosk.common.wording import capital, shorten
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Retry, Turn
from kiosk.game import tracks
from kiosk.game.campaign import Campaign
from kiosk.game.names import same_name
from kiosk.game.story import Thread
from kiosk.game.world import Clock
from kiosk.messages.reply import Card, Choice

SEGMENTS = range(2, 13)


def ask_boxes(t: Turn) -> int:
    if (given := t.answers.get("boxes", "")).isdecimal() and int(given) not in SEGMENTS:
        raise Retry("boxes", f"A clock has {SEGMENTS[0]} to {SEGMENTS[-1]} segments.")
    choices = [Choice(str(n), str(n), words=(f"{n} segments",), number=n) for n in SEGMENTS]
    return int(t.choose("boxes", "How many segments?", choices, "4", aloud="none"))


def clock_name(words: str) -> str:
    """So that "the fire" is marked by `mark fire`."""
    return capital(shorten(re.sub(r"(?i)^(the|an?) ", "", words.strip(" .!")), NAME_LIMIT))


def _ask_name(t: Turn, current: str = "") -> str:
    offered = ("The alarm", "The pursuit", "The storm")
    words = t.text(
        "name", "What is the clock called?", offered, None, current=current, limit=NAME_LIMIT
    )
    name = clock_name(words)
    if any(same_name(name, each.name) for each in t.campaign.tracks if each.name != current):
        raise Retry("name", f"There is already a track called {name}.")
    return name


def start_clock(t: Turn, name: str, boxes: int, thread: int = 0) -> Clock:
    t.campaign.clocks.append(clock := Clock(name, boxes, thread=thread))
    t.journal("clock", f"A clock of {boxes} starts: {{name}}", name=name)
    return clock


def _told(t: Turn, clock: Clock) -> CommandResult:
    nobody = t.campaign.nobody
    return tell_track(t, Marked(clock, tracks.marked(t.campaign, clock, nobody), "", ""), nobody)


@command("new clock", "new track", tail="name", secretly="secret clock", aside=True, reach="story")
def new_clock(t: Turn) -> CommandResult:
    """Count down to something, as in “start a four segment clock for the fire”."""
    t.card = Card("Clocks", "A new clock")
    if "thread" in t.answers:
        return _told(t, _progress_of(t, pick_thread(t)))
    return _told(t, start_clock(t, _ask_name(t), ask_boxes(t)))


def _progress_of(t: Turn, thread: Thread) -> Clock:
    if clock := next((each for each in t.campaign.clocks if each.thread == thread.id), None):
        return clock
    t.card = Card("Clocks", "A thread's progress", thread.words)
    name = clock_name(thread.words)
    if any(same_name(name, each.name) for each in t.campaign.tracks):
        raise Refusal(f"There is already a track called {name}.")
    return start_clock(t, name, ask_boxes(t), thread.id)


@command("mark progress", needs=a_thread)
def mark_progress(t: Turn) -> CommandResult:
    """Tick a thread's clock, which is made the first time."""
    nobody = t.campaign.nobody
    return tell_track(t, change(t, _progress_of(t, pick_thread(t)), nobody, 1), nobody)


def _a_clock(campaign: Campaign) -> str | None:
    return None if campaign.clocks else "There is no clock. Say new clock."


def _pick(t: Turn) -> Clock:
    clocks = {each.name: each for each in t.campaign.clocks}
    t.card = Card("Clocks")
    if len(clocks) == 1:
        t.answers.setdefault("clock", next(iter(clocks)))
    return clocks[t.choose("clock", "Which clock?", [Choice(name, name) for name in clocks])]


@command("rename clock", needs=_a_clock, reach="story")
def rename_clock(t: Turn) -> CommandResult:
    """Give a clock another name."""
    campaign, clock = t.campaign, _pick(t)
    name, boxes = _ask_name(t, clock.name), tracks.marked(campaign, clock, campaign.nobody)
    tracks.forget(campaign, clock)
    clock.name = name
    tracks.set_marked(campaign, clock, campaign.nobody, boxes)
    return _told(t, clock)


@command("remove clock", needs=_a_clock, reach="story", risk="ends")
def remove_clock(t: Turn) -> CommandResult:
    """Put away a clock that has run out, or no longer matters."""
    t.campaign.clocks.remove(clock := _pick(t))
    tracks.forget(t.campaign, clock)
    return plain_result("Clocks", "Removed", clock.name, "undo")
