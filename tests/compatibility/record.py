"""Fill in the replies of new recordings. See tests/saves/README.md.

Usage: python -m tests.compatibility.record FILE.jsonl...
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.compatibility.replay import NOTHING, play, read

# What a saved data folder does without.
_UNSAVED = shutil.ignore_patterns("backups", "paper", "*.log*", "*lock*")


def record(path):
    header, turns = read(path)
    if any("command" in turn for turn in turns):
        sys.exit(f"{path} is recorded already. Add a new file.")
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        # A die that is not scripted shows as a difference between the two runs.
        replies = play(path, Path(first), [1] * 100)
        again = play(path, Path(second), [6] * 100)
        for number, (turn, reply, other) in enumerate(zip(turns, replies, again, strict=True), 2):
            if reply["command"] is None:
                sys.exit(f"{path}:{number}: {turn['line']!r} is not understood.")
            if reply != other:
                sys.exit(f"{path}:{number}: {turn['line']!r} lacks dice, or depends on timing.")
            turn |= {key: value for key, value in reply.items() if value != NOTHING.get(key)}
        if path.name == "before.jsonl":
            shutil.copytree(Path(first, "data"), path.with_name("data"), ignore=_UNSAVED)
    lines = (json.dumps(each, ensure_ascii=False) + "\n" for each in (header, *turns))
    path.write_text("".join(lines), "utf-8")
    print(f"{path}: {len(turns)} turns")


if __name__ == "__main__":
    for name in sys.argv[1:] or sys.exit(__doc__):
        record(Path(name))
