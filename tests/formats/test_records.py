"""Records in every spelling, a part of a record, names, and the settings that a header must carry."""

import json
import random

import pytest

from huandoku.formats.entry import Entry
from huandoku.formats.record import parse_typed
from huandoku.formats.setup import build_setup
from huandoku.formats.writer import position_text, setup_keys
from huandoku.game.errors import Unreadable
from huandoku.game.moves import FORCED
from huandoku.game.presets import preset
from huandoku.render.phrases import variation_lines
from support.files import error_of, position_of, setup_of, setup_text
from support.games import random_game, random_rules

REGIONS = ("AAAB", "ACBB", "CCDB", "CDDD")


@pytest.mark.parametrize(
    "record",
    [
        "moves: 1. r4c4 {the tip; #1, not r1c1} r3c5!? {best,\nthey say}\n{so} 2. r7c7 *",
        "moves: #1 r4c4 #2 r3c5 # a comment {\n#3 r7c7\n*",
        "#1 r4c4 #2 r3c5 #3 r7c7",
        "{a game} 1.r4c4 $1 1...r3c5+ 2.r7c7# 1-0",
        "moves: 1 r4c4 2 r3c5 3 r7c7",
        "[1] r4c4 [2] r3c5\n  [1] r7c7",
        "Seat 1: r4c4\nSeat 2: r3c5\nP1 r7c7",
        "1. Seat 1 plays r4c4.\n2. Seat 2 plays r3c5. Seat 1 is revived.\n3. Ann plays r7c7.",
        "**Moves:**\n- r4c4\n- `r3c5`\n- r7c7",
        "moves: r4c4? only r3c5! (2. r1c1 (or r2c2) r9c9) (3) r7c7",
        "moves,r4c4,r3c5,r7c7",
    ],
)
def test_spellings_of_one_record(record):
    assert [move.text for move in setup_of(f"players: 2\n{record}").record] == ["r4c4", "r3c5", "r7c7"]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("moves: [1] r4c4 [1] r3c5", "move 2, [1] r3c5, is not legal: seat 2 is to move"),
        ("1. e3 d4", "'e3' may be r3c5 (rows from the top), r7c5 (from the bottom, as in chess) or r5c3"),
        ("d4 e3", "'d4' may be r4c4 (rows from the top) or r6c4"),
        ("moves: 4 6 r1c1", "'4' is not a move"),
        ("moves: r4c4 * r3c5", "'*' is not a move"),
    ],
)
def test_records_that_are_refused(record, message):
    assert message in error_of(f"players: 2\n{record}")


@pytest.mark.slow
def test_a_printed_record_reads_back_and_stops_at_any_ply():
    rng, forced = random.Random(7), 0
    for _ in range(60):
        positions, moves = random_game(rng, random_rules(rng), 40)
        text = "\n".join([position_text(positions[0]), *variation_lines(positions[0], moves)])
        assert setup_of(text).record == tuple(moves), text
        keys = setup_keys(setup_of(position_text(positions[0])))
        ply = rng.randint(0, len(moves))
        written = [move.text for move in moves[:-1] if move not in FORCED] + [
            move.text for move in moves[-1:]
        ]
        if not moves or moves[-1] not in FORCED:
            assert build_setup(Entry(keys=keys), moves=written, ply=ply).position == positions[ply]
            forced += len(moves) - len(written)
    assert forced > 0
    with pytest.raises(Unreadable, match="no ply 2: the record has 1 move"):
        build_setup(Entry(), moves="r1c1", ply=2)


@pytest.mark.parametrize("bad", ["r1c9", "r10c1", "oops", "\x07"])
def test_a_lenient_reading_keeps_the_game_before_a_bad_move(bad):
    setup = build_setup(Entry(keys={"players": 2, "moves": f"r1c1 r5c5 {bad} r7c7"}), lenient=True)
    assert (len(setup.record), str(setup.fault)[:6]) == (2, "move 3")


@pytest.mark.parametrize("text", ["4 6 rock", "4,6 r", "r4 c6:rock", "R4C6 石头", "４ ６ rock"])
def test_a_typed_move(text):
    assert parse_typed(preset("suits"), text).text == "r4c6:rock"
    assert parse_typed(preset("pasture"), "raid 2 2 r1c1 3,3").text == "raid:r1c1+r2c2+r3c3"


@pytest.mark.parametrize("names", [["Ann Lee", "小明"], ["Lee, Ann", "<b> # 1"], ["1", "2"], ['"', "none"]])
def test_names_read_back(names):
    setup = setup_of(json.dumps({"players": 2, "names": names}))
    assert setup_of(setup_text(setup)).names == setup.names == tuple(names)
    assert "one name for each of the 3 seats" in error_of(setup_text(setup), players=3)


@pytest.mark.parametrize(
    "header",
    [
        "regions: AAAB ACBB CCDB CDDD",
        "regions: AAAB, ACBB, CCDB, CDDD",
        'regions = ["AAAB", "ACBB", "CCDB", "CDDD"]',
        "regions:\n  A A A B\n  A C B B\n  C C D B\n  C D D D",
        "regions,AAAB,ACBB,CCDB,CDDD",
    ],
)
def test_regions_read_back_and_draw_no_boxes(header):
    position = position_of(f"last seat: wins\ndirections: straight\n{header}\n1000\n0000\n0000\n0000")
    assert position.rules == preset("simple", 4, regions=REGIONS, last_seat="wins", directions="straight")
    assert position_of(position_text(position)) == position
    assert "|" not in position_text(position)


def test_a_new_size_of_simple_stands_only_for_itself():
    assert position_text(position_of("size: 8")).startswith("game: simple\nsize: 8\nplayers: 8\nturn")
    assert "size: 9\nplayers: 9\nrows: 8" in position_text(position_of("rows: 8\ncolumns: 8\nbox: 2 4"))
