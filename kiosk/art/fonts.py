"""The typefaces, and which font file has a given character."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import fontpkg_atkinson_hyperlegible
import fontpkg_spectral
from PIL import ImageFont

Face = Literal[
    "serif", "serif-italic", "serif-bold", "serif-heavy", "sans", "sans-italic", "sans-bold"
]

_SERIF = fontpkg_spectral.ROOT / "files"
_SANS = fontpkg_atkinson_hyperlegible.ROOT / "files"
FILES: dict[Face, Path] = {
    "serif": _SERIF / "Spectral-Medium.ttf",
    "serif-italic": _SERIF / "Spectral-MediumItalic.ttf",
    "serif-bold": _SERIF / "Spectral-SemiBold.ttf",
    "serif-heavy": _SERIF / "Spectral-ExtraBold.ttf",
    "sans": _SANS / "AtkinsonHyperlegible-Regular.ttf",
    "sans-italic": _SANS / "AtkinsonHyperlegible-Italic.ttf",
    "sans-bold": _SANS / "AtkinsonHyperlegible-Bold.ttf",
}
_SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
)
_NO_CHARACTER = "\uffff"


@lru_cache(maxsize=48)  # each holds about a quarter of a megabyte
def load(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


@lru_cache(maxsize=4096)
def file_for(cluster: str, face: Face) -> Path | None:
    """The font that draws a letter and its accents: the face's own, else any on this machine."""
    if cluster.isascii():
        return FILES[face] if cluster.isprintable() else None
    if unicodedata.category(cluster[0]) in ("Cc", "Cf", "Cs", "Co", "Cn"):
        return None
    for file in (FILES[face], FILES["serif"]):
        if has(file, cluster):
            return file
    return next((file for file in _system_fonts() if has(file, cluster)), None)


@lru_cache(maxsize=4096)
def has(file: Path, cluster: str) -> bool:
    """Whether a font has these characters.

    Pillow hides the character map, so each is compared with the font's missing-glyph box.
    """
    probe = _probe(file)
    if probe is None:
        return False
    font, lacking = probe
    return all(_shape(font, character) != lacking for character in cluster)


@lru_cache(maxsize=32)
def _probe(file: Path) -> tuple[ImageFont.FreeTypeFont, object] | None:
    try:
        font = ImageFont.truetype(file, 24, layout_engine=ImageFont.Layout.BASIC)
        return font, _shape(font, _NO_CHARACTER)
    except OSError:  # damaged, or a colour font that comes in fixed sizes
        return None


def _shape(font: ImageFont.FreeTypeFont, character: str) -> object:
    return font.getlength(character), bytes(font.getmask(character))


@cache
def _system_fonts() -> tuple[Path, ...]:
    """Every font file on this machine, with the upright, regular ones first."""
    files = [
        file
        for folder in _SYSTEM_FOLDERS
        for file in Path(folder).expanduser().rglob("*")
        if file.suffix.lower() in (".ttf", ".otf", ".ttc")
    ]
    return tuple(
        sorted(
            files,
            key=lambda file: (
                file.stem != "DejaVuSans",
                "-" in file.stem.removesuffix("-Regular"),
                file.name,
            ),
        )
    )
