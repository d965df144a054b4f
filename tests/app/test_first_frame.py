"""What is put off until the first frame has been drawn."""

import subprocess
import sys

OPENING = """
import sys, pathlib, kiosk.app.cli, kiosk.app.run, kiosk.play as play
play.Play.open(play.Folders(pathlib.Path(sys.argv[1])), play.Settings()).close()
print(*sys.modules)
"""


def test_opening_a_campaign_loads_nothing_that_reads_sentences(tmp_path):
    loaded = subprocess.check_output([sys.executable, "-c", OPENING, tmp_path], text=True).split()
    assert "kiosk.app.main_loop" in loaded
    assert not {"kiosk.language.templates", "kiosk.language.reader", "numpy"} & set(loaded)
