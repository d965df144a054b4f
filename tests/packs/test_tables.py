from collections import Counter, namedtuple
from itertools import product

import pytest

from kiosk.common.errors import KioskError
from kiosk.packs.tables.folder import table_files
from kiosk.rules import spark

Found = namedtuple("Found", "table problem")
CLEAN = [(1, 2, "Café, closed"), (3, 5, "It’s foggy"), (6, 6, "Hail")]
TXT = "1-2 Café, closed\n3-5 It’s foggy\n6 Hail\n"
CSV = '1-2,"Café, closed"\n3-5,It’s foggy\n6,Hail\n'
TOML = '[entries]\n"1-2" = "Café, closed"\n3-5 = "It’s foggy"\n6 = "Hail"\n'


def read(tmp_path, file, content):
    (tmp_path / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    (found,) = table_files(tmp_path)
    try:
        return Found(found.read(), "")
    except KioskError as error:
        return Found(None, str(error))


def bands(found):
    assert found.table, found.problem
    return [(band.low, band.high, band.words) for band in found.table.bands]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(("file", "text"), [("w.txt", TXT), ("w.CSV", CSV), ("w.toml", TOML)])
def test_any_encoding_and_line_ending(tmp_path, file, text, encoding, newline):
    assert bands(read(tmp_path, file, text.replace("\n", newline).encode(encoding))) == CLEAN


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("w.txt", "Weather\n=======\n\n" + TXT.replace("\n", "\n\n")),
        ("w.txt", "# by me\nd6 Result\n1–2: Café, closed\n3 to 5. It’s foggy\n  6) Hail  "),
        ("w.txt", "6\tHail\n1 - 2\tCafé, closed\n3-5\tIt’s foggy\n"),
        (
            "w.md",
            "| d6 | Weather |\n|---|:--|\n| 1-2 | Café, closed |\n|3-5|It’s foggy|\n|6|Hail|",
        ),
        ("w.csv", "Weather;\n;\nRoll;Result\n1-2;Café, closed\n3-5;It’s foggy\n6;Hail\n;\n"),
        ("w.csv", "Notes;d6;Result\nx;1-2;Café, closed\n;3-5;It’s\xa0foggy\ny;6;Hail\n"),
        ("w.csv", "sep=;\n1-2;Café, closed\n3-5;It’s foggy\n6;Hail\n"),
        ("w.csv", "#,Result\n1-2,Café, closed\n3-5,It’s foggy\n6,Hail\n"),
        ("w.csv", ',Result,Roll,\n,"Café,\nclosed",\'1-2,\n,It’s foggy,3-5,\n,Hail,6.0,\n'),
        ("w.csv", '"1-2 Café, closed"\n3-5 It’s foggy\n6 Hail\n'),
        ("w.toml", 'name = "W"\nentries = ["1-2 Café, closed", "3-5 It’s foggy", "6 Hail"]'),
    ],
)
def test_files_as_people_save_them(tmp_path, file, text):
    assert bands(read(tmp_path, file, text)) == CLEAN


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("beasts.txt", "Owl\n3 wolves\nBear\n"),
        ("beasts.txt", "Beasts\nOwl\n3 wolves\nBear\n"),
        ("beasts.txt", "In the woods\n\n- Owl\n- 3 wolves\n- Bear\n"),
        ("beasts.csv", "In the woods:,\nEntry,\nOwl,\n3 wolves,\nBear,\n"),
        ("beasts.toml", 'entries = ["Owl", "3 wolves", "Bear"]'),
    ],
)
def test_a_list_needs_no_numbers(tmp_path, file, text):
    assert bands(read(tmp_path, file, text)) == [(1, 1, "Owl"), (2, 2, "3 wolves"), (3, 3, "Bear")]


@pytest.mark.parametrize(
    ("file", "content", "problem"),
    [
        ("w.txt", "1 a\n\n3 c\n", "w.txt, line 3: nothing covers 2."),
        ("w.txt", "1-3 a\n3 c\n", "w.txt, line 2: 3 is covered twice."),
        ("w.txt", "1 a\n4-2 c\n", "w.txt, line 2: the range 4-2 runs backwards."),
        ("w.txt", "1 a\noops\n2 c\n", "w.txt, line 2: this line has no number"),
        ("w.txt", "1 a\n2 b\n3\n", "w.txt, line 3: this number has no entry."),
        ("w.csv", "Roll,Result\n", "w.csv, line 1: it has a heading but no entries."),
        ("w.txt", "\n\n", "w.txt, line 1: it has no entries."),
        ("w.txt", b"a\n\x00\x00\x00\x01\x02", "w.txt, line 2: this is not plain text"),
        ("w.txt", b"a\n\x81\xff", "w.txt is not text, or its encoding is unknown"),
        ("w.txt", b"a\n" * 500_001, "w.txt is over the limit of 1 MB."),
        ("w.csv", "2-Jan,a\n3,b\n", "w.csv, line 1: 2-Jan looks like a range that a spreadsheet"),
        ("w.csv", '1,a\n2,"b\n3,c\n', "w.csv, line 2: a quotation mark"),
        ("w.toml", 'entries = [\n"a",\nb]', "w.toml: not valid TOML: Invalid value (at line 3"),
        ("w.toml", 'entries = [\n"a",\n77]', "w.toml, line 3: entry 2 must be text"),
        ("w.toml", "x = 1", "w.toml, line 1: it needs entries"),
        ("w.xlsx", b"PK", "w.xlsx must be saved as CSV"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_named_with_its_line_and_cause(tmp_path, file, content, problem):
    assert read(tmp_path, file, content).problem.startswith(problem)


@pytest.mark.parametrize("between", ";\t|")
@pytest.mark.parametrize("entries", [["Fog, thick", "Rain, light"], ["An 'Eel', raw", "A, 'b', c"]])
def test_commas_and_apostrophes_in_entries_do_not_hide_the_separator(tmp_path, between, entries):
    text = "".join(f"{n}{between}{entry}\n" for n, entry in enumerate(entries, 1))
    assert [words for *_, words in bands(read(tmp_path, "w.csv", text))] == entries


def odds(table):
    return Counter(table.read(dice) for dice in product(range(1, 7), repeat=table.dice))


@pytest.mark.parametrize("size", [1, 2, 5, 6, 7, 18, 20, 36, 100])
def test_six_sided_dice_give_every_entry_the_same_chance(tmp_path, size):
    tally = odds(read(tmp_path, "t.txt", "".join(f"word{n}\n" for n in range(size))).table)
    assert tally.pop(None, 0) < tally.total()
    assert (len(tally), len(set(tally.values()))) == (size, 1)


def test_two_to_twelve_adds_the_dice(tmp_path):
    assert odds(read(tmp_path, "t.txt", "2-6 a\n7 b\n8-12 c\n").table) == {"a": 15, "b": 6, "c": 15}


def test_d66(tmp_path):
    assert odds(read(tmp_path, "t.txt", "11-16 a\n21-33 b\n34-66 c\n").table) == {
        "a": 6,
        "b": 9,
        "c": 21,
    }


def test_a_grid_reads_like_the_spark_table(tmp_path):
    rows = [
        ";".join([str(row), *(spark(column, row) for column in (1, 3, 5))]) for row in range(1, 7)
    ]
    table = read(tmp_path, "t.csv", "\n".join(["My Spark", ";1-2;3-4;5-6", *rows])).table
    assert all(table.read(dice) == spark(*dice) for dice in product(range(1, 7), repeat=2))


def test_one_bad_file_stops_nothing_and_a_mended_one_is_noticed(player):
    folder = player.folders.tables
    folder.mkdir()
    (folder / "bad.txt").write_text("1 a\n3 b\n")
    (folder / "._bad.txt").write_bytes(b"\0\5")
    (folder / "sea_weather.txt").write_text("Rain\nFog\nSun\nHail\nSnow\n")
    assert player.say("roll on sea weather", dice=[6, 2]).result["word"] == "Fog"
    assert player.say("roll table 2", dice=[5]).result["word"] == "Snow"
    assert "bad.txt, line 2" in player.say("roll table one").say
    assert "bad.txt, line 2" in player.say("list tables").say
    (folder / "bad.txt").write_text("1-2 a\n3 b\n")
    assert player.say("roll table bad", dice=[6]).result["word"] == "b"
