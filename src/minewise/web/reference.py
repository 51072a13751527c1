"""The routes that are about no one game: settings, records, choices, words and health."""

from typing import Literal

from fastapi import Response

from minewise import messages
from minewise.engine import DIFFICULTIES, LOOKS, RULE_SETS, SIZES, Setup
from minewise.engine.rules import mine_percent
from minewise.engine.setup import BOARDS, EVIL, boards_for
from minewise.errors import one_of
from minewise.session import LONGEST_SIDE, Sitting
from minewise.web.routing import api_router
from minewise.web.schemas import BestView, Options, RulesView, Settings, SetupView
from minewise.web.visit import Visiting

router = api_router()


@router.get("/health")
def health(visit: Visiting) -> dict[str, str]:
    visit.check_health()
    return {"status": "ok"}


@router.get("/settings")
def get_settings(visit: Visiting) -> Settings:
    return Settings.passing_over_faults(visit.store.settings())


@router.patch("/settings")
def change_settings(body: Settings, visit: Visiting) -> Settings:
    for size in (body.size, body.survey_size):  # The next start depends on these.
        Sitting.new(Setup.choose(size, body.rules))
    one_of(body.boards, BOARDS, "unknown-boards")
    visit.store.change_settings(body.model_dump(exclude_unset=True))
    return get_settings(visit)


@router.get("/records")
def records(visit: Visiting) -> list[BestView]:
    return [
        BestView(
            game=best.game_id,
            setup=SetupView.of(best.setup),
            elapsed_ms=best.elapsed_ms,
            errors=best.errors,
            ended_at=best.ended_at,
        )
        for best in visit.store.bests()
    ]


@router.get("/options")
async def options(visit: Visiting) -> Options:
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
        hosted=visit.is_hosted,
    )


@router.get("/messages/{lang}")
async def page_messages(lang: str) -> dict[str, str]:
    lang = one_of(lang, messages.LANGUAGES, "unknown-language")
    areas = (messages.catalogue(area, lang) for area in ("game", "review", "web"))
    return {key: words for area in areas for key, words in area.items()}


@router.get("/workbook.{kind}", response_class=Response)
def download_workbook(kind: Literal["xlsm", "xlsx"], visit: Visiting, lang: str = "en") -> Response:
    from minewise import workbook  # Its two libraries would slow every start.

    return Response(
        visit.work(workbook.build, kind, lang=lang),
        media_type=workbook.KINDS[kind].media_type,
        headers={"Content-Disposition": f'attachment; filename="minewise.{kind}"'},
    )
