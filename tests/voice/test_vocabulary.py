"""Everything that the kiosk listens for can be heard, and means what it should."""

import random

from kiosk.commands.registry import COMMANDS
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.text import key, spoken
from kiosk.language.matcher import Matcher
from kiosk.language.odds import LIKELIHOODS
from kiosk.language.parser import Parser
from kiosk.messages.request import Line, answer
from kiosk.play import Play, home_expectation
from kiosk.rules import Dice
from kiosk.voice.hearing.language_model import FILLER, OPENERS


def test_every_phrase_is_in_the_vocabulary_and_parses_back(recognizer, tmp_path):
    with Play(Folders(tmp_path), Settings(), Dice()) as play:
        play.welcome()
        parser = Parser(COMMANDS, play.view)
        for command in COMMANDS:
            for phrase, given in Matcher(COMMANDS, None).phrases_of(command):
                assert recognizer.knows(spoken(phrase)), phrase
                assert spoken(phrase) in home_expectation(fighting=True).commands
                (found,) = parser.phrase(spoken(phrase)).requests
                assert (found.command, found.answers) == (command, given), phrase


def test_the_listeners_own_words_are_in_the_vocabulary(recognizer):
    home = home_expectation()
    words = (*FILLER, *OPENERS, *home.interruptions, *LIKELIHOODS)
    assert [word for word in words if not recognizer.knows(word)] == []
    assert {key(f"oracle {each}") for each in LIKELIHOODS} <= set(map(key, home.commands))


def test_every_choice_met_in_play_has_a_way_to_say_it(recognizer, tmp_path):
    chance, seen = random.Random(5), set()
    with Play(
        Folders(tmp_path), Settings(), Dice([chance.randint(1, 6) for _ in range(999)])
    ) as play:
        play.welcome()
        play.turn(Line("play as wren"))
        for name in COMMANDS.by_name:
            reply = play.turn(Line(name))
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
                    reply = play.turn(answer(chance.choice(question.choices).value))
                else:
                    reply = play.turn(answer("Zeldrith"))
            play.turn(Line("cancel"))
            play.turn(Line("resume"))
    assert len(seen) > 30
