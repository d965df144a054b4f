"""What every request must pass, and the headers on every response."""

import hmac
import ipaddress
import socket
import threading
import time
from collections import deque
from urllib.parse import urlsplit

from flask import Request

from kiosk.messages.phones import digest

COOKIE = "pass"
MOST_FORM, MOST_UPLOAD = 64_000, 32_000_000  # bytes
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "font-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def is_own_host(request: Request, configured: str) -> bool:
    """A stranger's domain name can be pointed at this machine, but a bare address cannot."""
    try:
        name = urlsplit(f"//{request.host}").hostname or ""
        own = socket.gethostname().lower()
        if name not in ("localhost", configured.lower(), own, f"{own}.local"):
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def is_same_origin(request: Request) -> bool:
    return request.origin in (None, f"http://{request.host}")


def form_token(request: Request) -> str:
    """Another site cannot read the pass, and so cannot work this out."""
    return digest("form " + request.cookies.get(COOKIE, ""))


def has_form_token(request: Request) -> bool:
    return hmac.compare_digest(request.form.get("token", "").encode(), form_token(request).encode())


class RateLimit:
    """Allows each caller so many events in so many seconds."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._events: deque[tuple[float, object]] = deque()
        self._lock = threading.Lock()

    def allows(self, caller: object = None) -> bool:
        with self._lock:
            now = time.monotonic()
            while self._events and self._events[0][0] < now - self._seconds:
                self._events.popleft()
            if sum(each == caller for _, each in self._events) >= self._most:
                return False
            self._events.append((now, caller))
            return True

    def forgive(self, caller: object = None) -> None:
        """Take back the caller's last event."""
        with self._lock:
            for event in [each for each in self._events if each[1] == caller][-1:]:
                self._events.remove(event)
