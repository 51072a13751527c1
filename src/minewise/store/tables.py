"""The schema as it is today. Changing it takes a migration in `migrations/versions`."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", BigInteger, nullable=False),  # Unix milliseconds
    Column("size", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("boards", Text, nullable=False),
    Column("difficulty", Integer),
    Column("seed", Text),  # Text, as a seed need not fit a signed 64-bit column.
    Column("board", Text),  # The board id, once the mines are laid.
    Column("made_by", Text),  # How a board that needs no guess was found.
    Column("known_layout", Boolean, nullable=False),
    Column("event_count", Integer, nullable=False),
    # The result follows from the events. It is kept so that records need no replay.
    Column("ended_at", BigInteger),
    Column("won", Boolean),
    Column("elapsed_ms", BigInteger),
    Column("errors", Integer),
    Column("marks", Text),  # Comma-separated; empty for a game that can set a record.
    Index(
        "games_by_rank",
        *("won", "marks", "size", "rules", "boards", "difficulty", "errors", "elapsed_ms"),
    ),
)

events = Table(
    "events",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", name="events_game"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("ms", BigInteger, nullable=False),
    Column("row", Integer),
    Column("column", Integer),
    Column("key", Text),
    sqlite_with_rowid=False,
)

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)
