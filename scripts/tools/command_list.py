"""Write docs/commands.md from the command table: python -m scripts.command_list"""

from pathlib import Path

from kiosk.commands.registry import MENUS
from kiosk.dialog.command import Command

_HEAD = """# Commands

Made from the command table by `python -m scripts.command_list`.

Type a phrase, say it after "arbiter", or find it in the menu of the same name. Case and punctuation
do not matter. A short phrase asks for what a longer one fills in. Names from your campaign work in
phrases too, and so do the numbers of people, threads, tables and fighters.
"""
_MOST, _SAMPLE = 18, 6


def _row(row: Command) -> str:
    others = [f"`{phrase}`" for phrase in row.phrases if phrase != row.name]
    if len(others) > _MOST:
        others[_SAMPLE:] = [f"and {len(others) - _SAMPLE} more of these kinds"]
    return f"| `{row.name}` | {row.help} | {', '.join(others)} |"


def page() -> str:
    lines = [_HEAD]
    for menu in MENUS:
        lines += [f"## {menu.name}\n", "| Say | To | Also |", "|---|---|---|"]
        lines += [*(_row(row) for row in menu.commands if row.phrases), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    (Path(__file__).parents[2] / "docs" / "commands.md").write_text(page(), "utf-8")
