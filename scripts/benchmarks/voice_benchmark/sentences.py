"""The sentence benchmark's sentences, said aloud and judged as they are there."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from kiosk.commands.registry import COMMANDS
from kiosk.dialog.campaign_view import CampaignView
from kiosk.language.parser import Parser
from kiosk.voice.frames import Samples
from scripts.benchmarks.sentence_benchmark.__main__ import HERE, judge, kind_of, read, wanted
from scripts.benchmarks.voice_benchmark import corpus
from scripts.benchmarks.voice_benchmark.systems import Kiosk

__all__ = ["TUNING", "UNSEEN", "read", "spoken", "typed"]

UNSEEN, TUNING = HERE / "unseen.tsv", Path(__file__).with_name("sentences-tuning.tsv")
Labelled = Sequence[tuple[str, str, str]]
Views = dict[str, CampaignView]


def typed(views: Views, labelled: Labelled) -> tuple[object, ...]:
    """What perfect hearing would give."""
    tally = Counter[str]()
    for text, _, kind, verdict in _cases(views, labelled):
        tally.update((kind, verdict(text)))
    return *_cells(tally), ""


def spoken(
    kiosks: dict[str, Kiosk],
    views: Views,
    part: corpus.Part,
    labelled: Labelled,
    room: str | Samples,
) -> tuple[object, ...]:
    tally, delays = Counter[str](), []
    for text, moment, kind, verdict in _cases(views, labelled):
        sound = clip(part, text, room)
        decisions = kiosks[moment].run(sound.samples).decisions
        verdicts = ["asked" if each.asks else verdict(each.words) for each in decisions]
        if "wrong" in verdicts or verdicts.count("right") > 1:
            tally["wrong"] += 1
        elif "right" in verdicts:
            tally["right"] += 1
            delays.append(decisions[verdicts.index("right")].at - sound.end)
        elif kind == "requests" and decisions:
            tally["asked"] += 1
        tally[kind] += 1
    return *_cells(tally), "{:.2f} / {:.2f}".format(*np.percentile(delays or [np.nan], [50, 95]))


def clip(part: corpus.Part, text: str, room: str | Samples) -> corpus.Clip:
    voice = corpus.speaker(part, text)
    return corpus.command(part, voice, corpus.spoken(text, voice), room)


def _cases(views: Views, labelled: Labelled) -> Iterator[tuple]:
    for text, label, moment in labelled:
        parser, kind = Parser(COMMANDS, views[moment]), kind_of(label)
        # Narration is not said after the wake word.
        if kind != "narration" and ((wants := wanted(parser, label)) or kind == "remarks"):

            def verdict(words: str, parser=parser, wants=wants, kind=kind) -> str:
                found = judge(parser, parser.parse(words), wants, kind)
                return "asked" if found.startswith("guessed") else found

            yield text, moment, "remarks" if label == "-" else "requests", verdict


def _cells(tally: Counter[str]) -> tuple[object, ...]:
    requests, every = tally["requests"], tally["requests"] + tally["remarks"]
    shares = tally["right"] / requests, tally["asked"] / requests, tally["wrong"] / every
    return requests, *(f"{100 * each:.1f}" for each in shares)
