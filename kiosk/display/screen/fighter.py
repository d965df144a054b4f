"""One fighter: as a tile among others, or in full."""

from pygame import Rect

from kiosk.display.screen import die_faces, theme
from kiosk.display.screen.canvas import Canvas, cut_left, cut_right, cut_top
from kiosk.display.screen.facts import Fact, height_of, in_a_line, in_lines, width_of
from kiosk.display.screen.tiles import GROUNDS, Tile, draw_name, draw_wounds
from kiosk.messages.reply import Combatant
from kiosk.rules.wounds import Stage

LEAST_IN_FULL = 170  # the height that it takes
STAGES = tuple(stage.name.title() for stage in Stage)


def pool_words(fighter: Combatant) -> str:
    if not fighter.pool:
        return ""
    count = "1 die," if fighter.pool == 1 else f"{fighter.pool} dice,"
    return " · ".join((f"{count} {fighter.pool_name}", *fighter.reasons))


def tile(fighter: Combatant, stakes: bool = False, bare: bool = False) -> Tile:
    """A `bare` one has only its first line."""
    plain = fighter.pool_name == "Mundane"
    pool = f"{fighter.pool}{'' if plain else ' ' + fighter.pool_name}" * bool(fighter.pool)
    tags = [
        _versus(fighter),
        ("roll", pool, theme.PARCHMENT),
        *(("lozenge", each, theme.GOLD) for each in (*fighter.reasons, fighter.note)),
        _seals(fighter),
        *(("box", each.brief, theme.PARCHMENT) for each in fighter.tracks if each.marked),
    ]
    terms = [("binding", each, theme.PARCHMENT) for each in fighter.bindings]
    terms += [("stakes", fighter.stakes, theme.FADED)] * stakes
    if bare or fighter.out:
        tags, terms = [("lozenge", fighter.note, theme.GOLD)] * (not bare), []
    return Tile(
        fighter.name,
        fighter.wounds,
        _filled(tags),
        _filled(terms),
        "" if fighter.out else fighter.stance,
        fighter.number,
        fighter.side,
        fighter.out,
    )


def draw_in_full(canvas: Canvas, fighter: Combatant, rect: Rect) -> None:
    m = canvas.m
    canvas.plate(rect, *((theme.GROUND, theme.RULE) if fighter.out else (GROUNDS[fighter.side],)))
    inner = rect.inflate(-m.px(24), -m.px(10))
    strip = cut_top(inner, m.px(44))
    _rolled(canvas, fighter, strip)
    fonts = [m.font("serif-bold", size) for size in (34, 28, 22)]
    room = strip.w - m.px(44)
    font = next((each for each in fonts if each.width(fighter.name) <= room), fonts[-1])
    draw_name(canvas, tile(fighter), strip, font)
    strip = cut_top(inner, m.px(32))
    draw_wounds(canvas, fighter.wounds, cut_right(strip, m.px(84)))
    stance = "" if fighter.out else fighter.stance
    cut_left(strip, canvas.line(m.font("sans-bold", 24), stance, strip, theme.GOLD) + m.px(10))
    if fighter.faces:
        font = m.font("sans", 20)
        faced = cut_left(strip, min(strip.w // 2, width_of([_versus(fighter)], font) + 2))
        in_a_line(canvas, [_versus(fighter)], faced.inflate(0, font.height - faced.h), font)
    hurt = theme.EMBER if fighter.wounds else theme.FADED
    cut_right(strip, m.px(6))
    canvas.line(m.font("serif-bold", 21), STAGES[fighter.wounds], strip, hurt, "right")
    canvas.rule(inner.x, inner.right, cut_top(inner, m.px(9)).centery)
    facts = _filled(
        [
            *(("binding", each, theme.PARCHMENT) for each in fighter.bindings),
            _seals(fighter),
            ("roll", pool_words(fighter), theme.PARCHMENT),
            ("box", " · ".join(each.words for each in fighter.tracks), theme.PARCHMENT),
            ("lozenge", fighter.note, theme.GOLD),
            ("stakes", fighter.stakes and f"Stakes: {fighter.stakes}", theme.FADED),
        ]
    )
    fonts = [m.body("sans", 24), *(m.font("sans", size) for size in (24, 22, 20, 18, 16, 15))]
    fitting = (font for font in fonts if height_of(facts, font, inner.w) <= inner.h)
    in_lines(canvas, facts, inner, next(fitting, fonts[-1]))


def _filled(facts: list[Fact]) -> tuple[Fact, ...]:
    return tuple(fact for fact in facts if fact[1])


def _versus(fighter: Combatant) -> Fact:
    return "versus", ", ".join(map(str, fighter.faces)), theme.PARCHMENT


def _seals(fighter: Combatant) -> Fact:
    return "seal", ", ".join(f"Seal {number}" for number in fighter.seals), theme.EMBER


def _rolled(canvas: Canvas, fighter: Combatant, strip: Rect) -> None:
    """The last Exchange's dice. They take their room from the right of the strip."""
    size = min(strip.h * 15 // 16, strip.w * 2 // 5 // max(1, len(fighter.dice)))
    for place, die in reversed(list(enumerate(fighter.dice))):
        slot = cut_right(strip, size + size // 7)
        if size < canvas.m.px(28):
            canvas.stamp(die_faces.sprite(die, size), slot.center)
        else:
            die_faces.draw(canvas, die, slot.center, size, place + fighter.number)
    cut_right(strip, canvas.m.px(4))
