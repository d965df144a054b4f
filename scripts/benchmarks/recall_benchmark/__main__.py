"""Asks questions of a campaign of 1,000 entries, and times them in one of 50,000.

Each question is a whole typed turn. It is right if the sentence given is from a labelled line.
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from kiosk.commands.story import answering
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.extra_models import SENTENCES
from kiosk.game.events import Narrated
from kiosk.game.journal import Entry
from kiosk.messages.request import Line, Request
from kiosk.play import Play
from kiosk.rules import Dice
from scripts.benchmarks.measuring import EXTRA_MODELS, p95
from scripts.tools.weights import fit, save

HERE = Path(__file__).parent
STORY = (HERE / "story.txt").read_text("utf-8").splitlines()


def told(folder: Path, models: Path, times: int = 1) -> Play:
    play = Play(Folders(folder, models), Settings(), Dice(source=random.Random(1)))
    play.store.db.execute("PRAGMA synchronous = OFF")
    with play.store.transaction():
        for line in STORY * (times - 1):
            play.store.journal.add(play.view.info.id, Entry(Narrated(line)), play.view.say)
    for line in STORY:
        if line.startswith("Scene: "):
            play.turn(Request("cut scene"))
            play.turn(Request("new scene", {"where": line.removeprefix("Scene: ")}, brief=True))
        else:
            play.turn(Request("narrate", {"words": line}))
    return play


def ask(
    play: Play, questions: list[list[str]], misses: bool = False
) -> tuple[Counter, list[float]]:
    tally, times = Counter(), []
    for question, lines in questions:
        started = time.perf_counter()
        reply = play.turn(Line(question))
        times.append(1000 * (time.perf_counter() - started))
        given = (reply.result or {}).get("sentence", "").rstrip(".")
        wanted = [STORY[int(n) - 1].removeprefix("Scene: ") for n in lines.split(",") if int(n)]
        right = given and any(given.lower() in each.lower() for each in wanted)
        verdict = "right" if right else "another sentence" if given else "none given"
        tally[
            verdict if wanted else "claimed, with no answer there" if given else "rightly none"
        ] += 1
        closest = [given] if given else (reply.result or {}).get("closest", [])
        found = [any(c.rstrip(".").lower() in w.lower() for w in wanted) for c in closest]
        if closest and not given:
            tally[
                f"closest, {'right' if found[0] else 'wrong' if wanted else 'with none there'}"
            ] += 1
        if misses and not right and (wanted or given):
            print(f"  {question} [{reply.command}] {given} | {wanted[:1]}")
        if reply.asks:
            play.turn(Request("cancel"))
    return tally, times


def refit(play: Play, questions: list[list[str]]) -> None:
    """Saves the weights that suit the tuning set, given those that chose the candidates."""
    view, first, second = play.view, [], []
    for question, lines in questions:
        wanted = " ".join(STORY[int(n) - 1].lower() for n in lines.split(",") if int(n))
        found = answering.by_words(view, question)
        compared = answering.by_meaning(view, question, found[: answering.RANKED])
        for into, each in ((first, found), (second, compared)):
            into.append([(e.clues, e.sentence.rstrip(".").lower() in wanted) for e in each])
    save("answer", fit(first))
    save("answer with MiniLM", fit(second))


def main() -> None:
    options = argparse.ArgumentParser(
        prog="python -m scripts.benchmarks.recall_benchmark", description=__doc__
    )
    options.add_argument("--extra-models", type=Path, default=EXTRA_MODELS)
    options.add_argument("--tuning", action="store_true", help="the other set, with its misses")
    options.add_argument("--fit", action="store_true", help="fit assets/weights.toml to that set")
    given = options.parse_args()
    SENTENCES.paths(given.extra_models)  # or both columns would be without it
    given.tuning |= given.fit
    text = (HERE / ("tuning.tsv" if given.tuning else "unseen.tsv")).read_text("utf-8")
    questions = [line.split("\t") for line in text.splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        for name, models in (("With MiniLM", given.extra_models), ("Without", Path(scratch))):
            with told(Path(scratch, name), models) as play:
                if given.fit:
                    refit(play, questions)
                    return
                print(name, dict(ask(play, questions, given.tuning and name != "Without")[0]))
            if not given.tuning:
                with told(Path(scratch, f"{name}, long"), models, 50) as play:
                    print(
                        f"  with 50,000 entries: {p95(ask(play, questions)[1][1:]):.0f} ms at p95"
                    )


if __name__ == "__main__":
    main()
