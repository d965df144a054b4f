"""The folding instructions. The numbered fold lines are in sealed_picture and sealed_text."""

from kiosk.common.config.printer_settings import SealStyle

FOLDING_STEPS: dict[SealStyle, tuple[str, ...]] = {
    "packet": (
        "Fold the pattern in, over the small print. Don’t read it.",
        "Fold both back, behind the seal.",
        "Wrap the top flap round the back.",
    ),
    "tabs": (
        "Fold each pattern in, over its small print. Don’t read it.",
        "Fold each pair back, behind the Binding above it.",
    ),
}
SHEET_STEPS = (
    "Fold the foot in, so that the print faces itself.",
    "Fold it all back, behind the title.",
)


def style_for(candidates: int, chosen: SealStyle) -> SealStyle:
    """The style to print in. Tabs need three candidates, so a GM's secret is always a packet."""
    return chosen if candidates == 3 else "packet"
