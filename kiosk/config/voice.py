"""The [voice] and [speech] settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class VoiceSettings(Struct, frozen=True):
    # "auto" is the wake word alone, and push-to-talk at a table.
    mode: Literal["auto", "wake-word", "push-to-talk", "off"] = "auto"
    wake_word: str = "arbiter"
    model: str = ""
    microphone: str = ""
    recordings_mb: Annotated[int, Meta(ge=0, le=100_000)] = 200


class SpeechSettings(Struct, frozen=True):
    volume: Annotated[int, Meta(ge=0, le=100)] = 80
    rate: Annotated[int, Meta(ge=100, le=300)] = 170
    terse: bool = False
    speaker: str = ""
    piper_voice: str = ""
