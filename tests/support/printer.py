"""Stand-ins for a receipt printer: a TCP server on loopback, and a pseudo-terminal."""

import os
import select
import socket
import struct
import threading
import time
import tty
from contextlib import suppress

from tests.support.escpos import Decoder
from tests.support.waiting import wait_until


class _Printer:
    """Set the attributes at any time to give it a fault."""

    def __init__(self):
        self.paper_out = self.cover_open = self.jammed = False
        self.silent = False  # never answers a status question
        self.stalled = False  # takes no bytes
        self.paper_for = None  # strips, or lines of text, until the paper runs out
        self.stall_after = None  # bytes
        self.drop_after = None  # bytes until it vanishes, once
        self.received = b""
        self.arrivals = []  # the time at which each strip was complete
        self._running = False

    def _start(self):
        self._running = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _stop(self):
        self._running = False
        self._thread.join()

    def _listen(self, fd, decoder):
        """Serve until the other end hangs up. False if it is this end that must vanish."""
        while self._running:
            if self.stalled:
                time.sleep(0.005)
            elif select.select([fd], [], [], 0.02)[0]:
                if not (data := os.read(fd, 1024)):
                    break
                self._take(fd, decoder, data)
                if self.drop_after is not None and len(self.received) >= self.drop_after:
                    self.drop_after = None
                    return False
        return True

    def _take(self, fd, decoder, data):
        self.received += data
        before = len(decoder.printout.strips)
        questions = decoder.feed(data)
        self.arrivals += [time.perf_counter()] * (len(decoder.printout.strips) - before)
        printed = len(decoder.printout.strips) + len(decoder.printout.lines)
        if self.paper_for is not None and printed >= self.paper_for:
            self.paper_out, self.paper_for = True, None
        if self.stall_after is not None and len(self.received) >= self.stall_after:
            self.stalled, self.stall_after = True, None
        if not self.silent:
            for question in questions:
                os.write(fd, bytes([self._status(question)]))

    def _status(self, question):
        if question == 4:
            return 0x12 | 0x6C * self.paper_out
        return 0x12 | 0x04 * self.cover_open | 0x20 * self.paper_out | 0x40 * self.jammed


class LoopbackPrinter(_Printer):
    def __enter__(self):
        self.printouts = []  # one for each connection that brought a whole slip
        self.spoilt = []
        # Bound for as long as it lives, so that no other test is given the port.
        self._keeper = self._bound(0)
        self.port = self._keeper.getsockname()[1]
        self.target = f"tcp://127.0.0.1:{self.port}"
        self.plug_in()
        return self

    def __exit__(self, *_):
        self.unplug()
        self._keeper.close()

    def _bound(self, port):
        server = socket.socket()
        server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        server.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)  # a printer's is small
        server.bind(("127.0.0.1", port))
        return server

    def plug_in(self):
        self._server = self._bound(self.port)
        self._server.listen()
        self._start()

    def unplug(self):
        self._stop()
        self._server.close()

    def wait_for(self, count):
        wait_until(lambda: len(self.printouts) >= count, f"slip {count}")
        return list(self.printouts)

    def _serve(self):
        while self._running:
            if select.select([self._server], [], [], 0.02)[0]:
                decoder = Decoder()
                with self._server.accept()[0] as peer:
                    with suppress(ConnectionError):
                        if not self._listen(peer.fileno(), decoder):
                            peer.setsockopt(
                                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
                            )
                    if decoder.printout.ended and not decoder.pending:
                        self.printouts.append(decoder.printout)
                    elif decoder.printout.size:
                        self.spoilt.append(decoder.printout)


class SerialPrinter(_Printer):
    """One decoder lasts from job to job, as in a real printer that is left switched on."""

    def __enter__(self):
        self._near, self._far = os.openpty()
        self.path = os.ttyname(self._far)
        self.target = f"serial:{self.path}?baud=115200"
        tty.setraw(self._far)
        self._decoder = Decoder()
        self.printout = self._decoder.printout
        self._start()
        return self

    def __exit__(self, *_):
        self._stop()
        os.close(self._far)

    def _serve(self):
        try:
            self._listen(self._near, self._decoder)
        finally:
            os.close(self._near)
