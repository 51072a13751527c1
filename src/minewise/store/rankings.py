"""Leaderboards. They are a table of their own, so no game gets onto one by merely being stored."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, exists, func, select, text, true, tuple_

from minewise.errors import MinewiseError, quoted
from minewise.store.database import Database
from minewise.store.tables import join_codes, players, rankings

_ENTER = text(
    "INSERT INTO rankings (player, contest, game_id, elapsed_ms, ended_at)"
    " VALUES (:player, :contest, :game_id, :elapsed_ms, :ended_at)"
    " ON CONFLICT (player, contest) DO UPDATE SET game_id = excluded.game_id,"
    " elapsed_ms = excluded.elapsed_ms, ended_at = excluded.ended_at"
    " WHERE excluded.elapsed_ms < rankings.elapsed_ms"
)
_MERIT = rankings.c["elapsed_ms", "ended_at", "player"]
_NAME = select(players.c.name).where(players.c.id == rankings.c.player).scalar_subquery()


class Win(NamedTuple):
    player: str
    contest: str
    """A daily board's key, or a setup's."""
    game_id: str
    elapsed_ms: int
    ended_at: int


class Place(NamedTuple):
    rank: int
    name: str | None
    win: Win


class Leaderboard(NamedTuple):
    top: list[Place]
    own: Place | None
    players: int


def enter(connection: Connection, win: Win) -> None:
    """It takes the place of the player's earlier entry only if it is faster."""
    connection.execute(_ENTER, win._asdict())


class Rankings:
    def __init__(self, database: Database, *, joined_only: bool = False) -> None:
        self._database = database
        has_joined = exists().where(join_codes.c.player == rankings.c.player)
        self._counted = has_joined if joined_only else true()

    def leaderboard(self, contest: str, player: str, limit: int) -> Leaderboard:
        """Of equal times, the earlier is ahead."""
        entered = rankings.c.contest == contest, self._counted
        rows = select(_NAME, *rankings.c).where(*entered)
        count = select(func.count()).select_from(rankings).where(*entered)
        with self._database.transaction() as connection:
            top = connection.execute(rows.order_by(*_MERIT).limit(limit)).all()
            own = None
            if row := connection.execute(rows.where(rankings.c.player == player)).first():
                ahead = tuple_(*_MERIT) < (row.elapsed_ms, row.ended_at, player)
                own = _place(1 + connection.execute(count.where(ahead)).scalar_one(), row)
            total = connection.execute(count).scalar_one()
        return Leaderboard([_place(*ranked) for ranked in enumerate(top, 1)], own, total)

    def latest(self, limit: int) -> list[tuple[str | None, Win]]:
        """For the operator: the newest entries of all contests, each with its player's name."""
        query = select(_NAME, *rankings.c).order_by(rankings.c.ended_at.desc()).limit(limit)
        with self._database.transaction() as connection:
            return [_place(0, row)[1:] for row in connection.execute(query)]

    def remove(self, game_id: str) -> None:
        """For the operator. The game stays in its player's history."""
        with self._database.transaction(write=True) as connection:
            named = game_id.isascii() and game_id.isprintable()
            entry = rankings.delete().filter_by(game_id=game_id)
            if not (named and connection.execute(entry).rowcount):
                raise MinewiseError("unknown-entry", value=quoted(game_id))


def _place(rank: int, row: Row[Any]) -> Place:
    return Place(rank, row[0], Win._make(row[1:]))
