"""Writes a figure's table as CSV."""

import csv
import io

from paravent.rules.figures import Cell, Figure


def write_csv(figure: Figure) -> bytes:
    """Chances are numbers from 0 to 1, with a decimal point in every language."""
    text = io.StringIO()
    rows = [[column.name for column in figure.table.columns], *figure.table.rows]
    csv.writer(text).writerows([_cell(cell) for cell in row] for row in rows)
    # Spreadsheets read accents only after a byte-order mark.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _cell(cell: Cell) -> Cell:
    if isinstance(cell, str):  # a spreadsheet would run what starts like a formula
        return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
    return cell if cell is None or isinstance(cell, int) else float(cell)
