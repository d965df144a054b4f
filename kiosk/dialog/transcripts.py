"""Joining two hearings of one sentence: the grammar's has its command, a transcript its words."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from kiosk.parsing.sentence import Sentence, plain_words

ALIKE = 0.72  # the Jaro-Winkler similarity at which two spellings of one sound are one name


def spell_names(transcript: str, names: Iterable[str], heard: str = "") -> str:
    """With the campaign's names as the players wrote them.

    A word is taken for a name that it sounds like if it has a capital in mid-sentence, or if the
    grammar has `heard` that name. So "ask" stays, but "Ask" in "I told Ask" is Osk.
    """
    import jellyfish

    def sound(word: str) -> str:
        return jellyfish.metaphone(word).lstrip("AEIOUY").replace("Z", "S")

    known = {"".join(plain_words(name)): name for name in names}
    also = {"".join(plain_words(word)) for word in heard.split()}
    also -= {"".join(plain_words(word)) for word in transcript.split()}

    def spelt(found: re.Match[str]) -> str:
        word = "".join(plain_words(found[0]))
        before = transcript[: found.start()].rstrip()
        proper = found[0][0].isupper() and bool(before) and before[-1] not in '.?!"'
        if word in known:
            return known[word] if proper or found[0][0].isupper() else found[0]
        alike = {
            name: jellyfish.jaro_winkler_similarity(word, plain)
            for plain, name in known.items()
            if (proper or plain in also) and len(word) > 2 and sound(word) == sound(plain)
        }
        best = max(alike, key=alike.__getitem__, default=None)
        return (
            best
            if best and alike[best] >= ALIKE - 0.2 * (plain_words(best)[0] in also)
            else found[0]
        )

    return re.sub(r"[^\W\d_]+", spelt, transcript) if known else transcript


def mend_unlikely(text: str) -> str:
    """Both models can hear "unlikely" as two words, of which the second is the opposite odds."""
    return re.sub(r"\b(?:and|an|on|in|i'm),? likely\b", "unlikely", text, flags=re.IGNORECASE)


def likeness(one: str, other: str) -> float:
    """From 0 to 1, by their letters."""
    return SequenceMatcher(None, *("".join(plain_words(each)) for each in (one, other))).ratio()


def counterpart(part: str, heard: str, transcript: str) -> str:
    """The stretch of the transcript that was said when `part` of `heard` was. It may be empty."""
    ours, theirs = Sentence(heard), Sentence(transcript)
    wanted = plain_words(part)
    starts = [at for at in range(len(ours)) if ours.words[at : at + len(wanted)] == wanted]
    if not (wanted and starts and theirs):
        return ""
    before, after = ours.words[: starts[-1]], ours.words[starts[-1] + len(wanted) :]

    def fit(ours: Iterable[str], theirs: Iterable[str]) -> float:
        a, b = "".join(ours), "".join(theirs)
        shared = sum(
            block.size for block in SequenceMatcher(None, a, b, False).get_matching_blocks()
        )
        return 3 * shared - len(a) - len(b) + 0.5 * min(len(a), len(b))

    # Each end is cut where what is left outside is most like what the grammar heard there.
    cuts = [at for at in range(len(theirs) + 1) if not theirs.splits_word(at)]
    near = (at for at in cuts if at <= 2 * len(before) + 1)
    start = max(near, key=lambda at: fit(before, theirs.words[:at]) + (at in theirs.pauses))
    near = (at for at in cuts if at >= max(start, len(theirs) - 2 * len(after) - 1))
    end = max(near, key=lambda at: fit(after, theirs.words[at:]) + (at in theirs.pauses))
    return theirs.typed(start, end) if start < end else ""
