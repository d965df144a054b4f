"""Every command, by menu. Typed input, the voice grammar, menus, help and docs all come from it."""

from kiosk.commands import preconditions, vocabulary
from kiosk.commands.contracts import (
    bargaining,
    deals,
    leaving,
    reading,
    reckonings,
    roster,
    seals,
    writing,
)
from kiosk.commands.dice import action_rolls, inspiration, oracle, plain_dice, table_rolls
from kiosk.commands.fight import (
    declarations,
    exchange,
    healing,
    muster,
    rescue,
    setup,
    stances,
    yielding,
)
from kiosk.commands.gm import lock, resealing, secrets, sheets
from kiosk.commands.next_steps import next_steps
from kiosk.commands.party import overview, rolls
from kiosk.commands.setting import boxes, moves, packs, prompts, rituals
from kiosk.commands.story import corrections, notes, people, recall, scenes, take_back, threads
from kiosk.commands.system import (
    campaign_menu,
    machine_menu,
    navigation,
    phone_menu,
    printing,
    settings_menu,
    speech_menu,
)
from kiosk.commands.system import help as help_menu
from kiosk.dialog.command_table import CommandTable, Menu

# A guest may play, but may not delete, look into other campaigns or change a setting.
MENUS = (
    Menu("Dice", oracle, action_rolls, table_rolls, plain_dice, inspiration),
    Menu("Party", overview, rolls),
    Menu("Setting", moves, boxes, prompts, rituals, packs),
    Menu("Scenes", scenes, threads),
    Menu("Characters", roster, reading, writing),
    Menu("Contracts", bargaining, reckonings, leaving),
    Menu("Desperate Deals", deals, seals),
    Menu("People", people),
    Menu(
        "Fight",
        exchange,
        stances,
        declarations,
        yielding,
        rescue,
        setup,
        muster,
        leads=preconditions.a_fight,
    ),
    Menu("Wounds", healing),
    Menu("Journal", notes, recall, take_back),
    Menu("GM", secrets, sheets, resealing, lock, phones="gm"),
    Menu("Corrections", corrections, phones="solo"),
    Menu("Campaigns", campaign_menu, guests=False, phones="gm"),
    Menu("Printing", printing, guests=False, phones="gm"),
    Menu("Voice", speech_menu, guests=False, phones="gm"),
    Menu("Phones", phone_menu, guests=False, phones="gm"),
    Menu("Kiosk", navigation, help_menu, settings_menu),
    Menu("Machine", machine_menu, guests=False, phones="none"),
)

COMMANDS = CommandTable(
    menus=MENUS,
    home=navigation.home,
    paused=navigation.PAUSED,
    next_steps=next_steps,
    slots=vocabulary.SLOTS,
    rules=vocabulary.RULES,
    name_slots=vocabulary.NAME_SLOTS,
    asked_for=("person", "thread", "table"),
    addressed=r"\W*oracle\b(?! of |['’]s)",  # but a patron may be the Oracle of Ash
    fight_needs=preconditions.IN_FIGHTS,
    keeps_words="note",
    last_words=frozenset(("press", "hold", "maneuver", "grant", "mundane", "grey")),
)
