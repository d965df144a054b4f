"""Every command, by menu. Typed input, the voice grammar, menus, help and docs all come from it."""

from kiosk.commands import preconditions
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
    sides,
    stances,
    yielding,
)
from kiosk.commands.gm import lock, resealing, secrets, sheets
from kiosk.commands.next_steps import next_steps
from kiosk.commands.packs import boxes, moves, pack_menu, prompts, rituals
from kiosk.commands.party import holding, overview, rolls
from kiosk.commands.story import (
    clocks,
    corrections,
    narration,
    notes,
    people,
    places,
    questions,
    recall,
    scenes,
    take_back,
    things,
    threads,
)
from kiosk.commands.system import (
    campaign_menu,
    machine_menu,
    navigation,
    phone_menu,
    printing,
    rules_help,
    set_up,
    settings_menu,
    speech_menu,
)
from kiosk.commands.system import help as help_menu
from kiosk.dialog.command_table import CommandTable, Menu

MENUS = (
    Menu("Dice", oracle, action_rolls, table_rolls, plain_dice, inspiration),
    Menu("Party", holding, overview, rolls),
    Menu("Setting", moves, boxes, prompts, rituals, pack_menu),
    Menu("Scenes", scenes, threads),
    Menu("Characters", roster, reading, writing),
    Menu("Contracts", bargaining, reckonings, leaving),
    Menu("Desperate Deals", deals, seals),
    Menu("People", people),
    Menu("World", things, places, clocks),
    Menu(
        "Fight",
        exchange,
        stances,
        declarations,
        yielding,
        rescue,
        setup,
        sides,
        muster,
        leads=preconditions.a_fight,
    ),
    Menu("Wounds", healing),
    Menu("Journal", narration, notes, questions, recall, take_back),
    Menu("GM", secrets, sheets, resealing, lock, reach="gm"),
    Menu("Corrections", corrections, reach="story"),
    Menu("Campaigns", campaign_menu, reach="owner"),
    Menu("Printing", printing, reach="owner"),
    Menu("Voice", speech_menu, reach="owner"),
    Menu("Phones", phone_menu, reach="owner"),
    Menu("Kiosk", navigation, help_menu, rules_help, settings_menu),
    Menu("Machine", machine_menu, set_up, reach="machine"),
)

COMMANDS = CommandTable(
    menus=MENUS,
    home=navigation.home,
    paused=navigation.PAUSED,
    next_steps=next_steps,
    fight_needs=preconditions.IN_FIGHTS,
    keeps_words="note",
    narrates="narrate",
    wonders="inspire",
)
