"""Printing on request, the print queue, and printing a seal again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from kiosk.commands.contracts.character_sheet import seal_of
from kiosk.common.wording import capital, count, listing, sentences, shorten
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.campaign import Campaign
from kiosk.messages.reply import Card, Row, Seal, Slip, SlipKind
from kiosk.packs.prepared import Name, own_list, prepared_list
from kiosk.store.print_queue import AGAIN, RELEASE, Job, JobState

_TITLE = "The printer"
_STATES: dict[JobState, str] = {
    "waiting": "waiting for the printer",
    "sending": "printing now",
    "doubtful": "perhaps cut short",
    "held": "waiting for you to look away",
}
_WARNING = "Look away from the printer: a sealed slip comes out face up."
_FOLD = "Fold the slip on its marks, unread."


def _slip(job: Job) -> Slip:
    try:
        return msgspec.json.decode(job.slip, type=Slip)
    except msgspec.DecodeError:
        return Slip("card", Card("Damaged slip"))


def _seal(job: Job) -> Seal | None:
    return _slip(job).card.seal if job.sealed else None


def _jobs(t: Turn, state: JobState) -> list[Job]:
    return [job for job in t.store.jobs.in_state(state) if may_ask_for(t, job)]


def may_ask_for(view: CampaignView, job: Job) -> bool:
    """The queue serves every campaign, but guests may print only their own seals."""
    if not (view.settings.kiosk.guest and job.sealed):
        return True
    campaign = view.campaign
    if seal := _seal(job):
        return seal.vault_row in map(campaign.vault_row, campaign.seals())
    return bool(set(_slip(job).hidden) & {each.row for each in campaign.secrets})


def drop_queued(t: Turn, vault_row: int) -> None:
    """Take a seal's unprinted slips out of the queue."""
    for job in t.store.jobs.in_state("waiting", "doubtful", "held"):
        if (queued := _seal(job)) and queued.vault_row == vault_row:
            t.store.jobs.remove(job.id)


def _name(job: Job) -> str:
    if seal := _seal(job):
        return f"Seal {seal.number}"
    card = _slip(job).card
    title = card.title.partition(" · ")[0] or capital(job.kind)
    return shorten(f"{title}: {card.verdict}" if card.verdict else title)


def _rows(jobs: Sequence[Job]) -> tuple[Row, ...]:
    return tuple(Row(_name(job), capital(_STATES[job.state])) for job in jobs)


def _warned(t: Turn, seal: Seal | None) -> bool:
    t.unlock()
    t.card = Card(_TITLE, "Look away", _WARNING, seal=seal)
    return t.confirm("Print it now?", preface=_WARNING)


def _journal_reprint(t: Turn, seal: Seal) -> None:
    t.skip_undo = True  # paper cannot be taken back, so `undo` leaves this in the journal
    pattern = f"Seal {seal.number}, of {{patron}}, is printed again. Nothing is rolled."
    t.journal("deal", pattern, result={"seal": seal.number, "reprinted": True}, patron=seal.patron)


@command("print queue", "show the print queue", read_only=True)
def print_queue(t: Turn) -> CommandResult:
    """See the slips that have not printed yet."""
    jobs = t.store.jobs.all()
    states = [job.state for job in jobs]
    result: dict[str, object] = {state: states.count(state) for state in _STATES}
    if not jobs:
        return CommandResult(Card(_TITLE, "Nothing waits"), "No slip is waiting.", result=result)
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
    return CommandResult(card, sentences(capital(tally)), result=result, offers=offers)


@command("clear the print queue", "clear print queue", aside=True)
def clear_queue(t: Turn) -> CommandResult:
    """Throw away the slips that have not printed. Every seal stays safe."""
    jobs = t.store.jobs.in_state("waiting", "doubtful", "held")
    if not jobs:
        raise Refusal("No slip is waiting.")
    slips = count(len(jobs), "slip")
    t.card = Card(_TITLE, capital(slips), rows=_rows(jobs))
    if not t.confirm(f"Throw away {slips}?"):
        return plain_result(_TITLE, "Kept")
    for job in jobs:
        t.store.jobs.remove(job.id)
    if any(job.sealed for job in jobs):
        return plain_result(
            _TITLE, "Cleared", "Every seal is safe, and can be reprinted.", "reprint seal"
        )
    return plain_result(_TITLE, "Cleared")


@command(AGAIN, aside=True, reach="gm")
def print_again(t: Turn) -> CommandResult:
    """Send again a slip that the printer may have cut short."""
    jobs = _jobs(t, "doubtful")
    if not jobs:
        raise Refusal("No slip was cut short. For another copy of the last one, say print that.")
    job = t.pick("slip", "Which slip?", jobs, lambda job: (_name(job), ""))
    seal = _seal(job)
    if job.sealed and not _warned(t, seal):
        return plain_result(_TITLE, "Not printed", "It stays in the queue.")
    if seal:
        _journal_reprint(t, seal)
    t.store.jobs.move(job.id, "doubtful", "waiting")
    more = AGAIN if len(jobs) > 1 else ""
    return plain_result(_TITLE, "Printing again", _FOLD if seal else _name(job), more)


@command(RELEASE, aside=True, reach="gm")
def release(t: Turn) -> CommandResult:
    """Print a sealed slip that was delayed, once everyone has looked away."""
    jobs = _jobs(t, "held")
    if not jobs:
        raise Refusal("No sealed slip is waiting. For another copy of one, say reprint seal.")
    job = t.pick("slip", "Which seal?", jobs, lambda job: (_name(job), ""))
    if not _warned(t, _seal(job)):
        return plain_result(_TITLE, "Not printed", "It stays in the queue.")
    t.store.jobs.move(job.id, "held", "waiting")
    return plain_result(_TITLE, "Printing", _FOLD, RELEASE if len(jobs) > 1 else "")


class _Sealed(NamedTuple):
    """A seal that could be printed again."""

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
def reprint_seal(t: Turn) -> CommandResult:
    """Print a lost sealed slip again, with the same secret. The journal notes it."""
    _, kind, seal = t.pick("seal", "Which seal?", list(_seals(t.campaign)), _describe)
    if not _warned(t, seal):
        return plain_result(_TITLE, "Not printed")
    drop_queued(t, seal.vault_row)
    t.print(kind, Card(seal=seal))
    _journal_reprint(t, seal)
    detail = sentences("It holds the same secret", _FOLD)
    card = Card(_TITLE, "Printing again", detail, seal=seal)
    return CommandResult(card, sentences(card.verdict, detail), result={"seal": seal.number})


@command("print test page", "test page", aside=True)
def print_test_page(t: Turn) -> CommandResult:
    """Print a ruler, to check the printer's settings."""
    t.print("test", Card("Test page"))
    return plain_result(_TITLE, "Test page", "Hold a ruler to it: the marks should agree.")


_LISTS: dict[Name, str] = {"bindings": "Bindings", "escape-clauses": "Escape Clauses"}


@command("print that", "print this", read_only=True, echoes=True, reach="play")
def print_that(t: Turn) -> CommandResult:
    """Print the last answer: the Oracle's, a Reckoning, a fight's outcome, anything."""
    last = t.seat.last
    if last is None:
        raise Refusal("There is nothing to print yet.")
    slip = t.seat.last_slip or Slip("card", last.card)
    t.print(slip.kind, slip.card)
    return CommandResult(last.card, "Printing.", offers=last.offers)


@command(
    "print prepared lists",
    needs=lambda campaign: None if campaign.table else "That is for a GM. Say table mode.",
)
def print_prepared_lists(t: Turn) -> CommandResult:
    """Print the kiosk's numbered Bindings and Escape Clauses, for the GM to keep."""
    rows: list[Row] = []
    for name, heading in _LISTS.items():
        # A GM's own list is a secret, and a printed card may be shown on the screen.
        if not own_list(t.folders, name):
            entries = enumerate(prepared_list(t.folders, name), 1)
            rows += [Row(heading), *(Row(str(n), words) for n, words in entries)]
    if not rows:
        raise Refusal("Both lists are your own files, which the kiosk never shows.")
    t.print("card", Card("For the GM", "Prepared lists", rows=tuple(rows)))
    return CommandResult(
        Card("For the GM", "Prepared lists", "Keep this slip out of sight."), "Printing."
    )
