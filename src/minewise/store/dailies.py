"""A server's daily boards, and each player's one try at them."""

from dataclasses import replace

from sqlalchemy import Connection, select

from minewise.days import Daily
from minewise.engine import Layout, Record
from minewise.errors import MinewiseError
from minewise.store.games import StoredGame
from minewise.store.scope import Scope
from minewise.store.tables import dailies, spent_tries


class Dailies:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def board(self, daily: Daily) -> Layout | None:
        with self._scope.transaction() as connection:
            return _board(connection, daily)

    def offer_board(self, daily: Daily, layout: Layout) -> Layout:
        """The day's board: this one, unless another server's came first."""
        with self._scope.database.transaction(write=True, player=daily.key) as connection:
            if kept := _board(connection, daily):
                return kept
            row = {"key": daily.key, "board": layout.id, "made_by": layout.made_by}
            connection.execute(dailies.insert(), row)
            return layout

    def add_try(self, record: Record) -> None:
        """Nothing changes if the player has it already."""
        with self._scope.transaction(write=True) as connection:
            if _is_spent(connection, record.id):
                raise MinewiseError("daily-spent")
            StoredGame.add(connection, record, None, None, self._scope.player)

    def is_spent(self, daily: Daily) -> bool:
        """Whether the player had a try, and has deleted it."""
        with self._scope.transaction() as connection:
            return _is_spent(connection, daily.game_id(self._scope.player))


def _board(connection: Connection, daily: Daily) -> Layout | None:
    row = connection.execute(select(dailies).filter_by(key=daily.key)).first()
    return replace(Layout.from_id(row.board), made_by=row.made_by) if row else None


def _is_spent(connection: Connection, game_id: str) -> bool:
    return connection.execute(select(spent_tries).filter_by(game_id=game_id)).first() is not None
