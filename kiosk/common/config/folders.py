"""Where the kiosk keeps things."""

from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

_NAME = "bound-kiosk"


def default_data() -> Path:
    return platformdirs.user_data_path(_NAME)


def default_config() -> Path:
    return platformdirs.user_config_path(_NAME) / "settings.toml"


def default_model() -> Path:
    """Where the voice model is kept. It is shared by every data folder."""
    return default_data() / "model"


@dataclass(frozen=True)
class Folders:
    """The paths inside one data folder."""

    data: Path
    extra_models: Path = field(default_factory=lambda: default_data() / "extra-models")

    @property
    def database(self) -> Path:
        return self.data / "kiosk.sqlite"

    @property
    def paper(self) -> Path:
        return self.data / "paper"

    @property
    def tables(self) -> Path:
        return self.data / "tables"

    @property
    def packs(self) -> Path:
        return self.data / "packs"

    @property
    def prepared(self) -> Path:
        return self.data / "prepared"

    @property
    def recordings(self) -> Path:
        return self.data / "recordings"

    @property
    def backups(self) -> Path:
        return self.data / "backups"

    @property
    def damage_found(self) -> Path:
        """An empty file, there from when damage is found until it has been dealt with."""
        return self.data / "damage-found"

    @property
    def box(self) -> Path:
        return self.data / "box.json"

    @property
    def log(self) -> Path:
        return self.data / "kiosk.log"
