"""Words to offer when a player has none. They never draw on the game's dice."""

from kiosk.common.english import asset

OFFERED = 4


def some(topic: str, turn: int = 0, count: int = OFFERED) -> list[str]:
    """A few lines on a topic. A different `turn` brings others round."""
    lines: list[str] = asset("suggestions.toml")[topic]
    start = turn * count % len(lines)
    return (lines[start:] + lines[:start])[:count]


def omens(words: list[str], part: str) -> list[str]:
    """What each Spark word suggests for a part of a Deal."""
    return [asset("omens.toml")[word][part] for word in words]


def entities(words: list[str]) -> list[str]:
    """Names that join the two Sparks."""
    nouns, epithets = omens(words, "noun"), omens(words, "epithet")
    return [
        f"The {epithets[0]} {nouns[1]}",
        f"The {epithets[1]} {nouns[0]}",
        f"The {epithets[0]} One",
    ]
