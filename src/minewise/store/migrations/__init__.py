"""Alembic migrations. Each file in `versions` is named `v<revision>_<what it does>.py`."""

from pathlib import Path

from sqlalchemy import Connection

_FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Oldest first. Read from the file names, so that an ordinary start need not load Alembic."""
    return sorted(path.name[1:].partition("_")[0] for path in _FOLDER.glob("versions/v*.py"))


def upgrade(connection: Connection) -> None:
    """Bring the database up to date, inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
