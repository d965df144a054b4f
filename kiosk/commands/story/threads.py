"""Loose ends."""

from kiosk.commands.story import suggestions
from kiosk.common.wording import numbered
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign
from kiosk.game.story import Thread
from kiosk.messages.reply import Card, Row


def open_thread(t: Turn, words: str) -> CommandResult:
    thread = t.campaign.add_thread(words)
    t.journal("thread", "A thread opens: {thread}", thread=thread)
    return plain_result("Threads", f"Thread {thread.number}", words)


@command("new thread", "add a thread", tail="thread", secretly="secret thread", aside=True)
def new_thread(t: Turn) -> CommandResult:
    """Note a loose end, for the Interrupt to bring back."""
    t.card = Card("Threads", "A loose end")
    offered = suggestions.some("threads", len(t.campaign.threads))
    return open_thread(t, t.text("thread", "What is left hanging?", offered, None))


def a_thread(campaign: Campaign) -> str | None:
    return None if campaign.open_threads else "No thread is open."


def pick_thread(t: Turn) -> Thread:
    return t.pick("thread", "Which thread?", t.campaign.open_threads, lambda e: (e.words, ""))


@command("close thread", "close thread {thread}", needs=a_thread)
def close_thread(t: Turn) -> CommandResult:
    """Tie off a thread. “Close thread two” picks it at once."""
    thread = pick_thread(t)
    t.card = Card("Threads", "Tied off", thread.words)
    thread.ending = t.text(
        "ending", "How did it end?", suggestions.some("thread endings"), needed=False
    )
    thread.closed = True
    t.journal("thread", "A thread closes: {thread}", {"Ending": thread.ending}, thread=thread)
    return plain_result("Threads", "Closed", thread.words)


@command("read my threads", "read threads", read_only=True)
def read_threads(t: Turn) -> CommandResult:
    """Hear the open threads, by number."""
    threads = t.campaign.open_threads
    if not threads:
        return plain_result("Threads", "No loose ends", "Say new thread to note one.")
    rows = tuple(Row(str(each.number), each.words) for each in threads)
    items = numbered((each.number, each.words) for each in threads)
    return CommandResult(Card("Open threads", rows=rows), "", items=items)
