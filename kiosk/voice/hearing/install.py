"""Installing the voice model. The old one stays until the new one has been shown to work."""

import contextlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

from kiosk.common.errors import KioskError
from kiosk.voice.hearing.model import PARTS

ADDRESS = "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip"
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"  # of that file
RETRIES = 2
STAMP = ".checked"  # holds the checksum of a model that was seen to work


def install(source: str, folder: Path, sha256: str | None = None) -> None:
    """Puts the model from an address, a zip file or a folder in `folder`.

    With `sha256`, a download that has another checksum is deleted unopened.
    """
    folder = folder.resolve()
    try:
        _refuse_to_replace_other_files(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".model-") as scratch:
            remote = source.startswith(("http://", "https://"))
            local = _download(source, sha256, scratch) if remote else Path(source).expanduser()
            _install_local(local, source, folder, scratch)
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


def _download(address: str, sha256: str | None, scratch: str) -> Path:
    import pooch  # here, since scripts/run checks the model at every start

    name = "model.zip"
    site = pooch.create(
        scratch, "", registry={name: sha256}, urls={name: address}, retry_if_failed=RETRIES
    )
    try:
        return Path(site.fetch(name, progressbar=True))
    except (OSError, ValueError) as error:  # the second is for a wrong checksum
        raise KioskError(
            f"The download of {address} failed. Run this again, or use --from with a copy that "
            f"you trust. The cause: {error}"
        ) from error


def _checksum(folder: Path) -> bytes:
    total = 0
    for path in sorted(folder.glob("*/**/*")):
        if path.is_file():
            total = zlib.crc32(path.read_bytes(), total)
    return b"%08x" % total


def _works(folder: Path) -> bool:
    """Loads the model in another process, because Vosk can abort on a damaged one."""
    trial = "import sys, pathlib, kiosk.voice.hearing.recognizer as r\n"
    trial += "r.trial(pathlib.Path(sys.argv[1]))"
    command = [sys.executable, "-P", "-c", trial, str(folder)]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def _refuse_to_replace_other_files(folder: Path) -> None:
    ours = {"am", "conf", "graph", "ivector", "rescore", "rnnlm", "README", "LICENSE", "COPYING"}
    if folder.exists() and any(path.name not in {*ours, STAMP} for path in folder.iterdir()):
        raise KioskError(f"{folder} holds files that are not a voice model: choose another folder.")


def _install_local(source: Path, name: str, folder: Path, scratch: str) -> None:
    if not source.exists():
        raise KioskError(f"There is no file or folder called {name}.")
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
