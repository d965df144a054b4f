"""Questions that are no whole sentence: "And the manifest?", "More than one?", "Osk is dead?"."""

from kiosk.common.english import template, word_list
from kiosk.dialog.campaign_view import CampaignView
from kiosk.game.events import OracleAnswered
from kiosk.language import courtesy, mood
from kiosk.language.matcher import Matcher, Reading
from kiosk.language.odds import speaks_of_odds
from kiosk.language.sentence import Sentence
from kiosk.language.templates import FREE_WORD
from kiosk.messages.request import UNCLEAR
from kiosk.rules import Likelihood

_FOLLOWING = template("questions", "following")


class Fragments:
    """`last` is the command that was last answered."""

    def __init__(self, matcher: Matcher, view: CampaignView, last: str) -> None:
        self._matcher, self._view = matcher, view
        self._last = matcher.table.by_name.get(last)

    def follow_up(self, sentence: Sentence) -> Reading | None:
        """The last question again, of something else."""
        start, last = max(courtesy.after(_FOLLOWING, sentence)), self._last
        rest = sentence.part(start, len(sentence))
        if not (last and rest and "?" in sentence.text) or mood.opens_as_question(rest):
            return None
        if start and last.read_only and len(rest) < 4 and (named := self._matcher.spot(last, rest)):
            return Reading(last, named, FREE_WORD)
        if start and last.whole and not last.silent and len(rest) < 6:
            return Reading(last, {last.tail: sentence.text}, FREE_WORD)
        if not last.questions or mood.is_open_question(rest) or (not start and len(rest) > 3):
            return None
        ordered = set(rest.words) & word_list("mood", "orders")
        return None if ordered else self.question(sentence.text, same_odds=True)

    def wondering(self, sentence: Sentence) -> Reading | None:
        """Alone, a statement with a question mark is for the Oracle."""
        if self._view.campaign.table or not sentence.text.endswith("?") or len(sentence) < 2:
            return None
        aside = "you" in sentence.words or sentence.words[-1] in ("i", "we")  # as "…, can I?" is
        return None if aside or mood.is_open_question(sentence) else self.question(sentence.text)

    def question(self, text: str, same_odds: bool = False) -> Reading:
        command = next(each for each in self._matcher.table if each.questions)
        events = (row.entry.event for row in self._view.latest(1) if same_odds)
        odds = (each.likelihood for each in events if isinstance(each, OracleAnswered))
        usual = next(odds, Likelihood.EVEN_ODDS.value)
        answers = {
            command.tail: text,
            "likelihood": UNCLEAR if speaks_of_odds(Sentence(text)) else usual,
        }
        return Reading(command, answers, FREE_WORD)
