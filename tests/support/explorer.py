"""Plays every command of the game and answers whatever it asks, so that every screen comes up."""

import random
from itertools import count
from typing import get_args

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.printer_settings import Automatic, PrinterSettings
from kiosk.messages.request import Line, answer
from kiosk.play import Play
from kiosk.rules import Dice
from tests.support.screens import NAME, TEXT

# These would end the tour of the game, or change what the rest of it looks like.
_LEFT_OUT = {"quit", "pause", "undo", "settings", "set lock"}
_MOST_QUESTIONS = 40
_WORDS = ("The salt road", "Brother Ash", "A debt unpaid", "The drowned bell", "Ilse Marrow")


def _phrases(offers):
    for offer in offers:
        if offer.label == "Machine":  # these act on the computer itself
            continue
        yield from _phrases(offer.offers) if offer.offers else [offer.phrase]


def _answer(question, number, longest):
    if question.kind == "secret" or (question.kind == "text" and longest):
        words = TEXT if question.limit > len(NAME) else NAME
        return answer(f"{number} {words}"[: min(question.limit, 500)])
    if not question.choices:
        return answer(_WORDS[number % len(_WORDS)])
    values = [choice.value for choice in question.choices]
    return answer("yes" if "yes" in values else values[number % len(values)])


def explore(folder, longest):
    """Yields (name, play, reply). A command that has just become available is played first."""
    chance, numbers = random.Random(7), count()
    dice = [chance.randint(1, 6) for _ in range(3000)]
    settings = Settings(printer=PrinterSettings(automatic=get_args(Automatic)))
    with Play(Folders(folder), settings, Dice(dice)) as play:
        yield "welcome", play, play.welcome()
        played, known, waiting = set(_LEFT_OUT), set(), []
        while True:
            ready = [phrase for phrase in _phrases(play.menu()) if phrase not in played]
            waiting = [phrase for phrase in ready if phrase not in known] + waiting
            known |= set(ready)
            phrase = next((phrase for phrase in waiting if phrase in ready), None)
            if phrase is None:
                return
            played.add(phrase)
            reply = play.turn(Line(phrase, "command"))
            for _ in range(_MOST_QUESTIONS):
                if reply.asks is None:
                    break
                yield f"{phrase}: {reply.asks.key}", play, reply
                reply = play.turn(_answer(reply.asks, next(numbers), longest))
            else:
                reply = play.turn(Line("cancel", "command"))
            yield phrase, play, reply
