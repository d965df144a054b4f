"""Reading text files as people really save them."""

import math
import os
import re
import stat
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kiosk.common.errors import KioskError

MOST_BYTES = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# tomllib takes time and memory by the square of a key's parts, so a long key is refused first.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){40}""")


@dataclass(unsafe_hash=True)
class LineError(Exception):
    """A mistake on one line of a user's file."""

    line: int
    cause: str


def parse_toml(text: str) -> dict[str, Any]:
    """Raises KioskError for anything that is not TOML, or that could not be worked with later."""
    if _LONG_KEY.search(text):
        raise KioskError("a key has more than 40 dotted parts.")
    try:
        document = tomllib.loads(text)
        repr(document)  # fails, as any message about them would, on the same two things
    except tomllib.TOMLDecodeError as error:
        raise KioskError(
            f"not valid TOML: {error}. Text goes in straight quotes, and true and false in "
            "lower case."
        ) from error
    except (ValueError, RecursionError) as error:
        raise KioskError("a number is too long, or there are too many brackets.") from error
    return document


def read_text(path: Path, name: str = "", most: int = MOST_BYTES) -> str:
    """The file's text with plain newlines. Messages call it `name`, or give its path."""
    name = name or str(path)
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode) and path != Path(os.devnull):
            raise KioskError(f"{name} is not a file.")
        if facts.st_size > most:
            raise KioskError(f"{name} is over the limit of {most // 1_000_000} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise KioskError(f"{name} cannot be read: {error.strerror}.") from error
    import charset_normalizer  # here, since most starts read no file

    # Left to judge by looks, it takes a short table full of signs for Chinese, or for no text.
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    if not readings:
        raise KioskError(f"{name} is not text, or its encoding is unknown. Save it as UTF-8.")
    text = str(min(readings, key=lambda each: each.encoding != "utf_8"))
    if "\0" in text:
        line = text[: text.index("\0")].count("\n") + 1
        raise KioskError(f"{name}, line {line}: this is not plain text. Save it as UTF-8.")
    # Joined files carry a mark in the middle, and old editors end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    # What is pasted from a web page brings its no-break spaces along.
    return text.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
