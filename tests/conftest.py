import platformdirs
import pytest
from hypothesis import HealthCheck, settings

from kiosk.common.errors import KioskError
from kiosk.common.extra_models import EXTRA_MODELS
from kiosk.printing import session
from tests.support.player import Player

pytest_plugins = ["tests.support.logged_errors"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the settings and campaigns of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    return home


@pytest.fixture
def patient(monkeypatch):
    """On a loaded machine, a stand-in printer that answers late must not pass for a silent one."""
    monkeypatch.setattr(session, "PATIENCE", {True: 30, False: 0.02, None: 30})


@pytest.fixture(scope="session")
def extra_models():
    """Where scripts/check has put the models from the hub."""
    folder = platformdirs.user_cache_path("bound-kiosk") / "extra-models"
    try:
        for model in EXTRA_MODELS:
            model.install(folder)
    except KioskError as error:
        pytest.skip(f"huggingface.co did not give a model: {error}")
    return folder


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


def pytest_collection_modifyitems(items):
    """The two that mostly wait go first, so that the rest can run meanwhile."""
    waiting = ("voice/test_story.py", "phones/test_browser.py")
    items.sort(key=lambda item: not item.path.as_posix().endswith(waiting))
