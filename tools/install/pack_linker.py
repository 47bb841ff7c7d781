"""Runs on the Pico: lets the pack's bytecode and texts be used where they lie in flash. `heads.py` gives the design.

This relies on three of MicroPython's own records, which are the same in releases 1.23 to 1.29. They are checked first.
littlefs never moves a file's data, so the addresses hold for as long as the pack is not replaced.
"""

import array

import uctypes
import vfs
from _rp2 import Flash  # type: ignore[import-not-found]  # `rp2` would bring its assembler into the heap.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hal.viper import const, micropython, ptr16, ptr32
    from tools.install.pack_reader import BLOCK, IN_LINKS, IN_PACK, NOTE, Pack, place
else:  # The build puts both files in the firmware's folder.
    from firmware.pack_reader import BLOCK, IN_LINKS, IN_PACK, NOTE, Pack, place

_FUNCTION_CHILDREN = const(2)  # This and the next are words of an `mp_obj_fun_bc_t`.
_FUNCTION_CODE = const(3)
_RECORD_CODE = const(1)  # This and the next are words of an `mp_raw_code_t`.
_RECORD_CHILDREN = const(2)
_TEXT_HASH = const(1)  # This and the next two are words of an `mp_obj_str_t`. The first is its type.
_TEXT_SIZE = const(2)
_TEXT_LETTERS = const(3)
_NOTE_SIZE = const(12)
_A_TEXT = b"twelve bytes"
_A_GENERATOR = const(0x0102_0000)  # The record of a generator in bytecode opens with this.
_RAM = const(0x200)  # These are the top twelve bits of any address in the heap.
_BLOCK_BITS = const(12)


def linker(
    pack: Pack, path: str, install_names: "Callable[[bytearray], None]"
) -> "Callable[[object, bytes, tuple[object, ...]], object] | None":
    """The function that heads call, or None if this MicroPython must copy the bytecode into its heap."""
    if not _records_are_as_expected(id(_sample), id(_sample()), id(_A_TEXT), uctypes.addressof(_A_TEXT)):
        return None
    try:
        flash = memoryview(Flash())
        blocks = _blocks_of(path, flash)
    except (TypeError, OSError):  # Before 1.25 the flash is no buffer, and a board's files may not be in littlefs.
        return None
    pack.run_in_place(flash, blocks)
    start = uctypes.addressof(flash)
    names = pack.table_of_names()
    _follow_links(names, blocks, start)
    install_names(names)

    def link(blank: object, links: bytes, constants: "tuple[object, ...]") -> object:
        _follow_notes(constants, blocks, start)
        _follow_links(links, blocks, start)
        return _link(blank, links)

    return link


class _WatchedFlash:
    """littlefs does not say where a file is, but it can be seen to read there."""

    def __init__(self) -> None:
        self._flash = Flash()
        self.ioctl = self._flash.ioctl
        self.writeblocks = None

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self.last_read = block
        self._flash.readblocks(block, buffer, offset)


def _blocks_of(path: str, flash: memoryview) -> "array.array[int]":
    """The numbers of a file's blocks, in order. Each but the first opens with the number of the one before."""
    watched = _WatchedFlash()
    with vfs.VfsLfs2(watched, readsize=256, progsize=256).open(path, "rb") as file:  # type: ignore[abstract, arg-type]
        last, _ = place(file.seek(-1, 2))
        file.read(1)
    blocks = array.array("H", [watched.last_read] * (last + 1))
    for block in range(last, 0, -1):
        at = blocks[block] * BLOCK
        blocks[block - 1] = flash[at] | flash[at + 1] << 8
    return blocks


def _sample() -> object:
    def generator() -> object:
        yield

    return generator


@micropython.viper
def _records_are_as_expected(parent: int, child: int, text: int, letters: int) -> int:
    if ptr32(text)[_TEXT_SIZE] != _NOTE_SIZE or ptr32(text)[_TEXT_LETTERS] != letters:
        return 0
    children = ptr32(parent)[_FUNCTION_CHILDREN]
    if children >> 20 != _RAM or ptr32(children)[0] >> 20 != _RAM:
        return 0
    record = ptr32(ptr32(children)[0])
    return int(record[0] == _A_GENERATOR and record[_RECORD_CODE] == ptr32(child)[_FUNCTION_CODE])


@micropython.viper
def _follow_notes(constants: object, blocks: object, flash: int) -> int:
    """Each note becomes the `str` or the `bytes` that it stands for."""
    for constant in constants:  # type: ignore[attr-defined]
        if type(constant) is tuple:
            _follow_notes(constant, blocks, flash)
        elif type(constant) is bytes:
            text, note = ptr32(id(constant)), ptr32(constant)
            if text[_TEXT_SIZE] == _NOTE_SIZE and note[0] == int(NOTE):
                block = note[1] >> _BLOCK_BITS
                text[0] = int(id(str if note[2] & 1 else bytes))  # noqa: RUF046 - Viper needs the cast.
                text[_TEXT_HASH] = 0  # MicroPython works it out when it is wanted.
                text[_TEXT_SIZE] = note[2] >> 1
                text[_TEXT_LETTERS] = flash + note[1] + ((ptr16(blocks)[block] - block) << _BLOCK_BITS)
    return 0


@micropython.viper
def _follow_links(links: object, blocks: object, flash: int) -> int:
    """Each link becomes an address. The first word is the number of words."""
    words, in_links, in_pack = ptr32(links), int(IN_LINKS), int(IN_PACK)
    for word in range(1, words[0]):
        offset, kind = words[word] >> 2, words[word] & 3
        if kind == in_links:
            words[word] = int(words) + offset
        elif kind == in_pack:
            block = offset >> _BLOCK_BITS
            words[word] = flash + offset + ((ptr16(blocks)[block] - block) << _BLOCK_BITS)
    return 0


@micropython.viper
def _link(blank: object, links: object) -> object:
    """The links are a constant of the module, so they last as long as any of its functions."""
    function, words = ptr32(id(blank)), ptr32(links)
    function[_FUNCTION_CODE] = words[1 + _RECORD_CODE]
    function[_FUNCTION_CHILDREN] = words[1 + _RECORD_CHILDREN]
    return blank
