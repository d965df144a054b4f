"""A random player, who presses and says anything at all."""

import random
from functools import partial

from kiosk.commands.registry import COMMANDS, MENUS
from kiosk.language.matcher import Matcher
from kiosk.messages.hearing import Proposal, Speech
from kiosk.messages.request import Line, answer

WORDS = [
    "Guard",
    "Wren",
    "a",
    "7",
    "спящий 火 🔥",
    "x" * 600,
    "[[link]] **b**",
    "",
    "\x1b@\0",
    '"help"',
]
NARRATION = [
    "I follow {who} down to the quay.",
    "{who} will not look at me. She slides a wet envelope across the table.",
    "The rain has soaked through my coat",
    "A tall woman called Ysolde steps out of the fog.",
    '"Who sent you?" {who} asks, and I lie.',
]
QUESTIONS = [
    "Does {who} know about the debt? Likely.",
    "Is the gate watched?",
    "I knock twice. Does anyone answer? Unlikely.",
    "What does {who} want from me?",
    "What do I know about {who}?",
]
# Each leans on one part of the game, so that its deeper states are reached.
LEANINGS = {
    "anything": [],
    "deals": [
        "desperate deal",
        "check binding",
        "escape clause",
        "reveal binding",
        "table mode",
        "solo mode",
        "roll binding",
        "settle",
    ],
    "fights": [
        "new fight",
        "exchange",
        "exchange",
        "declare",
        "add fighter",
        "pick character",
        "collective violence",
        "quick fight",
        "set wounds",
    ],
    "contracts": [
        "pick character",
        "roll grey",
        "roll binding",
        "renegotiate",
        "new contract",
        "bindings conflict",
        "settle",
        "undo",
    ],
    "table": [
        "table mode",
        "pick character",
        "who rolls",
        "group roll",
        "act for",
        "melee",
        "stances",
        "exchange",
        "party",
        "end session",
        "previously",
    ],
    "secrets": [
        "secret note",
        "secret thread",
        "secret terms",
        "new person",
        "reveal secret",
        "edit secret",
        "print gm sheet",
        "table mode",
        "desperate deal",
        "reseal",
        "proofread",
        "set lock",
        "undo",
        "previously",
        "read my threads",
        "journal",
    ],
    "pack": [
        *("use pack", "pick character", "new character", "table mode", "moves", "moves", "moves"),
        *("mark track", "mark track", "clear track", "roll", "group roll", "quick fight"),
        *("exchange", "open session", "end session", "desperate deal", "undo"),
    ],
    "story": ["solo mode", "new person", "new scene", "roll for that", "undo", "previously"],
    "scenes": [
        "new scene",
        "close scene",
        "new thread",
        "new person",
        "physical dice",
        "kiosk dice",
    ],
}


def words_of(said):
    return getattr(said, "text", None) or getattr(said, "words", "")


class Whim:
    """`shunned` names commands, or whole menus, that it never gives."""

    def __init__(self, seed, leaning="anything", shunned=()):
        self.chance, self.leaning = random.Random(seed), leaning
        self.secrets = []
        rows = [
            row for menu in MENUS for row in menu.commands if {menu.name, row.name} & {*shunned}
        ]
        self._sentences = [each for row in COMMANDS if row not in rows for each in row.examples]
        self._shunned = {p for row in rows for p, _ in Matcher(COMMANDS, None).phrases_of(row)}

    def next(self, play, reply):
        while words_of(said := self._anything(play, reply)) in self._shunned:
            pass
        return said

    def story(self, play):
        """Narration or a question, as a solo player would type it."""
        lines = self.chance.choice([NARRATION, NARRATION, QUESTIONS])
        who = self.chance.choice([each.name for each in play.view.campaign.people] or ["Mara"])
        return self.chance.choice(lines).format(who=who)

    def _anything(self, play, reply):
        chance = self.chance
        roll = chance.random()
        if reply.status_bar.paused and roll < 0.7:
            return Line("resume", "command")
        if reply.asks and roll < 0.8:
            return self._answer(reply.asks)
        if reply.asks and roll < 0.9:
            return Line(chance.choice(["skip", "skip", "back", "cancel"]), "command")
        if self.leaning == "secrets" and chance.random() < 0.15:
            opening = chance.choice(["secret note:", "Secret thread", "gm note,", "secret want:"])
            return Line(
                f"{opening} {self._whisper()}" if opening[-1] == ":" or not reply.asks else "home"
            )
        if chance.random() < (0.6 if self.leaning == "story" else 0.1):
            return Line(self.story(play))
        roll = chance.random()
        if LEANINGS[self.leaning] and roll < 0.55:
            return Line(chance.choice(LEANINGS[self.leaning]), "command")
        if roll < 0.65:
            return Line(chance.choice(self._sentences))
        if roll < 0.85:
            return Line(chance.choice(chance.choice(play.menu()).offers).phrase, "command")
        phrases = play.expectation().commands
        if roll > 0.98 and not self._shunned:
            rivals = tuple(Proposal(chance.choice(phrases), 3, exact=True) for _ in range(2))
            return play.interpreter().interpret(Speech((), rivals), None).requests
        return Line(chance.choice(phrases), "command")

    def _whisper(self):
        self.secrets.append(f"Whisper{len(self.secrets)}x")
        return self.secrets[-1]

    def _answer(self, question):
        chance = self.chance
        if question.key.startswith("hidden "):  # a foe's terms, which its first fight tells
            return Line("Lurker")
        if question.kind == "secret":
            return chance.choice([Line, answer])(self._whisper())
        if question.kind == "lock":
            return Line("spark next oracle")
        if question.kind == "text" and (chance.random() < 0.4 or not question.choices):
            return chance.choice([Line, answer, partial(Line, kind="dictated")])(
                chance.choice(WORDS)
            )
        if question.key == "confirm" and chance.random() < 0.6:
            return Line("yes")
        choice = chance.choice(question.choices)
        return chance.choice([answer(choice.value), Line(choice.typed)])
