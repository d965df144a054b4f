"""Write docs/commands.md from the command table: python -m scripts.tools.command_list"""

from pathlib import Path

from kiosk.commands.registry import COMMANDS, MENUS
from kiosk.dialog.command import Command
from kiosk.language.matcher import Matcher

_HEAD = """# Commands

Made from the command table by `python -m scripts.tools.command_list`.

Type a phrase, say it after "arbiter", or find it in the menu of the same name. Case and punctuation
do not matter. A short phrase asks for what a longer one fills in. You can also
[put it in your own words](playing.md#talking-to-it), as in the last column.
"""
_MOST, _SAMPLE = 8, 4


def _row(row: Command) -> str:
    others = [f"`{phrase}`" for phrase, _ in Matcher(COMMANDS, None).phrases_of(row)][1:]
    if len(others) > _MOST:
        others[_SAMPLE:] = [f"and {len(others) - _SAMPLE} more of these kinds"]
    examples = " ".join(f"“{each}”" for each in row.examples)
    return f"| `{row.name}` | {row.help} | {', '.join(others)} | {examples} |"


def page() -> str:
    lines = [_HEAD]
    for menu in MENUS:
        lines += [f"## {menu.name}\n", "| Say | To | Also | For example |", "|---|---|---|---|"]
        lines += [*(_row(row) for row in menu.commands if row.phrases), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    (Path(__file__).parents[2] / "docs" / "commands.md").write_text(page(), "utf-8")
