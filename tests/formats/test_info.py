import json

import pytest

from tests.formats import builders
from tests.formats.games import LAYOUT, WIN
from tests.support.servers import run

BOARD = {"id": LAYOUT.id, "width": 5, "height": 3, "mines": 2}
BOARD |= {"bbbv": 3, "openings": 2, "islands": 1, "zini": 3}


@pytest.mark.parametrize("file", ["-", "https://example.org/?b=53&m=204"])
def test_a_board_has_figures(file):
    assert json.loads(run("info", file, "--json", input=str(LAYOUT)).stdout) == BOARD


def test_a_recording_on_standard_input_has_more(tmp_path):
    (tmp_path / "game").write_bytes(builders.avf(LAYOUT, WIN))
    with (tmp_path / "game").open("rb") as file:
        facts = json.loads(run("info", "-", "--json", stdin=file).stdout)
    played = {"won": True, "seconds": 15, "bbbv_solved": 3, "left": 6, "right": 1, "chord": 2}
    assert facts.items() >= (BOARD | played | {"player": builders.NAME}).items()


def test_the_table_is_in_the_players_language_and_a_name_stays_text():
    text = builders.rawvf(LAYOUT, WIN[:5]).decode().replace("Ana", "\x1b[2JAna\u202e")
    printed = run("info", "-", "--lang", "es", input=text).stdout
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert lines[:5] == [
        "Jugador [2JAna 王",
        "Tamaño 5x3/2",
        "Resultado sin terminar",
        "Tiempo 1,500 s",
        "Tiempo estimado 4,500 s",
    ]


def test_a_bad_file_gets_one_line(tmp_path):
    (tmp_path / "a.AVF").write_bytes(builders.avf(LAYOUT, WIN)[:150])
    result = run("info", str(tmp_path / "a.AVF"))
    expected = "minewise: The AVF file ends too soon: it is cut off or damaged.\n"
    assert (result.returncode, result.stdout, result.stderr) == (2, "", expected)
