"""What passes between the kiosk and the process that serves the phones' page."""

import hashlib
from typing import Literal

from msgspec import Struct, json

Role = Literal["gm", "player"]
Fields = dict[str, str]


def digest(secret: str) -> str:
    """Of a pass or a link's code. Both are random, so a quick hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def stamp(*state: object) -> str:
    """Stands in a form for what it was drawn from, to tell later whether that has changed."""
    return hashlib.sha256(json.encode(state)).hexdigest()[:16]


class Phone(Struct, frozen=True):
    """A paired phone. Only the digest of its pass is kept."""

    id: int
    role: Role
    digest: str
    paired: str = ""  # the day
    guest: bool = False  # a guest paired it, so it works only in guest mode
    used: str = ""  # the last day on which it was
    device: str = ""  # as in "iPhone"

    @property
    def seat(self) -> str:
        return f"{self.role} {self.id}"


class WiFi(Struct, frozen=True):
    """The kiosk's own network, and its address there."""

    name: str
    password: str
    address: str


class Serve(Struct, frozen=True):
    """To the server: the socket to accept on, and where the kiosk's data are."""

    socket: int
    host: str
    data: str


class News(Struct, frozen=True):
    """To the server: who may come in, and a number that changes with the game."""

    phones: tuple[Phone, ...]
    version: str


class Pair(Struct, frozen=True):
    """A phone has opened a link. `digest` is that of the pass that it will be given if it joins."""

    code: str
    digest: str = ""  # empty if it is only looking
    present: str = ""  # of any pass that it has already
    device: str = ""


class Look(Struct, frozen=True):
    """A phone wants a page."""

    digest: str
    page: str
    query: Fields = {}


class Submit(Struct, frozen=True):
    """A phone has sent a form. `once` is new for each form drawn, so it is not taken twice."""

    digest: str
    action: str
    once: str
    fields: Fields = {}
    upload: str = ""  # a temporary file


class Call(Struct, frozen=True):
    """From the server: a request, with the number to answer it by."""

    number: int
    request: Pair | Look | Submit


class PageResult(Struct, frozen=True):
    """To the server. With a `status` other than 200, `message` says why."""

    status: int = 200
    message: str = ""
    values: dict[str, object] = {}  # for the page's template
    number: int = 0
