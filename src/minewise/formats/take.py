"""A game made ready to be written: as mouse events that play to the very same figures."""

from collections.abc import Iterator
from heapq import merge
from operator import attrgetter

from minewise.engine import RULE_SETS, Action, Origin, Playback, Pointer, Record, Rules, Step
from minewise.engine.record import PointerKind
from minewise.engine.size import check_sides
from minewise.errors import MinewiseError
from minewise.figures import game_figures
from minewise.figures.clicks import counted_steps, stray_clicks
from minewise.formats import dates
from minewise.formats.boards import LONGEST_SIDE
from minewise.formats.names import safe_name
from minewise.formats.tape import LONGEST_MS, MOST_POINTERS, Tape

PROGRAM = "minewise"

_BUTTONS: dict[Action, tuple[PointerKind, ...]] = {
    "open": ("lc", "lr"),
    "flag": ("rc", "rr"),
    "chord": ("lc", "rc", "rr", "lr"),
}
_TIME = attrgetter("ms")


class Take:
    """The game up to its first result. Its `player` is safe in a line or before a zero byte."""

    def __init__(self, record: Record, player: str | None, played_at: int | None) -> None:
        if not _plays_like(record.setup.rules, RULE_SETS["classic"]):
            raise MinewiseError("unwritable-rules", rules=record.setup.rules.name)
        playback = Playback(record)
        self.record, self.layout = record, playback.layout
        check_sides(self.layout.width, self.layout.height, LONGEST_SIDE)
        moves = _moves(record, playback)
        self.status = playback.game.status
        if self.status == "ready":
            raise MinewiseError("nothing-opened")
        if playback.result and not playback.game.over and record.origin is None:
            raise MinewiseError("mine-has-moved")
        self.figures = game_figures(record)
        self.track = record.track if self._track_is_whole() else _mime(record, moves, playback.ms)
        if len(self.track) > MOST_POINTERS or self.track[-1].ms - self.track[0].ms > LONGEST_MS:
            raise MinewiseError("too-long-to-write")
        origin = record.origin or Origin("")
        self.player = safe_name(origin.player if player is None else player)
        self.played_at = dates.from_unix(played_at or origin.played_at or 0)

    def scaled(self, cell_px: int) -> Iterator[Pointer]:
        own = self.record.cell_px
        for ms, kind, x, y in self.track:
            yield Pointer(ms, kind, x * cell_px // own, y * cell_px // own)

    def _track_is_whole(self) -> bool:
        """Whether its buttons make the record's moves, with no setting that a file would lose."""
        if self.record.origin is None or not self.record.track:
            return False
        tape = Tape(self.layout, self.record.cell_px)
        for pointer in self.record.track:
            tape.add(*pointer)
        return tape.record(self.record.origin).events == self.record.events


def _plays_like(one: Rules, other: Rules) -> bool:
    play = attrgetter("cascade", "mine_loses", "claims", "chords", "goal")
    return bool(play(one) == play(other))


def _moves(record: Record, playback: Playback) -> list[Step]:
    moves = []
    for step in counted_steps(record, playback):
        moves.append(step)
        # A false start counts for nothing, but not every program forgets it.
        if record.origin is None and playback.game.status == "ready" and not playback.game.flags:
            moves.clear()
    return moves


def _mime(record: Record, moves: list[Step], end_ms: int) -> list[Pointer]:
    """Make up the buttons for every click, along what there is of the pointer's path."""
    px = record.cell_px
    path = [one._replace(kind="mv") for one in record.track if one.ms <= end_ms]
    strays = [
        Pointer(ms, kind, -1, -1)
        for ms, action in stray_clicks(record, end_ms)
        for kind in _BUTTONS[action]
    ]
    clicks = [
        Pointer(ms, kind, column * px + px // 2, row * px + px // 2)
        for action, (row, column), ms, *_ in moves
        for kind in _BUTTONS[action]
    ]
    track: list[Pointer] = []
    for pointer in merge(sorted(path, key=_TIME), strays, clicks, key=_TIME):
        if pointer.kind != "mv" and track:
            _, _, x, y = track[-1]
            if (x // px, y // px) == (pointer.x // px, pointer.y // px):
                pointer = pointer._replace(x=x, y=y)  # It is on the cell already.
        track.append(pointer)
    if track[-1].ms < end_ms:  # The time of an unfinished game runs to its last event.
        track.append(track[-1]._replace(ms=end_ms, kind="mv"))
    return track
