"""Moonshine, which writes down free speech, and says how well given words fit a sound."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kiosk.common.extra_models import DICTATION, open_onnx, open_tokenizer
from kiosk.common.wording import capital
from kiosk.messages.hearing import NotYetError, Transcript
from kiosk.voice.frames import RATE, Samples, from_pcm

START, END = 1, 2  # tokens
TOKENS_A_SECOND = 7  # nobody speaks faster, and the model can loop on noise
MARGIN = RATE // 4  # samples of silence on each side, without which it drops words
# Contextual biasing: added to the logit of a token that begins a name, and that goes on with one.
BEGIN_BIAS, GO_ON_BIAS = 2.0, 5.0
LOOP = 4  # times that a few tokens may be repeated in a row


class Moonshine:
    """The loaded model. Raises KioskError if it is missing or will not load."""

    def __init__(self, extra_models: Path) -> None:
        tokens, encoder, decoder = DICTATION.paths(extra_models)
        self._tokenizer = open_tokenizer(tokens)
        self._encoder, self._decoder = open_onnx(encoder), open_onnx(decoder)
        self._empty = {
            each.name: np.zeros((1, each.shape[1], 0, each.shape[3]), np.float32)
            for each in self._decoder.get_inputs()
            if each.name.startswith("past_key_values")
        }
        self._encoded = lru_cache(maxsize=4)(self._encode)
        pieces: dict[str, int] = self._tokenizer.get_vocab()
        self._marks = [n for text, n in pieces.items() if re.fullmatch(r'▁?[,.?!;:"-]+', text)]
        self._endings = [n for text, n in pieces.items() if re.match(r"[^\W▁]|['’]", text)]
        by_letters = defaultdict(list)
        for text, token in pieces.items():
            by_letters[text.lower()].append(token)
        self._in_any_case = {n: alike for alike in by_letters.values() if alike[1:] for n in alike}

    def transcribe(
        self,
        sound: bytes,
        wake: str = "",
        names: tuple[str, ...] = (),
        stop: Callable[[], bool] = bool,
    ) -> Transcript:
        """Greedy decoding, leaning towards `names`. Raises NotYetError if `stop` comes true.

        It is made to begin with the wake word, which it would write as "article" or "or better".
        """
        given = {"encoder_hidden_states": self._encoded(sound)}
        spelt = [tuple(self._tokens(name)[1:]) for name in names]
        cache, tokens, fits = dict(self._empty), self._tokens(capital(wake)), []
        opening, called, comma = len(tokens), 0.0, 0.0
        for step in range((len(sound) // 2 + 2 * MARGIN) * TOKENS_A_SECOND // RATE + 2):
            if stop():
                raise NotYetError
            given["input_ids"] = np.array([tokens[-1:] if step else tokens])
            given["use_cache_branch"] = np.array([step > 0])
            logits, *present = self._decoder.run(None, given | cache)
            for name, value in zip(self._empty, present, strict=True):
                if not step or ".decoder." in name:  # the encoder's part is given only once
                    cache[name] = value
            chances, scores = _chances(logits[0]), logits[0, -1]
            if not step:
                called, comma = self._sum(chances, tokens), _log(chances[-1, self._marks].sum())
                scores[self._endings if wake else []] = -np.inf
            for token, bias in _biases(tokens, spelt).items():
                scores[token] += bias
            if all(token in self._marks for token in tokens[opening:]):
                scores[END] = -np.inf  # the listener heard words, and the model may give up early
            tokens.append(int(scores.argmax()))
            fits.append(_log(chances[-1, tokens[-1]]))
            if tokens[-1] == END or _cut_loop(tokens):
                break
        text: str = self._tokenizer.decode([token for token in tokens[opening:] if token > END])
        text = text.lstrip(" ,.?!;:-").strip() if re.search(r"\w", text) else ""
        return Transcript(text, sum(fits) / len(fits), called, comma)

    def score(self, sound: bytes, wake: str, texts: tuple[str, ...]) -> tuple[float, ...]:
        """The log chance of each text. Its capitals and commas do not count."""
        opening = f"{capital(wake)}," * bool(wake)
        ended = (text + "." * (text[-1:] not in ".?!") for text in texts)
        rows = [self._tokens(f"{opening} {e}" if wake else capital(e)) for e in ended]
        longest, first = max(map(len, rows)), len(self._tokens(opening)) - 1
        given = {
            "encoder_hidden_states": self._encoded(sound).repeat(len(rows), axis=0),
            "input_ids": np.array([row + [END] * (longest - len(row)) for row in rows]),
            "use_cache_branch": np.array([False]),
        }
        scores = []
        for row, logits in zip(
            rows, self._decoder.run(["logits"], given | self._empty)[0], strict=True
        ):
            chances = _chances(logits[first : len(row)])
            stops = _log(chances[-2, [*self._marks, END]].sum()) + _log(chances[-1, END])
            scores.append(self._sum(chances, row[first:]) + stops)
        return tuple(scores)

    def _sum(self, chances: Samples, tokens: list[int]) -> float:
        """The log chance of the words after the first token, given that a word comes next."""
        return sum(
            _log(row[self._in_any_case.get(token, token)].sum()) - _log(1 - row[self._marks].sum())
            for row, token in zip(chances, tokens[1:], strict=False)
            if token not in self._marks
        )

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids) if text else [START]

    def _encode(self, sound: bytes) -> NDArray[np.generic]:
        given = {"input_values": [np.pad(from_pcm(sound), MARGIN)]}
        return np.asarray(self._encoder.run(None, given)[0])


def _chances(logits: Samples) -> Samples:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Samples = odds / odds.sum(axis=1, keepdims=True)
    return chances


def _log(chance: float) -> float:
    return math.log(max(chance, 1e-7))


def _biases(tokens: list[int], names: list[tuple[int, ...]]) -> dict[int, float]:
    biases = {name[0]: BEGIN_BIAS for name in names if name}
    for name in names:
        for size in range(1, len(name)):
            if tuple(tokens[-size:]) == name[:size]:
                biases[name[size]] = GO_ON_BIAS
    return biases


def _cut_loop(tokens: list[int]) -> bool:
    """If the tokens end in a loop, leaves one round of it."""
    for size in range(1, 9):
        if tokens[-size * LOOP :] == tokens[-size:] * LOOP:
            del tokens[-size * (LOOP - 1) :]
            return True
    return False
