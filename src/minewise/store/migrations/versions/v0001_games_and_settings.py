"""Games, their events, and settings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("size", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("boards", sa.Text, nullable=False),
        sa.Column("difficulty", sa.Integer),
        sa.Column("seed", sa.Text),
        sa.Column("board", sa.Text),
        sa.Column("made_by", sa.Text),
        sa.Column("known_layout", sa.Boolean, nullable=False),
        sa.Column("event_count", sa.Integer, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("won", sa.Boolean),
        sa.Column("elapsed_ms", sa.BigInteger),
        sa.Column("errors", sa.Integer),
        sa.Column("marks", sa.Text),
    )
    op.create_index(
        "games_by_rank",
        "games",
        ["won", "marks", "size", "rules", "boards", "difficulty", "errors", "elapsed_ms"],
    )
    op.create_table(
        "events",
        sa.Column("game_id", _ID, sa.ForeignKey("games.id", name="events_game"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("ms", sa.BigInteger, nullable=False),
        sa.Column("row", sa.Integer),
        sa.Column("column", sa.Integer),
        sa.Column("key", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "settings",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
    )
