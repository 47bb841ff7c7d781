"""The table of the pack's names, in the form in which MicroPython keeps its own.

MicroPython would copy each name that it loads to the heap for good, and search them all in turn whenever it makes a
string. This table is sorted, and points to letters that the heads already have in flash. `pack_names.py` installs it.
"""

import struct
from collections.abc import Iterable

from tools.install import rom_names
from tools.install.heads import in_one_block
from tools.install.pack_reader import BLOCK, IN_PACK, name_hash

_POOL_WORDS = 6  # So many words of a table of names come before the addresses of their letters.
_MOST_NAMES = BLOCK - 64  # Each has a byte in two arrays, which must each lie in one block.
_LONGEST = 255


def name_table(names: Iterable[tuple[bytes, int]], end: int) -> tuple[bytes, bytes]:
    """Each name comes with an offset at which the pack spells it, before a zero. The pack so far has `end` bytes.

    Returns the arrays to put there, and a `qstr_pool_t` with a link in place of each address.
    """
    built_in = {name.encode() for name in rom_names.on_every_pico()}
    places: dict[bytes, int] = {}
    for name, at in names:
        offset = in_one_block(at, len(name) + 1)
        if offset and 0 < len(name) <= _LONGEST and 0 not in name and name not in built_in:
            places.setdefault(b"", offset + len(name))  # This sorts first, so that every true name has one before it.
            places.setdefault(name, offset)
    listed = sorted(list(places)[:_MOST_NAMES])  # Any others go to the heap, as usual.
    arrays, offsets = b"", []
    for array in (bytes(map(name_hash, listed)), bytes(map(len, listed))):
        while (offset := in_one_block(end + len(arrays), len(array))) is None:
            arrays += b"\0"
        offsets.append(offset)
        arrays += array
    links = [offset << 2 | IN_PACK for offset in offsets + [places[name] for name in listed]]
    return arrays, struct.pack(f"<{_POOL_WORDS + len(listed)}I", _POOL_WORDS + len(listed), 0, 0, 0, *links)
