"""No text is clipped, overlaps other text, is too faint, or goes missing."""

import itertools

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.display.panel import Button, Tap
from kiosk.display.screen.frame_state import Status, Trouble
from kiosk.messages.reply import Card, Choice, Offer, Question, Reply, Row, StatusBar
from tests.support.screens import BINDINGS, BLOW, SIZES, TEXT, faults, panel_for, render, replies

REPLIES = replies()
TROUBLES = tuple(
    Trouble(device, f"The {device} cannot be found, so plug it in again; play goes on without it.")
    for device in ("microphone", "speaker", "printer", "buttons")
)
BUSY = Status("open", "arbiter", 0.6, TEXT[:80], TROUBLES, TROUBLES[0])
LAYOUTS = [(size, False) for size in SIZES] + [(size, True) for size in [*SIZES[:2], SIZES[-1]]]


def letters(text):
    return "".join(text.split()).casefold()


def pages(panel, size, **scene):
    canvas = render(panel, size, **scene)
    yield canvas
    for _ in range(canvas.pages - 1):
        panel.tap(Tap(len(panel.view.items)))
        yield render(panel, size, **scene)


@pytest.mark.parametrize(("size", "large"), LAYOUTS)
def test_every_shape_of_reply_is_legible(size, large):
    for name, reply in REPLIES.items():
        for status in (Status("wake-word", "arbiter"), BUSY):
            panel, scene = panel_for(reply), {"large_text": large, "status": status}
            for canvas in itertools.islice(pages(panel, size, **scene), 2):
                assert not faults(canvas), name
        for _ in range(2):
            panel.press(Button.NEXT)
            assert not faults(render(panel, size, **scene)), name


@pytest.mark.parametrize(("size", "large"), LAYOUTS)
def test_menus_keyboards_and_rest_are_legible(size, large):
    journeys = [
        ("empty", "previous ok next ok"),
        ("editing", "ok next next previous next next"),
        ("secret", "ok back next ok ok ok ok"),
    ]
    for name, presses in journeys:
        panel = panel_for(REPLIES[name])
        for button in presses.split():
            panel.press(Button(button))
            assert not faults(render(panel, size, large_text=large, status=BUSY)), (name, button)
    for name in ("oracle", "duel asks", "text", "secret"):
        panel = panel_for(REPLIES[name])
        panel.type(TEXT)
        assert not faults(render(panel, size, large_text=large)), name
    assert not faults(render(panel, size, inviting=True, status=BUSY))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    "name", ["longest", "longest question", "long ledger", "longest duel", "longest party"]
)
def test_the_pages_of_a_card_hold_every_word(name, size):
    card = REPLIES[name].card
    shown = [each for canvas in pages(panel_for(REPLIES[name]), size) for each in canvas.written]
    words = {word for each in shown if not each.text.endswith("…") for word in each.text.split()}
    texts = [card.verdict, card.detail, *(row.text for row in card.rows)]
    texts += [each.stakes for each in card.board.fighters] if card.board else []
    texts += [binding for each in card.party for binding in each.bindings]
    assert {word for text in texts for word in text.split()} <= words
    # Only the longest text has the word "end", so this counts the texts shown to their end.
    ends = sum(each.text.split()[-1] == "end" for each in shown if each.text.strip())
    assert ends >= sum(text == TEXT for text in texts)


@pytest.mark.parametrize("size", SIZES)
def test_the_option_in_hand_is_shown_whole(size):
    question = Question("harsh", "A harsh Binding?", "text", (Choice("a", TEXT), Choice("b", TEXT)))
    panel = panel_for(Reply("deal", "", REPLIES["text"].card, question))
    panel.press(Button.NEXT)
    assert letters(TEXT) in letters("".join(each.text for each in render(panel, size).written))


def shown_at_800_by_480(name, **scene):
    return render(panel_for(REPLIES[name]), (800, 480), **scene).written


@pytest.mark.parametrize("name", ["duel", "duel asks", "melee 5", "four against three"])
def test_a_fight_is_all_on_one_board_at_800_by_480(name):
    shown = [each.text for each in shown_at_800_by_480(name)]
    fighters, everything = REPLIES[name].card.board.fighters, " ".join(shown)
    assert "Exchange 3" in shown
    for attribute in ("name", "stance"):
        wanted = [getattr(each, attribute) for each in fighters if not each.out]
        assert all(shown.count(text) >= wanted.count(text) for text in wanted)
    bindings = [binding for each in fighters for binding in each.bindings]
    assert all(everything.count(each) == bindings.count(each) for each in bindings)
    assert everything.count("Get across the bridge") == 2
    assert everything.count("Staggered −1") == sum(bool(each.reasons) for each in fighters)
    assert "Seal 3" in everything


@pytest.mark.parametrize("name", ["melee 8", "melee 12", "lopsided"])
def test_every_fighter_of_a_crowd_has_a_tile(name):
    boards = itertools.islice(pages(panel_for(REPLIES[name]), (800, 480)), 3)
    shown = [each.text for canvas in boards for each in canvas.written]
    assert {str(each.number) for each in REPLIES[name].card.board.fighters} <= set(shown)


@pytest.mark.parametrize(("name", "least"), [("party 4", 20), ("party 6", 17), ("acting", 22)])
def test_bindings_are_whole_and_large(name, least):
    shown = shown_at_800_by_480(name)
    everything = " ".join(each.text for each in shown)
    assert all(each in everything for each in (BINDINGS[1:2] if name == "acting" else BINDINGS))
    assert min(each.rect.h for each in shown if "You shall" in each.text) >= least * 1.2


@pytest.mark.parametrize("name", ["four against three", "party 6", "acting", "clashes"])
def test_large_text_is_larger_on_a_board(name):
    def height(large):
        shown = shown_at_800_by_480(name, large_text=large)
        return next(e.rect.h for e in shown if e.text.startswith(("You shall", "Mara Quill beats")))

    assert height(True) >= 1.1 * height(False)


def test_five_clashes_are_told_on_one_page():
    assert [each.text for each in shown_at_800_by_480("clashes")].count(BLOW.verdict) == 5


def test_the_check_finds_each_kind_of_fault():
    canvas = render(panel_for(REPLIES["empty"]), (800, 480))
    font, white = canvas.m.font("sans", 20), (255, 255, 255)
    canvas.write(font, "off the edge", 780, 100, white)
    canvas.write(font, "one", 100, 200, white)
    canvas.write(font, "another", 110, 205, white)
    canvas.write(font, "faint", 100, 300, (90, 90, 90))
    assert [fault.split()[0] for fault in faults(canvas)] == ["clipped", "faint", "overlap"]


def test_large_text_is_larger():
    def height(large):
        canvas = render(panel_for(REPLIES["long ledger"]), (800, 480), large_text=large)
        return next(each.rect.h for each in canvas.written if each.text == "Walk on water")

    assert height(True) >= 1.2 * height(False)


ANY_TEXT = st.text("aW .\n\t\x00\x1bé名א\u0301", max_size=70)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(ANY_TEXT, ANY_TEXT, st.sampled_from([(480, 320), (500, 500), (333, 900), (1024, 600)]))
def test_any_text_can_be_drawn(one, other, size):
    card = Card(one, other, one, rows=(Row(one, other), Row(other)))
    question = Question("key", other, "text", (Choice(one, one, other),), hint=one)
    for asks in (None, question):
        standing = StatusBar(one, other, one, (other,))
        reply = Reply("x", "", card, asks, offers=(Offer(one, "x", other),), status_bar=standing)
        assert not faults(render(panel_for(reply), size))


def test_a_paused_screen_is_the_same_whatever_lies_under_it():
    frames = set()
    for reply in REPLIES.values():
        paused = Reply(
            "pause", "", reply.card, reply.asks, status_bar=StatusBar("A", "B", paused=True)
        )
        canvas = render(panel_for(paused), (480, 320), status=BUSY)
        frames.add(pygame.image.tostring(canvas.surface, "RGB"))
    assert len(frames) == 1
