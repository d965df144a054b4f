"""Putting what was said into the open form."""

from dataclasses import replace

from msgspec import structs

from kiosk.common.errors import KioskError
from kiosk.common.text import NAME_LIMIT, NOTE_LIMIT, SEALED_LIMIT, TEXT_LIMIT, clean, clean_lines
from kiosk.common.wording import capital, sentences
from kiosk.dialog.questions import READ_BACK
from kiosk.dialog.state import LOCK, Form
from kiosk.dialog.turn import Ask, Refusal, too_long
from kiosk.messages.reply import Card
from kiosk.messages.request import LOCK_BUTTONS, Request
from kiosk.store import gm_lock
from kiosk.store.database import Store
from kiosk.store.vault import Vault

EXPECTED = {
    "die": "A die shows 1 to 6.",
    "secret": "A secret is typed, or given by its number.",
    "lock": "Press the lock's buttons, or type their names. Or say cancel.",
    "text": "Give some words, or say skip.",
    "choice": "That is not one of the choices.",
}


class OpenQuestion:
    """A form, and the question that it waits on. Each method may raise Refusal."""

    def __init__(self, form: Form, ask: Ask) -> None:
        self.form, self.ask = form, ask

    @property
    def wants_words(self) -> bool:
        return self.ask.question.kind in ("text", "secret")

    def posed(self) -> Ask:
        """What is put to the player, which may be about what they have just dictated."""
        form, question = self.form, self.ask.question
        if form.adding:
            card = Card(question.prompt, "So far", form.draft)
            going_on = structs.replace(question, prompt="Go on.", choices=())
            return Ask(going_on, card, record=self.ask.record)
        if form.draft:
            card = Card(question.prompt, "I heard", form.draft)
            return Ask(READ_BACK, card, f"I heard: {form.draft}")
        return self.ask

    def give(self, value: str) -> None:
        form, key = self.form, self.ask.question.key
        form.answers[key] = value
        form.answers.pop(f"recording of {key}", None)
        form.given.append(key)
        form.scratched = [each for each in form.scratched if each[0] != key]
        form.written |= self.wants_words
        form.draft, form.adding = "", False

    def choose(self, value: str, vault: Vault) -> None:
        """Take one of the posed question's choices."""
        if self.posed().question.kind != "choice":
            self.write(value, vault)
        elif not self.form.draft:
            self.give(value)
        elif value == "yes":
            self.write(self.form.draft, vault)
        elif value == "add":
            self.form.adding = True
        else:
            self.drop_draft()

    def write(self, words: str, vault: Vault) -> None:
        question, prepared = self.ask.question, self.ask.prepared
        words = clean_lines(words) if question.limit >= TEXT_LIMIT else clean(words)
        if not words:
            raise Refusal("Give some words, or say skip.")
        if prepared and words.isdecimal():
            if len(words) > 6 or not 1 <= int(words) <= len(prepared):
                raise Refusal(f"The prepared list runs from 1 to {len(prepared)}.")
            words = prepared[int(words) - 1]
        if len(words) > question.limit:
            if len(words) > 2 * NOTE_LIMIT:
                raise Refusal(f"That is too long: the limit here is {question.limit} characters.")
            if question.kind == "text":
                self.offer_for_editing(words)
            held = words if question.kind == "text" else str(vault.keep_words(words))
            self.form.overlong[question.key], self.form.written, self.form.draft = held, True, ""
            raise Refusal(too_long(question.limit))
        self.form.overlong.pop(question.key, None)
        self.give(str(vault.keep_words(words)) if question.kind == "secret" else words)

    def press(self, words: str, store: Store) -> None:
        """Take a sequence of buttons, by their names."""
        buttons = words.split()
        if not buttons or not set(buttons) <= set(LOCK_BUTTONS):
            raise Refusal(EXPECTED["lock"])
        if self.ask.question.key == LOCK:
            try:
                gm_lock.check(store, gm_lock.digest(buttons))
            except KioskError as error:
                raise Refusal(str(error)) from error
        elif not gm_lock.SHORTEST <= len(buttons) <= gm_lock.LONGEST:
            raise Refusal(f"A sequence has {gm_lock.SHORTEST} to {gm_lock.LONGEST} presses.")
        self.form.answers[self.ask.question.key] = gm_lock.digest(buttons)

    def dictate(self, said: Request, vault: Vault) -> None:
        """Only words that will be sealed are read back first. Others can be scratched."""
        form, question = self.form, self.ask.question
        words = capital(clean(said.words))
        if not words:
            raise Refusal("I heard no words.")
        if question.limit == NAME_LIMIT:
            words = " ".join(map(capital, words.rstrip(".").split()))
        if question.limit == SEALED_LIMIT:
            form.draft = sentences(form.draft) + " " + words if form.adding else words
            form.adding = False
            return
        self.write(words, vault)
        if said.recording:
            form.answers[f"recording of {question.key}"] = said.recording

    def drop_draft(self) -> None:
        self.form.draft, self.form.adding, self.form.recordings = "", False, []

    def offer_for_editing(self, words: str) -> None:
        self.ask = replace(self.ask, question=structs.replace(self.ask.question, current=words))
