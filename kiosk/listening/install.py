"""Installing the voice model. The old one stays until the new one has been shown to work."""

import contextlib
import hashlib
import http.client
import shutil
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
import zipfile
import zlib
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from kiosk.errors import KioskError
from kiosk.listening.model import PARTS

ADDRESS = "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip"
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"  # of that file
ATTEMPTS = 4
TIMEOUT = 20
STAMP = ".checked"  # holds the checksum of a model that was seen to work

Progress = Callable[[int, int], None]  # bytes so far, and in all (0 if unknown)


def install(source: str, folder: Path, progress: Progress, sha256: str | None = None) -> None:
    """Puts the model from an address, a zip file or a folder in `folder`.

    With `sha256`, a download that has another checksum is deleted unopened.
    """
    folder = folder.resolve()
    try:
        _refuse_to_replace_other_files(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        if not source.startswith(("http://", "https://")):
            _install_local(Path(source).expanduser(), source, folder)
            return
        # Named for the address, so that one file's start never gets another's end.
        part = folder.with_name(f"{folder.name}-{zlib.crc32(source.encode()):08x}.part")
        _download(source, part, progress)
        try:
            if sha256:
                _verify(part, source, sha256)
            _install_local(part, source, folder)
        finally:
            part.unlink()
    except OSError as error:
        raise KioskError(
            f"The voice model could not be installed in {folder}: {error.strerror or error}."
        ) from error


def installed(folder: Path) -> bool:
    """Quick for a model that `install` put there, if nothing in it has changed since."""
    if not all((folder / part).is_file() for part in PARTS):
        return False
    with contextlib.suppress(OSError):
        if (folder / STAMP).read_bytes() == _checksum(folder):
            return True
    return _works(folder)


def _verify(download: Path, address: str, sha256: str) -> None:
    with download.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if found != sha256:
        raise KioskError(
            f"The download of {address} is not the expected file: its SHA-256 is {found}, "
            f"not {sha256}. Run this again, or use --from with a copy that you trust."
        )


def _checksum(folder: Path) -> bytes:
    total = 0
    for path in sorted(folder.glob("*/**/*")):
        if path.is_file():
            total = zlib.crc32(path.read_bytes(), total)
    return b"%08x" % total


def _works(folder: Path) -> bool:
    """Loads the model in another process, because Vosk can abort on a damaged one."""
    trial = "import sys, pathlib, kiosk.listening.recognizer as r\n"
    trial += "r.trial(pathlib.Path(sys.argv[1]))"
    command = [sys.executable, "-P", "-c", trial, str(folder)]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def _refuse_to_replace_other_files(folder: Path) -> None:
    ours = {"am", "conf", "graph", "ivector", "rescore", "rnnlm", "README", "LICENSE", "COPYING"}
    if folder.exists() and any(path.name not in {*ours, STAMP} for path in folder.iterdir()):
        raise KioskError(f"{folder} holds files that are not a voice model: choose another folder.")


def _install_local(source: Path, name: str, folder: Path) -> None:
    if not source.exists():
        raise KioskError(f"There is no file or folder called {name}.")
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".model-") as scratch:
        new = Path(scratch, "new")
        if source.is_dir():
            shutil.copytree(_model_in(source, name), new)
        else:
            _model_in(_unzip(source, name, Path(scratch, "zip")), name).rename(new)
        if not _works(new):
            raise KioskError(f"The voice model in {name} is damaged, or is not an English one.")
        (new / STAMP).write_bytes(_checksum(new))
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        new.rename(folder)


def _unzip(source: Path, name: str, into: Path) -> Path:
    into.mkdir()
    try:
        with zipfile.ZipFile(source) as archive:
            archive.extractall(into)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise KioskError(f"{name} is not a whole zip file ({error}).") from error
    return into


def _model_in(folder: Path, name: str) -> Path:
    for candidate in (folder, *sorted(folder.iterdir())):
        if all((candidate / part).is_file() for part in PARTS):
            return candidate
    raise KioskError(f"{name} holds no small Vosk model, which has {', '.join(PARTS)}.")


def _download(address: str, part: Path, progress: Progress) -> None:
    """Resumes after a cut, and gives up only when several tries in a row get no further."""
    part.touch()
    failures = furthest = 0
    while True:
        try:
            _fetch_rest(address, part, progress)
            return
        except (OSError, http.client.HTTPException) as error:
            size = part.stat().st_size
            failures = 1 if size > furthest else failures + 1
            furthest = max(furthest, size)
            if failures < ATTEMPTS:
                continue
            if not size:
                part.unlink()
            raise KioskError(
                f"The download of {address} failed: {getattr(error, 'reason', error)}. "
                "Run this again to resume it, or fetch the file elsewhere and use --from."
            ) from error


def _fetch_rest(address: str, part: Path, progress: Progress) -> None:
    have = part.stat().st_size
    request = urllib.request.Request(address, headers={"Range": f"bytes={have}-"} if have else {})
    try:
        response = urllib.request.urlopen(request, timeout=TIMEOUT)
    except urllib.error.HTTPError as error:
        if error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # it is all here already
        raise
    if response.status != HTTPStatus.PARTIAL_CONTENT:
        have = 0
    total = have + response.length if response.length else 0
    with response, part.open("ab" if have else "wb") as file:
        while block := response.read(1 << 16):
            have += file.write(block)
            progress(have, total)
    if have < total:
        raise ConnectionError("the connection was cut")
