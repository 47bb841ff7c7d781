"""Who may ask, and what answers each path. Every path starts with the code."""

import json

from firmware import modules
from firmware.phones.server import JSON, SEGMENT, HttpError, in_words, opening, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.phones.network import Network
    from firmware.phones.news import News
    from firmware.phones.server import Answer, Request
    from hal.interface import Files

GUESSES, GUESS_MS = 10, 5000  # After this many wrong codes, one more is looked at in this time.
ENTRIES, ENTRY_MS = 60, 33

_MOST_KNOWN = 24
_PAGES = {b"": "tv", b"remote": "remote", b"wifi": "wifi"}
# Each of these paths is answered by `answer` in a module that is loaded for the occasion.
_RARER = {
    (b"POST", b"ask"): "entering",
    (b"POST", b"api/events"): "entering",
    (b"POST", b"network"): "setup",
    (b"GET", b"network"): "setup",
    (b"GET", b"events"): "showing",
    (b"GET", b"evening.txt"): "download",
}


class _Allowance:
    """A token bucket, kept as the time at which it will be full again."""

    def __init__(self, burst: int, every_ms: int) -> None:
        self._every_ms = every_ms
        self._most_owed = (burst - 1) * every_ms
        self._full_at = 0

    def is_spent(self, now: int) -> bool:
        return self._full_at - now > self._most_owed

    def spend(self, now: int) -> None:
        self._full_at = max(self._full_at, now) + self._every_ms


class Site:
    def __init__(self, network: "Network", news: "News", pages: "Files") -> None:
        self._network = network
        self._news = news
        self._pages = pages
        self._guesses = _Allowance(GUESSES, GUESS_MS)
        self._entries = _Allowance(ENTRIES, ENTRY_MS)
        self._known: list[str] = []  # These phones have given the code, so somebody else's guessing does not slow them.
        self._known_code = self._last_guess = b""

    def route(self, request: "Request") -> "Answer":
        host, origin = request.header(b"\r\nhost:"), request.header(b"\r\norigin:")
        if host not in self._network.hosts:
            raise HttpError(403, "This is not the address that the scoreboard shows.")
        if origin and origin != b"http://" + host:
            raise HttpError(403, "The request came from another site.")
        address, _, query = request.target.partition(b"?")
        code, slash, path = address[1:].partition(b"/")
        self._check(code, request.peer)
        if request.method == b"GET":
            if path in (b"news/tv", b"news/remote"):
                return self._news.answer(path == b"news/tv", query)
            if not slash:
                return _moved(b"/" + code + b"/")
            if path in _PAGES:
                return self._page(_PAGES[path])
            if path == b"api/state":
                return whole(200, JSON, [json.dumps(self._news.table.match.state.open_report()).encode()])
        return self._rarer(request, path, query)

    def _check(self, code: bytes, peer: str) -> None:
        right, now = self._network.code, self._news.table.now
        if right != self._known_code:
            self._known_code, self._known = right, []
        if code == right and peer in self._known:
            return
        if len(code) != len(right) or not code.isdigit():
            raise HttpError(403, "The address needs its code. PHONES in the scoreboard's menu shows all of it.")
        if self._guesses.is_spent(now):
            raise HttpError(429, "There have been too many wrong codes. Try again in a few seconds.")
        if code != right:
            if code != self._last_guess:  # A page that still has the old code is not guessing.
                self._guesses.spend(now)
            self._last_guess = code
            raise HttpError(403, "The code is wrong or out of date. PHONES in the scoreboard's menu shows it.")
        self._known = self._known[1 - _MOST_KNOWN :] + [peer]

    def _rarer(self, request: "Request", path: bytes, query: bytes) -> "Answer":
        module, now = _RARER.get((request.method, path)), self._news.table.now
        if module is None:
            if path in _PAGES or path == b"api/state" or path in [known for _, known in _RARER]:
                raise HttpError(405, "This address does not take that method.")
            raise HttpError(404, "There is no such page.")
        if request.method == b"POST":
            if self._entries.is_spent(now):
                raise HttpError(429, "There are too many entries. Try again in a moment.")
            self._entries.spend(now)
        request.path, request.query = path, query
        answer: Answer = modules.load("firmware.phones." + module).answer(self._news, request)
        return answer

    def _page(self, name: str) -> "Answer":
        """A page's file starts with its own headers."""
        start, piece = 0, self._read(name, 0)
        if not piece:
            yield from in_words(404, "The pages are not installed. Run `oonpire flash`.")
            return
        yield opening(200)
        while piece:
            yield piece
            start += len(piece)
            piece = self._read(name, start)

    def _read(self, name: str, start: int) -> bytes:
        piece: bytes = self._news.room.insist(self._pages.read, name, start, SEGMENT)
        return piece


def _moved(to: bytes) -> "Answer":
    yield opening(302) + b"Location: %s\r\nContent-Length: 0\r\n\r\n" % to
