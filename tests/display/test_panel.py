import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.display.panel import Button, Holds, Panel, Tap, keyboard, overlays
from kiosk.messages.reply import Card, Choice, Offer, Question, Reply
from kiosk.messages.request import Line, Request, answer
from tests.support.buttons import Hands

MENU = (
    Offer("Dice", offers=(Offer("Spark", "spark"), Offer("More", offers=(Offer("Deep", "deep"),)))),
)
CHOICES = (Choice("a", "First"), Choice("b", "Second"), Choice("c", "Third"))
TEXT = Question("key", "Who?", "text", CHOICES, limit=40)
SECRET = Question("key", "What?", "secret", count=30, limit=240)


class Fingers(Hands):
    def __init__(self, question=None, command="x", result=None):
        self.menu = lambda: MENU
        self.panel = Panel(self.menu)
        self.panel.show(
            Reply(command, "", Card("Title"), question, result, (), (Offer("Again", "again"),))
        )
        self.views = []

    def press(self, button):
        said = self.panel.press(button)
        self.views.append(self.panel.view)
        return said


@pytest.mark.parametrize(
    "question", [None, Question("key", "Which?", choices=CHOICES), TEXT, SECRET]
)
def test_four_buttons_reach_offers_and_the_whole_menu_from_anywhere(question):
    for phrase in ("again", "spark", "deep", *(("skip", "cancel") if question else ())):
        assert Fingers(question).command(phrase) == Request(phrase)


def test_the_cursor_starts_on_the_default():
    fingers = Fingers(Question("key", "Which?", choices=CHOICES, default="b"))
    assert fingers.press(Button.OK) == answer("b")
    assert fingers.choose("Third") == answer("c")


def test_a_shortcut_confirms_only_its_own_question():
    question = Question("key", "Which?", choices=CHOICES)
    assert Fingers(question, "roll").press(Button.ROLL) == answer("a")
    assert Fingers(question, "oracle").press(Button.ROLL) == Request("roll")
    assert Fingers(question, "roll", {"dice": [1]}).press(Button.ROLL) == Request("roll")


def test_back_leaves_a_menu_where_it_was_entered_then_goes_to_the_game():
    fingers = Fingers(TEXT)
    fingers.press(Button.PREVIOUS)
    before = fingers.panel.view
    for button in (Button.OK, Button.OK, Button.BACK, Button.BACK):
        assert fingers.press(button) is None
    assert fingers.panel.view == before
    assert fingers.back() == Request("back")
    assert fingers.panel.hold("back") == Request("cancel")
    assert Fingers().back() == Request("home")


@pytest.mark.parametrize("question", [TEXT, SECRET])
@pytest.mark.parametrize("words", ["Zoë O'Neil-Núñez", 'no. Yes? "42" (x & y): OK!'])
def test_the_on_screen_keyboard_writes_words_as_they_are(question, words):
    assert Fingers(question).write(words) == answer(words)


def test_a_letter_takes_three_presses_but_for_x_y_and_z():
    paths = keyboard.paths()
    assert {key for key in "abcdefghijklmnopqrstuvwxyz " if len(paths[key]) != 3} == set("xyz")


def test_editing_starts_from_the_current_words_and_stops_at_the_limit():
    fingers = Fingers(Question("key", "Who?", "text", current="Mara", limit=6))
    fingers.press(Button.OK)
    fingers.back()
    for key in "ksman":
        fingers.panel.tap(Tap(key))
    assert fingers.panel.tap(Tap(keyboard.DONE)) == answer("Marksm")


@pytest.mark.parametrize(("question", "kind"), [(None, "line"), (TEXT, "line"), (SECRET, "line")])
def test_a_keyboard_types_any_script(question, kind):
    fingers = Fingers(question)
    fingers.panel.type("Жанна\x1b 名前!")
    fingers.panel.erase()
    assert fingers.press(Button.OK) == {"line": Line, "text": answer}[kind]("Жанна 名前")


def test_words_half_written_outlast_a_spark_but_not_their_form():
    fingers, asking = Fingers(TEXT), Reply("spark", "", Card(), TEXT)
    for between, kept in (([asking], "M"), ([Reply("cancel", "", Card()), asking], "")):
        fingers.panel.show(asking)
        fingers.press(Button.OK)
        fingers.panel.tap(Tap("m"))
        for reply in between:
            fingers.panel.show(reply)
        fingers.press(Button.OK)
        assert fingers.panel.view.field.text == kept


def test_views_tell_nothing_of_a_secret():
    def seen(enter):
        fingers = Fingers(SECRET)
        enter(fingers)
        return {view for view in fingers.views if view.field}

    def typed(words):
        return seen(lambda fingers: (fingers.panel.type(words), fingers.press(Button.NEXT)))

    assert seen(lambda f: f.write("Never lie")) == seen(lambda f: f.write("Pay 9 coins, Zed"))
    assert seen(lambda f: f.pick_prepared(1)) == seen(lambda f: f.pick_prepared(27))
    assert typed("7") == typed("Never sleep")
    assert Fingers(SECRET).pick_prepared(27) == answer("27")


def test_a_long_card_opens_on_its_page_turner():
    fingers = Fingers()
    fingers.panel.paginate(3)
    fingers.panel.offer(Offer("Print again", "print again"))
    assert [(fingers.press(Button.OK), fingers.panel.view.page)[1] for _ in range(3)] == [1, 2, 0]
    assert fingers.command("print again") == Request("print again")


def test_a_question_keeps_the_cursor_and_its_card_still_turns():
    fingers = Fingers(TEXT)
    fingers.panel.paginate(2)
    fingers.press(Button.PREVIOUS)
    fingers.press(Button.OK)
    assert fingers.panel.view.page == 1


def test_holds():
    holds = Holds()
    holds.down(Button.NEXT, 0)
    assert [holds.due(now) for now in (0.3, 0.45, 0.5, 0.6)] == [[], ["next"], [], ["next"]]
    holds.down(Button.PREVIOUS, 0.6)
    assert [holds.due(now) for now in (1.2, 1.4, 3)] == [[], ["both"], []]
    holds.down(Button.BACK, 4)
    holds.up(Button.BACK)
    assert holds.due(9) == []


ACTS = st.one_of(
    st.tuples(st.just("press"), st.sampled_from(Button)),
    st.tuples(st.just("hold"), st.sampled_from(["previous", "next", "back", "both"])),
    st.tuples(st.just("tap"), st.builds(Tap, st.integers(0, 9) | st.sampled_from(["a", "done"]))),
    st.tuples(st.just("type"), st.text(max_size=2)),
    st.tuples(st.just("paginate"), st.integers(1, 3)),
    st.tuples(st.just("offer"), st.just(Offer("Print", "print"))),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from([None, TEXT, SECRET]), st.booleans(), st.lists(ACTS, max_size=40))
def test_the_cursor_is_always_on_something_and_back_always_gets_out(question, touring, acts):
    panel = Fingers(question).panel
    if touring:
        panel.present(overlays.tour("arbiter"))
    for method, argument in acts:
        getattr(panel, method)(argument)
        view = panel.view
        assert view.field or view.cursor < len(view.items) + (view.pages > 1)
        assert view.page < view.pages
    assert any(panel.press(Button.BACK) for _ in range(100))
