import random

import pytest

from kiosk.common.errors import KioskError
from kiosk.common.textfile import read_text

WESTERN = ["Café", "It’s", "“fog”", "Hail", "—", "…", "£5", "½", "1-2", "|", "---", "=", "ñ", "€"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_short_files_full_of_signs_are_never_misread(tmp_path, encoding):
    chance, path = random.Random(1), tmp_path / "table.txt"
    words = WESTERN + ["火", "🔥", "Жанна", "★"] * (encoding != "cp1252")
    for _ in range(150):
        lines = (chance.choices(words, k=chance.randint(1, 3)) for _ in range(chance.randint(2, 8)))
        text = "".join(" ".join(line) + "\n" for line in lines)
        path.write_bytes(text.encode(encoding))
        assert read_text(path) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["Fog\nRain\n", "Café\nЖанна\n火\n"])
def test_utf_16_is_read_with_its_mark_and_refused_without(tmp_path, encoding, text):
    (path := tmp_path / "table.txt").write_bytes(f"\ufeff{text}".encode(encoding))
    assert read_text(path) == text
    path.write_bytes(text.encode(encoding))
    with pytest.raises(KioskError, match="Save it as UTF-8"):
        read_text(path)
