"""Reading text files as people really save them."""

import codecs
import os
import re
import stat
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kiosk.errors import KioskError

MOST_BYTES = 1_000_000

# The UTF-32 marks come first because one begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


# tomllib takes time and memory by the square of a key's parts, so a long key is refused first.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){40}""")


@dataclass
class LineError(Exception):
    """A mistake on one line of a user's file."""

    line: int
    cause: str


def parse_toml(text: str) -> dict[str, Any]:
    """Raises LineError for anything that is not TOML, or that could not be worked with later."""
    if found := _LONG_KEY.search(text):
        raise LineError(_line_at(text, found.start()), "a key has more than 40 dotted parts.")
    try:
        document = tomllib.loads(text)
        repr(document)  # fails, as any message about them would, on the same two things
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = int(at[1]) if (at := re.match(r"line (\d+)", place)) else _line_at(text, len(text))
        raise LineError(line, f"not valid TOML: {cause}.") from error
    except RecursionError as error:
        deep = re.search(r"[\[{][^\]}]{99}", text)
        raise LineError(
            _line_at(text, deep.start() if deep else 0), "too many brackets."
        ) from error
    except ValueError as error:
        long = re.search(r"\w{999}", text)
        raise LineError(
            _line_at(text, long.start() if long else 0), "a number is too long."
        ) from error
    return document


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def read_text(path: Path, name: str = "") -> str:
    """The file's text with plain newlines. Messages call it `name`, or give its path."""
    name = name or str(path)
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode) and path != Path(os.devnull):
            raise KioskError(f"{name} is not a file.")
        if facts.st_size > MOST_BYTES:
            raise KioskError(f"{name} is over the limit of 1 MB.")
        text = _decode(path.read_bytes())
    except OSError as error:
        raise KioskError(f"{name} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise KioskError(f"{name}, line {line}: unknown encoding. Save it as UTF-8.") from error
    if "\0" in text:
        line = text[: text.index("\0")].count("\n") + 1
        raise KioskError(f"{name}, line {line}: this is not text. Save it as plain text.")
    # Joined files carry a mark in the middle, and old editors end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    # What is pasted from a web page brings its no-break spaces along.
    return text.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if len(data) % 2 == 0:
        # Unmarked UTF-16 shows as zeros in every other byte.
        even, odd = data[::2].count(0), data[1::2].count(0)
        if max(even, odd) > max(len(data) // 8, 4 * min(even, odd)):
            return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")
