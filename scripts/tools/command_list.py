"""Write docs/commands.md from the command table: python -m scripts.tools.command_list"""

from pathlib import Path

from kiosk.commands.registry import COMMANDS, MENUS
from kiosk.dialog.command import Command
from kiosk.language.matcher import Matcher

_HEAD = """# Commands

Type a phrase, or say it after "arbiter". Most are also in the menu that has their heading's name.
Case and punctuation do not matter. The first phrase of each is the command's name, and you can also
[use your own words](playing.md#talking-to-it), as in [these examples](../assets/commands.toml).

<!-- Written by python -m scripts.tools.command_list -->
"""
_MOST, _SAMPLE = 9, 5


def _row(row: Command) -> str:
    phrases = [f"`{phrase}`" for phrase, _ in Matcher(COMMANDS, None).phrases_of(row)]
    if len(phrases) > _MOST:
        phrases[_SAMPLE:] = ["and the like"]
    return f"- **{phrases[0]}**{''.join(f', {each}' for each in phrases[1:])}: {row.help}"


def page() -> str:
    lines = [_HEAD]
    for menu in MENUS:
        lines.append(f"## {menu.name}\n")
        lines += [*(_row(row) for row in menu.commands if row.phrases), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    (Path(__file__).parents[2] / "docs" / "commands.md").write_text(page(), "utf-8")
