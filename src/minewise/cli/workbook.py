"""`minewise workbook`."""

from typing import Annotated

import typer

from minewise import messages
from minewise.cli.options import (
    DifficultyOption,
    LangOption,
    LayoutOption,
    SeedOption,
    SizeOption,
    read_input,
    speaking,
)
from minewise.engine import Layout


def run(
    out: Annotated[
        str,
        typer.Argument(
            metavar="OUT", help="NAME.xlsm is played with the mouse. NAME.xlsx needs no macros."
        ),
    ],
    size: SizeOption = None,
    rules: Annotated[
        str | None, typer.Option(metavar="NAME", help="survey, or for an .xlsx also modern.")
    ] = None,
    difficulty: DifficultyOption = None,
    seed: SeedOption = None,
    layout: LayoutOption = None,
    lang: LangOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
) -> None:
    """Write a spreadsheet that is the game: 10x10 by default, and up to 30x16."""
    with speaking(lang) as language:
        from minewise import workbook

        kind = workbook.kind_of(out)
        data = workbook.build(
            kind,
            size=size,
            rules=rules,
            difficulty=difficulty,
            layout=None if layout is None else Layout.parse(read_input(layout)),
            seed=seed,
            lang=language,
        )
        workbook.write(out, data, force=force)
        print(messages.text(f"workbook.written.{kind}", language, path=out))
