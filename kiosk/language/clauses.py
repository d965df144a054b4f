"""Reading a sentence by the templates, as one command or as several that are joined."""

from kiosk.common.english import word_list
from kiosk.dialog.campaign_view import CampaignView
from kiosk.language import courtesy
from kiosk.language.guesser import Guesser
from kiosk.language.matcher import Matcher, Reading
from kiosk.language.odds import read_question
from kiosk.language.sentence import Sentence
from kiosk.language.templates import FREE_WORD

_JOINTS = (("and", "then"), ("and", "also"), ("and",), ("then",), ("also",))
_TIMES = {("twice",): 2, ("thrice",): 3} | {
    (word, "times"): n for n, word in enumerate(("two", "three", "four", "five"), 2)
}


class Clauses:
    """For one moment of one campaign."""

    def __init__(self, matcher: Matcher, view: CampaignView) -> None:
        self.matcher, self.view, self._table = matcher, view, matcher.table
        self.guesser = Guesser(matcher, view)
        self._rests: dict[str, tuple[Reading, ...]] = {}

    def read(self, sentence: Sentence) -> tuple[Reading, ...]:
        """One command, or several joined by "and" or by punctuation."""
        whole = self._one(sentence)
        # A note may hold any words, even those of another command.
        noting = whole and whole.command.tail in whole.answers and not whole.command.repeats
        if whole and (whole.cost < FREE_WORD or noting):
            return (whole,)
        end = min(courtesy.ends(sentence), default=0)
        for times, count in _TIMES.items():
            if sentence.words[:end][-len(times) :] == times:
                once = self._one(sentence.part(0, end - len(times)))
                if once and once.command.repeats:
                    return (once,) * count
        last_words = word_list("addressing", "declared") if self.view.campaign.fight else ()
        for at in range(1, len(sentence)):
            joint = next((j for j in _JOINTS if sentence.words[at : at + len(j)] == j), ())
            # A comma alone does not cut short the free words of a template that fits.
            paused, runs_on = at in sentence.pauses, sentence.words[at - 1] in last_words
            first = (
                self._one(sentence.part(0, at))
                if joint or ((paused or runs_on) and not whole)
                else None
            )
            if first and (joint or paused or first.command.chains):
                rest = self._rest(sentence.part(at + len(joint), len(sentence)).text)
                if first.command.chains and not rest:
                    rest = self._declared(sentence.part(at + len(joint), len(sentence)), first)
                if joined := self._joined(first, rest, bool(joint), bool(whole)):
                    return joined
        if not whole and self.view.campaign.fight:
            for later in (self._one(sentence.part(*each)) for each in sentence.clauses()[1:]):
                if later and later.command.chains:
                    return self._declared(sentence, later)
        return (whole,) if whole else ()

    def _declared(self, rest: Sentence, first: Reading) -> tuple[Reading, ...]:
        """Beside one declaration, whatever another fighter does is one too, in any words."""
        end = rest.clauses()[0][1] if rest else 0
        clause = rest.part(0, end)
        start = max(courtesy.starts(clause), default=0)
        if "fighter" not in first.answers or not clause:
            return ()
        for who in list(self.matcher["fighter"].read(clause, start))[:1]:
            stanced = next(each for each in self._table if each.learned)
            stance = self.guesser.completed(Reading(stanced, {}, FREE_WORD), clause).answers
            deed = Reading(first.command, stance | {"fighter": who.value}, FREE_WORD)
            after = rest.part(end, len(rest))
            return deed, *(self._rest(after.text) or self._declared(after, first))
        return ()

    def _rest(self, text: str) -> tuple[Reading, ...]:
        """Remembered, since a long line reaches each of its endings by many ways."""
        if text not in self._rests:
            self._rests[text] = self.read(Sentence(text))
        return self._rests[text]

    def _joined(
        self, first: Reading, rest: tuple[Reading, ...], by_word: bool, optional: bool
    ) -> tuple[Reading, ...]:
        if not rest or (optional and self.matcher.is_unavailable(rest[0].command)):
            return ()
        second = rest[0]
        if first[:2] == second[:2] and first.command.risk != "rolls":
            return rest  # "call it a night and end the session"
        if by_word or (first.command.questions and first.answers.keys() == second.answers.keys()):
            return (first, *rest)
        # "Louder, speak up" is one request, said twice.
        agree = first.answers | second.answers == second.answers | first.answers
        if first.command is second.command and (agree or not first.command.chains):
            return (first._replace(answers=first.answers | second.answers), *rest[1:]) * agree
        return (first, *rest) if first.answers and not first.command.role else ()

    def _one(self, sentence: Sentence) -> Reading | None:
        if not sentence:
            return None
        if found := self.matcher.phrase(sentence) or self.by_rule(sentence):
            return found
        best = next(iter(self.matcher.sentences(sentence)), None)
        free = best and best.cost >= FREE_WORD and (best.command.repeats or not best.command.tail)
        if not best or (free and courtesy.is_called_off(sentence)):
            return None
        held = self.guesser.holds(best, sentence)
        return self.guesser.completed(best, sentence) if held else None

    def by_rule(self, sentence: Sentence) -> Reading | None:
        for command in self._table:
            if command.questions and (found := read_question(sentence)) and found.bonus is None:
                return Reading(command, found.answers, FREE_WORD, exact=True)
        return None
