"""Where each input goes: to the open question, to a new command, or nowhere."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from msgspec import structs

from kiosk.common.text import NOTE_LIMIT
from kiosk.common.wording import capital, count, label, sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.context import Context, Seat
from kiosk.dialog.form_filling import EXPECTED, OpenQuestion
from kiosk.dialog.forms import FormRunner, TurnResult
from kiosk.dialog.questions import GUESS, NEITHER, did_you_mean, read_out
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.seats import GUESTS
from kiosk.dialog.state import Form
from kiosk.dialog.turn import KIOSK_ROLLS, Ask, Refusal
from kiosk.messages.reply import Card, Choice, Question
from kiosk.messages.request import ANSWER, AS, TABLE, Request, decide


class Conversation:
    """One seat's talk with the kiosk."""

    def __init__(self, table: CommandTable, context: Context, seat: Seat) -> None:
        self.table, self.context, self.seat = table, context, seat
        self.forms = FormRunner(table, context, seat)
        self.open: OpenQuestion | None = None
        """What the top form waits for."""

    def posed(self) -> Ask | None:
        """The question in front of the player."""
        state = self.seat.state
        if state.paused:
            return None
        if state.guesses:
            return did_you_mean([" and ".join(r.phrase for r in each) for each in state.guesses])
        return self.open.posed() if self.open else None

    def resume(self, first: CommandResult | None = None, command: str | None = None) -> TurnResult:
        """Run the open forms until one has a question, or none is left."""
        outcome = self.forms.proceed(first, command)
        self.open = OpenQuestion(self.seat.state.forms[-1], outcome.ask) if outcome.ask else None
        return outcome

    def take(self, requests: tuple[Request, ...]) -> TurnResult:
        """All that one input asked for. With no requests, it was not understood."""
        state = self.seat.state
        if self.open:
            self.open.form = state.forms[-1]  # the state is read afresh for each turn
        guesses, state.guesses = state.guesses, []
        if state.paused:
            return self._while_paused(requests)
        try:
            requests = tuple(map(self._hidden_away, requests))
            if decide(requests) == "pass":
                return self.unheard("")
            sure = [*takewhile(lambda each: decide((each,)) == "act", requests)]
            if not sure:
                return self._ask_first(requests)
            if guesses and (meant := self._meant(requests[0], guesses)) is not None:
                never_mind = plain_result("Not understood", "Never mind", "", "help")
                return self._carry_out(meant) if meant else self.resume(never_mind)
            done = self._carry_out(sure)
            if (doubtful := requests[len(sure) :]) and not self.open:
                return self._ask_first(doubtful).after([*done.before, done])
            return done
        except Refusal as refusal:
            return self.unheard(str(refusal))

    def unheard(self, why: str) -> TurnResult:
        ask = self.posed()
        advice = why or (EXPECTED[ask.question.kind] if ask else "Say help for some things to try.")
        say = sentences("" if ask or why else "I did not understand", advice)
        told = CommandResult(Card("Not understood", "Pardon?", advice), say, offers=hints("help"))
        return TurnResult(None, told, refused=True)

    def _hidden_away(self, request: Request) -> Request:
        """A GM's words go to the vault before anything else can store or show them."""
        if any(len(words) > NOTE_LIMIT for words in request.hidden.values()):
            raise Refusal(f"That is too long: the limit here is {NOTE_LIMIT} characters.")
        keep = self.context.store.vault.keep_words
        rows = {key: words and str(keep(words)) for key, words in request.hidden.items()}
        held = dict.fromkeys(rows, "")
        return structs.replace(request, answers=request.answers | rows, hidden=held)

    def _while_paused(self, requests: tuple[Request, ...]) -> TurnResult:
        command = self.table.by_name.get(requests[0].command) if decide(requests) == "act" else None
        if command and command.role == "resume":
            return self._start(Form(command.name))
        return TurnResult(
            command.name if command and command.role == "pause" else None, self.table.paused
        )

    def _ask_first(self, requests: tuple[Request, ...]) -> TurnResult:
        state = self.seat.state
        if state.private and self.seat.name == TABLE:
            return self.unheard("I am not sure what I heard. Once more?")
        state.guesses = [requests, *((each,) for each in requests[0].alternatives)]
        return TurnResult(None, None)

    def _meant(
        self, request: Request, guesses: list[tuple[Request, ...]]
    ) -> Sequence[Request] | None:
        """The guess that this picks, or nothing for neither. None if it is about something else."""
        if request.command != ANSWER:
            return () if self.table[request.command].role in ("skip", "back", "cancel") else None
        choices = {f"{GUESS} {n}": each for n, each in enumerate(guesses, 1)}
        meant = (choices | {NEITHER: ()}).get(request.words)
        # "Yes, mundane" answers more than was asked.
        return meant and [structs.replace(r, answers=r.answers | request.answers) for r in meant]

    def _carry_out(self, requests: Sequence[Request]) -> TurnResult:
        """In order. If one has a question, the rest wait beneath it."""
        done: list[TurnResult] = []
        forms = self.seat.state.forms
        for at, request in enumerate(requests):
            if request.command == ANSWER:
                done.append(self._answer(request))
                continue
            self.seat.last_words = request.words or self.seat.last_words
            waiting = [*forms]
            done.append(self._steer(self.table[request.command]) or self._start(_form(request)))
            new = next((n for n, f in enumerate(forms) if all(f is not w for w in waiting)), None)
            if new is not None:
                guest = self.context.settings.kiosk.guest
                rest = (each for each in requests[:at:-1] if each.command != ANSWER)
                forms[new:new] = (
                    _form(each)
                    for each in rest
                    if not guest or self.table[each.command].reach in GUESTS
                )
                break
        return done[-1].after(done[:-1])

    def _answer(self, request: Request) -> TurnResult:
        if not (asking := self.open):
            raise Refusal("No question is open.")
        question, store, words = asking.posed().question, self.context.store, request.words
        if question.kind == "die":
            self._enter_dice(question, words.split())
        elif question.kind == "lock":
            asking.press(words, store)
        elif question.kind == "choice" and words not in [each.value for each in question.choices]:
            raise Refusal(EXPECTED["choice"])
        elif request.dictated:
            asking.dictate(request, store.vault)
        else:
            asking.choose(words, store.vault)
        asking.form.answers = request.answers | asking.form.answers
        if question.kind == "text":
            self.seat.last_words = asking.form.draft or asking.form.answers[question.key]
        return self._say_back(words) if request.trimmed else self.resume()

    def _say_back(self, words: str) -> TurnResult:
        """Unless the reply has them already."""
        outcome = self.resume()
        told = outcome.told or CommandResult(Card(), "")
        if (
            words.casefold()
            in (told.say + (read_out(outcome.ask, False) if outcome.ask else "")).casefold()
        ):
            return outcome
        return replace(outcome, told=replace(told, say=sentences(capital(words), told.say)))

    def _enter_dice(self, question: Question, faces: list[str]) -> None:
        if not faces or not set(faces) <= {each.value for each in question.choices}:
            raise Refusal(EXPECTED["die"])
        if len(faces) > question.count:
            raise Refusal(f"I need {count(question.count, 'die', 'dice')}, not {len(faces)}.")
        for index, face in enumerate(faces):
            if index:
                self.resume()
            assert self.open
            self.open.give(face)

    def _steer(self, command: Command) -> TurnResult | None:
        """Skip, back and their like act on the open form."""
        if not (asking := self.open):
            return None
        form, question, role = asking.form, asking.ask.question, command.role
        role = "skip" if role == "stop" and asking.ask.continuous else role
        if role in ("back", "undo") and form.draft:
            asking.drop_draft()
        elif role in ("back", "undo") and form.given:
            return self._step_back(asking)
        elif role == "redo" and question.key in dict(form.scratched):
            asking.give(dict(form.scratched)[question.key])
        elif role == "pick" and question.choices and question.kind != "die":
            return self._pick_any(asking)
        elif role == "skip" and form.draft:
            asking.write(form.draft, self.context.store.vault)
        elif role == "skip" and question.kind == "die":
            form.answers[KIOSK_ROLLS] = ""
        elif role == "skip" and question.default is not None:
            asking.give(question.default)
        elif role in ("skip", "back", "cancel") or (role == "undo" and asking.ask.continuous):
            return self._leave(command)
        else:
            return None
        return self.resume()

    def _pick_any(self, asking: OpenQuestion) -> TurnResult:
        """Each asking brings another suggestion round, with no dice spent on it."""
        question = asking.posed().question
        choices = [Choice(each, each) for each in asking.ask.to_pick] or question.choices
        turn = self.seat.prompt + CampaignView(self.context).campaign.last_id
        picked = choices[turn % len(choices)]
        if question.kind == "choice":  # where there is a default, it is the safe one
            picked = next((c for c in question.choices if c.value == question.default), picked)
        asking.choose(picked.value, self.context.store.vault)
        return self._say_back(picked.label)

    def _step_back(self, asking: OpenQuestion) -> TurnResult:
        form = asking.form
        dropped = form.given.pop()
        was = form.answers.pop(dropped, "")
        form.scratched.append((dropped, was))
        self.seat.last_words = ""
        scratched = CommandResult(Card(), "Scratched.") if asking.ask.continuous else None
        outcome = self.resume(scratched)
        if (
            not scratched
            and self.open
            and (self.open.ask.question.kind, self.open.ask.question.key)
            == (
                "text",
                dropped,
            )
        ):
            self.open.offer_for_editing(was)
        return outcome

    def _leave(self, command: Command) -> TurnResult:
        form = self.seat.state.forms.pop()
        if command.role == "cancel" and self.open and self.open.ask.continuous and form.given:
            self.open.give("")  # so that `undo` brings it back as a finished note
        discard = command.role == "cancel" or not (form.given or form.overlong or form.proof)
        self.forms.put_off(form, discard=discard)
        matters, title = CampaignView(self.context).campaign.matters, self.table[form.command].title
        if form.overlong and not (discard or form.given):
            left = plain_result(title, "Kept as a note")
        elif any(each.id == form.matter or each.answers == form.answers for each in matters):
            left = plain_result(title, "Left for later", "Say settle to take it up.")
        elif form.has_words and discard:
            left = plain_result(title, "Cancelled", "Undo has your words.", "undo")
        else:
            left = plain_result(title, "Cancelled")
        return self.resume(left, command.name)

    def _start(self, form: Form) -> TurnResult:
        command, forms, asking = self.table[form.command], self.seat.state.forms, self.open

        def refuse(verdict: str, why: str) -> TurnResult:
            outcome = self.resume(plain_result(label(command.name), verdict, why), command.name)
            return replace(outcome, refused=True)

        view = CampaignView(self.context, self.seat, form.answers.get(AS, ""))
        if reason := self.table.obstacle(command, view, self.seat.role):
            return refuse("Not now", reason)
        blind = self.seat.state.private and self.seat.name == TABLE
        if blind and command.tail and not command.repeats:
            return refuse("Not yet", "A secret is being written. Finish it, or say cancel.")
        closing = [each for each in forms if each.command == command.name or not command.aside]
        # A light question, such as a `confirm`, must not outlive a change to the game.
        if asking and not (asking.wants_words or asking.form.written or asking.form.matter):
            outlasts = command.read_only or command.silent or asking.form in closing
            closing += [] if outlasts else [asking.form]
        if busy := next((each for each in closing if each.written and not each.matter), None):
            why = f"{self.table[busy.command].title} is still open. Finish it, or say cancel."
            if asking and asking.ask.question.kind == "text":
                why += " To give those words as your answer, type them in quotes."
            return refuse("Not yet", why)
        for each in closing:
            self.forms.put_off(each)
        forms[:] = [each for each in forms if each not in closing] + [form]
        return self.resume()


def _form(request: Request) -> Form:
    form = Form(request.command, dict(request.answers), [*request.hidden], brief=request.brief)
    if request.hidden and request.brief and request.seat != TABLE:
        # A phone's whole form. It is edited there, and not by stepping back through it.
        form.given, form.written, form.drafts = [], True, [*request.hidden]
        form.matter = int(form.answers.pop("matter", 0)) or None
    form.worded = bool(request.words or request.hidden)
    form.recordings = [request.recording] if request.recording and not request.hidden else []
    return form
