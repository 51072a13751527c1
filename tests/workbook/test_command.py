"""`minewise workbook`, and the file that it leaves."""

import errno
import os
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from minewise import Game, MinewiseError, workbook
from minewise.cli import app
from tests.support.servers import run
from tests.workbook.reading import named


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


def command(line, **options):
    return CliRunner().invoke(app, ["workbook", *line.split()], **options)


def values(path, name):
    return [cell.value for cell in named(openpyxl.load_workbook(path, data_only=True), name)]


def listing(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_default_is_a_10x10_survey_at_difficulty_4(folder):
    done = run("workbook", "my game {1}.XLSM", "--seed", "7")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Wrote my game {1}.XLSM.")
    assert list(listing(folder)) == ["my game {1}.XLSM"]
    layout = Game.new("10x10", rules="survey", difficulty=4, seed=7).layout
    assert bytes(values("my game {1}.XLSM", "Mines")) == layout.mask


@pytest.mark.parametrize("kind", workbook.KINDS)
def test_a_layout_fixes_the_first_board(folder, kind):
    done = command(f"a.{kind} --layout - --difficulty 8 --lang es", input="*..\n.*.\n")
    assert done.stdout.startswith(f"Se ha creado a.{kind}.")
    assert values(f"a.{kind}", "Mines") == [1, 0, 0, 0, 1, 0]
    assert values(f"a.{kind}", "Difficulty") == [8]
    assert values(f"a.{kind}", "Status") == ["Encontradas 0/2 · 0 errores"]


@pytest.mark.parametrize(("seed", "number"), [(42, 42), (0, 999_999), (1_000_000, 1)])
def test_the_seed_of_an_xlsx_is_its_game_number(folder, seed, number):
    command(f"a.xlsx --seed {seed}")
    assert values("a.xlsx", "GameNumber") == [number]


def test_with_no_seed_each_file_is_another_game(folder):
    for name in ("a.xlsm", "b.xlsm"):
        command(name)
    assert values("a.xlsm", "Mines") != values("b.xlsm", "Mines")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a.ods", "'a.ods' must end in .xlsm"),
        ("xlsx", "'xlsx' must end in .xlsm"),
        ("a.xlsm --rules modern", "An .xlsm cannot play the modern rules"),
        ("a.xlsx --rules classic", "An .xlsx cannot play the classic rules"),
        ("a.xlsx --rules chess", "'chess' is not a rule set"),
        ("a.xlsm --size 31x16", "at most 30x16"),
        ("a.xlsx --size 16x30", "at most 30x16"),
        ("a.xlsx --rules modern --size intermediate", "16x16 is too large"),
        ("a.xlsx --rules modern --size 11x10", "at most 10x10"),
        ("a.xlsm --difficulty 11", "from 1 to 10, not 11"),
        ("a.xlsm --size expert --difficulty 2", "both set the number of mines"),
        ("a.xlsm --layout - --size 5x5 --seed 1", "leave out: --size, --seed"),
        ("a.xlsm --layout gone.txt", "There is no file 'gone.txt'"),
        ("a.xlsm --lang fr", "'fr' is not one of the languages"),
        ("a.doc --lang zh", "必须以 .xlsm"),
        ("gone/a.xlsx", "Cannot write 'gone/a.xlsx': No such file or directory"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(folder, line, cause):
    done = command(line, input="*.")
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert listing(folder) == {}


@pytest.mark.parametrize(
    ("kind", "choices", "cause"),
    [
        ("pdf", {}, "'pdf' is not a kind of workbook"),
        ("xlsx", {"layout": "*."}, "needs a Layout"),
        ("xlsx", {"seed": 1.5}, "seed must be a whole number"),
    ],
)
def test_the_library_checks_what_the_command_line_cannot_get_wrong(kind, choices, cause):
    with pytest.raises(MinewiseError, match=cause):
        workbook.build(kind, **choices)


def test_a_file_is_replaced_only_by_force(folder):
    Path("a.xlsx").write_bytes(b"accounts")
    Path("a.xlsx").chmod(0o600)
    done = command("a.xlsx")
    assert done.exit_code == 2
    assert "add --force" in done.stderr
    assert listing(folder) == {"a.xlsx": b"accounts"}

    assert command("a.xlsx --force").exit_code == 0
    assert len(values("a.xlsx", "Board")) == 100
    assert list(listing(folder)) == ["a.xlsx"]
    assert Path("a.xlsx").stat().st_mode & 0o777 == 0o600


def test_a_folder_is_never_replaced(folder):
    Path("a.xlsx").mkdir()
    assert "Is a directory" in command("a.xlsx --force").stderr
    assert Path("a.xlsx").is_dir()


def test_a_link_stays_a_link(folder):
    Path("real.xlsx").write_bytes(b"old")
    Path("link.xlsx").symlink_to("real.xlsx")
    workbook.write("link.xlsx", b"new", force=True)
    assert Path("link.xlsx").is_symlink()
    assert Path("real.xlsx").read_bytes() == b"new"


def failing(code):
    def fail(*_arguments):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_full_disk_leaves_the_old_file_whole(folder, monkeypatch):
    Path("a.xlsx").write_bytes(b"accounts")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    done = command("a.xlsx --force")
    assert done.exit_code == 2
    assert "No space left" in done.stderr
    assert listing(folder) == {"a.xlsx": b"accounts"}


def test_a_disk_with_no_hard_links_is_as_safe(folder, monkeypatch):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    workbook.write("a.xlsx", b"first")
    with pytest.raises(MinewiseError, match="already exists"):
        workbook.write("a.xlsx", b"second")
    assert listing(folder) == {"a.xlsx": b"first"}
