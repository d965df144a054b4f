"""What the cursor can reach, made from a Reply or a menu."""

from kiosk.display.panel.view import Item
from kiosk.messages.reply import Choice, Offer, Question, Reply
from kiosk.messages.request import Request, answer

MENU = Item("Menu", "menu")
_GO_ON = "Go on writing"
_PROOF = Item("Hold to read it", "proof", "GM: hold OK down, and your words show until you let go.")
RESUME = Item("Resume", Request("resume"))


def offered(offers: tuple[Offer, ...]) -> tuple[Item, ...]:
    return tuple(
        Item(offer.label, offer if offer.offers else offer.request, offer.note) for offer in offers
    )


def _by_place(choice: Choice) -> bool:
    """Whether a choice needs a number shown beside it: a player's own name or words."""
    return choice.typed != choice.value and not choice.shows_number


def answers(question: Question, begun: bool = False) -> tuple[Item, ...]:
    """A question's answers, as items. `begun` means that a half-written answer is waiting."""
    choices = tuple(
        Item(
            choice.label,
            answer(choice.value),
            choice.note,
            face=place if question.kind == "die" else 0,
            number=place if question.kind == "text" or _by_place(choice) else 0,
            shortcuts=choice.shortcuts,
        )
        for place, choice in question.numbered
    )
    if question.kind == "text":
        own = "Change the words" if question.current else "Write your own" if choices else "Write"
        return Item(_GO_ON if begun else own, "write", question.current), *choices
    if question.kind == "secret":
        prepared = (Item("Pick from your list", "prepared"),) if question.count else ()
        if begun:
            return Item(_GO_ON, "write", "What you began is kept"), *prepared
        return *prepared, Item("Write it unseen", "write")
    return choices


def chips(reply: Reply) -> tuple[Item, ...]:
    ways_out: tuple[Offer, ...] = (Offer("Skip", "skip"), Offer("Cancel", "cancel"))
    ways_out *= bool(reply.asks)
    phrases = {offer.command for offer in ways_out}
    if reply.asks and "skip" in [choice.value for choice in reply.asks.choices]:
        ways_out = ways_out[1:]  # the question has its own
    hints = tuple(offer for offer in reply.offers if offer.command not in phrases)
    proof = (_PROOF,) if reply.status_bar.proof else ()
    return *proof, *offered(hints + ways_out), MENU


def start(question: Question | None) -> int:
    """Where the cursor begins: on the default, if there is one."""
    if question is None or question.default is None:
        return 0
    default = answer(question.default)
    return next((n for n, item in enumerate(answers(question)) if item.does == default), 0)
