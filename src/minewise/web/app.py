"""Puts the routes, the page and the guard together."""

import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from minewise import __version__
from minewise.errors import MinewiseError
from minewise.session import Autosave
from minewise.web.guard import Guard
from minewise.web.history import history_routes
from minewise.web.problems import answer_problems
from minewise.web.reviewing import review_routes
from minewise.web.routes import game_routes, player_routes, reference_routes
from minewise.web.schemas import Problem
from minewise.web.solving import solver_routes
from minewise.web.transfer import transfer_routes

LARGEST_BODY_BYTES = 131_072

_STATIC = Path(__file__).parent / "static"
_PAGES = {
    "/": "index",
    **{f"/{name}": name for name in ("analysis", "history", "replay", "practice")},
}


def create_app(games: Autosave) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        yield
        with suppress(MinewiseError):  # Every move is saved; only this last pause is at stake.
            games.pause_all()

    app = FastAPI(
        lifespan=lifespan,
        title="minewise",
        version=__version__,
        docs_url=None,  # FastAPI's documentation pages load scripts from elsewhere.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        max_body_size=LARGEST_BODY_BYTES,
        responses={"4XX": {"model": Problem}},
    )
    answer_problems(app)
    for router in (
        game_routes(games),
        solver_routes(games),
        review_routes(games),
        player_routes(games.store),
        history_routes(games),
        transfer_routes(games.store),
        reference_routes(),
    ):
        app.include_router(router, prefix="/api")
    for path, name in _PAGES.items():
        app.add_api_route(path, _page(name), methods=["GET", "HEAD"], include_in_schema=False)

    # Some Windows registries call .js plain text, and a browser will not run that as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_STATIC))
    return Guard(app)


def _page(name: str) -> Callable[[], Awaitable[FileResponse]]:
    async def page() -> FileResponse:
        return FileResponse(_STATIC / f"{name}.html")

    return page
