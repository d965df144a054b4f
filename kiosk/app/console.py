"""Internal: the same game in a terminal, one phrase a line."""

import io
import json
import queue
import shutil
import sys
import termios
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kiosk.app.console_text import screen_text
from kiosk.app.phone_io import PhoneIO
from kiosk.app.spooling import spooler_for
from kiosk.language.secrecy import may_be_secret
from kiosk.messages.reply import Reply
from kiosk.messages.request import Line
from kiosk.play import Play
from kiosk.printing.spooler import PrintEvent

_POLL_SECONDS = 1.0
_EXITS = ("quit", "exit")


def as_object(reply: Reply) -> dict[str, object]:
    asks = None if reply.guess else reply.asks
    question = asks and {
        "key": asks.key,
        "prompt": asks.prompt,
        "choices": [choice.typed for choice in asks.choices],
        "kind": asks.kind,
    }
    return {
        "command": reply.command,
        "say": reply.say,
        "screen": screen_text(reply),
        "asks": question,
        "result": reply.result,
        "slips": [slip.kind for slip in reply.slips],
        **({"guess": reply.guess} if reply.guess else {}),
        **({"before": [as_object(each) for each in reply.before]} if reply.before else {}),
        **({"unsaved": True} if reply.status_bar.unsaved else {}),
    }


class Console:
    """The terminal front end. A thread reads each line, so printing goes on meanwhile."""

    def __init__(self, play: Play, as_json: bool) -> None:
        self._play, self._as_json = play, as_json
        self._interactive = sys.stdin.isatty()
        # A line, None at the end of input, or True when the printer or a phone has news.
        self._inbox: queue.SimpleQueue[str | bool | None] = queue.SimpleQueue()
        self._spooler = spooler_for(play, lambda: self._inbox.put(True))
        self._phones = PhoneIO(play, lambda: self._inbox.put(True))

    def run(self) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            with suppress(KeyboardInterrupt, BrokenPipeError), _terminal_restored():
                self._converse()
            self._report(self._spooler.finish())
        finally:
            self._phones.close()
            self._spooler.close()

    def _converse(self) -> None:
        reply = self._play.welcome()
        self._pass_on_notices()
        _echo(not reply.status_bar.private)
        if not self._as_json:
            self._show(reply)
        warned = False
        while (line := self._next_line(reply)) is not None:
            if (
                not self._as_json
                and (reply.guess or not reply.asks)
                and line.strip().lower() in _EXITS
            ):
                if warned or not self._play.store.has_unsaved_turns:
                    return
                warned = True
                _aside("The last turns are not saved. To leave anyway, quit again.")
                continue
            reply, warned = self._play.turn(Line(line)), False
            _echo(not reply.status_bar.private)
            self._phones.configure()
            self._pass_on_notices()
            self._show(reply)
            self._spooler.configure(self._play.settings.printer)

    def _next_line(self, reply: Reply) -> str | None:
        threading.Thread(target=self._read, args=(reply.status_bar.private,), daemon=True).start()
        while True:
            for news in self._phones.poll():
                if not self._as_json:  # which gives one object for each line, and no more
                    self._show(news)
            self._phones.configure()
            self._report(self._spooler.poll())
            with suppress(queue.Empty):
                item = self._inbox.get(timeout=_POLL_SECONDS)
                if not isinstance(item, bool):
                    return item

    def _read(self, secret: bool) -> None:
        line = None
        try:
            if secret and self._interactive:
                print("(unseen) > ", end="", file=sys.stderr, flush=True)
                line = input()
                print(file=sys.stderr)
            else:
                line = input("> " if self._interactive and not self._as_json else "")
                if self._interactive and sys.stdout.isatty() and may_be_secret(line):
                    # The terminal has shown it already, so it is rubbed out.
                    rows = (len(line) + 2) // shutil.get_terminal_size().columns + 1
                    print(f"\x1b[{rows}F\x1b[J> (unseen)", flush=True)
        except (EOFError, OSError):
            pass
        finally:
            self._inbox.put(line)

    def _show(self, reply: Reply) -> None:
        if self._as_json:
            print(json.dumps(as_object(reply)), flush=True)
            return
        if reply.status_bar.paused and self._interactive:
            print("\x1b[H\x1b[2J\x1b[3J", end="")
        print(screen_text(reply), end="\n\n", flush=True)

    def _pass_on_notices(self) -> None:
        notices, self._play.notices = self._play.notices, ()
        _aside(*notices)

    def _report(self, events: list[PrintEvent]) -> None:
        for event in events:
            _aside(event.say, *event.steps)


def _aside(*lines: str) -> None:
    # Standard error may be a file on the very disk that is full.
    with suppress(OSError):
        for line in filter(None, lines):
            print(line, file=sys.stderr, flush=True)


def _echo(on: bool) -> None:
    """Set the terminal's echo. It stays off between secrets, since a GM may type ahead."""
    if sys.stdin.isatty():
        modes = termios.tcgetattr(sys.stdin)
        modes[3] = modes[3] | termios.ECHO if on else modes[3] & ~termios.ECHO
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)


@contextmanager
def _terminal_restored() -> Iterator[None]:
    """Ctrl-C at a secret would otherwise leave the terminal without its echo."""
    before = termios.tcgetattr(sys.stdin) if sys.stdin.isatty() else None
    try:
        yield
    finally:
        if before:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
