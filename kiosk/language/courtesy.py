"""The words around a request that do not change it, and those that call it off."""

from functools import cache, lru_cache

from kiosk.common.english import template, word_list
from kiosk.language.sentence import Sentence
from kiosk.language.templates import Template

_REACTING = f"|({template('mood', 'reactions')}) ,"
INTERJECTIONS = template("courtesy", "interjections") + _REACTING
_LEADS = template("courtesy", "leads") + _REACTING
_TRAILS = template("courtesy", "trails")
_YES = template("courtesy", "yes")
_NO = template("courtesy", "no")
_CALLED_OFF = template("courtesy", "called_off")
_PUT_OFF = template("courtesy", "put_off")
NEGATIONS = word_list("courtesy", "negations")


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
