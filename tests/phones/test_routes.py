"""Every route with each kind of pass, through the real console."""

import io
import os
import signal
import socket
import tomllib
import zipfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from kiosk.commands.registry import COMMANDS
from kiosk.dialog import pairing
from kiosk.messages.request import Line, answer
from kiosk.phones.server.routes import make_app
from scripts.tools.processes import children
from tests.support.phones import Console, Phone
from tests.support.player import DEAL, run
from tests.support.waiting import wait_until

SECRETS = ("Whisper-note", "Whisper-binding", "Whisper-escape", "Whisper-draft", "Whisperer")
PLAYERS_PAGES = ["/", "/play", "/character", "/journal", "/story", "/now"]
GMS_PAGES = [
    "/gm",
    "/fight",
    "/files",
    "/file",
    "/phones",
    *(f"/download/{k}" for k in ("story", "gm", "json", "backup")),
]
PLAYERS_FORMS = ["say", "answer", "button", "roll", "write"]
GMS_FORMS = ["secret", "deal", "foe", "melee", "exchange", "remove", "upload", "import"]


def has_secret(page):
    return "Whisper" in page.text


@pytest.fixture
def kiosk(tmp_path):
    with Console(tmp_path / "data") as console:
        yield console


@pytest.fixture
def table(kiosk):
    kiosk.say("table mode", "play as wren", "play as tobias", f"secret note: {SECRETS[0]}")
    kiosk.say("desperate deal", "The Lodger", "A room", *SECRETS[1:3], "yes")
    kiosk.say("desperate deal", "The Moth", "Light", SECRETS[3], "skip", "no")
    kiosk.say(f"save foe: {SECRETS[4]}", "mundane", "skip")
    table = SimpleNamespace(kiosk=kiosk, gm=kiosk.pair("the gm"), player=kiosk.pair("a player"))
    table.player.do("button", do="play as 2")
    return table


def test_the_lists_above_hold_every_route():
    urls = make_app(None, "", Path()).url_map
    reached = {urls.bind("").match(path)[0] for path in PLAYERS_PAGES + GMS_PAGES}
    reached |= {urls.bind("").match(f"/do/{f}", "POST")[0] for f in PLAYERS_FORMS + GMS_FORMS}
    assert {rule.endpoint for rule in urls.iter_rules()} - reached == {"static", "font", "pair"}
    names = {
        n
        for r in urls.iter_rules()
        for c in r._converters.values()
        for n in getattr(c, "items", ())
    }
    listed = {
        each.rpartition("/")[2] for each in PLAYERS_PAGES + GMS_PAGES + PLAYERS_FORMS + GMS_FORMS
    }
    assert names - listed == {"serif", "serif-bold", "sans"}


def test_every_route_with_each_kind_of_pass(table):
    nobody, forger = (Phone(f"http://{table.gm.address}/") for _ in range(2))
    forger.cookie = "pass=" + "A" * 43
    fields = table.player.get().form("say")
    for stranger in (nobody, forger):
        pages = [stranger.get(path) for path in PLAYERS_PAGES + GMS_PAGES]
        pages += [stranger.post(form, fields) for form in PLAYERS_FORMS + GMS_FORMS]
        assert {(page.status, "Wren" in page.text) for page in pages} == {(401, False)}
    for path in (*PLAYERS_PAGES, "/journal?q=whisper"):
        assert (page := table.player.get(path)).status == 200
        assert not has_secret(page)
    pages = [table.player.get(path) for path in (*GMS_PAGES, "/character?who=4")]
    pages += [table.player.do(form, words="x", kind="note") for form in GMS_FORMS]
    pages += [table.player.do(form, who="4", pool="grant") for form in ("write", "roll")]
    assert {(page.status, has_secret(page)) for page in pages} == {(403, False)}
    assert {table.gm.get(path).status for path in PLAYERS_PAGES + GMS_PAGES} == {200}
    assert all(each in table.gm.get("/gm").text for each in SECRETS[:3])
    assert [each in table.gm.get("/download/gm").text for each in SECRETS[:2]] == [True, False]
    assert not has_secret(table.gm.get("/download/story"))


def test_no_command_gives_a_players_seat_anything_of_the_gms(player):
    """Each is started, and answered with every kind of yes."""
    player.dice.strict = False
    player.say("table mode", "play as wren", "play as tobias", f"secret note: {SECRETS[0]}")
    player.say("desperate deal", "The Lodger", "A room", *SECRETS[1:3], "yes")
    player.say("desperate deal", "The Moth", "Light", SECRETS[3], "skip", "no")
    player.say(f"save foe: {SECRETS[4]}", "mundane", "skip")
    play = player.play
    play.pairing.port = 1
    for command in (each for each in COMMANDS if each.phrases):
        reply = play.turn(Line(command.name, "command", seat="player 1"))
        for _ in range(12):
            assert "Whisper" not in str((reply, play.proof("player 1"))), command.name
            assert not [each for each in reply.slips if each.kind.startswith("sealed")]
            assert not reply.card.link or command.name == "pair a player"
            if not reply.asks:
                break
            first = next((each.value for each in reply.asks.choices), "words")
            reply = play.turn(answer(first, seat="player 1"))
        while reply.asks:
            reply = play.turn(Line("cancel", "command", seat="player 1"))
        if player.campaign.fight and not player.campaign.fight.cast:
            player.say("end fight")
            while player.reply.asks:
                player.say("cancel")
    assert player.campaign.table
    assert len(player.campaign.secrets) == len(player.campaign.foes) == 1
    assert "Unfinished: Desperate Deal" in [each.label for each in player.campaign.matters]


def test_a_link_works_once_and_its_pass_outlasts_a_restart(tmp_path):
    with Console(tmp_path) as kiosk:
        link = kiosk.say("pair a player")["result"]["url"]
        assert "<button>Join</button>" in Phone(link).get(Phone(link).code).text
        phone = Phone(link.lower()).paired()
        assert Phone(link).get(phone.code).status == 404
        unused, form = kiosk.say("pair the gm")["result"]["url"], phone.get().form("say")
    assert all(each in phone.set_cookie for each in ("HttpOnly", "SameSite=Lax"))
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.is_file())
    assert phone.cookie[5:].encode() not in stored
    with Console(tmp_path, web=phone.address) as kiosk:
        assert kiosk.say("list phones")["result"]["phones"] == [{"id": 1, "role": "player"}]
        assert phone.get().status == 200
        assert phone.get(Phone(unused).code).status == 404
        late = phone.post("say", form | {"line": "note: was this sent?"})
        assert (late.status, "was this sent?" in late.text) == (409, True)
        kiosk.say("drop phone", "one")
        assert phone.get().status == 401


def test_a_link_lasts_five_minutes(monkeypatch):
    links, now = pairing.Pairing(), [0]
    monkeypatch.setattr(pairing.time, "monotonic", lambda: now[0])
    early, late = links.offer("gm"), links.offer("gm")
    now[0] = 299
    assert links.role(early) == "gm"
    now[0] = 301
    assert links.role(late) is None


def test_guessing_a_link_is_limited(kiosk):
    phone = Phone(kiosk.say("pair the gm")["result"]["url"])
    assert [phone.get("/AAAAAAAA").status for _ in range(11)] == [404] * 10 + [429]
    assert phone.get(phone.code).status == 429


def test_the_lock_and_guest_mode_guard_the_gms_pairing(tmp_path):
    with Console(tmp_path) as kiosk:
        lock = "spark next oracle"
        assert kiosk.say("set lock", lock, lock, "pair the gm")["asks"]["key"] == "lock"
        assert kiosk.say(lock)["result"]["url"]
    (config := tmp_path / "guests.toml").write_text("kiosk.guest = true")
    with Console(tmp_path, "--config", config) as kiosk:
        assert "switched off" in kiosk.say("pair the gm")["say"]
        guest = kiosk.pair("a player")
        assert "Guests" in guest.get().text
    with Console(tmp_path, web=guest.address) as kiosk:
        kiosk.say("status")
        assert guest.get().status == 401


def test_nothing_listens_until_it_is_switched_on(tmp_path):
    def sockets(pid):
        own = {path.readlink().name for path in Path(f"/proc/{pid}/fd").iterdir()}
        rows = Path("/proc/net/tcp").read_text().splitlines()[1:]
        return [row for row in rows if f"socket:[{row.split()[9]}]" in own]

    (config := tmp_path / "settings.toml").write_text('web.address = "127.0.0.1:0"')
    with Console(tmp_path, "--config", config, web=None) as kiosk:
        assert "Say phones on" in kiosk.say("pair a player")["say"]
        assert (sockets(kiosk.pid), children(kiosk.pid)) == ([], {})
        kiosk.say("phones on")
        address = kiosk.pair("a player").address
        with Console(tmp_path / "other", web=address) as other:
            assert "already in use" in other.say("pair a player")["say"]
        kiosk.say("phones off")
        assert (sockets(kiosk.pid), children(kiosk.pid)) == ([], {})
    assert "HOST:PORT" in run("console", "--data", tmp_path, "--web", "8080").stderr


def test_other_sites_and_large_bodies_are_refused(table):
    gm = table.gm
    form = gm.get().form("say") | {"line": "note: forged"}
    assert gm.request("GET", "/", Host="kiosk.example").status == 400
    assert gm.post("say", form, Origin="http://elsewhere.example").status == 403
    assert gm.post("say", form | {"token": table.player.get().form("say")["token"]}).status == 403
    assert gm.post("say", form | {"line": "x" * 70_000}).status == 413
    assert gm.request("POST", "/do/import", **{"Content-Length": "40000000"}).status == 413
    assert "forged" not in gm.get("/journal").text
    headers = gm.get("/gm").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert headers["Cache-Control"] == "no-store"


def test_a_double_tap_or_a_stale_form_never_acts_twice(table):
    player, gm = table.player, table.gm
    roll = player.get().form("roll") | {"pool": "mundane", "difficulty": "hard"}
    assert [player.post("roll", roll).status for _ in range(2)] == [303, 303]
    assert gm.get("/journal").text.count("Mundane, Hard") == 1
    first, second = player.say("new scene").form("answer"), player.get().form("answer")
    assert player.post("answer", first | {"answer": "The docks"}).status == 303
    stale = player.post("answer", second | {"answer": "The mill"})
    assert (stale.status, "The mill" in stale.text) == (409, True)
    gm.do("melee", foes="a rat", their_pool="mundane")
    first, second = (gm.get("/fight").form("exchange") | {"roll": "yes"} for _ in range(2))
    stances = {f"stance {n}": "hold" for n in (1, 2, 3)}
    assert [gm.post("exchange", form | stances).status for form in (first, second)] == [303, 409]
    assert table.kiosk.say("status")["result"]["exchanges"] == 1


def test_two_phones_edit_one_character_and_lose_no_words(table):
    mine, theirs = table.player.get("/character").form("write"), table.gm.get("/character?who=2")
    assert table.gm.post("write", theirs.form("write") | {"skills": "Knots"}).status == 303
    clash = table.player.post("write", mine | {"skills": "Baking", "grey 1": "Tears"})
    assert (clash.status, "It now reads: Knots" in clash.text) == (409, True)
    assert clash.form("write")["grey 1"] == "Tears"
    assert table.player.post("write", mine | {"grey 1": "Tears"}).status == 303
    sheet = table.kiosk.say("read wren")["screen"]
    assert all(each in sheet for each in ("Skills: Knots", "Grey: Tears"))


def test_phones_play_on_while_the_table_has_a_question(table):
    assert table.kiosk.say("new scene")["asks"]["key"] == "where"
    assert "The GM decides" in table.player.say("desperate deal").text
    words = {"entity": "The Crow", "want": "Eyes", "binding": "Whisper-new", "who": "2"}
    assert "Whisper-new" in table.gm.do("deal", **words).text
    assert "Sealed" in table.gm.send("answer", {"choice": "yes"}).text
    assert "Look away from the printer. Sealed" in table.kiosk.say("repeat")["say"]
    assert table.kiosk.say("The docks")["asks"]["key"] == "who"
    status = table.kiosk.say("cancel", "how is wren")["result"]
    assert status["seals"] == [3]
    assert "A Desperate Deal for Wren" not in status["pending"]
    assert not has_secret(table.player.get())


def test_a_solo_player_edits_and_writes_candidates_but_never_sees_the_die(tmp_path):
    pages = []
    for die in "16":
        with Console(tmp_path / die, "--dice", f"1,1,3,5,{die}") as kiosk:
            kiosk.say("play as wren", "note: teh bell")
            phone = kiosk.pair("a player")
            phone.do("button", do="edit note 2")
            phone.send("answer", {"answer": "the bell"})
            phone.say("desperate deal")
            for words in DEAL[1:-1]:
                phone.send("answer", {"answer": words})
            phone.send("answer", {"choice": "yes"})
            texts = "".join(phone.get(path).text for path in PLAYERS_PAGES[:-1])
            assert all(each in texts for each in ("the bell", "Refuse every fare", "Seal 1"))
            pages.append(
                [
                    line
                    for line in texts.splitlines()
                    if not any(each in line for each in ("hidden", "version", 'id="f'))
                ]
            )
            assert "Under seal" not in kiosk.pair("the gm").get("/gm").text
    assert pages[0] == pages[1]


def test_uploads_downloads_and_imports(table, tmp_path):
    gm, data = table.gm, tmp_path / "data"
    assert "Weather: two entries" in gm.upload("upload", "../../weather.txt", b"Rain\nFog").text
    assert "nothing covers 2" in gm.upload("upload", "weather.txt", b"1 a\n3 b").text
    assert "limit of 1 MB" in gm.upload("upload", "big.txt", b"a\n" * 600_000).text
    assert [path.name for path in tmp_path.rglob("*.txt")] == ["weather.txt"]
    assert (data / "tables/weather.txt").read_text() == "Rain\nFog"
    pack = b'[[track]]\nname = "Thirst"\nboxes = 5\n[[track]]\nname = "Doom"\nowner = "gm"'
    assert "Did you mean boxes?" in gm.upload("upload", "salt.toml", pack + b"\nbox = 1").text
    assert "The pack Salt. Two tracks" in gm.upload("upload", "salt.toml", pack).text
    gm.say("use pack: salt")
    assert "Thirst 1 of 5" in table.player.say("mark thirst").text
    assert "That is for the GM" in table.player.say("mark doom").text
    backup = gm.get("/download/backup").body
    assert "tables/weather.txt" in zipfile.ZipFile(io.BytesIO(backup)).namelist()
    with Console(tmp_path / "other") as other:
        owner = other.pair("my phone")
        assert (
            "old.zip is not a whole backup" in owner.upload("import", "old.zip", backup[:999]).text
        )
        assert "Imported First campaign" in owner.upload("import", "old.zip", backup).text


def test_slow_clients_and_a_dead_server_do_not_stop_the_game(table):
    host, port = table.gm.address.split(":")
    with ExitStack() as stack:
        for _ in range(40):
            stack.enter_context(socket.create_connection((host, port))).sendall(
                b"GET / HTTP/1.1\r\n"
            )
        assert table.kiosk.say("spark")["result"]["word"]
        assert table.player.get().status == 200
    server = children(table.kiosk.pid)["server"]
    os.kill(server, signal.SIGKILL)
    wait_until(lambda: children(table.kiosk.pid).get("server", server) != server, "a new server")
    assert table.player.get().status == 200


def test_alone_no_phone_reads_the_seals_of_a_packs_deal(kiosk):
    deal = tomllib.loads((Path(__file__).parents[2] / "assets/packs/night-post.toml").read_text())
    deal = deal["deal"][0]
    kiosk.say("use pack night post", "play as ottoline", "desperate deal", deal["entity"], "yes")
    phone = kiosk.pair("my phone")
    for mode in ("status", "table mode"):
        kiosk.say(mode)
        page = phone.get("/gm").text
        assert "Seal 2" in page
        assert (deal["binding"] in page, deal["escape"] in page) == (False, False)
