"""How to fold a sealed slip. The numbers match those printed on its fold lines."""

from kiosk.config.printer_settings import SealStyle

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


def style_for(candidates: int, chosen: SealStyle) -> SealStyle:
    """A GM's one text has no rivals to make tabs of."""
    return chosen if candidates == 3 else "packet"
