"""How a sealed slip is put together, the same in picture and in text.

Each secret lies between two folds. The lower one, folded in, lays a pattern on its face. The
upper one, folded back, lays other print behind it. The secret is never last, so a slip that is
torn off too early leaves only pattern in the printer.
"""

from kiosk.common.config.printer_settings import SealStyle
from kiosk.messages.reply import Seal, Slip
from kiosk.printing.layout import gm_sheet
from kiosk.printing.layout.folding import FOLDING_STEPS, style_for
from kiosk.printing.layout.sealed_picture import PicturePanels
from kiosk.printing.layout.sealed_text import TextPanels
from kiosk.store.vault import Secret

BINDS, DOES_NOT_BIND = "It binds.", "It does not bind."

# Each verdict starts at another place in its line, so that the odd one out does not stand out.
_TABS = (("One", 0.25), ("Two", 0.0), ("Three", 0.13))


def seal_of(slip: Slip) -> Seal:
    if slip.hidden:
        return Seal(0, "")  # a GM's sheet has no sigil or pattern to draw from it
    if slip.card.seal is None:
        raise ValueError(f"a {slip.kind} slip needs a seal")
    return slip.card.seal


def title_of(slip: Slip) -> str:
    return "Escape Clause" if slip.kind == "sealed-escape" else "Sealed Binding"


def lay_out(
    slip: Slip, secret: Secret, style: SealStyle, panels: PicturePanels | TextPanels
) -> None:
    if slip.hidden:
        gm_sheet.lay_out(slip, secret, panels)
        return
    style = style_for(len(secret.candidates), style)
    panels.steps(FOLDING_STEPS[style])
    if style == "packet":
        panels.fold(3, inward=False)
        panels.packet(title_of(slip), secret.text, secret.candidates)
        return
    panels.cover(title_of(slip))
    for index, (numeral, lead) in enumerate(_TABS):
        verdict = BINDS if index == secret.index else DOES_NOT_BIND
        panels.tab(
            f"Binding {numeral}", secret.candidates[index], verdict, (BINDS, DOES_NOT_BIND), lead
        )
