"""The kiosk's side of its own Wi-Fi. The radio itself is tried by scripts/proofs/vm_proof."""

import subprocess

import pygame
import pytest

from kiosk.app.maintenance import LOOK
from kiosk.common import network
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.common.config.settings import KioskSettings, WebSettings
from tests.support.printer import LoopbackPrinter

CODE = "WIFI:T:WPA;S:Bound-ab2c;P:k7m2p9qrstuv;;"


class Radio:
    """A computer with a radio, and a systemctl that does what the unit would."""

    def __init__(self, root, program):
        self.news, self.log, self.home = root / "run/bound-kiosk-hotspot", root / "asked", {}
        for folder in ("etc/systemd/system", "run/NetworkManager", "net/wlan0/phy80211"):
            (root / folder).mkdir(parents=True)
        (root / "etc/systemd/system/bound-kiosk-hotspot@.service").touch()
        (root / "etc/localtime").symlink_to("/usr/share/zoneinfo/Europe/London")
        (zones := root / "usr/share/zoneinfo").mkdir(parents=True)
        (zones / "iso3166.tab").write_text("# a\nAX\tÅland\nFI\tFinland\nFR\tFrance\nGB\tBritain\n")
        (zones / "zone.tab").write_text("GB\t+513030-0000731\tEurope/London\n")
        self.news.mkdir()
        self.log.touch()
        program("nmcli", "exit 1")
        program(
            "systemctl",
            f"""cd {self.news}; echo "$2 $3" >> {self.log}; rm -f network
            [ $2 = stop ] && exit
            [ -e trouble ] && exit 1
            printf '%s\\n' Bound-ab2c k7m2p9qrstuv wlan0 10.42.0.1 > network""",
        )

    @property
    def up(self):
        return (self.news / "network").exists()

    def addresses(self):
        return {"wlan0": "10.42.0.1"} if self.up else self.home


@pytest.fixture
def radio(tmp_path, program, monkeypatch):
    radio = Radio(root := tmp_path / "root", program)
    monkeypatch.setattr("kiosk.system.hotspot.ROOT", root)
    monkeypatch.setattr(network, "CARDS", root / "net")
    monkeypatch.setattr(network, "addresses", radio.addresses)
    # The page is never asked for here, so it is not put on this computer's real networks.
    monkeypatch.setattr(
        "kiosk.app.phone_io.PhoneIO.configure", lambda io: setattr(io._play.pairing, "port", 8080)
    )
    return radio


def card(hands):
    return hands.panel.view.card


def raised(hands):
    hands.command("phones on")
    hands.choose("Yes")
    hands.choose("United Kingdom")
    hands.until(lambda: card(hands).link)
    return hands


def scanned(picture):
    return subprocess.check_output(["zbarimg", "-q", "--raw", picture], text=True).strip()


def test_with_no_network_it_offers_its_own_and_shows_two_codes(box, radio, tmp_path):
    with LoopbackPrinter() as printer:
        hands = raised(box(printer=PrinterSettings(target=printer.target)))
        assert "start bound-kiosk-hotspot@GB.service" in radio.log.read_text()
        assert "k7m2p9qrstuv" in hands.text
        pygame.image.save(pygame.display.get_surface(), tmp_path / "screen.png")
        hands.command("print that")
        hands.until(lambda: printer.printouts)
        printer.printouts[0].picture.save(tmp_path / "slip.png")
    assert scanned(tmp_path / "screen.png") == scanned(tmp_path / "slip.png") == CODE
    hands.command("pair a player")
    assert card(hands).link.startswith("http://10.42.0.1:8080/")


def test_the_country_is_asked_once_and_phones_off_ends_it(box, radio):
    hands = box()
    hands.command("own network")
    for choice in ("Another country", "F", "France"):
        hands.choose(choice)
    hands.until(lambda: card(hands).link)
    hands.command("phones off")
    hands.until(lambda: not radio.up)
    hands = box()
    hands.command("own network")
    hands.until(lambda: card(hands).link)
    assert radio.log.read_text().count("@FR.service") == 2


def test_it_comes_back_after_a_power_cut_and_outlasts_a_restart(box, radio):
    raised(box())
    radio.log.write_text("")
    box().kiosk.maintenance.close()
    assert not radio.log.read_text()
    (radio.news / "network").unlink()
    hands = box()
    hands.until(lambda: card(hands).verdict == "On its own Wi-Fi")
    assert radio.up


def test_undo_ends_it_too(box, radio):
    hands = raised(box())
    hands.type("undo")
    hands.until(lambda: not radio.up)


def test_it_asks_before_it_leaves_a_wifi(box, radio):
    radio.home = {"wlan0": "192.168.1.9"}
    hands = box()
    hands.command("phones on")
    hands.command("own network")
    assert "SSH" in card(hands).detail
    hands.choose("No")
    hands.command("pair a player")
    assert (card(hands).link[:24], radio.up) == ("http://192.168.1.9:8080/", False)


def test_a_failure_gives_its_cause_and_leaves_phones_the_old_network(box, radio):
    (radio.news / "trouble").write_text("Error: 802.1X supplicant took too long.")
    radio.home = {"eth0": "192.168.1.9"}
    hands = box()
    hands.command("own network")
    hands.choose("United Kingdom")
    hands.until(lambda: "supplicant took too long" in card(hands).detail)
    hands.command("pair a player")
    assert card(hands).link.startswith("http://192.168.1.9:8080/")


def test_if_it_drops_no_code_is_shown_and_it_is_raised_again(box, radio):
    hands = raised(box())
    (radio.news / "network").unlink()
    hands.command("pair a player")
    assert not card(hands).link
    hands.command("check the machine")
    hands.until(lambda: "to mend" in card(hands).verdict)
    assert card(hands).rows[0].label == "Network"
    hands.kiosk.maintenance.close()
    hands.wait(LOOK)
    hands.until(lambda: radio.up)


@pytest.mark.parametrize("found", [{}, {"eth0": "169.254.3.4"}, {"wlan0": "100.64.0.7"}])
def test_an_address_that_cannot_work_is_never_shown(box, radio, found):
    radio.home = found
    hands = box(web=WebSettings(enabled=True))
    hands.command("pair a player")
    assert not card(hands).link
    assert "own network" in card(hands).detail


def test_nor_is_one_that_this_computer_no_longer_has(box, radio):
    hands = box(web=WebSettings(True, "203.0.113.9:8080"))
    hands.command("pair a player")
    assert "which this computer does not have" in card(hands).detail
    hands.command("own network")
    assert "Take web.address out" in card(hands).detail


def test_with_no_radio_it_says_so(box, radio, tmp_path):
    (tmp_path / "root/net/wlan0/phy80211").rmdir()
    hands = box()
    hands.command("phones on")
    assert "no Wi-Fi radio" in card(hands).detail


def test_guests_may_join_it_but_not_switch_it(box, radio):
    raised(box())
    hands = box(kiosk=KioskSettings(guest=True))
    hands.type("phones off")
    hands.type("wifi code")
    assert card(hands).link == CODE


def test_this_computers_own_addresses_leave_out_loopback():
    assert "lo" not in network.addresses()
    assert network.reachable("127.0.0.1", installed=False) == "127.0.0.1"
