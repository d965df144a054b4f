"""Child processes that are restarted when they die or hang, and that die with the kiosk."""

import contextlib
import logging
import os
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, Pipe
from typing import NoReturn

log = logging.getLogger(__name__)

FIRST_WAIT = 0.1
LONGEST_WAIT = 2.0
HEARTBEAT = 2.0
# Long enough to load a model from a slow card.
PATIENCE = 30.0


class Started:
    """The message that a new child is running, and needs to be sent the current state."""


class Stopped:
    """The message that the child has died, and will be restarted."""


class Child:
    """Keeps `python -m module` running. `receive` gets its messages, on another thread."""

    def __init__(
        self,
        module: str,
        receive: Callable[[object], None],
        patience: float = PATIENCE,
        shared: Sequence[int] = (),
    ) -> None:
        """`shared` are open files or sockets that the child may use too."""
        self._module, self._shared = module, shared
        self._receive = receive
        self._patience = patience
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name=module, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def send(self, message: object) -> None:
        """Never blocks. A message to a dead child is lost, so send the state on `Started`."""
        self._outbox.put(message)

    def close(self) -> None:
        self._closed.set()
        if self._process:
            self._process.kill()
        self._thread.join()

    def _supervise(self) -> None:
        wait = FIRST_WAIT
        while not self._closed.is_set():
            began = time.monotonic()
            with contextlib.suppress(EOFError, OSError):
                self._run()
            if self._closed.is_set():
                return
            log.warning("%s stopped: %s", self._module, self._process and self._process.returncode)
            self._receive(Stopped())
            if time.monotonic() - began > PATIENCE:
                wait = FIRST_WAIT
            self._closed.wait(wait)
            wait = min(wait * 2, LONGEST_WAIT)

    def _run(self) -> None:
        ours, theirs = Pipe()
        with theirs:
            self._process = process = subprocess.Popen(
                [sys.executable, "-P", "-m", self._module, str(theirs.fileno())],
                pass_fds=[theirs.fileno(), *self._shared],
                # ALSA and pyttsx3 print noise to stdout and stderr.
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                # Ctrl+C must not reach it. In a session of its own, `nice` would count for nothing.
                process_group=0,
            )
        self._outbox = queue.SimpleQueue()
        writer = threading.Thread(target=_write, args=(self._outbox, ours), daemon=True)
        writer.start()
        try:
            self._receive(Started())
            while not self._closed.is_set() and ours.poll(self._patience):
                message = ours.recv()
                if isinstance(message, str):
                    log.error("%s failed: %s", self._module, message)
                elif message is not None:
                    self._receive(message)
        finally:
            process.kill()
            process.wait()
            self._outbox.put(None)
            writer.join()
            ours.close()


def _write(outbox: queue.SimpleQueue[object], connection: Connection) -> None:
    with contextlib.suppress(OSError):
        while (message := outbox.get()) is not None:
            connection.send(message)


class Parent:
    """The child's end of the pipe. Call `receive` often, since it sends the heartbeat."""

    def __init__(self, descriptor: int) -> None:
        self._connection = Connection(descriptor)
        self._beat = 0.0
        self._sending = threading.Lock()
        self.inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, message: object) -> None:
        with self._sending:
            self._connection.send(message)

    def receive(self, timeout: float = HEARTBEAT) -> object:
        """The next message, or None if none comes in time."""
        if time.monotonic() - self._beat >= HEARTBEAT:
            self._beat = time.monotonic()
            self.send(None)
        try:
            return self.inbox.get(timeout=timeout)
        except queue.Empty:
            return None

    def _read(self) -> NoReturn:
        # However the kiosk ends, the kernel closes its end of the pipe.
        try:
            while True:
                self.inbox.put(self._connection.recv())
        finally:
            os._exit(0)


def serve(work: Callable[[Parent], None]) -> NoReturn:
    """A child's main function. A failure goes to the kiosk's log."""
    parent = Parent(int(sys.argv[1]))
    try:
        work(parent)
    except Exception:
        parent.send(traceback.format_exc())
    finally:
        # PortAudio's exit handler can hang on a device that has gone.
        os._exit(1)
