import pytest
from hypothesis import HealthCheck, settings

from tests.support.player import Player

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_real_settings(tmp_path_factory, monkeypatch):
    """No test reads or writes the settings and campaigns of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))


@pytest.fixture
def player(tmp_path):
    player = Player(tmp_path / "data")
    yield player
    player.play.close()


@pytest.fixture
def wren(player):
    """A player with a starter character."""
    player.say("play as wren")
    return player
