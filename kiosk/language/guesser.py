"""What a sentence most likely means, and whether there is enough evidence to act on that."""

from functools import cache
from typing import Literal, NamedTuple

from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import Command
from kiosk.dialog.command_table import CommandTable
from kiosk.language import courtesy, mood, vocabulary
from kiosk.language.matcher import Matcher, Reading
from kiosk.language.odds import read_question
from kiosk.language.sentence import Sentence, Words, plain_words
from kiosk.language.slots import BY_SOUND
from kiosk.language.templates import FREE_WORD, read_once
from kiosk.messages.request import THAT, UNCLEAR

REMARK = "-"  # the classifier's label for a sentence that asks for nothing, such as narration
NAME = "somebody"  # what it sees in place of a name
# To act, the best score must reach the first figure, and lead the next best by the second.
ACT = {"reads": (-0.4, 0.2), "rolls": (-0.4, 0.2), "changes": (-0.35, 0.25)}
TOLD = (-0.15, 0.45)  # the same, for a statement to be anything but narration
OFFER = -0.6  # the least score that is worth a guess
OVERRULED = 0.9  # by this lead, narration wins over a statement that a template fits loosely
CLAUSE_BONUS = 0.5  # for a command whose template fits one clause of the sentence
USUAL = 0.4  # for the first value of a learned key, as Press is the usual stance
OF_THE_GAME = 0.5  # taken from narration, if the sentence speaks of the game or gives an order
TRUSTED = 0.6  # a rule that gives this bonus is acted on, unless something else scores higher
UNAVAILABLE = 0.35  # taken from a command that cannot be used now


class Verdict(NamedTuple):
    """What to do about a sentence."""

    reading: Reading | None = None
    step: Literal["act", "ask", "pass"] = "pass"
    story: bool = False  # it tells a part of the story, whatever else it does


class Guesser:
    """Weighs sentences for one moment of one campaign."""

    def __init__(self, matcher: Matcher, view: CampaignView) -> None:
        self._matcher, self._view, self._table = matcher, view, matcher.table
        self._labels = labels_of(matcher.table)
        self._raw: dict[str, dict[str, float]] = {}

    def scores(self, sentence: Sentence) -> dict[str, float]:
        from kiosk.language import classifier  # here, so that phrases and orders load no model

        if sentence.text not in self._raw:
            words = without_names(self._matcher, sentence)
            model = classifier.load(self._view.folders.extra_models)
            self._raw[sentence.text] = model.scores(words, sentence.text)
        return self._raw[sentence.text]

    def holds(self, reading: Reading, sentence: Sentence) -> bool:
        """Whether a sentence that fits a template means it. It is judged here for every command."""
        command, kind = reading.command, mood.mood(sentence)
        if command.questions:
            return True
        opening = sentence.words[max(courtesy.starts(sentence), default=0)]
        if kind == "order" or (kind != "question" and opening == command.name.split()[0] != "i"):
            # "Roll for which thread comes up" has no purpose, but names another command.
            loose = command.risk == "rolls" and [*reading.answers] == [command.tail]
            return not (loose and reading.cost > FREE_WORD and self._outscored(command, sentence))
        if kind == "question":
            return command.risk in ("reads", "rolls") or mood.opens_as_question(sentence)
        if reading.cost < FREE_WORD * 0.9 or sentence.words in _documented(self._table):
            return True
        if not mood.is_so(sentence, (v for v in reading.answers.values() if v in sentence.text)):
            return False
        if command.risk == "rolls" and mood.has_game_words(sentence):
            return True
        scores = self.scores(sentence)
        own = max(scores.get(label, -9) for label in self._labels_for(command))
        # Someone who types capitals would give a name one: "Osk is called away".
        unnamed = reading.answers.get("name", "").islower() and not sentence.text.islower()
        return scores[REMARK] - own < (0 if unnamed else OVERRULED)

    def _outscored(self, command: Command, sentence: Sentence) -> bool:
        scores = self.scores(sentence)
        return max(scores[each] for each in scores if each != REMARK) - scores[command.name] > 0.5

    def completed(self, reading: Reading, sentence: Sentence) -> Reading:
        """With its `learned` key, where free words tell it: "I use my Grant to block" holds."""
        key = reading.command.learned
        if not key or key in reading.answers or reading.cost < FREE_WORD:
            return reading
        if (said := self._matcher.spot(reading.command, sentence).get(key, UNCLEAR)) != UNCLEAR:
            return reading._replace(answers=reading.answers | {key: said})
        valued = (each for each in self._labels_for(reading.command) if self._labels[each].answers)
        scores = self.scores(sentence)
        usual = self._labels_for(reading.command)[1]
        best = max(valued, key=lambda label: scores.get(label, -9) + USUAL * (label == usual))
        return reading._replace(answers=reading.answers | self._labels[best].answers)

    def weigh(self, sentence: Sentence) -> Verdict:
        """For a sentence that no template fits."""
        if slip := _misspelt_phrase(self._matcher, sentence):
            return Verdict(slip, "ask")
        kind, evidence = mood.mood(sentence), _evidence(self, self._matcher, sentence)
        scores = self._weighed(sentence, evidence)
        best, second = sorted(scores, key=lambda label: (-scores[label], label))[:2]
        score, lead = scores[best], scores[best] - scores[second]
        told = kind in ("statement", "wish") or (best == REMARK and score > 0)
        told &= kind != "question" or sentence.text.endswith(".")
        told &= not sentence.text.endswith("?")
        trusted = next((name for name, (bonus, _) in evidence.items() if bonus >= TRUSTED), None)
        if trusted and (best == trusted or (best == REMARK and kind == "question" and not told)):
            ruled = Reading(self._table[trusted], evidence[trusted][1], FREE_WORD)
            alone = sentence.text.endswith("?") and not self._view.campaign.table
            return Verdict(ruled, "act" if best == trusted or alone else "ask")
        if best == REMARK or score < OFFER:
            return self._unplaced(sentence, kind, told, lead * (best == REMARK))
        reading = self._read(best, sentence, evidence)._replace(score=score)
        command, backed = reading.command, reading.command.name in evidence
        least, margin = ACT.get(command.risk, ACT["changes"])
        sure = (score >= least and lead >= margin) or (backed and kind == "order")
        # A number may change the request in a way that only a template could read.
        sure &= backed or command.read_only or not {"plus", "minus", "rolled"} & set(sentence.words)
        if kind == "question" and not (mood.opens_as_question(sentence) or trusted):
            # "Osk is dead?" changes nothing, and is no request.
            if not (sure and command.risk in ("reads", "rolls")):
                return self._unplaced(sentence, kind, told, 0)
        elif sentence.words in _documented(self._table):
            return Verdict(reading, "act")
        if (
            kind != "question"
            and command.questions
            and not backed
            and "oracle" not in sentence.words
        ):
            return Verdict(reading, "pass", told)
        if kind == "statement":
            sure &= mood.is_about_play(sentence) or (score >= TOLD[0] and lead >= TOLD[1])
            fighting = command.needs in self._table.fight_needs and command.risk == "rolls"
            return _told(reading, sentence, sure, backed or (fighting and score > 0))
        # "Who burned the mill?" is for no command that changes things.
        answerable = bool(sure or trusted) and command.risk in ("reads", "rolls")
        answerable &= backed or not command.questions or "oracle" in sentence.words
        if kind == "question" and not answerable and mood.is_open_question(sentence):
            return self._unplaced(sentence, kind, told, 0)
        asks_leave = kind == "question" and command.risk not in ("reads", "rolls")
        put_off = kind != "question" and command.risk != "reads" and mood.is_put_off(sentence)
        if sure and not (asks_leave or put_off) and (command.risk != "ends" or backed):
            return Verdict(reading, "act")
        worth_asking = sure or not told or mood.is_about_play(sentence)
        return Verdict(reading, "ask" if worth_asking else "pass", told and not sure)

    def _unplaced(self, sentence: Sentence, kind: str, told: bool, idle: float) -> Verdict:
        """No command stands out. `idle` is how surely it is a remark."""
        alone = not self._view.campaign.table and sentence.text.endswith("?")
        meant = idle < 1 or (alone and "you" not in sentence.words)
        if kind == "question" and not told and mood.is_open_question(sentence) and meant:
            command = self._table[self._table.wonders]
            return Verdict(Reading(command, {command.tail: sentence.text}, FREE_WORD), "act")
        return Verdict(story=told)

    def _weighed(self, sentence: Sentence, evidence: "Evidence") -> dict[str, float]:
        raw, labels = self.scores(sentence), self._labels
        scores = {REMARK: raw[REMARK] - OF_THE_GAME * mood.is_about_play(sentence)}
        # Only the leaders could win, or come second.
        leaders = sorted(raw.keys() & labels.keys(), key=lambda each: (-raw[each], each))[:8]
        for label in {*leaders, *(evidence.keys() & raw.keys())}:
            command, learned = labels[label][:2]
            bonus, found = evidence.get(command.name, (0, {}))
            agrees = all(found.get(key, value) == value for key, value in learned.items())
            unavailable = UNAVAILABLE * self._matcher.is_unavailable(command)
            scores[label] = raw[label] + bonus * agrees - unavailable
        return scores

    def _read(self, label: str, sentence: Sentence, evidence: "Evidence") -> Reading:
        command, learned = self._labels[label][:2]
        found = evidence.get(command.name, (0, {}))[1]
        if command.whole or (command.questions and found):
            return Reading(command, found or {command.tail: sentence.text}, FREE_WORD)
        spotted = self._matcher.spot(command, sentence)
        loose = self._matcher.find(command, sentence)
        if command.questions and sentence.text.endswith("?") and "oracle" not in sentence.words:
            loose = {command.tail: sentence.text}
        return Reading(command, spotted | learned | loose | found | _named(spotted), FREE_WORD)

    def _labels_for(self, command: Command) -> list[str]:
        return [label for label, each in self._labels.items() if each.command is command]


Evidence = dict[str, tuple[float, dict[str, str]]]


def _told(reading: Reading, sentence: Sentence, sure: bool, backed: bool) -> Verdict:
    """A statement is narration, unless the evidence fits what a mistake would cost."""
    risk = reading.command.risk
    if sure and risk == "reads" and not (reading.command.tail or reading.answers):
        return Verdict(reading, "act")
    if not (mood.is_so(sentence) or risk == "reads"):
        return Verdict(story=True)
    if not sure:
        return Verdict(reading, "ask" if mood.is_about_play(sentence) else "pass", story=True)
    if (risk == "rolls" and (mood.has_game_words(sentence) or mood.is_about_play(sentence))) or (
        backed and risk != "ends"
    ):
        return Verdict(
            reading,
            "act",
            story=not reading.command.questions and THAT not in reading.answers.values(),
        )
    return Verdict(reading, "pass" if risk == "reads" else "ask", story=True)


@cache
def _documented(table: CommandTable) -> frozenset[Words]:
    """The manual's own sentences, which always act."""
    return frozenset(plain_words(each) for command in table for each in command.examples)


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


def _evidence(guesser: Guesser, matcher: Matcher, sentence: Sentence) -> Evidence:
    """For each command that a rule or a clause speaks for: how much, and with what slots."""
    evidence = {}
    cuts = [0, *sorted(sentence.pauses)[:4]] if sentence.pauses else []
    spans = [*sentence.clauses()[:5], *((at, len(sentence)) for at in cuts[1:])] if cuts else []
    for part in (sentence.part(*span) for span in dict.fromkeys(spans)):
        if not courtesy.is_called_off(part):
            for found in matcher.sentences(part)[:1]:
                if guesser.holds(found, part):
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
    """A label is a command's name, or a phrase that gives one of its answers too."""
    labels = {command.name: Reading(command, {}) for command in table if command.phrases}
    for name in ("names", "wants", "costs"):
        labels[f"roll on {name}"] = Reading(table["roll table"], {"table": f"/{name}"})
    for command in (each for each in table if each.learned):
        for phrase, answers in Matcher(table, None).phrases_of(command):
            if answers.keys() == {command.learned}:
                labels[phrase] = Reading(command, answers)
    return labels
