"""Every clause of a point, and every reply that a booklet names, against the plain rules."""

import json
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from huandoku.api.positions import read_setups
from huandoku.game.geometry import cells_of
from huandoku.game.moves import CLEAR, FORCED, OUT
from huandoku.game.presets import preset
from huandoku.game.reasons import points as kinds
from huandoku.render.language import Voice
from huandoku.render.puzzle_words import rebuttal
from huandoku.solver.budget import Budget
from huandoku.solver.facts.wording import line_name
from huandoku.solver.portfolio import open_engine
from huandoku.solver.puzzles.compose import compose
from huandoku.solver.puzzles.node import PuzzleNode
from huandoku.solver.puzzles.point import point_of
from huandoku.solver.puzzles.solutions import best_line
from huandoku.solver.puzzles.tries import examine
from support.cases import ROOT


def placements(position, seat):
    """Those that the seat would have, were it active and to move in a game that goes on."""
    spots = position.spots(seat)
    return [(position.rules.geometry.name(cell), suit) for cell, suit in spots]


def room(position, seat):
    return {name for name, _ in placements(position, seat)}


def wins(position, seat):
    turn = replace(position, turn=seat)
    moves = [move for move in turn.legal_moves() if move.kind == "place"]
    return {position.rules.geometry.name(m.cells[0]) for m in moves if turn.after(m).shows_win(seat)}


def waiting_defenders(position, question):
    seats, seat = set(), position.turn
    while seat != question.player:
        seats.add(seat)
        seat = seat % position.rules.players + 1
    return seats - question.side - position.gone


def can_take(position, question, places):
    defenders = waiting_defenders(position, question)
    return {seat for seat in defenders if position.in_play(seat) and room(position, seat) & set(places)}


def is_barred(position, place, bar):
    rules, it = position.rules, bar.arguments
    cell = next(cell for cell in range(rules.geometry.size) if rules.geometry.name(cell) == place)

    def within_limits(seat):
        return not rules.geometry.overfull(position.cells(seat) | 1 << cell, rules.number_limit)

    tests = {
        kinds.AT_LIMIT: lambda seat: (
            it["unit"].cells >> cell & 1
            and (position.cells(seat) & it["unit"].cells).bit_count() == it["count"]
            and not within_limits(seat)
        ),
        kinds.DROPPED_OUT: lambda seat: position.status(seat) == "doomed",
        kinds.EMPTY_HANDED: lambda seat: position.hand(seat) == 0,
        kinds.NO_SUIT: lambda seat: rules.suits and within_limits(seat) and place not in room(position, seat),
    }
    return all(map(tests[bar.kind], it["seats"]))


def stays_open(position, seat, place):
    """Against every play up to the seat's turn. Only a piece in one of the cell's units can matter."""
    geometry = position.rules.geometry
    near = {
        cell
        for unit in geometry.units
        if place in geometry.names(unit.cells)
        for cell in cells_of(unit.cells)
    }
    seen, todo = set(), [position]
    while todo and len(seen) < 300:
        if (position := todo.pop()) in seen or position.is_over or not position.in_play(seat):
            continue
        seen.add(position)
        if place not in wins(position, seat):
            return False
        if position.turn != seat:
            moves = sorted(position.legal_moves(), key=lambda move: bool(near & set(move.cells)))
            todo += map(position.after, moves)
    return True


def is_true_event(start, line, player, event):
    it = event.arguments
    before, move = list(start.plies(line))[it["ply"]]
    after, is_last = before.after(move), it["ply"] == len(line) - 1
    if event.kind == kinds.REVIVED:
        return (before.status(it["seat"]), after.status(it["seat"])) == ("doomed", "revived")
    had, has = room(before, player), room(after, player)
    tests = {
        kinds.PLAYS: lambda: True,
        kinds.HAS_TO_PLAY: lambda: before.legal_moves() == [move],
        kinds.CLOSES: lambda: set(it["places"]) == had - has,
        kinds.OPENS: lambda: set(it["places"]) == has - had,
        kinds.CLEAR_OPENS: lambda: move == CLEAR and set(it["places"]) <= has - had,
        kinds.WINS_WITH: lambda: after.winner == it["seat"],
        kinds.DROPS_OUT: lambda: move == OUT,
        kinds.OUT_FOR_GOOD: lambda: move == OUT and not had and is_last,
        kinds.CLEARED: lambda: move == CLEAR and player in after.gone,
        kinds.TAKES_BACK_LAST: lambda: before.legal_moves() == [move] and not after.cells(player),
        kinds.ENDS_GAME: lambda: after.is_over,
        kinds.GOAL_COMES: lambda: is_last,
    }
    return before.turn == it["seat"] and it.get("move", move) == move and tests[event.kind]()


def is_true(start, question, line, clause):
    it, rules, player, key = clause.arguments, start.rules, question.player, line[0]
    after, seat = start.after(key), it.get("seat")
    cells = {line_name(rules, cells): cells for cells in rules.lines}.get(it.get("line"))

    def only_key(test):
        return [move for move in start.legal_moves() if test(start.after(move))] == [key]

    def spoils(position):
        own = position.cells(seat)
        held = {k for k in rules.kinds if position.hand(seat, k) or own & cells & position.suit_cells[k]}
        return (
            rules.geometry.overfull(own | cells, rules.number_limit)
            or (own | cells).bit_count() > rules.pieces
            or (rules.suits and len(held) < cells.bit_count())
        )

    def no_taker():
        named = [seat for bar in it["bars"] for seat in bar.arguments["seats"]]
        return (
            not can_take(after, question, [it["place"]])
            and sorted(named) == sorted(waiting_defenders(after, question))
            and all(is_barred(after, it["place"], bar) for bar in it["bars"])
        )

    def later_is_open(position):
        return (rules.geometry.name(it["later"].cells[0]), it["later"].suit) in placements(position, seat)

    def events_are_true(line=line):
        plies = [event.arguments["ply"] for event in it["events"]]
        return plies == sorted(plies) and all(is_true_event(start, line, player, e) for e in it["events"])

    def goes_wrong():
        other = it["line"]
        is_legal = all(before.is_legal(move) for before, move in start.plies(other))
        is_missed = question.turns_taken(start, other) is None
        return other[0] == it["other"] != key and is_legal and is_missed and events_are_true(other)

    had, has = room(start, player), room(after, player)
    tests = {
        kinds.COMPLETES: lambda: after.winner == seat and after.cells(seat) & cells == cells,
        kinds.EMPTIES: lambda: (start.hand(seat), after.hand(seat)) == (1, 0),
        kinds.MEETS_GOAL: lambda: question.holds(after),
        kinds.THREATENS: lambda: set(it["places"]) == wins(after, seat),
        kinds.BUILDS: lambda: start.turn == seat and cells >> key.cells[0] & 1,
        kinds.LEAVES_ROOM: lambda: (it["count"], it["hand"]) == (len(has), after.hand(seat)),
        kinds.TAKES_LAST: lambda: set(it["places"]) == had and not has,
        kinds.NARROWS: lambda: (set(it["places"]), set(it["left"])) == (had - has, has),
        kinds.RAIDS: lambda: it["count"] == rules.pieces - after.hand(seat),
        kinds.ALONE_SPARES: lambda: only_key(lambda position: not spoils(position)),
        kinds.ALONE_KEEPS: lambda: only_key(later_is_open),
        kinds.ALONE_FREES: lambda: only_key(lambda position: not position.is_stuck(seat)),
        kinds.ALONE_STRANDS: lambda: only_key(lambda position: position.is_stuck(seat)),
        kinds.NO_THREAT_YET: lambda: not wins(after, seat),
        kinds.TAKES_NOTHING: lambda: had <= has,
        kinds.NO_TAKER: no_taker,
        kinds.NO_TAKER_OF_ANY: lambda: not can_take(after, question, wins(after, player)),
        kinds.TOO_FEW_TAKERS: lambda: set(it["seats"]) == can_take(after, question, wins(after, player)),
        kinds.NO_SHUTTING: lambda: stays_open(after, player, *wins(after, player)),
        kinds.MAIN_LINE: events_are_true,
        kinds.MAIN_LINE_END: events_are_true,
        kinds.INSTEAD: goes_wrong,
    }
    return it.get("move", key) == key and tests[clause.kind]()


def check_point(node, key, seen):
    line = best_line(node, key)
    point = point_of(node.position, node.question, line)
    for clause in point.arguments["clauses"]:
        assert is_true(node.position, node.question, line, clause), (clause, node.position)
        parts = [clause, *clause.arguments.get("events", ()), *clause.arguments.get("bars", ())]
        seen.update(part.kind for part in parts)
    assert "{" not in point.text + Voice("zh").tell(point)
    seen["points"] += 1


def shipped():
    for path in sorted((ROOT / "examples" / "puzzles").glob("*.jsonl")):
        yield from ((setup.position, *setup.puzzle()) for setup in read_setups(path))


@pytest.mark.slow
def test_every_clause_is_true(puzzles):
    seen, budget = Counter(), Budget(None, threads=1)
    composed = [
        (puzzle.position, puzzle.question, puzzle.key)
        for rules, goal, within in [
            (preset("simple"), "win", 2),
            (preset("simple"), "eliminated", 2),
            (preset("suits"), "eliminated", 3),
            (preset("suits", 6, players=3), "win", 2),
        ]
        for puzzle in islice(compose(rules, goal, within, seconds=None), 5)
    ]
    with open_engine("search") as engine:
        for position, question, key in (*composed, *shipped()):
            check_point(PuzzleNode(position, question, engine, budget), key, seen)
        for puzzle, _ in puzzles(5, 250, 0):
            node = PuzzleNode(*puzzle, engine, budget)
            for key in islice(node.working_moves(), 2 * node.is_open):
                check_point(node, key, seen)
    every = {kind for name, kind in vars(kinds).items() if name.isupper() and isinstance(kind, str)}
    assert seen["points"] >= 400 and seen[kinds.INSTEAD] >= 10
    assert len(every - set(seen)) <= 4, every - set(seen)


@pytest.mark.slow
def test_a_wrong_move_is_told_its_reply_wherever_the_defence_moves_next(puzzles):
    seen = Counter()
    crowded = puzzles(2, 40, 1, win=["line"], stuck=["eliminate"], players=[3, 4], line=[2], suits=[()])
    with open_engine("search") as engine:
        for puzzle, _ in (*puzzles(6, 120, 1), *crowded):
            node = PuzzleNode(*puzzle, engine, Budget(None, 1))
            for move in puzzle.moves:
                if not node.is_open or (after := puzzle.after(move)).holds():
                    continue
                found = examine(node, move)
                if after.is_defence and after.question.settled(after.position) is None:
                    assert not after.after(*found.reply).holds()
                    assert found.reply[-1].text in rebuttal(*puzzle, found).text
                    assert (found.kind == "lost") == (set(found.reply) <= set(FORCED))
                    seen[found.kind] += 1
    assert min(seen[kind] for kind in ("refuted", "guarded", "idle", "lost")) >= 3, seen


NINE_SEATS = (
    "r9c1 r3c5 r5c8 r9c5 r8c5 r4c3 r1c4 r4c7 r1c6 r3c6 r4c2 r3c2 r8c1 r7c3 r8c8 r5c1 r6c2 r5c9 r6c3 r5c4 "
    "r4c1 r3c7 r6c1 r7c1 r7c7 r1c9 r7c5 r7c8 r1c1 r7c4 r4c4 r3c9 r9c6 r4c9 r5c6 r2c2"
)


def test_the_point_stands_in_for_lines_that_differ_only_in_idle_replies(run):
    asked = f"verify --within 2 --time-limit 0 --moves {NINE_SEATS.replace(' ', ',')}"
    printed = run(asked).stdout
    point = (
        "After r2c7, seat 1 threatens to win on r4c5; as the board then stands, no defender can take r4c5"
        " (seats 2, 3, 4, 6, 7 and 8 already have a piece in row 4;"
        " seats 5 and 9 already have a piece in column 5)."
    )
    assert f"Point: {point}" in printed and printed.count("[1] r2c7") == 1
    answer = json.loads(run(asked, "--json").stdout)
    assert (answer["point"], len(answer["lines"])) == (point, 15)
    assert json.loads(run(asked, "--json", "--within", 1).stdout)["point"] is None
