"""Shapes that people publish: each is read rightly, or refused with its true cause."""

import json

import pytest

from tests.support.player import run


@pytest.fixture
def listed(player):
    def put(file, text):
        player.folders.tables.mkdir(exist_ok=True)
        (player.folders.tables / file).write_text(
            text if isinstance(text, str) else json.dumps(text)
        )
        return {each["name"]: each for each in player.say("list tables").result["tables"]}

    return put


def foundry(formula, *results):
    return {
        "name": "T",
        "formula": formula,
        "results": [{"range": r, "text": t} for r, t in results],
    }


LONG = "It goes on for a good while, as such cards do. " * 4 + "Then it ends."
PAIRS = "|||||||\n|-|-|-|-|-|-|\n"


@pytest.mark.parametrize(
    ("file", "text", "weights"),
    [
        ("t.md", PAIRS + "|1|A|3|C|5|E|\n|2|B|4|D|||", dict.fromkeys("ABCDE", 1)),
        ("t.md", PAIRS + "|1|A|2|B|3|C|\n|4|D|5|E|6|F|", dict.fromkeys("ABCDEF", 1)),
        ("t.md", "2d6\n\n||||\n|-|-|-|\n|2-4|5-9|10-12|\n|A|B|C|", {"A": 6, "B": 24, "C": 6}),
        ("t.txt", "| 01->50\t| A\t|\n| 51->100\t| B\t|", {"A": 50, "B": 50}),
        ("t.txt", "50% Fog\n30% Rain\n20% Sun", {"Fog": 50, "Rain": 30, "Sun": 20}),
        ("t.md", "1. Beast\n   - Wolf\n2. ~~Gold~~ Tin", {"Beast · Wolf": 1, "Tin": 1}),
        ("t.txt", "Fog\n\nRain\nHail", {"Fog": 1, "Rain": 1, "Hail": 1}),
        ("t.txt", "# by me\n#1 fan badge\nRope", {"#1 fan badge": 1, "Rope": 1}),
        ("t.txt", f"A. {LONG}\nB. {LONG}", {f"A. {LONG}": 1, f"B. {LONG}": 1}),
        ("t.json", foundry("1d3", ([1, 1], "A"), ([2, 2], "B")), {"A": 1, "B": 1}),
        ("t.json", foundry("1d4", ([1, 4], "A"), ([4, 4], "B")), {"A": 3, "A and B": 1}),
        (
            "t.json",
            foundry(
                "1d2",
                (
                    [1, 1],
                    "@UUID[Compendium.x.Item.abcdefgh12345678], &amp;Reference[condition=prone]",
                ),
                ([2, 2], "[[/save dex 15]] or [[/r 1d4#fire]]{a burn}, [[/r 2d6 #cold]]"),
            ),
            {"(a linked item), prone": 1, "save dex 15 or a burn, 2d6": 1},
        ),
    ],
)
def test_it_loads_rightly(listed, file, text, weights):
    [table] = listed(file, text).values()
    assert dict(zip((e[2] for e in table["entries"]), table["weights"], strict=True)) == weights


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("t.txt", "Port\nNets\nTar\n\nHills\nSheep\nCairn", "line 5: another list"),
        ("t.txt", "<A>\n1: a\n2: b\n\n<B>\n1: c\n2: d", "line 5: another list"),
        ("t.txt", "1-3\nFog\n4-6\nRain", "line 1: put each entry on the same line"),
        (
            "t.txt",
            "Sights\n~~~~~~\n.. dicetable::\n    :die: 1d2",
            "line 3: this is reStructuredText",
        ),
        ("t.txt", "2d6kh\n1-3 Low\n4-6 High", "cannot roll 2d6kh"),
        ("t.md", "|d2|A|d2|B|\n|-|-|-|-|\n|1|a|1|c|\n|2|b|2|d|", "two tables stand side by side"),
        ("t.txt", "1 wolf\n2 bandits\n3 crows", "counts or rolls"),
        ("t.md", "# Tides\n`dice: 1d12`\n![[tides.png]]", "only pictures"),
    ],
)
def test_it_is_refused_with_the_cause(listed, file, text, cause):
    assert cause in listed(file, text)["T"]["problem"]


def test_a_rulebooks_bullets_are_not_tables(listed):
    book = "# Play\n- Go\n- Do\n# Loot\n|d2|Loot|\n|-|-|\n|1|A|\n|2|B|\n# Omens (d2)\n- C\n- D"
    assert [*listed("book.md", book + "\n# Names\n1. E\n2. F")] == ["Loot", "Omens", "Names"]


def test_links_by_id_and_rolling_twice(listed, player):
    note = "# Finds\n|d2|F|\n|-|-|\n|1|`dice: [[loot#^c]]`|\n|2|[[loot#^gone]]|\n\n"
    tables = listed("loot.md", note + "# Coins\n|d2|C|\n|-|-|\n|1|Room D6|\n|2|Roll twice|\n^c")
    assert "no such table" in tables["Finds"]["problem"]
    assert player.say("roll on finds", dice=[1, 6, 1, 1]).result["word"] == "Room D6 and Room D6"


def test_datasworn_links_by_id_and_has_tables_in_moves(listed, player):
    def table(name, own_id, text):
        return {
            "_id": own_id,
            "name": name,
            "dice": "1d2",
            "rows": [{"min": 1, "max": 2, "text": text}],
        }

    price = table(
        "Price", "move.oracle_rollable:x/pay.price", "[Look](datasworn:oracle_rollable:x/b/look)"
    )
    looks = {
        k: {"name": k, "contents": {"l": table("Look", f"oracle_rollable:x/{k}/look", k)}}
        for k in "ab"
    }
    listed(
        "game.json",
        {"oracles": looks, "moves": {"fate": {"contents": {"pay": {"oracles": {"p": price}}}}}},
    )
    assert player.say("roll on price", dice=[1, 1]).result["word"] == "b"


def test_a_table_can_be_read_with_its_odds_and_its_title_is_told(listed, player):
    listed("loot.txt", "Loot\nRope\nRope\nOil\nTar")
    assert "“Loot”, is taken as a title" in player.reply.say
    rows = player.say("Read the loot table").card.rows
    assert [(e.label, e.text) for e in rows] == [("50%", "Rope"), ("25%", "Oil"), ("25%", "Tar")]
    assert "     50%  Rope\n" in run("table", player.folders.tables / "loot.txt").stdout


def test_what_follows_roll_again_is_kept_and_it_is_not_rolled_forever(listed, player):
    listed("t.txt", "1 Sword (d8)\n2-6 Roll again and double it")
    assert (
        player.say("roll table one", dice=[6] * 8 + [1]).result["word"]
        == "Sword (d8) (and double it)"
    )
