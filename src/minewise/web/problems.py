"""Turns whatever went wrong into one kind of answer: a status, a code and a sentence."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from minewise import messages
from minewise.errors import MinewiseError, quoted

_STATUS_BY_CODE = {
    "foreign-host": 403,
    "foreign-origin": 403,
    "unknown-game": 404,
    "nothing-to-take-back": 409,
    "game-is-over": 409,
    "game-in-play": 409,
    "game-is-imported": 409,
    "search-cancelled": 409,
    "bad-field": 422,
    "bad-json": 422,
    "store-damaged": 503,
    "store-unusable": 503,
}


def language_of(request: Request) -> str:
    tags = request.headers.get("accept-language", "").split(",")
    # Weights are written alike, 0.5 or 1, so they sort as text. No weight is a weight of 1.
    tags.sort(key=lambda tag: tag.partition("q=")[2].strip() or "1", reverse=True)
    return messages.best_language(tags)


def problem(request: Request, error: MinewiseError) -> JSONResponse:
    lang = language_of(request)
    return JSONResponse(
        {"detail": error.text(lang), "code": error.code}, _STATUS_BY_CODE.get(error.code, 400)
    )


def answer_problems(app: FastAPI) -> None:
    @app.exception_handler(MinewiseError)
    async def refused(request: Request, error: MinewiseError) -> JSONResponse:
        return problem(request, error)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:]))
        if first["type"] == "json_invalid" or not field:
            return problem(request, MinewiseError("bad-json"))
        return problem(request, MinewiseError("bad-field", name=quoted(field), reason=first["msg"]))

    @app.exception_handler(HTTPException)
    async def unroutable(_request: Request, error: HTTPException) -> JSONResponse:
        body = {"detail": error.detail, "code": f"http-{error.status_code}"}
        return JSONResponse(body, error.status_code, error.headers)
