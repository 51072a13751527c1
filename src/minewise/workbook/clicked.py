"""The `.xlsm`: macros note the clicks and freeze the draw, and formulas do the rest."""

from minewise.engine import Layout, deal
from minewise.workbook import dealing, macros, styles, survey
from minewise.workbook.book import Book
from minewise.workbook.control import Control
from minewise.workbook.face import BELOW_STATUS, LEFT, TITLE_PX, TITLE_ROW, Face
from minewise.workbook.plan import Plan

_BUTTON_PX, _NOTE_PX = 130, 95
_HELP_COLUMNS = 15


def build(plan: Plan) -> bytes:
    layout = plan.layout or deal(plan.setup, plan.seed)
    assert isinstance(layout, Layout)  # Survey protects no first move, so the mines are laid.
    book, zeros = Book(plan), bytes(plan.size.cells)
    control = Control(book, book.control_sheet, "workbook.about.clicked")
    dealing.draw(control, dealing.random_dice(control))
    _store(control, "Mines", "frozen", layout.mask, ring=True)
    dealing.count(control, layout)
    _store(control, "Used", "clicks", zeros)
    display = survey.add_rules(control, layout)
    control.matrix("Finished", "finished", "=IF(OR({Used}>0,IsWon,IsLost),1,0)", zeros)
    _draw_game(Face(control, display, plan.size.width + _HELP_COLUMNS, plan.size.height))
    macros.attach(book)
    return book.finish()


def _store(control: Control, name: str, part: str, values: bytes, *, ring: bool = False) -> None:
    """A matrix that the macros write. Validation stops typing there, and does not stop them."""
    style = {**styles.STORED, "locked": False}
    matrix = control.matrix(name, part, None, values, ring=ring, style=style)
    message = control.book.say("workbook.hints.stored")
    rule = {"validate": "custom", "value": "=FALSE", "error_message": message}
    control.sheet.data_validation(*matrix.corners, rule)


def _draw_game(face: Face) -> None:
    """The selection rests only on A1 and on the drop-down.

    Neither shares a row or a column with the board, so no key can step from them onto it.
    """
    book, sheet, size = face.book, face.sheet, face.plan.size
    sheet.set_row(0, options={"hidden": True})
    sheet.set_column(0, 0, options={"hidden": True})
    book.define("Parking", sheet, "$A$1")

    face.board(BELOW_STATUS, LEFT)
    side = LEFT + max(size.width, face.span(TITLE_PX)) + 1
    button = face.span(_BUTTON_PX)
    right = face.difficulty(side + button + 1)
    options = {"macro": "Restart", "caption": book.say("workbook.restart"), "height": 34}
    options["width"] = button * face.cell_px
    sheet.insert_button(TITLE_ROW, side, options)
    face.status(right)

    row = face.help(BELOW_STATUS, side, right - side, rows_each=2)
    note = book.say("workbook.help.macros")
    rows = face.span(_NOTE_PX)
    face.put(row, side, right - side, note, {**styles.SMALL_PRINT, "valign": "top"}, rows)
    face.square(range(BELOW_STATUS, max(row + rows, BELOW_STATUS + size.height)), right)
