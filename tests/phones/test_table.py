"""Several phones at one table, through the real console."""

import re
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from kiosk.commands.registry import COMMANDS
from kiosk.messages.phones import Pair
from kiosk.messages.request import Line, answer
from kiosk.store import phones
from tests.support.phones import Console, Phone


@pytest.fixture
def table(tmp_path):
    with Console(tmp_path / "data") as kiosk:
        kiosk.say("table mode", "play as wren", "play as tobias")
        table = SimpleNamespace(kiosk=kiosk, gm=kiosk.pair("the gm"), wren=kiosk.pair("a player"))
        table.wren.do("button", do="play as 2")
        yield table


def press(phone, page, label):
    """The first button whose label or value starts so."""
    found = re.search(rf'name="(\w+)" value="({label}[^"]*)"', phone.get(page).text)
    assert found, f"no {label} on {page}"
    return phone.send("button", {found[1]: found[2]}, page)


def yes(phone, page="/"):
    return phone.send("answer", {"choice": "yes"}, page)


def test_no_command_lets_a_player_change_what_is_not_theirs(player):
    def others():
        campaign = player.campaign
        foes = [(e.name, e.track, e.stance, e.gone) for e in campaign.fight.fighters if e.side]
        return campaign.cast[1], foes

    player.dice.strict = False
    player.say("table mode", "play as wren", "play as tobias")
    player.say("desperate deal", "The Lodger", "A room", "Never lie", "Sing", "yes")
    player.say("escape clause", "yes", "two thugs attack us")
    while player.reply.asks:
        player.say("skip")
    play, before = player.play, others()
    play.turn(Line("switch to wren", seat="player 1"))
    spared = ("switch character", "pick character", "new character", "group roll", "healing grant")
    for command in (e for e in COMMANDS if e.phrases and e.name not in spared):
        for which in (0, -1):
            reply = play.turn(Line(command.name, "command", seat="player 1"))
            for _ in range(6):
                if reply.asks:
                    values = [each.value for each in reply.asks.choices] or ["words"]
                    reply = play.turn(
                        answer("yes" if "yes" in values else values[which], seat="player 1")
                    )
            while reply.asks:
                reply = play.turn(Line("cancel", "command", seat="player 1"))
            assert others() == before, command.name


def test_a_character_that_is_held_is_taken_only_with_consent(table):
    new = table.kiosk.pair("a player")
    assert 'name="pool"' not in new.get().text
    assert "Choose your character first" in new.say("roll grant").text
    assert "Held by another phone" in new.get("/character").text
    for asked, header in (("no", "<b>Bound</b>"), ("yes", "<b>Wren")):
        assert "I have asked" in new.do("button", do="play as 2").text
        assert "asks to play Wren" in table.gm.get("/files").text
        press(table.wren, "/journal", "settle")
        table.wren.send("answer", {"choice": asked}, "/journal")
        assert header in new.get().text
    assert "<b>Bound</b>" in table.wren.get().text


def test_your_own_result_stays_with_the_news_and_an_undo_beneath_it(table):
    table.wren.say("is the door locked, likely")
    table.gm.say("note: the bell is gone")
    table.gm.say("undo")
    own, news = table.wren.get().text.split("At the table", 1)
    assert ("The Oracle · Likely" in own, "Undone" in news) == (True, True)
    assert "Undone" in table.kiosk.say("repeat")["say"]


def test_other_words_after_a_lost_reply_are_no_repeat(table):
    form = table.wren.get().form("say")
    places = [
        table.wren.post("say", form | {"line": f"note: {e}"}).headers["Location"] for e in "aab"
    ]
    assert "done once" in table.wren.get(places[1]).text
    assert [row["text"] for row in table.kiosk.say("read my notes")["result"]["matches"]] == [
        "b",
        "a",
    ]


def test_an_unrelated_turn_or_a_new_name_leaves_a_form_good(table):
    form = table.wren.say("new scene").form("answer")
    table.kiosk.say("new thread: the bell", "rename campaign", "Salt")
    assert table.wren.post("answer", form | {"answer": "The docks"}).status == 303


def test_the_kiosk_stops_asking_what_a_phone_has_settled(table):
    assert table.kiosk.say("reckoning for wren", "tithe")["asks"]["key"] == "tithe"
    press(table.gm, "/", "settle")
    table.gm.send("answer", {"answer": "A week of silence"})
    assert table.kiosk.say("repeat")["asks"] is None


def test_line_breaks_are_kept(table):
    table.gm.say("note")
    table.gm.send("answer", {"answer": "Rope\r\n# Oil"})
    assert "Rope\n# Oil" in table.wren.get("/journal").text
    assert "Rope<br>" in table.gm.get("/download/story").text


@pytest.mark.parametrize("leave", [{"choice": "no"}, {"steer": "back"}, None])
def test_a_deal_is_proofread_and_never_lost(table, leave):
    gm = table.gm
    table.wren.say("desperate deal")
    assert '<option value="2" selected>' in gm.get("/gm").text
    words = {"who": "2", "entity": "The Crow", "want": "Eyes", "binding": "Never \U000f0000 lie"}
    proof = gm.send("deal", words, "/gm").text
    assert all(each in proof for each in ("<dt>For</dt><dd>Wren", "These will not print"))
    gm.send("answer", leave, "/gm") if leave else gm.say("new scene")
    assert gm.get("/gm").form("deal")["binding"] == words["binding"]
    gm.send("deal", {"who": "2", "binding": "Never lie"}, "/gm")
    yes(gm, "/gm")
    assert table.kiosk.say("status")["result"]["pending"] == []
    assert press(gm, "/gm", "reseal").form("answer")["answer"] == "Never lie"
    gm.send("answer", {"steer": "cancel"})
    press(gm, "/gm", "reveal Escape Clause")
    gm.send("answer", {"answer": "Sing"})
    yes(gm)
    assert "<h2>Its words</h2><p>Never lie" in press(gm, "/gm", "reveal Binding").text


def test_a_person_is_prepared_unseen_and_brought_in(table):
    gm = table.gm
    gm.say("I meet a lord called Lord Vane")
    gm.do("secret", kind="unmet", name="Lord Hask", cant="Swim")
    gm.say("secret want for Lord Hask: the bell")
    assert all(f"{each} of secret 1" in gm.get("/gm").text for each in ("Want", "Can't"))
    assert "Hask" not in table.wren.get("/story").text + table.wren.get().text
    assert press(gm, "/gm", "edit secret").form("answer")["answer"] == "Lord Hask"
    gm.send("answer", {"steer": "cancel"})
    assert "Its words" in press(gm, "/gm", "reveal secret").text
    assert "Lord Hask's Want" in yes(gm, "/gm").text
    seen = table.wren.get("/story").text
    assert ("Lord Hask" in seen, "the bell" in seen) == (True, False)


def test_saved_foes_and_a_players_declaration(table):
    gm = table.gm
    for binding in ("Salt", ""):
        gm.do("foe", name="Hag", pool="grant", binding=binding)
    assert "Empowered. Salt" in gm.get("/fight").text
    assert "Delete Hag?" in press(gm, "/fight", "delete foe").text
    gm.send("answer", {"choice": "no"})
    gm.do("melee", foes="a rat", their_pool="mundane")
    gm.do("button", enlist="Hag")
    form = gm.get("/fight").form("exchange")
    table.wren.do("button", stance="hold")
    drawn = {f"stance {n}": "press" for n in (1, 2, 3)} | {"stance 4": "shield 3"}
    assert gm.post("exchange", form | drawn).status == 303
    assert all(each in gm.get("/fight").text for each in ("1 · Hold", "Shield Rat"))


def test_scanning_again_keeps_the_seat_and_the_higher_role(table):
    for phone, who in ((table.gm, "a player"), (table.wren, "a player")):
        assert (
            phone.request(
                "POST", Phone(table.kiosk.say(f"pair {who}")["result"]["url"]).code
            ).status
            == 303
        )
    assert "<b>Wren" in table.wren.get().text
    assert table.gm.get("/phones").text.count("This phone") == 1
    assert "Drop it: Wren" in table.gm.do("button", do="drop phone 2").text
    assert table.wren.get().status == 200
    yes(table.gm)
    assert table.wren.get().status == 401


def test_passes_expire_and_guests_take_no_places(player, monkeypatch):
    store, today = player.play.store, date.today()
    with store.transaction():
        for n in range(30):
            phones.add(store, "player", Pair("", str(n), "none"), guest=True)
        owner = phones.add(store, "gm", Pair("", "own", "none"), guest=False)
        phones.end_guests(store)
    for days, left in ((365, [owner]), (366, [])):
        monkeypatch.setattr(
            phones, "date", SimpleNamespace(today=lambda d=days: today + timedelta(d))
        )
        assert phones.paired(store) == left


def test_files_are_previewed_never_spoilt_and_removed(table, tmp_path):
    gm, folder = table.gm, tmp_path / "data/tables"
    gm.upload("upload", "salt_road.md", b"|d2|Road|\n|-|-|\n|1|Dust|\n|2|Bones|")
    assert "<dt>50%</dt><dd>Bones" in gm.get("/file?table=salt_road.md").text
    faulty = b"|d2|A|\n|-|-|\n|1|a|\n|2|b|\n\n|d4|B|\n|-|-|\n|1|a|\n|4|b|"
    assert "salt_road.md stays" in gm.upload("upload", "salt_road.md", faulty).text
    assert "nearly the same name" in gm.upload("upload", "salt-road (1).txt", b"Sun\nRain").text
    gm.upload("upload", "salt-road (1).txt", b"Sun\nRain", clash="replace")
    assert [each.name for each in folder.iterdir()] == ["salt-road (1).txt"]
    gm.send("remove", {}, "/file?table=salt-road+(1).txt")
    assert not list(folder.iterdir())


def test_alone_the_page_takes_narration_and_offers_what_follows(tmp_path):
    with Console(tmp_path) as kiosk:
        kiosk.say("new campaign", "Salt", "play as wren", "new scene at the docks")
        phone = kiosk.pair("my phone")
        page = phone.say("I wade ashore and pocket the seal.").text
        assert all(each in page for each in ("Scene 1", "I wade ashore", "Roll for that"))
        offer = re.search(r'name="offer" value="(\w+)">Roll for that', page)[1]
        assert phone.do("button", offer=offer).form("answer")
        phone.send("answer", {"steer": "cancel"})
        assert (
            "First campaign" in press(phone, "/files", "open campaign").text.split("</header>")[0]
        )


def test_a_search_gives_the_true_count_and_goes_on(player):
    for n in range(3):
        player.say(f"note: bell {n}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kiosk.commands.story.recall.MOST_MATCHES", 2)
        patch.setattr("kiosk.store.search.NEWEST", 1)
        first, rest = player.say("search: bell").result, player.say("more matches").result
    assert (first["total"], len(first["matches"]), len(rest["matches"])) == (3, 2, 1)


def test_preparing_someone_whom_the_journal_names_tells_the_table_nothing(table):
    table.wren.say("note: they speak of the Hag, and of Hask")
    table.gm.do("foe", name="Hag", pool="grant", binding="Whisper")
    table.gm.do("secret", kind="unmet", name="Hask", want="Whisper")
    table.gm.say("undo")
    table.gm.say("undo")
    assert "At the table</h2>" not in table.wren.get().text
