import random

import pytest

from kiosk.textfile import read_text

WESTERN = ["Café", "It’s", "“fog”", "Hail", "—", "…", "£5", "½", "1-2", "|", "---", "=", "ñ", "€"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_short_files_full_of_signs_are_never_misread(tmp_path, encoding):
    chance, path = random.Random(1), tmp_path / "table.txt"
    words = WESTERN + ["火", "🔥", "Жанна", "★"] * (encoding != "cp1252")
    for _ in range(150):
        lines = (chance.choices(words, k=chance.randint(1, 3)) for _ in range(chance.randint(2, 8)))
        text = "".join(" ".join(line) + "\n" for line in lines)
        path.write_bytes(text.encode(encoding))
        assert read_text(path) == text
