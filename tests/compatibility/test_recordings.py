"""What each release did in the console, this one must do too. See tests/saves/README.md."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from tests.compatibility.replay import ROOT, matches, play, read

TESTS = ROOT / "tests"
RECORDINGS = sorted(TESTS.glob("compatibility/*/*.jsonl"))
SAVES = sorted(TESTS.glob("saves/*/*/after.jsonl"))


@pytest.fixture(scope="module")
def replies(request, tmp_path_factory):
    """Gives a recording's replies. The chosen ones play side by side, unless xdist shares them."""
    with ThreadPoolExecutor(6) as pool:

        @cache
        def start(path):
            return pool.submit(play, path, tmp_path_factory.mktemp("replay"))

        if not hasattr(request.config, "workerinput"):
            for item in request.session.items:
                if item.path == request.path and "path" in item.fixturenames:
                    start(item.callspec.params["path"])
        yield lambda path: start(path).result()


def compare(path, replies):
    for number, (turn, reply) in enumerate(zip(read(path)[1], replies, strict=True), 2):
        if not matches(reply, turn):
            where = f"{path.relative_to(ROOT)}:{number}"
            pytest.fail(f"{where}\nrecorded: {turn}\nnow:      {reply}", pytrace=False)


def test_there_is_something_to_replay():
    assert RECORDINGS
    assert SAVES


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_recording_plays_the_same(path, replies):
    compare(path, replies(path))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: "/".join(path.parts[-3:-1]))
def test_a_saved_data_folder_plays_on_the_same(path, replies):
    compare(path, replies(path))


@pytest.mark.parametrize(
    ("now", "then", "same"),
    [
        ({"die": 4, "new": 1}, {"die": 4}, True),
        ({"new": 1}, None, True),
        ({"clashes": [{"high": 4, "new": 1}]}, {"clashes": [{"high": 4}]}, True),
        (None, {"die": 4}, False),
        ({}, {"arbiter": None}, False),
        ({"yes": 1}, {"yes": True}, False),
        ({"dice": [4, 2]}, {"dice": [4]}, False),
        ({"reckonings": {"Foe": "tithe"}}, {"reckonings": {}}, False),
    ],
)
def test_a_result_may_only_gain_keys(now, then, same):
    turn = {"command": "roll", "asks": None, "slips": []}
    assert matches(turn | {"result": now}, turn | {"result": then}) is same
