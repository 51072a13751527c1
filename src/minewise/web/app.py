"""Puts the routes, the page and the guard together."""

import mimetypes
from collections.abc import AsyncIterator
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
from minewise.web.problems import answer_problems
from minewise.web.routes import game_routes, player_routes, reference_routes
from minewise.web.schemas import Problem
from minewise.web.solving import solver_routes

LARGEST_BODY_BYTES = 131_072

_STATIC = Path(__file__).parent / "static"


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
    routers = game_routes(games), solver_routes(games), player_routes(games.store)
    for router in (*routers, reference_routes()):
        app.include_router(router, prefix="/api")

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.api_route("/analysis", methods=["GET", "HEAD"], include_in_schema=False)
    async def analysis_page() -> FileResponse:
        return FileResponse(_STATIC / "analysis.html")

    # Some Windows registries call .js plain text, and a browser will not run that as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_STATIC))
    return Guard(app)
