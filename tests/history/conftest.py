import pytest
from typer.testing import CliRunner

from minewise.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command line, in this process and in an empty folder."""
    (tmp_path / "files").mkdir()
    monkeypatch.chdir(tmp_path / "files")

    def invoke(*arguments, exits=0, **options):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)
        assert done.exit_code == exits, done.output
        return done

    return invoke
