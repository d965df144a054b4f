"""The Wound track and its healing."""

from enum import IntEnum, StrEnum

from kiosk.rules.dice import RuleError


class Stage(IntEnum):
    """The last stage marked on a Wound track."""

    UNHURT = 0
    BLOODIED = 1
    STAGGERED = 2
    BROKEN = 3
    FALLEN = 4


class Care(StrEnum):
    """What is done for a Wound. `GRANT` is a healing Grant that rolled a partial or better."""

    SCENE = "scene"
    DAY = "day"
    GRANT = "grant"
    LONG = "long"
    SURVIVAL = "survival"


_CURES = {
    Stage.UNHURT: ((), "There is no Wound to heal."),
    Stage.BLOODIED: (
        (Care.SCENE, Care.DAY, Care.GRANT, Care.LONG),
        "Bloodied needs a scene's rest or a healing Grant.",
    ),
    Stage.STAGGERED: (
        (Care.DAY, Care.GRANT, Care.LONG),
        "Staggered needs a day's rest or a healing Grant.",
    ),
    Stage.BROKEN: ((Care.LONG,), "Broken never heals at once. It needs long care."),
    Stage.FALLEN: ((Care.SURVIVAL,), "The Fallen must first survive, and then return Broken."),
}


def heal(stage: int, care: Care) -> Stage:
    """The stage after healing, one lower. Raises `RuleError` if this care is not enough."""
    cures, rule = _CURES[Stage(stage)]
    if care not in cures:
        raise RuleError(rule)
    return Stage(stage - 1)
