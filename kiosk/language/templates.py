"""Sentence templates: matching a sentence against one, and writing out what one can say.

    (a|b)         one of these               {slot}         words that a Slot reads
    [a|b]         one of these, or nothing   {slot:key}     the same, kept under another key
    (a;b;c)       all of these, in any order {*key}         any words, kept as they were typed
    <rule>        another template           {key=value}    no words: it only sets an answer
    ,             punctuation must come here

The notation follows hassil's. That library is not used, as importing it and reading these
templates with it takes longer than all the rest of the console's start.
"""

import random
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, Protocol

from kiosk.language.sentence import Sentence, Words, plain_words
from kiosk.messages.request import THAT

Answers = dict[str, str]
FREE_WORD = 1.0  # the cost of each word that a template takes without knowing it
ANY = "*"  # among a template's first words: a slot, which may start with any


class Found(NamedTuple):
    """What a slot read, and where it stopped. A loose reading has a cost above zero."""

    end: int
    value: str
    cost: float = 0.0


class Slot(Protocol):
    """Reads one kind of thing from a sentence, such as a number or a person's name."""

    def __hash__(self) -> int: ...

    def read(self, sentence: Sentence, at: int) -> Iterable[Found]: ...

    def phrases(self) -> Mapping[str, str]:
        """The exact ways to say each value."""


class Slots(Protocol):
    """Slots by name."""

    def __getitem__(self, name: str, /) -> Slot: ...


class Match(NamedTuple):
    """One way in which a template fits the words up to `end`. The cheapest is the best."""

    end: int
    answers: Answers
    cost: float = 0.0


@dataclass(frozen=True, eq=False)
class Node:
    """A part of a template. `kind` is one of: words pause set free slot all one any-order."""

    kind: str
    text: str = ""  # the words, the slot's name, or the value to set
    key: str = ""
    parts: tuple["Node", ...] = ()
    words: Words = ()

    @cached_property
    def firsts(self) -> frozenset[str]:
        return frozenset(_first(self))

    @cached_property
    def branches(self) -> dict[str, list["Node"]]:
        """The parts worth trying at each word, and under ANY those for every other word."""
        open_ended = {"", ANY}
        return {
            word: [part for part in self.parts if word in part.firsts or open_ended & part.firsts]
            for word in self.firsts | {ANY}
        }


class Template:
    """One template, read when it is first used."""

    def __init__(self, text: str, rules: Mapping[str, str] | None = None) -> None:
        while rule := re.search(r"<([\w ]+)>", text):
            text = text.replace(rule[0], f"({(rules or {})[rule[1]]})")
        self.root = _parse(text)

    def matches(self, sentence: Sentence, start: int, slots: Slots) -> Iterator[Match]:
        return _match(self.root, sentence, Match(start, {}), slots)

    def first_words(self) -> frozenset[str]:
        return self.root.firsts - {""}

    def slot_keys(self) -> list[tuple[str, str]]:
        """Each slot's name and key, in the order written."""
        return [(node.text, node.key) for node in _walk(self.root) if node.kind == "slot"]

    def expand(self, slots: Slots) -> Iterator[tuple[str, Answers]]:
        """Every sentence that it allows. Only for templates with no free words."""
        return _expand(self.root, slots)

    def sample(self, slots: Slots, chance: random.Random, free: Mapping[str, str]) -> str:
        """One sentence that it allows. `free` has words for any free slot, by key or by ANY."""
        return " ".join(_sample(self.root, slots, chance, free))


@cache
def _parse(text: str) -> Node:
    tokens = filter(None, map(str.strip, re.findall(r"\{[^}]*\}|[][()|;,]|[^][()|;,{]+", text)))

    def group(closer: str) -> Node:
        branches: list[list[Node]] = [[]]
        kind = "one"
        while (token := next(tokens, closer)) != closer:
            if token in ("|", ";"):
                kind = "one" if token == "|" else "any-order"
                branches.append([])
            elif token in ("(", "["):
                branches[-1].append(group(")" if token == "(" else "]"))
            else:
                branches[-1].append(_leaf(token))
        parts = [each[0] if len(each) == 1 else Node("all", parts=tuple(each)) for each in branches]
        node = parts[0] if len(parts) == 1 else Node(kind, parts=tuple(parts))
        return Node("one", parts=(Node("all"), node)) if closer == "]" else node

    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        raise ValueError(f"The brackets do not pair up in the template: {text}")
    return group("")


def _leaf(token: str) -> Node:
    inside = token.strip("{}")
    if token == ",":
        return Node("pause")
    if inside == token:
        return Node("words", token, words=plain_words(token))
    if inside.startswith("*"):
        return Node("free", key=inside[1:])
    if "=" in inside:
        key, _, value = inside.replace("=^", f"={THAT}").partition("=")
        return Node("set", value, key)
    name, _, key = inside.partition(":")
    return Node("slot", name, key or name)


@lru_cache(maxsize=256)
def read_once(slot: Slot, sentence: Sentence, at: int) -> tuple[Found, ...]:
    """Many templates try the same slot at the same word."""
    return tuple(slot.read(sentence, at))


def _match(node: Node, sentence: Sentence, so_far: Match, slots: Slots) -> Iterator[Match]:
    at, answers, cost = so_far
    match node.kind:
        case "words" if sentence.words[at : at + len(node.words)] == node.words:
            yield Match(at + len(node.words), answers, cost)
        case "one":
            word = sentence.words[at] if at < len(sentence.words) else ANY
            for part in node.branches.get(word) or node.branches[ANY]:
                yield from _match(part, sentence, so_far, slots)
        case "all" | "any-order":
            yield from _match_parts(node.parts, node.kind == "all", sentence, so_far, slots)
        case "slot" if at < len(sentence):
            for end, value, extra in read_once(slots[node.text], sentence, at):
                yield Match(end, answers | {node.key: value}, cost + extra)
        case "set":
            yield Match(at, answers | {node.key: node.text}, cost)
        case "pause" if at in sentence.pauses:
            yield so_far
        case "free":
            yield from _match_free(node.key, sentence, so_far)


def _match_parts(
    parts: tuple[Node, ...], in_order: bool, sentence: Sentence, so_far: Match, slots: Slots
) -> Iterator[Match]:
    if not parts:
        yield so_far
    for n, part in enumerate(parts[:1] if in_order else parts):
        for step in _match(part, sentence, so_far, slots):
            if in_order or step.end > so_far.end:
                yield from _match_parts(parts[:n] + parts[n + 1 :], in_order, sentence, step, slots)
    # Optional parts are left out last, or each would be tried in every order.
    if parts and not in_order and all("" in part.firsts for part in parts):
        yield so_far


def _match_free(key: str, sentence: Sentence, so_far: Match) -> Iterator[Match]:
    at, answers, cost = so_far
    if not sentence.splits_word(at):
        for end in range(at + 1, len(sentence) + 1):
            if not sentence.splits_word(end):
                words = sentence.typed(at, end)
                yield Match(end, answers | {key: words}, cost + FREE_WORD * (end - at))


def _first(node: Node) -> set[str]:
    """The words that it can start with, and "" if it can be empty."""
    if node.kind in ("slot", "free", "words"):
        return {node.words[0] if node.words else ANY}
    found: set[str] = set()
    empty = []
    for part in node.parts:
        firsts = part.firsts
        found |= firsts - {""}
        empty.append("" in firsts)
        if node.kind == "all" and not empty[-1]:
            break
    return found | {""} if (any(empty) if node.kind == "one" else all(empty)) else found


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts:
        yield from _walk(part)


def _expand(node: Node, slots: Slots) -> Iterator[tuple[str, Answers]]:
    if node.kind == "one":
        for part in node.parts:
            yield from _expand(part, slots)
    elif node.kind == "slot":
        yield from ((said, {node.key: v}) for said, v in slots[node.text].phrases().items())
    elif node.kind == "set":
        yield "", {node.key: node.text}
    else:
        heads: list[tuple[str, Answers]] = [(node.text, {})]
        for part in node.parts:
            tails = list(_expand(part, slots))
            heads = [(f"{a} {b}".strip(), given | more) for a, given in heads for b, more in tails]
        yield from heads


def _sample(
    node: Node, slots: Slots, chance: random.Random, free: Mapping[str, str]
) -> Iterator[str]:
    if node.kind == "words":
        yield node.text
    elif node.kind == "free":
        yield free.get(node.key, free[ANY])
    elif node.kind == "slot":
        yield chance.choice(list(slots[node.text].phrases()) or [free[ANY]])
    count = 1 if node.kind == "one" else len(node.parts)
    for part in node.parts if node.kind == "all" else chance.sample(node.parts, count):
        yield from _sample(part, slots, chance, free)
