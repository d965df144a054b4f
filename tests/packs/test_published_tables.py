"""Tables in the shapes that people publish: the odds rolled must be the odds written."""

import json
from collections import Counter
from fractions import Fraction
from itertools import accumulate, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.common.errors import KioskError
from kiosk.packs.tables.folder import listing


def chances(weights):
    return {words: Fraction(weight, sum(weights.values())) for words, weight in weights.items()}


def rolled(table):
    """By every throw of its dice, as the kiosk reads them."""
    tally = Counter(table.read(dice) for dice in product(range(1, 7), repeat=table.dice))
    tally.pop(None, None)
    return chances(tally)


def read(folder, file, text):
    (folder / file).parent.mkdir(parents=True, exist_ok=True)
    (folder / file).write_text(text)
    return {each.name: rolled(each.read()) for each in listing(folder).tables}


def grid(*rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]) + "\n"


def span(low, high):
    return f"{low}-{high}" if high > low else str(low)


def side_by_side(rows):
    half = -(-len(rows) // 2)
    cells = [(span(low, high), words) for low, high, words in rows] + [("", "")]
    pairs = (left + right for left, right in zip(cells[:half], cells[half:], strict=False))
    return grid(("Roll", "Find") * 2, *pairs)


def foundry(rows):
    results = [{"range": [low, high], "text": f"<p>{words}</p>"} for low, high, words in rows]
    return json.dumps({"name": "T", "formula": f"1d{rows[-1][1]}", "results": results})


def datasworn(rows):
    lines = [{"roll": {"min": low, "max": high}, "text": words} for low, high, words in rows]
    table = {"name": "T", "dice": f"1d{rows[-1][1]}", "rows": lines}
    return json.dumps({"oracles": {"core": {"name": "Core", "contents": {"t": table}}}})


def lines(pattern, heading=""):
    def write(rows):
        filled = (
            pattern.format(
                span=span(low, high),
                low=low,
                high=high,
                words=words,
                weight=high - low + 1,
                listed=",".join(map(str, range(low, high + 1))),
                zero=f"{low - 1:02}-{high - 1:02}",
            )
            for low, high, words in rows
        )
        return heading.format(top=rows[-1][1]) + "\n".join(filled) + "\n"

    return write


MARKDOWN = "| d{top} | Find |\n|---|---|\n"
SHAPES = {
    "plain.txt": lines("{span}. {words}"),
    "zero.txt": lines("{zero} {words}"),
    "table.md": lines("| {span} | {words} |", "---\ntags: [x]\n---\n" + MARKDOWN),
    "bold.md": lines("| **{span}** | [{words}](x.md) |", MARKDOWN),
    "listed.md": lines("| {listed} | {words} |", MARKDOWN),
    "beside.md": side_by_side,
    "weights.csv": lines("{words},{weight}", "Result,Weight\n"),
    "ends.csv": lines("{low};{high};{words}", "Min;Max;Result\n"),
    "ranges.tsv": lines("{span}\t{words}", "d{top}\tResult\n"),
    "ranges.toml": lines('"{span}" = "{words}"', "[entries]\n"),
    "foundry.json": foundry,
    "datasworn.json": datasworn,
    "mythic.json": lambda rows: json.dumps(
        {"name": "T", "entries": [w for low, high, w in rows for _ in range(low, high + 1)]}
    ),
}


@pytest.mark.parametrize("file", SHAPES)
@settings(max_examples=15)
@given(weights=st.lists(st.integers(1, 9), min_size=2, max_size=12))
def test_the_odds_rolled_are_the_odds_written(tmp_path_factory, file, weights):
    highs = list(accumulate(weights))
    rows = [
        (high - w + 1, high, f"Find {'x' * high}") for w, high in zip(weights, highs, strict=True)
    ]
    (odds,) = read(tmp_path_factory.mktemp("t"), file, SHAPES[file](rows)).values()
    assert odds == chances({words: high - low + 1 for low, high, words in rows})


@pytest.mark.parametrize(
    ("file", "text", "weights"),
    [
        ("t.txt", "2d6\n6- Leave\n7-9 Wait\n10+ Stay", {"Leave": 15, "Wait": 15, "Stay": 6}),
        ("t.md", grid(("2d4", "M"), ("4 or less", "Low"), ("5+", "High")), {"Low": 6, "High": 10}),
        ("t.md", grid(("2d10", "M"), ("2-3", "Rare"), ("4-20", "Not")), {"Rare": 3, "Not": 97}),
        (
            "t.md",
            grid(("1d6;1d6", "M"), ("1;1-3", "Raft"), ("1;4-6", "Mast"), ("2-6;1-6", "Foam")),
            {"Raft": 3, "Mast": 3, "Foam": 30},
        ),
        ("t.md", "1. Owl\n1. Elk\n1. Fox\n\n^beasts\n", {"Owl": 1, "Elk": 1, "Fox": 1}),
        ("t.md", grid(("d2", "M"), (1, r"This \| that"), (2, "Or")), {"This | that": 1, "Or": 1}),
        (
            "t.md",
            grid(("d2", "A", "B"), (1, "Ada", "Fell"), (2, "Bo", "Rook")),
            {"Ada, Fell": 1, "Bo, Rook": 1},
        ),
        ("t.txt", "Short\n" + "Long " * 200, {"Short": 1, ("Long " * 200).strip(): 1}),
        ("t.csv", "Result,Weight\nFog,2\nHail,1\nTotal,3", {"Fog": 2, "Hail": 1}),
        ("t.txt", "- 2 crows\n- 5 rats\n- 1 ox", {"2 crows": 1, "5 rats": 1, "1 ox": 1}),
    ],
)
def test_ranges_dice_and_columns(tmp_path, file, text, weights):
    assert read(tmp_path, file, text) == {"T": chances(weights)}


def test_several_tables_take_their_headings_and_namesakes_their_folders(tmp_path):
    read(tmp_path, "inn.md", "# Inn\n\n## Ales\n\n- Dark\n- Pale\n\n## Pies\n\n- Eel\n- Pork\n")
    read(tmp_path, "north/weather.txt", "Snow\nSleet")
    names = read(tmp_path, "south/weather.txt", "Sun\nDust")
    assert list(names) == ["Ales", "Pies", "North Weather", "South Weather"]


@pytest.mark.parametrize(
    ("file", "text", "advice"),
    [
        ("t.txt", "2 crows\n5 rats\n1 ox", "put a dash before each line"),
        ("t.txt", "1 A key that\nfits nothing.\n2 A sock\nof lead.\n3 A comb.", "on one line"),
        ("t.csv", "Beast,Home\nMole,Earth\nCrow,Air", "Number the entries"),
        ("t.txt", "output\n  [sky]\n\nsky\n  rain ^2\n  sun", "Perchance"),
        (
            "t.txt",
            "The town was founded long ago by people who had nowhere\nelse to go. They built it of"
            " mud, and every spring it washes\naway. Then they build it again, a little higher up.",
            "one line",
        ),
        ("t.json", '{"hp": 7}', "not a table from Foundry"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cure(tmp_path, file, text, advice):
    with pytest.raises(KioskError, match=advice):
        read(tmp_path, file, text)


def tables(player, **files):
    player.folders.tables.mkdir()
    for name, text in files.items():
        (player.folders.tables / name.replace("_", ".")).write_text(text)


def test_other_files_are_passed_over_with_the_reason(player):
    tables(player, map_png="", README_md="About", notes_xyz="")
    assert player.say("list tables").result["passed_over"] == [
        "map.png is a picture. Type its entries into a text file.",
        "notes.xyz does not end in .txt, .md, .csv, .tsv, .toml or .json.",
        "README.md is about the tables, by its name.",
    ]


def test_dice_and_other_tables_in_an_entry_are_rolled(player):
    tables(player, road_txt="- 2d6+1 [[Beasts]]\n- Nobody", beasts_txt="wolves\nboars")
    assert player.say("roll on road", dice=[1, 6, 2, 3]).result["word"] == "6 boars"


def test_a_table_that_names_itself_stops_at_the_stated_depth(player):
    tables(player, echo_txt="- a [[Echo]]\n- b")
    reply = player.say("roll on echo", dice=[1] * 6)
    assert reply.result["word"] == "a a a a a a (roll on Echo)"
    assert "too deep" in reply.card.detail
