"""Code that is imported when it is needed and freed afterwards, since the Pico cannot hold it all."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The evening's code is wanted for a moment at a time, by the menu, the console and a change of match.
_RARELY_USED = (
    "firmware.core.accents",
    "firmware.core.fixtures",
    "firmware.core.letter_case",
    "firmware.core.names",
    "firmware.core.past_match",
    "firmware.core.standings",
    "firmware.core.tournament",
    "firmware.core.tournament_report",
    "firmware.runtime.announcements",
    "firmware.runtime.console.evening",
    "firmware.runtime.console.lines",
    "firmware.runtime.console.tournament",
    "firmware.runtime.director",
    "firmware.runtime.evening",
    "firmware.runtime.starting",
    "firmware.screen.lettering",
    "firmware.storage.incoming",
    "firmware.storage.keeping",
    "firmware.storage.kept",
    "firmware.storage.ledger",
    "firmware.storage.reading",
    "firmware.storage.recovery",
    "firmware.storage.results",
    "firmware.storage.resuming",
    "firmware.storage.tournaments",
)

_ON_MICROPYTHON = sys.implementation.name == "micropython"
_ON_A_PICO = sys.platform == "rp2"
_MOST_GARBAGE = 24_000
_MOST_GARBAGE_IF_CROWDED = 12_000
_MOST_GARBAGE_AT_POWER_UP = 64_000
_LOW_PIECES = 24
_PIECE_BYTES = 160
_LARGE_PIECE_BYTES = 3200  # One such piece is kept free of code too, as saving may need it.

lodger: "Any" = None  # While the pages are on, this is their `Room`, which gives way to the game.
rare_code_was_used = False  # The loop clears this, and frees that code once it has stayed so for a while.
_in_use = 0  # This many bytes were, after the last collection here.

# MicroPython searches for room from the bottom of the heap, which takes half a millisecond once code has filled that.
# So the lowest free pieces are held while code is loaded, and are then left free for what a press allocates.
# They are held from power-up until `finish_starting`.
_low_ground = [bytearray(_PIECE_BYTES) for _ in range(_LOW_PIECES)]

if _ON_A_PICO:  # Nothing on the heap ever moves, so code that is loaded among garbage leaves it in small pieces.
    gc.threshold(_MOST_GARBAGE_AT_POWER_UP)  # type: ignore[attr-defined]


def load(name: str) -> "Any":
    global rare_code_was_used
    rare_code_was_used |= name in _RARELY_USED
    holds = not _low_ground and name not in sys.modules and _ON_MICROPYTHON
    if holds and lodger:
        lodger.before_loading(name, _collect_past(_MOST_GARBAGE_IF_CROWDED))
    elif holds:
        _collect_past(_MOST_GARBAGE)
    try:
        if holds:
            _hold_the_ground()
        try:
            __import__(name)
        except MemoryError:
            if not holds:
                raise
            _low_ground.clear()
            __import__(name)
    finally:
        if holds:
            _low_ground.clear()
    return sys.modules[name]


def finish_starting() -> None:
    """MicroPython counts each call's frame as garbage, so a threshold would now stop an idle loop twice a second."""
    if _ON_A_PICO:
        gc.threshold(-1)  # type: ignore[attr-defined]
    _low_ground.clear()


def borrow(name: str) -> "Any":
    """A module that is freed as soon as the caller lets go of it."""
    module = load(name)
    _unlist(name)
    return module


def let_go(names: tuple[str, ...] = _RARELY_USED) -> bool:
    """These modules are freed as soon as nothing uses them. Returns whether any was loaded."""
    found = False
    for name in names:
        if name in sys.modules and _unlist(name):
            found = True
    return found


def forget(package: str) -> None:
    """Free a package, none of whose code may run again. Viper code is never freed, so it should hold none."""
    for module in _unlist(package):
        module.__dict__.clear()  # or one number that looks like a pointer to the collector would keep them all


def _collect_past(most_garbage: int) -> int:
    """Collect before code is loaded, for the same reason as at power-up. Returns how many bytes are then taken."""
    global _in_use
    allocated: int = gc.mem_alloc()  # type: ignore[attr-defined]
    _in_use = min(_in_use, allocated)
    if allocated - _in_use > most_garbage:
        gc.collect()
        allocated = _in_use = gc.mem_alloc()  # type: ignore[attr-defined]
    return allocated


def _hold_the_ground() -> None:
    """The pages would fill the low pieces in a moment, so it is no use to hold those for them."""
    try:
        for _ in range(0 if lodger else _LOW_PIECES):
            _low_ground.append(bytearray(_PIECE_BYTES))
        _low_ground.append(bytearray(_LARGE_PIECE_BYTES))
    except MemoryError:
        pass  # The load itself may still fit.


def _unlist(package: str) -> "list[Any]":
    if not _ON_MICROPYTHON or package not in sys.modules:
        return []
    parent, _, child = package.rpartition(".")
    if hasattr(sys.modules.get(parent), child):  # An import that ran out of memory may not have got so far.
        delattr(sys.modules[parent], child)
    if not hasattr(sys.modules[package], "__path__"):
        return [sys.modules.pop(package)]
    inside = package + "."
    names = [name for name in sys.modules if name == package or name.startswith(inside)]
    return [sys.modules.pop(name) for name in names]
