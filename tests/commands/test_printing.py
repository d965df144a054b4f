"""The printing commands, played through to a loopback printer."""

import msgspec
import pytest

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.messages.request import Line
from kiosk.play import Play
from kiosk.printing import session, spooler
from kiosk.printing.spooler import Spooler
from tests.support.printer import LoopbackPrinter
from tests.support.slips import CANDIDATES

DEAL = ("desperate deal", "The Choir", "A voice", *CANDIDATES, "yes")


class Table:
    def __init__(self, play, printer, spool):
        self.play, self.printer, self.spool = play, printer, spool

    def say(self, *lines):
        for line in lines:
            reply = self.play.turn(Line(line))
            self.spool.finish()
        return reply

    @property
    def states(self):
        return [job.state for job in self.play.store.jobs.all()]

    @property
    def reprints(self):
        rows = self.play.store.db.execute("SELECT entry FROM journal WHERE NOT struck")
        return sum(b"printed again" in entry for (entry,) in rows)


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "PATIENCE", {True: 30, False: 30, None: 30})
    monkeypatch.setattr(spooler, "OUT_OF_REACH", 30)
    with LoopbackPrinter() as printer:
        settings = Settings(printer=PrinterSettings(printer.target, speed=1000))
        with Play.open(Folders(tmp_path), settings, (1, 1, 2, 2, 3, 6, 6)) as play:
            spool = Spooler(play.store, settings.printer, tmp_path)
            yield Table(play, printer, spool)
            spool.close()


def test_the_queue_can_be_seen_and_cleared(table):
    assert table.say("print queue").say == "No slip is waiting."
    table.printer.paper_out = True
    reply = table.say(*DEAL, "spark", "print queue")
    assert [row.label for row in reply.card.rows] == ["Seal 1", "Spark: Return"]
    assert reply.result == {"waiting": 1, "sending": 0, "doubtful": 0, "held": 1}
    assert b"child" not in msgspec.json.encode(reply)
    table.say("clear the print queue", "no")
    assert table.states == ["held", "waiting"]
    assert "seal is safe" in table.say("clear the print queue", "yes").say
    assert table.states == []
    assert table.say("check binding two", "yes").result["triggered"]


def test_a_delayed_seal_prints_only_after_the_warning(table):
    table.printer.cover_open = True
    table.say(*DEAL)
    table.printer.cover_open = False
    reply = table.say("print sealed slip")
    assert (reply.asks.key, "Look away" in reply.say) == ("confirm", True)
    table.say("no")
    assert (table.states, table.printer.arrivals) == (["held"], [])
    table.say("print sealed slip", "yes")
    assert (len(table.printer.wait_for(1)), table.states, table.reprints) == (1, [], 0)


def test_a_slip_cut_short_prints_again_when_asked(table):
    table.printer.drop_after = 5000
    table.say("spark")
    assert table.states == ["doubtful"]
    assert table.say("print again").asks is None
    assert (len(table.printer.wait_for(1)), table.states) == (1, [])


def test_a_seal_cut_short_is_warned_of_and_journalled(table):
    table.printer.drop_after = 5000
    assert "Look away" in table.say(*DEAL, "print again").say
    assert table.states == ["doubtful"]
    table.say("yes")
    assert (len(table.printer.wait_for(1)), table.reprints) == (1, 1)


def test_a_reprint_is_the_same_slip_and_rolls_nothing(table):
    assert "Look away" in table.say(*DEAL, "reprint seal").say
    table.say("no")
    assert table.reprints == 0
    assert [slip.kind for slip in table.say("reprint seal", "yes").slips] == ["sealed-binding"]
    first, second = table.printer.wait_for(2)
    assert first.picture.tobytes() == second.picture.tobytes()
    table.say("undo", "cancel")
    assert table.reprints == 1
    assert table.say("spark").result["dice"] == [6, 6]


def test_a_reprint_replaces_the_copy_in_the_queue(table):
    table.printer.paper_out = True
    table.say(*DEAL)
    table.printer.paper_out = False
    table.say("reprint seal", "yes")
    assert (len(table.printer.wait_for(1)), table.states) == (1, [])


def test_the_test_page(table):
    assert [slip.kind for slip in table.say("print test page").slips] == ["test"]
    assert table.printer.wait_for(1)[0].picture.height > 400


@pytest.mark.parametrize(
    ("phrase", "reason"),
    [
        ("print again", "No slip was cut short"),
        ("print sealed slip", "No sealed slip"),
        ("clear the print queue", "No slip is waiting"),
        ("reprint seal", "no Desperate Deal"),
    ],
)
def test_with_nothing_to_do_it_says_so(table, phrase, reason):
    reply = table.say(phrase)
    assert (reason in reply.say, reply.asks) == (True, None)
