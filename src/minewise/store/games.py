"""One game in the database: its record, its result and its figures."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, select

from minewise.coaching import SUMMARY_VERSION, Summary
from minewise.engine import Event, Layout, Origin, Playback, Pointer, Record, Result, Status
from minewise.errors import MinewiseError, quoted
from minewise.store import aggregates
from minewise.store.abandoned import next_beginning
from minewise.store.database import event_rows
from minewise.store.filters import setup_key, setup_of, source_of
from minewise.store.scope import LOCAL
from minewise.store.tables import GAME_PARTS, events, games, summaries, tallies, tracks
from minewise.store.tracks import pack, unpack

if TYPE_CHECKING:
    from minewise.figures import GameFigures

MAX_POINTERS = 250_000
"""A track that is sent in batches stops growing here: over an hour of a moving pointer."""
LAST_MOMENT = 32_503_680_000_000
"""The year 3000. Dates are kept between 1970 and this, which every system can write."""

# Built once: these run on every move, or on a game's first and last.
_THIS_GAME = games.c.id == bindparam("game_id")
_PROGRESS = games.c["player", "event_count", "zero_at", "alive_ms", "board", "outcome", "won"]
_READ_PROGRESS = select(*_PROGRESS).where(_THIS_GAME)
_HOLD_PROGRESS = _READ_PROGRESS.with_for_update()  # `Database.append` takes no other lock.
_READ_EVENTS = (
    select(*events.c["kind", "ms", "row", "column", "key"])
    .where(events.c.game_id == bindparam("game_id"), events.c.number >= bindparam("first"))
    .order_by(events.c.number)
)
_READ_GAME = select(games).where(_THIS_GAME)
_UPDATE_GAME = games.update().where(_THIS_GAME)
_INSERT_GAME = games.insert()
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


class Dates(NamedTuple):
    """Unix milliseconds."""

    created_at: int
    ended_at: int | None


class FullDates(NamedTuple):
    """`Dates`, and when the player opened the game's first cell, if that is known."""

    created_at: int
    ended_at: int | None
    begun_at: int | None = None
    played_at: int | None = None
    """What the clock read when a game in play began, if that is before `begun_at`, which is kept
    later than the player's earlier games."""


@dataclass(frozen=True)
class Figures:
    """The columns that keep a finished game's `GameFigures`, so that history needs no replay.
    They are None until they have been worked out."""

    bbbv: int | None = None
    bbbv_solved: int | None = None
    bbbv_per_second: float | None = None
    left_clicks: int | None = None
    right_clicks: int | None = None
    chord_clicks: int | None = None
    ioe: float | None = None
    correctness: float | None = None
    flagless: bool = False
    mistakes: int | None = None
    cause: Literal["mistake", "luck"] | None = None

    @classmethod
    def keeping(
        cls, figures: "GameFigures", mistakes: int, cause: Literal["mistake", "luck"] | None
    ) -> "Figures":
        """Return those of a game's figures that are stored, with its review's findings."""
        facts: dict[str, Any] = vars(figures) | {"mistakes": mistakes, "cause": cause}
        return Figures(*(facts[one.name.removesuffix("_clicks")] for one in fields(Figures)))


class StoredGame:
    """One game, for the length of a transaction. Raises `unknown-game` if the player lacks it."""

    def __init__(
        self, connection: Connection, game_id: str, player: str = LOCAL, *, write: bool = False
    ) -> None:
        progress = _progress(connection, game_id, _HOLD_PROGRESS if write else _READ_PROGRESS)
        if progress is None or progress.player != player:
            raise MinewiseError("unknown-game", value=quoted(game_id))
        self.connection, self._id = connection, game_id
        self.event_count: int = progress.event_count
        self.zero_at: int | None = progress.zero_at
        """While a server's clock times it, the Unix millisecond at which that clock read zero."""
        self.alive_ms: int | None = progress.alive_ms
        """The game's clock at its front end's last heartbeat."""
        self.safe_left: int | None = None
        """For `save` to keep, in a game that a server holds: the safe cells that are hidden."""
        self._board, self._outcome = progress.board, progress.outcome
        self.ended = progress.won is not None

    @classmethod
    def add(
        cls,
        connection: Connection,
        record: Record,
        result: Result | None,
        dates: Dates | FullDates | None,
        player: str = LOCAL,
        zero_at: int | None = None,
        *,
        packed_track: bytes | None = None,
    ) -> bool:
        """Store a new game. Returns False, and stores nothing, if its id is in use.

        Pass a long track as `packed_track`, so that it is not packed while the write lock is held.
        """
        if connection.execute(_READ_PROGRESS, {"game_id": record.id}).first():
            return False
        setup, origin = record.setup, record.origin
        row = {
            "id": record.id,
            "player": player,
            "created_at": dates.created_at if dates else _now_ms(),
            "size": str(setup.size),
            "rules": setup.rules.name,
            "boards": setup.boards,
            "difficulty": setup.difficulty,
            "seed": None if record.seed is None else str(record.seed),
            "known_layout": record.known_layout,
            "event_count": 0,
            "cell_px": record.cell_px,
            "origin": origin and asdict(origin) | {"raw_player": origin.raw_player.hex()},
            "setup": setup_key(setup),
            "flagless": False,
        }
        connection.execute(_INSERT_GAME, row)
        stored = cls(connection, record.id, player)
        stored.zero_at = zero_at
        stored.save(record, result, dates and dates.ended_at, brought=dates and FullDates(*dates))
        stored._add_batch(record.track, 0, packed_track)
        return True

    def load(self, *, with_track: bool = False) -> Record:
        """Return the game's record."""
        game = self._row()
        board = game["board"]
        return Record(
            id=game["id"],
            setup=setup_of(game["setup"]),
            layout=board and replace(Layout.from_id(board), made_by=game["made_by"]),
            seed=None if game["seed"] is None else int(game["seed"]),
            known_layout=game["known_layout"],
            events=self.events_from(0),
            track=self.track() if with_track else [],
            cell_px=game["cell_px"],
            origin=_origin_of(game["origin"]),
        )

    def events_from(self, first: int) -> list[Event]:
        """Return the game's events from the one with this index on."""
        rows = self.connection.execute(_READ_EVENTS, {"game_id": self._id, "first": first})
        return [
            Event(kind, ms, None if row is None else (row, column), key)
            for kind, ms, row, column, key in rows
        ]

    def dates(self) -> Dates:
        """Return when the game was dealt, and when it ended."""
        return Dates(*self.full_dates()[:2])

    def full_dates(self) -> FullDates:
        """Return when the game was dealt, ended and begun."""
        game = self._row()
        begun_at, played_at = game["begun_at"], game["played_at"]
        is_earlier = game["outcome"] == "playing" and begun_at is not None and played_at < begun_at
        return FullDates(
            game["created_at"], game["ended_at"], begun_at, played_at if is_earlier else None
        )

    def save(
        self,
        record: Record,
        result: Result | None,
        ended_at: int | None = None,
        *,
        status: Status | None = None,
        brought: FullDates | None = None,
    ) -> None:
        """Store the events that the record has gained, and its result if it has just ended.

        Only a fair game's layout is ever rewritten. Giving the game's `status` spares a replay.
        `ended_at` is the time of the last event, by default now. A game that was played elsewhere
        has `brought` its dates with it.
        """
        gained = record.events[self.event_count :]
        if rows := event_rows(self._id, self.event_count, gained):
            # Straight to the driver, as an import holds the write lock for thousands of rows.
            mark = "?" if self.connection.dialect.paramstyle == "qmark" else "%s"
            marks = ", ".join([mark] * len(events.c))
            self.connection.exec_driver_sql(f"INSERT INTO events VALUES ({marks})", rows)
        self.event_count = len(record.events)
        changes: dict[str, object] = {"event_count": self.event_count, "zero_at": self.zero_at}
        if self.safe_left is not None:
            changes["safe_left"] = self.safe_left
        if record.layout and record.layout.id != self._board:
            changes |= {"board": record.layout.id, "made_by": record.layout.made_by}
        at = _now_ms() if ended_at is None else ended_at
        if self.ended:
            self._update(changes)
        elif result:
            self._end(record, result, at, brought, changes)
        elif (gained or record.origin) and self._outcome != "playing":
            self._begin(record, status, at, brought, changes)
        else:
            self._update(changes)

    def drop_events_from(self, first: int) -> None:
        """Delete the pauses at the end of a game, so that `save` can put moves in their place."""
        dropped = events.c.game_id == self._id, events.c.number >= first
        self.connection.execute(events.delete().where(*dropped))
        self._update({"alive_ms": None})
        self.event_count, self.alive_ms = first, None

    def keep_figures(self, figures: Figures, summary: Summary | None = None) -> None:
        """Store the game's figures and summary, with the version of the review that gave them.

        Empty figures mean that it could not be judged: it keeps any old ones, and is not tried
        again.
        """
        game = self._row()
        changes: dict[str, object] = {"figured": True, "judge_version": review_version()}
        if figures != Figures():
            changes |= asdict(figures)
            changes["outcome"] = changes.pop("cause") or ("won" if game["won"] else "lost")
        self._refile(game, changes)
        if summary is not None:
            row = {"game_id": self._id, "version": SUMMARY_VERSION, "packed": summary.to_bytes()}
            self.connection.execute(summaries.delete().filter_by(game_id=self._id))
            self.connection.execute(summaries.insert(), row)

    def track(self) -> list[Pointer]:
        """Return the game's pointer positions, in order of time."""
        batches = select(tracks.c.points).where(tracks.c.game_id == self._id)
        packed = self.connection.scalars(batches.order_by(tracks.c.total))
        return sorted((one for batch in packed for one in unpack(batch)), key=attrgetter("ms"))

    def add_track(self, pointers: Sequence[Pointer]) -> None:
        """Add a batch of pointer positions, unless it repeats the last one, as a retry does."""
        batches = select(tracks.c.total, tracks.c.points).where(tracks.c.game_id == self._id)
        last = self.connection.execute(batches.order_by(tracks.c.total.desc()).limit(1)).first()
        total, packed = last or (0, b"")
        if pointers and pack(pointers) != packed:
            self._add_batch(pointers[: max(MAX_POINTERS - total, 0)], total)

    def _add_batch(
        self, pointers: Sequence[Pointer], before: int, packed: bytes | None = None
    ) -> None:
        if pointers:
            batch = {
                "game_id": self._id,
                "total": before + len(pointers),
                "points": packed or pack(pointers),
            }
            self.connection.execute(tracks.insert(), batch)

    def _begin(
        self,
        record: Record,
        status: Status | None,
        at: int,
        brought: FullDates | None,
        changes: dict[str, object],
    ) -> None:
        game = self._row()
        if status is None and record.layout:
            playback = Playback(record)  # Only as far as the start: the write lock is held.
            status = next((now for _ in playback if (now := playback.game.status) != "ready"), None)
        is_begun = status not in (None, "ready")
        begun_at = self._beginning(game, record, at, brought) if is_begun else None
        if brought and brought.played_at is not None:
            at = min(at, brought.played_at)
        changes |= {
            "source": source_of(record, None),
            "outcome": "playing" if is_begun else "ready",
            "begun_at": begun_at,
            "played_at": min(begun_at, at) if begun_at else game["created_at"],
        }
        self._refile(game, changes)

    def _end(
        self,
        record: Record,
        result: Result,
        at: int,
        brought: FullDates | None,
        changes: dict[str, object],
    ) -> None:
        game = self._row()
        stated = record.origin and record.origin.played_at
        changes |= {
            "known_layout": record.known_layout,
            "begun_at": self._beginning(game, record, at, brought),
            "ended_at": at,
            "won": result.won,
            "elapsed_ms": result.elapsed_ms,
            "errors": result.errors,
            "marks": ",".join(result.marks),
            "source": source_of(record, result),
            "outcome": "won" if result.won else "lost",
            "played_at": stated if stated and 0 < stated < LAST_MOMENT else at,
            "figured": False,
        }
        self._refile(game, changes)
        self.ended = True

    def _beginning(
        self, game: Mapping[Any, Any], record: Record, at: int, brought: FullDates | None
    ) -> int | None:
        """Return when the player began a game that has an open cell. None for a recording."""
        known: int | None = game["begun_at"]
        if known is None and brought:
            known = brought.begun_at
        if known is not None or record.origin:
            return known
        if brought:
            return brought.created_at
        return next_beginning(self.connection, game["player"], at)

    def _refile(self, before: Mapping[Any, Any], changes: Mapping[str, object]) -> None:
        after = {**before, **changes}
        self._update(changes)
        aggregates.recount(self.connection, before, after)
        self._outcome = after["outcome"]

    def _update(self, changes: Mapping[str, object]) -> None:
        self.connection.execute(_UPDATE_GAME, {"game_id": self._id, **changes})

    def _row(self) -> Mapping[Any, Any]:
        return self.connection.execute(_READ_GAME, {"game_id": self._id}).mappings().one()


def review_version() -> int:
    """Return the version of what this release stores of a review. One review gives both the
    verdicts and the summary, and this rises with the version of either."""
    from minewise.reviews import JUDGE_VERSION  # It loads the solver, which a start does without.

    return JUDGE_VERSION + SUMMARY_VERSION


def delete_games(connection: Connection, player: str) -> None:
    """Delete all of a player's games, with their parts and their running sums."""
    theirs = select(games.c.id).filter_by(player=player)
    for part in GAME_PARTS:
        connection.execute(part.delete().where(part.c.game_id.in_(theirs)))
    for table in (games, tallies):
        connection.execute(table.delete().filter_by(player=player))


def owner_of(connection: Connection, game_id: str) -> str | None:
    """Return the player of a finished game, or None if it is unknown or still in play."""
    progress = _progress(connection, game_id, _READ_PROGRESS)
    return progress.player if progress and progress.won is not None else None


def _progress(connection: Connection, game_id: str, query: Select[Any]) -> Row[Any] | None:
    if not _ID.fullmatch(game_id):
        return None
    return connection.execute(query, {"game_id": game_id}).first()


def _origin_of(kept: dict[str, Any] | None) -> Origin | None:
    if kept is None:
        return None
    return replace(Origin(**kept), raw_player=bytes.fromhex(kept["raw_player"]))


def _now_ms() -> int:
    return time.time_ns() // 1_000_000
