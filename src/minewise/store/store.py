"""What is kept, in the engine's terms: records of games, best results and settings."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from minewise.engine import Event, Layout, Record, Result, Setup
from minewise.errors import MinewiseError, quoted
from minewise.store.database import Database, default_path
from minewise.store.tables import events, games, settings

# Built once: these run on every move.
_THIS_GAME = games.c.id == bindparam("game_id")
_READ_PROGRESS = select(games.c.event_count, games.c.board, games.c.ended_at.is_not(None)).where(
    _THIS_GAME
)
_UPDATE_GAME = games.update().where(_THIS_GAME)
_INSERT_EVENTS = events.insert()


@dataclass(frozen=True)
class Best:
    """The record for one setup."""

    game_id: str
    setup: Setup
    elapsed_ms: int
    errors: int
    ended_at: int
    """Unix milliseconds."""


class StoredGame:
    """One game, for the length of a transaction."""

    def __init__(self, connection: Connection, game_id: str) -> None:
        progress = connection.execute(_READ_PROGRESS, {"game_id": game_id}).first()
        if progress is None:
            raise MinewiseError("unknown-game", value=quoted(game_id))
        self._connection, self._id = connection, game_id
        self.event_count: int
        self.event_count, self._board, self._ended = progress

    def load(self) -> Record:
        game = self._connection.execute(select(games).where(games.c.id == self._id)).one()
        rows = self._connection.execute(
            select(events.c.kind, events.c.ms, events.c.row, events.c.column, events.c.key)
            .where(events.c.game_id == self._id)
            .order_by(events.c.number)
        )
        return Record(
            id=game.id,
            setup=Setup.choose(game.size, game.rules, game.boards, game.difficulty),
            layout=game.board and replace(Layout.from_id(game.board), made_by=game.made_by),
            seed=None if game.seed is None else int(game.seed),
            known_layout=game.known_layout,
            events=[
                Event(kind, ms, None if row is None else (row, column), key)
                for kind, ms, row, column, key in rows
            ],
        )

    def save(self, record: Record, result: Result | None) -> None:
        """Add what the record has gained. Only a fair game's layout is ever rewritten."""
        new_events = [
            {
                "game_id": self._id,
                "number": number,
                "kind": event.kind,
                "ms": event.ms,
                "row": event.cell and event.cell[0],
                "column": event.cell and event.cell[1],
                "key": event.key,
            }
            for number, event in enumerate(record.events[self.event_count :], self.event_count)
        ]
        if new_events:
            self._connection.execute(_INSERT_EVENTS, new_events)
        changes: dict[str, object] = {"game_id": self._id, "event_count": len(record.events)}
        if record.layout and record.layout.id != self._board:
            changes |= {"board": record.layout.id, "made_by": record.layout.made_by}
        if result and not self._ended:
            changes |= {
                "ended_at": _now_ms(),
                "won": result.won,
                "elapsed_ms": result.elapsed_ms,
                "errors": result.errors,
                "marks": ",".join(result.marks),
            }
        self._connection.execute(_UPDATE_GAME, changes)
        self.event_count = len(record.events)


class Store:
    """Safe to share between threads, and to open from several processes at once."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path or default_path())

    def close(self) -> None:
        self._database.close()

    def add_game(self, record: Record, result: Result | None) -> None:
        setup = record.setup
        row = {
            "id": record.id,
            "created_at": _now_ms(),
            "size": str(setup.size),
            "rules": setup.rules.name,
            "boards": setup.boards,
            "difficulty": setup.difficulty,
            "seed": None if record.seed is None else str(record.seed),
            "known_layout": record.known_layout,
            "event_count": 0,
        }
        with self._database.transaction(write=True) as connection:
            connection.execute(games.insert(), row)
            StoredGame(connection, record.id).save(record, result)

    @contextmanager
    def game(self, game_id: str, *, write: bool = False) -> Iterator[StoredGame]:
        with self._database.transaction(write=write) as connection:
            yield StoredGame(connection, game_id)

    def bests(self) -> list[Best]:
        """For each setup, the unmarked win with the fewest errors, then the shortest time."""
        setup = (games.c.size, games.c.rules, games.c.boards, games.c.difficulty)
        merit = (games.c.errors, games.c.elapsed_ms, games.c.ended_at)
        place = func.row_number().over(partition_by=setup, order_by=merit).label("place")
        wins = select(games.c.id, *setup, *merit, place).where(games.c.won, games.c.marks == "")
        ranked = wins.subquery()
        with self._database.transaction() as connection:
            rows = connection.execute(select(ranked).where(ranked.c.place == 1)).all()
        return [
            Best(
                game_id=row.id,
                setup=Setup.choose(row.size, row.rules, row.boards, row.difficulty),
                elapsed_ms=row.elapsed_ms,
                errors=row.errors,
                ended_at=row.ended_at,
            )
            for row in rows
        ]

    def settings(self) -> dict[str, Any]:
        with self._database.transaction() as connection:
            return {row.name: row.value for row in connection.execute(select(settings))}

    def change_settings(self, changes: Mapping[str, object]) -> None:
        with self._database.transaction(write=True) as connection:
            for name, value in changes.items():
                connection.execute(settings.delete().where(settings.c.name == name))
                connection.execute(settings.insert(), {"name": name, "value": value})


def _now_ms() -> int:
    return time.time_ns() // 1_000_000
