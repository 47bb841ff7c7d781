"""Runs on the Pico: adds the pack's table of names to MicroPython's own. `name_table.py` says why.

MicroPython keeps a chain of pools, and numbers the names through them. The table becomes the latest pool.
"""

import sys

import uctypes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.viper import const, micropython, ptr8, ptr32
    from tools.install.pack_reader import name_hash
else:  # The build puts both files in the firmware's folder.
    from firmware.pack_reader import name_hash

_EARLIER = const(0)  # This and the next six are words of a `qstr_pool_t`.
_FIRST_NUMBER = const(1)
_ROOM = const(2)
_COUNT = const(3)
_HASHES = const(4)
_LENGTHS = const(5)
_LETTERS = const(6)
_SORTED_BYTE = const(7)  # Its top bit says that the pool is sorted.

_SPARE_ROOM = const(32)  # The next pool has room for twice as many.
_FURTHEST_BACK = const(1024)  # In MicroPython's state, the latest pool comes a little before `sys.modules`.
_RAM = const(0x2000_0000)
_RAM_END = const(0x2004_0000)  # Both chips have this much, and the first pools lie low.


def install(table: bytearray) -> bool:
    """The table must have its addresses. Returns whether MicroPython's pools are as expected."""
    spelling = b"?%d" % id(table)
    hasattr(sys, spelling.decode())  # This makes it the latest name.
    latest = _find_the_latest_pool(id(sys.modules), uctypes.addressof(spelling.decode()), name_hash(spelling))
    if latest:
        _strike_out_known_names(table, latest)
        _join(table, latest)
    return bool(latest)


@micropython.viper
def _find_the_latest_pool(modules: int, letters: int, its_hash: int) -> int:
    """The address of MicroPython's pointer to the pool that ends with this name, or 0."""
    for place in range(modules, modules - _FURTHEST_BACK, -4):
        at = ptr32(place)[0]
        if at & 15 == 0 and int(_RAM) < at < int(_RAM_END):
            pool = ptr32(at)
            last, hashes = pool[_COUNT] - 1, at + 4 * (_LETTERS + pool[_ROOM])
            is_a_pool = pool[_HASHES] == hashes and pool[_LENGTHS] == hashes + pool[_ROOM] and 0 <= last < pool[_ROOM]
            if is_a_pool and pool[_LETTERS + last] == letters and ptr8(hashes)[last] == its_hash:
                return place
    return 0


@micropython.viper
def _strike_out_known_names(table: object, latest: int) -> int:
    """A name must keep the number that it has. So its entry repeats the one before, where any search stops."""
    ours = ptr32(table)
    end = int(len(table)) >> 2  # type: ignore[arg-type]  # noqa: RUF046 - In viper, `len` gives an object.
    pool = ptr32(ptr32(latest)[0])
    while int(pool):
        for place in range(_LETTERS, _LETTERS + pool[_COUNT]):
            name, known = ptr8(pool[place]), 0
            low, high = _LETTERS + 1, end
            while low < high:
                middle, at = (low + high) >> 1, 0
                other = ptr8(ours[middle])
                while name[at] == other[at] and name[at]:
                    at += 1
                if name[at] > other[at]:
                    low = middle + 1
                else:
                    high = middle
                    if name[at] == other[at]:
                        known = int(other)
            while low < end and ours[low] == known:
                ours[low] = ours[low - 1]
                low += 1
        pool = ptr32(pool[_EARLIER])
    return 0


@micropython.viper
def _join(table: object, latest: int) -> int:
    ours, earlier = ptr32(table), ptr32(ptr32(latest)[0])
    ours[_COUNT] = ours[0] - _LETTERS
    ours[_EARLIER] = int(earlier)
    ours[_FIRST_NUMBER] = earlier[_FIRST_NUMBER] + earlier[_COUNT]
    ptr8(table)[_SORTED_BYTE] |= 0x80
    ours[_ROOM] = _SPARE_ROOM
    ptr32(latest)[0] = int(ours)
    return 0
