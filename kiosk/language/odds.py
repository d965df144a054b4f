"""Reading a question for the Oracle, and its odds. Rules do this, never the classifier."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kiosk.commands.dice.oracle import LIKELIHOODS
from kiosk.common.english import section, template, word_list
from kiosk.language import courtesy
from kiosk.language.sentence import Sentence
from kiosk.language.slots import Choices
from kiosk.language.templates import Answers, Template
from kiosk.messages.request import UNCLEAR
from kiosk.rules import Likelihood

ODDS = Choices(LIKELIHOODS, section("odds"), section("odds_parts"))
_ORDER = [each.value for each in Likelihood]
_EVEN = Likelihood.EVEN_ODDS.value
_ARTICLES = (("a",), ("the",))

_ASKING = template("questions", "asking")
_WHETHER = template("questions", "whether")
_ORDERS = word_list("questions", "orders")
_FRAMES = template("questions", "frames")
# Just before odds, these change them in a way that no listed phrase does.
_HEDGES = word_list("questions", "hedges")
_SPEAKS_OF_ODDS = word_list("questions", "speaks_of_odds")
_NOT_YES_OR_NO = word_list("questions", "not_yes_or_no")
# With no odds, a question may be a request to the kiosk, so the classifier has a say.
BONUS, WEAK_BONUS, STATEMENT_BONUS = 1.1, 0.6, 0.5


class RuleMatch(NamedTuple):
    """A question and its odds."""

    answers: Answers
    bonus: float | None = None  # added to the classifier's score; None if it is surely one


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
    if odds and not questions and asked[1] - asked[0] < 2:
        return None  # "It's likely that she knows, right?"
    if statements and asked[1] - asked[0] < 4 and sentence.words[asked[1] - 1] in ("i", "we"):
        return None  # "I can't keep it, can I?"
    # The question runs to its question mark, whatever commas it has.
    while (after := next((s for s in statements if s[0] == asked[1]), None)) and (
        "?" not in sentence.typed(*asked) and "?" in sentence.typed(asked[0], len(sentence))
    ):
        statements.remove(after)
        asked = asked[0], after[1]
    answers = {"question": sentence.typed(*asked).rstrip("?.! ([") + "?"}
    # Words after the question may be odds that are not listed above.
    unread = any(start > asked[0] for start, _ in statements)
    if (
        odds
        or unread
        or sentence.words[asked[0]] in _NOT_YES_OR_NO
        or _SPEAKS_OF_ODDS & {*sentence.words[: asked[0]], *sentence.words[asked[1] - 2 :]}
    ):
        answers["likelihood"] = _agreed(odds)
    else:
        answers["likelihood"] = _EVEN
    if not questions:
        return RuleMatch(answers, None if addressed else STATEMENT_BONUS)
    opening = sentence.words[asked[0] : asked[0] + 2]
    asks_leave = opening[0] in ("have", "shall") or opening in (("can", "i"), ("could", "i"))
    asks_leave &= opening[-1] not in ("they", "any")
    return RuleMatch(answers, None if odds or addressed else WEAK_BONUS if asks_leave else BONUS)


def speaks_of_odds(sentence: Sentence) -> bool:
    return bool(_odds_in(sentence, 0, len(sentence)) or _SPEAKS_OF_ODDS & set(sentence.words))


def only_sounds_like_odds(sentence: Sentence) -> bool:
    """As "even the dogs are quiet" and "a remote village burns" do."""
    found = _odds_in(sentence, 0, len(sentence))
    ends = sentence.pauses | {len(sentence)}
    return bool(found) and all(
        _is_plain(sentence, each)
        and each.end not in ends
        and (each.value == _EVEN or sentence.words[each.start - 1 : each.start] in _ARTICLES)
        for each in found
    )


def _clauses(sentence: Sentence, first: int) -> list[tuple[int, int]]:
    """Cut at punctuation, and where "and" begins another question."""
    words = sentence.words
    again = {at for at in range(len(words) - 2) if words[at] == "and" and _opens(sentence, at + 1)}
    again = again if _opens(sentence, first) or "?" in sentence.text else set()
    # "I doubt it but is there a doctor", though not "I knock but am ignored".
    buts = (at for at in range(len(words) - 2) if words[at] == "but" and _opens(sentence, at + 1))
    again |= {at for at in buts if speaks_of_odds(sentence.part(0, at)) or "?" in sentence.text}
    cuts = [first, *sorted(at for at in sentence.pauses | again if at > first), len(words)]
    return [(a, b) for a, b in pairwise(cuts) if a < b]


def _opens(sentence: Sentence, at: int) -> bool:
    verb, subject = (*sentence.words[at : at + 2], "", "")[:2]
    ordered = (verb in ("do", "have") and subject in {*_ORDERS, "not"}) or subject in ("you", "")
    return verb in word_list("verbs", "auxiliary") and not ordered


def _split(
    sentence: Sentence, start: int, end: int, expected: bool
) -> tuple[tuple[int, int] | None, list[_Odds]]:
    """A clause's question, if it has one, and its odds. `expected`: the Oracle was called on."""
    found = _odds_in(sentence, start, end)
    leads = courtesy.after(f"{courtesy.INTERJECTIONS}|but", sentence, start)
    start = max(at for at in leads if at <= end)
    if any(each.start <= start and each.end == end for each in found):
        return None, found  # as "could go either way" is, though it opens like a question
    head = [each for each in found[:1] if each.start <= start and each.end < end]
    opening = head[0].end if head else start
    opening = max(at for at in courtesy.after(f"odds|{_ASKING}", sentence, opening) if at <= end)
    whether = max((m.end for m in Template(_WHETHER).matches(sentence, opening, {})), default=0)
    if whether and (expected or whether > opening + 1 or opening > start) and whether < end:
        opening = whether
    elif not (opening < end and _opens(sentence, opening)):
        asks = expected and opening < end and sentence.typed(opening, end).endswith("?")
        asks = asks and (end - opening > 1 or not start)  # "…, right?" is no question by itself
        if (
            not asks
            or (found and not head)
            or sentence.words[opening + 1 : opening + 2] == ("you",)
        ):
            return None, [_hedged(sentence, each, start) for each in found]
    tail = [each for each in found[-1:] if _ends_question(sentence, each, opening, end)]
    for each in tail:
        frames = range(opening + 2, each.start + 1)
        end = next(at for at in frames if each.start in courtesy.after(_FRAMES, sentence, at))
    return (opening, end), head + [_hedged(sentence, each, each.start - 2) for each in tail]


def _ends_question(sentence: Sentence, odds: _Odds, opening: int, end: int) -> bool:
    """With no comma before them, odds must not be plain words, as in "is the floor even"."""
    last = end in courtesy.after("odds|please|i think|i guess|i would say", sentence, odds.end)
    return last and odds.start >= opening + 2 and (odds.exact or not _is_plain(sentence, odds))


def _is_plain(sentence: Sentence, odds: _Odds) -> bool:
    return odds.end - odds.start == 1 and not sentence.words[odds.start].endswith("ly")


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
    around = {*sentence.words[since : odds.start]} & (_HEDGES | courtesy.NEGATIONS)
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
