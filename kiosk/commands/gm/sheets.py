"""The GM's secrets on paper. A slip carries only their rows; the spooler fetches the words."""

from kiosk.commands.gm.secrets import TITLE, a_secret
from kiosk.common.wording import sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.messages.reply import Card, Row

_WARNING = "Players, look away from the printer: the sheet comes out face up."


def proof_label(key: str) -> str:
    """What a form's secret answer is called."""
    labels = {"name": "Name", "binding": "Binding", "escape": "Escape Clause"}
    return labels.get(key.removeprefix("hidden "), "The words")


def _print(t: Turn, title: str, rows: list[tuple[str, int]]) -> CommandResult:
    t.card = Card(TITLE, "Look away", _WARNING)
    if not t.confirm("Print it now?", preface=_WARNING):
        return plain_result(TITLE, "Not printed")
    card = Card(title, detail=t.info.name, rows=tuple(Row(label) for label, _ in rows))
    t.print("sealed-sheet", card, (row for _, row in rows))
    return plain_result(TITLE, "Printing", "GM, fold it on its marks.")


@command(
    "print gm sheet",
    "print secrets",
    needs=lambda campaign: None if campaign.secret_foes else a_secret(campaign),
    aside=True,
)
def print_gm_sheet(t: Turn) -> CommandResult:
    """Print every secret and unmet foe, with its number, on a sheet that folds shut."""
    t.unlock()
    campaign = t.campaign
    rows = [(f"{s.number}. {campaign.gm_label(s)}", s.row) for s in campaign.secrets]
    for n, foe in enumerate(campaign.foes, 1):
        if foe in campaign.secret_foes:
            rows.append((f"Foe {n}", t.store.vault.keep_words(sentences(foe.name, foe.summary))))
    return _print(t, "The GM's sheet", rows)


@command("proofread", "print a proof", read_only=True, listed=False)
def proofread(t: Turn) -> CommandResult:
    """Print the secret that you are writing, to check it before it is sealed."""
    form = next((each for each in reversed(t.state.forms) if each.proof), None)
    if form is None:
        raise Refusal("No secret is being written.")
    if not form.is_fresh:
        t.unlock()
    return _print(t, "A proof", [(proof_label(key), row) for key, row in form.proof.items()])
