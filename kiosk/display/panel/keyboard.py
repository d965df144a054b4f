"""The on-screen keyboard: a tree in which Previous, OK and Next each pick a third.

Three presses reach nearly every letter, and a letter's presses never change. So a secret can be
written from a fixed chart, with no cursor to give it away.
"""

from typing import TypeAlias

from kiosk.display.panel.controls import Button

Keys: TypeAlias = "str | tuple[Keys, Keys, Keys]"

THIRDS = (Button.PREVIOUS, Button.OK, Button.NEXT)
DONE = "done"
CAPITAL = "capital"
# Combining acute, grave, circumflex, diaeresis and tilde: each goes on the last letter.
ACCENTS = ("\u0301", "\u0300", "\u0302", "\u0308", "\u0303")


def _thirds(*keys: Keys) -> Keys:
    if len(keys) == 1:
        return keys[0]
    third = len(keys) // 3
    return _thirds(*keys[:third]), _thirds(*keys[third:-third]), _thirds(*keys[-third:])


SIGNS = _thirds(*"123456789", *"0.,'?!-:\"", *"()&", *ACCENTS, CAPITAL)
LETTERS = _thirds(*"abcdefghijklmnopqrstuvw", _thirds(*"xyz"), SIGNS, " ", DONE)


def follow(path: tuple[int, ...]) -> Keys:
    keys = LETTERS
    for third in path:
        keys = keys[third]
    return keys


def paths(keys: Keys = LETTERS) -> dict[str, tuple[int, ...]]:
    """The presses that reach each key, as indexes into THIRDS."""
    if isinstance(keys, str):
        return {keys: ()}
    return {
        key: (third, *path)
        for third, branch in enumerate(keys)
        for key, path in paths(branch).items()
    }
