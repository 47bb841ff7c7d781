"""HTTP from the loop: each poll does one small piece of one request, and none waits.

A connection carries one request, since there are only five for the whole party. An answer is a generator. It yields
bytes to send, None after a piece of work, or `WAITING` if it had nothing to do.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    from hal.interface import Connection, Radio

    Answer = Generator[bytes | bool | None, None, None]

WAITING = False
SEGMENT = 800  # One TCP segment holds this many bytes.
LONGEST_HEAD = 2048
LONGEST_BODY = 2048
JSON = b"application/json"
TEXT = b"text/plain; charset=utf-8"

_READ = 512  # The heap may have no larger piece, and what is read or joined needs one.
_WORTH_SENDING = 300
_SENT_AT_ONCE = 3
_PATIENCE_MS = 3000  # A request must come whole in this time, and an answer must not stand still for longer.
_CROWDED = 4  # With this many connections, the next phone's could be the last.
_CROWDED_SILENCE_MS = 350
_CROWDED_PATIENCE_MS = 1000
_LONGEST_STALL_MS = 50  # More of the box's own stalls than this is not held against a phone.
_VERSION = b"HTTP/1.1 "
_HEADERS = (
    b"Connection: close\r\nCache-Control: no-store\r\nCross-Origin-Resource-Policy: same-origin\r\n"
    b"X-Content-Type-Options: nosniff\r\n"
)


class HttpError(Exception):
    """Its arguments are the status and the cause in words."""


class Request:
    def __init__(self, head: bytes, peer: str) -> None:
        """`head` ends with its last header's CR LF."""
        words = head[: head.find(b"\r\n")].split(b" ")
        if len(words) != 3 or not words[1].startswith(b"/") or words[2] not in (b"HTTP/1.1", b"HTTP/1.0"):
            raise HttpError(400, "That is not an HTTP request.")
        self.method, self.target = words[0], words[1]
        self.peer = peer
        self.path = self.query = self.body = b""  # The site takes the first two from the target, without its code.
        self._head = head.lower()
        length = self.header(b"\r\ncontent-length:") or b"0"
        if b"\r\ntransfer-encoding:" in self._head or not length.isdigit():
            raise HttpError(411, "Give the body's size as Content-Length.")
        if len(length) > 9 or int(length) > LONGEST_BODY:
            raise HttpError(413, f"The body has more than {LONGEST_BODY} bytes.")
        self.length = int(length)

    def header(self, opening: bytes) -> bytes:
        """A header's value in lower case, or nothing. `opening` runs from the CR LF before its name to the colon."""
        head = self._head
        start = head.find(opening)
        if start < 0:
            return b""
        end = head.find(b"\r\n", start + 2)
        if head.find(opening, end) >= 0:
            raise HttpError(400, "A header is given twice.")
        return head[start + len(opening) : end].strip()

    def text(self) -> str:
        try:
            return self.body.decode()
        except UnicodeError:
            raise HttpError(400, "The body is not UTF-8.")


def opening(status: int) -> bytes:
    """The start of every answer. More headers can follow it."""
    return b"%d \r\n" % status + _HEADERS


def whole(status: int, kind: bytes, pieces: list[bytes]) -> "Answer":
    yield opening(status) + b"Content-Type: %s\r\nContent-Length: %d\r\n\r\n" % (kind, sum(map(len, pieces)))
    yield from pieces


def in_chunks(kind: bytes) -> bytes:
    """The head of an answer whose body will come later, from `last_chunk`."""
    return opening(200) + b"Content-Type: %s\r\nTransfer-Encoding: chunked\r\n\r\n" % kind


def last_chunk(pieces: list[bytes]) -> list[bytes]:
    return [b"%x\r\n" % sum(map(len, pieces))] + pieces + [b"\r\n0\r\n\r\n"]


def in_words(status: int, words: str) -> "Answer":
    return whole(status, TEXT, [words.encode(), b"\n"])


class _Visit:
    def __init__(self, connection: "Connection", now: int) -> None:
        self.connection = connection
        self.moved_at = now
        self.heard = b""
        self.fresh: bytes | None = None  # This has been read, and the request has not been looked at since.
        self.request: Request | None = None
        self.answer: Answer | None = None
        self.unsent = _VERSION
        self.next_piece = b""
        self.begun = self.ended = False  # These say whether the answer has yielded its first bytes, and its last.

    def take(self, piece: bytes) -> bool:
        """Only small pieces are joined, as a large copy may not fit in the heap. Returns whether to go on."""
        self.begun = True
        try:
            if len(self.unsent) + len(piece) <= _READ or not self.unsent:
                self.unsent = bytes(self.unsent) + piece if self.unsent else piece  # Either may be a memoryview.
                return len(self.unsent) < _WORTH_SENDING
        except MemoryError:
            pass
        self.next_piece = piece
        return False


class Server:
    def __init__(
        self,
        radio: "Radio",
        route: "Callable[[Request], Answer]",
        excuse: "Callable[[Exception], str]",
        insist: "Callable[..., bool]",
    ) -> None:
        """`excuse` is told of a fault in an answer, and says what the phone is told. `insist` is the room's."""
        self._radio = radio
        self._route = route
        self._excuse = excuse
        self._insist = insist
        self._visits: list[_Visit] = []
        self._now = self._polled_at = 0

    def poll(self, now: int) -> bool:
        """Returns whether there was work. Visits take turns, and an idle poll allocates nothing."""
        self._now += min(now - self._polled_at, _LONGEST_STALL_MS)
        self._polled_at = now
        visits = self._visits
        connection = self._radio.accept()
        if connection:
            visits.append(_Visit(connection, self._now))
        for place in range(len(visits)):
            visit = visits[place]
            try:
                worked = self._advance(visit) if visit.answer or visit.ended else self._receive(visit)
            except HttpError as error:
                worked = self._refuse(visit, *error.args)
            except Exception as error:  # noqa: BLE001 - It costs this one request.
                visit.answer = None  # Even a generator that has failed holds all that it made.
                worked = self._refuse(visit, 503, self._excuse(error))
            if worked or self._give_up_on(visit):
                if visit in visits:  # One that has only to be closed goes first, as another phone wants its place.
                    visits.insert(0 if visit.ended else len(visits), visits.pop(place))
                return True
        return False

    def drop_all(self) -> None:
        while self._visits:
            self._drop(self._visits[0], True)

    def _receive(self, visit: _Visit) -> bool:
        try:
            worked = self._read(visit)
        except MemoryError:  # A browser's headers need three large pieces at once.
            worked = self._insist(self._read, visit)
        if visit.answer:
            self._advance(visit)  # Most requests are polls, which are cheapest when they are done with in one go.
        return worked

    def _read(self, visit: _Visit) -> bool:
        """If memory runs out in this, nothing is lost, and it can be called again."""
        connection = visit.connection
        if visit.fresh is None:
            try:
                data = connection.read(_READ)
                if data is None and visit.unsent and connection.held_back() and connection.write(visit.unsent):
                    visit.unsent = b""  # Every answer starts alike, and the phone's acknowledgement frees its request.
            except OSError:
                data = b""
            if not data:
                return data is not None and self._drop(visit, True)
            visit.fresh = data
        visit.heard, visit.fresh = visit.heard + visit.fresh, b""
        if visit.request is None:
            end = visit.heard.find(b"\r\n\r\n")
            if (len(visit.heard) - 3 if end < 0 else end) > LONGEST_HEAD:
                raise HttpError(431, f"The headers have more than {LONGEST_HEAD} bytes.")
            if end >= 0:
                visit.request, visit.heard = Request(visit.heard[: end + 2], connection.peer), visit.heard[end + 4 :]
        request = visit.request
        if request and len(visit.heard) >= request.length:
            request.body = visit.heard if len(visit.heard) == request.length else visit.heard[: request.length]
            visit.answer, visit.heard, visit.request = self._route(request), b"", None
        visit.fresh = None
        return True

    def _advance(self, visit: _Visit) -> bool:
        for sent in range(_SENT_AT_ONCE):
            if not visit.unsent:
                visit.unsent, visit.next_piece = visit.next_piece, b""
            if not (visit.ended or visit.next_piece) and len(visit.unsent) < _WORTH_SENDING:
                visit.moved_at = self._now
                for piece in visit.answer or ():
                    if not piece:  # What an answer has begun to say must not wait with it.
                        return piece is not WAITING or (visit.begun and bool(visit.unsent) and self._send(visit))
                    if not visit.take(piece):  # type: ignore[arg-type]
                        break
                else:
                    visit.answer, visit.ended = None, True  # A spent generator still holds all that it made.
            if not self._send(visit):
                return sent > 0
            if visit.ended or visit not in self._visits:
                break
        return True

    def _send(self, visit: _Visit) -> bool:
        connection = visit.connection
        try:
            if visit.unsent:
                unsent: Any = memoryview(visit.unsent)  # A slice of bytes would be a copy.
                if not connection.write(unsent[:SEGMENT]):
                    return False
                visit.unsent, visit.moved_at = unsent[SEGMENT:] or b"", self._now
                if visit.unsent or not visit.ended:
                    return True
            # Closing with bytes unread would reset the connection, and might lose the answer.
            return connection.delivered() and not connection.read(64) and self._drop(visit, False)
        except OSError:
            return self._drop(visit, True)

    def _refuse(self, visit: _Visit, status: int, why: str) -> bool:
        if visit.begun:  # A reset tells the phone that what it has is not whole.
            return self._drop(visit, True)
        visit.heard, visit.fresh, visit.request, visit.answer = b"", None, None, in_words(status, why)
        return True

    def _give_up_on(self, visit: _Visit) -> bool:
        """Browsers open spare connections and say nothing, and phones fall asleep in the middle of a request."""
        patience = _PATIENCE_MS
        if len(self._visits) >= _CROWDED:
            has_spoken = visit.answer or visit.ended or visit.heard or visit.request
            patience = _CROWDED_PATIENCE_MS if has_spoken else _CROWDED_SILENCE_MS
        return self._now - visit.moved_at > patience and self._drop(visit, True)

    def _drop(self, visit: _Visit, abort: bool) -> bool:
        self._visits.remove(visit)
        visit.connection.close(abort)
        if visit.answer:
            visit.answer.close()
        return True
