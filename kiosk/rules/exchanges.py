"""The resolution of one Exchange, for a duel or a melee."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Literal

from kiosk.rules.dice import RuleError, checked, highest_odds
from kiosk.rules.house import STANDARD, HouseRules
from kiosk.rules.lineup import Lineup, Stance
from kiosk.rules.rolls import Difficulty
from kiosk.rules.wounds import Stage

Party = tuple[str, ...]


class Quality(StrEnum):
    """A win by one, by two, or by three or more."""

    PYRRHIC = "pyrrhic"
    COSTLY = "costly"
    DECISIVE = "decisive"


@dataclass(frozen=True)
class Clash:
    """One comparison. `winners` has the higher die; in a tie the two are in name order."""

    winners: Party
    losers: Party
    high: int
    low: int

    @property
    def quality(self) -> Quality | None:
        """None for a tie."""
        margin = self.high - self.low
        return list(Quality)[min(margin, 3) - 1] if margin else None


@dataclass(frozen=True)
class Wound:
    """Stages dealt to `fighter`. `by` is empty for a tie."""

    fighter: str
    stages: int
    by: Party = ()


@dataclass(frozen=True)
class Decision:
    """Something that the table must settle before the Exchange can end.

    `target`: which beaten foe to wound. `lead`: who in a group takes its Wound.
    `decisive`: `stakes`, or else `wound` or `advantage`.
    """

    kind: Literal["target", "lead", "decisive"]
    party: Party
    options: tuple[str, ...]


@dataclass(frozen=True)
class Resolution:
    """An Exchange's effects. While `undecided` is not empty, each took its last option."""

    clashes: tuple[Clash, ...]
    wounds: tuple[Wound, ...]
    tracks: Mapping[str, int]
    """Every fighter's Wound track afterwards."""
    advantage: frozenset[str]
    stakes: frozenset[str]
    """Those who chose their Stakes on a Decisive win."""
    benefit: frozenset[str]
    """Those whose Collective Violence reached 7."""
    undecided: tuple[Decision, ...]


def wound_stages(quality: Quality, loser: Stance, house: HouseRules = STANDARD) -> int:
    """The stages that a win in Press marks. No other win wounds."""
    if house.single_stage_wounds:
        return 1
    guarded = loser in (Stance.HOLD, Stance.SHIELD)
    return max(1, list(Quality).index(quality) + 1 - guarded)


def resolve_exchange(
    lineup: Lineup,
    highest: Mapping[str, int],
    choices: Mapping[Decision, str] | None = None,
    house: HouseRules = STANDARD,
) -> Resolution:
    """Resolve an Exchange from the highest natural die of each fighter who rolls.

    If the result has `undecided`, put the first to the table, add the answer to `choices`,
    and call again.
    """
    return _Exchange(lineup, highest, choices or {}, house).resolve()


def exchange_odds(
    mine: int,
    theirs: int,
    my_difficulty: Difficulty = Difficulty.NORMAL,
    their_difficulty: Difficulty = Difficulty.NORMAL,
) -> tuple[Fraction, Fraction, Fraction]:
    """The exact chances to win, tie and lose with pools of these sizes."""
    odds = [Fraction(0)] * 3
    for my_die, my_chance in highest_odds(mine).items():
        for their_die, their_chance in highest_odds(theirs).items():
            margin = my_difficulty.apply(my_die) - their_difficulty.apply(their_die)
            odds[(margin <= 0) + (margin < 0)] += my_chance * their_chance
    return odds[0], odds[1], odds[2]


class _Exchange:
    """The working state of `resolve_exchange`."""

    def __init__(
        self,
        lineup: Lineup,
        highest: Mapping[str, int],
        choices: Mapping[Decision, str],
        house: HouseRules,
    ) -> None:
        self.lineup, self.choices, self.house = lineup, choices, house
        self.dice: dict[str, int] = {}
        for fighter in lineup.rolling:
            if fighter.name not in highest:
                raise RuleError(f"{fighter.name} has not rolled.")
            natural = checked(highest[fighter.name])
            self.dice[fighter.name] = Difficulty(fighter.difficulty).apply(natural)
        self.groups = {tuple(sorted(group.members)): group for group in lineup.collectives}
        self.undecided: list[Decision] = []
        self.wounds: list[Wound] = []
        self.advantage: set[str] = set()
        self.stakes: set[str] = set()

    def resolve(self) -> Resolution:
        clashes = self._clashes()
        won: dict[Party, list[Clash]] = {}
        for clash in clashes:
            if clash.quality:
                won.setdefault(clash.winners, []).append(clash)
        # A fighter strikes once in an Exchange, so skip the solo wins of a winning group.
        spent = {(name,) for party in won if party in self.groups for name in party}
        for party in sorted(won.keys() - spent):
            self._win(party, won[party])
        self._grind([clash for clash in clashes if not clash.quality])

        tracks = {fighter.name: fighter.wounds for fighter in self.lineup.fighters}
        for wound in self.wounds:
            tracks[wound.fighter] = min(int(Stage.FALLEN), tracks[wound.fighter] + wound.stages)
        standing = {name for name, track in tracks.items() if track < Stage.FALLEN}
        sevens = (party for party in self.groups if self._best(party) == 6)
        return Resolution(
            clashes,
            tuple(self.wounds),
            tracks,
            advantage=frozenset(self.advantage & standing),
            stakes=frozenset(self.stakes if standing else ()),
            benefit=frozenset(name for party in sevens for name in party),
            undecided=tuple(dict.fromkeys(self.undecided)),
        )

    def _clashes(self) -> tuple[Clash, ...]:
        met = {tuple(sorted((self._party(a, b), self._party(b, a)))) for a, b in self.lineup.pairs}
        clashes = []
        for pair in sorted(met):
            high, low = sorted(pair, key=self._die, reverse=True)
            clashes.append(Clash(high, low, self._die(high), self._die(low)))
        return tuple(clashes)

    def _party(self, name: str, against: str) -> Party:
        for party, group in self.groups.items():
            if name in party and self.lineup.defender(group.foe) == against:
                return party
        return (name,)

    def _best(self, party: Party) -> int:
        return max(self.dice[name] for name in party)

    def _die(self, party: Party) -> int:
        return min(6, self._best(party) + (party in self.groups))

    def _stance(self, party: Party) -> Stance:
        return self.lineup[party[0]].stance

    def _win(self, party: Party, clashes: list[Clash]) -> None:
        if self._stance(party) == Stance.MANEUVER:
            decisive = any(clash.quality is Quality.DECISIVE for clash in clashes)
            if not (decisive and self._takes_stakes(party, "advantage")):
                self.advantage.update(party)
        elif self._stance(party) == Stance.PRESS:
            clash = self._target(party, clashes)
            assert clash.quality
            if not (clash.quality is Quality.DECISIVE and self._takes_stakes(party, "wound")):
                stages = wound_stages(clash.quality, self._stance(clash.losers), self.house)
                self.wounds.append(Wound(self._lead(clash.losers), stages, party))

    def _takes_stakes(self, party: Party, otherwise: str) -> bool:
        taken = self._decide(Decision("decisive", party, ("stakes", otherwise))) == "stakes"
        if taken:
            self.stakes.update(party)
        return taken

    def _target(self, party: Party, clashes: list[Clash]) -> Clash:
        declared = self.lineup[party[0]].target
        for clash in clashes:
            if declared and self.lineup.defender(declared) in clash.losers:
                return clash
        beaten = {clash.losers[0]: clash for clash in clashes}
        return beaten[self._decide(Decision("target", party, tuple(sorted(beaten))))]

    def _lead(self, party: Party) -> str:
        group = self.groups.get(party)
        if group and group.lead:
            return group.lead
        best = tuple(name for name in party if self.dice[name] == self._best(party))
        return self._decide(Decision("lead", party, best))

    def _grind(self, ties: list[Clash]) -> None:
        hurt: set[str] = set()
        for tie in ties:
            parties = (tie.winners, tie.losers)
            if not self.house.ties_need_press or Stance.PRESS in map(self._stance, parties):
                hurt.update(map(self._lead, parties))
        self.wounds += [Wound(name, 1) for name in sorted(hurt)]

    def _decide(self, decision: Decision) -> str:
        if len(decision.options) > 1 and decision not in self.choices:
            self.undecided.append(decision)
        choice = self.choices.get(decision, decision.options[-1])
        if choice not in decision.options:
            raise RuleError(f"The choice is {' or '.join(decision.options)}, not {choice}.")
        return choice
