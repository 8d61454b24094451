"""The terminal's board, the pictures and the progress line."""

import io
import random
import re
import subprocess
import sys
import threading
from xml.etree import ElementTree

import pytest

import huandoku
from huandoku.cli import progress
from huandoku.game.moves import parse_move
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.rules import MAX_SEATS
from huandoku.render.drawing import CELL, GUTTER
from huandoku.render.page import html
from huandoku.render.picture import svg
from huandoku.render.signs import SEAT_COLOURS, piece_label
from huandoku.render.terminal import print_board
from huandoku.solver.answer import Reason, Value
from huandoku.solver.budget import Budget
from huandoku.solver.players.simulation import Simulation
from support.cases import played
from support.games import random_game, random_rules

SVG = "{http://www.w3.org/2000/svg}"
LARGE = [
    preset("pasture"),
    preset("pasture", players=16),
    preset("mnk", 25, line=5),
    preset("suits", rows=25, columns=25, box=(5, 5), players=16),
    preset("suits", rows=2, columns=25, box=(1, 25), players=16),
]


class Terminal(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


def printed_cells(text, rules):
    """Each cell's sign, read back from the printed rows of all panels."""
    rows = {}
    for number, body in re.findall(r"^ ?(\d+)\|(.*)\|", text, re.MULTILINE):
        rows.setdefault(int(number), []).extend(re.sub(r"[|\[\]*#]", " ", body).split())
    assert [len(row) for row in rows.values()] == [rules.columns] * rules.rows
    return [sign for row in rows.values() for sign in row]


def texts_by_cell(picture, rules):
    """The words that a picture has on each cell."""
    found = {}
    for group in ElementTree.fromstring(picture).iter(f"{SVG}g"):
        at = re.fullmatch(r"translate\((\S+) (\S+)\)", group.get("transform", ""))
        column, row = ((float(n) - GUTTER) / CELL - 0.5 for n in at.groups()) if at else (0.5, 0.5)
        if column in range(rules.columns) and row in range(rules.rows):
            words = [text.text for text in group.iter(f"{SVG}text")]
            found.setdefault(rules.geometry.name(int(row * rules.columns + column)), []).extend(words)
    return found


def words_of(picture):
    return " ".join(text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text"))


@pytest.mark.slow
def test_any_position_prints_whole_in_80_columns_and_draws(capsys):
    rng = random.Random(0)
    for rules in LARGE + [random_rules(rng, sides=(1, 2, 3, 4, 6)) for _ in range(150)]:
        positions, moves = random_game(rng, rules, rng.randint(1, 40))
        position = positions[-1]
        print_board(position, last_move=moves[-1], marked=[0], show_legal=True)
        text = capsys.readouterr().out
        assert text.isascii() and "\x1b" not in text and max(map(len, text.splitlines())) <= 80
        signs = dict(enumerate(printed_cells(text, rules)))
        labels = {cell: piece_label(rules, piece) for cell, piece in position.pieces().items()}
        assert {cell: sign for cell, sign in signs.items() if sign[0].isdigit()} == labels
        legal = [move for move in position.legal_moves() if move.kind == "place"]
        assert {c for c, sign in signs.items() if sign not in ".x" and c not in labels} == {
            m.cells[0] for m in legal
        }
        assert {rules.geometry.name(c) for c, sign in signs.items() if sign == "x"} == set(rules.blocked)
        wins = {move.cells[0] for move in legal if position.after(move).winning_line(position.turn)}
        assert {cell for cell, sign in signs.items() if sign == "!"} == wins
        drawn = texts_by_cell(svg(positions[0], variation=moves), rules)
        assert all(label in drawn[rules.geometry.name(cell)] for cell, label in labels.items())


def test_the_board_names_who_is_doomed_and_revived(capsys):
    positions, _ = random_game(random.Random(1), preset("suits"), 200)
    position = next(p for p in positions if p.doomed and p.revived)
    print_board(position)
    text = capsys.readouterr().out
    for seat in position.doomed | position.revived:
        assert f" {seat}  {position.status(seat)}" in text


def test_a_terminal_gets_colour_unless_told_not_to(monkeypatch):
    position = played(preset(players=2), "r4c4 r3c5")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("COLORTERM", raising=False)
    shown = {}
    for no_colour in ("", "1"):
        monkeypatch.setenv("NO_COLOR", no_colour)
        monkeypatch.setattr(sys, "stdout", Terminal())
        print_board(position, show_legal=True)
        shown[no_colour] = sys.stdout.getvalue()
    assert len(set(re.findall(r"48;5;\d+", shown[""]))) == 2 and not re.search(r"[34]8;", shown["1"])
    assert len({re.sub(r"\x1b\[[\d;]*m", "", text) for text in shown.values()}) == 1
    assert len(set(SEAT_COLOURS)) == MAX_SEATS


def test_a_pipe_does_not_load_the_console():
    code = """if True:
        import sys
        from huandoku.render.terminal import Position, Rules, print_board
        print_board(Position.start(Rules()), show_legal=True)
        sys.exit("rich.console" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_progress_shows_on_a_terminal_only(monkeypatch, capsys):
    budget, drawn = Budget(1000), threading.Event()
    budget.progress.ruled_out, budget.progress.nodes = 3, 12345
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    with progress.status(lambda: progress.describe(budget)):
        pass
    assert capsys.readouterr().err == ""

    class Watched(Terminal):
        def write(self, text):
            if "left" in text:
                drawn.set()
            return super().write(text)

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", Watched())
    with progress.status(lambda: progress.describe(budget)):
        assert drawn.wait(60)
    assert re.search(r"within 3 turns, 12,345 nodes, [\d,]+ s left", sys.stderr.getvalue())
    assert sys.stderr.getvalue().endswith("\r\x1b[K")


def test_a_variation_numbers_placed_and_lifted_pieces():
    rules = preset(
        "pasture", rows=1, columns=3, box=(1, 1), players=2, pieces=3, suits=(), number_limit=(3, 3, 3)
    )
    moves = [parse_move(rules, text) for text in ("r1c1", "r1c2", "r1c3", "back:r1c2")]
    picture = svg(Position.start(rules), variation=moves)
    assert texts_by_cell(picture, rules) == {"r1c1": ["1", "1"], "r1c2": ["2", "4"], "r1c3": ["1", "3"]}
    assert (
        "4. back:r1c2" in words_of(picture) and "lifted" in words_of(picture) and "gone" in words_of(picture)
    )


def test_the_heat_map_has_a_sign_for_each_worth_and_reasons_have_letters():
    rules = preset("suits", 6, players=3)
    worths = {"r1c1:rock": Value(1, 2), "r1c1:paper": Value(3, 4), "r1c1:scissors": Value(3, 4)}
    worths |= {"r2c2:rock": Value(None, None), "r3c3:rock": None, "r4c4:rock": Value(1, 0)}
    values = {parse_move(rules, text): value for text, value in worths.items()}
    picture = svg(
        Position.start(rules), values=values, reasons=[Reason("one", (34, 35)), Reason("two", (35,))]
    )
    assert texts_by_cell(picture, rules) == {
        "r1c1": ["r W2", "ps L4·3"],
        "r2c2": ["="],
        "r3c3": ["?"],
        "r4c4": ["W"],
        "r6c5": ["A"],
        "r6c6": ["A,B"],
    }
    assert "Seat 3 wins in 4 turns: r1c1:paper and r1c1:scissors" in words_of(picture)


def test_a_win_in_no_turns_is_not_called_immediate_where_the_last_seat_wins():
    rules = preset(size=4, last_seat="wins")
    picture = svg(Position.start(rules), values={parse_move(rules, "r1c1"): Value(2, 0)})
    assert "Seat 2 wins with no further turn: r1c1" in words_of(picture)


@pytest.mark.parametrize(
    "words", ["<script>x</script>", "a & b ]]> $style", "\x1b[2J\x00\ud800\uffff", "数" * 5000]
)
def test_a_caption_stays_text(words):
    position = Position.start(preset(size=4))
    marks = {"caption": words, "reasons": [Reason(words)]}
    tags = {node.tag for node in ElementTree.fromstring(svg(position, **marks).encode()).iter()}
    assert f"{SVG}script" not in tags
    page = html(position, **marks).encode()
    assert page.count(b"<script") == 2 and b"\x1b" not in page
    assert not words.isascii() or words in words_of(svg(position, **marks))


@pytest.mark.slow
def test_a_long_variation_makes_small_files():
    game = Simulation(Position.start(preset("pasture")), ("random",) * 9, max_plies=5000).game(
        1, Budget(None)
    )
    assert len(game.moves) == 5000
    assert len(svg(game.start, variation=game.moves)) < 100_000
    assert len(html(game.start, variation=game.moves)) < 300_000


def test_a_position_draws_itself_in_jupyter():
    position = huandoku.Position.start(preset(size=4))
    assert position._repr_svg_() == svg(position)
