"""Many players in one database: whose each game is, their names, daily boards and rankings."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("games", sa.Column("player", sa.Text, nullable=False, server_default=""))
    op.add_column("games", sa.Column("zero_at", sa.BigInteger))
    _index_games()
    _key_by_player("tallies", sqlite_with_rowid=False)
    _key_by_player("streaks")
    _key_by_player("settings")
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("recovery_hash", sa.Text),
        sa.UniqueConstraint("recovery_hash", name="players_recovery"),
    )
    op.create_table(
        "devices",
        sa.Column("token_hash", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, nullable=False),
    )
    op.create_index("devices_by_player", "devices", ["player"])
    op.create_table(
        "names",
        sa.Column("folded", sa.Text, primary_key=True),
        sa.Column("player", sa.Text),
        sa.UniqueConstraint("player", name="names_player"),
    )
    op.create_table(
        "join_codes",
        sa.Column("code_hash", sa.Text, primary_key=True),
        sa.Column("player", sa.Text),
        sa.UniqueConstraint("player", name="join_codes_player"),
    )
    op.create_table(
        "dailies",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("made_by", sa.Text),
    )
    op.create_table("spent_tries", sa.Column("game_id", _ID, primary_key=True))
    op.create_table(
        "rankings",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("contest", sa.Text, primary_key=True),
        sa.Column("game_id", _ID, nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
    )
    op.create_index("rankings_by_time", "rankings", ["contest", "elapsed_ms", "ended_at"])


def _index_games() -> None:
    ranked, mistaken = sa.text("outcome = 'won' AND marks = ''"), sa.text("mistakes > 0")
    for name, columns, only in [
        ("games_by_shelf", "player source setup outcome flagless played_at id", None),
        ("games_by_end", "player figured ended_at", None),
        ("games_by_time", "player setup flagless errors elapsed_ms ended_at", ranked),
        ("games_by_speed", "player setup flagless bbbv_per_second", ranked),
        ("games_by_mistake", "player source played_at", mistaken),
    ]:
        op.drop_index(name)
        op.create_index(name, "games", columns.split(), sqlite_where=only, postgresql_where=only)
    op.create_index("games_by_player", "games", ["player", "id"])


def _key_by_player(name: str, **options: bool) -> None:
    """SQLite cannot change a table's key, so the table is made again."""
    old = sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())
    op.create_table(
        f"new_{name}",
        sa.Column("player", sa.Text, nullable=False),
        *(sa.Column(column.name, column.type, nullable=False) for column in old.c),
        sa.PrimaryKeyConstraint("player", *old.primary_key.columns.keys(), name=f"{name}_key"),
        if_not_exists=None,
        **options,
    )
    op.execute(f"INSERT INTO new_{name} SELECT '', {name}.* FROM {name}")
    op.drop_table(name)
    op.rename_table(f"new_{name}", name)
