"""The rules of Bound as pure functions. Only the standard library is imported.

Functions take the faces that were rolled, so dice from a table and from `Dice` read alike.

>>> read_roll([2, 5, 3]).outcome
<Outcome.SUCCESS: 'success'>
>>> ask_oracle(Likelihood.UNLIKELY, 6).opportunity
True
>>> spark(3, 5)
'Threshold'

The names in `__all__` are public. The submodules are internal.
"""

from kiosk.rules.dice import FACES, Dice, RuleError
from kiosk.rules.exchanges import (
    Clash,
    Decision,
    Quality,
    Resolution,
    Wound,
    exchange_odds,
    resolve_exchange,
    wound_stages,
)
from kiosk.rules.house import HouseRules
from kiosk.rules.lineup import Collective, Fighter, Lineup, Stance
from kiosk.rules.pools import Action, Cause, DiceEffect, Modifier, Pool, pool_for
from kiosk.rules.rolls import (
    Difficulty,
    Outcome,
    Reckoning,
    Roll,
    outcome_odds,
    read_reckoning,
    read_roll,
    reckoning_follows,
    reckoning_odds,
)
from kiosk.rules.solo import (
    SPARK_WORDS,
    Answer,
    Disposition,
    Likelihood,
    ask_oracle,
    hidden_candidate,
    interrupt_due,
    interrupts,
    read_disposition,
    spark,
)
from kiosk.rules.wounds import Care, Stage, heal

__all__ = [
    "FACES",
    "SPARK_WORDS",
    "Action",
    "Answer",
    "Care",
    "Cause",
    "Clash",
    "Collective",
    "Decision",
    "Dice",
    "DiceEffect",
    "Difficulty",
    "Disposition",
    "Fighter",
    "HouseRules",
    "Likelihood",
    "Lineup",
    "Modifier",
    "Outcome",
    "Pool",
    "Quality",
    "Reckoning",
    "Resolution",
    "Roll",
    "RuleError",
    "Stage",
    "Stance",
    "Wound",
    "ask_oracle",
    "exchange_odds",
    "heal",
    "hidden_candidate",
    "interrupt_due",
    "interrupts",
    "outcome_odds",
    "pool_for",
    "read_disposition",
    "read_reckoning",
    "read_roll",
    "reckoning_follows",
    "reckoning_odds",
    "resolve_exchange",
    "spark",
    "wound_stages",
]
