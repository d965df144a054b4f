import re
import typing
from functools import partial

import pytest
from msgspec import Struct, structs

from kiosk.commands.packs.checking import checked_pack
from kiosk.commands.registry import COMMANDS
from kiosk.common.errors import KioskError
from kiosk.game import pack as setting
from kiosk.language.matcher import is_phrase
from kiosk.packs.pack_files import BUILT_IN, read_pack
from tests.support.player import run

EXAMPLE = BUILT_IN / "night-post.toml"
TRACK = '[[track]]\nname = "Thirst"\nboxes = 5\n'
MOVE = TRACK + '[[move]]\nname = "dig deep"\n'


def read(tmp_path, content):
    path = tmp_path / "p.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return checked_pack(path, "p.toml", partial(is_phrase, COMMANDS))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_it_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = EXAMPLE.read_text().replace("Ottoline", "Zoë’s")
    assert read(tmp_path, text.replace("\n", newline).encode(encoding)) == read(tmp_path, text)


def test_it_reads_the_same_however_it_was_typed(tmp_path):
    clean = MOVE + 'once_per = "scene"\nmark = {Thirst = 1}\ndice = {rolls = ["grant"], add = 1}\n'
    typed = (
        '[Track]\nName = " Thirst "\nboxes = "5"\n[[MOVE]]\nname = "dig  deep"\n'
        'once-per = "Scene"\nmark.thirst = 1\ndice = {rolls = "Grant", add = +1}\n'
    )
    assert read(tmp_path, typed) == read(tmp_path, clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            TRACK + "ownr = 1",
            "p.toml, line 4: track 1 (Thirst): there is no key ownr. Did you mean owner?",
        ),
        ('[[tracks]]\nname = "A"', "p.toml, line 1: there is no key tracks. Did you mean track?"),
        (
            MOVE + "dice = {ad = 1}",
            "line 6: move 1 (dig deep), dice: there is no key ad. Did you mean add?",
        ),
        (
            MOVE + "mark = {Thirts = 1}",
            "move 1 (dig deep), mark: the pack has no track Thirts. Did you mean Thirst?",
        ),
        (MOVE + 'once_per = "day"', 'once_per must be one of "scene", "session", not "day"'),
        (
            MOVE + 'dice = {rolls = ["magic"], add = 1}',
            'one of "grant", "mundane", "grey", "binding"',
        ),
        (MOVE + "dice = {add = 9}", "add must be a whole number from -3 to 3, not 9"),
        (MOVE + 'dice = {rolls = ["grant"]}', "it changes nothing"),
        (MOVE + 'otherwise = {say = "No"}', "Add needs"),
        (MOVE + 'table = "Woes"', "the pack has no table Woes"),
        (TRACK + "[[track.at]]\nboxes = 6", "track 1 (Thirst), at 1: the track has only 5 boxes"),
        (TRACK + '[[track.at]]\nboxes = 2\ndice = {add = 1, until = "scene"}', "no key until"),
        (TRACK + TRACK.replace("Th", "th"), "track 2 (thirst): track 1 has the same name"),
        (TRACK.replace("5", "true"), "boxes must be a whole number from 1 to 99"),
        ("[[track]]\nboxes = 5", "track 1: name is missing"),
        ('[[move]]\nname = "undo"', "“undo” already means something to the kiosk"),
        ('[[move]]\nname = "yes"', "“yes” already means something"),
        ('[[after]]\nask = "Well?"', "after 1: say what it follows"),
        ('[[table]]\nname = "T"\nentries = {1 = "a", 3 = "b"}', "table 1 (T): nothing covers 2"),
        ("[group]\n[group]", "twice (at line 2,"),
        ("name = “Salt”", "(at line 1, column 8). Text goes in straight quotes"),
        ("# To do", "p.toml holds nothing"),
        (TRACK * 13, "there may be 12 of track at most"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named_with_its_file_place_and_nearest_key(tmp_path, text, message):
    with pytest.raises(KioskError) as raised:
        read(tmp_path, text)
    assert message in str(raised.value)
    assert str(raised.value).startswith("p.toml")


def test_the_command_prints_what_a_pack_holds_but_no_secret(tmp_path):
    done = run("pack", EXAMPLE)
    assert done.returncode == 0
    assert all(name in done.stdout for name in ("Ink", "Steam it open", "Fenwick", "The Unsigned"))
    for deal in read_pack(EXAMPLE, "").deal:
        assert deal.binding not in done.stdout
        assert deal.escape not in done.stdout
    (tmp_path / "p.toml").write_text(f'[[deal]]\nentity = "E"\nbinding = "{"Whisper " * 40}"')
    done = run("pack", tmp_path / "p.toml")
    assert (done.returncode, "Whisper" in done.stderr) == (1, False)
    assert "deal 1 (E): binding has 319 characters; the limit is 240" in done.stderr


def keys_used(part):
    """Each class and field that differs from its default, however deep."""
    if isinstance(part, list):
        return set().union(*map(keys_used, part))
    if not isinstance(part, Struct):
        return set()
    given = [
        f.name for f in structs.fields(part) if getattr(part, f.name) not in (f.default, [], {})
    ]
    used = {(kind.__name__, name) for name in given for kind in type(part).__mro__}
    return used.union(*(keys_used(getattr(part, name)) for name in given))


def test_the_example_uses_every_key_and_the_manual_explains_it():
    kinds = [
        k for k in vars(setting).values() if isinstance(k, type) and issubclass(k, setting.Part)
    ]
    every = {
        (kind.__name__, name)
        for kind in kinds
        for name in typing.get_type_hints(kind)
        if name in kind.__annotations__ and kind not in (setting.PackInUse, setting.Part)
    }
    assert every - keys_used(read_pack(EXAMPLE, "")) == set()
    manual = (BUILT_IN.resolve().parents[1] / "docs/packs.md").read_text()
    assert [name for _, name in every if not re.search(rf"`[\[]*{name}[]` ]", manual)] == []
