"""The pages' share of the heap. All that they keep can be made again, so it gives way whenever the game needs room."""

import gc
import io
import sys

from firmware import modules
from firmware.core import catalogue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from firmware.runtime.table import Table

PLENTY = 100_000  # With this much free, as on a Pico 2 W, nothing need give way.

_RESERVE = 22_000  # This much stays free in play.
_FOR_OTHER_CODE = 22_000  # A module of the storage, the menu or a game may need this much, with those that it imports.
_FOR_A_LINE = 12_000  # The console's modules are small.
_HELD_WORDS = 600  # An open file needs half as much.
_SCRATCH, _SHELF = 2200, 8000
_LULL_MS = 400
# These are given up in turn: first what entries need, and then what every change of the score needs.
_FOR_ENTRIES = (
    "firmware.party.evening",
    "firmware.party.remote_control",
    "firmware.party.requests",
    "firmware.phones.download",
    "firmware.phones.entering",
    "firmware.phones.keys",
    "firmware.phones.setup",
)
_FOR_VIEWS = (
    "firmware.party",
    "firmware.phones.encoding",
    "firmware.phones.errand",
    "firmware.phones.scoreboard",
    "firmware.phones.showing",
    "firmware.plain.live",
)


class Shelf:
    """A place for good for the news of the latest event. Left about the heap, its pieces would break that up."""

    def __init__(self) -> None:
        self._whole = memoryview(bytearray(_SHELF))
        self.used = 0

    def take(self, size: int) -> memoryview | None:
        if self.used + size > _SHELF:
            return None
        self.used += size
        return self._whole[self.used - size : self.used]


class Room:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self.parts: dict[str, list[Any]] = {}  # These are the parts of the news as they were last sent.
        self.game: Any = None  # This is the party layer's `Game`.
        self.scratch = io.BytesIO(bytes(_SCRATCH))  # JSON is written here. The heap may have no such piece later.
        self.scratch.write(b" ")  # MicroPython makes its own copy at the first write.
        self.shelf = Shelf()
        self.steps: Iterator[None] | None = None  # This is making a part, and holds much while it does.
        self.download: list[Any] = []  # This has the steps of the one download that is under way.
        self._held: list[None] = []
        self._can_hold = True
        self._heap = _heap_size()
        self._tidy_at = 0

    def use(self) -> None:
        """Call this in each step of a job. A download gives way to it, and goes on in the next lull."""
        self._tidy_at = self._table.now + _LULL_MS
        if self.download:
            self.download.clear()
            self.free_other_games()
            modules.let_go()

    def is_in_use(self) -> bool:
        return self._table.now < self._tidy_at

    def free_other_games(self) -> None:
        if self._table.may_free_games:
            catalogue.forget_all_but(self._table.match.state.ID)

    def tidy(self, now: int) -> bool:
        """Returns whether there was work."""
        if not self._tidy_at or now < self._tidy_at:
            return False
        self._tidy_at = 0
        self._can_hold = True
        self.release()
        modules.let_go()
        self.make(_RESERVE)
        return True

    def hold(self) -> None:
        """Keep the pages' garbage and their small objects out of one large piece, which the game may need to save."""
        while self._can_hold and not self._held:
            try:
                self._held = [None] * _HELD_WORDS
            except MemoryError:
                self._can_hold = modules.let_go(_FOR_ENTRIES)

    def release(self) -> None:
        """Call this at the end of each turn, and before work that needs a large piece itself."""
        self._held.clear()

    def insist(self, work: "Callable[..., Any]", *arguments: object) -> "Any":
        """Do work that needs a large piece and can be begun again, giving up the pages' code if it must."""
        self.release()
        try:
            return work(*arguments)
        except MemoryError:
            self.clear()
        return work(*arguments)

    def load(self, names: tuple[str, ...]) -> "Iterator[None]":
        """Each import is a step, so that tunes and animations go on."""
        for name in names:
            if name not in sys.modules:
                self.use()
                modules.load(name)
                yield

    def before_loading(self, name: str, taken: int) -> None:
        """So many bytes of the heap are taken, some by garbage."""
        self._table.hardware.watchdog.feed()  # A fixture of another game takes twenty loads.
        self.release()
        is_ours = name.startswith("firmware.phones") or name.startswith("firmware.party") or name.endswith(".live")
        wanted = _FOR_A_LINE if name.startswith("firmware.runtime.console.") else _FOR_OTHER_CODE
        if not is_ours and self._heap - taken < wanted and _collected() < wanted:
            self.steps = None
            self._give_up(wanted)

    def make(self, wanted: int) -> bool:
        """Give up no more than it takes to free so many bytes. Returns whether they are free."""
        return self.has(wanted) or (modules.let_go() and self.has(wanted)) or self._give_up(wanted)

    def has(self, wanted: int) -> bool:
        wanted -= 4 * len(self._held)
        return sys.implementation.name != "micropython" or _free() >= wanted or _collected() >= wanted

    def _give_up(self, wanted: int) -> bool:
        self.release()
        self.download.clear()
        if modules.let_go(_FOR_ENTRIES) and _collected() >= wanted:
            return True
        return (_collected() if self.free_the_code() else _free()) >= wanted

    def give_way(self) -> bool:
        """Give up all, as the game has run out of memory. Returns whether there was anything."""
        had_steps, self.steps = bool(self.steps), None
        had_forms = self.drop_the_forms()
        return self.free_the_code() or had_steps or had_forms

    def drop_the_forms(self) -> bool:
        """Those that the shelf cannot take lie in the heap, where they could leave no room for the next entry."""
        return self.parts.pop("remote", None) is not None

    def clear(self) -> None:
        """Give up all the code that no request is using."""
        self.release()
        self.steps = None
        self.free_the_code()
        modules.let_go()
        self._table.hardware.collect()

    def free_the_code(self) -> bool:
        self.game = None
        self.download.clear()
        lives = [catalogue.package(game) + ".live" for game in catalogue.in_memory]
        return modules.let_go(_FOR_ENTRIES + _FOR_VIEWS + tuple(lives))


def has_plenty() -> bool:
    return sys.implementation.name != "micropython" or _collected() >= PLENTY


def _heap_size() -> int:
    return _free() + int(gc.mem_alloc()) if sys.implementation.name == "micropython" else 0  # type: ignore[attr-defined]


def _free() -> int:
    return int(gc.mem_free())  # type: ignore[attr-defined]


def _collected() -> int:
    gc.collect()
    return _free()
