from contextlib import closing

import pytest
from hypothesis import settings

from minewise.store import Store
from tests.support.servers import Program, serving

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real data folder, or depend on the machine's language."""
    monkeypatch.setenv("MINEWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    return tmp_path / "home"


@pytest.fixture
def store(home):
    with closing(Store()) as store:
        yield store


@pytest.fixture
def url(store):
    """The address of a real server on `store`, in this process."""
    with serving(store) as address:
        yield address


@pytest.fixture
def launch():
    """Starts `minewise web` processes, and ends those that the test leaves running."""
    programs = []

    def start(*arguments, **options):
        programs.append(Program(*arguments, **options))
        return programs[-1]

    yield start
    for program in programs:
        program.kill()
