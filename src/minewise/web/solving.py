"""The routes that ask the solver: hints and odds in a game, and any position's analysis."""

from typing import Literal

from fastapi import Request, Response
from pydantic import BaseModel, Field, StrictInt

from minewise.engine import Position
from minewise.engine.size import check_sides
from minewise.hints import Lesson, lesson
from minewise.session import LONGEST_SIDE, Sitting
from minewise.session.question import Question
from minewise.solver.analysis import analyze
from minewise.web.problems import language_of
from minewise.web.routing import api_router
from minewise.web.schemas import Body, GameView
from minewise.web.visit import Visit, Visiting, as_json

router = api_router()


class HintView(BaseModel):
    game: GameView
    lesson: Lesson


class OddsView(BaseModel):
    game: GameView
    probabilities: list[list[float | None]] = Field(description="Rows; null where a cell is open.")
    exact: bool


class PositionText(Body):
    text: str
    mines: StrictInt | None = Field(default=None, description="Unless the text has a size line.")


class AnalysisView(BaseModel):
    position: list[str]
    mines: int
    probabilities: list[list[float | None]]
    exact: bool
    lesson: Lesson


@router.post("/games/{id}/hint")
def hint(id: str, request: Request, visit: Visiting) -> HintView:
    game, question = _consult(visit, id, "hint")
    found = visit.work(question.lesson, language_of(request), lettered=True)
    return HintView(game=game, lesson=found)


@router.post("/games/{id}/odds", response_model=OddsView)
def odds(id: str, visit: Visiting) -> Response:
    return visit.work(_odds, *_consult(visit, id, "odds"))


@router.post("/analysis", response_model=AnalysisView)
def analysis(body: PositionText, request: Request, visit: Visiting) -> Response:
    answer = visit.work(_analysis, body, language_of(request))
    visit.note_analysis()
    return answer


def _consult(visit: Visit, id: str, kind: Literal["hint", "odds"]) -> tuple[GameView, Question]:
    def act(sitting: Sitting) -> tuple[GameView, Question]:
        question = sitting.consult(kind)
        return GameView.of(sitting, sitting.elapsed_ms), question

    visit.spend("work", 0)  # Help that is going to be refused must not mark the game.
    return visit.games.apply(id, act)


def _odds(game: GameView, question: Question) -> Response:
    found = question.odds()
    return as_json(OddsView(game=game, probabilities=found.probabilities, exact=found.exact))


def _analysis(body: PositionText, lang: str) -> Response:
    position = Position.parse(body.text, body.mines)
    check_sides(position.width, position.height, LONGEST_SIDE)
    found = analyze(position)
    view = AnalysisView(
        position=list(position.rows),
        mines=position.mines,
        probabilities=found.probabilities,
        exact=found.exact,
        lesson=lesson(position, lang, wants_mines=True, lettered=True),
    )
    return as_json(view)
