"""A relay between a browser and the kiosk, which can delay, drop or hang requests."""

import http.client
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Relay(ThreadingHTTPServer):
    """`faults` has, for a method, what is to befall its next requests."""

    daemon_threads = True

    def __init__(self, address):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.kiosk, self.faults = address, {"GET": [], "POST": []}
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        faults = self.server.faults[self.command]
        fault = faults.pop(0) if faults else ""
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if fault == "hang":
            self.server.closing.wait()
            return
        time.sleep(1.0 * (fault == "delay"))
        with suppress(OSError), closing(http.client.HTTPConnection(self.server.kiosk)) as link:
            link.request(self.command, self.path, body, dict(self.headers))
            answer = link.getresponse()
            data = answer.read()
            if fault != "lose the reply":
                self.send_response_only(answer.status)
                for header in answer.getheaders():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(data)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass
