"""Previews and Protected View calculate nothing, so the values saved in the file must be true."""

import openpyxl
import pytest

from tests.support.boards import layout_of

CHOICES = {
    "survey": ("xlsx", {"seed": 999_999, "difficulty": 9, "lang": "es"}),
    "exact mines": ("xlsx", {"seed": 2, "size": "expert"}),
    "modern": ("xlsx", {"seed": 3, "rules": "modern", "lang": "zh"}),
    "modern by difficulty": (
        "xlsx",
        {"seed": 4, "rules": "modern", "difficulty": 2, "size": "9x7"},
    ),
    "won at the start": ("xlsx", {"rules": "modern", "layout": layout_of("S... ...*")}),
    "start on a number": ("xlsx", {"rules": "modern", "layout": layout_of("S*.. ....")}),
    "no start": ("xlsx", {"rules": "modern", "layout": layout_of("..... ....*")}),
    "macros": ("xlsm", {"seed": 5}),
}


def filled(rows):
    return {
        (row, column): value if isinstance(value, str) else f"{value:.12g}"
        for row, values in enumerate(rows)
        for column, value in enumerate(values)
        if value not in ("", None)
    }


@pytest.mark.parametrize(("kind", "choices"), CHOICES.values(), ids=CHOICES)
def test_every_saved_value_is_what_its_formula_gives(calc, kind, choices):
    saved = openpyxl.load_workbook(calc.load(kind, **choices), data_only=True)
    if kind == "xlsm":  # RAND cannot repeat itself, so the dice are held at their saved rolls.
        ((sheet, address),) = saved.defined_names["Dice"].destinations
        calc.hold("Dice", [[cell.value for cell in row] for row in saved[sheet][address]])
    calc.recalculate()
    calculated = calc.read_sheets()
    assert list(calculated) == saved.sheetnames
    for sheet in saved:
        assert filled(sheet.iter_rows(values_only=True)) == filled(calculated[sheet.title])
