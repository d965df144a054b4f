"""Reading a question for the Oracle, and its odds. Rules do this, never the classifier."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kiosk.dialog.command import RuleMatch
from kiosk.parsing import courtesy
from kiosk.parsing.sentence import Sentence
from kiosk.parsing.slots import UNCLEAR, Choices
from kiosk.parsing.templates import Template
from kiosk.rules import Likelihood

LIKELIHOODS = {each.value: each.value for each in Likelihood} | {"fifty fifty": "even odds"}
ODDS = Choices(
    LIKELIHOODS,
    {
        "almost certain": (
            "[<almost>] (certain|certainly|definitely|surely|guaranteed) [so|yes]|<almost> sure"
            "|<very> (likely|probable|probably)|[<almost>] [a]"
            " (sure (thing|bet)|certainty|dead cert)"
            "|no doubt|(excellent|great|best|highest|<very> (good|high|strong)) <chance>"
            "|i am [<almost>|<very>] (certain|positive)|<chance> (are|is)"
            " (excellent|<very> (good|high))"
        ),
        "likely": (
            "[<quite>|most|more than] (likely|probable)|probably [so|yes]|presumably|odds on"
            "|i [would] (think|reckon|imagine|expect|suspect|guess|bet|believe|assume|say) (so|yes)"
            "|[<quite>] (good|decent|fair|high|strong|better than even) <chance>|better than even"
            "|<chance> (are|is) [<quite>] (good|decent|high|in my favour|in my favor)"
            "|more likely than not|chances are|(pretty|fairly) sure"
        ),
        "even odds": (
            "even [chance|chances|money]|evens|no (idea|clue)|who knows|coin (flip|toss)|toss up"
            "|(flip|toss) a coin|[could go] either way|i do not know|[i am] not sure|half and half"
            "|maybe|anyone is guess|fifty percent|can not tell"
        ),
        "unlikely": (
            "[<quite>] (unlikely|improbable|doubtful)|(probably|likely|presumably|most likely) not"
            "|not [<very>|that|too|so|all that|especially|particularly|exactly] (likely|probable)"
            "|(less than|less|hardly|not at all) likely|[i] [<quite>] doubt (it|that)"
            "|i (do|would) not (think|reckon|expect|imagine) so|i (think|guess|suspect) not"
            "|i do not think (it|that) is likely|odds [are] against [it|me]|(worse|less) than even"
            "|(poor|bad|low|not good|not great) <chance>|<chance> (are|is)"
            " (poor|bad|low|not (good|great))"
        ),
        "remote": (
            "<very> (unlikely|improbable|doubtful)|[a] [real|very] (long shot|longshot)"
            "|[<almost>] (certainly|definitely|surely) not|<almost> (impossible|no chance)"
            "|[<very>] (slim|tiny|remote|faint|fat|outside|long|lowest|worst|longest) <chance>"
            "|(next to no|hardly any|barely a|not a|no) chance|one in a (million|thousand|hundred)"
            "|i (seriously|highly|very much|really) doubt (it|that)|not remotely likely"
            "|<chance> (are|is) [<very>] (slim|tiny|remote)|<very> low <chance>|slim to none"
        ),
    },
    {
        "almost": "almost|nearly|near|all but|practically|virtually|pretty much|as good as",
        "very": "very|highly|extremely|really|super|incredibly|terribly|awfully|very very",
        "quite": "quite|pretty|fairly|rather|somewhat|kind of|sort of|a bit|a little|slightly",
        "chance": "chance|chances|odds",
    },
)
_ORDER = [each.value for each in Likelihood]

_ASKING = (
    "[(i|let us|let me|i want to|i would like to|(can|could) you)]"
    " [ask|consult|question for|check with]"
    " [the] oracle [question]|[i have] [a] [quick] question|yes or no|tell me"
)
_WHETHER = Template(
    "[ask|see|check|i wonder|find out|tell me|let us see|i want to know] (if|whether)"
)
_VERBS = "is are am was were do does did has have had can could will would should might shall"
_ORDERS = {"a", "an", "it", "that", "this", "another", "me"}  # "do a roll" asks nothing
_FRAMES = (
    "[and] (i would say|i think|i guess|i reckon|call it|make it|let us say|it is|that is|seems|at"
    "|with|the odds are|odds are|odds)"
)
# Just before odds, these change them in a way that no listed phrase does.
_HEDGES = courtesy.NEGATIONS | {
    "less",
    "least",
    "far",
    "barely",
    "scarcely",
    "more",
    "too",
    "doubt",
}
_SPEAKS_OF_ODDS = {"likely", "unlikely", "odds", "chance", "chances", "probably", "doubt"}
_NOT_YES_OR_NO = ("what", "who", "where", "when", "why", "how", "which")
# With no odds, a question may be a request to the kiosk, so the classifier has a say.
BONUS, WEAK_BONUS, STATEMENT_BONUS = 1.1, 0.6, 0.5


class _Odds(NamedTuple):
    """Odds found in a clause."""

    start: int
    end: int
    value: str
    exact: bool


@lru_cache(maxsize=8)
def read_question(sentence: Sentence) -> RuleMatch | None:
    """A yes-or-no question. Odds that cannot be read for certain are left unclear, to be asked."""
    first = max(courtesy.after(f"{courtesy.INTERJECTIONS}|{_ASKING}", sentence))
    addressed = "oracle" in sentence.words[:first]
    odds: list[_Odds] = []
    questions, statements = [], []
    for start, end in _clauses(sentence, first):
        question, found = _split(sentence, start, end, addressed or bool(odds))
        odds += found
        if question:
            questions.append(question)
        elif not found:
            statements.append((start, end))
    if len(questions) > 1 or not (questions or (odds and statements)):
        return None
    asked = questions[0] if questions else statements[0]
    answers = {"question": sentence.typed(*asked).rstrip("?.!") + "?"}
    # Words after the question may be odds that are not listed above.
    unread = any(start > asked[0] for start, _ in statements)
    if (
        odds
        or unread
        or sentence.words[asked[0]] in _NOT_YES_OR_NO
        or _SPEAKS_OF_ODDS & set(sentence.words)
    ):
        answers["likelihood"] = _agreed(odds)
    else:
        answers["likelihood"] = Likelihood.EVEN_ODDS.value
    if not questions:
        return RuleMatch(answers, None if addressed else STATEMENT_BONUS)
    opening = sentence.words[asked[0] : asked[0] + 2]
    asks_leave = opening[0] in ("have", "shall") or opening in (("can", "i"), ("could", "i"))
    asks_leave &= opening[-1] not in ("they", "any")
    return RuleMatch(answers, None if odds or addressed else WEAK_BONUS if asks_leave else BONUS)


def _clauses(sentence: Sentence, first: int) -> list[tuple[int, int]]:
    """Cut at punctuation, and where "and" begins another question."""
    words = sentence.words
    again = {at for at in range(len(words) - 2) if words[at] == "and" and _opens(sentence, at + 1)}
    cuts = [first, *sorted(at for at in sentence.pauses | again if at > first), len(words)]
    return [(a, b) for a, b in pairwise(cuts) if a < b]


def _opens(sentence: Sentence, at: int) -> bool:
    verb, subject = (*sentence.words[at : at + 2], "", "")[:2]
    ordered = (verb in ("do", "have") and subject in {*_ORDERS, "not"}) or subject in ("you", "")
    return verb in _VERBS.split() and not ordered


def _split(
    sentence: Sentence, start: int, end: int, expected: bool
) -> tuple[tuple[int, int] | None, list[_Odds]]:
    """A clause's question, if it has one, and its odds. `expected`: the Oracle was called on."""
    found = _odds_in(sentence, start, end)
    start = max(at for at in courtesy.after(courtesy.INTERJECTIONS, sentence, start) if at <= end)
    if any(each.start <= start and each.end == end for each in found):
        return None, found  # as "could go either way" is, though it opens like a question
    head = [each for each in found[:1] if each.start <= start and each.end < end]
    opening = head[0].end if head else start
    opening = max(at for at in courtesy.after(f"odds|{_ASKING}", sentence, opening) if at <= end)
    whether = max((m.end for m in _WHETHER.matches(sentence, opening, {})), default=0)
    if whether and (expected or whether > opening + 1) and whether < end:
        opening = whether
    elif not (opening < end and _opens(sentence, opening)):
        asks = expected and opening < end and sentence.typed(opening, end).endswith("?")
        if not asks or (found and not head):
            return None, [_hedged(sentence, each, start) for each in found]
    tail = [each for each in found[-1:] if _ends_question(sentence, each, opening, end)]
    for each in tail:
        frames = range(opening + 2, each.start + 1)
        end = next(at for at in frames if each.start in courtesy.after(_FRAMES, sentence, at))
    return (opening, end), head + [_hedged(sentence, each, each.start - 2) for each in tail]


def _ends_question(sentence: Sentence, odds: _Odds, opening: int, end: int) -> bool:
    """With no comma before them, odds must not be plain words, as in "is the floor even"."""
    plain = odds.end - odds.start == 1 and not sentence.words[odds.start].endswith("ly")
    last = end in courtesy.after("odds|please|i think|i guess|i would say", sentence, odds.end)
    return last and odds.start >= opening + 2 and (odds.exact or not plain)


def _odds_in(sentence: Sentence, at: int, end: int) -> list[_Odds]:
    found = []
    while at < end:
        longest = max(
            (each for each in ODDS.read(sentence, at) if each.end <= end),
            key=lambda each: (each.end, -each.cost),
            default=None,
        )
        if longest:
            found.append(_Odds(at, longest.end, longest.value, not longest.cost))
        at = longest.end if longest else at + 1
    return found


def _hedged(sentence: Sentence, odds: _Odds, since: int) -> _Odds:
    around = {*sentence.words[since : odds.start]} & _HEDGES
    denied = sentence.words[odds.end : odds.end + 1] == ("not",) and odds.end not in sentence.pauses
    return odds._replace(value=UNCLEAR) if around or denied else odds


def _agreed(odds: list[_Odds]) -> str:
    """ "I doubt it, call it remote" is remote. "Likely, no, unlikely" has to be asked."""
    values = {each.value for each in odds}
    named = {each.value for each in odds if each.exact}
    if not values or UNCLEAR in values or len(named) > 1:
        return UNCLEAR
    if named or len(values) == 1:
        return (named or values).pop()
    return next((v for v, w in (_ORDER[:2], _ORDER[:2:-1]) if values == {v, w}), UNCLEAR)
