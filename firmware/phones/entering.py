"""A page's requests and a program's events. One that comes twice with the same `Idempotency-Key` counts once."""

import json

from firmware import modules
from firmware.core.script import Refused, Unconfirmed
from firmware.core.wording import capitalised
from firmware.phones.encoding import encode
from firmware.phones.errand import Errand
from firmware.phones.scoreboard import Box
from firmware.phones.server import JSON, TEXT, WAITING, HttpError, opening, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from firmware.party.requests import Request as Asked
    from firmware.party.terms import Data
    from firmware.phones.news import News
    from firmware.phones.server import Answer, Request

MOST_REMEMBERED = 16
LONGEST_KEY = 40

_ROOM, _ROOM_BESIDE_THE_VIEWS = 24_000, 20_000  # A request is begun only with so many bytes free.
_MOST_DROPS_LISTED = 6
_ABOUT_AN_ENTRANT = ("fixtures", "drop-out")
_NEEDED = (
    "firmware.party.terms",
    "firmware.party.history",
    "firmware.core.titles",
    "firmware.party.views",
    "firmware.party.requests",
    "firmware.party.remote_control",
)


def answer(news: "News", request: "Request") -> "Answer":
    key, answered = request.header(b"\r\nidempotency-key:"), news.answered
    if len(key) > LONGEST_KEY:
        raise HttpError(400, f"An Idempotency-Key has {LONGEST_KEY} characters at most.")
    while key in answered and answered[key] is None:  # The first copy is still being carried out.
        yield WAITING
    is_a_page = request.path == b"ask"
    said: Data | None = {}
    if key not in answered:
        news.room.use()
        if key:
            answered[key] = None
        box = Box(news)
        try:
            if is_a_page:
                yield from _load_the_party_layer(news)
                asked = _read(request, key)
                if asked.do in _ABOUT_AN_ENTRANT:
                    yield from box.read_the_tournament(lambda fixture: asked.names[0] in fixture["sides"])
                said = yield from _as_errands(news, _steps(news, box, asked))
                said = said or (yield from _obey_the_commands(news, box))
            else:
                yield from _enter(box, request.text())
        finally:
            answered.pop(key, None)
        if key and not said:  # Any other reply changed nothing, so the request can be judged again.
            _remember(answered, key)
    if said:
        yield from _reply(news, said)
    else:
        yield from whole(200, JSON, [b"{}"]) if is_a_page else whole(200, TEXT, [b"ok\n"])


def _reply(news: "News", said: "Data") -> "Answer":
    """It is sent as it is made, since the forms for a mend can be large. It ends when the connection does."""
    pieces = [opening(200), b"Content-Type: %s\r\n\r\n" % JSON]
    for _ in encode(said, news.room.scratch, pieces):
        news.room.use()
        yield from pieces
        pieces.clear()


def _load_the_party_layer(news: "News") -> "Iterator[None]":
    room = news.room
    fits = (room.game and room.has(_ROOM_BESIDE_THE_VIEWS)) or room.make(_ROOM)
    if not (fits or (room.drop_the_forms() and room.has(_ROOM))):
        raise MemoryError
    return room.load(_NEEDED)


def _read(request: "Request", key: bytes) -> "Asked":
    requests = modules.load("firmware.party.requests")
    try:
        message = json.loads(request.text())
        if not isinstance(message, dict):
            raise ValueError
        asked: Asked = requests.read_request(key.partition(b"-")[0] or request.peer, message)
    except (ValueError, RuntimeError, requests.BadRequestError):
        raise HttpError(400, "No page of the scoreboard's would have sent that.")
    return asked


def _steps(news: "News", box: Box, asked: "Asked") -> "Iterator[Data | None]":
    control = modules.load("firmware.party.remote_control").RemoteControl(box, _MOST_DROPS_LISTED, news.memory)
    steps: Iterator[Data | None] = control.handle(asked)
    return steps


def _as_errands(news: "News", steps: "Iterator[Data | None]") -> "Generator[None, None, Data]":
    """Returns the last step, which is the reply. A mend goes deep into a game's rules, so the loop takes each step."""
    while True:
        news.room.use()
        step = news.errand = Errand(0, False, next, (steps,))
        yield
        if step.error:
            raise step.error
        if step.result is not None:
            reply: Data = step.result
            return reply


def _obey_the_commands(news: "News", box: Box) -> "Generator[None, None, Data]":
    """They wait until the party layer has returned, as they need its room. Returns the reply."""
    try:
        yield from box.settle()
    except Refused as refusal:
        news.memory.pop("recent", None)  # The party layer took the request to be done.
        return {"question" if isinstance(refusal, Unconfirmed) else "refused": capitalised(str(refusal))}
    return {}


def _enter(box: Box, text: str) -> "Iterator[None]":
    try:
        box.command(modules.borrow("firmware.party.api").script_line(text))
        yield from box.settle()
    except Refused as refusal:
        raise HttpError(422, f"refused: {refusal}")


def _remember(answered: "dict[bytes, int | None]", key: bytes) -> None:
    """Each key has its place in the order of arrival, as MicroPython's dictionaries have none."""
    places = [place for place in answered.values() if place]
    answered[key] = latest = max(places + [0]) + 1
    for old in [old for old, place in answered.items() if place and place <= latest - MOST_REMEMBERED]:
        del answered[old]
