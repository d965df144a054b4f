"""Internal: reading text files as people really save them."""

import math
import os
import re
import stat
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kiosk.errors import KioskError

MOST_BYTES = 1_000_000

_NARROW, _WIDE = ["utf_8", "utf_16", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# tomllib takes time and memory by the square of a key's parts, so a long key is refused first.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){40}""")
_BOOLEAN = re.compile(r"(?im)=[ \t]*(true|false)(?=[ \t]*(#|$))")


@dataclass(unsafe_hash=True)
class LineError(Exception):
    """A mistake on one line of a user's file."""

    line: int
    cause: str


def parse_toml(text: str) -> dict[str, Any]:
    """Raises LineError for anything that is not TOML, or that could not be worked with later."""
    if found := _LONG_KEY.search(text):
        raise LineError(_line_at(text, found.start()), "a key has more than 40 dotted parts.")
    try:
        # TOML itself takes true and false only in lower case.
        document = tomllib.loads(_BOOLEAN.sub(lambda found: found[0].lower(), text))
        repr(document)  # fails, as any message about them would, on the same two things
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = int(at[1]) if (at := re.match(r"line (\d+)", place)) else _line_at(text, len(text))
        if again := re.fullmatch(r"Cannot declare \('([^']*)',\) twice", cause):
            cause = f"there is already a [{again[1]}] heading. Put all of its keys under one"
        curly = re.search(r"(^|[=\[,])\s*[“”‘’]", text.split("\n")[line - 1])
        advice = ' Use straight quotes ("), not curly ones.' * bool(curly)
        raise LineError(line, f"not valid TOML: {cause}.{advice}") from error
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
    encodings = _WIDE if data.count(0) > len(data) // 8 else _NARROW
    readings = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    if not readings:
        raise KioskError(f"{name} is not text, or its encoding is unknown. Save it as UTF-8.")
    text = str(min(readings, key=lambda each: each.encoding != "utf_8"))
    if "\0" in text:
        line = text[: text.index("\0")].count("\n") + 1
        raise KioskError(f"{name}, line {line}: this is not text. Save it as plain text.")
    # Joined files carry a mark in the middle, and old editors end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    # What is pasted from a web page brings its no-break spaces along.
    return text.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
