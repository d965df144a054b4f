"""Loose ends."""

from kiosk.dialog import suggestions
from kiosk.dialog.command import Phrases, Told, command, told
from kiosk.dialog.reply import Card, Row
from kiosk.dialog.turn import Turn
from kiosk.dialog.words import number, numbered, sentences
from kiosk.game.campaign import Campaign


def open_thread(t: Turn, words: str) -> Told:
    thread = t.campaign.add_thread(words)
    t.journal("thread", f"A thread opens: {sentences(words)}")
    return told("Threads", f"Thread {thread.number}", words)


@command("new thread", "add a thread", tail="thread", aside=True)
def new_thread(t: Turn) -> Told:
    """Note a loose end, for the Interrupt to bring back."""
    t.card = Card("Threads", "A loose end")
    offered = suggestions.some("threads", len(t.campaign.threads))
    return open_thread(t, t.text("thread", "What is left hanging?", offered, None))


def _a_thread(campaign: Campaign) -> str | None:
    return None if campaign.open_threads else "No thread is open."


def _by_number(t: Turn) -> Phrases:
    threads = t.campaign.open_threads
    return {f"close thread {number(each.number)}": {"thread": f"#{each.id}"} for each in threads}


@command("close thread", named=_by_number, needs=_a_thread)
def close_thread(t: Turn) -> Told:
    """Tie off a thread. “Close thread two” picks it at once."""
    thread = t.pick(
        "thread", "Which thread?", t.campaign.open_threads, lambda each: (each.words, "")
    )
    t.card = Card("Threads", "Tied off", thread.words)
    thread.ending = t.text("ending", "How did it end?", suggestions.some("thread endings"))
    thread.closed = True
    t.journal("thread", f"A thread closes: {sentences(thread.words)}", {"Ending": thread.ending})
    return told("Threads", "Closed", thread.words)


@command("read my threads", "read threads", glance=True)
def read_threads(t: Turn) -> Told:
    """Hear the open threads, by number."""
    threads = t.campaign.open_threads
    if not threads:
        return told("Threads", "No loose ends", "Say new thread to note one.")
    rows = tuple(Row(str(each.number), each.words) for each in threads)
    return Told(
        Card("Open threads", rows=rows), numbered((each.number, each.words) for each in threads)
    )
