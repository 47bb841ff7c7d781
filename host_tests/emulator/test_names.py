"""The pack's table of names, among MicroPython's own."""

import pytest

from host_tests.emulator.pico import Pico
from host_tests.emulator.scoreboard import image

# The firmware has all of these names, and they are neighbours in its table.
PROGRAM = b"""
import sys, time, uctypes
time.sleep_ms(200)
path = "/pack/games/bance/%s.mpy"
early = [path % module for module in ("controls", "bid", "deals", "money", "guide", "dice", "move")]
for name in early:
    hasattr(sys, name)
numbers = [id(name.encode().decode()) for name in early]
import firmware
print("kept", numbers == [id(name.encode().decode()) for name in early])
print("in flash", [uctypes.addressof(path % module) >> 28 == 1 for module in ("move", "notes", "paying")])
"""


@pytest.mark.usefixtures("stock_image")
def test_names_lie_in_flash_and_those_that_micropython_had_already_keep_their_numbers():
    pico = Pico(image(main=PROGRAM))
    assert pico.run(3, until=lambda: b"]\r\n" in pico.output), pico.output
    assert pico.output.splitlines()[:2] == [b"kept True", b"in flash [False, True, True]"]
