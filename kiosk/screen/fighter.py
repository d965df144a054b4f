"""One fighter's tile on the board, with as much as its height allows."""

from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from kiosk.art.text import Font
from kiosk.messages.reply import Combatant, Die
from kiosk.rules.wounds import Stage
from kiosk.screen import die_faces, theme
from kiosk.screen.canvas import Canvas, Metrics, cut_left, cut_right, cut_top
from kiosk.screen.facts import Fact, height_of, in_a_line, in_lines, width_of
from kiosk.screen.lettering import QuickFont

LEAST_HEIGHT = 40
SPACIOUS_HEIGHT = 190
_INSET = 14
STAGES = tuple(stage.name.title() for stage in Stage)
_GROUNDS = (theme.PLATE, (50, 24, 24))


def pool_words(fighter: Combatant, brief: bool = False) -> str:
    if not fighter.pool:
        return ""
    count = (
        str(fighter.pool) if brief else "1 die," if fighter.pool == 1 else f"{fighter.pool} dice,"
    )
    return " · ".join((f"{count} {fighter.pool_name}".strip(", "), *fighter.reasons))


class Type(NamedTuple):
    """The fonts and spacing for a column of tiles, chosen from their average height."""

    size: float  # of the name
    head: int
    small: Font
    padding: int
    crowded: bool

    @classmethod
    def for_height(cls, m: Metrics, height: int) -> "Type":
        tall = height / m.scale
        size = min(25, max(17, tall * 0.28))
        small = m.font("sans", min(17, max(13, tall * 0.215)))
        padding = m.px(min(10, max(0, tall - 56) / 7))
        return cls(size, m.font("serif-bold", size).height, small, padding, tall < 84)


def arrangements(fighter: Combatant) -> list[tuple[list[Fact], list[Fact]]]:
    """Ways to share the facts between the line under the name and the rest, the tightest first."""
    brief = ("roll", pool_words(fighter, brief=True), theme.PARCHMENT)
    full = ("roll", pool_words(fighter), theme.PARCHMENT)
    bare = ("roll", pool_words(replace(fighter, reasons=())), theme.PARCHMENT)
    asides = ("lozenge", " · ".join(filter(None, (*fighter.reasons, fighter.note))), theme.GOLD)
    note, seals, terms = _note(fighter), _seals(fighter), _terms(fighter)
    ways = [
        ([brief, note, seals, *terms], []),
        ([brief, note, seals], terms),
        ([full, note, seals], terms),
        ([bare, seals], [asides, *terms]),
    ]
    return [([f for f in first if f[1]], [f for f in rest if f[1]]) for first, rest in ways]


def _first_line(fighter: Combatant, type_: Type, width: int) -> int:
    """The room that the line under the name has, beside the dice and who is faced."""
    taken = len(_counted(fighter, type_)) * (type_.small.height * 15 // 14) + type_.small.size // 3
    if fighter.faces and not type_.crowded:
        taken += width_of([_versus(fighter)], type_.small) + type_.small.size
    return width - taken


def _whole(fighter: Combatant, type_: Type, width: int) -> dict[int, tuple[list[Fact], list[Fact]]]:
    """The arrangements that cut no text short, keyed by how many lines each takes."""
    font, room = type_.small, _first_line(fighter, type_, width)
    ways = arrangements(fighter)
    fitting = [way for way in ways[:-1] if 0 < width_of(way[0], font) <= room] or ways[-1:]
    last = fitting[-1]
    abreast = {2: last} if 0 < width_of(last[1], font) <= width else {}
    return abreast | {1 + height_of(way[1], font, width) // font.height: way for way in fitting}


def share_heights(m: Metrics, fighters: list[Combatant], lane: Rect, type_: Type) -> list[int]:
    """Each tile's height. A fighter with more to show, such as a Binding, gets more lines."""
    fixed, line = type_.head + type_.padding, type_.small.height
    width = lane.w - m.px(_INSET)
    wants = [sorted(_whole(each, type_, width)) for each in fighters]
    lines, spare = [1] * len(fighters), (lane.h - len(fighters) * (fixed + line)) // line
    for wanted in ([each[0] for each in wants], [each[-1] for each in wants]):
        while spare > 0 and (short := [n for n, has in enumerate(lines) if has < wanted[n]]):
            lines[
                min(short, key=lambda n: (fighters[n].out, not fighters[n].bindings, lines[n]))
            ] += 1
            spare -= 1
    extra = (lane.h - sum(fixed + line * count for count in lines)) // len(fighters)
    return [fixed + line * count + extra for count in lines]


def draw_fighter(canvas: Canvas, fighter: Combatant, rect: Rect, type_: Type | None) -> None:
    """Draw one tile. With no `type_`, it has the spacious layout."""
    m = canvas.m
    if fighter.out:
        fighter = replace(fighter, stance="")
        canvas.plate(rect, theme.GROUND, theme.RULE)
    else:
        canvas.plate(rect, _GROUNDS[fighter.side])
    if type_ is None:
        _spacious(canvas, fighter, rect.inflate(-m.px(24), -m.px(14)))
        return
    inner, small = rect.inflate(-m.px(_INSET), -type_.padding), type_.small
    head = cut_top(inner, type_.head)
    _track(canvas, fighter, cut_right(head, head.h * 13 // 5))
    cut_right(head, m.px(6))
    stance = m.font("sans-bold", min(20, type_.size - 2))
    room = Rect(head.centerx, head.y, head.w // 2, head.h)
    cut_right(head, canvas.line(stance, fighter.stance, room, theme.GOLD, "right") + m.px(8))
    lines = max(1, inner.h // small.height)
    whole, ways = _whole(fighter, type_, inner.w), arrangements(fighter)
    fitting = [count for count in whole if count <= lines]
    cramped = ways[0] if lines == 1 else ways[1] if lines <= len(ways[-1][1]) else whole[min(whole)]
    first, rest = whole[max(fitting)] if fitting else cramped
    strip = cut_top(inner, small.height)
    _rolled(canvas, replace(fighter, dice=_counted(fighter, type_)), strip)
    _facing(canvas, fighter, head if type_.crowded else strip, small)
    _name(canvas, fighter, head, type_.size)
    in_a_line(canvas, first, strip, small)
    in_lines(canvas, rest, inner, small)


def _counted(fighter: Combatant, type_: Type) -> tuple[Die, ...]:
    """The dice to show. A crowded tile leaves out the dropped ones."""
    return tuple(die for die in fighter.dice if die.role != "plain" or not type_.crowded)


def _versus(fighter: Combatant) -> Fact:
    return "versus", ", ".join(map(str, fighter.faces)), theme.PARCHMENT


def _spacious(canvas: Canvas, fighter: Combatant, inner: Rect) -> None:
    m = canvas.m
    _name(canvas, fighter, cut_top(inner, m.px(40)), 31)
    strip = cut_top(inner, m.px(46))
    _rolled(canvas, fighter, strip)
    canvas.line(m.font("sans-bold", 28), fighter.stance, strip, theme.GOLD)
    strip = cut_top(inner, m.px(32))
    _track(canvas, fighter, cut_left(strip, m.px(108)))
    cut_left(strip, m.px(8))
    _facing(canvas, fighter, strip, m.font("sans", 18))
    hurt = theme.EMBER if fighter.wounds else theme.FADED
    canvas.line(m.font("serif-bold", 22), STAGES[fighter.wounds], strip, hurt)
    canvas.rule(inner.x, inner.right, cut_top(inner, m.px(11)).centery)
    facts = [("roll", pool_words(fighter), theme.PARCHMENT), _note(fighter), *_terms(fighter, True)]
    facts = [fact for fact in (*facts, _seals(fighter)) if fact[1]]
    fonts = [m.body("sans", 18), m.font("sans", 18), m.font("sans", 16), m.font("sans", 15)]
    fitting = (font for font in fonts if height_of(facts, font, inner.w) <= inner.h)
    in_lines(canvas, facts, inner, next(fitting, fonts[-1]))


def _note(fighter: Combatant) -> Fact:
    return "lozenge", fighter.note, theme.GOLD


def _seals(fighter: Combatant) -> Fact:
    return "seal", ", ".join(f"Seal {number}" for number in fighter.seals), theme.EMBER


def _facing(canvas: Canvas, fighter: Combatant, strip: Rect, font: Font) -> None:
    """Draw whom the fighter faces, cutting its room from the right of `strip`."""
    if fighter.faces:
        rect = cut_right(strip, min(strip.w // 2, width_of([_versus(fighter)], font) + 2))
        cut_right(strip, canvas.m.px(6))
        rect.inflate_ip(0, font.height - rect.h)
        in_a_line(canvas, [_versus(fighter)], rect, font)


def _terms(fighter: Combatant, named: bool = False) -> list[Fact]:
    facts = [
        ("stakes", fighter.stakes and "Stakes: " * named + fighter.stakes, theme.PARCHMENT),
        *(("binding", "Binding: " * named + binding, theme.FADED) for binding in fighter.bindings),
    ]
    return [fact for fact in facts if fact[1]]


def _name(canvas: Canvas, fighter: Combatant, strip: Rect, size: float) -> None:
    """Draw the number and name. One side's numbers are on gold discs, the other's on red."""
    badge = cut_left(strip, strip.h).inflate(-strip.h // 9, -strip.h // 9)
    cut_left(strip, canvas.m.px(6))
    if fighter.side:
        canvas.plate(badge, theme.WAX, radius=2)
    else:
        canvas.icon("disc", badge.center, badge.h, theme.GOLD)
    digits = QuickFont("sans-bold", badge.h * (72 if fighter.number < 10 else 62) // 100)
    colour = theme.PARCHMENT if fighter.side else theme.INK
    canvas.line(digits, str(fighter.number), badge.inflate(badge.w, 0), colour, "centre")
    fonts = [canvas.m.font("serif-bold", max(15, size * share)) for share in (1, 0.86, 0.72)]
    font = next((each for each in fonts if each.width(fighter.name) <= strip.w), fonts[-1])
    width = canvas.line(font, fighter.name, strip, theme.FADED if fighter.out else theme.PARCHMENT)
    if fighter.out:
        canvas.rule(strip.x, strip.x + width, strip.centery + canvas.m.px(1), theme.FADED)


def _track(canvas: Canvas, fighter: Combatant, strip: Rect) -> None:
    """A drop of blood for each stage marked, and a dot for each still to come."""
    step = strip.w // 4
    for stage in range(4):
        centre = cut_left(strip, step).center
        if stage < fighter.wounds:
            canvas.icon("drop", centre, step * 11 // 10, (240, 72, 62))
        else:
            canvas.icon("ok", (centre[0], centre[1] + step // 6), step // 2, theme.BRASS)


def _rolled(canvas: Canvas, fighter: Combatant, strip: Rect) -> None:
    """The last Exchange's dice. They take their room from the right of the strip."""
    size = min(strip.h * 15 // 16, strip.w // 2 // max(1, len(fighter.dice)))
    for place, die in reversed(list(enumerate(fighter.dice))):
        slot = cut_right(strip, size + size // 7)
        if size < canvas.m.px(28):
            canvas.stamp(die_faces.sprite(die, size), slot.center)
        else:
            die_faces.draw(canvas, die, slot.center, size, place + fighter.number)
    cut_right(strip, canvas.m.px(4))
