"""The tables in a Markdown file, each named by its heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.front_matter import front_matter_plugin

from kiosk.common.textfile import LineError
from kiosk.packs.tables.draft import Cells, TableDraft, tidy
from kiosk.packs.tables.ranges import NUMBERS, read_dice, read_numbers
from kiosk.packs.tables.text_formats import PROSE, from_lines

Lines = list[tuple[int, str]]
_STARTS_NUMBERED = re.compile(rf"{NUMBERS}[.):]?\s")
_TO_A_TABLE = re.compile(r"/oracles?/|oracle_rollable")  # where Datasworn's links lead


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)


def plain(markup: str) -> str:
    """The words of some Markdown or HTML. A link to a table is kept, as [[Name^id]]."""
    inline = SyntaxTreeNode(_parser().parseInline(markup))
    return tidy(_without_obsidian(_text(inline)))


def _text(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type == "html_inline":
        return (
            " · "
            if node.content == "<li>"
            else " " * bool(re.match(r"</?(br|p|div)\b", node.content))
        )
    if node.type in ("text", "code_inline"):
        return node.content
    words = "" if node.type in ("image", "s") else "".join(map(_text, node.children))
    if node.type == "link" and _TO_A_TABLE.search(href := str(node.attrs["href"])):
        return f"[[{words.lstrip('⏵▶ ')}^{href.rpartition(':')[2]}]]"
    return words


def _without_obsidian(text: str) -> str:
    """Its pictures, comments, block ids and links with words of their own are not Markdown's."""
    text = re.sub(
        r"!\[\[[^\]]*\.(?i:png|jpe?g|gif|webp|svg)[^\]]*\]\]|%%.*?%%|\[\^\w+\]|==", "", text
    )
    text = re.sub(r"\[\[[^\]|^]*\|([^\]]*)\]\]", r"\1", text)
    return re.sub(r"(?m)(^|\s)\^[\w-]+$|(?<=\w)\|[^\]|]*(?=\]\])", "", text)


def _lines(node: SyntaxTreeNode) -> Lines:
    start = (node.map or (0,))[0] + 1
    if node.type in ("fence", "code_block"):
        return list(enumerate(node.content.split("\n"), start + (node.type == "fence")))
    if node.type == "inline":
        return list(enumerate(_without_obsidian(_text(node)).split("\n"), start))
    return [line for child in node.children for line in _lines(child)]


def _items(block: SyntaxTreeNode) -> Lines:
    """An item's further lines are part of it, unless they have numbers of their own."""
    items: Lines = []
    for item in block.children:
        (at, first), *rest = _lines(item) or [((item.map or (0,))[0] + 1, "")]
        first = re.sub(r"^\[[ xX]\] ", "", first)
        items.append((at, f"{item.info}. {first}" if block.type == "ordered_list" else first))
        for at, line in rest:
            if _STARTS_NUMBERED.match(line) and len(item.children) == 1:
                items.append((at, line))
            else:
                items[-1] = items[-1][0], f"{items[-1][1]}{' ·' * (len(item.children) > 1)} {line}"
    return items


def _rows(table: SyntaxTreeNode) -> TableDraft:
    rows = [
        Cells(
            (row.map or (0,))[0] + 1, tuple(tidy(_without_obsidian(_text(c))) for c in row.children)
        )
        for part in table.children
        for row in part.children
    ]
    # Markdown makes every table have a heading, so people leave it empty, or put an entry in it.
    return TableDraft(rows, headed=any(rows[0].cells) and not read_numbers(rows[0].cells[0]))


@dataclass
class _Section:
    """What stands under one heading."""

    title: str
    tables: list[TableDraft] = field(default_factory=list)
    items: Lines = field(default_factory=list)
    paragraphs: list[Lines] = field(default_factory=list)

    @property
    def loose(self) -> Lines:
        return [line for each in self.paragraphs for line in (*each, (each[-1][0] + 1, ""))]

    @property
    def numbered_lines(self) -> int:
        return sum(bool(_STARTS_NUMBERED.match(line)) for _, line in self.loose)

    def drafts(self, among_tables: bool) -> Iterator[TableDraft]:
        """`among_tables`, as in a rulebook, plain bullets are prose unless a die marks them."""
        marks = (self.title, *(line for _, line in self.loose if len(line) < 50))
        numbered = any(_STARTS_NUMBERED.match(line) for _, line in self.items[:1])
        wanted = not among_tables or numbered or any(map(read_dice, marks))
        remark = " ".join((self.title, *(line for _, line in self.loose)))
        if self.tables:
            for each in self.tables:
                own = each.rows[0].cells[-1] if each.headed and len(self.tables) > 1 else ""
                yield replace(each, name=" ".join(filter(None, (self.title, own))), remark=remark)
        elif (self.items and wanted) or self.numbered_lines > 1:
            # A range such as "3-4." is not an item to Markdown, though it is to its writer.
            ranges = [line for line in self.loose if _STARTS_NUMBERED.match(line[1])]
            lines = sorted(self.items + ranges) if self.items else self.loose
            yield replace(_checked(lines, bool(self.items)), name=self.title, remark=remark)


def _checked(lines: Lines, listed: bool) -> TableDraft:
    """A mistake is kept in its own table, so that it does not lose the file's others."""
    try:
        draft = from_lines(lines, listed)
    except LineError as error:
        return TableDraft([], mistake=error)
    return replace(draft, bare=listed and all(len(row.cells) == 1 for row in draft.rows))


def _sections(text: str) -> list[_Section]:
    sections = [_Section("")]
    blocks = SyntaxTreeNode(_parser().parse(text)).children[::-1]
    while blocks:
        block, section = blocks.pop(), sections[-1]
        parts = [
            e.type for c in block.children for e in c.children if e.type != "text" or e.content
        ]
        bold = block.type == "paragraph" and parts == ["strong"]
        if block.type == "heading" or (bold and blocks and blocks[-1].type != "paragraph"):
            title = " ".join(line for _, line in _lines(block))
            sections.append(_Section(tidy(title).rstrip(":")))
        elif block.type == "blockquote":
            blocks += block.children[::-1]
        elif block.type == "table":
            section.tables.append(_rows(block))
        elif block.type in ("bullet_list", "ordered_list"):
            section.items += _items(block)
        elif lines := [line for line in _lines(block) if line[1].strip()]:
            section.paragraphs.append(lines)
    return sections


def read_markdown(text: str) -> list[TableDraft]:
    sections = _sections(text)
    among_tables = any(each.tables for each in sections)
    if drafts := [draft for section in sections for draft in section.drafts(among_tables)]:
        for at, line in enumerate(text.split("\n"), 1):
            if found := re.search(
                r"(?:^|\s)\^([\w-]+)\s*$", line
            ):  # Obsidian's, of the block above
                for n in [n for n, e in enumerate(drafts) if e.rows and e.rows[0].line <= at][-1:]:
                    drafts[n] = replace(drafts[n], id=found[1])
        return drafts
    if "![" in text and all(re.match("dice:|$", e) for s in sections for _, e in s.loose):
        raise LineError(1, "it has only pictures. Type their entries into it.")
    # With no list or table anywhere, each line may be an entry. Paragraphs of sentences are not.
    for section in (each for each in sections if each.paragraphs):
        sentences = [each for each in section.paragraphs if each[-1][1].rstrip().endswith(".")]
        prose = sentences and all(len(each) == 1 for each in section.paragraphs)
        draft = TableDraft([], mistake=LineError(sentences[0][0][0], PROSE)) if prose else None
        drafts.append(replace(draft or _checked(section.loose, False), name=section.title))
    return drafts[:1] if all(each.mistake for each in drafts) else drafts
