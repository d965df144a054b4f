"""MiniLM, which turns a sentence into 384 numbers that are close for sentences that mean alike."""

import logging
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kiosk.common.errors import KioskError
from kiosk.common.extra_models import SENTENCES, open_onnx, open_tokenizer

log = logging.getLogger(__name__)


class Embedder:
    """The loaded model. Raises KioskError if it is missing or will not load."""

    def __init__(self, extra_models: Path) -> None:
        tokens, network = SENTENCES.paths(extra_models)
        self._tokenizer, self._session = open_tokenizer(tokens), open_onnx(network)
        self.embed = lru_cache(maxsize=64)(
            self._embed
        )  # a turn may ask for the same more than once

    def _embed(self, text: str) -> NDArray[np.float32]:
        encoding = self._tokenizer.encode(text)
        ids = np.array([encoding.ids[: sum(encoding.attention_mask)]], np.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean: NDArray[np.float32] = self._session.run(None, given)[0][0].mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean))


@cache
def load(extra_models: Path) -> Embedder | None:
    """None if it is not installed, or does not work."""
    try:
        return Embedder(extra_models)
    except KioskError as error:
        log.info("sentences are read without MiniLM: %s", error)
        return None
