"""Turns presses, taps and typing into inputs for the game, and keeps the View."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from kiosk.display.panel import items
from kiosk.display.panel.controls import SHORTCUTS, Button, Hold
from kiosk.display.panel.overlays import Overlay
from kiosk.display.panel.text_entry import TextEntry
from kiosk.display.panel.view import Item, Legend, Tap, View
from kiosk.messages.reply import Card, Offer, Question, Reply, StatusBar
from kiosk.messages.request import Line, Request


@dataclass
class _Menu:
    """An open menu, and where the cursor goes back to when it closes."""

    offer: Offer
    opened_from: int


class Panel:
    """The cursor, open menus and text entry. Each input method returns an input, or None."""

    def __init__(
        self, menu: Callable[[], tuple[Offer, ...]], proof: Callable[[], Card] = Card
    ) -> None:
        """`proof` gives the secret words that a GM has just written."""
        self._menu, self._proof = menu, proof
        self._overlays: list[Overlay] = []
        self._reply = Reply(None, "", Card())
        self._entry: TextEntry | None = None
        self._cursor = 0
        self._drafts: dict[Question | None, TextEntry] = {}
        self.show(self._reply)

    def show(self, reply: Reply) -> None:
        # Keep half-written words until their question comes back, as it does after a Spark.
        if self._entry and not self._entry.empty and not self._locked:
            self._drafts[self._reply.asks] = self._entry
        if not (reply.asks or reply.status_bar.paused):
            home = self._drafts.get(None)
            self._drafts = {None: home} if home and not home.secret else {}
        self._reply, self._entry = reply, None
        if self._locked and not reply.status_bar.paused:
            self._entry = TextEntry("lock", secret=True)
        self._menus: list[_Menu] = []
        self.present(())

    def update(self, reply: Reply) -> None:
        """Show what happened elsewhere, without moving the cursor or closing anything."""
        if reply.asks == self._reply.asks and (reply.asks or self._menus or self._entry):
            self._reply = replace(reply, offers=self._reply.offers)
            self._cursor = min(self._cursor, len(self._beneath().items) - 1)
            self._page, self._pages = 0, 1
        else:
            self.show(reply)

    def present(self, overlays: Iterable[Overlay]) -> None:
        """Show cards over the game. They never block it: any turn clears them."""
        self._overlays = list(overlays)
        self._peeking: Card | None = None
        self._page, self._pages = 0, 1
        covered = self._overlays or self._reply.status_bar.paused
        self._cursor = 0 if covered or self._resumable else items.start(self._reply.asks)

    def offer(self, offer: Offer) -> None:
        """Add an offer after the reply's own, keeping the cursor on the same item."""
        if offer not in self._reply.offers:
            if not self.covered and self._cursor >= len(
                self.view.options + items.offered(self._reply.offers)
            ):
                self._cursor += 1
            self._reply = replace(self._reply, offers=(*self._reply.offers, offer))

    @property
    def covered(self) -> bool:
        """Whether something other than the last reply is on view."""
        return bool(self._menus or self._entry or self._overlays or self._reply.status_bar.paused)

    @property
    def _locked(self) -> bool:
        return bool(self._reply.asks and self._reply.asks.kind == "lock")

    @property
    def _resumable(self) -> bool:
        asks = self._reply.asks
        return bool(asks and asks.kind in ("text", "secret") and asks in self._drafts)

    @property
    def in_menu(self) -> bool:
        return bool(self._menus)

    def paginate(self, pages: int) -> None:
        """Take the card's number of pages from the screen, which alone can measure it."""
        if pages == self._pages or self._menus or self._entry or self._peeking:
            return
        view = self.view
        self._pages, self._page = pages, min(self._page, pages - 1)
        reading = pages > 1 and not (view.options or view.card.board or view.card.party)
        self._cursor = len(view.items) if reading else min(self._cursor, len(view.items) - 1)

    @property
    def view(self) -> View:
        view = self._beneath()
        if self._peeking:
            return View(
                self._peeking,
                view.status_bar,
                legend=Legend(ok="Let go", talk="", shortcuts=("",) * 3),
            )
        if entry := self._entry:
            # The answers stay in view for someone typing, with the cursor on none of them.
            options = view.options if entry.way == "typed" and not entry.field.secret else ()
            view = replace(view, options=options, chips=(), cursor=len(options))
            if entry.field.secret and not entry.secret:
                view = replace(view, card=Card(), prompt="For the GM alone", hint="Nothing shows.")
            return replace(view, field=entry.field, legend=entry.legend)
        view = replace(view, cursor=self._cursor)
        if not self._menus:
            view = replace(view, page=self._page, pages=self._pages)
        if view.cursor == len(view.items):
            return replace(view, legend=replace(view.legend, ok="Turn"))
        if shortcuts := view.items[view.cursor].shortcuts:
            labels = tuple(each.label for each in shortcuts)
            return replace(view, legend=replace(view.legend, shortcuts=labels))
        return view

    def press(self, button: Button) -> Request | Line | None:
        if button is Button.TALK or self._peeking:
            return None
        if button in SHORTCUTS and not (self._entry and self._entry.way == "lock"):
            return self._shortcut(button)
        if button is Button.BACK:
            return self._back()
        if self._entry:
            return self._sent(self._entry.press(button))
        if button is Button.OK:
            return self._take()
        view = self.view
        stops = len(view.items) + (view.pages > 1)
        self._cursor = (self._cursor + (1 if button is Button.NEXT else -1)) % stops
        return None

    def release(self, button: Button) -> None:
        if button is Button.OK:
            self._peeking = None

    def hold(self, hold: Hold) -> Request | Line | None:
        if self._reply.status_bar.paused:
            return None
        if hold == "both" and not self._locked:
            return Request("pause")
        if hold != "back":
            return None if self._entry or hold == "both" else self.press(Button(hold))
        if self._entry or self._menus:
            if self._entry and self._entry.secret:
                self._entry = None  # the way to start a secret afresh
            self.show(self._reply)
            return None
        return Request("cancel") if self._reply.asks else None

    def tap(self, tap: Tap) -> Request | Line | None:
        if isinstance(tap.target, str):
            return self._sent(self._entry.strike(tap.target)) if self._entry else None
        view = self.view
        if tap.target >= len(view.items) + (view.pages > 1):
            return None
        self._entry, self._cursor = None, tap.target
        said = self._take()
        self._peeking = None  # a touch has no release to end it
        return said

    def type(self, text: str) -> None:
        if self._entry is None:
            if not (text.strip() or self._reply.asks in self._drafts):
                return
            self._entry = self._begin(typed=True)
        self._entry.way, self._entry.path, self._entry.count = "typed", (), 0
        # A typed secret may be a command, such as "skip", as it may in the console.
        self._entry.verbatim &= not self._entry.secret
        self._entry.add(text)

    def erase(self) -> None:
        if self._entry:
            self._entry.erase()

    def _sent(self, said: Request | Line | None) -> Request | Line | None:
        if said:
            self._entry = None
            self._drafts.pop(self._reply.asks, None)
        return said

    def _beneath(self) -> View:
        """The view with no cursor and no words being entered."""
        reply, question = self._reply, self._reply.asks
        if reply.status_bar.paused:
            paused = StatusBar(paused=True)
            return View(
                status_bar=paused, chips=(items.RESUME,), legend=Legend(ok="Resume", talk="")
            )
        legend = Legend("Previous", "Next", "OK", "Back")
        view = View(status_bar=reply.status_bar, legend=legend)
        if self._overlays:
            top, more = self._overlays[0], len(self._overlays) > 1
            onward = Item("Go on" if more else "Begin", "onward")
            chips = (onward, *items.offered(top.offers), *[Item("Skip", "dismiss")] * more)
            return replace(view, card=top.card, spotlight=top.spotlight, chips=chips)
        if self._menus:
            trail = " › ".join(menu.offer.label for menu in self._menus)
            return replace(view, prompt=trail, options=items.offered(self._menus[-1].offer.offers))
        view = replace(view, card=reply.card, chips=items.chips(reply))
        if question is None:
            return replace(view, legend=replace(legend, back="Home"))
        options = items.answers(question, self._resumable)
        if question.kind == "text":
            view = replace(view, legend=replace(legend, talk="Dictate"))
        return replace(view, prompt=question.prompt, hint=question.hint, options=options)

    def _shortcut(self, button: Button) -> Request | Line | None:
        if self._reply.status_bar.paused:
            return None
        view = self.view
        in_hand = view.items[view.cursor : view.cursor + 1]
        if in_hand and in_hand[0].shortcuts:
            return in_hand[0].shortcuts[SHORTCUTS.index(button)].request
        asking = self._reply.command == button and self._reply.result is None and not self.covered
        if asking and self._cursor < len(self.view.options):
            return self._take()
        asks_who = button is Button.ROLL and self._reply.status_bar.party
        return Request("who rolls" if asks_who else button.value)

    def _back(self) -> Request | Line | None:
        if entry := self._entry:
            if self._locked and (entry.empty or entry.way == "typed"):
                return Request("cancel")
            if entry.empty or entry.way == "typed":
                self._entry = None
            else:
                entry.erase()
        elif self._menus:
            self._cursor = self._menus.pop().opened_from
        elif self._overlays:
            self.present(())
        elif not self._reply.status_bar.paused:
            return Request("back" if self._reply.asks else "home")
        return None

    def _take(self) -> Request | Line | None:
        reachable = self.view.items
        if self._cursor == len(reachable):
            self._page = (self._page + 1) % self._pages
            return None
        match reachable[self._cursor].does:
            case Request() as said:
                return said
            case Offer() as offer:
                self._open(offer)
            case "menu":
                self._open(Offer("Menu", offers=self._menu()))
            case "write":
                self._entry = self._begin(typed=False)
            case "prepared":
                self._entry = TextEntry("prepared", secret=True)
            case "proof":
                self._peeking = self._proof()
            case "onward":
                self.present(self._overlays[1:])
            case "dismiss":
                self.present(())
        return None

    def _open(self, offer: Offer) -> None:
        if offer.offers:
            self._menus.append(_Menu(offer, self._cursor))
            self._cursor = 0

    def _begin(self, typed: bool) -> TextEntry:
        question, status_bar = self._reply.asks, self._reply.status_bar
        if draft := self._drafts.pop(question, None):
            draft.path = ()  # a letter that was half picked out starts over
            draft.secret |= status_bar.private
            return draft
        if question is None or question.kind in ("choice", "die") or status_bar.paused:
            return TextEntry("typed", secret=status_bar.private, verbatim=False)
        secret = status_bar.private or question.kind == "secret"
        # No limit on a secret: it would be cut short unseen. A long one is refused when sent.
        limit = 0 if secret else question.limit
        if typed:
            return TextEntry("typed", limit=limit, secret=secret, verbatim=False)
        return TextEntry("keys", question.current, limit, secret)
