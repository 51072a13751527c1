"""Keeps other web sites away from the local server, and other sources out of its page."""

import re

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minewise.errors import MinewiseError, quoted
from minewise.web.problems import problem

# Any port, so that a forwarded one works. Any other name may be a rebound DNS name.
_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        # The page draws its own tiles, as data: images.
        b"img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),  # After an upgrade, no old module may meet a new one.
]


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        answer = self._app
        if scope["type"] == "http" and (refusal := _refusal(request := Request(scope))):
            answer = problem(request, refusal)
        await answer(scope, receive, send_with_headers)


def _refusal(request: Request) -> MinewiseError | None:
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    if not _LOOPBACK_HOST.fullmatch(host):
        return MinewiseError("foreign-host", value=quoted(host))
    if origin is not None and origin.lower() != f"http://{host.lower()}":
        return MinewiseError("foreign-origin", value=quoted(origin))
    return None
