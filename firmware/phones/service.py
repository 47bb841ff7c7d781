"""The loop's job while PHONES is on. A fault here stops the pages for a while, and the match goes on."""

from firmware import modules
from firmware.core.script import Refused
from firmware.phones.network import Network
from firmware.phones.news import SHORT_OF_MEMORY, News
from firmware.phones.room import Room
from firmware.phones.server import Server
from firmware.phones.site import Site

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.runtime.table import Table
    from firmware.screen.lighting import Lighting
    from hal.interface import Radio

RETRY_MS = 30_000
STOPPED = "the pages have stopped, and will try again"

_TURN_MS, _MOST_STEPS = 24, 12  # With one step to each round of the loop, the rounds would take half of the time.
_REST_MS = 12  # With nothing to do, looking in every round would leave the loop no time to sleep.
_MOST_SERVED = 10  # Answers go before new work, but a stream of requests must not put that off for more steps.


class Phones:
    def __init__(
        self,
        table: "Table",
        radio: "Radio",
        lighting: "Lighting",
        obey: "Callable[[str], object]",
        press: "Callable[[int], None]",
        look_out: "Callable[[], bool]",
    ) -> None:
        """This starts the radio, which takes most of a second. `obey` and `press` are for `News`.

        A game may take a tenth of a second to make a form, so `look_out` interrupts all of the pages' work.
        """
        self._table = table
        self._radio = radio
        self._lighting = lighting
        self._finds_a_press = look_out
        self.look_out = self._look_out
        self._room = Room(table)
        self.network = Network(table, radio, lambda: self._server.drop_all())
        self.news = News(table, self.network, self._room, obey, press)
        site = Site(self.network, self.news, radio.pages)
        self._server: Server = Server(radio, site.route, self._excuse, self._room.insist)
        self.fault = ""  # This says where the latest fault was.
        self._retry_at = self._rest_until = self._served = self._revision = 0
        self._is_busy = self._is_pressed = False
        self._on_a_fault = self._excuse  # Binding a method allocates, so it is done once.
        lighting.reserve(radio.milliamps)
        modules.lodger = self._room
        try:
            self.network.start()
        except Exception as error:  # noqa: BLE001 - The match goes on.
            self._break_off(error)

    def poll(self, now: int) -> bool:
        """Returns whether there is more to do at once."""
        if now < self._retry_at or (now < self._rest_until and self._table.revision == self._revision):
            return False
        try:
            if self._retry_at:
                self._retry_at = 0
                self.network.start()
                self._table.withdraw(STOPPED)
            self.network.poll(now)
            self._is_busy = self._take_a_turn(now)
            if self._is_busy:
                return True
            self._rest_until = now + _REST_MS
        except Exception as error:  # noqa: BLE001 - The match goes on.
            self._break_off(error)
        return False

    def _take_a_turn(self, now: int) -> bool:
        """Returns whether there is more to do."""
        table, clock = self._table, self._table.hardware.clock
        self._revision, self._is_pressed, began = table.revision, False, clock.ticks()
        clock.interrupt_with(self.look_out)
        try:
            for step in range(_MOST_STEPS):
                if step or self._is_busy:  # Holding takes a millisecond, which an idle turn should not.
                    self._room.hold()
                self.news.watch()
                served = not self.news.keeps_a_tv_waiting() and self._server.poll(now)
                if self.news.errand:
                    break
                self._served += 1
                if not served or self._served >= _MOST_SERVED:
                    self._served = 0
                    if not (self.news.work(self._on_a_fault) or served or self._room.tidy(now)):
                        return False
                if self._is_pressed or not 0 <= clock.ticks() - began < _TURN_MS:
                    break
            return True
        finally:
            self._room.release()
            clock.interrupt_with(None)

    def _look_out(self) -> None:
        """A press ends the turn, as it may have no frame ready."""
        self._is_pressed |= self._finds_a_press()

    def stop(self) -> None:
        self._hang_up()
        self._table.withdraw(STOPPED)
        self._table.withdraw(self.network.reason)
        self._lighting.reserve(0)
        modules.lodger = None

    def _hang_up(self) -> None:
        self._room.steps = None
        self._room.parts.clear()
        self.network.hosts = ()
        try:
            self._server.drop_all()
            self._radio.stop()
        except OSError:
            pass  # The radio itself may be what is at fault.
        self._room.free_the_code()

    def _break_off(self, error: Exception) -> None:
        self._hang_up()  # This goes first, as the answers under way may hold the memory that ran out.
        self._excuse(error)
        self._retry_at = self._table.now + RETRY_MS
        if STOPPED not in self._table.warnings:
            self._table.warn(STOPPED)

    def _excuse(self, error: Exception) -> str:
        self._room.clear()
        try:  # Only the kind of error is kept, since its words could quote a password.
            lines = self._table.hardware.traceback(error).strip().split("\n")
            places = [line.strip() for line in lines if line.startswith("  File")]
            self.fault = " ".join(places[-1:] + [lines[-1].split(":")[0]])
        except MemoryError:
            self.fault = "MemoryError"
        if isinstance(error, Refused):
            return str(error)
        return SHORT_OF_MEMORY if isinstance(error, MemoryError) else "The scoreboard could not answer that."
