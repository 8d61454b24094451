"""The sheets of an `.xlsx` workbook, as the lines that they would have if they were saved as CSV."""

import csv
import io
import warnings
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ..game.errors import Unreadable
from ..game.rules import MAX_SIDE
from .decoding import SourceLine
from .entry import MAX_BYTES
from .seat_signs import USUAL_SIDES, is_cell
from .spelling import quoted

#: The most that a workbook may be, packed or unpacked, and the part of a sheet that may be used.
MOST_BYTES = 32 * MAX_BYTES
MOST_ROWS, MOST_COLUMNS = 2**20, 4 * MAX_SIDE
MOST_CELLS = 2_000_000
#: A spreadsheet rounds a longer number.
_DIGITS_KEPT = 15

#: The rows that hold something, by their numbers.
Sheet = dict[int, list[str]]


def read_sheets(chunks: Iterator[bytes], side: int | None) -> Iterator[tuple[str, list[SourceLine]]]:
    """The title and the lines of each sheet that is not hidden or empty. `side` is the board's, if known."""
    packed = io.BytesIO()
    for chunk in chunks:
        packed.write(chunk)
        if packed.tell() > MOST_BYTES:
            raise Unreadable("a workbook may be {most} MB at most", most=MOST_BYTES // MAX_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _load(packed)
    except (Unreadable, MemoryError):
        raise
    except Exception:  # the library lets the errors of every layer below it through
        raise Unreadable(
            "this is an archive, and no .xlsx workbook that opens; save the grid as CSV"
        ) from None
    return ((title, _lines(sheet, side)) for title, sheet in sheets.items() if sheet)


def _load(packed: io.BytesIO) -> dict[str, Sheet]:
    import zipfile

    # No member unpacks to more than it declares, and openpyxl has defusedxml refuse entities.
    if sum(member.file_size for member in zipfile.ZipFile(packed).infolist()) > MOST_BYTES:
        raise Unreadable("the workbook unpacks to more than {most} MB", most=MOST_BYTES // MAX_BYTES)
    import openpyxl

    sheets: dict[str, Sheet] = {}
    cells = 0
    book: Any = openpyxl.load_workbook(packed, read_only=True, data_only=True)
    formulas: Any = openpyxl.load_workbook(packed, read_only=True)
    for page in (page for page in book.worksheets if page.sheet_state == "visible"):
        page.reset_dimensions()
        sheet = sheets[page.title] = {}
        formulas[page.title].reset_dimensions()
        rows = zip(page.iter_rows(), formulas[page.title].iter_rows(), strict=True)
        for number, (row, typed_row) in enumerate(rows, 1):
            if (cells := cells + len(row)) > MOST_CELLS or number > MOST_ROWS:
                raise Unreadable(
                    "the workbook has more than {cells:,} cells or {rows:,} rows",
                    cells=MOST_CELLS,
                    rows=MOST_ROWS,
                )
            for cell, typed in zip(row, typed_row, strict=True):
                # A formula that gave empty text has no value either, but it has the type of text.
                if typed.data_type == "f" and cell.value is None and cell.data_type == "n":
                    raise Unreadable(
                        "the formula in {coordinate} of sheet {text} has no saved value; "
                        "open the workbook in a spreadsheet program and save it again",
                        coordinate=typed.coordinate,
                        text=quoted(page.title),
                    )
            used = [i for i, cell in enumerate(row, 1) if cell.value is not None or _is_ruled(cell, i)]
            if used and used[-1] > MOST_COLUMNS:
                raise Unreadable(
                    "row {number} of a sheet has a cell beyond column {most}",
                    number=number,
                    most=MOST_COLUMNS,
                )
            if used:
                sheet[number] = [_text(cell.value) for cell in row[: used[-1]]]
    return sheets


def _is_ruled(cell: Any, column: int) -> bool:
    """An empty cell with a border is part of a grid."""
    border = cell.border if column <= MOST_COLUMNS else None
    return bool(border and any(edge and edge.style for edge in (border.right, border.bottom)))


def _text(value: object) -> str:
    if isinstance(value, int | float) and abs(value) >= 10**_DIGITS_KEPT:
        return f"{Decimal(value):.5E}"
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    return "" if value is None else " ".join(str(whole).split())


def _lines(sheet: Sheet, side: int | None) -> list[SourceLine]:
    """A sheet does not store the empty cells at a grid's right and bottom, so they are put back."""
    grid = {n: row for n, row in sheet.items() if all(len(c) < 2 or (len(c) < 4 and is_cell(c)) for c in row)}
    highest = max((int(c) for row in grid.values() for c in row if c.isdecimal()), default=0)
    stated = [row[1] for row in sheet.values() if row[0].lower() in ("size", "columns") and len(row) > 1]
    side = side or (int(stated[0]) if stated and stated[0].isdecimal() and len(stated[0]) < 3 else None)
    width = max([*map(len, grid.values()), side or (highest if highest in USUAL_SIDES else 0)])
    top = max((n for n in sheet if n not in grid and n < max(grid, default=0)), default=0)
    last = max(sheet)
    if last in grid:  # one grid is made square; below several, any empty rows too many are a margin
        last = (top if last - top <= width else last) + min(width, MAX_SIDE + 4)
    lines, empties = [], 0
    for number in range(1, last + 1):
        row = sheet.get(number, [])
        if (empties := 0 if any(row) else empties + 1) <= MAX_SIDE:
            csv.writer(out := io.StringIO(), lineterminator="").writerow(row + [""] * (width - len(row)))
            lines.append(SourceLine(number, out.getvalue()))
    return lines
