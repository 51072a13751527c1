"""The API's routes."""

from typing import Literal

from fastapi import APIRouter, Response

from minewise import messages
from minewise.engine import DIFFICULTIES, LOOKS, RULE_SETS, SIZES, Layout, Setup
from minewise.engine.rules import mine_percent
from minewise.engine.setup import BOARDS, EVIL, boards_for
from minewise.errors import MinewiseError, one_of
from minewise.session import LONGEST_SIDE, Autosave, Search, Sitting
from minewise.store import Store
from minewise.web.schemas import (
    BestView,
    BotView,
    GameView,
    Keyed,
    NewGame,
    NewMove,
    Options,
    Pause,
    RulesView,
    SearchView,
    Settings,
    SetupView,
)


def game_routes(games: Autosave) -> APIRouter:
    """Each answer is sent only after what it shows has been saved."""
    router = APIRouter(prefix="/games")
    searches: dict[str, Search] = {}

    @router.post("")
    def new_game(body: NewGame | None = None) -> GameView:
        sitting = _new_sitting(body or NewGame())
        games.add(sitting)
        return _after_event(sitting)

    @router.get("/{id}")
    def get_game(id: str) -> GameView:
        with games.look_at(id) as sitting:
            return GameView.of(sitting, sitting.elapsed_ms)

    def play(id: str, body: NewMove, *, by_bot: bool = False) -> GameView:
        cell, found = (body.row, body.column), None
        while True:
            with games.change(id) as sitting:
                search = None if found else sitting.search(body.action, cell)
                if search is None:
                    sitting.play(
                        body.action,
                        cell,
                        ms=body.ms,
                        key=body.key,
                        question_marks=body.question_marks,
                        found=found,
                        by_bot=by_bot,
                    )
                    return _after_event(sitting)
            searches[id] = search
            try:
                found = search.run()  # With no lock held, so that other calls go on.
            finally:
                searches.pop(id, None)

    @router.post("/{id}/moves")
    def move(id: str, body: NewMove) -> GameView:
        return play(id, body)

    @router.post("/{id}/bot")
    def bot_move(id: str, body: Keyed | None = None) -> BotView:
        key = body.key if body else None
        with games.look_at(id) as sitting:
            if sitting.game.over or sitting.has_seen(key):
                return BotView(game=_after_event(sitting), cell=None)
            question = sitting.question()
        action, row, column = question.bot_move()  # With no lock held.
        chosen = NewMove(action=action, row=row, column=column, key=key)
        return BotView(game=play(id, chosen, by_bot=True), cell=(row, column))

    @router.get("/{id}/search")
    async def search_progress(id: str) -> SearchView:
        search = searches.get(id)
        return SearchView(spent=search.spent if search else None)

    @router.delete("/{id}/search")
    async def cancel_search(id: str) -> SearchView:
        if search := searches.get(id):
            search.cancel()
        return SearchView(spent=None)

    @router.post("/{id}/pause")
    def pause(id: str, body: Pause | None = None) -> GameView:
        with games.change(id) as sitting:
            sitting.pause(body.ms if body else None)
            return _after_event(sitting)

    @router.post("/{id}/resume")
    def resume(id: str) -> GameView:
        with games.change(id) as sitting:
            sitting.resume()
            return GameView.of(sitting, sitting.elapsed_ms)

    @router.post("/{id}/undo")
    def take_back(id: str, body: Keyed | None = None) -> GameView:
        with games.change(id) as sitting:
            sitting.take_back(body.key if body else None)
            return _after_event(sitting)

    return router


def player_routes(store: Store) -> APIRouter:
    router = APIRouter()

    @router.get("/health")
    def health() -> dict[str, str]:
        store.settings()  # Fails if the database cannot be read.
        return {"status": "ok"}

    @router.get("/settings")
    def get_settings() -> Settings:
        return Settings.passing_over_faults(store.settings())

    @router.patch("/settings")
    def change_settings(body: Settings) -> Settings:
        for size in (body.size, body.survey_size):  # The next start depends on these.
            Sitting.new(Setup.choose(size, body.rules))
        one_of(body.boards, BOARDS, "unknown-boards")
        store.change_settings(body.model_dump(exclude_unset=True))
        return get_settings()

    @router.get("/records")
    def records() -> list[BestView]:
        return [
            BestView(
                game=best.game_id,
                setup=SetupView.of(best.setup),
                elapsed_ms=best.elapsed_ms,
                errors=best.errors,
                ended_at=best.ended_at,
            )
            for best in store.bests()
        ]

    return router


def reference_routes() -> APIRouter:
    router = APIRouter()

    @router.get("/options")
    async def options() -> Options:
        return Options(
            rules={
                name: RulesView(
                    claims=rules.claims,
                    chords=rules.chords,
                    boards=boards_for(rules),
                    by_difficulty=rules.mines_by == "difficulty",
                    protects_first_move=rules.first_move != "unprotected",
                )
                for name, rules in RULE_SETS.items()
            },
            sizes={name: str(size) for name, size in SIZES.items()},
            difficulties={level: mine_percent(level) for level in DIFFICULTIES},
            evil=SetupView.of(EVIL),
            longest_side=LONGEST_SIDE,
            languages=messages.LANGUAGES,
            looks=LOOKS,
        )

    @router.get("/messages/{lang}")
    async def page_messages(lang: str) -> dict[str, str]:
        lang = one_of(lang, messages.LANGUAGES, "unknown-language")
        areas = (messages.catalogue(area, lang) for area in ("game", "review", "web"))
        return {key: words for area in areas for key, words in area.items()}

    @router.get("/workbook.{kind}", response_class=Response)
    def download_workbook(kind: Literal["xlsm", "xlsx"], lang: str = "en") -> Response:
        from minewise import workbook  # Its two libraries would slow every start.

        return Response(
            workbook.build(kind, lang=lang),
            media_type=workbook.KINDS[kind].media_type,
            headers={"Content-Disposition": f'attachment; filename="minewise.{kind}"'},
        )

    return router


def _new_sitting(body: NewGame) -> Sitting:
    if body.board is None:
        return Sitting.new(Setup.choose(**body.model_dump(exclude_none=True)))
    if clashes := body.model_dump(exclude={"board", "rules"}, exclude_none=True):
        raise MinewiseError("layout-and-choices", names=", ".join(clashes))
    rules = "modern" if body.rules is None else body.rules
    return Sitting.on_layout(Layout.from_id(body.board), rules)


def _after_event(sitting: Sitting) -> GameView:
    # With the event's own time in the answer, the page can tell that its clock was followed.
    return GameView.of(sitting, sitting.last_event_ms)
