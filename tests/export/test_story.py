"""The story as a reader meets it: in one file, or as a vault."""

import re

import pytest

from kiosk.export.linked_pages import file_name
from tests.support.player import Player, run

AWKWARD = ("../../up", "CON", "a/b: c?", "[[x|y]] #z", "osk", "火" * 60, "Session 1", "...")


@pytest.fixture
def tale(wren):
    wren.say("I meet a ferryman called Osk", "new thread: The bell", dice=[5])
    wren.say("new scene at the ford with Osk, I need a boat", "is Osk awake, likely", dice=[4])
    wren.say("I use my grant to still the water", dice=[5, 1, 1])
    wren.say(
        "a bandit attacks me", "Live", "Rob", "hold", "end fight", "skip", dice=[4, 3, 1, 2, 1, 4]
    )
    wren.deal(hidden=1)
    wren.say("note: Look!Osk lied", "close the scene, I crossed", "end session", "note: Osk again")
    return wren


def export(player, folder):
    done = run("export", "--format", "vault", "--output", folder, "--data", player.folders.data)
    assert done.returncode == 0, done.stderr
    return done


def pages(folder):
    return {path.stem: path.read_text() for path in folder.rglob("*.md")}


def broken_links(folder):
    found = pages(folder)
    assert len({stem.casefold() for stem in found}) == len(list(folder.rglob("*.md")))
    return {link for text in found.values() for link in re.findall(r"\[\[(.*?)[|\]]", text)} - set(
        found
    )


def test_prose_comes_first_and_the_dice_are_folded_away(tale):
    scene = tale.markdown.partition("### Scene 1: The ford\n")[2].partition("## Session 2")[0]
    prose, _, folded = scene.partition("> [!note]- The dice\n")
    for line in (
        "*Is Osk awake?* Yes.",
        "Wren tries, by the Grant: Still the water. It works.",
        "Wren strikes a Desperate Deal with The Lodger.",
        "**What changed:** I crossed",
    ):
        assert line in prose
    assert "dice" not in prose
    assert "Exchange" not in prose
    assert "Exchange 1. *(dice 3, 1, 2, 1)*" in folded


def test_a_vault_links_its_pages_and_breaks_no_link(tale, tmp_path):
    for name in AWKWARD:
        tale.say("new person", f'"{name}"', "helpful", "skip", "skip", "skip", f"note: saw {name}")
    export(tale, folder := tmp_path / "vault")
    found = pages(folder)
    assert broken_links(folder) == set()
    assert {"Session 2", "Osk", "Bandit", "The bell", "The Lodger", "Wren"} <= set(found)
    assert "*Is [[Osk]] awake?*" in found["Session 1"]
    assert "I crossed" in found["Osk"]
    assert "![[" not in "".join(found.values())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "vault"]
    assert all(
        re.fullmatch(r"[^\\/:*?\"<>|#^\[\].][^\\/:*?\"<>|#^\[\]]*", file_name(n)) for n in AWKWARD
    )


def test_exporting_again_never_destroys_an_edited_page(tale, tmp_path):
    export(tale, folder := tmp_path / "vault")
    osk, mine = folder / "People/Osk.md", folder / "My own.md"
    osk.write_text(edited := osk.read_text() + "\nHe reminds me of [[The bell]].\n")
    mine.write_text("Mine")
    assert "Osk.md has been edited" in export(tale, folder).stderr
    assert not list(folder.rglob("*newer*"))
    for want in ("a new oar", "a new boat"):
        tale.say(f"Osk wants {want}", "edit thread", f"The {want}")
        export(tale, folder)
        assert (osk.read_text(), mine.read_text()) == (edited, "Mine")
        assert want[2:] in (folder / "People/Osk (newer).md").read_text()
        assert broken_links(folder) == set()
    osk.unlink()
    export(tale, folder)
    assert not {"Osk (newer)", "The bell"} & set(pages(folder))


def test_a_vault_needs_a_folder_of_its_own(tale, tmp_path):
    assert "--output" in run("export", "--format", "vault", "--data", tale.folders.data).stderr
    export(tale, tmp_path / "vault")
    tale.say("new campaign", "Other", "note: x")
    done = run(
        "export", "--format", "vault", "--output", tmp_path / "vault", "--data", tale.folders.data
    )
    assert "holds the pages of First campaign" in done.stderr


def test_no_page_holds_a_secret(tmp_path):
    gm = Player(tmp_path / "data")
    gm.say("table mode", "desperate deal", "Moth", "Light", "Never whistle", "Whistle once", "yes")
    export(gm, tmp_path / "vault")
    assert "Seal 1" in pages(tmp_path / "vault")["Moth"]
    assert "whistle" not in str(pages(tmp_path / "vault")).lower()
    gm.play.close()
