"""Moonshine, which writes down free speech with capitals and punctuation."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from kiosk.common.extra_models import DICTATION, open_onnx, open_tokenizer
from kiosk.voice.frames import RATE, from_pcm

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

    def transcribe(
        self, sound: bytes, names: Iterable[str] = (), stop: Callable[[], bool] = bool
    ) -> str | None:
        """Greedy decoding, leaning towards `names`. None if `stop` came true on the way."""
        samples = np.pad(from_pcm(sound), MARGIN)
        given = {"encoder_hidden_states": self._encoder.run(None, {"input_values": [samples]})[0]}
        spelt = [tuple(self._tokenizer.encode(name).ids[1:]) for name in names]
        cache, tokens = dict(self._empty), [START]
        for step in range(len(samples) * TOKENS_A_SECOND // RATE + 2):
            if stop():
                return None
            given |= {
                "input_ids": np.array([tokens[-1:]]),
                "use_cache_branch": np.array([step > 0]),
            }
            logits, *present = self._decoder.run(None, given | cache)
            for name, value in zip(self._empty, present, strict=True):
                if not step or ".decoder." in name:  # the encoder's part is given only once
                    cache[name] = value
            scores = logits[0, -1]
            for token, bias in _biases(tokens, spelt).items():
                scores[token] += bias
            if not step:
                scores[END] = -np.inf  # the listener heard words, and the model may give up early
            tokens.append(int(scores.argmax()))
            if tokens[-1] == END or _cut_loop(tokens):
                break
        text: str = self._tokenizer.decode([token for token in tokens if token > END])
        return text.strip() if re.search(r"\w", text) else ""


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
