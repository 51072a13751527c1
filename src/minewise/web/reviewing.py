"""The routes of a finished game: its review, its replay, and practice from it."""

from functools import lru_cache
from typing import Annotated, Self

from fastapi import APIRouter, Path, Query, Request
from pydantic import BaseModel, Field, StrictInt

from minewise.engine import Action, Cell, Pointer
from minewise.errors import MinewiseError
from minewise.hints import Lesson
from minewise.reviews import Cause, Review, Step, Verdict, review, wording
from minewise.reviews.replay import Frame, Hesitation, frames, hesitations
from minewise.reviews.reviewing import Outcome
from minewise.reviews.steps import FACTS, Mover
from minewise.session import Autosave, Sitting
from minewise.session.puzzles import puzzles
from minewise.solver.analysis import analyze
from minewise.web.problems import language_of
from minewise.web.schemas import Body, GameView, SetupView, Stamp

MOST_POINTS = 2000
_REVIEWS_KEPT = 8

Count = Annotated[int, Path(ge=0, le=10**9)]
Pixel = Annotated[StrictInt, Field(ge=-(2**15), lt=2**15)]


class Track(Body):
    points: list[tuple[Stamp, Pixel, Pixel]] = Field(
        max_length=MOST_POINTS, description="The game's clock, x and y, at 16 pixels to a cell."
    )


class Moment(Body):
    moves: StrictInt = Field(ge=0, le=10**9, description="How many clicks to begin with.")


class StepView(BaseModel):
    number: int
    move: int = Field(description="How many clicks came before it.")
    ms: int
    action: Action
    cell: Cell
    risk: float
    verdict: Verdict
    least_risk: float
    exact: bool
    exploded: bool
    rescued: bool
    by: Mover
    is_mistake: bool
    remark: str

    @classmethod
    def of(cls, step: Step, lang: str) -> Self:
        facts = {name: getattr(step, name) for name in FACTS}
        return cls(**facts, is_mistake=step.is_mistake, remark=wording.remark(step, lang))


class FiguresView(BaseModel, from_attributes=True):
    elapsed_ms: int
    estimated_ms: int | None
    bbbv: int
    bbbv_solved: int
    bbbv_per_second: float | None
    ioe: float | None
    correctness: float | None
    left: int
    right: int
    chord: int
    openings: int
    islands: int
    zini: int


class ReviewView(BaseModel):
    sentence: str
    outcome: Outcome
    cause: Cause | None
    mistakes: int
    figures: FiguresView
    steps: list[StepView]

    @classmethod
    def of(cls, found: Review, lang: str) -> Self:
        return cls(
            sentence=found.sentence(lang),
            outcome=found.outcome,
            cause=found.cause,
            mistakes=len(found.mistakes),
            figures=FiguresView.model_validate(found.figures),
            steps=[StepView.of(step, lang) for step in found.steps],
        )


class ReplayView(BaseModel):
    setup: SetupView
    width: int
    height: int
    mines: int
    start: Cell | None = Field(description="A start cell that the player was shown.")
    player: str = Field(description="As an imported file names them.")
    frames: list[Frame]
    progress: list[tuple[int, int]] = Field(description="The time, and the 3BV solved by then.")
    hesitations: list[Hesitation]
    track: list[Pointer]
    cell_px: int


class MomentView(BaseModel):
    probabilities: list[list[float | None]]
    exact: bool


class ProofView(BaseModel):
    lesson: Lesson = Field(description="A safe cell that was there, or else the best guess.")
    why_mine: Lesson | None = Field(description="Of a blunder, where a short proof shows it.")


class PuzzleView(BaseModel):
    game: str
    step: int
    move: int
    position: list[str]
    mines: int
    rules: str


def review_routes(games: Autosave) -> APIRouter:
    router = APIRouter()

    @lru_cache(_REVIEWS_KEPT)
    def kept_review(game_id: str, _events: int) -> Review:
        return review(games.store.record(game_id))

    def review_of(game_id: str) -> Review:
        with games.look_at(game_id) as sitting:
            events = len(sitting.finished_record().events)
        return kept_review(game_id, events)  # With no lock held, so that other calls go on.

    @router.get("/games/{id}/review")
    def get_review(id: str, request: Request) -> ReviewView:
        return ReviewView.of(review_of(id), language_of(request))

    @router.get("/games/{id}/review/{number}")
    def get_proof(id: str, number: Count, request: Request) -> ProofView:
        steps, lang = review_of(id).steps, language_of(request)
        if not 1 <= number <= len(steps):
            raise MinewiseError("no-such-move", value=number, most=len(steps))
        step = steps[number - 1]
        return ProofView(
            lesson=step.lesson(lang, lettered=True), why_mine=step.why_mine(lang, lettered=True)
        )

    @router.get("/games/{id}/replay")
    def get_replay(id: str) -> ReplayView:
        found = review_of(id)
        record, film = games.store.record(id), frames(found)  # Its track may have grown since.
        layout = record.layout
        assert layout
        return ReplayView(
            setup=SetupView.of(record.setup),
            width=layout.width,
            height=layout.height,
            mines=layout.mines,
            start=layout.start if record.known_layout else None,
            player=record.origin.player if record.origin else "",
            frames=film,
            progress=list(found.figures.progress),
            hesitations=hesitations(film),
            track=sorted(record.track, key=lambda point: point.ms),
            cell_px=record.cell_px,
        )

    @router.get("/games/{id}/replay/{moves}")
    def get_odds(id: str, moves: Count) -> MomentView:
        analysis = analyze(review_of(id).positions.after(moves))
        return MomentView(probabilities=analysis.probabilities, exact=analysis.exact)

    @router.post("/games/{id}/practice")
    def practise(id: str, body: Moment) -> GameView:
        with games.look_at(id) as sitting:
            record = sitting.finished_record()
        practice = Sitting.from_moment(record, body.moves)
        games.add(practice)
        return GameView.of(practice, practice.last_event_ms)

    @router.post("/games/{id}/track")
    def add_track(id: str, body: Track) -> dict[str, str]:
        with games.look_at(id) as sitting:
            sitting.refuse_if_recording()
        points = [Pointer(ms, "mv", x, y) for ms, x, y in body.points]
        games.store.add_track(id, points)
        return {"status": "ok"}

    @router.get("/puzzles")
    def get_puzzles(most: Annotated[int, Query(ge=1, le=100)] = 20) -> list[PuzzleView]:
        return [
            PuzzleView(
                game=record.id,
                step=step.number,
                move=step.move,
                position=list(position.rows),
                mines=position.mines,
                rules=record.setup.rules.name,
            )
            for record, step, position in puzzles(games.store, most)
        ]

    return router
