"""The print queue, and printing a seal again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from kiosk.dialog.command import Told, command, hints, told
from kiosk.dialog.contracts import seal_of
from kiosk.dialog.reply import Card, Row, Seal, Slip, SlipKind
from kiosk.dialog.turn import Refusal, Turn
from kiosk.dialog.words import capital, count, listing, sentences, shorten
from kiosk.game.campaign import Campaign
from kiosk.store.jobs import Job, State

AGAIN, RELEASE = "print again", "print sealed slip"

_TITLE = "The printer"
_STATES: dict[State, str] = {
    "waiting": "waiting for the printer",
    "sending": "printing now",
    "doubtful": "perhaps cut short",
    "held": "waiting for you to look away",
}
_WARNING = "Look away from the printer: a sealed slip comes out face up."
_FOLD = "Fold the slip on its marks, unread."


def _card(job: Job) -> Card:
    try:
        return msgspec.json.decode(job.slip, type=Slip).card
    except msgspec.DecodeError:
        return Card("Damaged slip")


def _seal(job: Job) -> Seal | None:
    return _card(job).seal if job.sealed else None


def _jobs(t: Turn, state: State) -> list[Job]:
    """The queue serves every campaign, but guests may print only their own seals."""
    jobs, own = t.store.jobs.in_state(state), t.campaign.seals()
    if not t.settings.kiosk.guest:
        return jobs
    return [job for job in jobs if not job.sealed or ((seal := _seal(job)) and seal.number in own)]


def _name(job: Job) -> str:
    if seal := _seal(job):
        return f"Seal {seal.number}"
    card = _card(job)
    title = card.title.partition(" · ")[0] or capital(job.kind)
    return shorten(f"{title}: {card.verdict}" if card.verdict else title)


def _rows(jobs: Sequence[Job]) -> tuple[Row, ...]:
    return tuple(Row(_name(job), capital(_STATES[job.state])) for job in jobs)


def _warned(t: Turn, seal: Seal | None) -> bool:
    t.card = Card(_TITLE, "Look away", _WARNING, seal=seal)
    return t.confirm("Print it now?", preface=_WARNING)


def _journal_reprint(t: Turn, seal: Seal) -> None:
    t.stepless = True  # paper cannot be taken back, so `undo` leaves this in the journal
    text = f"Seal {seal.number}, of {seal.patron}, is printed again. Nothing is rolled."
    t.journal("deal", text, result={"seal": seal.number, "reprinted": True})


@command("print queue", "show the print queue", glance=True)
def print_queue(t: Turn) -> Told:
    """See the slips that have not printed yet."""
    jobs = t.store.jobs.all()
    states = [job.state for job in jobs]
    result: dict[str, object] = {state: states.count(state) for state in _STATES}
    if not jobs:
        return Told(Card(_TITLE, "Nothing waits"), "No slip is waiting.", result=result)
    tally = listing(
        f"{count(states.count(state), 'slip')} {words}"
        for state, words in _STATES.items()
        if state in states
    )
    offers = hints(
        RELEASE if "held" in states else "",
        AGAIN if "doubtful" in states else "",
        "clear the print queue",
    )
    card = Card(_TITLE, capital(count(len(jobs), "slip")), rows=_rows(jobs))
    return Told(card, sentences(capital(tally)), result=result, offers=offers)


@command("clear the print queue", "clear print queue", aside=True)
def clear_queue(t: Turn) -> Told:
    """Throw away the slips that have not printed. Every seal stays safe."""
    jobs = t.store.jobs.in_state("waiting", "doubtful", "held")
    if not jobs:
        raise Refusal("No slip is waiting.")
    slips = count(len(jobs), "slip")
    t.card = Card(_TITLE, capital(slips), rows=_rows(jobs))
    if not t.confirm(f"Throw away {slips}?"):
        return told(_TITLE, "Kept")
    for job in jobs:
        t.store.jobs.remove(job.id)
    if any(job.sealed for job in jobs):
        return told(_TITLE, "Cleared", "Every seal is safe, and can be reprinted.", "reprint seal")
    return told(_TITLE, "Cleared")


@command(AGAIN, aside=True)
def print_again(t: Turn) -> Told:
    """Send again a slip that the printer may have cut short."""
    jobs = _jobs(t, "doubtful")
    if not jobs:
        raise Refusal("No slip was cut short. For another copy of the last one, say print that.")
    job = t.pick("slip", "Which slip?", jobs, lambda job: (_name(job), ""))
    if seal := _seal(job):
        if not _warned(t, seal):
            return told(_TITLE, "Not printed", "It stays in the queue.")
        _journal_reprint(t, seal)
    t.store.jobs.move(job.id, "doubtful", "waiting")
    more = AGAIN if len(jobs) > 1 else ""
    return told(_TITLE, "Printing again", _FOLD if seal else _name(job), more)


@command(RELEASE, aside=True)
def release(t: Turn) -> Told:
    """Print a sealed slip that was delayed, once everyone has looked away."""
    jobs = _jobs(t, "held")
    if not jobs:
        raise Refusal("No sealed slip is waiting. For another copy of one, say reprint seal.")
    job = t.pick("slip", "Which seal?", jobs, lambda job: (_name(job), ""))
    if not _warned(t, _seal(job)):
        return told(_TITLE, "Not printed", "It stays in the queue.")
    t.store.jobs.move(job.id, "held", "waiting")
    return told(_TITLE, "Printing", _FOLD, RELEASE if len(jobs) > 1 else "")


class _Sealed(NamedTuple):
    id: int
    kind: SlipKind
    seal: Seal


def _seals(campaign: Campaign) -> Iterator[_Sealed]:
    for contract in campaign.contracts():
        if (deal := contract.deal) and not contract.ended:
            binding = seal_of(campaign, contract, deal.seal, deal.revealed)
            yield _Sealed(deal.seal, "sealed-binding", binding)
            if number := deal.escape_seal:
                yield _Sealed(number, "sealed-escape", seal_of(campaign, contract, number))


def _a_seal(campaign: Campaign) -> str | None:
    return None if any(_seals(campaign)) else "There is no Desperate Deal."


def _describe(sealed: _Sealed) -> tuple[str, str]:
    what = "Binding" if sealed.kind == "sealed-binding" else "Escape Clause"
    return f"{sealed.seal.patron}: {what}", f"Seal {sealed.id}"


@command("reprint seal", "reprint a seal", needs=_a_seal, aside=True)
def reprint_seal(t: Turn) -> Told:
    """Print a lost sealed slip again, with the same secret. The journal notes it."""
    _, kind, seal = t.pick("seal", "Which seal?", list(_seals(t.campaign)), _describe)
    if not _warned(t, seal):
        return told(_TITLE, "Not printed")
    for job in t.store.jobs.in_state("waiting", "doubtful", "held"):
        if (queued := _seal(job)) and queued.number == seal.number:
            t.store.jobs.remove(job.id)
    t.print(kind, Card(seal=seal))
    _journal_reprint(t, seal)
    detail = sentences("It holds the same secret", _FOLD)
    card = Card(_TITLE, "Printing again", detail, seal=seal)
    return Told(card, sentences(card.verdict, detail), result={"seal": seal.number})


@command("print test page", "test page", aside=True)
def print_test_page(t: Turn) -> Told:
    """Print a ruler, to check the printer's settings."""
    t.print("test", Card("Test page"))
    return told(_TITLE, "Test page", "Hold a ruler to it: the marks should agree.")
