"""The words around a request that do not change it, and those that call it off."""

from functools import cache, lru_cache

from kiosk.parsing.sentence import Sentence
from kiosk.parsing.templates import Template

INTERJECTIONS = (
    "okay|alright|all right|right|so|well|now|and|then|also|hey|oh|ah|ooh|just|please|kiosk|gm"
    "|actually|wait|hang on|sorry|oops|whoops|quick|quickly|first|next|yeah|yes|anyway|go on"
)
_LEADS = (
    f"{INTERJECTIONS}|(can|could|would|will) you|would you mind|(can|could|shall) we|let us|let me"
    "|i [would] (want|need|like|love) [you] to|i am going to|i will|i think i will|time (to|for)"
    "|it is time (to|for)|go ahead and|(can|could|may) i (have|get)|i would like|i need|i want"
    "|kindly"
)
_TRAILS = "please|thanks|thank you|cheers|now|then|for me|for us|will you|would you|okay|here|there"
_YES = (
    "yes|yeah|yea|yep|yup|aye|y|sure|okay|alright|all right|right|correct|indeed|absolutely|please"
    "|definitely|certainly|of course|exactly|confirm|confirmed|affirmative|fine|go ahead|go on"
    "|go for it|do it|do|let us do it|that is (right|it|correct)|sounds good|why not"
    "|i (am|do|did|have)"
    "|sure thing|thanks|thank you"
)
_NO = (
    "no|nope|nah|n|negative|no way|not (now|yet|really|quite|that)|do not [do (it|that)]|better not"
    "|[i would] rather not|i (am|do|did|have) not|i do not think so"
    "|that is (wrong|not it|not right)"
    "|wrong|leave it|(absolutely|definitely|certainly|of course) not|thanks|thank you|sorry|wait"
)
_CALLED_OFF = (
    "(do not|never|no need|no more|let us not|not yet|not now|hold off|i (do|will|would|am) not"
    "|we (do|will|are) not|you do not|there is no (need|way)|nobody|no one)"
)
_PUT_OFF = "later|not yet|just yet|tomorrow|next time|another time|in a (minute|moment|bit|second)"
NEGATIONS = frozenset(("not", "no", "never", "without", "hardly", "instead", "than", "nor"))


@cache
def _template(text: str) -> Template:
    return Template(text)


@lru_cache(maxsize=256)
def after(words: str, sentence: Sentence, start: int = 0) -> frozenset[int]:
    """Every position that repeats of these words lead to from `start`, which is among them."""
    reached, waiting = {start}, [start]
    while waiting:
        ends = {match.end for match in _template(words).matches(sentence, waiting.pop(), {})}
        waiting += ends - reached
        reached |= ends
    return frozenset(reached)


def starts(sentence: Sentence) -> list[int]:
    """Where the request itself may start, as after "okay, could you"."""
    return sorted(at for at in after(_LEADS, sentence) if at < len(sentence))


def ends(sentence: Sentence) -> set[int]:
    """Where it may end, as before "now, please"."""
    size = len(sentence)
    return {at for at in range(max(1, size - 5), size + 1) if size in after(_TRAILS, sentence, at)}


def yes_or_no(sentence: Sentence) -> bool | None:
    """None unless every word is for the one, or every word for the other."""
    start = max(after("oh|ah|well|actually", sentence))
    yes, no = (len(sentence) in after(words, sentence, start) for words in (_YES, _NO))
    return yes if yes != no else None


def is_called_off(sentence: Sentence) -> bool:
    """As "don't roll yet" is, or "roll later". "I don't know, roll it" is not."""
    last = sentence.clauses()[-1][0]
    # In "skip it, I'll fill it in later", what is put off is not the request.
    for at in range(last, last + 1 if last else len(sentence)):
        if len(sentence) in after(_PUT_OFF, sentence, at) and sentence.words[at - 1] != "for":
            return True
    if not last and sentence.words[0] in ("no", "not"):
        return True
    opening = after(f"{_LEADS}|no", sentence)
    start = next((at for at in sorted(opening) if len(after(_CALLED_OFF, sentence, at)) > 1), None)
    return start is not None and start >= last
