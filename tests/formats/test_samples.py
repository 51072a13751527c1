"""Real recordings, from the folder that MINEWISE_TEST_REPLAYS names."""

import json

import pytest

import minewise as mw
from minewise import formats
from minewise.figures import game_figures
from tests.formats import reference
from tests.formats.games import sample_folder


@pytest.fixture(scope="module")
def samples():
    folder = sample_folder()
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert expected
    return {
        folder / name: (formats.load(folder / name), values) for name, values in expected.items()
    }


def test_each_has_its_expected_figures(samples):
    for path, (game, values) in samples.items():
        found = vars(game.record.origin) | vars(game.layout.size) | vars(game.figures)
        found["seconds"] = game.figures.seconds
        names = values.keys() - {"sources"}
        assert {name: found[name] for name in names} == {name: values[name] for name in names}, path
        assert game.status == ("won" if values["won"] else "lost")


def test_each_is_recognised_without_its_name(samples):
    for path, (game, _) in samples.items():
        assert formats.read(path.read_bytes()) == game.record


def test_an_export_is_the_same_game(samples):
    for game, _ in samples.values():
        for format in ("evf", "rawvf"):
            again = formats.read(formats.write(game.record, format), f"a.{format}")
            assert (again.id, game_figures(again)) == (game.record.id, game.figures)
            assert [one[:2] for one in again.track] == [one[:2] for one in game.record.track]
            assert again.origin.player == game.record.origin.player


def test_ms_toollib_reads_each_export_with_equal_figures(samples, tmp_path):
    paths = [tmp_path / f"{path.stem}.evf" for path in samples]
    for path, (game, _) in zip(paths, samples.values(), strict=True):
        formats.save(game, path)
    assert reference.theirs(paths) == [reference.ours(game.figures) for game, _ in samples.values()]


def test_a_cut_file_is_refused_unless_all_of_the_game_is_there(samples):
    for path, (game, _) in samples.items():
        if path.suffix == ".rawvf":  # It states no time or result, so a cut looks like giving up.
            continue
        data = path.read_bytes()
        for length in [
            *range(1, len(data), len(data) // 7 + 1),
            *range(len(data) - 150, len(data), 29),
        ]:
            try:
                assert formats.read(data[:length], path.name).id == game.record.id, (path, length)
            except mw.MinewiseError:
                continue
