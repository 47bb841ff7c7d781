"""Tonight's script, read from the flash a line at a time while play goes on."""

from firmware import modules
from firmware.core.script import Refused
from firmware.core.standings import plain_name
from firmware.phones.errand import Errand
from firmware.phones.server import TEXT, HttpError, opening
from firmware.screen.palette import KITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from firmware.phones.news import News
    from firmware.phones.server import Answer, Request
    from firmware.storage.reading import Played

_ROOM, _ROOM_TO_GO_ON = 36_000, 12_000
_NEEDED = (
    "firmware.storage.kept",
    "firmware.storage.recovery",
    "firmware.storage.results",
    "firmware.storage.keeping",
    "firmware.storage.ledger",
    "firmware.storage.reading",
)
_AT_ONCE = 300  # A step gathers so many bytes.
_END = True
_SHORT = "The scoreboard has too little memory to send its script. Plug it into a PC, and run `oonpire export`."


def answer(news: "News", _: "Request") -> "Answer":
    """Earlier matches need their games' rules. The room holds all that, so that it can give it up for the game.

    This must never touch those steps itself. A generator keeps whatever it has once had on its stack.
    """
    mine = _begin(news)
    try:
        while True:
            step = news.errand = Errand(0, False, _step, (news, mine))  # Opening a match needs most of the stack.
            yield None
            if step.error:
                raise step.error
            if step.result is _END:
                return
            yield step.result
    finally:
        mine.clear()


def _begin(news: "News") -> "list[Answer]":
    room = news.room
    room.download.clear()
    if not room.make(_ROOM):
        raise HttpError(503, _SHORT)
    room.download = [_script(news)]
    return room.download


def _step(news: "News", mine: "list[Answer]") -> bytes | bool | None:
    if not mine:
        raise HttpError(503, _SHORT)
    news.room.use()
    news.room.release()
    steps = mine.pop()  # The room must not give it up for the sake of its own loads.
    text = b""
    try:
        while len(text) < _AT_ONCE and (piece := next(steps)):
            text += piece  # type: ignore[operator]
    except StopIteration:
        if not text:
            return _END
    except MemoryError:
        raise HttpError(503, _SHORT)
    mine.append(steps)
    return text or None


def _script(news: "News") -> "Answer":
    table = news.table
    try:
        table.journal.flush()
    except Refused as refusal:
        raise HttpError(503, f"That cannot be downloaded now: {refusal}.")
    saved = table.saved
    yield from news.room.load(_NEEDED)
    evening = modules.load("firmware.storage.reading").SavedEvening(table.hardware.files)
    yield None
    tournaments = modules.load("firmware.storage.tournaments").SavedTournaments(table.hardware.files, evening.ledger)
    kits = [KITS[table.settings[name]][0].encode() for name in ("kit_a", "kit_b")]
    yield opening(200) + b"Content-Type: %s\r\n" % TEXT
    yield b"Content-Disposition: attachment; filename=oonpire-evening.txt\r\n\r\n"
    yield b"# oonpire-script 2\n# oonpire-colours %s %s\n" % tuple(kits)
    for tournament in tournaments.tonight():
        yield ("\n".join(tournament.lines()) + "\n").encode()
    del tournaments
    is_empty = True
    for played in evening.matches():
        for line in _lines(played):
            yield (line + "\n").encode()
            is_empty &= line.startswith("#")
            if table.saved is not saved:
                raise HttpError(503, "The match changed meanwhile.")
        del played  # The next match needs the room.
        yield None
        if not news.room.has(_ROOM_TO_GO_ON):
            raise HttpError(503, _SHORT)
    if is_empty:  # A script needs one match.
        yield (saved.match.game_line + "\n").encode()


def _lines(played: "Played") -> "Iterable[str]":
    """As `oonpire export` writes a match. One that never began is left out."""
    match, result = played.match, played.result
    if played.trouble:
        yield "# " + played.trouble
    if result and not (match and match.state.winners()):
        yield f"\npast-match {result.game} {' '.join(result.sides)} won={','.join(result.winners)}"
        for side, name in zip(result.sides, result.entrants):
            if name != plain_name(side):
                yield modules.load("firmware.core.names").name_line(side, name)
        if result.fixture:
            yield "fixture " + result.fixture
    elif match and match.state.hidden() and match.standing:
        yield "\n# This match's events hold hidden values, so they are left out until it is over."
        yield match.game_line
    elif match and match.standing:
        yield ""
        yield from match.script()
