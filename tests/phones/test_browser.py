"""A GM and two players in a real browser, against the real kiosk on a real X server."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.browser import Browser
from tests.support.relay import Relay
from tests.support.waiting import wait_until
from tests.support.xvfb import Program, Xvfb

BINDING = "Never <b>lock</b> a door"


def scan(xvfb, folder):
    xvfb.grab().save(folder / "screen.png")
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", folder / "screen.png"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def look(phone, name):
    """With PHONE_PICTURES set to a folder, each page is saved there to be looked at."""
    for size in ("150%", "100%"):
        phone.execute_script(f"document.documentElement.style.fontSize = '{size}'")
        assert not phone.faults, name
        if size != "100%" and (folder := os.environ.get("PHONE_PICTURES")):
            phone.save_screenshot(Path(folder, f"{name}-large.png"))
    if folder := os.environ.get("PHONE_PICTURES"):
        phone.execute_script("scrollTo(0, 0)")
        phone.save_screenshot(Path(folder, f"{name}.png"))
        phone.execute_script("scrollTo(0, 99999)")
        phone.save_screenshot(Path(folder, f"{name}-foot.png"))


def test_a_gm_and_two_players(tmp_path):
    (settings := tmp_path / "settings.toml").write_text('voice.mode = "off"\nspeech.volume = 0')
    data, links = tmp_path / "data", [""]
    with ExitStack() as stack:
        xvfb = stack.enter_context(Xvfb())
        blank = xvfb.grab()
        options = "--data", data, "--config", settings, "--web", "127.0.0.1:0", "--dice", "6,1,1"
        stack.enter_context(Program(*options, env=xvfb.env | {"SDL_AUDIODRIVER": "dummy"}))
        gm, ada, bo = phones = [stack.enter_context(Browser()) for _ in range(3)]
        wait_until(lambda: xvfb.grab() != blank, "the first frame")
        xvfb.xdotool("mousemove", 400, 240)
        xvfb.type("table mode")
        for phone, who in zip(phones, ("the gm", "a player", "a player"), strict=True):
            xvfb.type(f"pair {who}")
            links.append(wait_until(lambda: (new := scan(xvfb, tmp_path)) not in links and new))
            link = urlsplit(links[-1])
            relay = stack.enter_context(Relay(link.netloc))
            phone.relay = relay
            phone.get(f"http://127.0.0.1:{relay.server_port}{link.path}")
            look(phone, "join")
            phone.tap("Join")
            phone.sees("First campaign")
        write_characters(ada, bo)
        roll_and_lose_the_connection(gm, ada, bo, xvfb)
        tap_once(ada, bo)
        keep_secrets(gm, ada, data)
        fight(gm, bo)
        files(gm, bo, tmp_path)
        for phone in phones:
            errors = [each["message"] for each in phone.get_log("browser")]
            assert not [e for e in errors if "Failed to load resource" not in e]
    assert "lock" not in (data / "kiosk.log").read_text()


def write_characters(ada, bo):
    for phone, name in ((ada, "Ada"), (bo, "Bo")):
        phone.tap("Choose or write your character")
        phone.fill("Name", name)
        phone.fill("Patron", f"The Warden of {name}")
        phone.fill("Binding", "You may not run from a debt.")
    look(ada, "write")
    ada.tap("Sign the Contract")
    bo.sees("Are you one of these?")
    assert bo.value("Name") == "Bo"
    bo.tap("Sign the Contract")
    bo.sees("The Warden of Bo")
    look(bo, "character")


def roll_and_lose_the_connection(gm, ada, bo, xvfb):
    before = xvfb.grab()
    ada.tap("Play")
    ada.tap("Roll Grant")
    gm.sees("Ada · Grant")
    gm.sees("Critical")
    wait_until(lambda: xvfb.grab() != before, "the roll on the kiosk")
    look(ada, "play")
    look(gm, "gm-play")
    bo.tap("Play")
    bo.fill("Say anything", "note: the <i>bell</i> is gone")
    bo.go_offline(True)
    bo.tap("Say")
    bo.sees("out of reach")
    bo.go_offline(False)
    bo.refresh()
    assert bo.value("Say anything") == "note: the <i>bell</i> is gone"
    ada.tap("Journal")
    bo.tap("Say")
    ada.sees("the <i>bell</i> is gone")
    assert bo.value("Say anything") == ""
    look(ada, "journal")
    bo.tap("Roll Against a Binding")
    gm.tap("Settle")
    look(gm, "question")
    gm.tap("Tithe")
    gm.fill("What does", "A week of silence")
    gm.tap("Send")
    bo.sees("A week of silence")


def tap_once(ada, bo):
    def rolls():
        return bo.execute_script("return fetch('/journal').then((e) => e.text())").count("Bo · ")

    before = rolls()
    bo.double_tap("Roll Mundane")
    bo.sees("Bo · Mundane")
    bo.tap("How it is rolled")
    bo.fill("To do what", "climb\n")
    bo.relay.faults["POST"] = ["lose the reply"]
    bo.tap("Roll Mundane")
    bo.sees("may or may not have been done")
    bo.relay.faults["GET"] = ["hang"]
    ada.tap("Play")
    ada.tap("Spark")
    bo.sees("At the table")
    assert "may or may not" in bo.text
    bo.relay.faults["POST"] = ["delay"]
    bo.tap("Roll Mundane")
    bo.sees("was done once")
    assert rolls() == before + 2
    look(bo, "news")
    ada.tap("Journal")


def keep_secrets(gm, ada, data):
    gm.fill("Say anything", "I meet a ferryman called Osk")
    gm.tap("Say")
    gm.tap("Secrets")
    gm.fill("The words", "The abbot is the mole")
    gm.choose("As", "A thread")
    gm.tap("Keep it")
    gm.tap("Write a Desperate Deal")
    gm.choose("For", "Bo")
    for label, words in (("Who answers", "The Lodger"), ("What it wants", "A room")):
        gm.fill(label, words)
    gm.fill("The hidden Binding", BINDING)
    gm.tap("Proofread")
    gm.sees(BINDING)
    look(gm, "proofread")
    gm.tap("Yes")
    ada.sees("under Seal 1")
    wait_until(lambda: list(data.glob("paper/*sealed*.png")), "the sealed slip")
    gm.tap("Secrets")
    gm.sees(BINDING)
    look(gm, "secrets")
    assert "mole" not in ada.page_source
    gm.tap("Rewrite")
    gm.fill("GM, write it", "An unsent edit")
    gm.tap("Cancel")
    gm.tap("Reseal")
    assert gm.value("GM, the Binding") == BINDING
    gm.tap("Cancel")
    gm.tap("Reveal")
    look(gm, "reveal")
    gm.tap("Yes")
    ada.sees("The abbot is the mole")
    ada.tap("Threads, people")
    look(ada, "story")


def fight(gm, bo):
    gm.tap("Fight")
    gm.tap("Prepare a foe")
    gm.fill("What one is called", "Bog witch")
    gm.choose("It fights", "Empowered")
    gm.tap("Save the foe")
    gm.fill("Foes", "two bog witches")
    gm.fill("The party's Stakes", "Cross the ford")
    look(gm, "muster")
    gm.tap("Begin")
    gm.choose("Ada's stance", "Shield Bo")
    gm.choose("Bog witch's stance", "Hold")
    gm.choose("Bog witch 2's stance", "Hold")
    gm.choose("Ada's pool", "Grant")
    bo.fill("Say anything", "I maneuver")
    bo.tap("Say")
    wait_until(lambda: gm.value("Bo's stance") == "maneuver", "Bo's declaration")
    assert gm.value("Bog witch's stance") == "hold"
    gm.tap("Roll the Exchange")
    gm.sees("Exchange 1")
    bo.sees("Shield Bo · Grant")
    look(gm, "melee")
    look(bo, "fight")


def files(gm, bo, folder):
    (folder / "sea weather.txt").write_text("Rain\nFog\nSun\n")
    gm.tap("Files")
    gm.find_element("name", "file").send_keys(str(folder / "sea weather.txt"))
    gm.tap("Upload")
    gm.sees("Sea weather: ")
    with (folder / "large.zip").open("wb") as large:
        large.truncate(33_000_000)
    gm.find_elements("name", "file")[1].send_keys(large.name)
    gm.tap("Import")
    gm.sees("the limit is 32 MB")
    look(gm, "files")
    bo.tap("Pause")
    gm.sees("The game is paused")
    assert "Download" not in gm.text.title()
    look(gm, "paused")
    gm.tap("Resume")
    bo.sees("Say anything")
