"""How the routes under /api join an app."""

from fastapi import APIRouter, FastAPI

from minewise.web.schemas import Problem


def api_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=f"/api{prefix}", responses={"4XX": {"model": Problem}})


def add_routes(app: FastAPI, router: APIRouter) -> None:
    """As they are. `include_router` would build each one again, at the first call."""
    app.router.routes += router.routes
