"""Contracts, what is owed on them, and how their wording has changed."""

from typing import Literal

from msgspec import Struct

Clause = Literal["patron", "domain", "grant", "binding", "grey"]
Ending = Literal["severed", "escaped", "replaced", "left"]


class Debt(Struct):
    """A Tithe or a Fraying. Each costs a Grant one die until it is cleared."""

    id: int
    kind: Literal["tithe", "fraying"]
    terms: str = ""
    buys: str = ""  # a Grey clause that takes effect on payment


class Change(Struct):
    """A line of a Contract's history."""

    what: str
    was: str = ""
    now: str = ""
    scene: int = 0


class Deal(Struct):
    """The public part of a Desperate Deal. Its secrets are in the vault."""

    want: str
    seal: int
    sparks: list[str] = []
    candidates: list[str] = []  # empty when a GM wrote the Binding
    ruled_out: list[int] = []
    revealed: bool = False
    escape: str = ""
    escape_seal: int | None = None  # a GM's Escape Clause, until it is revealed

    @property
    def live_candidates(self) -> dict[int, str]:
        numbered = enumerate(self.candidates, 1)
        return {n: text for n, text in numbered if n not in self.ruled_out}


class Contract(Struct):
    """A pact with a patron. With `deal` set, it is a Desperate Deal."""

    id: int
    patron: str = ""
    domain: str = ""
    grant: str = ""
    binding: str = ""
    grey: str = ""
    debts: list[Debt] = []
    history: list[Change] = []
    ended: Ending | None = None
    deal: Deal | None = None
    grand: bool = False

    @property
    def name(self) -> str:
        return self.patron or "An unnamed patron"

    @property
    def kind(self) -> str:
        return "Desperate Deal" if self.deal else "Grand Contract" if self.grand else "Contract"

    @property
    def has_grant(self) -> bool:
        """Whether it has a Grant to use. A Deal's is spent, unless it was given a lasting one."""
        return not self.ended and (not self.deal or bool(self.grant))

    @property
    def sealed(self) -> bool:
        return bool(not self.ended and self.deal and not self.deal.revealed)

    @property
    def binds(self) -> bool:
        """Whether it has a Binding that is known, and so can knowingly be broken."""
        return not self.ended and not self.sealed

    def reword(self, clause: Clause, words: str, why: str, scene: int) -> None:
        was = getattr(self, clause)
        if words != was:
            self.history.append(Change(f"{why}: {clause.title()}", was, words, scene))
            setattr(self, clause, words)
