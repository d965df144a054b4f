"""Recordings of real people. docs/figures.md says what the folder holds."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from kiosk.common.wording import number
from kiosk.language.sentence import plain_words
from kiosk.voice.frames import Samples, read_frames
from scripts.benchmarks.voice_benchmark import corpus
from scripts.benchmarks.voice_benchmark.accuracy import Case

DIGIT_ANSWERS = (*map(number, range(1, 7)), "skip", "back", "cancel")
_TITLES = {"mr": "mister", "mrs": "missus", "dr": "doctor", "st": "saint"}


class Recordings:
    """Of each set, a third is for tuning and the rest is unseen, by speaker where that is known."""

    def __init__(self, folder: Path, tuning: bool) -> None:
        self.folder, self._tuning = folder, tuning

    @functools.cached_property
    def kitchen(self) -> Samples:
        """Each part has its own half."""
        return np.array_split(load(self.folder / "kitchen.flac"), 2)[not self._tuning]

    def files(self, name: str, speaker=lambda path: path.name) -> list[Path]:
        paths = sorted((self.folder / name).glob("*.flac"))
        tuning = sorted(set(map(speaker, paths)))[::3]
        return [path for path in paths if (speaker(path) in tuning) == self._tuning]

    def clip(self, path: Path, decibels: float | None) -> corpus.Clip:
        noise = None if decibels is None else self.kitchen
        return corpus.recorded(load(path), noise, decibels or 0, path.name, str(decibels))

    def digits(self, decibels: float | None) -> list[Case]:
        def judge(path: Path):
            return lambda words: "right" if words == digit(path) else "wrong"

        return [(self.clip(path, decibels), judge(path)) for path in self.digit_files()]

    def digit_files(self) -> list[Path]:
        return self.files("digits", lambda path: path.name.split("_")[1])

    def passages(self) -> list[tuple[corpus.Clip, str]]:
        """Those of both parts, since few of them hold a long pause."""
        rows = (self.folder / "dictation/transcripts.tsv").read_text().splitlines()
        texts = dict(row.split("\t") for row in rows)
        return [(self.clip(self.folder / "dictation" / n, None), t) for n, t in texts.items()]

    def talk(self) -> Iterator[Samples]:
        return (self.clip(path, None).samples for path in self.files("talk"))


def digit(path: Path) -> str:
    return number(int(path.name[0]))


def load(path: Path) -> Samples:
    return np.concatenate(list(read_frames(path)))


def errors(pairs: Sequence[tuple[str, str]]) -> tuple[int, str]:
    """How many words were said, and the per cent of errors in those written."""
    words = [(_words(said), _words(written)) for said, written in pairs]
    total = sum(len(said) for said, _ in words)
    return total, f"{100 * sum(_distance(*each) for each in words) / total:.1f}"


def _words(text: str) -> list[str]:
    return [_TITLES.get(word, word) for word in plain_words(text)]


def _distance(wanted: list[str], got: list[str]) -> int:
    row = list(range(len(got) + 1))
    for count, word in enumerate(wanted, 1):
        above, row = row, [count]
        for at, other in enumerate(got):
            row.append(min(above[at] + (word != other), above[at + 1] + 1, row[at] + 1))
    return row[-1]
