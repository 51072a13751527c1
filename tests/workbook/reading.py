"""Reading a workbook that openpyxl has loaded."""


def named(book, name):
    """The cells of a defined name, in reading order."""
    ((sheet, address),) = book.defined_names[name].destinations
    cells = book[sheet][address]
    return [cell for row in cells for cell in row] if isinstance(cells, tuple) else [cells]
