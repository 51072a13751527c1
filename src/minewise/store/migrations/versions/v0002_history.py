"""Tracks, imported games, figures, and the shelves and sums behind history and statistics."""

import time
from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
_NEW_COLUMNS = {
    "cell_px": sa.Integer,
    "origin": sa.JSON,
    "source": sa.Text,
    "setup": sa.Text,
    "outcome": sa.Text,
    "flagless": sa.Boolean,
    "played_at": sa.BigInteger,
    "figured": sa.Boolean,
    "bbbv": sa.Integer,
    "bbbv_solved": sa.Integer,
    "bbbv_per_second": sa.Double,
    "left_clicks": sa.Integer,
    "right_clicks": sa.Integer,
    "chord_clicks": sa.Integer,
    "ioe": sa.Double,
    "correctness": sa.Double,
    "mistakes": sa.Integer,
}

# Figures need the engine of the day, so they are left for the program to work out.
_FILE_GAMES = """
    UPDATE games SET
        cell_px = 16,
        source = 'played',
        setup = size || ' ' || rules || ' ' || boards
            || COALESCE(' ' || CAST(difficulty AS TEXT), ''),
        outcome = CASE
            WHEN won THEN 'won'
            WHEN NOT won THEN 'lost'
            WHEN event_count = 0 THEN NULL
            WHEN EXISTS (
                SELECT 1 FROM events WHERE game_id = games.id
                AND (kind = 'open' OR kind = 'flag' AND games.rules = 'survey')
            ) AND board IS NOT NULL THEN 'playing'
            ELSE 'ready'
        END,
        flagless = FALSE,
        played_at = COALESCE(ended_at, created_at),
        figured = CASE WHEN won IS NOT NULL THEN FALSE END
"""


def upgrade() -> None:
    for name, kind in _NEW_COLUMNS.items():
        op.add_column("games", sa.Column(name, kind))
    op.drop_index("games_by_rank")
    op.execute(_FILE_GAMES)
    _index_games()
    op.create_table(
        "tracks",
        sa.Column("game_id", _ID, sa.ForeignKey("games.id", name="tracks_game"), primary_key=True),
        sa.Column("total", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("points", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "streaks",
        sa.Column("setup", sa.Text, primary_key=True),
        sa.Column("latest", sa.Integer, nullable=False),
        sa.Column("longest", sa.Integer, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
    )
    tallies = op.create_table(
        "tallies",
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("setup", sa.Text, primary_key=True),
        sa.Column("month", sa.Text, primary_key=True),
        sa.Column("outcome", sa.Text, primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.Column("mistakes", sa.Integer, nullable=False),
        sa.Column("timed", sa.Integer, nullable=False),
        sa.Column("timed_ms", sa.BigInteger, nullable=False),
        sa.Column("timed_bbbv", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.bulk_insert(tallies, _first_tallies())


def _index_games() -> None:
    ranked, mistaken = sa.text("outcome = 'won' AND marks = ''"), sa.text("mistakes > 0")
    for name, columns, only in [
        ("games_by_shelf", "source setup outcome flagless played_at id", None),
        ("games_by_end", "figured ended_at", None),
        ("games_by_time", "setup flagless errors elapsed_ms ended_at", ranked),
        ("games_by_speed", "setup flagless bbbv_per_second", ranked),
        ("games_by_mistake", "source played_at", mistaken),
    ]:
        op.create_index(name, "games", columns.split(), sqlite_where=only, postgresql_where=only)


def _first_tallies() -> list[dict[str, object]]:
    games: Counter[tuple[str, str, str]] = Counter()
    elapsed_ms: Counter[tuple[str, str, str]] = Counter()
    filed = "SELECT setup, played_at, outcome, elapsed_ms FROM games WHERE outcome IS NOT NULL"
    for setup, played_at, outcome, ms in op.get_bind().execute(sa.text(filed)):
        key = setup, time.strftime("%Y-%m", time.gmtime(played_at // 1000)), outcome
        games[key] += 1
        elapsed_ms[key] += ms or 0
    return [
        dict(zip(("setup", "month", "outcome"), key, strict=True))
        | {"source": "played", "games": games[key], "elapsed_ms": elapsed_ms[key]}
        | dict.fromkeys(("mistakes", "timed", "timed_ms", "timed_bbbv"), 0)
        for key in games
    ]
