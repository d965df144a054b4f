"""What a sentence most likely means, when no template fits it, and whether to act on that."""

from functools import cache

from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command_table import CommandTable
from kiosk.language import courtesy, vocabulary
from kiosk.language.matcher import Matcher, Reading
from kiosk.language.odds import read_question
from kiosk.language.sentence import Sentence, Words, plain_words
from kiosk.language.slots import BY_SOUND
from kiosk.language.templates import FREE_WORD, read_once
from kiosk.messages.request import UNCLEAR

REMARK = "-"  # the classifier's label for a sentence that asks for nothing
NAME = "somebody"  # what it sees in place of a name
# To act, the best score must reach the first figure, and lead the next best by the second.
# A command that changes nothing does less harm when it is wrong, so it needs less.
ACT = {"changes": (-0.3, 0.3), "read_only": (-0.35, 0.25)}
OFFER = -0.6  # the least score that is worth a guess
CLAUSE_BONUS = 0.5  # for a command whose template fits one clause of the sentence
TRUSTED = 0.6  # a rule that gives this bonus is acted on, unless something else scores higher
UNAVAILABLE = 0.35  # taken from a command that cannot be used now


def guess(matcher: Matcher, view: CampaignView, sentence: Sentence) -> tuple[Reading | None, bool]:
    """The likeliest request, and whether it is sure enough to act on."""
    if slip := _misspelt_phrase(matcher, sentence):
        return slip, False
    from kiosk.language import classifier  # here, so that phrases and templates load no model

    labels = labels_of(matcher.table)
    words = without_names(matcher, sentence)
    raw = classifier.load(view.folders.extra_models).scores(words, sentence.text)
    evidence = _evidence(matcher, sentence)
    scores = {REMARK: raw[REMARK]}
    # Only the leaders could win, or come second.
    leaders = sorted(raw.keys() & labels.keys(), key=lambda each: (-raw[each], each))[:8]
    for label in {*leaders, *(evidence.keys() & raw.keys())}:
        command, learned = labels[label][:2]
        bonus, found = evidence.get(command.name, (0, {}))
        agrees = all(found.get(key, value) == value for key, value in learned.items())
        scores[label] = raw[label] + bonus * agrees - UNAVAILABLE * matcher.is_unavailable(command)
    best, second = sorted(scores, key=lambda label: (-scores[label], label))[:2]
    if trusted := next((name for name, (bonus, _) in evidence.items() if bonus >= TRUSTED), None):
        ruled = Reading(labels[trusted].command, evidence[trusted][1], FREE_WORD)
        if best in (trusted, REMARK):
            return ruled, best == trusted
    if best == REMARK or scores[best] < OFFER:
        return None, False
    command, learned = labels[best][:2]
    spotted = matcher.spot(command, sentence)
    found = evidence.get(command.name, (0, {}))[1]
    answers = found if command.questions and found else learned | spotted | found | _named(spotted)
    least, lead = ACT["read_only" if command.read_only else "changes"]
    sure = scores[best] >= least and scores[best] - scores[second] >= lead
    sure &= not command.destructive or command.name in evidence
    # A number may change the request in a way that only a template could read.
    sure &= (
        command.read_only or bool(found) or not {"plus", "minus", "rolled"} & set(sentence.words)
    )
    return Reading(command, answers, FREE_WORD, score=scores[best]), sure


def _named(spotted: dict[str, str]) -> dict[str, str]:
    """What was said anywhere outranks what one clause left to its default."""
    return {key: value for key, value in spotted.items() if value != UNCLEAR}


def without_names(matcher: Matcher, sentence: Sentence) -> Words:
    words, at = [], 0
    while at < len(sentence):
        found = (
            each
            for slot in vocabulary.NAME_SLOTS
            for each in read_once(matcher[slot], sentence, at)
        )
        end = max((each.end for each in found if each.cost < BY_SOUND), default=None)
        words.append(NAME if end else sentence.words[at])
        at = end or at + 1
    return tuple(words)


def _evidence(matcher: Matcher, sentence: Sentence) -> dict[str, tuple[float, dict[str, str]]]:
    """For each command that a rule or a clause speaks for: how much, and with what slots."""
    evidence = {}
    cuts = [0, *sorted(sentence.pauses)[:4]] if sentence.pauses else []
    spans = [*sentence.clauses()[:5], *((at, len(sentence)) for at in cuts[1:])] if cuts else []
    for part in (sentence.part(*span) for span in dict.fromkeys(spans)):
        if not courtesy.is_called_off(part):
            for found in matcher.sentences(part)[:1]:
                evidence[found.command.name] = (CLAUSE_BONUS, found.answers)
    for command in matcher.table:
        if command.questions and (ruled := read_question(sentence)):
            evidence[command.name] = (ruled.bonus or 0, ruled.answers)
    return evidence


def _misspelt_phrase(matcher: Matcher, sentence: Sentence) -> Reading | None:
    """A phrase with at most one wrong letter in each word."""
    from jellyfish import damerau_levenshtein_distance as distance

    for words, request in _fixed_phrases(matcher.table).get(len(sentence), ()):
        pairs = zip(words, sentence.words, strict=True)
        if all(a == b or (len(a) > 3 and distance(a, b) == 1) for a, b in pairs):
            return request
    return None


@cache
def _fixed_phrases(table: CommandTable) -> dict[int, list[tuple[Words, Reading]]]:
    by_length: dict[int, list[tuple[Words, Reading]]] = {}
    matcher = Matcher(table, None)
    for command in table:
        for phrase, answers in matcher.phrases_of(command):
            words = plain_words(phrase)
            by_length.setdefault(len(words), []).append(
                (words, Reading(command, answers, exact=True))
            )
    return by_length


@cache
def labels_of(table: CommandTable) -> dict[str, Reading]:
    """A label is a command's name, or a phrase for one value of its learned key."""
    labels = {command.name: Reading(command, {}) for command in table if command.phrases}
    for command in (each for each in table if each.learned):
        for phrase, answers in Matcher(table, None).phrases_of(command):
            if answers.keys() == {command.learned}:
                labels[phrase] = Reading(command, answers)
    return labels
