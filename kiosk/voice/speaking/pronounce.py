"""Turns a line into sentences that a synthesiser says properly."""

import re
import unicodedata

# In characters. Longer sentences are split, so that speech can start and stop quickly.
LONGEST = 160

_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), spoken)
    for pattern, spoken in {
        r"\bpyrrhic\b": "pirik",
        r"\bclose(?= (the |this |a )?(scene|thread|session))": "cloze",
        r"(?<=\bto )close\b": "cloze",
        r"\brecord(?= (a|an|the|this|it)\b)": "rikord",
        r"(?<=\d)–(?=\d)": " to ",
        r"\s[·|—–]\s": ", ",
        r"…": ",",
        # espeak-ng would read what is in double brackets as phonemes.
        r"[\[\]*_]": " ",
    }.items()
]
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)(?<!\bSt\.)\s+")
_PIECE = re.compile(rf".{{1,{LONGEST}}}$|.{{1,{LONGEST}}}[,;:] |.{{1,{LONGEST}}} |.{{{LONGEST}}}")


def sentences(line: str) -> list[str]:
    text = "".join(" " if unicodedata.category(c)[0] == "C" else c for c in line)
    for pattern, spoken in _RESPELLINGS:
        text = pattern.sub(spoken, text)
    return [
        piece.strip()
        for sentence in _SENTENCE_END.split(" ".join(text.split()))
        for piece in _PIECE.findall(sentence)
        if any(c.isalnum() for c in piece)
    ]
