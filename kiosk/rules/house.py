"""The rulings that a table may switch."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HouseRules:
    """The four switches. The defaults are the kiosk's rulings."""

    plain_ones: bool = False
    """A result of 1 is a failure however many dice were rolled."""
    spiral: bool = True
    """A third active Desperate Deal brings the Final Bargain."""
    single_stage_wounds: bool = False
    """Every Wound marks one stage."""
    ties_need_press: bool = False
    """A tie wounds only when one of the two Pressed."""


STANDARD = HouseRules()
