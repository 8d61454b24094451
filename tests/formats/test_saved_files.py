"""Files as people save them: the samples in saved/, and their relatives in every size and alphabet."""

import io
import json
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from huandoku.formats import workbook
from huandoku.formats.decoding import read_lines
from huandoku.formats.rules_file import read_rules
from huandoku.formats.writer import board_rows, setup_keys
from huandoku.game.errors import Unreadable
from huandoku.game.presets import PRESETS, preset
from support.files import error_of, outcomes, position_of, setup_of

SAVED = Path(__file__).parent / "saved"
INDEX = [json.loads(line) for line in (SAVED / "index.jsonl").read_text(encoding="utf-8").splitlines()]
GRID = "1 . . .\n. . . .\n. . . 2\n. . . .\n"


def numbers(setup):
    assert not isinstance(setup, str), setup
    return [[int(sign.replace(".", "0")) for sign in row.split()] for row in board_rows(setup.position)]


def grids(content, **options):
    return [numbers(setup) for setup in outcomes(content, givens_only=True, **options)]


def sudoku(side, seed=0, box=None, kept=0.55):
    """A puzzle that shows every digit, and its solution."""
    rng, (high, wide) = random.Random(seed), box or preset("simple", side).box
    while True:
        digits = rng.sample(range(1, side + 1), side)
        full = [[digits[(r % high * wide + r // high + c) % side] for c in range(side)] for r in range(side)]
        puzzle = [[digit * (rng.random() < kept) for digit in row] for row in full]
        if len({digit for row in puzzle for digit in row}) > side:
            return puzzle, full


def flat(grid, blank="."):
    return "".join(str(digit or blank) for row in grid for digit in row)


def framed(rows, box):
    (high, wide), lines = box, []
    for number, row in enumerate(rows):
        lines += ["+---+---+"] * (number % high == 0)
        lines.append("| " + " | ".join(" ".join(row[c : c + wide]) for c in range(0, len(row), wide)) + " |")
    return "\n".join([*lines, "+---+---+"])


def xlsx(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        page = book.create_sheet()
        for row in rows:
            page.append([cell or None for cell in row])
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("sample", INDEX, ids=lambda sample: sample["file"])
def test_a_sample(sample):
    content = (SAVED / sample["file"]).read_bytes()
    if sample["run"].endswith("--rules"):
        with pytest.raises(Unreadable, match=sample["error"]):
            read_rules(io.BytesIO(content))
        return
    is_sudoku = sample["run"] == "complete"
    setups = outcomes(content, givens_only=is_sudoku, **sample.get("keys", {}))
    if "error" in sample and (isinstance(setups[0], str) or "answers" not in sample):
        assert sample["error"] in setups[0].lower()
        return
    for setup, answer in zip(setups, sample["answers"], strict=True):
        givens = numbers(setup)
        if is_sudoku:
            solution = " ".join(answer.get("board", ())).split() or [None] * 81
            pairs = zip((digit for row in givens for digit in row), solution, strict=True)
            assert all(not given or solved in (None, str(given)) for given, solved in pairs)
            assert bool(setup.position.rules.regions) == sample["file"].startswith("jigsaw")
            assert 0.2 < flat(givens).count(".") / len(givens) ** 2 < 0.7
        else:
            found = setup_keys(setup) | {"count": len(setup.position.legal_moves())}
            assert {key: found.get(key) for key in answer} == answer


ALPHABETS = {
    "numbers": [str(n) for n in range(1, 17)],
    "padded": [f"{n:02}" for n in range(1, 17)],
    "from zero": [str(n) for n in range(16)],
    "letters": "ABCDEFGHIJKLMNOP",
    "digits and letters": "123456789ABCDEFG",
    "small letters": "123456789abcdefg",
    "hex": "0123456789ABCDEF",
}
LAYOUTS = {
    "spaced": lambda rows, box: "\n".join(map(" ".join, rows)),
    "framed": framed,
    "csv": lambda rows, box: "\n".join(map(",".join, rows)).replace(".", ""),
    "trailing commas": lambda rows, box: "".join(",".join(row) + ",\n" for row in rows).replace(".", ""),
    "json": lambda rows, box: json.dumps({"board": list(map(" ".join, rows))}),
    "one spaced line": lambda rows, box: " ".join(map(" ".join, rows)),
    "compact": lambda rows, box: "\n".join(map("".join, rows)),
    "compact frame": lambda rows, box: framed(rows, box).replace(" ", ""),
    "compact line": lambda rows, box: "".join(map("".join, rows)),
}


@pytest.mark.slow
@pytest.mark.parametrize("alphabet", ALPHABETS)
@pytest.mark.parametrize("side", PRESETS["simple"])
def test_every_size_in_every_alphabet(side, alphabet):
    signs, compared = ALPHABETS[alphabet][:side], 0
    for seed, (name, write) in enumerate(LAYOUTS.items()):
        (puzzle, _), (other, _) = sudoku(side, seed), sudoku(side, seed + 100)
        if name.startswith("compact") and len(signs[-1]) > 1:
            continue
        if alphabet == "padded" and (side < 10 or name not in ("spaced", "framed")):
            continue
        if name == "trailing commas" and alphabet != "numbers":
            continue
        box = preset("simple", side).box
        texts = [
            write([[signs[d - 1] if d else "." for d in row] for row in g], box) for g in (puzzle, other)
        ]
        compared += 1
        if signs[0] == "0" and side < 10:
            assert f"0 to {side - 1}" in error_of(texts[0]), texts[0]
            continue
        assert grids(texts[0]) == [puzzle], texts[0]
        if name != "one spaced line":
            between = "\n" if name == "json" else "\n\nGrid 2\n"
            assert grids(between.join(texts)) == [puzzle, other], texts
    assert compared or alphabet == "padded"


@pytest.mark.parametrize("blank", ["*", "+", "?", "x", "X", "□", "-1", "nan"])
@pytest.mark.parametrize("between", ["", " ", ","])
def test_other_blanks(blank, between):
    puzzle = [[0] * 9, *sudoku(9)[0][1:4], [0] * 9, *sudoku(9)[0][5:]]
    between = between or " " * (len(blank) > 1)
    rows = [between.join(str(digit or blank) for digit in row) for row in puzzle]
    assert grids("\n".join(rows)) == grids(between.join(rows)) == [puzzle]


@pytest.mark.parametrize(
    ("signs", "readings"),
    [(".123456789ABCDEF.", ["0 to F", "1 to G"]), (".ABCDEFG.........", ["seat 1", "seat 10"])],
)
def test_signs_with_two_readings_are_refused_with_both(signs, readings):
    error = error_of("\n".join("".join(signs[digit] for digit in row) for row in sudoku(16)[0]))
    assert all(reading in error for reading in readings)


def test_a_sparse_grid_of_sixteen_is_no_list_of_small_ones():
    rows = ["1" + "." * 15, "." * 16, "." * 15 + "5", *["." * 16] * 12, "." * 14 + "G."]
    assert [flat(grid) for grid in grids("\n".join(rows))] == ["".join(rows).replace("G", "16")]
    assert len(grids("\n".join(["1.2." + "." * 12] * 16))) == 16


@pytest.mark.parametrize(
    ("side", "box"), [(6, (3, 2)), (8, (4, 2)), (10, (5, 2)), (12, (4, 3)), (12, (2, 6))]
)
def test_a_frame_gives_the_box(side, box):
    text = framed([[str(digit or ".") for digit in row] for row in sudoku(side, box=box)[0]], box)
    assert position_of(text, givens_only=True).rules == preset("simple", side, box=box)
    assert position_of(f"size: {side}\n{text}", givens_only=True).rules.box == box
    assert position_of(text, givens_only=True, box=(1, side)).rules.box == (1, side)


def test_a_puzzle_beside_its_solution():
    (puzzle, full), other = sudoku(9), sudoku(9, 1)[0]
    begun = [*full[:3], *puzzle[3:]]
    for fields in ([full, puzzle], [puzzle, full], [begun, puzzle, full], [puzzle, begun]):
        assert grids("7," + ",".join(flat(grid, "0") for grid in fields)) == [puzzle]
    assert grids(",".join(map(flat, sudoku(4)[::-1]))) == [sudoku(4)[0]]
    assert "two puzzles or" in error_of(f"{flat(puzzle)} {flat(other)}")


def test_sections_and_statistics():
    (puzzle, full), other = sudoku(9), sudoku(9, 1)[0]
    one, solved, two = ("".join(flat([row]) + "\n" for row in grid) for grid in (puzzle, full, other))
    assert grids(f"[Solution]\n{solved}[Puzzle]\n{one}[PencilMarks]\n12,3\n[Puzzle]\n{two}") == [
        puzzle,
        other,
    ]
    assert grids(f"[State]\n{one}") == [puzzle]
    assert grids(f"Puzzle:\n{one}Solution:\n{solved}\nGrid 2\n{two}") == [puzzle, other]
    assert grids(f"Solution: {flat(full)}\nPuzzle: {flat(puzzle)}") == [puzzle]
    assert grids(f"Grid 1\n{one}\nSolution:\n{solved}\nGrid 2\n{two}") == [puzzle, full, other]
    assert grids(str(puzzle).replace("], ", "]\n ").replace(",", "")) == [puzzle]
    facts = "The solution to the puzzle is unique.\nNumber of Box/Line Intersections: 4\nDifficulty: Easy\n"
    assert grids(f"{one}\n{facts}{two}\n{facts}") == [puzzle, other]
    assert grids(f"{flat(puzzle)}\n{facts}{flat(other)}\n{facts}") == [puzzle, other]
    assert "line 11: unknown key" in error_of(f"{one}\nNumber of players: 3\n")


@pytest.mark.parametrize(
    "header",
    [
        "**Players**: 2\n__turn:__ 1", "* **players:** 2", "1. `players`: `2`", "> - players: 2",
        "**players: 2**",        "| Key | Value |\n|---|---|\n| **players** | 2 |\n| turn | 1 |",
        "players: 2, turn: 1", '"Players";"2"',
        "Turn,1,,Players,2", "players:,2", '[Event "club night"]\n[Players "2"]', "---\nplayers: 2\n---",
        "<!-- saved -->\n## Puzzle\n+ players = 2", "- note: **a**, turn: 2\n- players: 2",
    ],
)  # fmt: skip
def test_headers_in_markdown_and_in_fields(header):
    wanted = position_of("players: 2\n" + GRID)
    assert position_of(f"{header}\n\n{GRID}") == wanted
    assert position_of("".join(f"> {line}\n" for line in f"{header}\n{GRID}".splitlines())) == wanted


@pytest.mark.parametrize(
    "header", ["players,two", "within;2 turns", "goal\tlose", "playres,2", "players two"]
)
def test_a_bad_value_in_a_field_is_no_title(header):
    assert error_of(f"# saved\n{header}\n{GRID}").startswith("f, line 2: ")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("name", ["Größe", "Été à l’école", "Müller – niño", "ça coûte 5 €"])
def test_western_text(name, encoding):
    assert setup_of(f"id: {name}\nplayers: 2\n{GRID.replace('.', '·')}".encode(encoding)).id == name


@pytest.mark.parametrize("name", ["第三题", "A题", "abc难", "难 hard"])
def test_chinese_text_is_not_taken_for_western(name):
    assert setup_of(f"id: {name}".encode("gb18030")).id == name


def test_noughts_and_crosses():
    drawn = " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   "
    for text in ("XO.\n.X.\n...", "x|o|-\n-+-+-\n-|x|-\n-+-+-\n-|-|-", "● ○ .\n. ● .\n. . .", drawn):
        assert position_of(text) == position_of("game: mnk\n1 2 .\n. 1 .\n. . .")
    assert "a blank or a nought" in error_of("game: mnk\nX 0 .\n. X .\n. . .")


def test_opensudoku():
    puzzle, full = sudoku(9)
    pairs = zip(flat(puzzle), flat(full), strict=True)
    saved = "version: 1&#10;" + "".join(f"{digit}|-|{int(given == '.')}|" for given, digit in pairs)
    text = f'\n<?xml version="1.0" encoding="UTF-16"?>\n<opensudoku><folder>\n<game data="{saved}"/>\n'
    assert grids((text + "</folder></opensudoku>").encode("utf-16")) == [puzzle]
    read = outcomes(text + '<game data="123"/>\n</opensudoku>', givens_only=True)
    assert [error[:11] for error in read[1:]] == ["f, line 5: ", "f, line 6: "]
    assert "entities" in error_of('<!DOCTYPE a [<!ENTITY b "1111">]>\n<opensudoku>&b;</opensudoku>')


def test_workbooks():
    puzzle, other = sudoku(9)[0], sudoku(16)[0]
    cornered = [[*row[:8], 0] for row in puzzle[:8]] + [[0] * 9]
    assert grids(xlsx(puzzle, [["Notes"], ["None yet"]], other)) == [puzzle, other]
    assert grids(xlsx([["Monday"], *cornered])) == [cornered]
    assert grids(xlsx([[], [], *([0, 0, *row] for row in puzzle)])) == [puzzle]
    assert grids(xlsx([*puzzle, [], *cornered])) == [puzzle, cornered]
    assert position_of(xlsx([["players", 2], ["size", 4], [1], [], [0, 0, 0, 2]])) == position_of(
        GRID, players=2
    )
    assert "line 3: 'two' in row 3" in error_of(xlsx([*puzzle[:2], ["two", *puzzle[2][1:]], *puzzle[3:]]))
    assert "may start at A1 or at B2" in error_of(
        xlsx([[], *([0, *row] for row in cornered[:8]), [0] * 9 + [" "]])
    )


def test_a_workbook_may_not_unpack_past_the_limit(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_BYTES", 2**20)
    with zipfile.ZipFile(packed := io.BytesIO(xlsx([[1]])), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(2**20))
    assert "unpacks to more than 1 MB" in error_of(packed.getvalue())


@pytest.mark.slow
def test_a_spreadsheets_margins():
    puzzle = sudoku(9)[0]
    rows = [",".join(str(digit or "") for digit in row) for row in puzzle]
    assert grids("".join(f",{row},,,\n" for row in [",,,,,,,,", *rows])) == [puzzle]
    content = ("\n".join(rows) + "\n" + ",,,,,,,,\r\n\n" * 500_000 + "turn: x").encode()
    assert len(list(read_lines(iter([content[:5000], content[5000:]])))) < 70
    assert error_of(content).startswith("f, line 1000010: turn")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("size: 4\n\nplayers: 40\n" + GRID, 3),
        ("size: 4\nturn: 1\nNumber Limit: 1 x 1\n", 3),
        ("size: 4\nturn: 1\nset by: me\n", 3),
        ("players: 2\ngame: chess\n", 2),
        ("players: 2\nsize: 7\n", 2),
        ("players: 2\nsize: 6\nsuits: rock paper\n", 3),
        ("players: 2\nturn: 1\nline: 3\n" + GRID + "spent: 2\n", 8),
        ("turn: 1\nplayers: 2\nwin: line\ngoal: players\n", 4),
        ("players: 2\nturn: 1\n" + GRID + "gone: 3\n", 7),
        ("players: 2\nturn: 1\n" + GRID.replace(". . . 2", "1 . . 2"), 5),
        ("players: 2\nturn: 1\n" + GRID.replace("2", "q"), 5),
        ("players: 2\nturn: 1\n" + GRID.replace(" 2", ""), 5),
        ("players: 2\nmoves: r1c1 {a\nb}\n2. r5c5\n\n3. r1c9 r7c7", 6),
        ("players: 2\nmoves: r1c1\nr5c5 {never closed\nr2c4", 3),
        ("players: 2\nsize: 4\nregions: AABB AABB CCDD CCD", 3),
        ('{\n"players": 2,\n"size" 4\n}', 3),
        ('{\n"players": 2,\n"within": -1\n}', 3),
        ('{\n"players": 2,\n"moves": [\n"r1c1",\n"r1c1"\n]\n}', 5),
        ('{\n"players": 2,\n"board": [\n"1...",\n"--+--",\n"....",\n"...",\n"...."\n]\n}', 7),
    ],
)
def test_an_error_names_the_line_at_fault(text, line):
    assert error_of(text).startswith(f"f, line {line}: ")


def test_a_rules_file_names_the_line_at_fault():
    with pytest.raises(Unreadable, match="line 3: unknown key 'lien'"):
        read_rules(io.BytesIO(b"size = 4\n\nlien = 3"))
