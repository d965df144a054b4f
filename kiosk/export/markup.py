"""Writing players' words into Markdown."""

import re

from kiosk.game.events import Ref, Teller
from kiosk.game.journal import Entry

_SIGNS = re.compile(r"[\\`*_\[\]<>#|~$^]|&(?=#?\w+;)|(?<==)=|=(?==)|(?<=%)%|%(?=%)")
_LIST_MARK = re.compile(r"(\d*)([-+]|(?<=\d)[.)])")


class Markdown(Teller):
    """Tells events with every name and word made safe."""

    def __call__(self, part: Ref | str) -> str:
        return escape(super().__call__(part))

    def label(self, words: str) -> str:
        return escape(words)

    def telling(self, entry: Entry) -> "Markdown":
        """The teller for this entry."""
        return self


def escape(text: str) -> str:
    """Keep a player's words from becoming Markdown, HTML, or Obsidian's links, tags and maths."""
    text = _SIGNS.sub(r"\\\g<0>", text) if _SIGNS.search(text) else text
    text = text.replace("\n", "<br>")  # a real line break would end a list or a quotation
    return _LIST_MARK.sub(r"\1\\\2", text, 1) if _LIST_MARK.match(text) else text


def fields(**given: str) -> str:
    named = ((label.replace("_", " "), words) for label, words in given.items() if words)
    return "\n".join(f"- **{label}:** {escape(words)}" for label, words in named)
