"""The routes of the leaderboards."""

from datetime import date
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from minewise.days import Daily
from minewise.engine import Setup
from minewise.store.rankings import Place, Rankings
from minewise.store.shelves import setup_key
from minewise.web.daily import Level
from minewise.web.hosting.accounts import Hosted
from minewise.web.hosting.host import HostedVisit
from minewise.web.routing import api_router
from minewise.web.schemas import Short

Limit = Annotated[int, Query(ge=1, le=200)]

router = api_router("/leaderboards")


class PlaceView(BaseModel):
    rank: int
    name: str | None
    elapsed_ms: int
    ended_at: int = Field(description="Unix milliseconds.")
    game: str | None = Field(description="For its replay. Null until a daily board's day ends.")
    is_own: bool


class LeaderboardView(BaseModel):
    places: list[PlaceView]
    own: PlaceView | None = Field(description="The caller's place, however far down.")
    players: int


@router.get("/daily/{level}")
def daily_leaderboard(
    level: Level, visit: Hosted, day: date | None = None, limit: Limit = 50
) -> LeaderboardView:
    return _leaderboard(visit, Daily(day or visit.store.scope.today, level).key, limit)


@router.get("/all-time/{level}")
def all_time_leaderboard(
    level: Level,
    visit: Hosted,
    rules: Short = "modern",
    boards: Short = "random",
    limit: Limit = 50,
) -> LeaderboardView:
    """Each player's best game."""
    return _leaderboard(visit, setup_key(Setup.choose(level, rules, boards)), limit)


def _leaderboard(visit: HostedVisit, contest: str, limit: int) -> LeaderboardView:
    host, scope = visit.host, visit.store.scope

    def view(place: Place) -> PlaceView:
        rank, name, win = place
        return PlaceView(
            rank=rank,
            name=name,
            elapsed_ms=win.elapsed_ms,
            ended_at=win.ended_at,
            game=None if scope.is_sealed(win.game_id) else win.game_id,
            is_own=win.player == scope.player,
        )

    rankings = Rankings(host.database, joined_only=host.join_codes)
    top, own, players = rankings.leaderboard(contest, scope.player, limit)
    return LeaderboardView(places=list(map(view, top)), own=own and view(own), players=players)
