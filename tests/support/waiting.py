"""Waiting for another thread or process."""

import time

DEADLINE = 60  # seconds: only to end a test that has hung


def wait_until(condition, what="the condition", deadline=DEADLINE, step=lambda: time.sleep(0.005)):
    """Returns the condition's first true value. `step` runs between looks at it."""
    end = time.monotonic() + deadline
    while not (result := condition()):
        assert time.monotonic() < end, f"timed out waiting for {what}"
        step()
    return result
