"""`bound-kiosk model`, against a loopback server that cuts its downloads."""

import hashlib
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from kiosk.app.cli.model_command import model
from kiosk.common.errors import KioskError
from kiosk.voice.hearing import install
from kiosk.voice.hearing.model import check
from tests.support.speech import model_path


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("zip") / "model.zip"
    with zipfile.ZipFile(path, "w") as file:
        for part in model_path().rglob("*"):
            file.write(part, f"vosk-model-small/{part.relative_to(model_path())}")
    return path


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests += 1
        self.send_response(200)
        self.send_header("Content-Length", str(len(site.body)))
        self.end_headers()
        self.wfile.write(site.body[: site.cuts.pop(0) if site.cuts else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def site(archive):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.body, server.cuts, server.requests = archive.read_bytes(), [], 0
        server.address = f"http://127.0.0.1:{server.server_port}/model.zip"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def run(folder, source):
    arguments = ["--model", str(folder), "--from", str(source)]
    return CliRunner().invoke(model, arguments, catch_exceptions=False).output


def same_as_the_original(folder):
    files = [path for path in model_path().rglob("*") if path.is_file()]
    return all((folder / p.relative_to(model_path())).read_bytes() == p.read_bytes() for p in files)


def test_a_cut_download_is_tried_again_and_shows_progress(site, tmp_path):
    site.cuts = [1_000_000]
    assert "100%" in run(tmp_path / "model", site.address)
    assert site.requests == 2
    assert same_as_the_original(tmp_path / "model")
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_a_download_that_is_always_cut_says_what_to_do_and_leaves_nothing(site, tmp_path):
    site.cuts = [5000] * (1 + install.RETRIES)
    with pytest.raises(KioskError, match=r"download of http://127.* failed.*again.*--from"):
        run(tmp_path / "model", site.address)
    assert not list(tmp_path.iterdir())


def test_a_download_that_is_no_zip_is_not_kept(site, tmp_path):
    site.body = b"<html>Sign in to use this network</html>"
    with pytest.raises(KioskError, match="not a whole zip"):
        run(tmp_path / "model", site.address)
    assert not list(tmp_path.iterdir())


def test_a_damaged_model_never_replaces_a_good_one(archive, tmp_path):
    run(tmp_path / "model", archive)
    shutil.copytree(model_path(), tmp_path / "bad")
    with (tmp_path / "bad/am/final.mdl").open("r+b") as file:
        file.truncate(100_000)
    with pytest.raises(KioskError, match="damaged"):
        run(tmp_path / "model", tmp_path / "bad")
    assert same_as_the_original(tmp_path / "model")


def test_an_installed_model_is_not_loaded_again_until_it_changes(site, tmp_path, monkeypatch):
    monkeypatch.setattr(install, "ADDRESS", site.address)
    monkeypatch.setattr(install, "SHA256", hashlib.sha256(site.body).hexdigest())
    run(tmp_path / "model", "")
    with monkeypatch.context() as patch:
        patch.delattr(install, "_works")
        assert "already" in run(tmp_path / "model", "")
    assert site.requests == 1

    with (tmp_path / "model/am/final.mdl").open("r+b") as file:
        file.write(bytes(1000))
    assert "is installed" in run(tmp_path / "model", "")
    assert same_as_the_original(tmp_path / "model")


def test_only_from_takes_a_model_with_another_checksum(site, tmp_path, monkeypatch):
    monkeypatch.setattr(install, "ADDRESS", site.address)
    with pytest.raises(KioskError, match=f"--from.*{hashlib.sha256(site.body).hexdigest()}"):
        run(tmp_path / "model", "")
    assert not list(tmp_path.iterdir())
    run(tmp_path / "model", site.address)
    assert same_as_the_original(tmp_path / "model")


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "diary.txt").write_text("mine")
    with pytest.raises(KioskError, match="not a voice model"):
        run(tmp_path, model_path())
    assert (tmp_path / "diary.txt").read_text() == "mine"


@pytest.mark.parametrize(("name", "cause"), [("absent", "no file or folder"), (".", "holds no")])
def test_a_bad_source_is_named(tmp_path, name, cause):
    with pytest.raises(KioskError, match=cause):
        run(tmp_path / "model", tmp_path / name)


def test_a_missing_model_says_how_to_get_one(tmp_path):
    with pytest.raises(KioskError, match=r"no voice model in .* 'bound-kiosk model'"):
        check(tmp_path)
