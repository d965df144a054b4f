import random

import pytest

from kiosk.language.name_slots import Named, Names, Topics
from kiosk.language.sentence import Sentence, plain_words
from kiosk.language.slots import Choices, Number
from kiosk.language.templates import Template
from kiosk.messages.request import UNCLEAR

SLOTS = {"size": Choices(("small", "large"), {"large": "big|very large"}), "count": Number(2)}
ORDER = Template(
    "<want> [a|{count}] ({size}; [hot {heat=yes}]) tea [for {*who}]", {"want": "i want|get"}
)


def best(template, text):
    sentence = Sentence(text)
    found = [m for m in template.matches(sentence, 0, SLOTS) if m.end == len(sentence)]
    return min(found, key=lambda m: m.cost).answers if found else None


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Get a small tea", {"size": "small"}),
        ("I want 120 hot, BIG tea!", {"count": "120", "heat": "yes", "size": "large"}),
        ("get small hot tea for Zoë & (me)", {"size": "small", "heat": "yes", "who": "Zoë & (me)"}),
        ("get a hot tea", None),
        ("get small small tea", None),
    ],
)
def test_slots_optional_words_and_any_order(text, answers):
    assert best(ORDER, text) == answers


def test_what_a_template_writes_out_it_also_matches():
    chance = random.Random(1)
    assert all(best(ORDER, ORDER.sample(SLOTS, chance, {"*": "Osk"})) for _ in range(100))
    fixed = Template("[a] {size} (tea|milk {white=yes})")
    written = dict(fixed.expand(SLOTS))
    assert len(written) == 8
    assert all(best(fixed, text) == answers for text, answers in written.items())


def test_unpaired_brackets_are_refused():
    with pytest.raises(ValueError, match="brackets"):
        Template("roll (hard|dire")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoë & Núñez", "zoe and nunez"),
        ("100", "one hundred"),
        ("2d20+3", "two d twenty plus three"),
        ("um, what’s that", "what is that"),
        ("dont", "do not"),
        ("50-50", "fifty fifty"),
    ],
)
def test_spellings_that_are_the_same_words(one, other):
    assert plain_words(one) == plain_words(other)


def read(slot, text):
    sentence = Sentence(text)
    found = [each for each in slot.read(sentence, 0) if each.end == len(sentence)]
    return min(found, key=lambda each: each.cost).value if found else None


NAMES = ("Mara Quill", "Osk", "Zoë Núñez", "The Salt & Iron 100", "Jon Ash", "Jon Reed", "मीरा")


@pytest.mark.parametrize(
    ("said", "who"),
    [
        ("mara", "Mara Quill"),
        ("Marra", "Mara Quill"),
        ("osc", "Osk"),
        ("zoe nunez", "Zoë Núñez"),
        ("the salt and iron one hundred", "The Salt & Iron 100"),
        ("person number two", "Osk"),
        ("मीरा", "मीरा"),
        ("jon", UNCLEAR),
        ("more", None),
        ("the", None),
    ],
)
def test_names(said, who):
    people = Names("person", tuple(Named(name, name, n) for n, name in enumerate(NAMES, 1)))
    assert read(people, said) == who


@pytest.mark.parametrize(
    ("said", "which"),
    [("the stolen harbor ledger", "a"), ("bells", "b"), ("the lake", UNCLEAR), ("the dog", None)],
)
def test_threads_by_their_words(said, which):
    threads = Named("Who stole the harbour ledger by the lake", "a"), Named("The lake bell", "b")
    assert read(Topics("", threads), said) == which
