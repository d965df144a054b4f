"""Writing players' words into Markdown."""

import re
from collections.abc import Callable

Prose = Callable[[str], str]  # makes words safe, and may link the names in them


def escape(text: str) -> str:
    """Keep a player's words from becoming Markdown, HTML, or Obsidian's links, tags and maths."""
    text = re.sub(r"[\\`*_\[\]<>#|~$^]|&(?=#?\w+;)|(?<==)=|=(?==)|(?<=%)%|%(?=%)", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+]|(?<=\d)[.)])", r"\1\\\2", text)


def fields(**given: str) -> str:
    named = ((label.replace("_", " "), words) for label, words in given.items() if words)
    return "\n".join(f"- **{label}:** {escape(words)}" for label, words in named)
