"""Runs on the Pico: a filesystem that is just enough to import modules from a pack. `pack.py` gives the format."""

import binascii
import errno
import io
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

BLOCK = 4096
BLANK = b"\x28\x00\x02\x00\x51\x63"  # This is a compiled function that does nothing.
IN_LINKS, IN_PACK = 1, 2  # The last two bits of a link say what the rest is an offset in.
NOTE = 0x2EF7_00FF  # A note opens with this word. Its other two give the place and the size of a text.
ENTRY, _ENTRY_SIZE = "<2I5H", 18
OPENING, OPENING_SIZE = "<3I", 12
SHELVES = 16  # The keys are on this many shelves of one length, since searching them all would take half a millisecond.

_ASKS_FOR_A_BUFFER_SIZE, _BUFFER = 11, 248
_FILE, _FOLDER = (0x8000,) + (0,) * 9, (0x4000,) + (0,) * 9


def key(path: str) -> bytes:
    """Only these four bytes of each path stay in the heap."""
    return struct.pack("<I", binascii.crc32(path.encode()))


def name_hash(name: bytes) -> int:
    """As MicroPython works it out."""
    total = 5381 & 255
    for letter in name:
        total = (total * 33 ^ letter) & 255
    return total or 1


def place(offset: int) -> tuple[int, int]:
    """Which of a file's blocks littlefs keeps this byte in, and where in it. Its design document has the sum."""
    mean = BLOCK - 8  # The blocks after the first open with two pointers, on average.
    if offset < mean:
        return 0, offset
    block = (offset - 4 * (bin(offset // mean - 1).count("1") + 2)) // mean
    return block, offset - mean * block - 4 * bin(block).count("1")


class Pack:
    def __init__(self, path: str) -> None:
        self._path = path
        self._flash: memoryview | None = None
        self._blocks: Sequence[int] = ()
        with open(path, "rb") as file:
            keys_size, self._names_at, self._names_size = struct.unpack(OPENING, file.read(OPENING_SIZE))
            self._keys = file.read(keys_size)

    def run_in_place(self, flash: memoryview, blocks: "Sequence[int]") -> None:
        """The pack lies in these blocks of the flash. From now on, modules are imported without their bodies."""
        self._flash, self._blocks = flash, blocks

    def table_of_names(self) -> bytearray:
        table, filled = bytearray(self._names_size), 0
        for piece in self._pieces(self._names_at, self._names_size):
            table[filled : filled + len(piece)] = piece
            filled += len(piece)
        return table

    def mount(self, readonly: bool, mkfs: bool) -> None:
        """MicroPython calls this, and there is nothing to prepare."""

    def stat(self, path: str) -> tuple[int, ...]:
        if path != "/" and (path.endswith(".py") or self._find(path) < 0):
            raise OSError(errno.ENOENT)
        return _FILE if path.endswith(".mpy") else _FOLDER

    def ilistdir(self, path: str) -> object:
        """The names are not kept, so a tool that walks the Pico's files sees an empty folder."""
        return iter(())

    def open(self, path: str, mode: str) -> io.IOBase:
        found = self._find(path)
        if found < 0:
            raise OSError(errno.ENOENT)
        entry = b""
        for piece in self._pieces(OPENING_SIZE + len(self._keys) + found // 4 * _ENTRY_SIZE, _ENTRY_SIZE):
            entry += piece
        head, body, names, notes, rest, constants, code = struct.unpack(ENTRY, entry)
        if self._blocks or not code:
            pieces = self._pieces(head, names + notes + rest)
            pieces.append(memoryview(BLANK))
        else:
            pieces = self._pieces(head, names) + self._pieces(body, constants)
            pieces += self._pieces(head + names + notes, rest) + self._pieces(body + constants, code)
        try:
            module = io.BytesIO(names + notes + rest + len(BLANK))  # MicroPython sets this much aside.
            for piece in pieces:
                module.write(piece)
        except MemoryError:
            return _InPieces(pieces)
        module.seek(0)
        return module

    def _find(self, path: str) -> int:
        wanted, length = key(path), len(self._keys) // SHELVES
        shelf = wanted[0] % SHELVES * length
        return self._keys.find(wanted, shelf, shelf + length)

    def _pieces(self, offset: int, size: int) -> list[memoryview]:
        """Views of the flash itself are far quicker than littlefs."""
        if self._flash is None:
            with open(self._path, "rb") as file:
                file.seek(offset)
                return [memoryview(file.read(size))]
        pieces, end = [], offset + size
        while offset < end:
            block, within = place(offset)
            start = self._blocks[block] * BLOCK + within
            pieces.append(self._flash[start : start + min(end - offset, BLOCK - within)])
            offset += len(pieces[-1])
        return pieces


class _InPieces(io.IOBase):
    """As much of a file as an import needs. It is slower than a copy, but needs no large piece of the heap."""

    def __init__(self, pieces: list[memoryview]) -> None:
        self._pieces = pieces

    def ioctl(self, request: int, _: int) -> int:
        return _BUFFER if request == _ASKS_FOR_A_BUFFER_SIZE else 0

    def readinto(self, buffer: bytearray) -> int:
        """The import takes a buffer that is not filled for the end of the file."""
        pieces, filled = self._pieces, 0
        while pieces and filled < len(buffer):
            size = min(len(pieces[0]), len(buffer) - filled)
            buffer[filled : filled + size] = pieces[0][:size]
            pieces[0] = pieces[0][size:]
            filled += size
            if not pieces[0]:
                del pieces[0]
        return filled
