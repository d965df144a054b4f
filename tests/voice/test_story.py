"""A whole solo story in natural sentences, by voice alone. The microphone hears the speaker."""

import pytest

from kiosk.app.main_loop import Kiosk
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import SpeechSettings, VoiceSettings
from kiosk.play import Play
from tests.support.pulse import Pulse
from tests.support.speech import model_path, recording
from tests.support.waiting import wait_until

DICE = (
    *(6,),  # the Oracle
    *(2, 3, 6, 3),  # Grey, its Arbiter Die and the Reckoning
    *(6, 1, 1, 1),  # the Exchange
    *(1, 2, 3, 5, 3),  # two Sparks and the hidden die
)


class Player:
    def __init__(self, pulse, kiosk, play):
        self._pulse, self._kiosk = pulse, kiosk
        self.replies, turn = [], play.turn

        def take(said):
            self.replies.append(reply := turn(said))
            print(said, "->", reply.command, repr(reply.say))  # shown if the test fails
            return reply

        play.turn = take

    def say(self, text):
        """Waits for the kiosk to finish, speaks, and gives the one reply."""
        before, words = len(self.replies), recording(text, "rms")  # first: questions wait only 10 s
        self._until(self._is_ready, f"the kiosk to listen for {text!r}")
        self._pulse.wait_for_quiet(0.25)
        self._pulse.play(words)
        self._until(lambda: len(self.replies) > before, f"a reply to {text!r}")
        (reply,) = self.replies[before:]
        return reply

    def dictate(self, text):
        assert text in self.say(text).say.lower()
        return self.say("keep it")

    @property
    def campaign(self):
        return self._kiosk.play.view.campaign

    @property
    def latest(self):
        return str(self._kiosk.play.view.latest(3))

    def _is_ready(self):
        """As the screen shows it. A busy listener learns late that a question has been put."""
        status = self._kiosk.audio.status
        asked = self.replies and self.replies[-1].asks
        ready = ("open", "dictation") if asked else ("wake-word",)
        return not status.speaking and status.listening in (*ready, "in")

    def _until(self, condition, what):
        wait_until(condition, what, step=lambda: self._kiosk.step(0.02))


@pytest.fixture
def player(tmp_path, monkeypatch, extra_models):
    settings = Settings(
        voice=VoiceSettings(model=str(model_path())),
        speech=SpeechSettings(rate=300, terse=True, volume=60, natural=False),
    )
    with Pulse() as pulse:
        pulse.echo()
        for name, value in (pulse.env | {"SDL_VIDEODRIVER": "dummy"}).items():
            monkeypatch.setenv(name, value)
        with (
            Play.open(Folders(tmp_path, extra_models), settings, DICE) as play,
            Kiosk(play, (800, 480), ()) as kiosk,
        ):
            yield Player(pulse, kiosk, play)


@pytest.mark.timeout(600)
def test_a_solo_story_with_no_key_or_button(player):
    assert player.say("arbiter, I'll play as Marigold").status_bar.character.startswith("Marigold")

    # One whole scene with no wake word.
    player.say("arbiter, listen in")
    assert player.say("new scene at the harbour, I need the ledger").guess
    assert player.say("yes").result == {"scene": 1}
    assert "ledger" in player.campaign.scene.stake
    assert player.say("I climb down the cellar steps.").command == "narrate"
    answer = player.say("is the cellar flooded, I doubt it")
    assert (answer.result["yes"], answer.result["likelihood"]) == (True, "unlikely")
    assert "Is the cellar flooded" in player.latest
    assert player.say("close the scene").asks.key == "changed"
    assert player.say("I found the ledger").asks.key == "follows"
    assert "interrupt" in player.say("skip").result
    assert "I found the ledger" in player.latest
    assert "stopped listening" in player.say("stop listening").say

    assert player.say("arbiter, note, the key is made of bone").say == "Noted."
    assert "key is made of bone" in player.latest

    assert player.say("arbiter, let's make a grey roll").result["reckoning"] == "tithe"
    assert "Tithe" in player.say("suggestion one").status_bar.owed

    player.say("arbiter, start a quick fight")
    assert player.say("arbiter, press grant against hold mundane").asks.key == "decisive"
    won = player.say("stakes").result
    assert (won["winner"], won["quality"], won["over"]) == ("you", "decisive", True)
    assert player.replies[-1].asks.key == "witnesses"
    assert player.say("skip").asks is None

    assert player.say("arbiter, I want to make a desperate deal").asks.key == "entity"
    player.say("suggestion one")
    player.say("suggestion one")
    player.dictate("you may never lie")
    player.dictate("you must help your enemy")
    assert player.dictate("you may not cross water").asks.key == "confirm"
    assert [slip.kind for slip in player.say("yes").slips] == ["sealed-binding"]

    assert player.say("arbiter, check my second binding").asks.key == "confirm"
    revealed = player.say("yes")
    assert revealed.result["triggered"]
    assert "must help your enemy" in str(revealed.card)
    assert all(reply.command or reply.guess for reply in player.replies)
