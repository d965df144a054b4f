"""The story as a reader meets it: in one file, or as a vault."""

import json
import re

import pytest

from kiosk.export.linked_pages import file_name
from tests.support.player import Player, console, run

pytestmark = pytest.mark.slow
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


def attempt(data, folder, *more):
    return run("export", "--format", "vault", "--output", folder, "--data", data, *more)


def as_before_identities(folder):
    manifest = json.loads((path := folder / ".bound-kiosk.json").read_text())
    path.write_text(json.dumps({key: manifest[key] for key in ("campaign", "pages")}))


@pytest.mark.parametrize("older", [False, True])
def test_an_export_without_gm_leaves_no_gm_only_words(player, tmp_path, older):
    data, folder = player.folders.data, tmp_path / "vault"
    player.say("table mode", "note: one", "secret note: the abbot is the mole")
    attempt(data, folder, "--gm")
    for page in (folder / "First campaign.md", own := folder / "For the GM alone.md"):
        page.write_text(edited := page.read_text() + "Mine")
    player.say("secret note: so is the abbot's cat")
    attempt(data, folder, "--gm")
    assert "cat" in pages(folder)["For the GM alone (newer)"]
    if older:
        as_before_identities(folder)
    refused = attempt(data, folder)
    assert (refused.returncode, own.read_text()) == (1, edited)
    assert "GM-only words in For the GM alone.md" in refused.stderr
    own.rename(moved := folder / "Sessions/Plans.md")
    assert "Sessions/Plans.md" in attempt(data, folder).stderr
    moved.unlink()
    attempt(data, folder, "--gm")
    if older:
        as_before_identities(folder)
    export(player, folder)
    assert "abbot" not in str(pages(folder))
    assert pages(folder)["First campaign"].endswith("Mine")


@pytest.mark.parametrize("older", [False, True])
def test_a_vault_knows_its_campaign_from_another_kiosk_s_first(tale, tmp_path, older):
    export(tale, folder := tmp_path / "vault")
    if older:
        as_before_identities(folder)
    before = pages(folder)
    console(other := tmp_path / "other", ["play as wren", "note: elsewhere"])
    assert "another campaign" in attempt(other, folder).stderr
    assert pages(folder) == before
    tale.say("edit note", "1", "Osk once more", "rename campaign", "Salt", "note: later")
    export(tale, folder)
    run("backup", "--campaign", "Salt", tmp_path / "salt.zip", "--data", tale.folders.data)
    run("import", tmp_path / "salt.zip", "--data", other)
    assert attempt(other, folder, "--campaign", "Salt").returncode == 0


def test_a_vault_goes_with_the_branch_whose_story_it_holds(tale, tmp_path):
    data, away, file = tale.folders.data, tmp_path / "away", tmp_path / "all.zip"
    run("backup", file, "--data", data)
    run("restore", file, "--data", away)
    console(away, ["note: one way"])
    attempt(away, tmp_path / "theirs")
    tale.say("note: another way")
    export(tale, tmp_path / "ours")
    tale.play.close()
    run("backup", file, "--replace", "--data", away)
    run("import", file, "--data", data)
    assert [
        attempt(data, tmp_path / folder, "--campaign", name).returncode
        for folder in ("ours", "theirs")
        for name in ("First campaign", "First campaign 2")
    ] == [0, 1, 1, 0]
