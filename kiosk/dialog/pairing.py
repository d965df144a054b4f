"""The links by which phones pair. They are held in memory, so none outlives a restart."""

import secrets
import time

from kiosk.messages.phones import Role, digest

LIFETIME = 300.0  # seconds
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 8


class Pairing:
    """Gives out codes, each of which works once."""

    def __init__(self) -> None:
        self.port: int | None = None
        """The page's, while it is being served."""
        self.trouble = ""
        """Why it is not being served, though it is switched on."""
        self._open: dict[str, tuple[Role, float]] = {}

    def offer(self, role: Role) -> str:
        code = "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))
        self._open = {k: link for k, link in self._open.items() if time.monotonic() < link[1]}
        self._open[digest(code)] = role, time.monotonic() + LIFETIME
        return code

    def role(self, code: str) -> Role | None:
        role, ends = self._open.get(digest(code.upper()), (None, 0))
        return role if time.monotonic() < ends else None

    def spend(self, code: str) -> None:
        del self._open[digest(code.upper())]

    def withdraw_all(self) -> None:
        self._open.clear()
