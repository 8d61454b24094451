"""A grid as people save it gives the same position as the clean file, or an error: never another one."""

import csv
import io
import itertools
import json
import random

import pytest

from huandoku.formats.writer import board_rows
from support.files import error_of, outcomes, position_of

#: The second, the fourth and the last row are empty, and so is the last column.
ROWS = [
    "1.3.5.7..", ".........", "7.9.2.4..", ".........", "5...9....", ".91....6.", "3.5....1.", ".7...2...",
    ".........",
]  # fmt: skip
OTHER = [row[::-1] for row in ["12.......", *["........."] * 7, "......34."]]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def boards(content, **options):
    """Each entry's rows, written without spaces, or None for an error."""
    return [
        None if isinstance(setup, str) else [row.replace(" ", "") for row in board_rows(setup.position)]
        for setup in outcomes(content, givens_only=True, **options)
    ]


def lines(rows):
    return "\n".join(rows) + "\n"


def banded(rows, rule, row=lambda text: text):
    return (rule + "\n").join(lines(map(row, rows[start : start + 3])) for start in (0, 3, 6))


def boxed(text, space="", bar="|"):
    return f"{space}{bar}{space}".join(space.join(text[start : start + 3]) for start in (0, 3, 6))


def sheet(rows, delimiter=",", blank="", **options):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, **options)
    writer.writerows([blank if sign == "." else sign for sign in row] for row in rows)
    return out.getvalue()


LAYOUTS = {
    "one line": "".join,
    "one line with spaces": lambda rows: " ".join("".join(rows)),
    "one line of rows": " ".join,
    "one line with slashes": "/".join,
    "one line with commas": lambda rows: ",".join("".join(rows)),
    "compact": lines,
    "spaced": lambda rows: lines(" ".join(row) for row in rows),
    "indented": lambda rows: lines("\t" + "  ".join(row) + "  " for row in rows),
    "groups": lambda rows: banded(rows, "", lambda row: boxed(row, bar=" ")),
    "boxes": lambda rows: banded(rows, "------+-------+------", lambda row: boxed(row, " ")),
    "long dashes": lambda rows: banded(rows, "-" * 21, lambda row: boxed(row, " ")),
    "spaced dashes": lambda rows: banded(rows, "- " * 11, lambda row: boxed(row, " ")),
    "simple sudoku": lambda rows: lines(
        ["*-----------*", banded(rows, "|---+---+---|", lambda r: f"|{boxed(r)}|") + "*-----------*"]
    ),
    "old simple sudoku": lambda rows: banded(rows, "-" * 11, lambda row: boxed(row, bar="!")),
    "corners": lambda rows: lines(
        [".---.---.---.", banded(rows, ":---+---+---:", lambda r: f"|{boxed(r)}|") + "'---'---'---'"]
    ),
    "box drawing": lambda rows: lines(
        ["╔═══╦═══╦═══╗", banded(rows, "╠═══╬═══╬═══╣", lambda r: f"║{boxed(r, bar='│')}║") + "╚═══╩═══╩═══╝"]
    ),
    "row labels": lambda rows: lines(
        ["   " + " ".join(f"c{n}" for n in range(1, 10))]
        + [f"r{n} " + "  ".join(row) for n, row in enumerate(rows, 1)]
    ),
    "numbers round it": lambda rows: lines(
        ["    1 2 3 4 5 6 7 8 9", "  +------------------"]
        + [f"{n} | " + " ".join(row) for n, row in enumerate(rows, 1)]
    ),
    "letters round it": lambda rows: lines(
        ["  1 2 3 4 5 6 7 8 9"] + [f"{a} " + " ".join(row) for a, row in zip("ABCDEFGHI", rows, strict=True)]
    ),
    "a list of lists": lambda rows: lines(f"[{', '.join(row)}]," for row in rows),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("blank", ".0-_")
def test_layouts_and_blanks(layout, blank):
    assert boards(LAYOUTS[layout]([row.replace(".", blank) for row in ROWS])) == [ROWS]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("between", ["\n\n", "\n\nGrid 02\n", "\n# the next\n\n\n", "\n第2题\n"])
def test_several_grids_in_a_file(layout, between):
    write = LAYOUTS[layout]
    assert boards("Grid 01\n" + write(ROWS) + between + write(OTHER)) == [ROWS, OTHER]


@pytest.mark.parametrize(
    "text",
    [
        sheet(ROWS),
        sheet(ROWS, ";"),
        sheet(ROWS, "\t"),
        sheet(ROWS, blank="0"),
        sheet(ROWS, blank=" "),
        sheet([[sign if sign == "." else f"{sign}.0" for sign in row] for row in ROWS]),
        sheet(ROWS, quoting=csv.QUOTE_ALL),
        sheet(ROWS).replace(",", ", "),
        sheet(ROWS, lineterminator=",\n"),
        "sep=;\n" + sheet(ROWS, ";"),
        "Monday's puzzle,,,,,,,,\n" + sheet(ROWS),
        "A,B,C,D,E,F,G,H,I\n" + sheet(ROWS),
        "game: simple,,,,,,,,\nplayers,9,,,,,,,\n" + sheet(ROWS),
        sheet(ROWS) + ",,,,,,,,\n" * 4,
        sheet(ROWS) + ",,,,,,,,\n" * 500,
        sheet([".123456789"] + [f"{n}{row}" for n, row in enumerate(ROWS, 1)]),
        sheet([".012345678"] + [f"{n}{row}" for n, row in enumerate(ROWS)]),
        lines(["|" + "---|" * 9] + ["| " + " | ".join(row.replace(".", " ")) + " |" for row in ROWS]),
        "#Asomeone\n#Da: puzzle\n#L1\n" + lines(ROWS),
        "[Puzzle]\n" + lines(ROWS),
        "2024-01-05\n" + lines(ROWS),
        "=== Grid 1 ===\n" + lines(ROWS),
        lines("".join(ROWS[start : start + 3]) for start in (0, 3, 6)),
        LAYOUTS["simple sudoku"](ROWS) + "\nI012\nE450023\n",
        lines(ROWS) + "Rated hard by its setter.\n",
        lines(f"{row}  # a row" for row in ROWS),
        "\n\n".join(ROWS),
        "```text\n" + lines(ROWS) + "```\n",
        "---\n" + lines(ROWS),
        lines(ROWS).replace("...", "…"),
        lines(ROWS).replace("1", "\x1b[31m1\x1b[0m"),
        lines(" ".join(row) for row in ROWS).replace(" ", "\u00a0"),
        LAYOUTS["boxes"](ROWS).translate(FULL_WIDTH),
        sheet(ROWS).translate(FULL_WIDTH),
        lines(ROWS).replace(".", "。"),
        json.dumps({"board": ROWS}),
        json.dumps({"board": "".join(ROWS)}),
        json.dumps({"board": LAYOUTS["boxes"](ROWS).splitlines()}),
        json.dumps([[int(sign.replace(".", "0")) for sign in row] for row in ROWS]),
        *(
            "".join(ROWS) + tail
            for tail in [
                " # hard",
                "#7",
                " 8.3",
                "\tby me",
                ":1:" + "".join(ROWS).replace(".", "1"),
                ";x",
                " 很难",
            ]
        ),
        "quizzes,solutions\n" + "".join(ROWS) + "," + "1" * 81,
        "0000183b305c " + "".join(ROWS) + "  1.2",
    ],
)
def test_the_same_grid(text):
    assert boards(text) == [ROWS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    text = "数独 第一题\n# 注释\n" + lines(ROWS).translate(FULL_WIDTH)
    assert boards(text.replace("\n", end).encode(encoding)) == [ROWS]
    assert boards(("\ufeff" + lines(ROWS)).replace("\n", end).encode(encoding)) == [ROWS]


def test_bytes_that_are_not_text_matter_only_outside_comments():
    assert boards(b"# caf\xe9\n" + lines(ROWS).encode()) == [ROWS]
    good = "".join(ROWS).encode() + b"\n"
    assert boards(b"\2\1\xff" * 20 + b"\n" + good) == [None, ROWS]
    assert boards(good * 900 + b"\xff\xfe\xff\n" + good) == [ROWS] * 900 + [None, ROWS]


@pytest.mark.parametrize("blank", ["-", "_", ""])
def test_an_empty_board_of_fillers(blank):
    empty = ["." * 9] * 9
    assert boards(lines([blank * 9] * 9) if blank else sheet(empty)) == [empty]
    assert boards(blank * 81 if blank else sheet(empty, "\t")) == [empty]


def test_dashes_that_may_be_rules_or_rows():
    crowded = [row if row.strip(".") else "8........" for row in ROWS]
    ruled = banded([row.replace(".", "-") for row in crowded], "---|---|---", boxed)
    assert boards(ruled) == [crowded]
    assert boards(banded(ROWS, "---------")) == [ROWS]
    assert "11 rows" in error_of(banded([row.replace(".", "-") for row in ROWS], "---------"))


def test_spreadsheet_grids_with_an_empty_row_between():
    assert boards(sheet(ROWS) + ",,,,,,,,\n" + sheet(OTHER)) == [ROWS, OTHER]
    assert boards("Title,,,,,,,,\n,,,,,,,,\n" + sheet(OTHER)) == [OTHER]
    assert "10 rows" in error_of("Title,,,,,,,,\n,,,,,,,,\n" + sheet(ROWS))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("7.9.2.4.", "row 3 has 8 cells, not 9"),
        ("7.9.2.4...", "row 3 has 10 cells, not 9"),
        ("7 . 9 . 2 . 4 .", "row 3 has 8 cells, not 9"),
        ("7.9|.2.|4.", "row 3 has 8 cells, not 9"),
        ("7,,9,,2,,4,", "row 3 has 8 cells, not 9"),
        ("7.9.x.4..", "'x' in row 3, column 5"),
        ("7 . 9 . ² . 4 . .", "'²' in row 3, column 5"),
        ("7 . 9 . 24 . . .", "row 3 has 8 cells"),
        ("7 . 9 . 24 . . . .", "column 5, is a piece of seat 24, and the game has only 9 players"),
        ("7,,9,,two,,4,,", "'two' in row 3, column 5"),
        (",#N/A,9,,2,,4,,", "'#n/a' in row 3, column 2"),
        (",about 9,9,,2,,4,,", "'about 9' in row 3, column 2"),
        (",1 2,9,1,2,3,4,5,6", "'1 2' in row 3, column 2"),
        ("gone wrong", "in row 3"),
    ],
)
def test_a_bad_row_is_named_with_its_line(row, message):
    error = error_of(lines(["# title", *ROWS[:2], row, *ROWS[3:]]), givens_only=True)
    assert error.startswith("f, line 4: ")
    assert message in error


@pytest.mark.parametrize("bad", ["".join(ROWS)[:80], "".join(ROWS) + "1", "123", "x" * 81, "?" + "." * 80])
@pytest.mark.parametrize("place", range(3))
def test_a_bad_line_of_a_list_is_an_error_in_place(bad, place):
    texts, expected = ["".join(ROWS), "".join(OTHER)], [ROWS, OTHER]
    texts[place:place], expected[place:place] = [bad, bad], [None, None]
    assert boards(lines(texts)) == expected


def test_words_in_a_list_are_an_error_unless_they_are_a_title():
    first, second = "".join(ROWS), "".join(OTHER)
    assert boards(lines([first, "not a grid", "oops: no", second, "nor this"])) == [
        ROWS,
        None,
        None,
        OTHER,
        None,
    ]
    assert boards(lines([first, "Grid 02", second])) == [ROWS, OTHER]
    assert boards(lines(["Easy", first, "Hard", second])) == [ROWS, OTHER]
    assert boards(lines([first[:80] + "," + "1" * 81])) == [None]
    assert boards(lines(["Grid 01", *ROWS, "Grid 02"])) == [ROWS, None]


def test_small_grids_one_a_line():
    assert boards("1...............\n12\n...............2\n") == [
        ["1...", *["...."] * 3],
        None,
        [*["...."] * 3, "...2"],
    ]
    assert boards("1" + "." * 35) == [["1.....", *["......"] * 5]]
    assert boards("12|34\n34|12\n--+--\n..|..\n10|02\n") == [["1234", "3412", "....", "1..2"]]


def test_a_shape_from_the_options_tells_where_a_grid_ends():
    wide = ["1" + "." * 15] + ["." * 16] * 15
    assert boards(lines(wide), rows=16, columns=16, box=[4, 4]) == [wide]
    tall = ["1...", "....", "....", "....", "....", "...2"]
    assert boards("\n\n".join(map(lines, [tall[:2], tall[2:4], tall[4:]])), rows=6, columns=4, box="2 2") == [
        tall
    ]


def test_seats_past_nine():
    position = position_of("size: 4\nplayers: 16\nturn: 1\n10 11 12 13\n. . . .\n16 . . .\n. . . 1\n")
    assert board_rows(position) == ["10 11 12 13", ". . . .", "16 . . .", ". . . 1"]


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["compact", "groups", "boxes", "simple sudoku"])
def test_a_lost_or_doubled_row_never_makes_another_grid(layout):
    rng = random.Random(1)
    grids = [["".join(rng.choice("....123") for _ in range(9)) for _ in range(9)] for _ in range(3)]
    for between, victim in itertools.product(["\n", "\n\n", "====\n"], range(2)):
        rows = [(place, 1, times) for place in range(11) for times in (0, 2)]
        for place, length, times in [*rows, (0, 4, 0), (4, 4, 0), (4, 4, 2)]:
            texts = [LAYOUTS[layout](grid).splitlines(keepends=True) for grid in grids]
            texts[victim][place : place + length] *= times
            read = boards(between.join(map("".join, texts)))
            assert all(board is None or board in grids for board in read)
            assert read == grids or None in read


def test_a_lost_band_is_blamed_on_no_grid_that_a_title_a_comment_or_a_short_band_clears():
    whole = LAYOUTS["groups"](ROWS)
    cut = "".join(whole.splitlines(keepends=True)[:7])
    assert boards("\n".join([whole] * 3)) == [ROWS] * 3
    assert all("a band of rows is lost" in error for error in outcomes("\n".join([cut, whole, whole])))
    for between in ("\n# next\n", "\nGrid 02\n", "\n\n"):
        assert boards(between.join([whole, whole, cut])) == [ROWS, ROWS, None]
    assert boards("\n".join([whole, whole[: whole.rindex("\n", 0, -1)]])) == [ROWS, None]


def test_a_word_in_a_spreadsheets_first_row_is_a_bad_cell_and_a_title_is_not():
    rest = "\n1,,,\n,,,\n,,3,\n"
    assert "'nan' in row 1, column 1" in error_of("NaN,,,2" + rest)
    for title in ("Puzzle,1,,", "My puzzle,,,", "Made,,,2026"):
        assert boards(f"{title}\n,,,2{rest}") == [["...2", "1...", "....", "..3."]]
