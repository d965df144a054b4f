"""Making Requests of a line, in the light of what the kiosk has asked."""

from functools import partial

from msgspec.structs import replace

from kiosk.common.text import TEXT_LIMIT
from kiosk.common.wording import split_sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.conversation import Conversation
from kiosk.dialog.turn import Refusal
from kiosk.language import answers
from kiosk.language.matcher import Reading, is_reserved
from kiosk.language.own_words import chosen_in_passing, corrected, understand
from kiosk.language.parser import LONGEST_LINE, MOST_COMMANDS, Parser
from kiosk.language.parts import Parsed
from kiosk.language.sentence import plain_words
from kiosk.language.templates import FREE_WORD
from kiosk.messages.reply import Question
from kiosk.messages.request import (
    ANSWER,
    LOCK_BUTTONS,
    POSSIBLE,
    TABLE,
    THAT,
    UNCLEAR,
    Line,
    Request,
)

_MISSED_ANSWER = 8  # words
_SAID_BACK = 10  # the most words of a trimmed answer that are said back
UNSAID = {"difficulty": "normal"}  # what a phrase means, and a sentence leaves out


class Reader:
    """Reads for one seat, at one moment. It changes nothing."""

    def __init__(
        self, table: CommandTable, view: CampaignView, talk: Conversation | None = None
    ) -> None:
        """With no `talk`, as at the kiosk with no question open."""
        self.parser = Parser(table, view, talk.seat.last_command if talk else "")
        self._table = table
        self._seat = talk.seat.name if talk else TABLE
        posed = talk.posed() if talk else None
        self._guess = posed.question if talk and posed and talk.seat.state.guesses else None
        self._guessed = talk.seat.state.guesses[0][0].command if talk and self._guess else ""
        self._open = talk.open if talk and posed else None
        self._question = self._open.posed().question if self._open else None
        # Words of a secret that miss their question must not end up in a note.
        self._blind = bool(talk and talk.seat.state.private and self._seat == TABLE)

    def read(self, line: Line) -> tuple[Request, ...]:
        """Empty if it means nothing. Raises Refusal, with the cause, for a line that cannot do."""
        text, question = line.text, self._question
        # A secret is never dictated.
        kinds = {"typed": ("text", "secret"), "dictated": ("text",), "command": ()}[line.kind]
        writing = bool(question and question.kind in kinds)
        if not (writing and answers.is_quoted(text)) and (picked := self.answer(text, line.kind)):
            # "No. End the session" asks for something too.
            rest = (
                " ".join(split_sentences(text)[1:])
                if question and question.kind == "choice"
                else ""
            )
            more = (
                self.parser.untold(self.parser.parse(rest)).requests
                if rest and not self._blind
                else ()
            )
            asides = (
                each for each in more if not each.command.role and each.command.risk != "rolls"
            )
            return picked, *map(self._request, asides)
        if question and writing:
            if (parsed := self._instead_of_words(text)) is None:
                return self._in_own_words(question, text, line.kind == "dictated")
        elif line.kind == "dictated":
            return ()
        elif len(text) > LONGEST_LINE:
            raise Refusal(f"That is too long: a line may have {LONGEST_LINE} characters.")
        else:
            parsed = self.parser.phrase(text) if self._blind else self.parser.parse(text)
        if len(parsed.requests) > MOST_COMMANDS:
            raise Refusal(f"A line may hold {MOST_COMMANDS} commands. Nothing was done.")
        if parsed.unkept and not (parsed.guess or question):
            raise Refusal("I heard no request in that, and kept nothing.")
        # Beside an open question, a few words that are no answer were most likely meant for one.
        if line.kind == "command" or (question and len(text.split()) <= _MISSED_ANSWER):
            parsed = self.parser.untold(parsed)
        return self.requests(parsed)

    def requests(self, parsed: Parsed) -> tuple[Request, ...]:
        """A guess is not offered over an open question."""
        guess = (
            [self._request(parsed.guess, POSSIBLE)] if parsed.guess and not self._question else []
        )
        return *map(self._request, parsed.requests), *guess

    def _in_own_words(self, question: Question, text: str, dictated: bool) -> tuple[Request, ...]:
        whole = answers.own_words(question, text)
        answer = Request(ANSWER, seat=self._seat, words=whole, dictated=dictated)
        if question.kind != "text" or answers.is_quoted(text) or self._blind or not self._open:
            return (answer,)
        form, before = self._open.form, list[Request]()
        if form.given and not self._open.ask.continuous and (meant := corrected(text)):
            back = Request(self._table.with_role("back")[0], seat=self._seat)
            before, text = [back], meant
            question = replace(question, key=form.given[-1], choices=(), limit=TEXT_LIMIT)
        given = understand(
            question, text, self.parser.matcher, self._table.by_name.get(form.command)
        )
        words = given.pop(question.key)
        trimmed = words not in (whole, whole.rstrip("."), THAT) and len(words.split()) <= _SAID_BACK
        return *before, replace(
            answer,
            answers=given,
            words=words,
            trimmed=trimmed,
        )

    def described(self, request: Request) -> Request:
        """With its phrase, which takes some finding, so that the kiosk can ask about it."""
        if request.phrase:
            return request
        given = UNSAID | request.answers
        phrase = self.parser.matcher.describe(self._table[request.command], given)
        return replace(request, phrase=phrase)

    def answer(self, text: str, kind: str = "command") -> Request | None:
        """If the words pick one of the choices that are on offer."""
        for question in filter(None, (self._guess, self._question)):
            if given := self._chosen(question, text, kind):
                value = given.pop(question.key)
                shown = next((c.label for c in question.choices if c.value == value), value)
                return Request(ANSWER, given, self._seat, words=value, phrase=shown.lower())
        return None

    def _chosen(self, question: Question, text: str, kind: str) -> dict[str, str]:
        if question.kind == "die":
            value = " ".join(map(str, answers.faces(text)))
        elif question.kind == "lock":
            buttons = plain_words(text[:TEXT_LIMIT]) if kind == "typed" else ()
            value = " ".join(buttons) if set(buttons) <= set(LOCK_BUTTONS) else ""
        else:
            value = answers.match(question, text, partial(is_reserved, self._table)) or ""
        if value or question.kind != "choice" or self.parser.phrase(text).requests:
            return {question.key: value} if value else {}
        form = self._open.form if self._open and question is self._question else None
        command = self._table.by_name.get(form.command if form else self._guessed)
        given = answers.match_loosely(question, text, self.parser.matcher, command)
        if not given:
            earlier = [form.answers.get(key, "") for key in form.given[-1:]] if form else []
            given = chosen_in_passing(question, text, self.parser, command, earlier)
        return given if question.key in given else {}

    def _instead_of_words(self, text: str) -> Parsed | None:
        """None if the line is the free words that the open question waits for."""
        if answers.is_quoted(text):
            return None
        verbatim = (
            not self._question
            or self._question.limit > TEXT_LIMIT
            or self._question.kind == "secret"
        )
        parsed = (
            self.parser.phrase(text) if self._blind else self.parser.interruption(text, verbatim)
        )
        if not (parsed and self._open) or (self._blind and not parsed.requests):
            return None
        # A lone word such as "survive" is more likely an answer than a command.
        for first in parsed.requests[:1] if len(text.split()) == 1 else ():
            if not (first.command.aside or first.command.role or self._open.form.matter):
                return None
        return parsed

    def _request(self, reading: Reading, confidence: float = 1.0) -> Request:
        command, given = reading.command, dict(reading.answers)
        said = any(value != UNCLEAR for value in given.values())
        private = [key for key in given if command.private and key.split()[0] == command.tail]
        hidden = {key: given.pop(key) for key in private}
        free = max(given.values(), key=len) if given and reading.cost > FREE_WORD else ""
        return Request(
            command.name,
            given,
            self._seat,
            confidence,
            hidden,
            words=given.get(command.tail, free),
            phrase=self.parser.matcher.describe(command, given) if confidence < 1 else "",
            brief=said and not reading.exact,
        )
