"""A throwaway PostgreSQL cluster, reached only through a socket in its own scratch folder."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg

from minewise.store import Store
from minewise.store.tables import metadata


def programs():
    """The folder of the server's programs. Debian keeps them off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: path.parts)
    found = debian[-1] if debian else shutil.which("initdb")
    if not found:
        raise RuntimeError("These tests need PostgreSQL's server: its initdb was not found.")
    return Path(found).resolve().parent


class Cluster:
    def __init__(self, folder, durable):
        self._folder, self._durable, self._names = folder, durable, count()
        self._spare = []
        self._as_user = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            self._as_user |= {"user": "nobody", "extra_groups": []}
        options = ["--username=minewise", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        # A locale that does not sort by bytes, as most real clusters have.
        options += ["--locale=C", "--locale-provider=icu", "--icu-locale=en-u-ka-shifted"]
        self._process = None
        initdb = [programs() / "initdb", *options, "data"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._as_user)

    def start(self):
        settings = ["listen_addresses=", f"unix_socket_directories={self._folder}"]
        settings += [f"fsync={self._durable}"]
        command = [programs() / "postgres", "-D", "data", *(f"--{one}" for one in settings)]
        with (self._folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as_user)
        deadline = time.monotonic() + 60
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(psycopg.OperationalError):
                return self.run("SELECT 1")
            time.sleep(0.02)
        raise RuntimeError((self._folder / "log").read_text())

    def stop(self):
        """As in a crash: nothing is put in order, and the next start recovers from the log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()

    def url(self, name):
        return f"postgresql://minewise@/{name}?host={self._folder}&port=5432"

    def run(self, statement, url=None):
        with psycopg.connect(url or self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, options=""):
        name = f"test{next(self._names)}"
        self.run(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def new_schema(self):
        """As good as a database, and far fewer files."""
        name = f"test{next(self._names)}"
        self.run(f"CREATE SCHEMA {name}")
        return f"{self.url('postgres')}&options=-csearch_path%3D{name}"

    @contextmanager
    def lend(self):
        """Empty tables. Emptying them again is quicker than making new ones."""
        url = self._spare.pop() if self._spare else self.new_schema()
        Store(url).close()
        yield url
        self.run("".join(f"DELETE FROM {one.name};" for one in metadata.sorted_tables[::-1]), url)
        self._spare.append(url)


@contextmanager
def cluster(*, durable=False):
    """Unless it is `durable` it never waits for the disk, which only a power cut would show."""
    # Not under pytest's folder: a socket's path must be short, and its owner must reach it.
    with tempfile.TemporaryDirectory(prefix="minewise-", dir="/tmp") as folder:
        started = Cluster(Path(folder), durable)
        try:
            started.start()
            yield started
        finally:
            started.stop()
