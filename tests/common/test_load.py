from pathlib import Path

import pytest

from kiosk.app.cli.options import make_setup
from kiosk.common.config import Settings
from kiosk.common.config.load import load_settings, setting_types
from kiosk.common.errors import KioskError

CLEAN = (
    '[speech]\nvolume = 55\nspeaker = "Café USB"\n[voice]\nmode = "off"\n[printer]\npaper = 80\n'
)


def load(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "settings.toml"
    path.write_bytes(text.encode(encoding))
    return load_settings(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    clean = load(tmp_path, CLEAN)
    assert (clean.speech.volume, clean.speech.speaker, clean.voice.mode) == (55, "Café USB", "off")
    messy = CLEAN.replace("[speech]\nvolume = 55", '[Speech]\nVOLUME = "55"').replace("off", "Off")
    assert load(tmp_path, messy.replace("\n", "\r\n"), encoding) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[speech]\nvolme = 5", "no setting speech.volme. Did you mean speech.volume?"),
        ("[speach]\nvolume = 5", "no setting speach.volume. Did you mean speech.volume?"),
        ("volume = 5", "no setting volume. Did you mean speech.volume?"),
        ("[speech]\nvolume = 500", "speech.volume must be a whole number from 0 to 100, not 500"),
        ("[speech]\nvolume = 5\nVolume = 6", "speech.volume is set twice"),
        ("[printer]\npaper = 57", "printer.paper must be one of 58, 80, not 57"),
        (
            '[printer]\nautomatic = ["sprak"]',
            "printer.automatic must be a list, with each item one of",
        ),
        ('[printer]\ntarget = "lpt1"', "printer.target: The printer target 'lpt1'"),
        ('[rules]\nspiral = "maybe"', "rules.spiral must be true or false"),
        ("[buttons]\nok = 5", "[buttons]"),
        ("[speech]\nvolume 5", "line 2"),
        ("[speech]\nterse = True", "true and false in lower case"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(KioskError) as caught:
        load(tmp_path, text)
    assert message in str(caught.value)
    assert "settings.toml" in str(caught.value)


@pytest.mark.parametrize("guest", [False, True])
def test_at_boot_a_mistake_gives_the_defaults_but_never_ends_guest_mode(tmp_path, guest):
    path = tmp_path / "settings.toml"
    path.write_text(f"[kiosk]\nguest = {str(guest).lower()}\n[speech]\nvolme = 5\nrate = 100\n")
    setup = make_setup(tmp_path, path, None, None, None, lenient=True)
    assert (setup.settings.speech, setup.settings.kiosk.guest) == (Settings().speech, guest)
    assert "volme" in setup.notices[0]


@pytest.mark.parametrize(
    ("content", "guest"),
    [
        (b"[Kiosk]\r\nGuest = True # or false\r\n", True),
        (b"[kiosk]\nguest = yes", True),
        (b"kiosk = {guest = true}\n[speech", True),
        (b"[kiosk]\nguest = true\n\0\0", True),
        (b"[kiosk]\nguest = False", False),
        (b"[kiosk]\n# guest = true\n[speech", False),
        (None, False),
    ],
)
def test_guest_mode_outlasts_a_file_that_is_not_toml(tmp_path, content, guest):
    path = tmp_path / "settings.toml"
    if content:
        path.write_bytes(content)
    setup = make_setup(tmp_path, path, None, None, None, lenient=True)
    assert (setup.settings.kiosk.guest, len(setup.notices)) == (guest, 1)


def test_every_setting_is_in_the_reference():
    page = (Path(__file__).parents[2] / "docs" / "settings.md").read_text()
    assert [name for name in setting_types() if f"`{name}`" not in page] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"[speech]\nvolume = {'9' * 5000}", "a number is too long"),
        (f"[speech]\nvolume = {'9' * 400}", "speech.volume must be"),
        (f"{'a.' * 3000}a = 1", "a key has more than 40"),
        (f"a = {'{a = ' * 3000}1{'}' * 3000}", "too many brackets"),
    ],
    ids=range(4),
)
def test_outlandish_settings_get_a_message(tmp_path, text, cause):
    (path := tmp_path / "settings.toml").write_text(text)
    with pytest.raises(KioskError, match=cause):
        load_settings(path)
