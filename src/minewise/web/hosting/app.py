"""Puts a hosted server together."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI
from starlette.types import ASGIApp
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from minewise.errors import MinewiseError
from minewise.web.app import build_app, page
from minewise.web.guard import Guard
from minewise.web.hosting import accounts, leaderboards
from minewise.web.hosting.gate import MOST_AT_ONCE, Gate, log
from minewise.web.hosting.host import Host
from minewise.web.hosting.site import Site
from minewise.web.hosting.workers import MOST_WAITING
from minewise.web.problems import status_of

_THREADS_FOR_MOVES = 2 * MOST_AT_ONCE
_QUIET_SECONDS = 5


def create_hosted_app(host: Host, site: Site) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # A call that waits for a worker holds a thread.
        current_default_thread_limiter().total_tokens = MOST_WAITING + _THREADS_FOR_MOVES
        yield

    logged_at = -float(_QUIET_SECONDS)

    def for_the_public(error: MinewiseError) -> MinewiseError:
        """Where the database is, and what ails it, is for the operator's log."""
        nonlocal logged_at
        if status_of(error) != 503:
            return error
        if time.monotonic() - logged_at >= _QUIET_SECONDS:
            logged_at = time.monotonic()
            log.error("%s", error)
        return MinewiseError("server-unavailable", seconds=1)

    app = build_app(lifespan, for_the_public)
    for router in (accounts.router, leaderboards.router):
        app.include_router(router, prefix="/api")
    page(app, "/account", "account")
    # A balancer asks for health by a server's own address, and learns nothing else.
    guarded = Guard(Gate(app, host, secure=site.is_secure), site.refusal, open_path="/api/health")
    if not site.proxies:
        return guarded
    return ProxyHeadersMiddleware(guarded, list(site.proxies))  # type: ignore[arg-type,return-value]
