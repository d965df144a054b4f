"""Finding and checking the voice model."""

from pathlib import Path

from kiosk.common.config.folders import default_model
from kiosk.common.config.settings import VoiceSettings
from kiosk.common.errors import KioskError

# Only models with this two-part graph can take a grammar.
PARTS = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")


def model_folder(settings: VoiceSettings) -> Path:
    return Path(settings.model).expanduser() if settings.model else default_model()


def check(folder: Path) -> None:
    """A quick look for a model's files, which does not load them."""
    missing = [part for part in PARTS if not (folder / part).is_file()]
    if len(missing) == len(PARTS):
        raise KioskError(f"There is no voice model in {folder}: run 'bound-kiosk model'.")
    if missing:
        raise KioskError(
            f"The voice model in {folder} lacks {missing[0]}: run 'bound-kiosk model'."
        )
