"""Marking and clearing the boxes of a setting's tracks."""

from collections.abc import Iterable
from typing import NamedTuple

from kiosk.common.wording import capital, count, listing, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game import tracks
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character
from kiosk.game.pack import DiceRule, Marks, PackTrack
from kiosk.game.world import Clock
from kiosk.messages.reply import Card, Choice, Gauge, Row, Tone
from kiosk.messages.request import AS
from kiosk.rules import Action

_POOLS = {Action.BINDING: "Binding", Action.GRANT: "Grant", Action.GREY: "Grey"}


class Marked(NamedTuple):
    """Where a track stands after a change, and what that brings."""

    track: PackTrack
    boxes: int
    whose: str  # empty unless there are several characters to tell apart
    news: str

    @property
    def name(self) -> str:
        return f"{self.whose}'s {self.track.name}" if self.whose else self.track.name

    @property
    def say(self) -> str:
        return sentences(f"{self.name}: {tracks.in_words(self.track, self.boxes)}", self.news)

    @property
    def row(self) -> Row:
        amount = tracks.in_words(self.track, self.boxes)
        return Row(self.name, sentences(amount, self.news) if self.news else amount)

    @property
    def result(self) -> dict[str, object]:
        return {
            "track": self.track.name,
            "boxes": self.boxes,
            "full": self.boxes == self.track.boxes,
        }


def gauges(campaign: Campaign, character: Character | None) -> tuple[Gauge, ...]:
    """A character's tracks or, with None, those of the table and the GM."""
    listed = tracks.own_tracks(campaign) if character else tracks.shared_tracks(campaign)
    who = character or campaign.nobody
    return tuple(Gauge(t.name, tracks.marked(campaign, t, who), t.boxes or 0) for t in listed)


def dice_in_words(dice: DiceRule) -> str:
    """Such as "Grant rolls gain one die"."""
    pools = listing(_POOLS.get(each, each.value) for each in dice.rolls) or "all"
    changes = [f"start from {count(dice.set, 'die', 'dice')}"] if dice.set else []
    if dice.add:
        changes.append(
            f"{'gain' if dice.add > 0 else 'lose'} {count(abs(dice.add), 'die', 'dice')}"
        )
    return f"{capital(pools)} rolls {'may ' * bool(dice.when)}{listing(changes)}"


def change(t: Turn, track: PackTrack, character: Character, by: int) -> Marked:
    """A full track announces its ending. People carry it out, never the kiosk."""
    campaign = t.campaign
    was = tracks.marked(campaign, track, character)
    boxes = min(max(was + by, 0), track.most)
    news = []
    for at in sorted(track.at, key=lambda each: each.boxes):
        if was < at.boxes <= boxes:
            news += [at.say, dice_in_words(at.dice) if at.dice else ""]
        elif boxes < at.boxes <= was and at.dice:
            news.append(f"No longer so: {dice_in_words(at.dice)}")
    if boxes == track.boxes and by > 0:
        news += [f"{track.name} is {'already ' * (was == boxes)}full", track.ending]
    own = track.owner == "character" and character.id and len(campaign.cast) > 1
    done = Marked(track, boxes, character.name if own else "", sentences(*news))
    if boxes != was:
        tracks.set_marked(campaign, track, character, boxes)
        who = [character] if done.whose else None
        t.journal("track", "{news}", result=done.result, by=who, news=done.say)
    return done


def apply(t: Turn, marks: Marks, characters: Iterable[Character]) -> list[Marked]:
    """On each of these characters, and once on a track that they share."""
    done, everyone = [], list(characters)
    for name, by in marks.items():
        track = t.campaign.pack.track_called(name)
        owners = everyone if track.owner == "character" else [t.campaign.nobody]
        done += [change(t, track, each, by) for each in owners]
    return done


def whose(t: Turn, chosen_by: str) -> Character:
    """A menu asks, at a table. A phrase is for the active character, or names one."""
    if t.campaign.has_party and chosen_by in t.form.given and AS not in t.answers:
        return t.member("who", "For whom?")
    return t.campaign.hero


def _a_track(campaign: Campaign) -> str | None:
    return None if campaign.tracks else "There is no clock or track. Say new clock, or use pack."


def _move_boxes(t: Turn, sign: int) -> CommandResult:
    listed = t.campaign.tracks
    t.card = Card("Tracks", "Mark" if sign > 0 else "Clear")
    if len(listed) == 1:
        t.answers.setdefault("track", listed[0].name)
    name = t.choose("track", "Which track?", [Choice(each.name, each.name) for each in listed])
    track = next(each for each in listed if each.name == name)
    if track.owner == "gm" and t.campaign.table:
        t.only_gm()
    who = whose(t, "track") if track.owner == "character" else t.campaign.nobody
    if (to := t.answers.get("to", "")).isdecimal():
        return tell_track(
            t, change(t, track, who, int(to) - tracks.marked(t.campaign, track, who)), who
        )
    amount = t.answers.get("count", "1")
    if not (by := int(amount) if amount.isdecimal() else 0):
        raise Refusal("Give a number of boxes, from one up.")
    return tell_track(t, change(t, track, who, sign * by), who)


def tell_track(t: Turn, done: Marked, who: Character) -> CommandResult:
    track, is_clock = done.track, isinstance(done.track, Clock)
    verdict = f"{track.name} {tracks.in_words(track, done.boxes)}"
    gauge = Gauge(track.name, done.boxes, track.boxes or 0, is_clock)
    title = done.whose or ("A clock" if is_clock else t.campaign.pack.name)
    tone: Tone = "bad" if done.boxes == track.boxes else "plain"
    card = Card(title, verdict, done.news, tone, boxes=gauge)
    t.slip("card", card)
    result = done.result | {"character": who.name if who.id else None}
    return CommandResult(card, done.say, result=result)


@command(
    "mark track", "mark a box", "mark [{count}] {track}", needs=_a_track, aside=True, personal=True
)
def mark_track(t: Turn) -> CommandResult:
    """Mark a box of a clock or a pack's track, as in “tick the fire” or “Wren marks two thirst”."""
    return _move_boxes(t, 1)


@command(
    "clear track",
    "clear a box",
    "clear [{count}|all {count=99}] {track}",
    needs=_a_track,
    aside=True,
    personal=True,
)
def clear_track(t: Turn) -> CommandResult:
    """Clear a box, as in “clear thirst” or “clear all thirst”."""
    return _move_boxes(t, -1)


@command("read tracks", "tracks", needs=_a_track, read_only=True)
def read_tracks(t: Turn) -> CommandResult:
    """Hear every clock and track, and the dice that moves have bought."""
    campaign, rows = t.campaign, []
    for track in (each for each in campaign.tracks if each.name == t.answers.get("track")):
        who = campaign.hero if track.owner == "character" else campaign.nobody
        return tell_track(t, Marked(track, tracks.marked(campaign, track, who), "", ""), who)
    for who in campaign.cast or [campaign.nobody]:
        own = [each.words for each in gauges(campaign, who)]
        bought = (b for b in campaign.boons if b.character == who.id)
        own += (f"{b.source}, for the {b.dice.until}: {dice_in_words(b.dice)}" for b in bought)
        rows += [Row(who.name, sentences(*own))] if own else []
    rows += (Row(each.name, each.amount) for each in gauges(campaign, None))
    card = Card(campaign.pack.name, "Tracks", rows=tuple(rows))
    items = tuple(f"{row.label}: {row.text}" for row in rows)
    result: dict[str, object] = {"tracks": tracks.as_facts(campaign)}
    return CommandResult(card, "", "", result, hints("mark track", "clear track"), items=items)
