"""What lies open between turns. It is stored with each, so a restart resumes it."""

from msgspec import Struct, structs

from kiosk.messages.request import Request

LOCK = "lock"  # the answer that opened the GM's lock


class Form(Struct):
    """A command and its answers so far, in the order given."""

    command: str
    answers: dict[str, str] = {}
    given: list[str] = []  # the keys that `back` may drop
    matter: int | None = None
    written: bool = False  # it holds words that someone would be sorry to lose
    draft: str = ""  # dictated, and not yet agreed
    adding: bool = False
    recordings: list[str] = []
    brief: bool = False  # begun by a sentence, so only what is needed is asked
    locked: bool = False  # it is asking for a sequence of buttons
    secret: bool = False  # it has asked for a GM's private words
    drafts: list[str] = []  # the keys of those, whose answers are rows of the vault
    worded: bool = False  # the sentence that began it gave some of a player's own words
    overlong: dict[str, str] = {}  # answers past their limit; a note, unless they are given again
    scratched: list[tuple[str, str]] = []  # the keys and answers that `redo` may give again
    about_words: int = 0  # the vault's row of the secret that it would reveal or rewrite
    about_seal: int = 0  # or the number of the seal

    @property
    def has_words(self) -> bool:
        return bool(self.written or self.worded or self.draft or self.overlong)

    def set_aside(self) -> "Form":
        """As anyone may open it again: it must be confirmed and unlocked afresh."""
        answers = {key: each for key, each in self.answers.items() if key not in ("confirm", LOCK)}
        given = [key for key in self.given if key in answers and key not in self.drafts]
        return structs.replace(self, answers=answers, given=given, matter=None)

    def forget(self, key: str) -> None:
        del self.answers[key]
        self.given = [each for each in self.given if each != key]

    @property
    def proof(self) -> dict[str, int]:
        """The row of each secret that has been written so far."""
        return {key: int(row) for key in self.drafts if (row := self.answers.get(key))}

    @property
    def is_fresh(self) -> bool:
        """Whether its secrets were all written since it was opened, and so by whoever is here."""
        return bool(self.proof) and self.proof.keys() <= set(self.given)


class DialogState(Struct):
    """One seat's open forms, and where it is in the conversation."""

    forms: list[Form] = []  # the last is the one being asked
    again: Form | None = None  # the last roll, without its dice
    again_entries: list[int] = []  # and what it wrote in the journal
    thrown: Form | None = None  # the last form that took a player's own dice, without them
    thrown_entries: list[int] = []
    guesses: list[tuple[Request, ...]] = []  # what the kiosk is asking whether they meant
    paused: bool = False
    page: int = 0  # of the journal, counted back from the newest
    reading: bool = False  # its pages are read aloud
    character: int = 0  # the one that a phone plays at a table

    @property
    def private(self) -> bool:
        """True while a GM may be typing blind, whatever question happens to be on top."""
        return any(form.secret or form.locked for form in self.forms)
