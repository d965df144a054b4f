"""Replies of every shape, short and at the limits of their text, and a way to draw them."""

import os

import pygame
from msgspec.structs import replace

from kiosk.display.panel import Panel
from kiosk.display.screen.compose import draw
from kiosk.display.screen.frame_state import FrameState
from kiosk.messages.reply import (
    Blow,
    Board,
    Card,
    Choice,
    Combatant,
    Die,
    Member,
    Offer,
    Question,
    Reply,
    Row,
    Seal,
    StatusBar,
)

SIZES = [(480, 320), (800, 480), (1280, 720), (1920, 1080), (480, 800), (320, 480)]
_PROSE = (
    "Never cross running water after the evening bell unless somebody who owes you is watching "
)
TEXT = (_PROSE * 6)[:496] + " end"
NAME = "Wilhelmina Marguerite Ashworth-Montmorency of the Low Marshes"[:60]
BINDINGS = (
    "You shall not refuse passage to anyone who pays.",
    "You shall not tell a lie, or let a debt go unrecorded.",
    "You shall not harm someone whose bread you have eaten.",
    "You shall not kill what is not fleeing or fighting.",
)
BLOW = Blow("Mara Quill beats Guard 5", "Costly, 5 to 3", "Guard 5 is Staggered: two stages.")
STANDING = StatusBar("The Salt Road", "Mara Quill", "Scene 4", ("Tithe", "Seal 3"))
CROWDED = StatusBar(
    NAME, NAME, "Scene 140", ("Tithe ×3", "Fraying ×2", "Staggered", *["Seal 12"] * 6)
)
MENU = (
    Offer("The Oracle", offers=(Offer("Likely", "oracle likely", "Yes on 3 or more."),)),
    *(
        Offer(f"Command {n}", f"command {n}", f"Does thing {n}, and says so." * 3)
        for n in range(14)
    ),
)


def fighter(number, side, long=False):
    return Combatant(
        number,
        NAME if long else ("Mara Quill", "The Tollkeeper", "Brother Ash", "Hound")[number % 4 - 1],
        side,
        TEXT if long else "Get across the bridge",
        ("Press", "Hold", "Maneuver", "Shield 2")[number % 4 - 1],
        number % 4,
        2 + number % 2,
        "Hard Grey" if long else ("Mundane", "Grant")[number % 2],
        ("Staggered −1", "Tithe −1", "Advantage +1")[: 3 if long else number % 3 // 2],
        (number + 1 if number % 2 else number - 1,),
        (TEXT, TEXT) if long else ("Never strike first",) * (number % 2),
        (3,) * (number == 1),
        (Die(5), Die(2, "plain"), Die(3, "arbiter"))[: 2 + number % 2],
        "Collective, lead" if long else "",
        out=number == 7,
    )


def fight(count, long=False, sides=None):
    fighters = tuple(fighter(n + 1, sides[n] if sides else n % 2, long) for n in range(count))
    verdict, detail = (
        (f"{NAME} wins", TEXT) if long else ("Costly win", "The Tollkeeper is Staggered.")
    )
    return Card("The Edge", verdict, detail, board=Board(3, fighters))


def party(count, long=False):
    members = (
        Member(
            NAME if long else f"Player {n}",
            n % 5,
            (TEXT, TEXT) if long else (BINDINGS[n % 4],),
            ("Tithe ×2", "Fraying")[: n % 3],
            (3, 12)[: n % 3],
        )
        for n in range(count)
    )
    return Card("The party", detail=TEXT if long else "The docks.", party=tuple(members))


def four_against_three(**board):
    ours = (replace(fighter(n, 0), bindings=(BINDINGS[n - 1],), reasons=()) for n in range(1, 5))
    theirs = (replace(fighter(n, 1), name=f"Guard {n}", bindings=(), out=False) for n in (5, 6, 7))
    return Card("Exchange 3", "The fight", board=Board(3, (*ours, *theirs), **board))


def choices(*labels, note=""):
    return tuple(Choice(label.lower(), label, note) for label in labels)


def replies():
    roll = Card(
        "Roll · Grey",
        "Success",
        "The Arbiter Die is higher: a Tithe.",
        "good",
        (Die(5), Die(2, "plain"), Die(6, "arbiter"), Die(3, "reckoning")),
    )
    seal = Card(
        "Desperate Deal", "Sealed", "It is done.", seal=Seal(3, "The Ferryman", "Mara Quill")
    )
    sparks = Card("Deal", "Shadow · Oath", dice=(Die(1), Die(6)) * 2, emblems=("Shadow", "Oath"))
    rows = (
        Row("The Ferryman"),
        Row("Grant", "Walk on water"),
        Row("Grey", "Old words", struck=True),
    )
    longest = Card(
        NAME,
        TEXT,
        TEXT,
        "bad",
        roll.dice,
        (Row(NAME), *[Row(NAME, TEXT)] * 3),
        (),
        Seal(12, NAME, NAME),
    )
    likelihoods = choices("Almost certain", "Likely", "Even odds", "Unlikely", "Remote", note="50%")
    text = Question(
        "harsh", "A harsh Binding?", "text", choices(_PROSE, "Never sleep twice in one bed")
    )
    many = tuple(Choice(str(n), f"{n} {TEXT}"[:500], NAME) for n in range(12))
    decisive = Question("decisive", "Which?", choices=choices("Stakes", "Wound", note="It ends."))
    long_melee = fight(12, True)
    shapes = {
        "empty": (Card(), None),
        "oracle": (
            Card("The Oracle · Likely", "Yes", "And an opportunity.", "good", (Die(6),)),
            None,
        ),
        "roll": (roll, None),
        "spark": (Card("Spark", "Threshold", dice=(Die(3), Die(5)), emblems=("Threshold",)), None),
        "sealed": (seal, None),
        "broken": (
            replace(seal, verdict="It binds", seal=replace(seal.seal, broken=True), tone="bad"),
            None,
        ),
        "ledger": (Card("Character", "Mara Quill", rows=rows), None),
        "long ledger": (Card("Journal", rows=rows * 9), None),
        "longest": (longest, None),
        "other scripts": (Card("Ωμέγα", "Жанна", "שלום עולם 名前 " + "W" * 200), None),
        "choice": (
            Card("The Oracle"),
            Question("odds", "How likely?", "choice", likelihoods, "even odds"),
        ),
        "die": (
            roll,
            Question(
                "die",
                "What did you roll?",
                "die",
                choices(*"123456"),
                hint="Skip lets the kiosk roll.",
            ),
        ),
        "text": (sparks, text),
        "editing": (roll, replace(text, current=TEXT, limit=500)),
        "secret": (Card("Deal"), Question("binding", "The hidden Binding?", "secret", count=12)),
        "longest question": (
            longest,
            Question("which", f"What does {NAME} want of {NAME}?", "text", many, hint=_PROSE),
        ),
        "duel": (fight(2), None),
        "duel asks": (fight(2), decisive),
        "duel writes": (fight(2), text),
        "longest duel": (fight(2, True), decisive),
        "melee 5": (fight(5), None),
        "melee 8": (fight(8), None),
        "melee 12": (fight(12), None),
        "longest melee": (fight(12, True), decisive),
        "four against three": (four_against_three(), None),
        "acting": (four_against_three(acting=2), decisive),
        "longest acting": (
            replace(long_melee, board=replace(long_melee.board, acting=1)),
            decisive,
        ),
        "clashes": (four_against_three(blows=(BLOW,) * 5), decisive),
        "longest clashes": (four_against_three(blows=(Blow(NAME * 2, NAME, TEXT),) * 9), None),
        "party 4": (party(4), None),
        "party 6": (party(6), None),
        "longest party": (party(9, True), decisive),
        "lock": (Card("Lock"), Question("lock", "GM, open the lock.", "lock")),
        "lopsided": (fight(12, sides=[0] + [1] * 11), None),
    }
    offers = (Offer("Again", "again"), Offer("Spark", "spark"))
    wordy = tuple(Offer(NAME, f"person {n}", NAME) for n in range(5))
    return {
        name: Reply("shape", "", card, question, offers=wordy, status_bar=CROWDED)
        if "longest" in name
        else Reply(
            "shape", "", card, question, offers=() if question else offers, status_bar=STANDING
        )
        for name, (card, question) in shapes.items()
    }


def panel_for(reply):
    panel = Panel(lambda: MENU)
    panel.show(reply)
    return panel


def render(panel, size, **scene):
    """Draw the panel's view as the loop does, with no window. Gives the canvas."""
    if not pygame.display.get_init() or not pygame.display.get_surface():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        pygame.display.set_mode((1, 1), depth=32)
    surface = pygame.Surface(size)
    panel.paginate(draw(surface, FrameState(panel.view, **scene)).pages)
    return draw(surface, FrameState(panel.view, **scene))


def contrast(one, other):
    """The WCAG 2 contrast ratio."""

    def luminance(colour):
        linear = [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


def faults(canvas):
    """Text that leaves the screen, has a contrast under 7:1, or lies on other text."""
    screen, found = canvas.surface.get_rect(), []
    written = [each for each in canvas.written if each.text.strip()]
    for each in written:
        if not screen.contains(each.rect):
            found.append(f"clipped {each}")
        if contrast(each.colour, each.ground) < 7:
            found.append(f"faint {each}")
    # A line's box has room above its capitals and below its descenders.
    boxes = [each.rect.inflate(0, -each.rect.h // 8) for each in written]
    for place, box in enumerate(boxes):
        found += [
            f"overlap {written[place]} {written[n]}" for n in box.collidelistall(boxes[:place])
        ]
    return found
