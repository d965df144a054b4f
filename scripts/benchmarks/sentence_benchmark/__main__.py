"""Parses labelled sentences, with and without MiniLM, and times the parser.

A request is right if the parser would act on the labelled command, with every slot that the label
has. It is asked if the command is right but its form has to ask for such a slot. Any other act is
wrong, and so is any act on a remark. A guess does nothing until the player says yes.
"""

import argparse
import random
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from kiosk.commands.registry import COMMANDS
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.extra_models import SENTENCES
from kiosk.language.matcher import Reading
from kiosk.language.parser import Parser
from kiosk.language.parts import Parsed
from kiosk.language.sentence import Sentence
from kiosk.messages.request import UNCLEAR, Line
from kiosk.play import Play
from kiosk.rules import Dice
from scripts.benchmarks.measuring import EXTRA_MODELS, p95
from scripts.benchmarks.sentence_benchmark.moments import moments
from scripts.tools.train_classifier import examples, without_names

HERE = Path(__file__).parent


def read(path: Path) -> list[tuple[str, str, str]]:
    lines = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [(text, label, moment) for text, label, moment in (x for x in lines if len(x) == 3)]


def wanted(parser: Parser, label: str) -> list[Reading]:
    """What each of a label's phrases means. Empty if the kiosk has no such command."""
    phrases = (Sentence(each) for each in label.split("|"))
    return [
        found
        for each in phrases
        for found in parser.matcher.sentences(each)[:1]
        if found.cost < 0.5
    ]


def fit(got: Reading, want: Reading) -> str:
    if got.command is not want.command:
        return "wrong"
    slots = {key: value for key, value in want.answers.items() if key != "part"}
    given = {"difficulty": "normal"} | got.answers
    if any(given.get(key, UNCLEAR) not in (value, UNCLEAR) for key, value in slots.items()):
        return "wrong"
    return "right" if slots.items() <= given.items() else "asked"


def judge(parser: Parser, parsed: Parsed, wants: list[Reading], kind: str) -> str:
    """Narration that is kept beside a request does not count against it."""
    acts = parser.untold(parsed).requests
    if kind in ("narration", "remarks"):
        kept = "kept" if parsed.requests else "let pass"
        return "wrong" if acts else "asked about" if parsed.guess else kept
    if not acts:
        if not parsed.guess:
            return "taken for narration" if parsed.requests else "not understood"
        good = any(fit(parsed.guess, want) != "wrong" for want in wants)
        return "guessed rightly" if good else "guessed wrongly"
    fits = [fit(acts[0], want) for want in wants if len(acts) == 1]
    return next((each for each in ("right", "asked") if each in fits), "wrong")


def kind_of(label: str) -> str:
    kinds = {"narrate": "narration", "-": "remarks"}
    return kinds.get(label, "questions" if label.startswith("oracle") else "requests")


def measure(views, sentences, misses: bool) -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for text, label, moment in sentences:
        parser, kind = Parser(COMMANDS, views[moment]), kind_of(label)
        parsed = parser.parse(text)
        verdict = judge(parser, parsed, wanted(parser, label), kind)
        tallies[kind][verdict] += 1
        if kind == "questions":
            tallies[kind]["reach the Oracle"] += any(r.command.questions for r in parsed.requests)
        if misses and verdict not in ("right", "let pass" if kind == "remarks" else "kept"):
            got = [(e.command.name, e.answers) for e in (*parsed.requests, parsed.guess) if e]
            print(f"  {verdict}: {text} [{label}] {got}")
    for kind, size in Counter(kind_of(label) for _, label, _ in sentences).items():
        shares = (f"{verdict} {n / size:.1%}" for verdict, n in tallies[kind].most_common())
        print(f"  {size} {kind}: {', '.join(shares)}")


def is_seen(text: str, seen: list[frozenset[str]]) -> bool:
    """Whether it shares three quarters of its words with a line that the classifier learnt."""
    words = frozenset(without_names(text))
    return any(len(words & each) >= 0.75 * len(words | each) for each in seen)


def speed(views, sentences) -> None:
    """After a pass over the commands' own examples, in which the models load."""
    times, warming = [], [each for command in COMMANDS for each in command.examples]
    for text in warming + [text for text, _, _ in sentences]:
        started = time.perf_counter()
        Parser(COMMANDS, views["fight"]).parse(text)
        times.append(1000 * (time.perf_counter() - started))
    print(f"  parsing with ten fighters and 300 people: {p95(times[len(warming) :]):.1f} ms at p95")


def story(folder: Path) -> None:
    """How many turns of a whole story go on forms. No extra model is used."""
    turns = answers = 0
    with Play(Folders(folder, folder), Settings(), Dice(source=random.Random(3))) as play:
        reply = play.welcome()
        for line in (HERE / "story.txt").read_text("utf-8").splitlines():
            if line.startswith("#") or (line.startswith(">") and not reply.asks):
                continue
            while reply.asks and not line.startswith(">"):  # a question that the script lacks
                reply, turns, answers = play.turn(Line("skip")), turns + 1, answers + 1
            turns, answers = turns + 1, answers + bool(reply.asks)
            reply = play.turn(Line(line.lstrip("> ")))
            assert reply.command or line.startswith(">"), f"Not understood: {line}"
        scenes = play.view.campaign.scenes_closed
    print(f"A story of {scenes} scenes: {answers} of {turns} turns were answers to forms")


def main() -> None:
    options = argparse.ArgumentParser(
        prog="python -m scripts.benchmarks.sentence_benchmark", description=__doc__
    )
    options.add_argument("files", nargs="*", type=Path, default=[HERE / "unseen.tsv"])
    options.add_argument("--extra-models", type=Path, default=EXTRA_MODELS)
    options.add_argument("--misses", action="store_true", help="a set seen so is a tuning set")
    given = options.parse_args()
    SENTENCES.paths(given.extra_models)
    sentences = [each for path in given.files for each in read(path)]
    seen = [frozenset(without_names(text)) for text, _ in examples()]
    fresh = [each for each in sentences if not is_seen(each[0], seen)]
    print(f"{len(sentences) - len(fresh)} of {len(sentences)} overlap with the training sentences.")
    with tempfile.TemporaryDirectory() as scratch:
        for name, models in (("With MiniLM", given.extra_models), ("Without", Path(scratch))):
            print(name)
            with moments(Path(scratch, name), models) as views:
                measure(views, sentences, given.misses)
                print("  Without those that overlap")
                measure(views, fresh, misses=False)
            with moments(Path(scratch, f"{name}, crowded"), models, crowd=True) as views:
                speed(views, sentences)
        story(Path(scratch, "story"))


if __name__ == "__main__":
    main()
