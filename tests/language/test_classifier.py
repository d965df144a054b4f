import hashlib
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from kiosk.commands.registry import COMMANDS
from kiosk.common.embedder import Embedder
from kiosk.common.errors import KioskError
from kiosk.common.extra_models import SENTENCES
from kiosk.language import classifier, guesser
from kiosk.language.sentence import plain_words
from kiosk.messages.request import Line
from scripts.tools import train_classifier
from tests.support.player import Player, run

pytestmark = pytest.mark.slow


def test_the_weights_are_not_stale():
    stored = np.load(train_classifier.ASSETS / classifier.WEIGHTS)
    wanted = train_classifier.fingerprint(train_classifier.examples())
    assert stored["fingerprint"] == wanted, "Run: python -m scripts.tools.train_classifier"
    assert set(stored["labels"]) <= {guesser.REMARK, *guesser.labels_of(COMMANDS)}
    assert set(stored["labels"]) >= {each.name for each in COMMANDS if each.phrases} - {
        COMMANDS.narrates
    }


@pytest.mark.filterwarnings("ignore:The number of unique classes")
def test_training_gives_the_same_file_twice(extra_models, tmp_path):
    digests, few = set(), train_classifier.examples()[::80]
    for _ in range(2):
        train_classifier.save(train_classifier.train(few, Embedder(extra_models)), tmp_path / "w")
        digests.add(hashlib.sha256((tmp_path / "w").read_bytes()).digest())
    assert len(digests) == 1


def test_minilm_knows_words_that_no_example_has(extra_models, tmp_path):
    assert "thunderous" not in str(train_classifier.examples())
    text = "such thunderous noise"
    with_it, without = (
        classifier.load(folder).scores(plain_words(text), text)
        for folder in (extra_models, tmp_path)
    )
    volume = ("quieter", "louder")
    assert max(map(with_it.get, volume)) > max(map(without.get, volume))
    player = Player(tmp_path, extra_models=extra_models)
    assert player.send(Line("could you keep your voice down")).command == "quieter"
    player.play.close()


def test_a_damaged_model_is_done_without(tmp_path):
    for file in SENTENCES.files:
        (path := tmp_path / SENTENCES.name / file).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("not a model")
    assert classifier.load(tmp_path).embedder is None
    with pytest.raises(KioskError, match="SHA-256"):
        SENTENCES.install(tmp_path / "new", tmp_path)


def test_the_models_come_from_a_folder_and_the_doctor_reports_them(extra_models, tmp_path):
    def state():
        checks = json.loads(run("doctor", "--json", *options).stdout)["checks"]
        return next(each["state"] for each in checks if each["name"] == "extra models")

    options = "--extra-models", tmp_path / "models", "--data", tmp_path
    assert state() == "warning"
    copy = shutil.copytree(extra_models, tmp_path / "stick" / "anywhere").parent
    assert run("model", "--extra", "--from", copy, *options).returncode == 0
    assert state() == "ok"


def test_phrases_and_templates_load_no_model(tmp_path):
    code = "import sys, kiosk.app.cli\ntry: kiosk.app.cli.main()\nfinally: print(*sys.modules)"
    lines = "oracle likely\nroll hard grey\nis it locked, not likely\nnote: a\nundo that\n"
    command = [sys.executable, "-c", code, "console", "--data", tmp_path]
    loaded = subprocess.run(command, input=lines, capture_output=True, text=True).stdout.split()
    assert "kiosk.language.parser" in loaded
    assert not {"kiosk.language.classifier", "onnxruntime", "numpy", "pygame"} & set(loaded)
