"""What a file holds is used, passed over as the manual says, or named. A guess at the game is said."""

import json

import pytest

from huandoku.formats.writer import board_rows
from huandoku.game.presets import preset
from support.files import error_of, outcomes, position_of, setup_of

GRID = "1 . . .\n. . . .\n. . . 2\n. . . .\n"
SHEET = GRID.replace(".", "").replace(" ", ",")
FLAT = "1..........2...."
REGIONS = ("1112", "1322", "3342", "3444")
SUDOKU = "72..3...45...19.67...76.8359..2..37.2.48.3.5..3..5164......5496.58..47.3.493...81"


def rows_of(text, side=9):
    return [text[start : start + side] for start in range(0, len(text), side)]


def flat(content):
    setups = outcomes(content, givens_only=True)
    assert not any(isinstance(setup, str) for setup in setups), setups
    return ["".join(board_rows(setup.position)).replace(" ", "") for setup in setups]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("seats,3,,", "seats"), ("座位;2;;", "座位"), ("| Seats | 3 |", "seats"),
        ("variant\tdiagonal", "variant"),
        ("to move,2,,", "to_move"), (",Seats,two,", "seats"), ("first move,r1c2,,", "first_move"),
        ('[Variant "suits"]', "variant"), ("Seats, 3", "seats"),
    ],
)  # fmt: skip
def test_a_name_with_a_value_is_no_title(line, named):
    assert f"line 1: unknown key '{named}'" in error_of(f"{line}\n{SHEET}")
    assert f"line 5: unknown key '{named}'" in error_of(f"{SHEET}{line}")


@pytest.mark.parametrize(
    "title", ["Puzzle,1,,", "Author,Ann,,", "Easy, but long", "Made,2024-01-05,,", "Grid 01", '[Site "here"]']
)
def test_a_title_is_passed_over_in_silence(title):
    setup = setup_of(f"{title}\n{SHEET}")
    assert (setup.position, setup.notices) == (position_of(GRID), ())


@pytest.mark.parametrize("words", ["Two players", "Seats 2", "Player 2 to move", "Killer Sudoku", "两人对弈"])
def test_words_about_the_game_are_pointed_out(words):
    for text in (f"{words}\n{GRID}", f"{SUDOKU} {words}"):
        (notice,) = setup_of(text, givens_only=True).notices
        assert words in notice and "passed over" in notice


@pytest.mark.parametrize(
    ("beside", "message"),
    [
        (" players=2", "'players=2' stands beside"),
        (",r1c2", "'r1c2' stands beside"),
        (" " + "2" * 81, "neither the solution"),
        (" " + "abc" * 27, "neither the solution"),
    ],
)
def test_what_may_change_a_grid_on_its_line_is_named(beside, message):
    assert message in error_of(SUDOKU + beside)


@pytest.mark.parametrize("signs", ["1234", "0123", "ABCD", "abcd"])
@pytest.mark.parametrize(
    "layout",
    [
        "{flat} {map}", "{map},{flat}", "{flat}\n\n{spread}", "{grid}\n{spread}", "{grid}\nRegions\n{spaced}",
        "{spread}\n\n{grid}", "board,regions\n{flat},{rows}", "{grid}\nregions:\n{spaced}",
    ],
)  # fmt: skip
def test_a_map_of_regions_goes_with_its_grid(layout, signs):
    rows = tuple(row.translate(str.maketrans("1234", signs)) for row in REGIONS)
    forms = {"map": "".join(rows), "spread": "\n".join(rows), "spaced": "\n".join(map(" ".join, rows))}
    text = layout.format(flat=FLAT, grid=GRID, rows=" ".join(rows), **forms)
    assert position_of(text) == position_of(GRID, regions=rows)


def test_a_bare_map_holds_for_one_grid_and_needs_one():
    spread = "\n".join(REGIONS)
    first, second = outcomes(f"players: 2\n{GRID}\n{spread}\n\n{GRID}")
    assert (first.position.rules.regions, second.position.rules) == (REGIONS, preset("simple", 4, players=2))
    assert "regions of a jigsaw" in first.notices[0]
    assert "no grid goes with it" in error_of(spread)
    assert len(outcomes(f"{GRID}\n1234\n3412\n2143\n4321", givens_only=True)) == 2


@pytest.mark.parametrize("stated", ["9", "9 9", "9x9", "9\n"])
def test_a_line_with_the_size(stated):
    grid = "\n".join(map(" ".join, rows_of(SUDOKU.replace(".", "0"))))
    assert flat(f"{stated}\n{grid}\n{stated}\n{grid}\n\n{stated}\n{grid}") == [SUDOKU] * 3
    assert "row 1 has" in error_of(f"6\n{grid}")


@pytest.mark.parametrize("style", ["{:.18e}", "{:.1f}", "{:.2f}", "{:.6f}", "{:.2E}", "{:.0e}"])
@pytest.mark.parametrize("between", [" ", ",", "\t"])
def test_whole_numbers_in_decimals(style, between):
    rows = [[float(sign) for sign in row] for row in rows_of(SUDOKU.replace(".", "0"))]
    assert flat("\n".join(between.join(map(style.format, row)) for row in rows)) == [SUDOKU]
    assert flat(json.dumps(rows)) == flat(str(rows).replace(".0", ".").replace(",", "")) == [SUDOKU]
    text = "\n".join(between.join(map(style.format, row)) for row in rows)
    assert error_of(text.replace(style.format(7), "7.5", 1)).startswith("f, line 1")


@pytest.mark.parametrize("blank", ".0")
def test_pencil_marks(blank):
    marks = "".join(digit if sign in (".", digit) else blank for sign in SUDOKU for digit in "123456789")
    assert flat(f"{marks}\n{marks} hard") == flat(f"id,board\na,{marks}\nb,{marks}") == [SUDOKU] * 2
    assert "pencil marks leave r1c3 12345678" in error_of(marks.replace("123456789", f"12345678{blank}", 1))


@pytest.mark.parametrize(("version", "marks"), [(1, "-|"), (4, "0|0|"), (5, "0|0|0|")])
def test_a_saved_game_of_opensudoku(version, marks):
    cells = "".join(f"5|{marks}1|" if sign == "." else f"{sign}|{marks}0|" for sign in SUDOKU)
    game = f'<opensudoku><game time="5" cells_data="version: {version}&#10;{cells}"/></opensudoku>'
    assert flat(game) == [SUDOKU]
    assert "not 81 values" in error_of(game.replace('|"', '|0|"'))
    assert "unknown key 'variant'" in error_of(game.replace("time", "variant"))
    assert "'cage' is no element" in outcomes(game.replace("/>", "><cage/></game>"), givens_only=True)[1]


@pytest.mark.parametrize(
    "record",
    [
        "moves: 1. r4c4 1. ... r3c5 2. r1c1",
        "1. r4c4\n1. … r3c5\n2. r1c1",
        "moves: 1. r4c4 ; a good start\nr3c5 2. r1c1 ; and so on",
        "moves: r4c4; r3c5; r1c1",
        "moves: 1: r4c4 2: r3c5 1: r1c1",
    ],
)
def test_more_spellings_of_a_record(record):
    assert [move.text for move in setup_of(f"players: 2\n{record}").record] == ["r4c4", "r3c5", "r1c1"]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("1. r4c4\n2. r3c5\n1. r1c1", "line 4: the move numbers go from 2 back to 1"),
        ("moves: 1) r4c4 r3c5 1) r1c1", "line 2: the move numbers"),
        ("moves: r4c4 ; or r5c5\nr3c5", "line 2: after ';', 'or' may be a comment"),
        ("1. r4c4\n2. oops\n3. r1c1", "line 3: move 2: 'oops' is not a move"),
        ("moves: r4c4\nr3x5\nr1c1", "line 3: move 2: 'r3x5' is not a move"),
        ("moves: r4c4\nthen r3c5\nr1c1", "line 3: move 2: 'then' is not a move"),
    ],
)
def test_a_record_in_doubt_is_refused(record, message):
    assert message in error_of(f"players: 2\n{record}")


def test_games_in_one_file():
    def games(text):
        return [each if isinstance(each, str) else (each.id, len(each.record)) for each in outcomes(text)]

    assert games("players: 2\n1. r4c4 r3c5\n\n1. r1c1") == [(None, 2), (None, 1)]
    assert games("players: 2\nmoves: r4c4\nid: a\n\nnote: b\n\nmoves: r1c1 r5c5") == [("a", 1), (None, 2)]
    assert games("players: 2\n\nmoves: r4c4\n\nid: b\n\nplayers: 3\n\nmoves: r1c1") == [(None, 1), ("b", 1)]
    for text in ("moves: r4c4\n\nid: b\n\nmoves: r1c1", f"players: 2\n{GRID}\nid: b\n\nplayers: 2\n{GRID}"):
        assert ["above or below" in each for each in games(text)] == [True, True]


def stones(side, blank=".", signs="XO"):
    cells = [*signs, *[blank] * (side * side - len(signs))]
    return "\n".join(map(" ".join, rows_of(cells, side)))


@pytest.mark.parametrize("side", [4, 9, 15])
@pytest.mark.parametrize("signs", ["X", "XO", "●○"])
def test_marks_on_a_sudokus_board_need_their_game(side, signs):
    grid = stones(side, signs=signs)
    assert "give game" in error_of(grid)
    assert f"{signs[0]} is read as seat 1" in setup_of(grid, game="simple", players=2).notices[0]
    setup = setup_of(grid, line=4)
    assert (setup.position.rules, setup.notices) == (preset("mnk", side, line=4), ())


@pytest.mark.parametrize("blank", [".", "+", "*", "-"])
@pytest.mark.parametrize("signs", ["X", "XO", "●○"])
def test_three_in_a_row_on_a_large_board_is_said(blank, signs):
    setup = setup_of(stones(19, blank, signs))
    assert len(setup.position.pieces()) == len(signs)
    assert "read as 3 in a row; give line" in setup.notices[0]
    assert (
        setup_of(stones(19, blank, signs), line=5).notices == setup_of(stones(3, blank, signs)).notices == ()
    )


def test_a_setting_in_a_section_that_is_passed_over_counts():
    assert position_of(f"[Puzzle]\n{GRID}[Options]\ncolour=red\nplayers=2").rules.players == 2


@pytest.mark.parametrize("form", ["[Options]\n{0}\n[Puzzle]\n{1}", "[Puzzle]\n{1}[Options]\n{0}\n"])
def test_a_setting_counts_in_a_section_on_either_side_of_the_puzzle(form):
    assert position_of(form.format("Font=12\nplayers=2\nDiagonal=0", GRID)).rules.players == 2
    assert "unknown key 'diagonal'" in error_of(form.format("Diagonal=1", GRID)).lower()


def test_a_setting_of_a_whole_collection_is_named():
    xml = f'<opensudoku players="2"><game data="{SUDOKU}"/></opensudoku>'
    assert "'players' is an attribute of 'opensudoku'" in outcomes(xml, givens_only=True)[0]


@pytest.mark.parametrize("title", ["2人", "三人局", "黑先"])
def test_a_chinese_title_about_the_seats_is_pointed_out(title):
    assert title in setup_of(f"{title}\n{GRID}").notices[0]


def test_three_in_a_row_is_said_of_a_large_grid_of_digits():
    grid = "1" + "." * 14 + "\n" + ("." * 15 + "\n") * 14
    assert "read as 3 in a row" in setup_of(f"game: mnk\n{grid}").notices[0]
    assert setup_of(f"game: mnk\nline: 5\n{grid}").notices == ()
