"""Finding the answer in a player's own words: "Her name is Maren", "the wound, I guess"."""

import re

from kiosk.common.english import section, template, word_list
from kiosk.common.text import NAME_LIMIT, NOTE_LIMIT, TEXT_LIMIT
from kiosk.common.wording import split_sentences
from kiosk.dialog.command import Command
from kiosk.dialog.questions import GUESS
from kiosk.language import courtesy, mood
from kiosk.language.matcher import Matcher, with_rules
from kiosk.language.name_slots import Named, Topics, names
from kiosk.language.parser import Parser
from kiosk.language.sentence import Sentence, plain_words
from kiosk.language.slots import ORDINALS
from kiosk.language.templates import Answers
from kiosk.messages.reply import Question
from kiosk.messages.request import THAT, UNCLEAR

MOST_WORDS = 60  # in an answer that is looked into
_GAME_SLOTS = ("pool", "stance", "stances", "attitude", "hardness")
_FIRM = word_list("answers", "firm")
_ANSWER = "it"  # in a frame, the key of the answer itself
_LEADS, _TRAILS = template("answers", "leads"), template("answers", "trails")


def understand(question: Question, text: str, matcher: Matcher, command: Command | None) -> Answers:
    """The answer to a question that takes free words, and any later answers given with it."""
    sentence, key = Sentence(text[:TEXT_LIMIT]), question.key
    if (
        question.limit >= NOTE_LIMIT
        or not 1 < len(sentence) <= MOST_WORDS
        or len(text) > TEXT_LIMIT
    ):
        return {key: text.rstrip(".") or text if question.limit == NAME_LIMIT else text}
    start = max(at for at in courtesy.after(_LEADS, sentence) if at < len(sentence))
    trails = (at for at in sorted(sentence.pauses) if at > start)
    end = next(
        (at for at in trails if len(sentence) in courtesy.after(_TRAILS, sentence, at)),
        len(sentence),
    )
    if len(sentence) in courtesy.after(template("answers", "told"), sentence):
        return {key: THAT}
    if suggestion := _suggestion(question, sentence.part(start, end)):
        return {key: suggestion}
    frames = section("answer_frames")
    if (later := split_sentences(text)[1:]) and command:
        # The next sentences may answer later questions.
        own = {
            k.partition(": ")[2]: v for k, v in frames.items() if k.startswith(f"{command.name}: ")
        }
        rest = {
            k: found[_ANSWER]
            for k, v in own.items()
            for s in later
            if (found := _fit([v], Sentence(re.sub(r"(, by the way)?\.?$", "", s)), matcher))
        }
        if len(rest) == len(later):
            return rest | understand(question, split_sentences(text)[0], matcher, command)
    fitting = [
        frames.get(f"{command.name if command else ''}: {key}"),
        frames.get(key.rstrip(" 0123456789")),
    ]
    fitting += [frames["any name"]] * (question.limit == NAME_LIMIT)
    core = sentence.part(start, end)
    best = _fit(fitting, core, matcher)
    if not best and (start, end) == (0, len(sentence)):
        return {key: text.rstrip(".") if question.limit == NAME_LIMIT else text}
    given = best or {_ANSWER: core.text}
    words = given.pop(_ANSWER)
    words = words.rstrip(".!?").strip('"“”') if question.limit == NAME_LIMIT else words
    return given | {key: words or text}


def _fit(frames: list[str | None], said: Sentence, matcher: Matcher) -> Answers:
    found = (m for each in frames if each for m in with_rules(each).matches(said, 0, matcher))
    best = min((m for m in found if m.end == len(said)), key=lambda m: m.cost, default=None)
    return dict(best.answers) if best else {}


def _suggestion(question: Question, said: Sentence) -> str | None:
    """As "the second one" and "the memory one" name it."""
    words = said.words[said.words[:1] == ("the",) :]
    if not question.choices or len(words) < 2 or len(words) > 7:
        return None
    places = {word: n for n, word in enumerate(ORDINALS[: len(question.choices)])} | {"last": -1}
    if len(words) == 2 and words[0] in places and words[1] in word_list("answers", "one"):
        return question.choices[places[words[0]]].value
    if words[:2] in (("one", "about"), ("one", "with")):
        words = (*words[2:], "one")
    if words[-1] not in word_list("answers", "one") or said.words[0] != "the" or len(words) < 2:
        return None
    offered = tuple(Named(each.label, each.value) for each in question.choices)
    topic = Sentence(" ".join(words[:-1]))
    found = (f.value for f in names("", offered, Topics).read(topic, 0) if f.end == len(topic))
    return next((each for each in found if each != UNCLEAR), None)


def corrected(text: str) -> str:
    """What was meant for the question before, as in "No, I meant Maren". Else nothing."""
    sentence = Sentence(text[:TEXT_LIMIT])
    ends = [m.end for m in with_rules(template("courtesy", "correction")).matches(sentence, 0, {})]
    return sentence.part(max(ends), len(sentence)).text if ends and len(text) <= TEXT_LIMIT else ""


def chosen_in_passing(
    question: Question, text: str, parser: Parser, command: Command | None, earlier: list[str]
) -> Answers:
    """A choice with other words round it. `earlier` has the answer before, for "the same"."""
    sentence, values = Sentence(text[:TEXT_LIMIT]), [each.value for each in question.choices]
    if not 0 < len(sentence) <= MOST_WORDS or (sentence.text.endswith("?") and len(sentence) > 4):
        return {}
    if len(sentence) in courtesy.after(template("answers", "same"), sentence):
        return {question.key: earlier[0]} if earlier and earlier[0] in values else {}
    spotted = parser.matcher.spot(command, sentence) if command else {}
    spotted = {key: each for key, each in spotted.items() if each != UNCLEAR}
    if agreed := _agreed(question, sentence):
        if question.key == GUESS and not _is_yes(question, agreed) and len(sentence) > 4:
            return {}  # "No, I want to play Wren" drops the guess, and is a line of its own
        return (spotted if _is_yes(question, agreed) else {}) | {question.key: agreed}
    others = [each for each in parser.by_template(text) if each.command is not command]
    if (others and len(sentence) - max(courtesy.starts(sentence)) > 3) or _is_yes_or_no(question):
        return {}
    if spotted.get(question.key) in values:
        return spotted
    named = _named(question, sentence)
    for slot in () if named else _GAME_SLOTS:
        named += (each for each in parser.matcher.values(slot, sentence) if each in values)
    return {question.key: named[0]} if len(named) == 1 else {}


def _agreed(question: Question, sentence: Sentence) -> str | None:
    """By a yes or a no that opens it, or by the question's own verb, as in "seal it"."""
    said = {w: c.value for c in question.choices for w in (c.label.lower(), c.value, *c.words)}
    clauses = [sentence.part(*each) for each in sentence.clauses()]
    # "Okay, I open the door" is no answer, since okay opens any sentence.
    firm = (each for each in clauses if not mood.is_aside(each) or each.words[-1] in _FIRM)
    agreed = courtesy.yes_or_no(next(firm, clauses[0]))
    verb = plain_words(question.prompt)[0]
    if agreed is None and len(sentence) < 7 and verb not in word_list("verbs", "auxiliary"):
        agreed = sentence.words[max(courtesy.starts(sentence), default=0)] == verb or None
    if agreed is None or (agreed and set(sentence.words) & word_list("answers", "second_thoughts")):
        return None
    return said.get("yes" if agreed else "no")


def _is_yes(question: Question, value: str) -> bool:
    return value == question.choices[0].value


def _is_yes_or_no(question: Question) -> bool:
    return [each.label for each in question.choices] == ["Yes", "No"]


def _named(question: Question, sentence: Sentence) -> list[str]:
    """The choices whose own words are in it, and are not denied."""
    found = []
    for choice in question.choices:
        for said in {plain_words(each) for each in (choice.label, choice.typed, *choice.words)}:
            if not said or said[0] in word_list("answers", "too_common"):
                continue
            for at in range(len(sentence)):
                there = tuple(w.removesuffix("s") for w in sentence.words[at : at + len(said)])
                clause = max((pause for pause in sentence.pauses if pause <= at), default=0)
                denied = courtesy.NEGATIONS & set(sentence.words[clause:at])
                found += [choice.value] * (
                    there == tuple(w.removesuffix("s") for w in said) and not denied
                )
    return [*dict.fromkeys(found)]
