"""Opening the SQLite file without ever harming it, and transactions on it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from minewise.errors import MinewiseError, quoted
from minewise.store import migrations
from minewise.store.tables import metadata

_WAIT_SECONDS = 10
# A check reads the whole file. A larger one would delay every start, so there damage is
# reported when a query meets it.
_LARGEST_CHECKED_BYTES = 50_000_000


def default_path() -> Path:
    home = os.environ.get("MINEWISE_HOME") or platformdirs.user_data_dir("minewise", False)
    return Path(home).expanduser().absolute() / "minewise.db"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # The driver's own transactions leave out schema changes, and begin too late.
            connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None},
        )
        event.listen(self._engine, "connect", _configure)
        with self._reporting():
            path.parent.mkdir(parents=True, exist_ok=True)
            revision = self._inspect()
        if revision != migrations.revisions()[-1]:
            with self.transaction(write=True) as connection:
                migrations.upgrade(connection)

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        """A writer takes its lock first, so no other process can change what it has read."""
        with self._reporting(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    def _inspect(self) -> str | None:
        """The file's revision, or None if it is new. Looks read-only: it may be damaged."""
        size = self.path.stat().st_size if self.path.exists() else 0
        if size == 0:
            return None
        address = f"{self.path.absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True, timeout=_WAIT_SECONDS)) as file:
            file.execute("BEGIN")  # One view of a file that another process may be migrating.
            found = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            tables = {name for (name,) in found}
            if not tables:
                return None
            if "alembic_version" not in tables:
                raise MinewiseError("store-foreign", path=self.path)
            (revision,) = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()
            known = migrations.revisions()
            if revision is not None and revision not in known:
                raise MinewiseError("store-newer", path=self.path, revision=quoted(revision))
            incomplete = revision == known[-1] and not tables >= metadata.tables.keys()
            if revision is None or incomplete:
                raise MinewiseError("store-damaged", path=self.path)
            if size <= _LARGEST_CHECKED_BYTES:
                (verdict,) = file.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise MinewiseError("store-damaged", path=self.path)
            return str(revision)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError, UnicodeDecodeError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            # SQLite quotes a garbled schema in its complaint, which then fails to decode.
            if isinstance(cause, UnicodeDecodeError) or _primary_code(cause) in (
                sqlite3.SQLITE_CORRUPT,
                sqlite3.SQLITE_NOTADB,
            ):
                raise MinewiseError("store-damaged", path=self.path) from error
            reason = getattr(cause, "strerror", None) or cause
            raise MinewiseError("store-unusable", path=self.path, reason=reason) from error


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # With a write-ahead log at NORMAL, a commit survives the death of the process without
    # waiting for the disk. A power cut can lose the last moves, but cannot corrupt the file.
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # Two first starts can meet here, where SQLite does not wait its turn.
            if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")


def _primary_code(error: BaseException | None) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
