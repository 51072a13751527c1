import pytest


@pytest.fixture
def ada(club):
    return club.member("Ada")


@pytest.fixture
def bo(club):
    return club.member("Bo")
