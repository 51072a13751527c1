import gc
import os
import random
import re
import secrets
import signal
from contextlib import ExitStack, closing

import pytest
from hypothesis import settings

from minewise.app import history, insights, results, reviews
from minewise.hosting.workers import Workers
from minewise.store import Store
from tests.support.club import Club
from tests.support.firefox import start_firefox
from tests.support.postgres import cluster
from tests.support.programs import require
from tests.support.servers import Program, serving
from tests.support.site import built_once, serving_folder

BACKENDS = ["sqlite", "postgres"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, which the programs that tests interrupt would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real data folder, or depend on the machine's language."""
    monkeypatch.setenv("MINEWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def time_to_backfill(monkeypatch):
    """A call reviews games only for a moment, which on a busy machine would leave some waiting."""
    for module in (history, insights, results, reviews):
        monkeypatch.setattr(module, "_BACKFILL_SECONDS", 30)


@pytest.fixture(autouse=True)
def seeds(request, monkeypatch):
    """A board that is dealt with no seed is the same in every run of its test, on any transport."""
    seed = re.sub(r"\[(http|site)]|(?<=\[)(http|site)-", "", request.node.name)
    monkeypatch.setattr(secrets, "randbits", random.Random(seed).getrandbits)
    return seed


def pytest_addoption(parser):
    parser.addoption(
        "--both-transports",
        action="store_true",
        help="Run on the static site even those browser tests that the transport cannot matter to.",
    )
    parser.addoption(
        "--latency",
        type=int,
        default=0,
        metavar="MS",
        help="Delay each call and each answer by up to this long, to find tests that do not wait.",
    )


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full collection walks Dask and every other imported library.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything that the tests need, so there a skip means that the set-up is broken."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing is skipped in CI: {report.longrepr}"
    return report


def pytest_generate_tests(metafunc):
    if "backend" in metafunc.fixturenames and metafunc.definition.get_closest_marker("databases"):
        (backends,) = metafunc.definition.get_closest_marker("databases").args or [BACKENDS]
        metafunc.parametrize("backend", backends)


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture(scope="session")
def postgres():
    require("PostgreSQL")
    with cluster() as started:
        yield started


@pytest.fixture
def new_database(backend, request, tmp_path_factory):
    """Gives the address of one more empty database."""
    if backend == "sqlite":
        yield lambda: tmp_path_factory.mktemp("database") / "minewise.db"
    else:
        with ExitStack() as lent:
            postgres = request.getfixturevalue("postgres")
            yield lambda: lent.enter_context(postgres.lend())


@pytest.fixture
def database(backend, new_database, home):
    return home / "minewise.db" if backend == "sqlite" else new_database()


@pytest.fixture
def store(database):
    with closing(Store(database)) as store:
        yield store


@pytest.fixture
def url(store):
    """The address of a real server on `store`, in this process."""
    with serving(store) as address:
        yield address


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, worker_id):
    """The static site. All tests share it, so one that changes it makes a copy."""
    own = tmp_path_factory.getbasetemp()
    return built_once((own if worker_id == "master" else own.parent) / "site")


@pytest.fixture
def site_url(site_folder):
    """The site's address, under a path, on a plain file server."""
    with serving_folder(site_folder) as server:
        yield server.url


@pytest.fixture
def firefox(monkeypatch):
    require("Firefox")
    require("geckodriver")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with start_firefox() as started:
        yield started


@pytest.fixture(scope="session")
def workers():
    with closing(Workers(2)) as started:
        yield started


@pytest.fixture
def club(database, workers, monkeypatch):
    """Hosted servers in this process, on one database, at noon of a day that tests can end."""
    with closing(Club(database, workers, monkeypatch)) as opened:
        yield opened


@pytest.fixture
def launch(new_database):
    """Starts `minewise web` processes, and ends those that the test leaves running.

    It asks for `new_database` so that they end before their tables are emptied.
    """
    programs = []

    def start(*arguments, **options):
        programs.append(Program(*arguments, **options))
        return programs[-1]

    yield start
    for program in programs:
        program.kill()
