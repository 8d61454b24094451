"""Every statement about what a move does, against the plain rules: by trying the placements themselves."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice, permutations

import pytest

import huandoku
from huandoku.game.geometry import cells_of
from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.game.random_play import random_move
from huandoku.game.reasons import effects as kinds
from huandoku.solver.budget import Budget
from huandoku.solver.facts.wording import line_name
from huandoku.solver.review.effects import effects
from support.games import random_rules

KINDS = {kind: name for name, kind in vars(kinds).items() if name.isupper() and name != "N_"}


def placements(position, seat):
    """Each placement that a seat in play could make now, with what it leads to."""
    turn = replace(position, turn=seat, winner=None)
    if not position.in_play(seat):
        return []
    return [(move, turn.after(move)) for move in islice(turn.generate_moves(), 4000) if move.kind == "place"]


def open_names(position, seat, suit=None):
    found = placements(position, seat)
    return {position.rules.geometry.name(m.cells[0]) for m, _ in found if suit in (None, m.suit)}


def wins(position, seat):
    name = position.rules.geometry.name
    return {name(m.cells[0]) for m, after in placements(position, seat) if after.shows_win(seat)}


def can_make(position, seat, line):
    """Whether the seat could fill a line if only its number limit, hand and the line's suits counted."""
    rules, own = position.rules, position.cells(seat)
    is_mixed = not rules.suits or all((line & own & same).bit_count() < 2 for same in position.suit_cells)
    fits = not rules.geometry.overfull(own | line, rules.number_limit)
    return is_mixed and fits and (line & ~own).bit_count() <= position.hand(seat)


def is_open(position, seat, line):
    """Whether each missing cell is open, in suits that differ, and all fit together."""
    rules, own = position.rules, position.cells(seat)
    if not position.in_play(seat) or not can_make(position, seat, line):
        return False
    missing, by_suit = list(cells_of(line & ~own)), position.open_cells(seat)
    if not rules.suits:
        return all(by_suit[0] >> cell & 1 for cell in missing)
    unused = [suit for suit in rules.kinds if not position.suit_cells[suit] & line & own]
    return any(
        all(by_suit[suit] >> cell & 1 for cell, suit in zip(missing, suits, strict=True))
        for suits in permutations(unused, len(missing))
    )


def check(reason, before, after, seen):
    """Assert one statement, and those that it holds. Returns all their arguments."""
    rules, mover, name, said = before.rules, before.turn, KINDS[reason.kind], dict(reason.arguments)
    seen[name] += 1
    if inner := said.get("threat") or said.get("left"):
        said = check(inner, before, after, seen) | said
    seat = said.get("seat")

    def lines(position, test):
        return {line_name(rules, line) for line in rules.lines if test(position, seat, line)}

    def stuck(position):
        return {s for s in before.rivals(mover) if after.in_play(s) and position.is_stuck(s)}

    def open_boxes(position, suit=None):
        cells = [rules.geometry.cells[cell] for cell in open_names(position, seat, suit)]
        return Counter(rules.geometry.units_at[cell][2] for cell in cells)

    match name:
        case "WINS" | "NOBODY_WINS":
            assert after.is_over and after.winner == seat
        case "LINES_LEFT" | "ALL_LEFT" | "LINES_NAMED":
            kept = lines(after, can_make)
            assert (said["had"], said["kept"]) == (len(lines(before, can_make)), len(kept))
            assert set(said.get("lines", kept)) == kept and (name != "ALL_LEFT" or said["had"] == len(kept))
        case "ALL_OPEN" | "SOME_OPEN" | "NONE_OPEN":
            count = said["kept"] if name == "ALL_OPEN" else said.get("count", 0)
            assert count == len(lines(after, is_open))
        case "CLOSES_LAST_LINES":
            assert said["count"] == len(lines(before, can_make)) and not lines(after, can_make)
        case "CLOSES_LINES":
            assert set(said["lines"]) == lines(before, can_make) - lines(after, can_make)
        case "BREAKS_LINES":
            assert set(said["lines"]) <= lines(before, is_open) - lines(after, is_open)
        case "THREATENS" | "STILL_THREATENS":
            assert set(said["places"]) == wins(after, seat)
            assert (set(said["places"]) <= wins(before, seat)) == (name == "STILL_THREATENS")
        case "CAN_BLOCK" | "NO_ONE_CAN_BLOCK":
            order = [*range(after.turn, rules.players + 1), *range(1, after.turn)]
            earlier = order[: order.index(seat)]
            blocking = {s for s in earlier if any(not wins(at, seat) for _, at in placements(after, s))}
            assert set(said.get("seats", ())) == blocking
        case "BLOCKS":
            assert set(said["places"]) == wins(before, seat) and not wins(after, seat)
        case "ROOM" | "NO_ROOM":
            assert said.get("count", 0) == len(open_names(after, seat))
            assert said.get("hand", after.hand(seat)) == after.hand(seat) > 0
        case "LAST_PIECE":
            assert not after.hand(seat)
        case "LEAVES_STUCK":
            assert set(said["seats"]) == stuck(after) - stuck(before)
        case "FREES":
            assert set(said["seats"]) == stuck(before) - stuck(after)
        case "SUIT_TIGHT" | "SUIT_SHUT":
            suit = rules.suits.index(said["suit"])
            assert said.get("count", 0) == len(open_boxes(after, suit)) < len(open_boxes(before, suit))
            assert said["hand"] == after.hand(seat, suit) >= max(said.get("count", 0), 1)
        case "BOXES_TIGHT" | "BOXES_SHUT":
            had, has = open_boxes(before), open_boxes(after)
            assert all(has[box] < had[box] and has[box] <= said.get("most", 0) for box in said["boxes"])
        case "SENDS_BACK":
            assert said["hand"] == after.hand(seat) == before.hand(seat) + said["count"]
        case "OPENS" | "OPENS_SUITS" | "OPENS_NOTHING":
            assert not open_names(before, seat) and set(said.get("places", ())) == open_names(after, seat)
            suits = {rules.suits[move.suit] for move, _ in placements(after, seat) if rules.suits}
            assert set(said.get("suits", ())) == suits
        case "RAIDS_NEXT":
            assert replace(after, turn=seat).raid_targets()
        case "DOOMS" | "REVIVES" | "PUTS_OUT":
            status = {"DOOMS": "doomed", "REVIVES": "revived", "PUTS_OUT": "gone"}[name]
            assert all(after.status(s) == status != before.status(s) for s in said["seats"])
        case _:
            pytest.fail(f"{name} is not checked")
    return said


@pytest.mark.slow
def test_every_statement_is_true():
    rng, seen = random.Random(1), Counter()
    tables = [preset(game) for game in ("simple", "suits", "simple", "suits", "pasture")]
    for rules in [*tables, *(random_rules(rng, sides=(3, 4, 4, 5)) for _ in range(300))]:
        before = Position.start(rules)
        for _ in range(110 if rules.players == 9 else 30):
            if before.is_over:
                break
            after = before.after(move := random_move(before, rng))
            for reason in effects(before, move):
                check(reason, before, after, seen)
            before = after
    # Its own pieces close every box, so no raid helps.
    rows = ["1m . . 2w", "2m . 1w .", ". 1m . 2m", "2w . . 1w"]
    before = huandoku.parse(
        game="pasture", size=4, players=2, pieces=6, suit_limit=[2, 2, 2], board=rows, streak=[2, 0], turn=1
    )
    for move in before.legal_moves():
        for reason in effects(before, move):
            check(reason, before, before.after(move), seen)
    assert set(seen) == set(KINDS.values()) and min(seen.values()) >= 4 and seen.total() > 5000


@pytest.mark.parametrize(("move", "kept"), [("r4c4", 2), ("r3c5", 6)])
def test_the_opening_keeps_so_many_lines(move, kept):
    moves = huandoku.analyse(huandoku.parse(), budget=Budget(0.01)).to_json(why=True)["moves"]
    reasons = next(each["reasons"] for each in moves if each["move"] == move)
    assert reasons[0].startswith(f"seat 1 keeps {kept} of its 16 lines")


def test_a_hopeless_seat_blocks_first_and_then_keeps_room():
    rules = preset("simple")
    cells = {"r4c4": 1, "r3c8": 1, "r6c5": 3, "r7c6": 3}
    position = Position.diagram(rules, {rules.geometry.cells[c]: Piece(s) for c, s in cells.items()})
    found = huandoku.analyse(position, playouts=200, budget=Budget(None))
    assert found.is_hopeless
    counts = [found.outlook(ranked.move) for ranked in found.moves]
    keys = [(each.rival_threats, each.rival_lines, -each.room) for each in counts]
    assert keys == sorted(keys) and len(set(keys)) > 3
    assert keys[0][0] == 0 < keys[-1][0]
