"""Works out the parts of the news, a small step at a time, and keeps them as JSON in small pieces."""

import json

from firmware import modules
from firmware.core import catalogue
from firmware.core.script import Refused
from firmware.phones.encoding import encode
from firmware.phones.scoreboard import Box
from firmware.phones.server import JSON, HttpError, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.party.terms import Data
    from firmware.phones.news import News
    from firmware.phones.server import Answer, Request

EVENTS_AT_ONCE = 8

# These are bytes of heap: for the work of the larger parts, and for a tournament's code.
_WORK = {"remote": 18_000, "evening": 22_000}
_TOURNAMENT = 7000
_NEEDED = (
    "firmware.party.terms",
    "firmware.party.history",
    "firmware.party.game",
    "firmware.core.titles",
    "firmware.party.views",
)


def make(news: "News", kind: str) -> "Iterator[None]":
    """The last step leaves the part in the room, and yields nothing, so that it is still there for the caller."""
    pieces: list[bytes] = []
    for tries_left in (1, 0):
        try:
            yield from _work_out(news, kind, pieces)
            break
        except Refused as refusal:
            if kind != "evening":
                raise
            pieces = _message(kind, _no_evening([str(refusal)]))  # The match can still be shown.
            break
        except MemoryError:
            pieces.clear()
            if not tries_left:
                news.waits_for_room = not news.table.may_free_games
                if kind not in ("evening", "remote"):
                    raise
                pieces = _apology(news, kind)
        news.room.clear()  # The code is then loaded again, into the lowest places.
        yield
    news.room.parts[kind] = pieces


def _work_out(news: "News", kind: str, pieces: list[bytes]) -> "Iterator[None]":
    box = Box(news)
    if kind in _WORK:
        _check_the_room(news, box, kind)
        yield  # That may have collected the garbage, which is work enough for one step.
    if kind in ("setting", "score", "remote"):
        yield from _load_the_views(news, box)
    if kind in ("score", "remote"):
        yield from _describe_the_latest(news, box)
    if kind == "evening":
        yield from box.read_the_evening()
        yield from news.room.load(("firmware.party.evening",))
    pieces.append(b'["%s",' % kind.encode())
    shelf = news.room.shelf if kind in ("score", "remote") else None
    steps = encode(_content(news, box, kind), news.room.scratch, pieces, shelf)
    if kind == "evening":
        modules.let_go()
    yield
    yield from steps
    pieces.append(b"],")


def _check_the_room(news: "News", box: Box, kind: str) -> None:
    """Work that is begun without the room for it would stall the game, and leave it none either."""
    work = _WORK[kind] + (_TOURNAMENT if kind == "evening" and box.has_tournaments() else 0)
    if not news.room.make(work):
        raise MemoryError


def answer(news: "News", request: "Request") -> "Answer":
    """`events?N` gives a few events in words, from that place on."""
    if not request.query.isdigit() or len(request.query) > 5:
        raise HttpError(400, "Say from which event.")
    box, first, words = Box(news), int(request.query), []
    yield from _load_the_views(news, box)
    rewrites = news.rewrites
    for place in range(first, first + EVENTS_AT_ONCE):
        if rewrites == news.rewrites and place < box.match.standing:
            words.append(modules.load("firmware.party.history").in_words(box, place))
            box.match.drop_shelved_pages()
            news.room.use()
            yield None
    yield from whole(200, JSON, [json.dumps([rewrites, words]).encode()])


def _load_the_views(news: "News", box: Box) -> "Iterator[None]":
    yield from news.room.load(_NEEDED)
    if not news.room.game and box.game:  # This loads the game's `live.py`.
        yield


def _describe_the_latest(news: "News", box: Box) -> "Iterator[None]":
    """Each takes a replay of several events, so it is done once."""
    history, words, standing = modules.load("firmware.party.history"), news.words, box.match.standing
    places = history.latest_places(box, modules.load("firmware.party.views").LATEST_EVENTS)
    places += range(max(standing - 2, 0), standing)  # Undo may take back these two.
    for place in [place for place in words if place not in places]:
        del words[place]
    for place in places:
        if place not in words:
            words[place] = history.in_words(box, place)
            yield


def _content(news: "News", box: Box, kind: str) -> "Data":
    if kind == "about":
        return news.network.about()
    if kind == "evening":
        return dict(modules.borrow("firmware.party.evening").evening(box))
    views, state = modules.load("firmware.party.views"), box.match.state
    if kind == "setting":
        return dict(views.setting(box))
    if kind == "score":
        return dict(views.score(box, lambda _, place: news.words[place]), rewrites=news.rewrites)
    shown: Data = views.remote(box, lambda _, place: news.words[place], frugal=True)
    # The page has the forms for a new match already, as making them would load every game's rules.
    return shown | {"buttons": views.buttons(box), "options": state.options, "game": catalogue.title(state.ID)}


def _no_evening(warnings: list[str]) -> "Data":
    return {"standings": [], "guests": [], "offered": {}, "warnings": warnings, "can_undo": False, "tournament": None}


def _apology(news: "News", kind: str) -> list[bytes]:
    """The pages can do without the evening or the forms, but not without the score."""
    if kind == "evening":
        why = "The scoreboard has too little memory to send the standings and the tournament. Its menu has them."
        return _message(kind, _no_evening(news.table.warnings)) + _message("notice", why)
    why = "The scoreboard has too little memory for this form. Enter this one with its buttons."
    return _message(kind, {"forms": [], "details": [], "undoes": "", "buttons": []}) + _message("notice", why)


def _message(kind: str, content: object) -> list[bytes]:
    return [json.dumps([kind, content]).encode(), b","]
