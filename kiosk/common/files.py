"""Writing a file so that an older one is replaced only by a whole, checked one."""

import fcntl
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

_UNFINISHED = "bound-kiosk-unfinished-"


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the target's place only if the block ends without an error."""
    target = target.resolve()
    part = target.with_name(_UNFINISHED + secrets.token_hex(4))
    _sweep(target.parent)
    try:
        # A file with no name vanishes if the process is killed. FAT has no such files.
        handle = os.open(target.parent, os.O_TMPFILE | os.O_RDWR, 0o666)
    except OSError:
        handle = os.open(part, os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o666)
    try:
        with os.fdopen(handle, "w+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield file
            file.flush()
            if not part.exists():
                # Giving a folder's handle makes Python follow the link in /proc.
                os.link(f"/proc/self/fd/{handle}", part, src_dir_fd=handle)
            with suppress(OSError):
                shutil.copymode(target, part)
            put_in_place(part, target)
    finally:
        part.unlink(missing_ok=True)


def rewind(file: BinaryIO) -> None:
    """Flush a file and drop it from the cache, so that reading it back reads the disk."""
    file.flush()
    os.fsync(file.fileno())
    os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    file.seek(0)


def write_checked(target: Path, data: bytes) -> None:
    with replacing(target) as file:
        file.write(data)
        rewind(file)
        if file.read() != data:
            raise OSError("the disk gave back something other than what was written")


def put_in_place(part: Path, target: Path) -> None:
    """A rename that survives a power cut."""
    _sync(part)
    part.replace(target)
    _sync(target.parent)


def unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(each for each in names if not each.exists())


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _sweep(folder: Path) -> None:
    """Delete what killed writers left. A writer that is still at work holds its lock."""
    for path in folder.glob(f"{_UNFINISHED}*"):
        with suppress(OSError), path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            path.unlink()
