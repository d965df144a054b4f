"""Where each input goes: to the open question, to a new command, or nowhere."""

from dataclasses import replace

from msgspec import structs

from kiosk.dialog import answers, phrases
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.context import Context, Seat
from kiosk.dialog.forms import FormRunner, TurnResult
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.state import Form
from kiosk.dialog.turn import KIOSK_ROLLS, Ask, Refusal
from kiosk.messages.inputs import Said
from kiosk.messages.reply import Card, Question
from kiosk.words import NAME_LIMIT, capital, clean, count, label, listing, sentences


class Conversation:
    """One seat's talk with the kiosk."""

    def __init__(self, table: CommandTable, context: Context, seat: Seat) -> None:
        self.table, self.context, self.seat = table, context, seat
        self.forms = FormRunner(table, context, seat)
        self.ask: Ask | None = None
        """What the top form waits for."""

    def is_reserved(self, words: str) -> bool:
        return phrases.is_reserved(self.table, words)

    @property
    def form(self) -> Form:
        return self.seat.state.forms[-1]

    def posed(self) -> Ask | None:
        """The question in front of the player, which may be about what they just said."""
        state = self.seat.state
        if state.paused:
            return None
        if state.doubt:
            return Ask(answers.which(state.doubt), Card("Listening", "Once more?"))
        if self.ask and self.form.draft and not self.form.adding:
            draft = self.form.draft
            card = Card(self.ask.question.prompt, "I heard", draft)
            return Ask(answers.READ_BACK, card, f"I heard: {draft}")
        if self.ask and self.form.adding:
            question = structs.replace(self.ask.question, prompt="Go on.", choices=())
            card = Card(self.ask.question.prompt, "So far", self.form.draft)
            return Ask(question, card, record=self.ask.record)
        return self.ask

    def resume(self, first: CommandResult | None = None, command: str | None = None) -> TurnResult:
        """Run the open forms until one has a question, or none is left."""
        outcome = self.forms.proceed(first, command)
        self.ask = outcome.ask
        return outcome

    def hear(self, said: Said) -> TurnResult:
        state = self.seat.state
        if state.paused:
            form = self._command_in(said)
            role = self.table[form.command].role if form else None
            if not form or role != "resume":
                return TurnResult(
                    form.command if form and role == "pause" else None, self.table.paused
                )
            return self._start(form)
        if state.doubt:
            said = self._resolve_doubt(said)
            if said.words == "-":
                return self.resume(
                    plain_result("Listening", "Never mind"), *self.table.with_role("cancel")
                )
        if said.rivals or said.unsure:
            return self._doubt(said)
        try:
            return self._route(said)
        except Refusal as refusal:
            return self._unheard(str(refusal))

    def _route(self, said: Said) -> TurnResult:
        posed = self.posed()
        if posed and self._answered(posed.question, said):
            return self.resume()
        if form := self._command_in(said):
            steered = self._steer(self.table[form.command]) if self.ask else None
            return steered or self._start(form)
        if self.ask and self.ask.question.kind in ("text", "secret") and said.kind == "line":
            self._write(_unquoted(said.words))
            return self.resume()
        if posed:
            return self._unheard(_expected(posed.question))
        near = phrases.nearest(self.table, said.words)
        advice = f"Did you mean {listing(near, 'or')}?" if near else "Say help for the commands."
        return self._unheard(advice, *(near or ["help"]))

    def _command_in(self, said: Said) -> Form | None:
        if said.kind not in ("line", "phrase"):
            return None
        writing = said.kind == "line" and self.ask and self.ask.question.kind in ("text", "secret")
        # Words of a secret that miss their question must not end up in a note.
        private = self.seat.state.private
        if writing and _unquoted(said.words) != said.words.strip():
            return None
        form = phrases.find(
            self.table, CampaignView(self.context), said.words, exact=bool(writing) or private
        )
        if form and writing and not self.form.matter:
            # A lone word such as "rest" is more likely an answer than a command.
            lone = len(said.words.split()) == 1
            if lone and not (self.table[form.command].aside or self.table[form.command].role):
                return None
        if form and said.caption and not private:
            form.answers["question"] = capital(clean(said.caption)) + "?"
        return form

    def _answered(self, question: Question, said: Said) -> bool:
        """Take the input as an answer, if it is one."""
        if question.kind == "die":
            return self._enter_dice(answers.faces(said.words))
        if said.kind == "dictation" and question.kind == "text":
            self._dictate(said)
            return True
        if said.kind in ("text", "choice") and question.kind != "choice":
            self._write(said.words)
            return True
        values = [choice.value for choice in question.choices]
        exact = said.kind == "choice" and said.words in values
        value = said.words if exact else answers.match(question, said.words, self.is_reserved)
        if value is None:
            return False
        if question.kind != "choice":
            self._write(value)
        elif self.form.draft:
            self._review(value)
        else:
            self._give(value)
        return True

    def _give(self, value: str) -> None:
        assert self.ask
        form, question = self.form, self.ask.question
        form.answers[question.key] = value
        form.given.append(question.key)
        form.written |= question.kind in ("text", "secret")
        form.draft, form.adding = "", False

    def _write(self, words: str) -> None:
        assert self.ask
        question, prepared, words = self.ask.question, self.ask.prepared, clean(words)
        if not words:
            raise Refusal("Give some words, or say skip.")
        if question.kind == "secret" and words.isdecimal():
            if len(words) > 6 or not 1 <= int(words) <= len(prepared):
                raise Refusal(f"The prepared list runs from 1 to {len(prepared)}.")
            words = prepared[int(words) - 1]
        if len(words) > question.limit:
            if question.kind == "text":
                self.ask = replace(self.ask, question=structs.replace(question, current=words))
                self.form.draft = ""
            raise Refusal(f"That is too long: the limit here is {question.limit} characters.")
        if question.kind == "secret":
            words = str(self.context.store.vault.keep_draft(words))
        self._give(words)

    def _dictate(self, said: Said) -> None:
        assert self.ask
        form, words = self.form, capital(clean(said.words))
        if not words:
            raise Refusal("I heard no words.")
        if self.ask.question.limit == NAME_LIMIT:
            words = " ".join(map(capital, words.split()))
        kept = form.recordings if form.adding else []
        form.recordings = [*kept, said.recording] if said.recording else kept
        form.draft = sentences(form.draft) + " " + words if form.adding else words
        form.adding = False

    def _review(self, verdict: str) -> None:
        form = self.form
        if verdict == "yes":
            self._write(form.draft)
        elif verdict == "add":
            form.adding = True
        else:
            form.draft, form.adding, form.recordings = "", False, []

    def _enter_dice(self, faces: list[int]) -> bool:
        assert self.ask
        wanted = self.ask.question.count
        if len(faces) > wanted:
            raise Refusal(f"I need {count(wanted, 'die', 'dice')}, not {len(faces)}.")
        for index, face in enumerate(faces):
            if index:
                self.resume()
            self._give(str(face))
        return bool(faces)

    def _steer(self, command: Command) -> TurnResult | None:
        """Skip, back and cancel act on the open form."""
        assert self.ask
        form, question, role = self.form, self.ask.question, command.role
        if role == "back" and form.draft:
            self._review("retry")
        elif role in ("back", "undo") and form.given:
            dropped = form.given.pop()
            was = form.answers.pop(dropped, "")
            outcome = self.resume()
            if self.ask and self.ask.question.kind == "text" and self.ask.question.key == dropped:
                self.ask.question = structs.replace(self.ask.question, current=was)
            return outcome
        elif role == "skip" and form.draft:
            self._review("yes")
        elif role == "skip" and question.kind == "die":
            form.answers[KIOSK_ROLLS] = ""
        elif role == "skip" and question.default is not None:
            self._give(question.default)
        elif role in ("skip", "back", "cancel"):
            return self._leave(command)
        else:
            return None
        return self.resume()

    def _leave(self, command: Command) -> TurnResult:
        form = self.seat.state.forms.pop()
        self.forms.put_off(form, discard=command.role == "cancel" or not form.given)
        matters = CampaignView(self.context).campaign.matters
        if any(each.id == form.matter or each.answers == form.answers for each in matters):
            left = plain_result(label(form.command), "Left for later", "Say settle to take it up.")
        else:
            left = plain_result(label(form.command), "Cancelled")
        return self.resume(left, command.name)

    def _start(self, form: Form) -> TurnResult:
        command, forms = self.table[form.command], self.seat.state.forms
        if reason := self.table.obstacle(command, CampaignView(self.context)):
            return self.resume(plain_result(label(command.name), "Not now", reason), command.name)
        if self.seat.state.private and command.tail and not command.repeats:
            why = "A secret is being written. Finish it, or say cancel."
            return self.resume(plain_result(label(command.name), "Not yet", why), command.name)
        if not command.aside:
            closing = list(forms)
        else:
            closing = [each for each in forms if each.command == command.name]
            # A light question, such as a `confirm`, must not outlive a change to the game.
            light = self.ask and self.ask.question.kind in ("choice", "die")
            if light and not (command.glance or self.form.written or self.form.matter):
                closing.append(self.form)
        if busy := next((each for each in closing if each.written and not each.matter), None):
            why = f"{label(busy.command)} is still open. Finish it, or say cancel."
            if self.ask and self.ask.question.kind == "text":
                why += " To give those words as your answer, type them in quotes."
            return self.resume(plain_result(label(command.name), "Not yet", why), command.name)
        for each in closing:
            self.forms.put_off(each)
        forms[:] = [each for each in forms if each not in closing] + [form]
        return self.resume()

    def _doubt(self, said: Said) -> TurnResult:
        if self.seat.state.private:
            return self._unheard("I am not sure what I heard. Once more?")
        state = self.seat.state
        state.doubt = list(dict.fromkeys((said.words, *said.rivals)))
        state.caption = said.caption
        return TurnResult("which", None, self.ask)

    def _resolve_doubt(self, said: Said) -> Said:
        """The phrase that was meant, "-" for none, or else this new input as it is."""
        state = self.seat.state
        question = answers.which(state.doubt)
        state.doubt, caption, state.caption = [], state.caption, ""
        meant = (
            said.words
            if said.kind == "choice"
            else answers.match(question, said.words, self.is_reserved)
        )
        if said.words in (*self.table.with_role("skip", "back", "cancel"), "no"):
            meant = "-"
        return said if meant is None else Said(meant, "phrase", caption=caption)

    def _unheard(self, advice: str, *offers: str) -> TurnResult:
        card = Card("Not understood", "Pardon?", advice)
        say = sentences("" if self.ask else "I did not understand", advice)
        return TurnResult(None, CommandResult(card, say, offers=hints(*offers)), self.ask)


def _unquoted(words: str) -> str:
    """Quotes around the whole answer keep it from being taken as a command."""
    words = words.strip()
    whole = len(words) > 2 and words[0] == words[-1] == '"' and '"' not in words[1:-1]
    return words[1:-1] if whole else words


def _expected(question: Question) -> str:
    if question.kind == "die":
        return "A die shows 1 to 6."
    if question.kind == "secret":
        return "A secret is typed, or given by its number."
    if question.kind == "text":
        return "Give some words, or say skip."
    return "That is not one of the choices."
