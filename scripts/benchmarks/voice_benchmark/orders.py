"""Picovoice's coffee orders, through the kiosk's own templates, sampler, listener and parser."""

import json
from types import SimpleNamespace

from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable, Menu
from kiosk.dialog.interpreter import Interpreter
from kiosk.dialog.matcher import Matcher
from kiosk.dialog.parser import Parsed
from kiosk.dialog.sampler import SAMPLES, from_templates
from kiosk.messages.inputs import Expectation, SentenceSample
from kiosk.parsing.sentence import Sentence
from kiosk.parsing.slots import Choices
from kiosk.words import spoken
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

    def __init__(self, table: CommandTable) -> None:
        self.matcher = Matcher(table, None)

    def parse(self, line: str) -> Parsed:
        return Parsed(tuple(self.matcher.sentences(Sentence(line))[:1]))


class _Barista(systems.Kiosk):
    """Nobody in the recordings says a wake word, so each follows a tap of Talk."""

    def _begin(self) -> None:
        self.listener.reset()
        self.listener.talk(True)
        self.listener.talk(False)

    def _asks(self, said) -> bool:
        return said.unsure


def kiosk(models: systems.Models, recordings: Recordings) -> systems.Kiosk:
    words = json.loads((recordings.folder / "orders/slots.json").read_text())
    order = Command("order", "", print, sentences=(ORDER,))
    slots = {name: Choices(values) for name, values in words.items()}
    menus = (Menu("Coffee", SimpleNamespace(order=order)),)
    table = CommandTable(menus, print, None, print, slots, {}, (), (), "$^", ())
    sample = SentenceSample(tuple(map(spoken, from_templates(table, SAMPLES))))
    interpreter = Interpreter(_Templates(table), (), lambda _: False)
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
