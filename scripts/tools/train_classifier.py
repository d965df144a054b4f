"""Fit the sentence classifier again: python -m scripts.tools.train_classifier

It learns from each command's examples, from sentences drawn from its templates, and from
assets/sentences.tsv, narration.txt and remarks.txt. It installs MiniLM if that is missing. On one
machine, the same input always gives the same file.
"""

import argparse
import hashlib
import io
import random
import re
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np

from kiosk.commands.registry import COMMANDS
from kiosk.common.config.folders import Folders
from kiosk.common.embedder import Embedder
from kiosk.common.extra_models import SENTENCES
from kiosk.common.wording import label
from kiosk.language import classifier, guesser
from kiosk.language.matcher import Matcher
from kiosk.language.sentence import plain_words
from kiosk.language.slots import Choices
from kiosk.language.templates import ANY, Template
from kiosk.language.vocabulary import NAME_SLOTS, PRONOUN_SLOTS, RULES

ASSETS = Path(__file__).parents[2] / "assets"
SAMPLES = 5  # from each template
STRENGTH = 1.0  # the support vector machine's C
MEANING = 1.0  # how much MiniLM's numbers count, beside the words
SMALLEST = 0.02  # weights below this are dropped, which makes the file a tenth of the size
_NAMES = ("Hesk", "Tamsin", "Old Pell", "Corvin")
_FREE = ("the gate", "find the key", "a debt is due", "the old mill", "get away")


class _Slots:
    """The real slots, with made-up names where a campaign's would be."""

    def __getitem__(self, name):
        if name in ("thing", "clock", "feature"):
            return Choices(("knife", "coins", "fire", "alarm", "harbour"))
        if name in ("thread", "table"):
            return Choices(("one", "two", "omens", "the canal"))
        return (
            Choices(_NAMES)
            if name in (*NAME_SLOTS, *PRONOUN_SLOTS, "name", "just named")
            else Matcher(COMMANDS, None)[name]
        )


def examples() -> list[tuple[str, str]]:
    """Sentences, each with its label."""
    lines = (ASSETS / "sentences.tsv").read_text("utf-8").splitlines()
    found = [tuple(line.split("\t")) for line in lines if not line.startswith("#")]
    lines = (ASSETS / "narration.txt").read_text("utf-8").splitlines()
    found += [(line, guesser.REMARK) for line in lines if not line.startswith("#")]
    for command in COMMANDS:
        chance = random.Random(command.name)
        if command.learned or command.silent:
            continue  # only the files have these
        found += [(each, command.name) for each in (*command.phrases[:1], *command.examples)]
        for text in (*command.phrases[1:], *command.sentences):
            template = Template(text, RULES)
            free = ({ANY: chance.choice(_FREE)} for _ in range(SAMPLES))
            found += [(template.sample(_Slots(), chance, each), command.name) for each in free]
    return sorted(set(found))


def remarks() -> list[str]:
    lines = (ASSETS / "remarks.txt").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def without_names(text: str) -> tuple[str, ...]:
    """In an example, a word with a capital is a name, unless it is one of the game's terms."""
    plain = re.sub(r"\w+", lambda word: word[0].lower() if is_term(word[0]) else word[0], text)
    return plain_words(re.sub(r"\b[A-Z][a-z]\w*(?: [A-Z][a-z]\w*)*", guesser.NAME, plain))


def is_term(word: str) -> bool:
    return label(f"a {word.lower()}") == f"A {word}"


def fingerprint(labelled: list[tuple[str, str]]) -> str:
    """Changes with anything that the weights depend on."""
    digest = hashlib.sha256(repr((STRENGTH, MEANING, SMALLEST, remarks())).encode())
    for text, meant in labelled:
        digest.update(repr((text, meant, classifier.features(without_names(text)))).encode())
    return digest.hexdigest()


def train(labelled: list[tuple[str, str]], embedder: Embedder) -> dict[str, np.ndarray]:
    from scipy import sparse
    from sklearn.svm import LinearSVC

    counts = [classifier.features(without_names(text)) for text, _ in labelled]
    holders = Counter(feature for each in counts for feature in each)
    rarity = np.zeros(classifier.BUCKETS, np.float16)
    rarity[list(holders)] = 1 + np.log(len(counts) / np.array(list(holders.values())))
    rows = [classifier.weighted(each, rarity.astype(np.float32)) for each in counts]
    starts = np.cumsum([0, *map(len, counts)])
    which, amounts = (np.concatenate(each) for each in zip(*rows, strict=True))
    used = np.flatnonzero(rarity)
    words = sparse.csr_matrix((amounts, which, starts), (len(rows), classifier.BUCKETS))[:, used]
    meanings = MEANING * np.array([embedder.embed(text) for text, _ in labelled])
    stored = {"rarity": rarity, "fingerprint": np.array(fingerprint(labelled))}
    for kind, inputs in (("words", words), ("both", sparse.hstack([words, meanings], "csr"))):
        model = LinearSVC(C=STRENGTH, dual=True, tol=1e-2, random_state=0)
        model.fit(inputs, [meant for _, meant in labelled])
        weights = model.coef_[:, : len(used)].T
        features, labels = np.nonzero(abs(weights) >= SMALLEST)
        runs = np.bincount(used[features], minlength=classifier.BUCKETS)
        stored |= {
            "labels": model.classes_,
            f"{kind} counts": runs.astype(np.uint8),
            f"{kind} labels": labels.astype(np.uint8),
            f"{kind} weights": weights[features, labels].round(2).astype(np.float16),
            f"{kind} bias": model.intercept_.astype(np.float32),
        }
    assert len(model.classes_) < 256
    stored |= train_remarks([text for text, meant in labelled if meant != guesser.REMARK])
    return stored | {"meaning": (MEANING * model.coef_[:, len(used) :]).astype(np.float16)}


def train_remarks(requests: list[str]) -> dict[str, np.ndarray]:
    from scipy import sparse
    from sklearn.svm import LinearSVC

    rows = [classifier.remark_features(plain_words(text)) for text in (*requests, *remarks())]
    which, amounts = (np.concatenate(each) for each in zip(*rows, strict=True))
    starts = np.cumsum([0, *(len(each[0]) for each in rows)])
    inputs = sparse.csr_matrix((amounts, which, starts), (len(rows), classifier.BUCKETS))
    model = LinearSVC(C=STRENGTH, dual=True, class_weight={0: 1, 1: 3}, random_state=0)
    model.fit(inputs, [0] * len(requests) + [1] * len(remarks()))
    weights = model.coef_[0].round(2).astype(np.float16)
    return {"remark": weights, "remark bias": model.intercept_[0].astype(np.float32)}


def save(arrays: dict[str, np.ndarray], path: Path) -> None:
    """As numpy's savez does, but with no date in the file."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            np.save(data := io.BytesIO(), array)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), data.getvalue(), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extra-models", type=Path, default=Folders(Path()).extra_models)
    SENTENCES.install(folder := parser.parse_args().extra_models)
    labelled = examples()
    save(train(labelled, Embedder(folder)), ASSETS / classifier.WEIGHTS)
    print(f"Fitted to {len(labelled)} sentences.")
