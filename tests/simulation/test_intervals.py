from math import comb

import pytest

from minewise.simulation.intervals import paired_difference, wilson


@pytest.mark.parametrize(("wins", "games"), [(81, 263), (1, 29), (82_000, 200_000)])
def test_each_end_of_wilsons_interval_is_196_of_its_own_deviations_away(wins, games):
    distances = [
        (wins / games - end) / (end * (1 - end) / games) ** 0.5 for end in wilson(wins, games)
    ]
    assert distances == pytest.approx([1.959964, -1.959964])


def test_no_interval_leaves_the_possible_or_claims_certainty():
    assert wilson(0, 20) == (0, pytest.approx(0.1611, abs=1e-4))
    assert wilson(20, 20) == (pytest.approx(0.8389, abs=1e-4), 1)
    assert wilson(0, 0) == (0, 1)
    assert paired_difference(1, 0, 1)[1] == 1
    assert paired_difference(0, 1, 1)[0] == -1
    assert paired_difference(0, 0, 98) == pytest.approx((-0.0196, 0.0196), abs=1e-5)


@pytest.mark.parametrize(("first", "second"), [(0.05, 0.1), (0.2, 0.2), (0.02, 0.5)])
def test_the_difference_is_covered_95_times_in_100(first, second):
    games, covered = 100, 0.0
    for a in range(games + 1):
        for b in range(games + 1 - a):
            low, high = paired_difference(a, b, games)
            ways = comb(games, a) * comb(games - a, b)
            chance = ways * first**a * second**b * (1 - first - second) ** (games - a - b)
            covered += chance * (low <= first - second <= high)
    assert covered == pytest.approx(0.95, abs=0.012)
