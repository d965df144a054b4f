"""Picovoice's coffee orders, through the kiosk's own templates, sampler, listener and parser."""

import json
from types import SimpleNamespace

from kiosk.common.text import spoken
from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable, Menu
from kiosk.language.interpreter import Interpreter
from kiosk.language.matcher import Matcher
from kiosk.language.parser import Parsed
from kiosk.language.sampler import SAMPLES, from_templates
from kiosk.language.sentence import Sentence
from kiosk.language.slots import Choices
from kiosk.messages.hearing import Expectation, SentenceSample
from kiosk.messages.request import Request
from scripts.benchmarks.voice_benchmark import systems
from scripts.benchmarks.voice_benchmark.accuracy import Case
from scripts.benchmarks.voice_benchmark.real import Recordings

LEVELS = (6, 9, 12, 15, 18, 21, 24)  # decibels, as Picovoice reports them
ORDER = (
    "[{opening}] [a|an] ([{size}]; [{roast}]; [{numberOfShots}]) {coffeeDrink}"
    " [with ({milkAmount} [and {sugarAmount}]|{sugarAmount} [and {milkAmount}])]"
)


class _Templates:
    """The parser's templates alone: its classifier knows nothing of coffee."""

    def __init__(self, table: CommandTable, slots) -> None:
        self.matcher = Matcher(table, None, slots)

    def parse(self, line: str) -> Parsed:
        return Parsed(tuple(self.matcher.sentences(Sentence(line))[:1]))


class _Orders:
    """In place of the kiosk's reader."""

    def __init__(self, parser: _Templates) -> None:
        self.parser = parser

    def answer(self, text: str) -> None:
        return None

    def requests(self, parsed: Parsed) -> tuple[Request, ...]:
        return tuple(Request("order", each.answers) for each in parsed.requests)

    def described(self, request: Request) -> Request:
        return request


class _Barista(systems.Kiosk):
    """Nobody in the recordings says a wake word, so each follows a tap of Talk."""

    def _begin(self) -> None:
        self.listener.reset()
        self.listener.talk(True)
        self.listener.talk(False)


def kiosk(models: systems.Models, recordings: Recordings) -> systems.Kiosk:
    words = json.loads((recordings.folder / "orders/slots.json").read_text())
    order = Command("order", "", print, phrases=(ORDER,))
    slots = {name: Choices(values) for name, values in words.items()}
    menus = (Menu("Coffee", SimpleNamespace(order=order)),)
    table = CommandTable(menus, print, None, print, (), "")
    sample = SentenceSample(tuple(map(spoken, from_templates(table, SAMPLES, slots))))
    interpreter = Interpreter(_Orders(_Templates(table, slots)), ())
    return _Barista(models, Expectation(), interpreter, sample)


def cases(barista: systems.Kiosk, recordings: Recordings, decibels: int | None) -> list[Case]:
    """An order is right when every slot is."""
    labels = json.loads((recordings.folder / "orders/labels.json").read_text())

    def judge(wanted: dict[str, str]):
        def verdict(words: str) -> str:
            for request in barista.interpreter.parser.parse(words).requests:
                got = {key: value for key, value in request.answers.items() if key != "opening"}
                return "right" if got == wanted else "wrong"
            return "not understood"

        return verdict

    paths = recordings.files("orders")
    return [(recordings.clip(path, decibels), judge(labels[path.name])) for path in paths]
