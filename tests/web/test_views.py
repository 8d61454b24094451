"""What the page is told agrees with the rules, and is told in Chinese too."""

import random
import re
from collections import Counter

import pytest

import huandoku
from huandoku.formats.writer import position_keys, rules_keys
from huandoku.game.faults import move_fault, position_faults
from huandoku.game.geometry import cell_set
from huandoku.game.moves import CLEAR, PASS, placement, raid, take_back
from huandoku.game.position import Piece, Position
from huandoku.game.rules import CHOICES
from huandoku.solver.facts.static import hopeless
from huandoku.web import set_up as drafts
from huandoku.web import views
from huandoku.web.messages import told
from support.games import random_game, random_rules


def assert_chinese(words):
    english, chinese = words
    assert not re.search(r"[a-z]{3}", chinese), english
    facts = r"r\d+c\d+|\d[\d,]*\d|\d"
    assert set(re.findall(facts, english)) - {"1"} == set(re.findall(facts, chinese)) - {"1"}, words


@pytest.mark.slow
def test_each_cell_offers_its_legal_moves_or_says_why_not():
    rng, seen = random.Random(0), Counter()
    for rules in [rules for _ in range(75) for rules in [random_rules(rng)] * 2]:
        positions, moves = random_game(rng, rules, 40)
        # Two games from one start, and out of order, so that the cached line is left, cut and extended.
        for ply in rng.sample(range(len(positions)), min(3, len(positions))):
            position, body = positions[ply], {"keys": rules_keys(rules), "moves": list(map(str, moves[:ply]))}
            view, legal = views.view(body), position.legal_moves()
            assert_chinese(view["state"][1:] * 2)
            if positions[: ply + 1].count(position) >= 3:
                assert view["due"] is None and "third time" in view["state"][0]
                continue
            seen[view["due"]] += 1
            assert set(view["offers"]) == {cell for move in legal for cell in move.cells}
            offered = {move for offers in view["offers"].values() for move in offers if move}
            assert offered == {move.text for move in legal if move.kind in ("place", "back")}
            for cell in set(range(rules.geometry.size)) - set(view["offers"]):
                why = views.why(body | {"cell": cell})
                assert why["causes"] and not cell_set(why["cells"]) & position.empty
                for cause in why["causes"]:
                    assert_chinese(cause["words"])
    assert min(seen[kind] for kind in ("place", "back", "out", "clear", None)) >= 3, seen


@pytest.mark.slow
def test_a_position_survives_being_edited():
    rng = random.Random(1)
    for _ in range(60):
        position = rng.choice(random_game(rng, random_rules(rng), 30)[0])
        draft = drafts.editable({"keys": position_keys(position), "moves": []})
        keys = draft["rules"] | {key: draft[key] for key in ("turn", "streak", *drafts.STATUSES)}
        checked = drafts.draft({"keys": keys | {"board": position_keys(position)["board"]}})
        assert checked["faults"] == [] and huandoku.parse(**checked["game"]["keys"]) == position
        assert all(not re.search("[a-z]{2}", rule) for rule in checked["view"]["rules"][1])


@pytest.mark.slow
def test_every_fault_has_its_chinese():
    rng, count = random.Random(2), 0
    for _ in range(200):
        rules = random_rules(rng)
        size = rules.geometry.size
        pieces = {
            rng.randrange(size): Piece(rng.choice(rules.seats), rng.choice(rules.kinds)) for _ in range(size)
        }
        statuses = {
            status: frozenset(rng.sample(rules.seats, rng.randint(0, 1))) for status in drafts.STATUSES
        }
        faults = position_faults(Position.diagram(rules, pieces, streak=(1,) * rules.players, **statuses))
        position, cell = random_game(rng, rules, rng.randint(1, 30))[0][-1], rng.randrange(size)
        tried = PASS, CLEAR, placement(rules, cell), take_back(rules, cell), raid(rules, [cell])
        faults += filter(None, (move_fault(position, move) for move in tried))
        changes = {key: rng.choice(words) for key, words in CHOICES.items()}
        changes[rng.choice(["rows", "pieces", "line", "players"])] = rng.randint(0, 5)
        for fault in drafts.draft({"keys": rules_keys(rules) | changes})["faults"]:
            assert_chinese(fault["words"])
        for fault in faults:
            assert_chinese(told(fault))
        count += len(faults)
    assert count > 1000


@pytest.mark.slow
def test_the_reasons_that_need_no_search_have_their_chinese():
    rng, count = random.Random(3), 0
    for _ in range(400):
        position = random_game(rng, random_rules(rng), rng.randint(1, 25))[0][-1]
        goal, within = rng.choice(["win", "eliminated"]), rng.choice([None, 0, 1, 2, 3])
        question = huandoku.question(position, goal, rng.choice(position.rules.seats), within=within)
        for reason in hopeless(position, question) or ():
            assert_chinese(told(reason))
            count += 1
    assert count > 200


def test_a_fault_marks_all_its_cells_though_its_words_name_only_some():
    keys = {"rows": 1, "columns": 20, "box": [1, 1], "players": 1, "pieces": 20, "board": ["1 " * 20]}
    (fault,) = drafts.draft({"keys": keys})["faults"]
    assert fault["cells"] == [f"r1c{column}" for column in range(1, 21)] and "r1c20" not in fault["words"][0]


def test_a_draft_gets_a_notice_only_for_a_changed_setting_without_effect():
    def notices(game, **changes):
        keys = drafts.editable({"keys": {"game": game}, "moves": []})["rules"] | changes
        keys = {key: list(value) if isinstance(value, tuple) else value for key, value in keys.items()}
        return [english for english, _ in drafts.draft({"keys": keys, "game": game})["notices"]]

    assert notices("simple") == notices("pasture", raid_size=1) == notices("suits", shapes=["X./.X"]) == []
    assert notices("simple", raid_size=1) == [
        'The setting raid_size has no effect: no seat raids with stuck = "eliminate".'
    ]
    assert "shapes has no effect" in notices("pasture", shapes=["XX"])[0]
