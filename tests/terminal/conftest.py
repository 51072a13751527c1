import pytest

from tests.support.terminal import Terminal


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **options):
        opened.append(Terminal(*arguments, **options))
        return opened[-1]

    yield start
    for one in opened:
        one.process.close(force=True)


@pytest.fixture
def layout(tmp_path):
    """The options that play a layout whose rows are separated by spaces."""

    def write(picture):
        (tmp_path / "layout.txt").write_text(picture.replace(" ", "\n"))
        return "--layout", str(tmp_path / "layout.txt")

    return write
