import pytest

from kiosk.language.secrecy import may_be_secret
from kiosk.messages.request import Line

MOLE = "the abbot is the mole"


@pytest.fixture
def gm(player):
    player.say("table mode", "I meet a man called Bram", "I meet a spy called Osk", dice=[3, 3])
    return player


def kept(gm):
    vault = gm.play.store.vault
    assert "mole" not in repr(gm.replies) + repr(gm.exported)
    return [(gm.campaign.secret_label(s), vault.words(s.row)) for s in gm.campaign.secrets]


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("could you take a secret note", "Note"),
        ("I want to write a secret note", "Note"),
        ("add a hidden thread", "Thread"),
        ("can you make a GM note", "Note"),
        ("take this down in secret", "Note"),
        ("jot this down for my eyes only", "Note"),
        ("start a private loose end please", "Thread"),
    ],
)
def test_a_request_to_write_a_secret_takes_the_words_unseen(gm, line, label):
    assert gm.say(line).asks.kind == "secret"
    gm.say(MOLE)
    assert kept(gm) == [(label, MOLE)]


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("note, secret: {}", "Note"),
        ("note (GM only): {}", "Note"),
        ("note: {} (secret)", "Note"),
        ("note that {}, keep it secret", "Note"),
        ("{} - GM only", "Note"),
        ("GM only: {}", "Note"),
        ("note, hidden from the players: {}", "Note"),
        ("note: this is secret: {}", "Note"),
        ("write this down but keep it private: {}", "Note"),
        ("note that only the GM should see: {}", "Note"),
        ("G.M. note: {}", "Note"),
        ("note privately {}", "Note"),
        ("the GM's note is {}", "Note"),
        ("status, then private note {}", "Note"),
        ("open a thread the players can't see, it's secret: {}", "Thread"),
        ("Osk wants {}, but that's a secret", "Osk's Want"),
        ("jot down privately that {}", "Note"),
        ("could you take a secret note that {}", "Note"),
        ("new thread, hidden: {}", "Thread"),
        ("Bram wants gold. secret want: {}", "Bram's Want"),
        ("Bram wants gold, secret can't: {}", "Bram's Can't"),
        ("Osk secretly wants {}", "Osk's Want"),
        ("Osk's secret want is {}", "Osk's Want"),
        ("hidden loophole for Osk: {}", "Osk's Loophole"),
    ],
)
def test_a_secret_in_one_line_is_never_shown(gm, line, label):
    gm.say(line.format(MOLE))
    assert kept(gm) == [(label, MOLE)]
    assert may_be_secret(line.format(MOLE))


@pytest.mark.parametrize("opened", ["new scene", "take this down", "note", "roll"])
@pytest.mark.parametrize(
    "line", ["secret note {}", "secret want for Osk: {}", "secret: {}", "add to my GM notes: {}"]
)
def test_it_is_no_answer_to_an_open_question(gm, opened, line):
    asking = gm.say(opened).asks.key
    gm.say(line.format(MOLE))
    assert [words for _, words in kept(gm)] == [MOLE]
    assert gm.asking in (asking, None if opened == "roll" else asking)


def test_a_secret_for_a_stranger_lands_on_nobody_else(player):
    player.say("table mode", "I meet a man called Bram", dice=[3])
    player.say(f"secret want for Lord Hask: {MOLE}")
    assert kept(player) == [("Person", "Lord Hask"), ("Want of secret 1", MOLE)]


@pytest.mark.parametrize(
    "words", ["there is a secret door", "she found a hidden note", "he left, secret note in hand"]
)
def test_a_note_about_a_secret_is_an_ordinary_note(gm, words):
    gm.say(f"Note: {words}")
    assert (gm.journal[-1], gm.campaign.secrets) == (words, [])


def test_a_name_is_no_request_for_secrecy(player):
    player.say("table mode", "I meet a soldier called Private Ash", dice=[3])
    player.send(Line("Private Ash wants leave"))
    assert player.campaign.people[0].want == "Leave"
