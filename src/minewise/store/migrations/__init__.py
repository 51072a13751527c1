"""Alembic migrations. Each file in `versions` is named `v<revision>_<what it does>.py`."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, inspect

from minewise.store.tables import metadata

_FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Oldest first. Read from the file names, so that an ordinary start need not load Alembic."""
    return sorted(path.name[1:].partition("_")[0] for path in _FOLDER.glob("versions/v*.py"))


def upgrade(connection: Connection) -> None:
    """Bring the database up to date, inside the caller's transaction."""
    if inspect(connection).get_table_names():
        migrate(connection)
        return
    # An empty one is made as it is today, which takes a fraction of the time.
    metadata.create_all(connection, checkfirst=False)
    version = Table(
        "alembic_version",
        MetaData(),
        Column("version_num", String(32), nullable=False),
        PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
    )
    version.create(connection)
    connection.execute(version.insert(), {"version_num": revisions()[-1]})


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
