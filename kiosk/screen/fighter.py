"""One fighter's tile on the board, with as much as its height allows."""

from pygame import Rect

from kiosk.art.text import Font
from kiosk.dialog.reply import Combatant
from kiosk.rules.wounds import Stage
from kiosk.screen import dice, theme
from kiosk.screen.canvas import Canvas, cut_left, cut_right, cut_top
from kiosk.screen.facts import Fact, height_of, in_a_line, in_lines
from kiosk.screen.theme import Colour

LEAST_HEIGHT = 42
STAGES = tuple(stage.name.title() for stage in Stage)
_GROUNDS = (theme.PLATE, (50, 24, 24))


def pool_words(fighter: Combatant, brief: bool = False) -> str:
    if not fighter.pool:
        return ""
    count = (
        str(fighter.pool) if brief else "1 die," if fighter.pool == 1 else f"{fighter.pool} dice,"
    )
    return " · ".join((f"{count} {fighter.pool_name}".strip(", "), *fighter.reasons))


def draw_fighter(canvas: Canvas, fighter: Combatant, rect: Rect) -> None:
    m = canvas.m
    tall = rect.h / m.scale
    if fighter.out:
        canvas.plate(rect, theme.GROUND, theme.RULE)
    else:
        canvas.plate(rect, _GROUNDS[fighter.side])
    inner = rect.inflate(-m.px(12 if tall < 140 else 24), -m.px(min(14, max(0, tall - 56) / 6)))
    if tall >= 190:
        _spacious(canvas, fighter, inner)
        return
    size = min(25, max(17, tall * 0.28))
    small = m.font("sans", min(18, max(13, tall * 0.21 if tall >= 60 else tall * 0.29)))
    head = cut_top(inner, m.font("serif-bold", size).height)
    _track(canvas, fighter, cut_right(head, head.h * 13 // 5))
    cut_right(head, m.px(6))
    stance = m.font("sans-bold", min(20, size - 2))
    room = Rect(head.centerx, head.y, head.w // 2, head.h)
    cut_right(head, canvas.line(stance, fighter.stance, room, _ink(fighter), "right") + m.px(8))
    strip = cut_top(inner, small.height)
    roomy = inner.h >= small.height
    if not roomy:
        _facing(canvas, fighter, head, small)
    _name(canvas, fighter, head, size)
    # With no room for them all, only the dice that counted.
    _rolled(canvas, fighter, strip, every=roomy)
    if roomy:
        _facing(canvas, fighter, strip, small)
    facts = [("roll", pool_words(fighter, not roomy), theme.PARCHMENT), _note(fighter)]
    if roomy:
        in_a_line(canvas, [*facts, _seals(fighter)], strip, small)
        in_lines(canvas, _terms(fighter), inner, small)
    else:
        in_a_line(canvas, [*facts, _seals(fighter), *_terms(fighter)], strip, small)


def _spacious(canvas: Canvas, fighter: Combatant, inner: Rect) -> None:
    m = canvas.m
    _name(canvas, fighter, cut_top(inner, m.px(40)), 31)
    strip = cut_top(inner, m.px(46))
    _rolled(canvas, fighter, strip)
    canvas.line(m.font("sans-bold", 28), fighter.stance, strip, _ink(fighter))
    strip = cut_top(inner, m.px(32))
    _track(canvas, fighter, cut_left(strip, m.px(108)))
    cut_left(strip, m.px(8))
    _facing(canvas, fighter, strip, m.font("sans", 18))
    hurt = theme.EMBER if fighter.wounds else theme.FADED
    canvas.line(m.font("serif-bold", 22), STAGES[fighter.wounds], strip, hurt)
    canvas.rule(inner.x, inner.right, cut_top(inner, m.px(11)).centery)
    facts = [("roll", pool_words(fighter), theme.PARCHMENT), _note(fighter), *_terms(fighter, True)]
    facts = [fact for fact in (*facts, _seals(fighter)) if fact[1]]
    fonts = [m.body("sans", 20), m.font("sans", 18), m.font("sans", 16), m.font("sans", 15)]
    fitting = (font for font in fonts if height_of(facts, font, inner.w) <= inner.h)
    in_lines(canvas, facts, inner, next(fitting, fonts[-1]))


def _note(fighter: Combatant) -> Fact:
    return "lozenge", fighter.note, theme.GOLD


def _seals(fighter: Combatant) -> Fact:
    return "seal", ", ".join(f"Seal {number}" for number in fighter.seals), theme.EMBER


def _facing(canvas: Canvas, fighter: Combatant, strip: Rect, font: Font) -> None:
    """Takes its room from the right of the strip."""
    if facing := ", ".join(map(str, fighter.faces)):
        rect = cut_right(strip, min(strip.w // 2, font.width(facing) + font.size * 7 // 4))
        cut_right(strip, canvas.m.px(6))
        rect.inflate_ip(0, font.height - rect.h)
        in_a_line(canvas, [("versus", facing, theme.PARCHMENT)], rect, font)


def _ink(fighter: Combatant) -> Colour:
    return theme.FADED if fighter.out else theme.GOLD


def _terms(fighter: Combatant, named: bool = False) -> list[Fact]:
    facts = [
        ("stakes", fighter.stakes and "Stakes: " * named + fighter.stakes, theme.PARCHMENT),
        *(("binding", "Binding: " * named + binding, theme.FADED) for binding in fighter.bindings),
    ]
    return [fact for fact in facts if fact[1]]


def _name(canvas: Canvas, fighter: Combatant, strip: Rect, size: float) -> None:
    """One side's numbers are on gold discs, the other's on red squares."""
    badge = cut_left(strip, strip.h).inflate(-strip.h // 9, -strip.h // 9)
    cut_left(strip, canvas.m.px(6))
    if fighter.side:
        canvas.plate(badge, theme.WAX, radius=2)
    else:
        canvas.icon("disc", badge.center, badge.h, theme.GOLD)
    digits = Font("sans-bold", badge.h * (72 if fighter.number < 10 else 62) // 100)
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


def _rolled(canvas: Canvas, fighter: Combatant, strip: Rect, every: bool = True) -> None:
    """The last Exchange's dice. They take their room from the right of the strip."""
    rolled = [die for die in fighter.dice if every or die.role != "plain"]
    size = min(strip.h * 15 // 16, strip.w // 2 // max(1, len(rolled)))
    for place, die in reversed(list(enumerate(rolled))):
        slot = cut_right(strip, size + size // 7)
        if size < canvas.m.px(28):
            canvas.stamp(dice.sprite(die, size), slot.center)
        else:
            dice.draw(canvas, die, slot.center, size, place + fighter.number)
    cut_right(strip, canvas.m.px(4))
