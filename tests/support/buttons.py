"""Plays the game as someone with only Previous, Next, OK and Back would."""

import unicodedata

from kiosk.display.panel import Button, Panel, keyboard
from kiosk.messages.reply import Offer
from kiosk.messages.request import answer

KEYS = keyboard.paths()


def trail(offers, phrase):
    """The places to pick, one menu after another, to reach a phrase."""
    for place, offer in enumerate(offers):
        if offer.offers:
            if rest := trail(offer.offers, phrase):
                return [place, *rest]
        elif offer.phrase == phrase:
            return [place]
    return None


class Hands:
    """Finds its way by what is on view. A subclass supplies `panel`, `menu` and `press`."""

    def command(self, phrase):
        offers = (each for each in self.panel._reply.offers if each.phrase == phrase)
        request = next(offers, Offer("", phrase)).request
        for place, item in enumerate(self.panel.view.items):
            if item.does == request:
                return self._pick(place)
            if isinstance(item.does, Offer) and (rest := trail(item.does.offers, phrase)):
                return self._pick(place, *rest)
        places = trail(self.menu(), phrase)
        assert places, f"no offer or menu entry says {phrase!r}"
        return self._pick(self._place("menu"), *places)

    def choose(self, wanted):
        options = self.panel.view.options
        for place, item in enumerate(options):
            if item.does == answer(wanted) or item.label.casefold() == wanted.casefold():
                return self._pick(place)
        raise AssertionError(f"{wanted!r} is not among {[item.label for item in options]}")

    def write(self, text):
        self._pick(self._place("write"))
        while self.panel.view.field.text:
            self.press(Button.BACK)
        written = ""
        for letter in unicodedata.normalize("NFD", text):
            starts = not written or written.endswith((". ", "? ", "! "))
            if letter.isalpha() and letter.isupper() != starts:
                self._strike(keyboard.CAPITAL)
            self._strike(letter.lower())
            written += letter
        return self._strike(keyboard.DONE)

    def pick_prepared(self, number):
        self._pick(self._place("prepared"))
        for button in [Button.PREVIOUS] * (number // 10) + [Button.NEXT] * (number % 10):
            self.press(button)
        return self.press(Button.OK)

    def back(self):
        return self.press(Button.BACK)

    def _strike(self, key):
        assert key in KEYS, f"the on-screen keyboard has no {key!r}"
        return [self.press(keyboard.THIRDS[third]) for third in KEYS[key]][-1]

    def _place(self, action):
        actions = [item.does for item in self.panel.view.items]
        assert action in actions, f"{action!r} is not on offer at {self.panel.view.prompt!r}"
        return actions.index(action)

    def _pick(self, *places):
        for place in places:
            view = self.panel.view
            stops = len(view.items) + (view.pages > 1)
            ahead = (place - view.cursor) % stops
            for _ in range(min(ahead, stops - ahead)):
                self.press(Button.NEXT if ahead <= stops / 2 else Button.PREVIOUS)
            reply = self.press(Button.OK)
        return reply


class Buttons(Hands):
    def __init__(self, play):
        self.play = play
        self.menu = play.menu
        self.panel = Panel(play.menu)
        self.replies = []
        self.presses = 0
        self._show(play.welcome())
        self.views = [self.panel.view]

    @property
    def reply(self):
        return self.replies[-1]

    def press(self, button):
        self.presses += 1
        if said := self.panel.press(button):
            self._show(self.play.turn(said))
        self.views.append(self.panel.view)
        return self.reply

    def _show(self, reply):
        self.replies.append(reply)
        self.panel.show(reply)
