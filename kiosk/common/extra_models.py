"""The optional models that come from a model hub, and getting them from there."""

import hashlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kiosk.common.errors import KioskError
from kiosk.common.files import reason, write_checked


@dataclass(frozen=True)
class ExtraModel:
    """One model: where it is published, and the SHA-256 of each file that the kiosk uses."""

    name: str
    purpose: str
    repository: str
    revision: str  # a commit, since a branch moves with each upload
    files: dict[str, str]

    def paths(self, folder: Path) -> list[Path]:
        """Raises KioskError if a file is missing."""
        if not self.is_in(folder):
            raise KioskError(f"The model for {self.purpose} is not in {folder}.")
        return [folder / self.name / file for file in self.files]

    def is_in(self, folder: Path) -> bool:
        return all((folder / self.name / file).is_file() for file in self.files)

    def is_whole(self, folder: Path) -> bool:
        return all(_sha256(folder / self.name / file) == want for file, want in self.files.items())

    def install(self, folder: Path, source: Path | None = None) -> None:
        """From the hub, or from anywhere inside a folder. Each file is checked before it lands."""
        for file, wanted in self.files.items():
            target = folder / self.name / file
            if _sha256(target) == wanted:
                continue
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                with tempfile.TemporaryDirectory(dir=folder) as scratch:
                    found = source.rglob(target.name) if source else [self._fetch(file, scratch)]
                    good = next((path for path in found if _sha256(path) == wanted), None)
                    if good is None:
                        raise KioskError(
                            f"{source or 'The download'} has no {file} of {self.repository} with "
                            f"the SHA-256 {wanted}."
                        )
                    write_checked(target, good.read_bytes())
            except OSError as error:
                raise KioskError(f"{target} cannot be written: {reason(error)}.") from error

    def _fetch(self, file: str, scratch: str) -> Path:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download

        try:
            return Path(
                hf_hub_download(self.repository, file, revision=self.revision, local_dir=scratch)
            )
        except Exception as error:  # its errors share no base, and change between releases
            raise KioskError(
                f"{self.repository} cannot be downloaded: {str(error).splitlines()[0]} "
                "Check the network, or give a copy with --from FOLDER."
            ) from error


SENTENCES = ExtraModel(
    "all-MiniLM-L6-v2",
    "sentences",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        "onnx/model_quantized.onnx": (
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
        ),
    },
)
DICTATION = ExtraModel(
    "moonshine-base",
    "dictation",
    "onnx-community/moonshine-base-ONNX",
    "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
    {
        "tokenizer.json": "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
        "onnx/encoder_model_quantized.onnx": (
            "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751"
        ),
        "onnx/decoder_model_merged_quantized.onnx": (
            "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3"
        ),
    },
)
EXTRA_MODELS = (SENTENCES, DICTATION)
# Trained only on LJ Speech, which is in the public domain.
_LJSPEECH = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
VOICE = ExtraModel(
    "piper-ljspeech",
    "a natural voice",
    "rhasspy/piper-voices",
    "787e2bde51f316fdd6727dbe37b765f37c766413",
    {
        _LJSPEECH: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        f"{_LJSPEECH}.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    },
)


def open_onnx(path: Path, threads: int = 1, pooled: bool = True) -> Any:
    """A network, to run on few threads: a Pi's other cores have the screen and the microphone.

    `pooled` memory is far quicker for many small runs, but keeps all that the longest one needed.
    """
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = pooled
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no base
        raise KioskError(f"{path} will not load: {error}") from error


def open_tokenizer(path: Path) -> Any:
    try:
        from tokenizers import Tokenizer

        return Tokenizer.from_file(str(path)).compile()
    except Exception as error:  # it raises plain Exception
        raise KioskError(f"{path} will not load: {error}") from error


def _sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""
