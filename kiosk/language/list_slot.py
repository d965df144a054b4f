"""A slot for several things in a row, such as "Wren, Tobias with his Grant, and Silas"."""

import json
from collections.abc import Iterator, Mapping

from kiosk.language.sentence import Sentence
from kiosk.language.templates import Answers, Found, Slot, Template


class Several:
    """Two or more of one template, with or without "and". Its value is their answers, as JSON."""

    def __init__(self, item: str, slots: Mapping[str, Slot], wordings: list[str]) -> None:
        """`wordings` are a few whole lists, for the listener."""
        self._item, self._slots = Template(f"[and] ({item})"), slots
        self._phrases = dict.fromkeys(wordings, "")

    def phrases(self) -> Mapping[str, str]:
        return self._phrases

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        # Only the cheapest way to each word is kept, or a long list would take too long.
        best: dict[int, tuple[float, list[Answers]]] = {at: (0, [])}
        for start in range(at, len(sentence)):
            if start in best:
                cost, items = best[start]
                for match in self._item.matches(sentence, start, self._slots):
                    if match.end not in best or cost + match.cost < best[match.end][0]:
                        best[match.end] = cost + match.cost, [*items, match.answers]
        for end, (cost, items) in best.items():
            if len(items) > 1:
                yield Found(end, json.dumps(items), cost)
