"""Where each input goes: to the open question, to a new command, or nowhere."""

from dataclasses import replace

from kiosk.dialog import answers
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.context import Context, Seat
from kiosk.dialog.form_filling import OpenQuestion
from kiosk.dialog.forms import FormRunner, TurnResult
from kiosk.dialog.matcher import Request, is_reserved
from kiosk.dialog.parser import LONGEST_LINE, MOST_COMMANDS, Parsed, Parser
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.state import AS, Form
from kiosk.dialog.turn import KIOSK_ROLLS, Ask, Refusal
from kiosk.messages.inputs import TABLE, Said
from kiosk.messages.reply import Card, Question
from kiosk.parsing import courtesy
from kiosk.parsing.secrecy import may_be_secret
from kiosk.parsing.sentence import Sentence
from kiosk.parsing.slots import UNCLEAR
from kiosk.parsing.templates import FREE_WORD
from kiosk.words import NOTE_LIMIT, count, label, sentences

_EXPECTED = {
    "die": "A die shows 1 to 6.",
    "secret": "A secret is typed, or given by its number.",
    "lock": "Press the lock's buttons, or type their names. Or say cancel.",
    "text": "Give some words, or say skip.",
    "choice": "That is not one of the choices.",
}


class Conversation:
    """One seat's talk with the kiosk."""

    def __init__(self, table: CommandTable, context: Context, seat: Seat) -> None:
        self.table, self.context, self.seat = table, context, seat
        self.forms = FormRunner(table, context, seat)
        self.open: OpenQuestion | None = None
        """What the top form waits for."""

    def is_reserved(self, words: str) -> bool:
        return is_reserved(self.table, words)

    def posed(self) -> Ask | None:
        """The question in front of the player."""
        state = self.seat.state
        if state.paused:
            return None
        if state.doubt:
            return Ask(answers.which(state.doubt), Card("Listening", "Once more?"))
        return self.open.posed() if self.open else None

    def resume(self, first: CommandResult | None = None, command: str | None = None) -> TurnResult:
        """Run the open forms until one has a question, or none is left."""
        outcome = self.forms.proceed(first, command)
        self.open = OpenQuestion(self.seat.state.forms[-1], outcome.ask) if outcome.ask else None
        return outcome

    def hear(self, said: Said) -> TurnResult:
        state, parser = self.seat.state, Parser(self.table, CampaignView(self.context))
        if self.open:
            self.open.form = state.forms[-1]  # the state is read afresh for each turn
        guessed, state.guess = state.guess, None
        if state.paused:
            return self._while_paused(parser, said)
        if said.kind == "form":
            return self._start(self._filled(said))
        if guessed and (agreed := courtesy.yes_or_no(Sentence(said.words[:80]))) is not None:
            if agreed:
                return self._start(guessed)
            return TurnResult(None, plain_result("Not understood", "Never mind", "", "help"))
        if state.doubt and (said := self._resolve_doubt(said)).words == "-":
            never_mind = plain_result("Listening", "Never mind")
            return self.resume(never_mind, *self.table.with_role("cancel"))
        if said.rivals or said.unsure:
            return self._doubt(said)
        try:
            return self._route(parser, said)
        except Refusal as refusal:
            return self._unheard(str(refusal))

    def is_answer(self, parser: Parser, words: str) -> bool:
        """Whether these words pick one of the open question's choices. Nothing is changed."""
        ask = self.posed()
        if self.seat.state.guess or self.seat.state.doubt:
            return courtesy.yes_or_no(Sentence(words[:80])) is not None
        if not (ask and self.open):
            return False
        if ask.question.kind == "die":
            return bool(answers.faces(words))
        command = self.table[self.open.form.command]
        return ask.question.key in answers.match_loosely(
            ask.question, words, parser.matcher, command
        )

    def _filled(self, said: Said) -> Form:
        form = Form(
            said.words, dict(said.answers), brief=bool(said.answers) and len(said.answers) > 1
        )
        for key, words in said.hidden.items():
            form.answers[key] = words and str(self.context.store.vault.keep_words(words))
            form.given.append(key)
        return form

    def _while_paused(self, parser: Parser, said: Said) -> TurnResult:
        for request in parser.parse(said.words[:80]).requests[:1]:
            if request.command.role == "resume":
                return self._start(self._form(request))
            if request.command.role == "pause":
                return TurnResult(request.command.name, self.table.paused)
        return TurnResult(None, self.table.paused)

    def _route(self, parser: Parser, said: Said) -> TurnResult:
        asking = self.open
        if asking and self._answered(asking, parser, said):
            return self.resume()
        parsed = self._parse(parser, said)
        if parsed is None:
            assert asking
            return self._take_words(asking, said)
        if len(parsed.requests) > MOST_COMMANDS:
            return self._unheard(f"A line may hold {MOST_COMMANDS} commands. Nothing was done.")
        if parsed.requests:
            return self._carry_out(parsed.requests, said)
        if len(said.words) > LONGEST_LINE:
            return self._unheard(f"That is too long: a line may have {LONGEST_LINE} characters.")
        if asking:
            return self._unheard(_EXPECTED[asking.posed().question.kind])
        if parsed.guess:
            return self._offer(parser, parsed.guess)
        return self._unheard("Say help for some things to try.", "help")

    def _take_words(self, asking: OpenQuestion, said: Said) -> TurnResult:
        vault, question = self.context.store.vault, asking.ask.question
        if said.kind == "dictation":
            asking.dictate(said, vault)
        else:
            asking.write(answers.own_words(question, said.words), vault)
        if question.kind == "text":
            self.seat.last_words = asking.form.draft or asking.form.answers[question.key]
        return self.resume()

    def _parse(self, parser: Parser, said: Said) -> Parsed | None:
        """None if the line is the free words that the open question waits for."""
        asking = self.open
        # A secret is never dictated, and nor is a choice.
        dictated = said.kind == "dictation" and asking and asking.posed().question.kind == "text"
        writing = bool(dictated or (asking and asking.wants_words and said.kind == "line"))
        if not (writing or said.kind in ("line", "phrase")):
            return Parsed()
        if writing and answers.is_quoted(said.words):
            return None
        parsed: Parsed | None
        if self.seat.state.private and self.seat.name == TABLE:
            # Words of a secret that miss their question must not end up in a note.
            parsed = parser.phrase(said.words)
            parsed = None if writing and not parsed.requests else parsed
        else:
            parsed = parser.interruption(said.words) if writing else parser.parse(said.words)
        if asking and writing and parsed and parsed.requests and not asking.form.matter:
            # A lone word such as "survive" is more likely an answer than a command.
            command = parsed.requests[0].command
            if len(said.words.split()) == 1 and not (command.aside or command.role):
                return None
        return parsed

    def _answered(self, asking: OpenQuestion, parser: Parser, said: Said) -> bool:
        """Take the input as one of the question's choices, or as its words, if it is that."""
        question, vault = asking.posed().question, self.context.store.vault
        if question.kind == "die":
            return self._enter_dice(question, answers.faces(said.words))
        if question.kind == "lock":
            return said.kind != "phrase" and asking.press(said.words, self.context.store)
        if said.kind in ("text", "choice") and question.kind != "choice":
            asking.write(said.words, vault)
        elif said.kind == "choice" and said.words in [each.value for each in question.choices]:
            asking.choose(said.words, vault)
        elif asking.wants_words and answers.is_quoted(said.words):
            return False
        elif (value := answers.match(question, said.words, self.is_reserved)) is not None:
            asking.choose(value, vault)
        elif question.kind == "choice" and not parser.phrase(said.words).requests:
            command = self.table[asking.form.command]
            given = answers.match_loosely(question, said.words, parser.matcher, command)
            if question.key not in given:
                return False
            asking.choose(given.pop(question.key), vault)
            asking.form.answers = given | asking.form.answers
        else:
            return False
        return True

    def _enter_dice(self, question: Question, faces: list[int]) -> bool:
        if len(faces) > question.count:
            raise Refusal(f"I need {count(question.count, 'die', 'dice')}, not {len(faces)}.")
        for index, face in enumerate(faces):
            if index:
                self.resume()
            assert self.open
            self.open.give(str(face))
        return bool(faces)

    def _carry_out(self, requests: tuple[Request, ...], said: Said) -> TurnResult:
        """In order. If one has a question, the rest wait beneath it."""
        done: list[TurnResult] = []
        forms = self.seat.state.forms
        for at, request in enumerate(requests):
            form, command = self._form(request), request.command
            form.recordings = [said.recording] if said.recording and not command.private else []
            if command.tail in form.answers and not command.private:
                self.seat.last_words = form.answers[command.tail]
            waiting = [*forms]
            done.append(self._steer(command) or self._start(form))
            new = next(
                (n for n, each in enumerate(forms) if all(each is not w for w in waiting)), None
            )
            if new is not None:
                allowed = (
                    r
                    for r in requests[:at:-1]
                    if not self.table.bars(r.command, self.context.settings)
                )
                forms[new:new] = map(self._form, allowed)
                break
        return done[-1].after(done[:-1])

    def _form(self, request: Request) -> Form:
        """A sentence that has said something is not asked for what it could have left out."""
        command, given = request.command, dict(request.answers)
        said_something = any(value != UNCLEAR for value in given.values())
        form = Form(command.name, given, brief=said_something and not request.exact)
        form.worded = command.tail in given or (request.cost >= FREE_WORD and said_something)
        if command.private and (words := given.pop(command.tail, "")):
            if len(words) > NOTE_LIMIT:
                raise Refusal(f"That is too long: the limit here is {NOTE_LIMIT} characters.")
            given[command.tail] = str(self.context.store.vault.keep_words(words))
        return form

    def _offer(self, parser: Parser, guess: Request) -> TurnResult:
        phrase = parser.matcher.describe(guess.command, guess.answers)
        self.seat.state.guess = self._form(guess)
        why_not = guess.command.lacks(parser.view.campaign)
        detail = why_not or "Say yes, or put it another way."
        card = Card("Did you mean…", f"{label(phrase)}?", detail)
        offers = hints("" if why_not else phrase, "help")
        told = CommandResult(card, f"Did you mean {phrase}?", offers=offers)
        return TurnResult(None, told, guess=phrase)

    def _steer(self, command: Command) -> TurnResult | None:
        """Skip, back and cancel act on the open form."""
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
        discard = command.role == "cancel" or not (form.given or form.overlong)
        self.forms.put_off(form, discard=discard)
        matters = CampaignView(self.context).campaign.matters
        if any(each.id == form.matter or each.answers == form.answers for each in matters):
            left = plain_result(label(form.command), "Left for later", "Say settle to take it up.")
        elif form.has_words and discard:
            left = plain_result(label(form.command), "Cancelled", "Undo has your words.", "undo")
        else:
            left = plain_result(label(form.command), "Cancelled")
        return self.resume(left, command.name)

    def _start(self, form: Form) -> TurnResult:
        command, forms, asking = self.table[form.command], self.seat.state.forms, self.open

        if command.personal and (own := self.seat.state.character):
            form.answers.setdefault(AS, f"#{own}")
        acting = form.answers.get(AS, "")

        def refuse(verdict: str, why: str) -> TurnResult:
            outcome = self.resume(plain_result(label(command.name), verdict, why), command.name)
            return replace(outcome, refused=True)

        view = CampaignView(self.context, acting)
        beyond = self.table.out_of_reach(command, self.seat.role, view.campaign)
        if reason := beyond or self.table.obstacle(command, view):
            return refuse("Not now", reason)
        blind = self.seat.state.private and self.seat.name == TABLE
        if blind and command.tail and not command.repeats:
            return refuse("Not yet", "A secret is being written. Finish it, or say cancel.")
        closing = [each for each in forms if each.command == command.name or not command.aside]
        # A light question, such as a `confirm`, must not outlive a change to the game.
        if asking and not (asking.wants_words or asking.form.written or asking.form.matter):
            closing += [] if command.glance or asking.form in closing else [asking.form]
        if busy := next((each for each in closing if each.written and not each.matter), None):
            why = f"{label(busy.command)} is still open. Finish it, or say cancel."
            if asking and asking.ask.question.kind == "text":
                why += " To give those words as your answer, type them in quotes."
            return refuse("Not yet", why)
        for each in closing:
            self.forms.put_off(each)
        forms[:] = [each for each in forms if each not in closing] + [form]
        return self.resume()

    def _doubt(self, said: Said) -> TurnResult:
        state = self.seat.state
        if state.private or may_be_secret(said.words):
            return self._unheard("I am not sure what I heard. Once more?")
        state.doubt = list(dict.fromkeys((said.words, *said.rivals)))
        return TurnResult("which", None)

    def _resolve_doubt(self, said: Said) -> Said:
        """The phrase that was meant, "-" for none, or else this new input as it is."""
        state = self.seat.state
        question = answers.which(state.doubt)
        state.doubt = []
        meant = answers.match(question, said.words, self.is_reserved)
        meant = said.words if said.kind == "choice" else meant
        if said.words in (*self.table.with_role("skip", "back", "cancel"), "no"):
            meant = "-"
        return said if meant is None else Said(meant, "phrase")

    def _unheard(self, advice: str, *offers: str) -> TurnResult:
        card = Card("Not understood", "Pardon?", advice)
        say = sentences("" if self.open else "I did not understand", advice)
        return TurnResult(None, CommandResult(card, say, offers=hints(*offers)), refused=True)
