"""A pack's words for opening and closing a session."""

from collections.abc import Sequence

from kiosk.common.wording import sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import OPENED, Campaign
from kiosk.game.events import Note
from kiosk.game.pack import Ritual
from kiosk.messages.reply import Card, Choice

_ANSWERED = (
    Choice("on", "Go on", words=("next", "done", "okay")),
    Choice("write", "Write the answer down", words=("write",)),
)


def go_round(t: Turn, rituals: Sequence[Ritual], title: str) -> str:
    """Put each question to its players. Returns what is still to be said to all."""
    campaign, waiting = t.campaign, ""
    cast = campaign.cast if campaign.table and campaign.cast else [campaign.hero]
    for n, ritual in enumerate(rituals):
        if ritual.to == "all":
            waiting = sentences(waiting, ritual.say)
            continue
        for who in cast if ritual.to == "each" else [cast[(campaign.session - 1) % len(cast)]]:
            prompt = f"{who.name}: {ritual.say}" if len(cast) > 1 else ritual.say
            t.card, key = Card(title, who.name if who.id else "", waiting), f"ritual {n}.{who.id}"
            chosen = t.choose(key, prompt, _ANSWERED, "on", aloud="none", preface=waiting)
            if chosen == "write" and (words := t.text(f"{key} answer", prompt)):
                t.record(Note(f"{ritual.say} {words}"), by=[who])
            waiting = ""
    return waiting


def _an_opening(campaign: Campaign) -> str | None:
    return None if campaign.pack.opening else "A session begins when you play. Say recap."


@command("open session", "open the session", needs=_an_opening)
def open_session(t: Turn) -> CommandResult:
    """Hear the pack's opening words, and answer its questions."""
    campaign = t.campaign
    words = go_round(t, campaign.pack.opening, campaign.pack.name)
    campaign.used[OPENED] = "session"
    verdict = f"Session {campaign.session} begins"
    card = Card(campaign.pack.name, verdict, words)
    offers = hints("previously", "" if campaign.scene else "new scene")
    return CommandResult(card, sentences(words, verdict), offers=offers)
