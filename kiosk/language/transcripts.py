"""Joining two hearings of one sentence: the grammar's has its command, a transcript its words."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from kiosk.language.name_slots import sound
from kiosk.language.sentence import Sentence, plain_words

ALIKE = 0.72  # the Jaro-Winkler similarity at which two spellings of one sound are one name


def spell_names(transcript: str, names: Iterable[str], heard: str = "") -> str:
    """With the campaign's names as the players wrote them.

    A word is taken for a name that it sounds like if it has a capital in mid-sentence, or if the
    grammar has `heard` that name. So "ask" stays, but "Ask" in "I told Ask" is Osk.
    """
    import jellyfish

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
            if (proper or plain in also) and len(word) > 2 and sound((word,)) == sound((plain,))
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
    return re.sub(r"\b(?:and|an|on|in|i'?m),? likely\b", "unlikely", text, flags=re.IGNORECASE)


def likeness(one: str, other: str) -> float:
    """From 0 to 1, by their letters."""
    return SequenceMatcher(None, "".join(plain_words(one)), "".join(plain_words(other))).ratio()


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

    # Each end is cut where the words on both sides are most like those that the grammar heard.
    def as_start(at: int) -> float:
        outside, inside = fit(before, said[:at]), fit(wanted[:2], said[at : at + 2])
        return outside + inside / 2 + (at in theirs.pauses)

    def as_end(at: int) -> float:
        outside, inside = fit(after, said[at:]), fit(wanted[-2:], said[max(at - 2, 0) : at])
        return outside + inside / 2 + (at in theirs.pauses)

    said = theirs.words
    cuts = [at for at in range(len(said) + 1) if not theirs.splits_word(at)]
    start = max((at for at in cuts if at <= 2 * len(before)), key=as_start)
    end = max((at for at in cuts if at >= max(start, len(said) - 2 * len(after))), key=as_end)
    return theirs.typed(start, end) if start < end else ""
