"""Run in the machine: plugs in a touch screen through uinput, taps it once, and unplugs it.

Its arguments are the kiosk's process, and the pixel to tap.
"""

import fcntl
import os
import struct
import sys
import time
from pathlib import Path

# From linux/uinput.h and linux/input-event-codes.h.
SET_EVBIT, SET_KEYBIT, SET_ABSBIT, SET_PROPBIT = 0x40045564, 0x40045565, 0x40045567, 0x4004556E
DEV_SETUP, ABS_SETUP, DEV_CREATE = 0x405C5503, 0x401C5504, 0x5501
SYN, KEY, ABS, BTN_TOUCH, DIRECT = 0, 1, 3, 0x14A, 1
X, Y, SLOT, MT_X, MT_Y, TRACKING_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39
LARGEST = {X: 799, Y: 479, SLOT: 9, MT_X: 799, MT_Y: 479, TRACKING_ID: 65535}


def tap(process: int, x: int, y: int) -> None:
    device = os.open("/dev/uinput", os.O_WRONLY)

    def report(*events: tuple[int, int, int]) -> None:
        for event in (*events, (SYN, 0, 0)):
            os.write(device, struct.pack("llHHi", 0, 0, *event))
        time.sleep(0.2)

    for request, bit in ((SET_EVBIT, KEY), (SET_EVBIT, ABS), (SET_KEYBIT, BTN_TOUCH)):
        fcntl.ioctl(device, request, bit)
    fcntl.ioctl(device, SET_PROPBIT, DIRECT)
    for axis, largest in LARGEST.items():
        fcntl.ioctl(device, SET_ABSBIT, axis)
        fcntl.ioctl(device, ABS_SETUP, struct.pack("H6i", axis, 0, 0, largest, 0, 0, 0))
    fcntl.ioctl(device, DEV_SETUP, struct.pack("4H80sI", 0, 0, 0, 0, b"Touch screen", 0))
    before = set(Path("/dev/input").glob("event*"))
    fcntl.ioctl(device, DEV_CREATE)
    (node,) = set(Path("/dev/input").glob("event*")) - before
    while node not in {each.resolve() for each in Path(f"/proc/{process}/fd").iterdir()}:
        time.sleep(0.2)
    time.sleep(0.5)
    place = (ABS, MT_X, x), (ABS, MT_Y, y), (ABS, X, x), (ABS, Y, y)
    report((ABS, TRACKING_ID, 1), *place, (KEY, BTN_TOUCH, 1))
    report((ABS, TRACKING_ID, -1), (KEY, BTN_TOUCH, 0))
    time.sleep(1)
    os.close(device)


if __name__ == "__main__":
    tap(*map(int, sys.argv[1:]))
