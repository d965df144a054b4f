"""A stored fight, joined to the characters in it and read as a line-up for the rules."""

from collections import Counter
from dataclasses import replace

from kiosk import rules
from kiosk.common.wording import does, listing
from kiosk.game import tracks
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character, Track
from kiosk.game.contracts import Contract
from kiosk.game.fights import STAKES, Fight, Fighter
from kiosk.rules import Action, Decision, HouseRules, Quality, Resolution, Stage, Stance


class Melee:
    """A Fight together with its Campaign. It serves for any fight: a duel is a melee of two."""

    def __init__(self, campaign: Campaign, fight: Fight) -> None:
        self.campaign, self.fight = campaign, fight

    def character(self, fighter: Fighter) -> Character | None:
        return self.campaign.character(fighter.character) if fighter.character else None

    def holder(self, fighter: Fighter) -> Character | None:
        """Whose Contracts a fighter uses: their character's, or `campaign.nobody`'s.

        The second is for the first fighter, when that is a player with no character.
        """
        first = fighter is self.fight.fighters[0] and fighter.player
        return self.character(fighter) or (self.campaign.nobody if first else None)

    def track(self, fighter: Fighter) -> Track:
        return (self.character(fighter) or fighter).track

    def contract(self, fighter: Fighter) -> Contract | None:
        """The Contract that the declared action draws on or breaks."""
        holder = self.holder(fighter)
        usable = holder.contracts_for(fighter.action) if holder else []
        return next((each for each in usable if each.id == fighter.contract), None)

    def stands(self, fighter: Fighter) -> bool:
        return not fighter.gone and self.track(fighter).wounds < Stage.FALLEN

    def standing(self, side: int | None = None) -> list[Fighter]:
        return [f for f in self.fight.fighters if self.stands(f) and side in (None, f.side)]

    @property
    def you(self) -> Fighter:
        """The active character if they are still fighting, or else the first of the players."""
        return max(
            self.fight.fighters,
            key=lambda f: (f.player, self.stands(f), f.character == self.campaign.hero.id),
        )

    def stakes_taken(self) -> str:
        names = sorted(self.fight[each].name for each in self.fight.takers)
        taken = does(names[0], "takes") if len(names) == 1 else f"{listing(names)} take"
        return f"{taken} the Stakes"

    def resolve(self, choices: dict[Decision, str], house: HouseRules) -> Resolution:
        """The Exchange whose dice are down. It does not land on one who has struck a Deal since."""
        fight, lineup = self.fight, self.lineup()
        highest = {each.name: max(each.dice) for each in fight.fighters if each.dice}
        needs = {each.name: each.need for each in fight.fighters if each.need}
        while True:
            found = rules.resolve_exchange(lineup, highest, choices, house)
            moot = {d: d.options[-1] for d in found.undecided if _is_moot(d, found, needs)}
            if not moot:
                break
            choices = choices | moot
        return replace(
            found,
            wounds=tuple(each for each in found.wounds if each.fighter not in needs),
            tracks={**found.tracks, **{name: lineup[name].wounds for name in needs}},
            stakes=found.stakes | {name for name, need in needs.items() if need == STAKES},
        )

    def lineup(self) -> rules.Lineup:
        """Raises RuleError if what has been declared is impossible."""
        fight = self.fight
        return rules.Lineup(
            tuple(self._declared(fighter) for fighter in fight.fighters),
            tuple((fight[a].name, fight[b].name) for a, b in fight.engagements),
            tuple(
                rules.Collective(
                    tuple(fight[member].name for member in group.members),
                    fight[group.foe].name,
                    self._name(group.lead),
                )
                for group in fight.groups
            ),
        )

    def pair_off(self, fighters: list[Fighter]) -> None:
        """Engage each of these fighters who has no foe with the enemy who has the fewest."""
        fight = self.fight
        for fighter in fighters:
            enemies = self.standing(1 - fighter.side)
            if enemies and self.stands(fighter) and not fight.facing(fighter.id):
                fight.engage(fighter.id, min(enemies, key=lambda f: len(fight.facing(f.id))).id)

    def tidy(self) -> list[str]:
        """Drop declarations that are no longer possible. Returns what to tell the players."""
        fight, news = self.fight, []
        engaged = [fighter for fighter in fight.fighters if fight.facing(fighter.id)]
        for fighter in fight.fighters:
            if not self.stands(fighter):
                fight.disengage(fighter.id)
            ally = fight[fighter.shields] if fighter.shields else None
            if ally and not (self.stands(fighter) and self.stands(ally)):
                fighter.stance, fighter.shields = Stance.HOLD, None
            if self._severed(fighter):
                fighter.action, fighter.contract = Action.MUNDANE, None
                news.append(f"{fighter.name}: that Contract has ended, so the pool is mundane.")
        self.pair_off(engaged)
        self.prune_groups()
        return news

    def prune_groups(self) -> None:
        """Remove members who no longer face their group's foe, and groups of fewer than two."""
        fight = self.fight
        for group in fight.groups:
            group.members = [each for each in group.members if group.foe in fight.facing(each)]
            group.lead = group.lead if group.lead in group.members else None
        fight.groups = [group for group in fight.groups if len(group.members) > 1]

    def _severed(self, fighter: Fighter) -> bool:
        needs_contract = fighter.character and fighter.action is not Action.MUNDANE
        return bool(needs_contract) and self.contract(fighter) is None

    def _name(self, number: int | None) -> str | None:
        return self.fight[number].name if number else None

    def _declared(self, fighter: Fighter) -> rules.Fighter:
        character = self.character(fighter)
        owed = character.burden(self.contract(fighter)) if character else Counter()
        holder, holding = self.holder(fighter), self.fight.holding.get(fighter.id, [])
        return rules.Fighter(
            fighter.name,
            fighter.side,
            fighter.stance,
            fighter.action,
            fighter.difficulty,
            wounds=self.track(fighter).wounds,
            tithes=owed["tithe"],
            frayings=owed["fraying"],
            advantage=fighter.advantage,
            # Dice already rolled still count, even if their Reckoning severed the Contract.
            severed=self._severed(fighter) and not self.fight.cast,
            player=fighter.player,
            shields=self._name(fighter.shields),
            target=self._name(fighter.target),
            effects=tracks.effects(self.campaign, holder, fighter.action, holding)
            if holder
            else (),
        )


def beaten_by(winner: str, resolution: Resolution) -> set[str]:
    """Those whom this fighter beat decisively."""
    decisive = (each for each in resolution.clashes if each.quality is Quality.DECISIVE)
    return {name for each in decisive if winner in each.winners for name in each.losers}


def _is_moot(decision: Decision, resolution: Resolution, needs: dict[str, str]) -> bool:
    beaten = beaten_by(decision.party[0], resolution)
    return decision.kind == "decisive" and beaten <= needs.keys()
