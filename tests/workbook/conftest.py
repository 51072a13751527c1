import pytest

from tests.workbook.office import calc_in


@pytest.fixture(scope="package")
def calc(tmp_path_factory):
    with calc_in(tmp_path_factory.mktemp("calc")) as calc:
        yield calc
