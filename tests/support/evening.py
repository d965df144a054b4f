"""An evening for a GM and four players, from session zero to its end, by the kiosk's buttons."""

from contextlib import contextmanager

PARTY = ("Wren", "Tobias", "Silas", "Nadia")
SECRETS = ("the abbot is the mole", "the bell is a fake", "his daughter back", "Never lock a door")
LOCK = ("spark", "next", "oracle")
DICE = [
    *(5, 2, 1),  # Nadia's Grant
    *(3, 2, 6),  # Wren's Grey, and the Arbiter Die
    *(2, 4, 1, 3),  # Tobias's Hard Grant, with a die more
    *(1, 2, 6, 3, 2, 2, 4, 1),  # together
    *(5, 1, 4, 2, 2, 1, 5, 3, 3, 3, 4, 4, 4),  # an Exchange
]


class Evening:
    """`play` yields each screen's name as it comes up. `presses` and `questions` count by job."""

    def __init__(self, stepped):
        self.hands, self.presses, self.questions = stepped, {}, {}

    @contextmanager
    def job(self, name):
        before, self._asked = self.hands.presses, 0
        yield
        self.presses[name], self.questions[name] = self.hands.presses - before, self._asked

    def press(self, *buttons):
        for button in buttons:
            self.hands.press(button)

    def answer(self, label):
        self._asked += 1
        self.hands.choose(label)

    def play(self):
        for part in (self._session_zero, self._rolls, self._secrets, self._melee, self._end):
            yield from part()

    def _session_zero(self):
        hands = self.hands
        hands.type("table mode")
        for name in PARTY:
            hands.command("pick character")
            hands.choose(name)
        yield "joined"
        hands.type("new scene at the flooded abbey, we need the bell")
        self.press("back")
        yield "party"

    def _rolls(self):
        hands = self.hands
        with self.job("roll for the farthest player"):
            self.press("roll", "next", "next")
            yield "who-rolls"
            self.press("roll")
        yield "rolled"
        with self.job("a Grey roll for another"):
            self.press("roll", "previous", "spark")
        yield "whose-reckoning"
        hands.choose("tithe")
        hands.type("Carry a stranger for nothing")
        with self.job("a Hard roll with a die more"):
            self.press("roll", "ok", "ok")
            hands.choose("A die more")
            yield "a-die-more"
            hands.choose("hard")
        with self.job("a group roll of four"):
            self.press("roll")
            hands.choose("together")
            self.press(*["ok"] * 5)
        yield "together"
        self.press("back")
        with self.job("read another's sheet"):
            hands.command("act for")
            hands.choose("Tobias")
            yield "for-a-player"
            self.press("ok")

    def _secrets(self):
        hands = self.hands
        hands.command("set lock")
        self.press(*LOCK)
        yield "lock"
        self.press("ok", *LOCK, "ok")
        hands.write_out(f"secret thread: {SECRETS[0]}")
        yield "typing-a-secret"
        self.press("ok")
        yield "kept"
        hands.type(f"secret note: {SECRETS[1]}")
        hands.type("I meet a ferryman called Osk, he is helpful")
        hands.type(f"secret want for Osk: {SECRETS[2]}")
        hands.command("print gm sheet")
        self.press(*LOCK, "ok")
        hands.choose("yes")
        hands.until(lambda: hands.scene.printout and hands.scene.printout.picture)
        yield "gm-sheet"
        for line in ("Silas makes a desperate deal", "The Lodger", "A room", SECRETS[3], "skip"):
            hands.type(line)
        self.press("next")
        yield "before-sealing"
        hands.down("ok")
        yield "proofreading"
        hands.up("ok")
        hands.choose("yes")
        hands.until(lambda: hands.scene.folding)
        self.press("back")
        yield "party-in-debt"

    def _melee(self):
        hands = self.hands
        with self.job("four against three"):
            hands.command("melee")
            self.answer("all")
            yield "foes"
            self.answer(hands.panel.view.options[1].label)
            self.answer("three")
            self.answer("mundane")
            self.answer("To get past them.")
            self.answer("To take them alive.")
        yield "melee"
        hands.command("stances")
        yield "stances"
        with self.job("seven stances, none changed"):
            self.press(*["ok"] * 7)
        hands.command("stances")
        with self.job("seven stances, one changed"):
            self.press("ok", "next", "ok", *["ok"] * 5)
        hands.type("Silas uses binding")
        with self.job("an Exchange"):
            hands.command("exchange")
        yield "clashes"
        hands.choose("fraying")
        self.press("back")
        yield "melee-wounded"
        hands.type("end fight")
        while hands.panel.view.prompt:
            hands.command("skip")

    def _end(self):
        hands = self.hands
        hands.command("reveal secret")
        self.press(*LOCK, "ok")
        yield "which-secret"
        hands.choose("Thread")
        hands.choose("yes")
        yield "revealed"
        hands.type("close the scene, the bell was gone")
        hands.type("end session")
        yield "session-ends"
