"""The queue and its faults, against a loopback printer and a pseudo-terminal."""

import threading
import time

import msgspec
import pytest
from PIL import Image

from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.messages.reply import Card, Seal, Slip
from kiosk.printing import session, spooler
from kiosk.printing.job_thread import JobThread
from kiosk.printing.layout.folding import FOLDING_STEPS
from kiosk.printing.layout.render import cover, picture, plain_text
from kiosk.printing.spooler import Spooler
from kiosk.store.database import Store
from tests.support.printer import LoopbackPrinter, SerialPrinter
from tests.support.slips import OPEN_SLIPS, secret, spark
from tests.support.waiting import wait_until

LONG = next(slip for slip in OPEN_SLIPS if slip.kind == "character")


class Shop:
    """A store and a spooler, driven as the main loop drives them."""

    def __init__(self, folder):
        self.folder, self.paper = folder, folder / "paper"
        self.store = Store.open(folder / "kiosk.sqlite")
        self.spooler, self.events = None, []

    def start(self, target="virtual", **settings):
        self.settings = PrinterSettings(target, **{"speed": 1000} | settings)
        self.spooler = Spooler(self.store, self.settings, self.paper)

    def stop(self):
        self.spooler.close()
        self.store.close()

    def restart(self):
        self.stop()
        self.store, self.events = Store.open(self.folder / "kiosk.sqlite"), []
        self.spooler = Spooler(self.store, self.settings, self.paper)

    def add(self, slip):
        self.store.jobs.add(slip.kind, msgspec.json.encode(slip))

    def seal(self, die=3):
        slip = Slip("sealed-binding", Card(seal=Seal(self.store.vault.seal(secret(die)), "Ash")))
        self.add(slip)
        return slip

    @property
    def states(self):
        return [job.state for job in self.store.jobs.all()]

    @property
    def said(self):
        return [event.say for event in self.events if event.say]

    def run_until(self, condition):
        wait_until(lambda: self.events.extend(self.spooler.poll()) or condition())

    def settle(self, *states):
        self.run_until(lambda: self.states == list(states) and not self.spooler.busy)

    def expected(self, slip, die=None):
        return picture(slip, self.settings, die and secret(die)).tobytes()


@pytest.fixture
def shop(tmp_path, monkeypatch, patient):
    monkeypatch.setattr(spooler, "RETRY", 0.02)
    monkeypatch.setattr(spooler, "OUT_OF_REACH", 30)
    monkeypatch.setattr(spooler, "LOOKING_AWAY", 600)
    shop = Shop(tmp_path)
    yield shop
    shop.stop()


@pytest.fixture
def impatient(shop, monkeypatch):
    monkeypatch.setattr(session, "PATIENCE", {True: 0.05, False: 0.02, None: 0.05})


@pytest.fixture
def printer():
    with LoopbackPrinter() as printer:
        yield printer


@pytest.fixture
def serial():
    with SerialPrinter() as printer:
        yield printer


def pictures(printer):
    return [printout.picture.tobytes() for printout in printer.printouts]


def test_slips_print_once_and_in_order(shop, printer):
    shop.start(printer.target)
    slips = [spark("Bone"), LONG, spark("Oath")]
    for slip in slips:
        shop.add(slip)
    shop.settle()
    printer.wait_for(3)
    assert pictures(printer) == [shop.expected(slip) for slip in slips]
    assert shop.events == []


def test_strips_keep_to_the_pace_of_the_paper(shop, printer):
    shop.start(printer.target, speed=200)
    shop.add(LONG)
    started = time.perf_counter()
    shop.settle()
    strips = printer.wait_for(1)[0].strips
    assert max(strip.height for strip in strips) == 96
    assert printer.arrivals[-1] - started >= (len(strips) - 2) * 12 / 200


@pytest.mark.parametrize(
    ("fault", "words"),
    [("paper_out", "out of paper"), ("cover_open", "cover is open"), ("jammed", "jammed")],
)
def test_a_reported_fault_is_said_once_and_the_slip_waits(shop, printer, fault, words):
    setattr(printer, fault, True)
    shop.start(printer.target)
    shop.add(spark())
    shop.run_until(lambda: printer.received.count(b"\x10\x04\x04") >= 3)
    assert words in shop.spooler.trouble
    assert shop.said == [f"{shop.spooler.trouble} Your slip will wait."]
    assert (shop.states, printer.spoilt) == (["waiting"], [])
    setattr(printer, fault, False)
    shop.settle()
    printer.wait_for(1)
    assert pictures(printer) == [shop.expected(spark())]
    assert (shop.spooler.trouble, shop.said[-1]) == ("", "The printer is back.")


def test_a_job_never_sent_prints_once_after_a_restart(shop, printer):
    printer.unplug()
    shop.start(printer.target)
    shop.add(spark())
    assert "cannot be reached" in shop.spooler.finish()[0].say
    printer.plug_in()
    for _ in range(2):
        shop.restart()
        assert shop.spooler.finish() == []
    assert len(printer.wait_for(1)) == 1
    assert shop.states == []


def test_a_silent_printer_is_printed_on(shop, impatient, printer):
    printer.silent = True
    shop.start(printer.target)
    shop.add(LONG)
    shop.settle()
    printer.wait_for(1)
    assert (pictures(printer), shop.said) == ([shop.expected(LONG)], [])


@pytest.mark.parametrize(
    ("fault", "amount", "words"),
    [("drop_after", 9000, "not connected"), ("paper_for", 2, "out of paper")],
)
def test_a_job_cut_short_is_offered_and_never_resent(shop, printer, fault, amount, words):
    setattr(printer, fault, amount)
    shop.start(printer.target)
    shop.add(LONG)
    shop.add(spark())
    shop.run_until(lambda: shop.said)
    assert words in shop.said[0]
    assert shop.events[0].offer == "print again"
    printer.paper_out = False
    shop.settle("doubtful")
    shop.restart()
    assert [event.offer for event in shop.spooler.finish()] == ["print again"]
    printer.wait_for(1)
    assert (pictures(printer), len(printer.spoilt)) == ([shop.expected(spark())], 1)


def test_a_silent_printer_that_hangs_up_is_noticed(shop, impatient, printer):
    printer.silent, printer.drop_after = True, 9000
    shop.start(printer.target)
    shop.add(LONG)
    shop.settle("doubtful")
    assert "cut short" in shop.said[0]


def test_a_stall_leaves_poll_free_and_the_job_doubtful(shop, impatient, printer, monkeypatch):
    monkeypatch.setattr(session, "STALL", 600)
    printer.silent, printer.stall_after = True, 2000
    shop.start(printer.target)
    shop.add(LONG)
    shop.run_until(lambda: printer.stalled)
    assert (shop.spooler.poll(), shop.spooler.busy) == ([], True)
    monkeypatch.setattr(session, "STALL", 0.1)
    shop.settle("doubtful")
    assert "stalled" in shop.said[0]


def test_finish_gives_up_on_a_stalled_printer(shop, impatient, printer, monkeypatch):
    monkeypatch.setattr(session, "STALL", 600)
    printer.silent, printer.stall_after = True, 2000
    shop.start(printer.target)
    shop.add(LONG)
    shop.add(spark())
    shop.run_until(lambda: printer.stalled)
    monkeypatch.setattr(spooler, "OUT_OF_REACH", 0.1)
    assert "not answering" in shop.spooler.finish()[-1].say
    assert shop.states == ["doubtful", "waiting"]


def test_closing_in_mid_job_stops_it_and_offers_it_again(shop, printer, monkeypatch):
    monkeypatch.setattr(spooler, "CLOSING", 0)
    shop.start(printer.target, speed=20)
    shop.add(LONG)
    shop.run_until(lambda: printer.arrivals)
    shop.restart()
    wait_until(lambda: printer.spoilt)
    assert [event.offer for event in shop.spooler.finish()] == ["print again"]


def test_a_power_cut_in_mid_job_leaves_it_doubtful(shop, printer):
    shop.add(LONG)
    shop.store.jobs.move(1, "waiting", "sending")
    shop.start(printer.target)
    assert [event.offer for event in shop.spooler.finish()] == ["print again"]
    assert (shop.states, printer.received) == (["doubtful"], b"")


def test_a_job_cleared_on_its_way_does_not_print(shop, printer):
    shop.start(printer.target)
    shop.add(spark())
    shop.spooler.poll()
    shop.store.jobs.remove(1)
    shop.settle()
    assert printer.arrivals == []


def test_nothing_prints_while_the_queue_cannot_be_saved(shop, printer):
    shop.start(printer.target)
    shop.add(spark())
    shop.store.db.execute("PRAGMA query_only = ON")
    assert "cannot save" in shop.spooler.finish()[0].say
    assert (printer.arrivals, shop.states) == ([], ["waiting"])
    shop.store.db.execute("PRAGMA query_only = OFF")
    shop.settle()
    assert len(printer.wait_for(1)) == 1


def test_a_slip_prints_if_saving_works_again_before_its_thread_has_stopped(
    shop, printer, monkeypatch
):
    scheduled, moved = threading.Event(), JobThread._moved

    def starved_once_ready(errand):
        if errand.ready:
            scheduled.wait()
        moved(errand)

    monkeypatch.setattr(JobThread, "_moved", starved_once_ready)
    shop.start(printer.target)
    shop.add(spark())
    shop.store.db.execute("PRAGMA query_only = ON")
    shop.spooler.finish()
    shop.store.db.execute("PRAGMA query_only = OFF")
    shop.spooler.poll()
    scheduled.set()
    shop.run_until(lambda: shop.states in ([], ["doubtful"]))
    assert (shop.states, shop.spooler.trouble) == ([], "")
    assert len(printer.wait_for(1)) == 1


def test_a_slip_prints_behind_a_seal_that_went_stale_while_nothing_was_saved(
    shop, printer, monkeypatch
):
    shop.start(printer.target)
    shop.seal()
    shop.add(spark())
    shop.store.db.execute("PRAGMA query_only = ON")
    shop.spooler.finish()
    monkeypatch.setattr(spooler, "LOOKING_AWAY", 0)
    shop.store.db.execute("PRAGMA query_only = OFF")
    shop.settle("held")
    printer.wait_for(1)
    assert (pictures(printer), shop.spooler.trouble) == ([shop.expected(spark())], "")


def test_printing_goes_on_when_the_store_moves_to_memory(shop, printer):
    shop.start(printer.target, speed=100)
    shop.add(LONG)
    shop.run_until(lambda: printer.arrivals)
    shop.store.leave_disk("The disk is full.")
    shop.add(spark())
    shop.settle()
    assert (len(printer.wait_for(2)), shop.said) == (2, [])


@pytest.mark.logs_error("A slip failed")
@pytest.mark.parametrize("kind", ["card", "sealed-binding"])
def test_a_damaged_job_does_not_stop_the_rest(shop, kind):
    shop.start()
    shop.store.jobs.add(kind, b"{")
    shop.add(spark())
    shop.settle("doubtful")
    assert shop.said == ["That slip could not be made."]
    assert [file.name for file in shop.paper.iterdir()] == ["0001-spark.png"]


def test_look_finds_trouble_with_no_job_and_wakes_the_loop(shop, printer):
    printer.cover_open, woken = True, []
    shop.spooler = Spooler(
        shop.store, PrinterSettings(printer.target), shop.paper, lambda: woken.append(1)
    )
    shop.spooler.look()
    shop.spooler.poll()
    wait_until(lambda: woken)
    assert [event.say for event in shop.spooler.poll()] == ["The printer’s cover is open."]


def test_configure_sends_waiting_slips_to_the_new_printer(shop, printer):
    printer.unplug()
    shop.start(printer.target)
    shop.add(spark())
    shop.spooler.finish()
    shop.spooler.configure(PrinterSettings(paper=80))
    shop.settle()
    assert shop.events[-1].picture.width == 576


class TestSealed:
    def test_it_prints_whole_but_shows_only_its_cover_and_steps(self, shop, printer):
        shop.start(printer.target, seal_style="tabs")
        slip = shop.seal(5)
        (event,) = shop.spooler.finish()
        printer.wait_for(1)
        assert pictures(printer) == [shop.expected(slip, 5)]
        assert event.picture.tobytes() == cover(slip, shop.settings).tobytes()
        assert event.steps == FOLDING_STEPS["tabs"]

    def test_after_a_fault_it_waits_for_the_warning(self, shop, printer):
        printer.paper_out = True
        shop.start(printer.target)
        shop.add(spark())
        shop.seal()
        shop.settle("waiting", "held")
        printer.paper_out = False
        shop.settle("held")
        printer.wait_for(1)
        assert pictures(printer) == [shop.expected(spark())]
        assert shop.events[-1].offer == "print sealed slip"

    def test_after_a_restart_it_waits_for_the_warning(self, shop, printer):
        shop.seal()
        shop.start(printer.target)
        assert [event.offer for event in shop.spooler.finish()] == ["print sealed slip"]
        assert (shop.states, printer.received) == (["held"], b"")

    def test_one_that_a_restore_brings_back_waits_for_the_warning(self, shop):
        shop.start()
        shop.seal()
        (shop.folder / "backup").write_bytes(shop.store.image())
        shop.settle()
        shop.store.load_from(shop.folder / "backup")
        shop.settle("held")
        assert len(list(shop.paper.iterdir())) == 1

    def test_once_the_warning_is_stale_it_waits_for_another(self, shop, printer, monkeypatch):
        monkeypatch.setattr(spooler, "LOOKING_AWAY", 0)
        shop.start(printer.target)
        shop.seal()
        shop.settle("held")
        assert printer.arrivals == []

    def test_it_overtakes_a_long_queue(self, shop, monkeypatch):
        monkeypatch.setattr(spooler, "OVERTAKE", 0)
        shop.start()
        for _ in range(4):
            shop.add(spark())
        shop.seal()
        shop.settle()
        assert next(shop.paper.glob("*sealed*")).name < "0003"

    def test_one_cut_short_warns_whoever_mends_the_printer(self, shop, printer):
        printer.paper_for = 7
        shop.start(printer.target)
        shop.seal()
        shop.settle("doubtful")
        assert "eyes off it" in shop.said[0]


class TestVirtual:
    def test_it_saves_and_shows_and_never_overwrites(self, shop):
        shop.paper.mkdir()
        (shop.paper / "0007-spark.png").write_text("mine")
        shop.start()
        shop.add(spark())
        (event,) = shop.spooler.finish()
        with Image.open(shop.paper / "0008-spark.png") as saved:
            assert saved.tobytes() == event.picture.tobytes() == shop.expected(spark())
        assert (shop.paper / "0007-spark.png").read_text() == "mine"

    def test_sealed_files_are_whole_and_of_one_size(self, shop):
        shop.start()
        slips = [shop.seal(die) for die in (1, 3, 5)]
        shown = [event.picture.tobytes() for event in shop.spooler.finish()]
        files = sorted(shop.paper.iterdir())
        assert shown == [cover(slip, shop.settings).tobytes() for slip in slips]
        assert len({file.stat().st_size for file in files}) == 1
        with Image.open(files[1]) as saved:
            assert saved.tobytes() == shop.expected(slips[1], 3)

    def test_a_folder_that_cannot_be_used_loses_nothing(self, shop):
        shop.paper.write_text("in the way")
        shop.start()
        shop.add(spark())
        assert "cannot save" in shop.spooler.finish()[0].say
        shop.paper.unlink()
        shop.settle()
        assert len(list(shop.paper.iterdir())) == 1


class TestPorts:
    @pytest.mark.parametrize("form", ["serial:{}?baud=19200", "file:{}", "{}"])
    def test_a_picture_arrives_unchanged(self, shop, serial, form):
        shop.start(form.format(serial.path))
        shop.add(LONG)
        shop.settle()
        wait_until(lambda: serial.printout.ended)
        assert serial.printout.picture.tobytes() == shop.expected(LONG)

    def test_text_mode(self, shop, serial):
        shop.start(serial.target, mode="text")
        slip = shop.seal()
        shop.settle()
        wait_until(lambda: serial.printout.ended)
        lines = plain_text(slip, shop.settings, secret(3))
        assert serial.printout.lines == [line.text for line in lines]

    @pytest.mark.parametrize("scheme", ["file", "serial"])
    def test_a_missing_device_never_becomes_a_file(self, shop, scheme):
        shop.start(f"{scheme}:{shop.folder}/lp0")
        shop.seal()
        assert "not connected" in shop.spooler.finish()[0].say
        assert not (shop.folder / "lp0").exists()

    def test_an_ordinary_file_is_not_written_to(self, shop):
        (shop.folder / "lp0").touch()
        shop.start(f"file:{shop.folder}/lp0")
        shop.seal()
        assert "is not a device" in shop.spooler.finish()[0].say
        assert (shop.folder / "lp0").read_bytes() == b""

    def test_a_cable_pulled_in_mid_job(self, shop, serial):
        serial.drop_after = 9000
        shop.start(serial.target)
        shop.add(LONG)
        shop.settle("doubtful")
        assert "not connected" in shop.said[0]

    def test_a_printer_that_falls_silent_in_mid_job(self, shop, serial, monkeypatch):
        shop.start(serial.target, speed=100)
        shop.add(LONG)
        serial.stall_after = 2000
        monkeypatch.setitem(session.PATIENCE, True, 0.05)
        shop.run_until(lambda: serial.stalled)
        serial.silent, serial.stalled = True, False
        shop.settle("doubtful")
        assert "stopped answering" in shop.said[0]

    def test_a_picture_cut_short_does_not_swallow_the_next_job(
        self, shop, impatient, serial, monkeypatch
    ):
        monkeypatch.setattr(session, "STALL", 600)
        serial.silent, serial.stall_after = True, 2000
        shop.start(serial.target)
        shop.seal()
        shop.run_until(lambda: serial.stalled)
        monkeypatch.setattr(session, "STALL", 0.2)
        shop.settle("doubtful")
        assert "stalled" in shop.said[0]
        monkeypatch.setattr(session, "STALL", 60)
        shop.restart()
        serial.stalled = False
        shop.add(spark())
        shop.settle("doubtful")
        wait_until(lambda: serial.printout.fed == 2 * 128)
        assert serial.printout.picture.tobytes().endswith(shop.expected(spark()))
