"""What is kept, in the engine's terms: records of games, their history, and settings."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import select

from minewise.engine import Pointer, Record, Result
from minewise.store.database import Database, default_path
from minewise.store.games import Dates, StoredGame
from minewise.store.history import History
from minewise.store.statistics import Best, Statistics
from minewise.store.tables import games, settings

_IDS_AT_ONCE = 500


class Store:
    """Safe to share between threads, and to open from several processes at once."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path or default_path())
        self.history = History(self._database)
        self.statistics = Statistics(self._database)

    def close(self) -> None:
        self._database.close()

    def add_game(self, record: Record, result: Result | None, dates: Dates | None = None) -> bool:
        """Store all of the game or none of it. False if one with its id is there already."""
        with self._database.transaction(write=True) as connection:
            return StoredGame.add(connection, record, result, dates)

    @contextmanager
    def game(self, game_id: str, *, write: bool = False) -> Iterator[StoredGame]:
        with self._database.transaction(write=write) as connection:
            yield StoredGame(connection, game_id)

    def record(self, game_id: str) -> Record:
        """All that is kept of a game, its track included."""
        with self.game(game_id) as stored:
            return stored.load(with_track=True)

    def game_ids(self) -> Iterator[str]:
        """Of every game. No transaction stays open between them."""
        after = ""
        query = select(games.c.id).order_by(games.c.id).limit(_IDS_AT_ONCE)
        while True:
            with self._database.transaction() as connection:
                ids = connection.scalars(query.where(games.c.id > after)).all()
            if not ids:
                return
            yield from ids
            after = ids[-1]

    def add_track(self, game_id: str, pointers: Sequence[Pointer]) -> None:
        with self.game(game_id, write=True) as stored:
            stored.add_track(pointers)

    def track(self, game_id: str) -> list[Pointer]:
        with self.game(game_id) as stored:
            return stored.track()

    def bests(self) -> list[Best]:
        """For each setup, the unmarked win with the fewest errors, then the shortest time."""
        return self.statistics.bests()

    def settings(self) -> dict[str, Any]:
        with self._database.transaction() as connection:
            return {row.name: row.value for row in connection.execute(select(settings))}

    def change_settings(self, changes: Mapping[str, object]) -> None:
        with self._database.transaction(write=True) as connection:
            for name, value in changes.items():
                connection.execute(settings.delete().where(settings.c.name == name))
                connection.execute(settings.insert(), {"name": name, "value": value})
