"""The boxes of a setting's tracks, and what they and its moves do to a pool."""

from collections.abc import Collection, Iterator, Sequence

from kiosk.common.text import key
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character, debts_in_brief, stage_name
from kiosk.game.contracts import Contract
from kiosk.game.pack import DiceRule, PackTrack
from kiosk.rules import Action, DiceEffect, Pool

_SHARED = -1  # in place of a character's id


def own_tracks(campaign: Campaign) -> list[PackTrack]:
    """Those of which each character has one."""
    return [each for each in campaign.pack.track if each.owner == "character"]


def shared_tracks(campaign: Campaign) -> list[PackTrack]:
    """The table's and the GM's."""
    return [each for each in campaign.tracks if each.owner != "character"]


def marked(campaign: Campaign, track: PackTrack, character: Character) -> int:
    """A changed pack may have fewer boxes. Those past its end come back if it grows again."""
    return min(campaign.boxes.get(key(track.name), {}).get(_owner(track, character), 0), track.most)


def set_marked(campaign: Campaign, track: PackTrack, character: Character, boxes: int) -> None:
    campaign.boxes.setdefault(key(track.name), {})[_owner(track, character)] = boxes


def _owner(track: PackTrack, character: Character) -> int:
    return character.id if track.owner == "character" else _SHARED


def in_words(track: PackTrack, boxes: int) -> str:
    return f"{boxes} of {track.boxes}" if track.boxes else str(boxes)


def badges(campaign: Campaign, character: Character) -> list[str]:
    """All that they carry, in a word or two each."""
    wounds = [stage_name(character.track.wounds)] if character.track.wounds else []
    boxes = {each.name: marked(campaign, each, character) for each in own_tracks(campaign)}
    return [
        *debts_in_brief(character),
        *wounds,
        *(f"Seal {each}" for each in character.seals),
        *(f"{name} {n}" for name, n in boxes.items() if n),
    ]


def circumstances(campaign: Campaign, character: Character, action: Action) -> list[str]:
    """The yes-or-no questions on which this pool depends."""
    return [*{dice.when: None for _, dice in _changes(campaign, character, action) if dice.when}]


def effects(
    campaign: Campaign, character: Character, action: Action, holding: Collection[str] = ()
) -> tuple[DiceEffect, ...]:
    """`holding` are the circumstances that were answered with a yes."""
    changes = _changes(campaign, character, action)
    return tuple(dice.effect(name) for name, dice in changes if dice.when in ("", *holding))


def pool_of(
    campaign: Campaign,
    character: Character,
    action: Action,
    contract: Contract | None,
    holding: Collection[str] = (),
    more: Sequence[DiceEffect] = (),
) -> Pool:
    return character.pool(action, contract, (*effects(campaign, character, action, holding), *more))


def spend_boons(
    campaign: Campaign, character: Character, action: Action, holding: Collection[str]
) -> None:
    """Dice for the next roll wait for a roll that they change."""
    campaign.boons = [
        boon
        for boon in campaign.boons
        if (boon.character, boon.dice.until) != (character.id, "next roll")
        or not boon.dice.covers(action)
        or boon.dice.when not in ("", *holding)
    ]


def _changes(
    campaign: Campaign, character: Character, action: Action
) -> Iterator[tuple[str, DiceRule]]:
    for track in campaign.pack.track:
        for at in track.at:
            if (
                at.dice
                and at.dice.covers(action)
                and marked(campaign, track, character) >= at.boxes
            ):
                yield track.name, at.dice
    for boon in campaign.boons:
        if boon.character == character.id and boon.dice.covers(action):
            yield boon.source, boon.dice


def as_facts(campaign: Campaign) -> list[dict[str, object]]:
    """Every track as JSON gives it: one for each character, and then the shared ones."""
    holders = campaign.characters or [campaign.nobody]
    held = [(track, each) for each in holders for track in own_tracks(campaign)]
    held += [(track, campaign.nobody) for track in shared_tracks(campaign)]
    return [
        {
            "track": track.name,
            "owner": track.owner,
            "character": who.name if who.id else None,
            "boxes": marked(campaign, track, who),
            "of": track.boxes,
        }
        for track, who in held
    ]


def forget(campaign: Campaign, track: PackTrack) -> None:
    campaign.boxes.pop(key(track.name), None)
