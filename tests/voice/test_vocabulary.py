"""Everything that the kiosk listens for can be heard, and means what it should."""

import random

from kiosk.config import Settings
from kiosk.config.folders import Folders
from kiosk.dialog import table
from kiosk.dialog.inputs import Said
from kiosk.dialog.words import key, spoken
from kiosk.play import Play
from kiosk.rules import Dice
from kiosk.voice import everyday
from kiosk.voice.grammar import OPENERS


def test_every_phrase_is_in_the_vocabulary_and_parses_back(recognizer, tmp_path):
    with Play(Folders(tmp_path), Settings(), Dice()) as play:
        play.welcome()
        for command in table.COMMANDS.values():
            for phrase, given in command.phrases.items():
                assert recognizer.knows(spoken(phrase)), phrase
                assert spoken(phrase) in table.fixed_phrases(True)
                form = table.find(play._context, spoken(phrase), exact=True)
                assert (form.command, form.answers) == (command.name, given), phrase


def test_the_listeners_own_words_are_in_the_vocabulary(recognizer):
    home = table.home_expectation()
    words = (*everyday.WORDS, *OPENERS, *home.interruptions, *home.likelihoods)
    assert [word for word in words if not recognizer.knows(word)] == []
    assert {key(f"oracle {each}") for each in home.likelihoods} <= set(map(key, home.commands))


def test_every_choice_met_in_play_has_a_way_to_say_it(recognizer, tmp_path):
    chance, seen = random.Random(5), set()
    dice = Dice([chance.randint(1, 6) for _ in range(999)])
    with Play(Folders(tmp_path), Settings(), dice) as play:
        play.welcome()
        play.turn(Said("play as wren"))
        for name in table.COMMANDS:
            reply = play.turn(Said(name))
            for _ in range(12):
                if not (question := reply.asks):
                    break
                expectation = play.expectation()
                heard = filter(recognizer.knows, expectation.answers)
                sayable = {expectation.meanings.get(phrase) for phrase in heard}
                if question.kind in ("choice", "text"):
                    assert {choice.value for choice in question.choices} <= sayable, question
                assert expectation.dictation == (question.kind == "text")
                seen.add(question.key)
                if question.choices:
                    reply = play.turn(Said(chance.choice(question.choices).value, "choice"))
                else:
                    reply = play.turn(Said("Zeldrith", "text"))
            play.turn(Said("cancel"))
            play.turn(Said("resume"))
    assert len(seen) > 30
