"""Tonight's script, read from the flash a little at a time while play goes on.

Earlier matches need their games' rules, and the heap cannot hold those beside the pages' other work. So that work ends
a download's steps, and in the next lull they are begun again from a bookmark.
"""

from binascii import crc32

from firmware import modules
from firmware.core import catalogue
from firmware.core.script import Refused
from firmware.core.standings import plain_name
from firmware.phones.errand import Errand
from firmware.phones.server import TEXT, WAITING, HttpError, opening
from firmware.screen.palette import KITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from firmware.phones.news import News
    from firmware.phones.server import Answer, Request
    from firmware.storage.ledger import Ledger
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
_AT_ONCE, _MOST_LINES = 300, 16  # A step gathers so many bytes, and reads so many lines at most.
_HEADING, _CURRENT = -1, 1 << 29  # The earlier matches come between these two parts, by their serials.
_END = True
_SHORT = "The scoreboard has too little memory to send its script. Plug it into a PC, and run `oonpire export`."
_CHANGED = "The match changed meanwhile."


class _Bookmark:
    def __init__(self, number: int) -> None:
        self.number = number  # This is the match that was in play as the download began.
        self.part = _HEADING
        self.lines = self.crc = 0  # So many lines of that part have been sent, and they had this checksum.
        self.has_a_match = False
        self.has_retried = False  # Memory has run out once since the last lines were sent.

    def unsent(self, part: int, lines: "Iterable[str]") -> "Answer":
        """What is yet to be sent of a part. It may have changed while the download gave way."""
        text, count, crc = b"", 0, 0
        for line in lines:
            data = (line + "\n").encode()
            count, crc = count + 1, crc32(data, crc)
            self.has_a_match |= part != _HEADING and not line.startswith("#")
            if count > self.lines:
                text += data
            elif count == self.lines and crc != self.crc:
                raise HttpError(503, _CHANGED)
            if len(text) >= _AT_ONCE or not count % _MOST_LINES:
                if text:
                    self.lines, self.crc = count, crc
                yield text or None
                text = b""
        if count < self.lines:
            raise HttpError(503, _CHANGED)
        self.part, self.lines = part + 1, 0
        yield text or None


def answer(news: "News", _: "Request") -> "Answer":
    """The room holds the steps, so that it can give them up. A later download ends this one.

    This must never touch those steps itself. A generator keeps whatever it has once had on its stack.
    """
    room, bookmark = news.room, _Bookmark(news.table.saved.number)
    room.download.clear()
    room.download = []
    mine = room.download
    head = opening(200) + b"Content-Type: %s\r\n" % TEXT
    head += b"Content-Disposition: attachment; filename=oonpire-evening.txt\r\n\r\n"
    try:
        while room.download is mine:
            if not mine and room.is_in_use():
                yield WAITING
                continue
            step = news.errand = Errand(0, False, _step, (news, bookmark))  # Opening a match needs most of the stack.
            yield None
            if step.error:
                raise step.error
            if step.result is _END:
                return
            if head and step.result:  # Until now, a refusal could still say why.
                yield head
                head = b""
            yield step.result
        raise HttpError(503, "Somebody else has begun a download. Try again in a moment.")
    finally:
        mine.clear()


def _step(news: "News", bookmark: _Bookmark) -> bytes | bool | None:
    room = news.room
    if news.table.saved.number != bookmark.number:
        raise HttpError(503, _CHANGED)
    if not (room.download or room.make(_ROOM)):
        raise HttpError(503, _SHORT)
    # The steps are taken out, or the room would give them up for the sake of their own loads.
    steps = room.download.pop() if room.download else _script(news, bookmark)
    room.use()
    room.release()
    try:
        text = next(steps)
    except StopIteration:
        return _END
    except MemoryError:
        del steps
        if bookmark.has_retried:
            raise HttpError(503, _SHORT)
        bookmark.has_retried = True
        room.clear()
        return None
    room.download.append(steps)
    bookmark.has_retried &= not text
    return text


def _script(news: "News", bookmark: _Bookmark) -> "Answer":
    table = news.table
    try:
        table.journal.flush()
    except Refused as refusal:
        raise HttpError(503, f"That cannot be downloaded now: {refusal}.")
    yield from news.room.load(_NEEDED)
    evening = modules.load("firmware.storage.reading").SavedEvening(table.hardware.files)
    yield None
    if bookmark.part == _HEADING:
        yield from bookmark.unsent(_HEADING, _heading(news, evening.ledger))
    for serial, result, entry in evening.earlier(True):
        if serial >= bookmark.part:
            if entry and entry.game not in catalogue.in_memory:
                yield from _load_the_rules(news, entry.game)
            yield from bookmark.unsent(serial, _lines(evening.read_earlier(result, entry, True)))
    if bookmark.part <= _CURRENT:
        yield from bookmark.unsent(_CURRENT, _lines(evening.read_current(True)))
    if not bookmark.has_a_match:  # A script needs one.
        yield from bookmark.unsent(_CURRENT + 1, [table.match.game_line])


def _load_the_rules(news: "News", game: str) -> "Iterator[None]":
    """Together with opening the match, this could stall the loop for long enough to lose a press."""
    news.room.free_other_games()
    if not news.room.has(_ROOM_TO_GO_ON):
        raise MemoryError
    yield
    try:
        catalogue.part(game, "rules")
    except Refused:
        return  # Opening the match will say what is wrong.
    yield


def _heading(news: "News", ledger: "Ledger") -> "Iterator[str]":
    table = news.table
    yield "# oonpire-script 2"
    yield "# oonpire-colours " + " ".join([KITS[table.settings[name]][0] for name in ("kit_a", "kit_b")])
    tournaments = modules.load("firmware.storage.tournaments").SavedTournaments(table.hardware.files, ledger)
    for tournament in tournaments.tonight():
        yield from tournament.lines()


def _lines(played: "Played | None") -> "Iterable[str]":
    """As `oonpire export` writes a match. One that never began is left out."""
    if played is None:
        return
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
