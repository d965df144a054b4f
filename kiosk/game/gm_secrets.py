"""What only the GM knows. The campaign holds where each lies, and the vault holds its words."""

from typing import Literal

from msgspec import Struct

SecretKind = Literal["note", "thread", "want", "cant", "loophole", "clock", "person"]
KIND_NAMES: dict[SecretKind, str] = {
    "note": "Note",
    "thread": "Thread",
    "want": "Want",
    "cant": "Can't",
    "loophole": "Loophole",
    "clock": "Clock",
    "person": "Person",
}


class GmSecret(Struct):
    """A GM-only note, thread, clock or person, or a term of a person's Quick Contract."""

    id: int
    number: int  # on the GM's sheet; it is never used again
    kind: SecretKind
    row: int  # of its words, among the vault's private words
    person: int = 0  # whose term it is: a person, or a secret one
    boxes: int = 0  # of a clock
    marked: int = 0
