"""Plays the game by typed phrases, with dice that a test sets as it goes."""

import json
import random
import subprocess
import sys

from msgspec.structs import replace

from kiosk.app.console_text import screen_text
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.export.json_export import as_json
from kiosk.export.markdown import as_markdown
from kiosk.messages.hearing import Phrase, Proposal, Speech
from kiosk.messages.request import Line
from kiosk.play import Play
from kiosk.rules import Dice

CANDIDATES = ("Never sleep indoors", "Always accept a gift", "Refuse every fare")
DEAL = ("desperate deal", "The Lodger", "A warm room", *CANDIDATES, "yes")


class LoadedDice(Dice):
    """Strict dice fail the test when the game rolls one that was not expected."""

    def __init__(self, seed=None):
        super().__init__(source=random.Random(seed))
        self.faces, self.strict = [], seed is None

    def roll(self):
        assert self.faces or not self.strict, "the game rolled an unexpected die"
        return self.faces.pop(0) if self.faces else super().roll()


class Player:
    def __init__(self, data, settings=None, seed=None, extra_models=None):
        self.folders = Folders(data, extra_models or data / "no models")
        self.settings = settings or Settings()
        self.dice = LoadedDice(seed)
        self.play = Play(self.folders, self.settings, self.dice)
        self.reply = self.play.welcome()
        self.replies = []

    def send(self, said):
        self.reply = self.play.turn(said)
        self.replies.append(self.reply)
        return self.reply

    def hear(self, words, recording="", *, wake="", prompt=None, unsure=False, rivals=()):
        """As a phrase from the listener, or with a recording as dictation."""
        interpreter = self.play.interpreter()
        if recording:
            speech = Speech((), transcript=words, wake=wake, invited=True, dictated=True)
            requests = interpreter.interpret(speech, None).requests
            return self.send(tuple(replace(each, recording=recording) for each in requests))
        if rivals:
            proposals = tuple(Proposal(each, 3, exact=True) for each in (words, *rivals))
            return self.send(interpreter.interpret(Speech((), proposals), None).requests)
        requests = interpreter.phrase(Phrase(words, prompt)).requests
        return self.send(interpreter.doubted(requests) if unsure else requests)

    def say(self, *lines, dice=()):
        self.dice.faces += dice
        for line in lines:
            assert self.send(Line(line)).command, f"{line!r} was not understood: {self.reply.say}"
        assert not self.dice.faces, f"dice left over: {self.dice.faces}"
        return self.reply

    def skip_all(self):
        while self.reply.asks:
            self.say("skip")
        return self.reply

    def restart(self):
        self.play.close()
        self.play = Play(self.folders, self.settings, self.dice)
        self.reply = self.play.welcome()
        return self.reply

    def deal(self, hidden):
        return self.say(*DEAL, dice=[1, 1, 3, 5, hidden])

    @property
    def asking(self):
        return self.reply.asks and self.reply.asks.key

    @property
    def screen(self):
        return screen_text(self.reply)

    @property
    def campaign(self):
        campaigns = self.play.store.campaigns
        return campaigns.load(campaigns.current.id)

    @property
    def hero(self):
        return self.campaign.hero

    @property
    def markdown(self):
        return as_markdown(self.play.store, self.play.store.campaigns.current)

    @property
    def exported(self):
        return json.loads(as_json(self.play.store, self.play.store.campaigns.current))

    @property
    def journal(self):
        return [entry["text"] for entry in self.exported["journal"]]


def run(*arguments, lines=(), **more):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "kiosk", *map(str, arguments)]
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=120, **more)


def console(data, lines, *arguments):
    done = run("console", "--json", "--data", data, *arguments, lines=lines)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]
