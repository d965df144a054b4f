"""Bound Kiosk, an offline companion for the tabletop game Bound.

`kiosk.rules` is the public library. Every other module is internal and may change.
"""
