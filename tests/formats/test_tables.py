"""A table with named columns is one position a row, and none of its fields is lost."""

import csv
import io

import openpyxl
import pytest

from huandoku.formats.writer import setup_keys
from support.files import error_of, outcomes, position_of, setup_of

FIRST, SECOND = "1..........2....", ".1......2......."
SOLVED = "1234341221434321"
GRID = "1,,,\n,,,\n,,,2\n,,,\n"
TABLE = [
    ["Id", "Board", "Players", "Turn", "Within", "Key", "Names", "Note"],
    ["p1", FIRST, 2, 1, 2, "r2c3", "Ann, 小明", 'say "hi"; twice'],
    ["p2", SECOND, 3, 3, "", "", "", ""],
]
MEANT = [
    {"id": "p1", "players": 2, "turn": 1, "within": 2, "key": "r2c3", "names": ["Ann", "小明"]},
    {"id": "p2", "players": 3, "turn": 3, "within": None, "key": None, "names": None},
]


def as_csv(rows, **how):
    csv.writer(out := io.StringIO(), **how).writerows(rows)
    return out.getvalue()


def as_markdown(rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|:--" * len(rows[0]) + "|", *lines[1:]]).replace(FIRST, f"`{FIRST}`")


def as_workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    book.save(out)
    return out.getvalue()


def read(content, *keys, **options):
    setups = outcomes(content, **options)
    assert not any(isinstance(setup, str) for setup in setups), setups
    return [tuple(setup_keys(setup).get(key) for key in keys) for setup in setups]


WRITERS = {
    "commas": as_csv,
    "semicolons": lambda rows: "sep=;\n" + as_csv(rows, delimiter=";"),
    "tabs": lambda rows: as_csv(rows, delimiter="\t"),
    "quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "GB18030": lambda rows: as_csv(rows).encode("gb18030"),
    "titled": lambda rows: f"Club puzzles,,,\n,,,\n{as_csv(rows)},,,\n\nThat is all.\n",
    "spaced out": lambda rows: as_csv(rows, lineterminator="\n\n"),
    "reversed": lambda rows: as_csv(row[::-1] for row in rows),
    "indexed": lambda rows: as_csv([number or "", *row] for number, row in enumerate(rows)),
    "margins": lambda rows: as_csv(["", "", *row, ""] for row in rows),
    "markdown": lambda rows: f"# Puzzles\n\n{as_markdown(rows)}\n\nEnjoy them!",
    "workbook": as_workbook,
}


@pytest.mark.parametrize("writer", WRITERS)
def test_each_row_is_a_position(writer):
    content = WRITERS[writer](TABLE)
    assert read(content, *MEANT[0]) == [tuple(keys.values()) for keys in MEANT]
    first, second = outcomes(content)
    assert first.note == TABLE[1][-1]
    assert second.position == position_of(SECOND, players=3, turn=3)


@pytest.mark.parametrize("writer", WRITERS)
def test_an_unknown_column_is_named(writer):
    rows = [["id", "board", "seats"], ["a", FIRST, 2], ["b", FIRST, ""]]
    first, second = outcomes(WRITERS[writer](rows), givens_only=True)
    assert "unknown column 'seats'; docs/formats.md lists the keys" in first
    assert second.id == "b"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("id,players,moves\n1,2,r1c1\n2,3,\n#3,4,r1c1 r2c4", [("1", 2, 2), ("2", 3, 1), ("#3", 4, 3)]),
        ('moves,id\n"1. r1c1, r5c5",a', [("a", 9, 3)]),
        ("game,players\nsuits,3\nsimple,2", [(None, 3, 1), (None, 2, 1)]),
        ("size,players,turn\n4,2,1\n6,3,2\n9,4,3", [(None, 2, 1), (None, 3, 2), (None, 4, 3)]),
        (f"players,turn,,\n2,2,,\n{GRID}", [(None, 2, 2)]),
        (f"| players | turn |\n|---|---|\n| 2 | 2 |\n\n{FIRST}", [(None, 2, 2)]),
        (
            f"players: 2\n\nid,board,players\na,{FIRST},\nb,{FIRST},3\nc,{FIRST},",
            [("a", 2, 1), ("b", 3, 3), ("c", 2, 1)],
        ),
        (f"id,board\na,{FIRST}\nplayers,puzzle\n2,{FIRST}", [("a", 4, 3), (None, 2, 1)]),
        (f"id,board\na,{FIRST}\n\nid: b\nplayers: 2\n{GRID}", [("a", 4, 3), ("b", 2, 1)]),
        (f"id  board             players\na   {FIRST}  2", [("a", 2, 1)]),
        (
            'id,board,players\na,"1...\n....\n...2\n....",2\nb,"[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]",3',
            [("a", 2, 1), ("b", 3, 2)],
        ),
        ('puzzle,players\n"1...\n....\n...2\n....",2', [(None, 2, 1)]),
        (f"Nr;Aufgabe;Lösung;players\n1;{FIRST};1234342141322143;2", [(None, 2, 1)]),
        (f"编号,题目,答案,难度\n1,{FIRST},{SOLVED},难", [("1", 4, 3)]),
        (f"source,question,answer,rating\nme,{FIRST},{SOLVED},2", [(None, 4, 3)]),
        (f"id,puzzle,solution,clues,difficulty\n7,{FIRST},{SOLVED},2,0.5", [("7", 4, 3)]),
        (
            f"Puzzle,Solution,Givens,Hidden Singles,Box/Line Intersections,\n{FIRST},{SOLVED},2,1,0,",
            [(None, 4, 3)],
        ),
        ("players,2.00E+00\n" + GRID.replace("1", "1.00E+00"), [(None, 2, 1)]),
        (f"id,board\nturn,{FIRST}", [("turn", 4, 3)]),
        (",moves\n0,r1c1\n1,r1c1 r5c5", [(None, 9, 2), (None, 9, 3)]),
        (f"Setting,Value\nplayers,2\n{GRID}", [(None, 2, 1)]),
        (f"id,a,players,2\n{GRID}", [("a", 2, 1)]),
        (f"Puzzle,1,Players,2\n{GRID}", [(None, 2, 1)]),
        (f"win,line,,\nplayers,2,,\n{GRID}", [(None, 2, 1)]),
        (f"Puzzle,Level,,\n{GRID}", [(None, 4, 3)]),
    ],
)
def test_tables_of_other_shapes(text, meant):
    assert read(text, "id", "players", "turn") == meant


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"board,playres\n{FIRST},2", "line 2: unknown column 'playres'; did you mean 'players'?"),
        (f"board,players\n{FIRST},two", "line 2: players must be a whole number"),
        (f"board,names\n{FIRST},Ann,Bo", "'Bo' stands in column 3, which has no name"),
        (f"board,turn,Turn\n{FIRST},1,2", "two columns for turn"),
        (f"puzzle,cages\n{FIRST},1122334455667788", "unknown column 'cages'"),
        (f"puzzle,grid\n{FIRST},{SECOND}", "unknown column 'grid'"),
        ("id,players,moves\n", "line 1: the table that starts here has no rows"),
        ("id,record\na,r1c1 r5c5", "unknown column 'record'"),
        ("id,players,moves\nTotal,5,", "'Total' is not a row"),
        (f"id,a,seats,2\n{GRID}", "unknown key 'seats'"),
        ("id,board\na,", "nothing under 'board'"),
        ("id,puzzle\na,5.2003E+80", "last digits"),
        (f'id,board\n"a,{FIRST}', "never closed"),
        ("id,moves\na,r1c1 r1c1", "line 2: move 2"),
        (f"players,seats,turn,\n2,2,1,\n{GRID}", "unknown key 'seats'"),
    ],
)
def test_a_field_that_cannot_be_used_is_named(text, message):
    assert message in error_of(text)


def test_a_bad_row_spoils_no_other():
    read_rows = outcomes(f"id,board\na,123\nTotal\nb,{FIRST}\n\nplayers: 2")
    assert [isinstance(each, str) for each in read_rows] == [True, True, False, True]
    assert "below a table" in read_rows[-1]


def test_a_lone_column_of_moves_may_be_one_game():
    assert "one game or one each" in outcomes("moves\nr1c1 r2c5\nr3c3 r4c4")[0]
    assert len(setup_of("Moves\n1. r1c1 r2c5\n3. r3c3 r4c4").record) == 4


def test_a_workbook_loses_no_digits_and_no_formula():
    assert "last digits" in error_of(as_workbook([["id", "board"], ["a", int(SOLVED)]]))
    assert "last digits" in error_of(as_workbook([[int(SOLVED)]]))
    assert setup_of(as_workbook([["board", "solution"], [FIRST, int(SOLVED)]])).position == position_of(FIRST)
    assert "formula in B2" in error_of(as_workbook([["board", "players"], [FIRST, "=1+1"]]))


@pytest.mark.parametrize("name", ["solution", "Answer", "答案", "white"])
def test_a_move_is_not_passed_over_as_a_solution(name):
    assert f"line 2: the column '{name}' holds the move 'r2c3'" in error_of(f"board,{name}\n{FIRST},r2c3\n")


def test_an_unknown_column_is_named_in_a_table_aligned_with_spaces():
    assert "line 2: unknown column 'seats'" in error_of(f"id board seats\na {FIRST} 2\n")
    assert position_of(f"An easy puzzle\n{FIRST} by Ann\n") == position_of(FIRST)


def test_a_row_may_start_with_a_number_sign():
    table = f"id,board\n#1,{FIRST}\n#2 hard,{FIRST}\n#3 is lost, sadly\n# 4,{FIRST}\n"
    assert read(table, "id") == [("#1",), ("#2 hard",)]
