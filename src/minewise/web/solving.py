"""The routes that ask the solver: hints and odds in a game, and any position's analysis."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, StrictInt

from minewise.engine import Position
from minewise.engine.size import check_sides
from minewise.hints import Lesson, lesson
from minewise.session import LONGEST_SIDE, Autosave
from minewise.solver.analysis import analyze
from minewise.web.problems import language_of
from minewise.web.schemas import Body, GameView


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


def solver_routes(games: Autosave) -> APIRouter:
    router = APIRouter()

    @router.post("/games/{id}/hint")
    def hint(id: str, request: Request) -> HintView:
        with games.change(id) as sitting:
            question = sitting.consult("hint")
            game = GameView.of(sitting, sitting.elapsed_ms)
        return HintView(game=game, lesson=question.lesson(language_of(request), lettered=True))

    @router.post("/games/{id}/odds")
    def odds(id: str) -> OddsView:
        with games.change(id) as sitting:
            question = sitting.consult("odds")
            game = GameView.of(sitting, sitting.elapsed_ms)
        analysis = question.odds()
        return OddsView(game=game, probabilities=analysis.probabilities, exact=analysis.exact)

    @router.post("/analysis")
    def analysis(body: PositionText, request: Request) -> AnalysisView:
        position = Position.parse(body.text, body.mines)
        check_sides(position.width, position.height, LONGEST_SIDE)
        found = analyze(position)
        return AnalysisView(
            position=list(position.rows),
            mines=position.mines,
            probabilities=found.probabilities,
            exact=found.exact,
            lesson=lesson(position, language_of(request), wants_mines=True, lettered=True),
        )

    return router
